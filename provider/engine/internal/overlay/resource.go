package overlay

import (
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Resource declares a managed resource.
type Resource struct {
	// Name lacks the provider's prefix.
	Name        string
	Description string
	Deprecated  string
	Attributes  []decl.Attribute
	// Carried, Unsent and Closed are those of Attribute, for the root object.
	Carried []string
	Unsent  []decl.Path
	Closed  bool
	Rules   []decl.Rule
	// Identity lists the attribute paths of the scalars that address one object,
	// parents first. The import id is their values joined by slashes.
	Identity []string
	// ID adds the attribute id, and ImportID is another form of the import id. Both
	// are text with attribute paths in braces, such as "zones/{zone}/disks/{name}".
	ID, ImportID string
	// MovedFrom lists the types, with their provider's prefix, whose state a moved block can bring here.
	MovedFrom []string
	// Singleton marks an object that always exists, which a create overwrites.
	Singleton bool

	// Without Update every change replaces the object. Without Delete, destroy
	// forgets it with a warning. Steps can stand in for any of the four.
	Create, Read, Update, Delete *decl.Operation
	UpdateStyle                  decl.UpdateStyle
	UpdateMask                   *decl.UpdateMask
	// KeepsSecrets says that the API keeps a secret which a whole write leaves out.
	KeepsSecrets bool
	// IdempotencyHeader names a header that is known to make a create safe to repeat.
	IdempotencyHeader string
	// Serialize lists attribute paths. Writes to objects, of any resource, that
	// have the same values there run one at a time.
	Serialize []string
	// SerializeAll runs all writes to this resource's objects one at a time.
	SerializeAll bool

	// List lists the objects. Its required parameters name attributes of the
	// resource. ListArguments has an attribute for each parameter that users can
	// give the list resource, the required ones included.
	List          *decl.Operation
	ListArguments []decl.Attribute
	// RefreshFromList has a refresh take each object from one shared fetch of List, by its Match.
	RefreshFromList bool
	Lookup          *decl.Lookup
	Parent          *decl.Parent
	Absence         decl.Absence
	Status          *decl.Status
	Run             *decl.Run
	Lifecycle       decl.Lifecycle
	Timeouts        decl.Timeouts

	// Version is the schema version, and Upgrades lead up to it.
	Version  int64
	Upgrades []upgrade.Upgrade
	// FirstVersion is the version that was taken over from another provider. Only an overlay can upgrade earlier state.
	FirstVersion int64

	// Settings is data from the mapping that only overlays read.
	Settings map[string]string
	Steps    Steps

	hooks Hooks
}

func (r *Resource) added() *Hooks { return &r.hooks }

// Attribute finds the attribute at an attribute path, to be changed in place.
func (r *Resource) Attribute(path string) *decl.Attribute {
	return findAttribute(&r.hooks.Problems, r.Attributes, path)
}

// Text is the value of a string attribute, or the literal of a number.
func (r *Resource) Text(path string) Field[string] { return r.hooks.text(r.Attributes, path) }

// Bool is the value of a boolean attribute.
func (r *Resource) Bool(path string) Field[bool] { return r.hooks.flag(r.Attributes, path) }

// Validate adds a check of the configuration. It also runs while some values are not known yet.
func (r *Resource) Validate(check func(config Values) error) {
	r.hooks.Validators = append(r.hooks.Validators, check)
}

// OnWrite lets change edit each request body, with the plan and the state in view.
func (r *Resource) OnWrite(change func(Write) error) {
	r.hooks.OnRequest = append(r.hooks.OnRequest, change)
}

// AddComputed adds a read-only attribute that the API lacks. compute gives its
// text, or the literal of a number or a boolean; "" is null.
func (r *Resource) AddComputed(a decl.Attribute, compute func(Values) string) {
	r.hooks.addComputed(a, compute)
}

// OnResponse lets change edit each object that the API returns, before the engine reads it.
func (r *Resource) OnResponse(change func(object jsonv.Document) error) {
	r.hooks.OnResponse = append(r.hooks.OnResponse, change)
}

// OnRequest is OnWrite for a change that needs only the body.
func (r *Resource) OnRequest(change func(kind decl.Send, body jsonv.Document) error) {
	r.OnWrite(func(w Write) error { return change(w.Kind, w.Body) })
}

// Setting is one of the resource's Settings, which the mapping has to give.
func (r *Resource) Setting(name string) string {
	if r.Settings[name] == "" {
		r.hooks.Problems = append(r.hooks.Problems, fmt.Errorf("an overlay needs the setting %s; add it under settings in the mapping", name))
	}
	return r.Settings[name]
}

// UpgradeState converts stored state of schema version from, for a change that
// tfsmith cannot convert by itself. The next generate raises the schema version
// past from. convert runs after the generated steps of that version, and edits
// the state's JSON in place; numbers are json.Number.
func (r *Resource) UpgradeState(from int64, convert func(state map[string]any) error) {
	r.Upgrades = append(r.Upgrades, upgrade.ByOverlay(from, convert))
}
