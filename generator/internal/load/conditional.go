package load

import (
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

func warningAt(s *api.Schema, format string, arguments ...any) diag.Diagnostic {
	return diag.Diagnostic{Pos: s.Pos, Message: fmt.Sprintf(format, arguments...), Warning: true}
}

// conditions notes the schemas that apply only to some values.
func (b *schemas) conditions(own *draft, m source.Member) {
	switch m.Key.Text {
	case "then", "else":
		own.branches = append(own.branches, b.draft(m.Value))
	case "dependentSchemas", "dependencies":
		for _, dependent := range m.Value.Entries() {
			if dependent.Value.Is(source.Map) {
				own.branches = append(own.branches, b.draft(dependent.Value))
			}
		}
	}
}

// allBranches includes the branches of branches.
func (d *draft) allBranches() []*draft {
	all := d.branches
	for i := 0; i < len(all); i++ {
		all = union(all, all[i].branches)
	}
	return all
}

// addConditional gives an object the properties of its branches, none of them
// required: the server judges the conditions. A free-form object takes them as it is.
func (d *draft) addConditional() {
	s := d.result()
	if len(s.Properties)+len(s.Variants) == 0 {
		return
	}
	for _, branch := range d.allBranches() {
		for _, p := range propertiesOf(branch.result().Schema) {
			s.Properties = slices.Clone(s.Properties) // they may be another schema's too
			switch known := s.Property(p.Name); {
			case known != nil && known.Conditional:
				known.Schema = either(known.Schema, p.Schema)
			case known != nil:
				s.warnOfRefinement(*known, p.Schema)
			case !slices.ContainsFunc(propertiesOf(s.Schema), func(other api.Property) bool { return other.Name == p.Name }):
				s.Properties = append(s.Properties, api.Property{Name: p.Name, Conditional: true, Schema: p.Schema})
			}
		}
	}
}

func (d *draft) warnOfRefinement(known api.Property, refined *api.Schema) {
	declared := propertiesOf(known.Schema)
	for _, p := range refined.Properties {
		if len(declared) > 0 && !slices.ContainsFunc(declared, func(other api.Property) bool { return other.Name == p.Name }) {
			d.Defects = append(slices.Clip(d.Defects), warningAt(p.Schema,
				"%s has the property %s only under a condition, and it is left out; declare it on %[1]s itself with a spec patch", known.Name, p.Name))
		}
	}
}

// either is a schema that takes the values of two.
func either(a, b *api.Schema) *api.Schema {
	if a == b {
		return a
	}
	both := &api.Schema{Pos: a.Pos, Description: a.Description, ReadOnly: a.ReadOnly && b.ReadOnly, WriteOnly: a.WriteOnly || b.WriteOnly}
	both.Origin = both
	if a.Kind == b.Kind && a.Kind < api.Array {
		both.Kind = a.Kind
	}
	if a.Format == "password" || b.Format == "password" {
		both.Format = "password"
	}
	return both
}

// positions looks at the keywords that give different members different schemas, once the others are read.
func (b *schemas) positions(own *draft, n *source.Node, problems *defects) {
	unlike := func(all []*source.Node) bool {
		return slices.ContainsFunc(all, func(other *source.Node) bool { return string(other.JSON()) != string(all[0].JSON()) })
	}
	const remedy = "only one schema is used for all the members, so %s may refuse or convert some; set the override type: json for the attribute"
	if prefix, rest := n.Get("prefixItems"), n.Get("items"); len(rest.Entries()) > 0 && unlike(append([]*source.Node{rest}, prefix.Elements()...)) {
		problems.warnf(prefix, "beside prefixItems, "+remedy, "the list")
	}
	patterns := n.Get("patternProperties")
	if len(patterns.Entries()) == 0 {
		return
	}
	own.Closed = false // it takes properties that it does not name
	if rest := n.Get("additionalProperties"); len(rest.Entries()) > 0 {
		all := []*source.Node{rest}
		for _, pattern := range patterns.Entries() {
			all = append(all, pattern.Value)
		}
		if unlike(all) {
			problems.warnf(patterns, "beside patternProperties, "+remedy, "the map")
		}
	}
	if own.Values == nil {
		own.Values = leaf(patterns, api.Any)
	}
}
