package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Resource is a managed resource. A custom one has no operations.
type Resource struct {
	// Its Version and Upgrades come from the schema snapshot, and are zero until the caller fills them in.
	engine.Resource
	Identity, Serialize                []Ref
	Create, Read, Update, Delete, List *Operation
	Lookup                             *Lookup
	Parent                             *Parent
	Status                             *Status
	Lifecycle                          Lifecycle
	Rules                              []Rule
	Attributes, ListArguments          []*Attribute

	Pos         diag.Pos
	Subcategory string
}

// Operations lists those that the resource has, the polls of tasks aside.
func (r *Resource) Operations() []*Operation {
	all := slices.Concat(r.Create.Calls(), r.Read.Calls(), r.Update.Calls(), r.Delete.Calls(), []*Operation{r.List, r.Lifecycle.Suspend, r.Lifecycle.Resume})
	if r.Lookup != nil {
		all = append(all, r.Lookup.Read)
	}
	return slices.DeleteFunc(all, func(op *Operation) bool { return op == nil })
}

// Lookup finds objects by name.
type Lookup struct {
	decl.Lookup
	Attribute Ref
	Read      *Operation
}

// Parent says that objects live inside those of another resource.
type Parent struct {
	decl.Parent
	Attributes []Ref
	ChildID    Ref
}

// Status says what the values of a status attribute mean.
type Status struct {
	decl.Status
	Attribute, Reason Ref
}

// Lifecycle switches on the arguments that control create and destroy.
type Lifecycle struct {
	decl.Lifecycle
	Suspend, Resume *Operation
}
