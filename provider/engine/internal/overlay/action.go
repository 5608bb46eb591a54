package overlay

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// Action declares an operation that users can invoke, in Terraform 1.14 and later.
type Action struct {
	Name        string
	Description string
	Attributes  []decl.Attribute
	Rules       []decl.Rule
	Call        *decl.Operation
	// Resource names what the action works on. Attributes must then include that
	// resource's Identity under the same names, and the action waits until the
	// object's status is one of Until, if any are given.
	Resource string
	Until    []string

	hooks Hooks
}

func (a *Action) added() *Hooks { return &a.hooks }

// Attribute finds the attribute at an attribute path, to be changed in place.
func (a *Action) Attribute(path string) *decl.Attribute {
	return findAttribute(&a.hooks.Problems, a.Attributes, path)
}

// Text is the value of a string attribute, or the literal of a number.
func (a *Action) Text(path string) Field[string] { return a.hooks.text(a.Attributes, path) }

// Bool is the value of a boolean attribute.
func (a *Action) Bool(path string) Field[bool] { return a.hooks.flag(a.Attributes, path) }

// Validate adds a check of the configuration. It also runs while some values are not known yet.
func (a *Action) Validate(check func(config Values) error) {
	a.hooks.Validators = append(a.hooks.Validators, check)
}

// OnWrite lets change edit each request body, with the plan and the state in view.
func (a *Action) OnWrite(change func(Write) error) {
	a.hooks.OnRequest = append(a.hooks.OnRequest, change)
}
