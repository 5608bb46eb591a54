package overlay

import (
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// DataSource declares a data source.
type DataSource struct {
	Name        string
	Description string
	Deprecated  string
	Attributes  []decl.Attribute
	Rules       []decl.Rule
	// Read with a Listing gives the first page, holding the items of all pages.
	Read *decl.Operation
	// List and Lookup find the object when the user gives its name in place of
	// the parameters of Read.
	List   *decl.Operation
	Lookup *decl.Lookup
	// Steps may replace Read and Find. The others are not used.
	Steps Steps

	hooks Hooks
}

func (d *DataSource) added() *Hooks { return &d.hooks }

// Attribute finds the attribute at an attribute path, to be changed in place.
func (d *DataSource) Attribute(path string) *decl.Attribute {
	return findAttribute(&d.hooks.Problems, d.Attributes, path)
}

// Text is the value of a string attribute, or the literal of a number.
func (d *DataSource) Text(path string) Field[string] { return d.hooks.text(d.Attributes, path) }

// Bool is the value of a boolean attribute.
func (d *DataSource) Bool(path string) Field[bool] { return d.hooks.flag(d.Attributes, path) }

// Validate adds a check of the configuration. It also runs while some values are not known yet.
func (d *DataSource) Validate(check func(config Values) error) {
	d.hooks.Validators = append(d.hooks.Validators, check)
}

// OnWrite lets change edit each request body, with the plan and the state in view.
func (d *DataSource) OnWrite(change func(Write) error) {
	d.hooks.OnRequest = append(d.hooks.OnRequest, change)
}

// AddComputed adds a read-only attribute that the API lacks. compute gives its
// text, or the literal of a number or a boolean; "" is null.
func (d *DataSource) AddComputed(a decl.Attribute, compute func(Values) string) {
	d.hooks.addComputed(a, compute)
}

// OnResponse lets change edit each object that the API returns, before the engine reads it.
// Of a list, those are the items.
func (d *DataSource) OnResponse(change func(object jsonv.Document) error) {
	d.hooks.OnResponse = append(d.hooks.OnResponse, change)
}

// Filter leaves out the items of a list for which keep is false. It sees those of all pages, before OnResponse does.
func (d *DataSource) Filter(keep func(config Values, item jsonv.Document) bool) {
	d.hooks.Filters = append(d.hooks.Filters, keep)
}
