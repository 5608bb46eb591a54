package model

import (
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Resource is a managed resource. A custom one has no operations.
type Resource struct {
	Name, Description, Deprecated string
	Identity                      []Ref
	ID, ImportID                  string
	MovedFrom                     []string
	Singleton                     bool

	Create, Read, Update, Delete *Operation
	UpdateStyle                  UpdateStyle
	UpdateMask                   *UpdateMask
	KeepsSecrets                 bool
	IdempotencyHeader            string
	Serialize                    []Ref
	SerializeAll                 bool

	List            *Operation
	RefreshFromList bool
	Lookup          *Lookup
	Parent          *Parent
	Absence         Absence
	Status          *Status
	Run             *Run
	Lifecycle       Lifecycle
	Timeouts        Timeouts
	Settings        map[string]string

	// Version and Upgrades come from the schema snapshot, and are zero until the
	// caller fills them in.
	Version  int64
	Upgrades []Upgrade
	// FirstVersion is the mapping's schema_version.
	FirstVersion int64

	Rules         []Rule
	Carried       []string
	Unsent        []Path
	Closed        bool
	Attributes    []*Attribute
	ListArguments []*Attribute

	Pos         diag.Pos `emit:"-"`
	Subcategory string   `emit:"-"`
}

// Operations lists those that the resource has, the polls of tasks aside.
func (r *Resource) Operations() []*Operation {
	all := slices.Concat(r.Create.Calls(), r.Read.Calls(), r.Update.Calls(), r.Delete.Calls(), []*Operation{r.List, r.Lifecycle.Suspend, r.Lifecycle.Resume})
	if r.Lookup != nil {
		all = append(all, r.Lookup.Read)
	}
	return slices.DeleteFunc(all, func(op *Operation) bool { return op == nil })
}

// Upgrade turns stored state of version From into the next version.
type Upgrade struct {
	From  int64
	Steps []Step
}

// Step is one change to stored state, as the engine's description package defines it.
type Step struct {
	At, Do, To string
}

// UpdateStyle is what the body of an update holds.
type UpdateStyle string

// The update styles.
const (
	FullUpdate UpdateStyle = "FullUpdate"
	MergePatch UpdateStyle = "MergePatch"
	JSONPatch  UpdateStyle = "JSONPatch"
)

// UpdateMask says where the names of the changed properties go.
type UpdateMask struct {
	Param, Property string
	SnakeCase       bool
}

// Lookup finds objects by name.
type Lookup struct {
	Attribute          Ref
	Param, Template    string
	IgnoreCase, Unique bool
	Read               *Operation
}

// Parent says that objects live inside those of another resource.
type Parent struct {
	Resource   string
	Attributes []Ref
	ChildID    Ref
}

// Absence says which answers to a read mean that the object no longer exists.
type Absence struct {
	Gone, Confirm []int
	Refusals      []Refusal
	Empty         bool
	Marker        Path
}

// Status says what the values of a status attribute mean.
type Status struct {
	Attribute, Reason              Ref
	Ready, Failed, Suspended, Gone []string
}

// Run marks objects that run once and end.
type Run struct {
	Succeeded []string
}

// Lifecycle switches on the arguments that control create and destroy.
type Lifecycle struct {
	Adopt, Keep      bool
	Suspend, Resume  *Operation
	SuspendByDefault bool
	NeverReplace     string
	DeleteWarning    string
}

// Timeouts are a resource's default time limits.
type Timeouts struct {
	Create, Update, Delete time.Duration
	Argument               string
	Read                   time.Duration
}
