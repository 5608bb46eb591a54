package simulation

import (
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const thingType, defaultLabels = "sim_thing", "default_labels"

// declare says what a generator would say of the API. It keeps quiet about the habits that a spec cannot state.
func (a *api) declare() *engine.Provider {
	id := a.idAttribute()
	r := &engine.Resource{
		Name: "thing", Identity: []string{id}, Carried: []string{carriedProperty}, KeepsSecrets: a.saysKeepsSecrets,
		Attributes: append(declareAll(a.root.children), engine.Attribute{Name: revisionProperty, Wire: revisionProperty, Type: engine.Integer}),
		Create:     operation(http.MethodPost, ""),
		Read:       operation(http.MethodGet, id),
		Update:     operation(http.MethodPut, id),
		Delete:     operation(http.MethodDelete, id),
	}
	if !a.chosenID() {
		r.Attributes = append(r.Attributes, engine.Attribute{Name: idProperty, Wire: idProperty, Stable: true})
	}
	if a.addressing == putChosen {
		r.Create = operation(http.MethodPut, id)
	}
	if a.updating != put {
		r.Update, r.UpdateStyle = operation(http.MethodPatch, id), engine.MergePatch
	}
	if a.updating == jsonPatch {
		r.Update.ContentType, r.UpdateStyle = "application/json-patch+json", engine.JSONPatch
	}
	if a.lookup {
		r.List = operation(http.MethodGet, "")
		r.List.Listing = &engine.Listing{}
		r.Lookup = &engine.Lookup{Attribute: "name", Unique: a.addressing == upsertByName}
	}
	a.declareCalls(r)
	return providerOf(r)
}

func providerOf(resources ...*engine.Resource) *engine.Provider {
	return &engine.Provider{
		Name: "sim", Address: "example.test/local/sim", Resources: resources,
		Arguments: []engine.Attribute{{Name: defaultLabels, Type: engine.Map, Element: &engine.Attribute{}, Mode: engine.Optional}},
		Auth:      []decl.Auth{{Kind: decl.Bearer, Credentials: []decl.Credential{{Argument: "token"}}}},
	}
}

var engineTypes = map[kind]decl.Type{
	text: engine.String, secret: engine.String, number: engine.Integer, flagKind: engine.Bool, document: engine.JSON,
	words: engine.List, wordSet: engine.Set, labels: engine.Map, group: engine.Object, rules: engine.List,
	taggedUnion: engine.Object, bareUnion: engine.Object,
}

func declareAll(fields []*field) (attributes []engine.Attribute) {
	for _, f := range fields {
		attributes = append(attributes, f.declare())
	}
	return attributes
}

func (f *field) declare() engine.Attribute {
	a := engine.Attribute{
		Name: f.name, Wire: f.name, Type: engineTypes[f.kind], Mode: engine.Optional, Send: engine.OnWrite,
		Sensitive: f.kind == secret, WriteOnly: f.writeOnly, Unread: f.habit.unread(),
	}
	if f.required {
		a.Mode = engine.Required
	}
	if f.createOnly {
		a.Send, a.Replace = engine.OnCreate, true
	}
	if f.habit == statedDefault {
		a.APIDefault = show(f.fallback())
	}
	children := append(declareAll(f.children), engine.Attribute{Name: uidProperty, Wire: uidProperty})
	switch f.kind {
	case group:
		a.Attributes = children
	case taggedUnion, bareUnion:
		a.Attributes = f.declareAlternatives()
	case rules:
		a.Element = &engine.Attribute{Type: engine.Object, Attributes: children}
	case words, wordSet, labels:
		a.Element = &engine.Attribute{Type: engine.String}
	}
	return a
}

// operation addresses one object by an attribute, or the collection for "".
func operation(method, attribute string) *engine.Operation {
	o := &engine.Operation{Method: method, Path: collection}
	if attribute != "" {
		o.Path, o.Params = collection+"/{id}", []engine.Param{{Name: "id", Attribute: attribute}}
	}
	if method != http.MethodGet && method != http.MethodDelete {
		o.ContentType = "application/json"
	}
	return o
}
