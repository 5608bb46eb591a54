// Package codespec writes a model as HashiCorp's Provider Code Specification.
package codespec

import (
	"encoding/json"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

type specification struct {
	Version     string  `json:"version"`
	Provider    block   `json:"provider"`
	Resources   []block `json:"resources,omitempty"`
	DataSources []block `json:"datasources,omitempty"`
}

type block struct {
	Name   string `json:"name"`
	Schema *body  `json:"schema,omitempty"`
}

// body is a schema, an attribute's settings or an element's type.
type body struct {
	Mode         string  `json:"computed_optional_required,omitempty"`
	ProviderMode string  `json:"optional_required,omitempty"`
	Description  string  `json:"description,omitempty"`
	Deprecation  string  `json:"deprecation_message,omitempty"`
	Sensitive    bool    `json:"sensitive,omitempty"`
	Attributes   []typed `json:"attributes,omitempty"`
	NestedObject *body   `json:"nested_object,omitempty"`
	ElementType  *typed  `json:"element_type,omitempty"`
	Members      []typed `json:"attribute_types,omitempty"`
}

// typed is a body under a key that names its type.
type typed struct {
	name, kind string
	body       body
}

func (t typed) MarshalJSON() ([]byte, error) {
	members := map[string]any{t.kind: t.body}
	if t.name != "" {
		members["name"] = t.name
	}
	return json.Marshal(members)
}

var kinds = map[decl.Type]string{decl.String: "string", decl.JSON: "string", decl.Integer: "int64", decl.Number: "number",
	decl.Bool: "bool", decl.Object: "object", decl.List: "list", decl.Set: "set", decl.Map: "map"}

// Encode gives the file's content. It has the attributes that the spec and the mapping give, and not the engine's own.
func Encode(p *model.Provider) ([]byte, error) {
	spec := specification{Version: "0.1", Provider: block{Name: p.Name}}
	if len(p.Arguments) > 0 {
		spec.Provider.Schema = &body{Attributes: attributes(p.Arguments, true)}
	}
	add := func(blocks *[]block, name, text string, members []*model.Attribute) {
		if len(members) > 0 {
			*blocks = append(*blocks, block{name, &body{Description: text, Attributes: attributes(members, false)}})
		}
	}
	for _, r := range p.Resources {
		add(&spec.Resources, r.Name, r.Description, r.Attributes)
	}
	for _, d := range p.DataSources {
		add(&spec.DataSources, d.Name, d.Description, d.Attributes)
	}
	text, err := json.MarshalIndent(spec, "", "\t")
	return append(text, '\n'), err
}

func attributes(members []*model.Attribute, ofProvider bool) []typed {
	var all []typed
	for _, a := range members {
		t := typed{a.Name, kinds[a.Type], body{Description: a.Description, Deprecation: a.Deprecated, Sensitive: a.Sensitive}}
		switch mode := strings.ToLower(a.Mode.String()); {
		case ofProvider && !a.Input():
			continue
		case ofProvider:
			t.body.ProviderMode = mode
		case a.Mode == decl.Optional && !a.Unread && a.Variant == nil:
			t.body.Mode = "computed_optional"
		default:
			t.body.Mode = mode
		}
		switch {
		case a.Type == decl.Object:
			t.kind, t.body.Attributes = "single_nested", attributes(a.Attributes, ofProvider)
		case a.Element != nil && a.Element.Type == decl.Object:
			t.kind, t.body.NestedObject = t.kind+"_nested", &body{Attributes: attributes(a.Element.Attributes, ofProvider)}
		case a.Element != nil:
			t.body.ElementType = new(typeOf(a.Element))
		}
		all = append(all, t)
	}
	return all
}

func typeOf(a *model.Attribute) typed {
	t := typed{name: a.Name, kind: kinds[a.Type]}
	if a.Element != nil {
		t.body.ElementType = new(typeOf(a.Element))
	}
	for _, member := range a.Attributes {
		t.body.Members = append(t.body.Members, typeOf(member))
	}
	return t
}
