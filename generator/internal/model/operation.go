package model

import (
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Operation is one API call, with everything inferred filled in.
type Operation struct {
	decl.Operation
	Params                 []Param
	Task                   *Task
	Match                  []Match
	Body                   []BodyPart
	When                   []Condition
	Changed, Carries       []Ref
	EachAdded, EachRemoved Ref
	Then                   []*Operation

	API *api.Operation
	// changesObject marks a call of an update or a delete.
	changesObject bool
}

// Calls lists the calls of the step that starts with op, which may be nil.
func (op *Operation) Calls() []*Operation {
	if op == nil {
		return nil
	}
	return append([]*Operation{op}, op.Then...)
}

// BodyPart fills one place of a request's body, from an attribute or with a JSON literal.
type BodyPart struct {
	decl.BodyPart
	Attribute Ref
}

// Condition tests one attribute. Without Values it holds for any that is not empty or false.
type Condition struct {
	decl.Condition
	Attribute Ref
}

// Match is one value by which an object is told from the other elements of an array.
type Match struct {
	decl.Match
	Attribute Ref
}

// Param fills one parameter, from an attribute or with a constant. With neither
// it takes a task's id.
type Param struct {
	decl.Param
	Attribute Ref
}

// Task describes work that the API finishes after it has answered a write.
type Task struct {
	decl.Task
	Poll *Operation
	// States are the values that the spec lists for State.
	States []string
}
