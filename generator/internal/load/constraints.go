package load

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// This file reads the keywords that say which properties go together, in the forms that specs use. The server judges any other.

func constraintsOf(n *source.Node) (all []api.Constraint) {
	for _, m := range n.Entries() {
		switch m.Key.Text {
		case "oneOf", "anyOf":
			all = append(all, amongAlternatives(m.Value.Elements(), m.Key.Text == "oneOf")...)
		case "not":
			if names := onlyRequired(m.Value); len(names) == 2 {
				all = append(all, api.Constraint{Among: names, AtMostOne: true})
			}
		case "dependentRequired", "dependentSchemas", "dependencies":
			for _, dependent := range m.Value.Entries() {
				names := append(texts(dependent.Value), texts(dependent.Value.Get("required"))...)
				all = append(all, needing(api.Condition{Property: dependent.Key.Text}, names)...)
			}
		case "if":
			all = append(all, underCondition(n, m.Value)...)
		}
	}
	return all
}

func texts(list *source.Node) (all []string) {
	for _, item := range list.Elements() {
		all = append(all, item.Scalar())
	}
	return all
}

// onlyRequired lists the required properties of a schema that says nothing else.
func onlyRequired(n *source.Node) []string {
	if slices.ContainsFunc(n.Entries(), func(m source.Member) bool {
		return !slices.Contains([]string{"required", "title", "description", "type"}, m.Key.Text)
	}) {
		return nil
	}
	return texts(n.Get("required"))
}

func needing(when api.Condition, names []string) (all []api.Constraint) {
	for _, name := range names {
		if name != when.Property {
			all = append(all, api.Constraint{When: when, Needs: api.Condition{Property: name}})
		}
	}
	return all
}

// selector is the one property whose values a schema lists.
func selector(n *source.Node) (found api.Condition, isOne bool) {
	for _, p := range n.Get("properties").Entries() {
		values := texts(p.Value.Get("enum"))
		if constant := p.Value.Get("const"); constant != nil {
			values = []string{constant.Scalar()}
		}
		if values != nil && isOne {
			return found, false
		}
		if values != nil {
			found, isOne = api.Condition{Property: p.Key.Text, Values: values}, true
		}
	}
	return found, isOne
}

func amongAlternatives(alternatives []*source.Node, exclusive bool) (selected []api.Constraint) {
	var names, values []string
	for _, alternative := range alternatives {
		when, selects := selector(alternative)
		first, _ := selector(alternatives[0])
		switch required := onlyRequired(alternative); {
		case len(required) == 1 && values == nil:
			names = append(names, required[0])
		case selects && names == nil && when.Property == first.Property && !slices.ContainsFunc(when.Values, func(v string) bool { return slices.Contains(values, v) }):
			values, selected = append(values, when.Values...), append(selected, needing(when, texts(alternative.Get("required")))...)
		default:
			return nil
		}
	}
	if len(names) > 1 {
		return []api.Constraint{{Among: names, AtLeastOne: true, AtMostOne: exclusive}}
	}
	return selected
}

// underCondition takes an if that tests one property, what its then requires, and what its else forbids.
func underCondition(n, test *source.Node) []api.Constraint {
	when, selects := selector(test)
	if required := onlyRequired(test); len(required) == 1 {
		return needing(api.Condition{Property: required[0]}, texts(n.Get("then").Get("required")))
	}
	if !selects || len(test.Get("properties").Entries()) > 1 || slices.ContainsFunc(texts(test.Get("required")), func(name string) bool { return name != when.Property }) {
		return nil
	}
	all := needing(when, texts(n.Get("then").Get("required")))
	forbidden := onlyRequired(n.Get("else").Get("not"))
	if len(forbidden) > 1 {
		forbidden = nil // only all together are
	}
	for _, p := range n.Get("else").Get("properties").Entries() {
		if allowed, isFlag := p.Value.Bool(); isFlag && !allowed {
			forbidden = append(forbidden, p.Key.Text)
		}
	}
	for _, name := range forbidden {
		all = append(all, api.Constraint{When: api.Condition{Property: name}, Needs: when})
	}
	return all
}
