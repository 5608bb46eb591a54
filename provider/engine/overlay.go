package engine

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// additions is what overlays have added to a resource.
type additions struct {
	derived    []derivedAttribute
	validators []func(Values) error
	onRequest  []func(Send, Document) error
	onResponse []func(Document) error
	problems   []error
}

type derivedAttribute struct {
	attribute Attribute
	compute   func(Values) string
}

type providerAdditions struct {
	authenticate func(context.Context, Values, *http.Request) error
	retriedReads []int
	problems     []error
}

// Resource finds a resource by its name without the provider's prefix. Like
// every lookup of an overlay, a miss fails generation and [Provider.Check].
func (p *Provider) Resource(name string) *Resource {
	for _, r := range p.Resources {
		if r.Name == name {
			return r
		}
	}
	p.additions.problems = append(p.additions.problems, fmt.Errorf("an overlay names the resource %s, which the mapping lacks", name))
	return &Resource{}
}

// Authenticate has sign called on each request to the API's own host, after the
// mapping's login. config holds the provider block.
func (p *Provider) Authenticate(sign func(ctx context.Context, config Values, request *http.Request) error) {
	p.additions.authenticate = sign
}

// RetryReads has a GET that meets one of the statuses tried a few more times.
func (p *Provider) RetryReads(statuses ...int) {
	p.additions.retriedReads = append(p.additions.retriedReads, statuses...)
}

// Argument is a string argument of the provider block.
func (p *Provider) Argument(name string) Field[string] {
	lookup(&p.additions.problems, p.Arguments, name, String)
	return Field[string]{name, func(v value) string { return v.text }}
}

// Attribute finds the attribute at an attribute path, to be changed in place.
func (r *Resource) Attribute(path string) *Attribute {
	return lookup(&r.additions.problems, r.Attributes, path)
}

// Setting is one of the resource's Settings, which the mapping has to give.
func (r *Resource) Setting(name string) string {
	if r.Settings[name] == "" {
		r.additions.problems = append(r.additions.problems, fmt.Errorf("an overlay needs the setting %s; add it under settings in the mapping", name))
	}
	return r.Settings[name]
}

// Text is the value of a string attribute, or the literal of a number.
func (r *Resource) Text(path string) Field[string] {
	lookup(&r.additions.problems, r.Attributes, path, String, JSON, Integer, Number)
	return Field[string]{path, func(v value) string { return v.text }}
}

// Bool is the value of a boolean attribute.
func (r *Resource) Bool(path string) Field[bool] {
	lookup(&r.additions.problems, r.Attributes, path, Bool)
	return Field[bool]{path, value.isTrue}
}

func lookup(problems *[]error, attributes []Attribute, path string, types ...Type) *Attribute {
	var found *Attribute
	for name := range strings.SplitSeq(path, ".") {
		index := slices.IndexFunc(attributes, func(a Attribute) bool { return a.Name == name })
		if index < 0 {
			*problems = append(*problems, fmt.Errorf("an overlay names the attribute %s, which does not exist; update the overlay", path))
			return &Attribute{}
		}
		found, attributes = &attributes[index], attributes[index].Attributes
	}
	if types != nil && !slices.Contains(types, found.Type) {
		*problems = append(*problems, fmt.Errorf("an overlay takes the attribute %s for another type; update the overlay", path))
	}
	return found
}

// Values are the attributes of one object or block. A [Field] reads them.
type Values struct{ tree value }

// Field reads one attribute.
type Field[T any] struct {
	path    string
	convert func(value) T
}

// Of is the zero value if the attribute is null or not known yet.
func (f Field[T]) Of(values Values) T { return f.convert(values.tree.at(f.path)) }

// Known reports whether the attribute has a value.
func (f Field[T]) Known(values Values) bool { return values.tree.at(f.path).known() }

// AddComputed adds a read-only attribute that the API lacks. compute gives its
// text, or the literal of a number or a boolean; "" is null.
func (r *Resource) AddComputed(a Attribute, compute func(Values) string) {
	a.Mode = Computed
	r.additions.derived = append(r.additions.derived, derivedAttribute{a, compute})
}

// Validate adds a check of the configuration. It also runs while some values are not known yet.
func (r *Resource) Validate(check func(config Values) error) {
	r.additions.validators = append(r.additions.validators, check)
}

// OnRequest lets change edit the body of each create and update, inside its envelope.
func (r *Resource) OnRequest(change func(kind Send, body Document) error) {
	r.additions.onRequest = append(r.additions.onRequest, change)
}

// OnResponse lets change edit each object that the API returns, before the engine reads it.
func (r *Resource) OnResponse(change func(object Document) error) {
	r.additions.onResponse = append(r.additions.onResponse, change)
}
