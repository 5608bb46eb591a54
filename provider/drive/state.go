package drive

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// State has the managed objects, by address. It passes between drive and Terraform as a state file.
type State map[string]Stored

// Stored is an object as a state file has it.
type Stored struct {
	Status          string          `json:"status,omitempty"`
	SchemaVersion   int64           `json:"schema_version"`
	Attributes      json.RawMessage `json:"attributes"`
	Sensitive       json.RawMessage `json:"sensitive_attributes,omitempty"`
	Identity        json.RawMessage `json:"identity,omitempty"`
	IdentityVersion int64           `json:"identity_schema_version"`
	Private         []byte          `json:"private,omitempty"`
	Dependencies    []string        `json:"dependencies,omitempty"`
}

const tainted = "tainted"

type stateFile struct {
	Version   int             `json:"version"`
	Resources []stateResource `json:"resources"`
}

type stateResource struct {
	Mode      string   `json:"mode"`
	Type      string   `json:"type"`
	Name      string   `json:"name"`
	Provider  string   `json:"provider"`
	Instances []Stored `json:"instances"`
}

// File is the state file, for the provider with a source address.
func (s State) File(source string) ([]byte, error) {
	file := stateFile{Version: 4}
	for _, address := range slices.Sorted(maps.Keys(s)) {
		typeName, name, _ := strings.Cut(address, ".")
		file.Resources = append(file.Resources, stateResource{"managed", typeName, name, `provider["` + source + `"]`, []Stored{s[address]}})
	}
	return json.Marshal(file)
}

// ReadFile replaces the objects by those of a state file, unless that is damaged.
func (s State) ReadFile(text []byte) error {
	var file stateFile
	if err := json.Unmarshal(text, &file); err != nil {
		return err
	}
	clear(s)
	for _, r := range file.Resources {
		if r.Mode == "managed" && len(r.Instances) > 0 {
			s[r.Type+"."+r.Name] = r.Instances[0]
		}
	}
	return nil
}

func (r *Resource) load(ctx context.Context, stored Stored) (o Object, ds Diagnostics) {
	o.Private, o.Tainted = stored.Private, stored.Status == tainted
	if o.Value, ds = r.Upgrade(ctx, stored.SchemaVersion, stored.Attributes); stored.Identity == nil {
		return o, ds
	}
	var err error
	o.Identity, err = ctyjson.Unmarshal(stored.Identity, r.identity.Type())
	return o, append(ds, ValidObject.check(err)...)
}

// store leaves the marks that Terraform has made.
func (s State) store(address string, r *Resource, o Object, dependencies []string) Diagnostics {
	if !o.Exists() {
		delete(s, address)
		return nil
	}
	stored := Stored{SchemaVersion: r.Declared.Version, IdentityVersion: r.identity.Declared.Version, Sensitive: s[address].Sensitive, Private: o.Private, Dependencies: dependencies}
	if o.Tainted {
		stored.Status = tainted
	}
	var err, identityErr error
	stored.Attributes, err = ctyjson.Marshal(o.Value, r.Type())
	if !o.Identity.IsNull() {
		stored.Identity, identityErr = ctyjson.Marshal(o.Identity, r.identity.Type())
	}
	s[address] = stored
	return ValidObject.check(errors.Join(err, identityErr))
}
