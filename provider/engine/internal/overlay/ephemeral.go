package overlay

import (
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// EphemeralResource declares values that last for one run, and reach neither plan nor state.
type EphemeralResource struct {
	Name        string
	Description string
	Deprecated  string
	Attributes  []decl.Attribute
	Rules       []decl.Rule
	// Open gives the values. Renew and Close are optional, and are filled from the attributes.
	Open, Renew, Close *decl.Operation
	// ExpiresIn is the attribute path of the values' life in seconds, half of which passes
	// before Renew. RenewEvery is the time between renewals where the API gives no life.
	ExpiresIn  string
	RenewEvery time.Duration

	hooks Hooks
}

func (e *EphemeralResource) added() *Hooks { return &e.hooks }

// Attribute finds the attribute at an attribute path, to be changed in place.
func (e *EphemeralResource) Attribute(path string) *decl.Attribute {
	return findAttribute(&e.hooks.Problems, e.Attributes, path)
}

// Text is the value of a string attribute, or the literal of a number.
func (e *EphemeralResource) Text(path string) Field[string] { return e.hooks.text(e.Attributes, path) }

// Bool is the value of a boolean attribute.
func (e *EphemeralResource) Bool(path string) Field[bool] { return e.hooks.flag(e.Attributes, path) }

// Validate adds a check of the configuration. It also runs while some values are not known yet.
func (e *EphemeralResource) Validate(check func(config Values) error) {
	e.hooks.Validators = append(e.hooks.Validators, check)
}

// OnWrite lets change edit the body of Open, with the configuration in view as Plan.
func (e *EphemeralResource) OnWrite(change func(Write) error) {
	e.hooks.OnRequest = append(e.hooks.OnRequest, change)
}

// AddComputed adds a read-only attribute that the API lacks. compute gives its
// text, or the literal of a number or a boolean; "" is null.
func (e *EphemeralResource) AddComputed(a decl.Attribute, compute func(Values) string) {
	e.hooks.addComputed(a, compute)
}

// OnResponse lets change edit each object that the API returns, before the engine reads it.
func (e *EphemeralResource) OnResponse(change func(object jsonv.Document) error) {
	e.hooks.OnResponse = append(e.hooks.OnResponse, change)
}
