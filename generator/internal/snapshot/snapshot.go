// Package snapshot reads and writes the record of a provider's schema that is
// committed beside its mapping. The next generation is compared with it, and it
// holds the history from which state upgraders are emitted.
package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// FileName is the snapshot's name in the mapping's folder.
const FileName = "snapshot.json"

// format rises when an older tfsmith would misread the file.
const format = 1

// Snapshot is a provider as it was last generated. A nil one stands for a
// provider that has never been.
type Snapshot struct {
	// Inherited marks the schema of a provider that is being taken over. It has only what Terraform is told.
	Inherited bool `json:"inherited,omitempty"`
	// Functions lists those of that provider.
	Functions []string `json:"functions,omitempty"`
	// Operations lists the API's operations, each as "METHOD /path".
	Operations []string `json:"operations,omitempty"`
	// Uses has the operations that the mapping gives each block, such as "resource acme_shelf".
	Uses map[string][]Use `json:"uses,omitempty"`
	// TaskStates has the states that the spec lists for each kind of task, which no schema shows.
	TaskStates map[string][]string `json:"task_states,omitempty"`
	// Logins says of each way to log in what the API gets.
	Logins []string `json:"logins,omitempty"`
	// Wiring has a digest of each block's declaration.
	Wiring map[string]string `json:"wiring,omitempty"`
	// SpecFiles has a digest of each file of the specs, and Mapping those of the words in each entry of the mapping.
	// They tell an error that a change of the API has caused from a mistake.
	SpecFiles map[string]string `json:"spec_files,omitempty"`
	Mapping   map[string]string `json:"mapping,omitempty"`
	// Warned has the digests of the words at which there are warnings.
	Warned []string `json:"warned,omitempty"`
	// Schemas has digests of the places that use each schema which the mapping names.
	Schemas map[string]string `json:"schemas,omitempty"`
	// Unedited has the digest that a file of SpecFiles had before it was edited by hand, if the spec has a source.
	Unedited map[string]string `json:"unedited,omitempty"`
	// Upgrades holds each resource's upgrades, one for every earlier schema
	// version. It outlives a removed resource, whose state users may still have.
	Upgrades map[string][]Upgrade  `json:"upgrades,omitempty"`
	Provider *description.Provider `json:"provider"`
}

// Use is an operation in a block's mapping.
type Use struct {
	// Step is the block's key that has it, and Operation is spelt as in Operations.
	Step       string `json:"step"`
	Operation  string `json:"operation"`
	Deprecated bool   `json:"deprecated,omitempty"`
}

// Upgrade turns stored state of version From into version From+1.
type Upgrade struct {
	From  int64                     `json:"from"`
	Steps []description.StateChange `json:"steps,omitempty"`
	// Overlay says that the steps are not enough without the overlay's function.
	Overlay bool `json:"overlay,omitempty"`
}

type file struct {
	Format int `json:"format"`
	Snapshot
}

// History gives a resource's schema version, and the upgrades that lead up to it.
func (s *Snapshot) History(resource string) (version int64, upgrades []Upgrade) {
	if s == nil {
		return 0, nil
	}
	upgrades = s.Upgrades[resource]
	if len(upgrades) == 0 {
		return 0, nil
	}
	return upgrades[len(upgrades)-1].From + 1, upgrades
}

// Reach adds the upgrades, without steps, that bring a resource to a version.
func (s *Snapshot) Reach(resource string, version int64) {
	for from := int64(len(s.Upgrades[resource])); from < version; from++ {
		s.Upgrades[resource] = append(slices.Clip(s.Upgrades[resource]), Upgrade{From: from})
	}
}

// HasOwnUpgrades reports whether a release has changed the stored shape of some resource.
func (s *Snapshot) HasOwnUpgrades() bool {
	for name, upgrades := range s.Upgrades {
		if r := s.Provider.Resource(name); r == nil || int64(len(upgrades)) > r.FirstVersion {
			return true
		}
	}
	return false
}

// Continue gives a resource that is new the history of the first of the types that the snapshot has.
func (s *Snapshot) Continue(resource string, typeNames []string) {
	if s == nil || s.Provider.Resource(resource) != nil {
		return
	}
	for _, typeName := range typeNames {
		name, isOurs := strings.CutPrefix(typeName, s.Provider.Name+"_")
		if isOurs && s.Upgrades[name] != nil {
			s.Upgrades[resource] = s.Upgrades[name]
		}
		if isOurs && (s.Upgrades[name] != nil || s.Provider.Resource(name) != nil) {
			return
		}
	}
}

// OnlyHistory lets go of all that History does not need, which is nearly everything.
func (s *Snapshot) OnlyHistory() *Snapshot {
	if s == nil {
		return nil
	}
	return &Snapshot{Upgrades: s.Upgrades}
}

// Read reads the snapshot in a mapping's folder. It returns nil if there is none.
func Read(dir string) (*Snapshot, error) {
	name := filepath.Join(dir, FileName)
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Parse reads a snapshot's text. The name is for errors.
func Parse(name string, text []byte) (*Snapshot, error) {
	damaged := func(offset int64, problem any) error {
		return diag.Errors{{Pos: source.PosAt(name, text, int(offset)), Message: fmt.Sprintf(
			"the snapshot is damaged: %v. Restore it from version control: it holds the state upgrades of earlier releases", problem)}}
	}
	var f file
	err := json.Unmarshal(text, &f)
	if f.Format > format {
		return nil, diag.Errors{{Pos: source.PosAt(name, text, 0), Message: fmt.Sprintf(
			"the snapshot has format %d, and this tfsmith reads format %d. Install a newer tfsmith", f.Format, format)}}
	}
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		return nil, damaged(syntax.Offset-1, err)
	case errors.As(err, &mistyped):
		return nil, damaged(mistyped.Offset-1, "unexpected "+mistyped.Value)
	case err != nil:
		return nil, damaged(0, err)
	}
	if err := f.check(); err != nil {
		return nil, damaged(0, err)
	}
	return &f.Snapshot, nil
}

func (f *file) check() error {
	if f.Format < 1 || f.Provider == nil {
		return errors.New(`it lacks "format" or "provider"`)
	}
	for name, upgrades := range f.Upgrades {
		for i, upgrade := range upgrades {
			if upgrade.From != int64(i) {
				return fmt.Errorf("resource %s has no upgrade from version %d", name, i)
			}
		}
	}
	for _, r := range f.Provider.Resources {
		if r == nil {
			return errors.New("a resource is null")
		}
		if version, _ := f.History(r.Name); version != r.Version {
			return fmt.Errorf("resource %s has version %d, but its upgrades lead to version %d", r.Name, r.Version, version)
		}
	}
	blocks := []*description.Block{&f.Provider.Block}
	for _, kind := range description.Kinds() {
		blocks = append(blocks, f.Provider.Blocks(kind)...)
	}
	for _, b := range blocks {
		if b == nil || !complete(b.Attributes) {
			return errors.New("a schema is incomplete")
		}
	}
	return nil
}

func complete(attributes description.Attributes) bool {
	for _, a := range attributes {
		if a == nil || !complete(a.Attributes) {
			return false
		}
		collection := a.Type == description.List || a.Type == description.Set || a.Type == description.Map
		if collection && !complete(description.Attributes{a.Element}) {
			return false
		}
	}
	return true
}

// Encode gives the file's content.
func (s *Snapshot) Encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(file{Format: format, Snapshot: *s})
	return text.Bytes(), err
}
