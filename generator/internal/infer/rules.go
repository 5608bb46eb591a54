package infer

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// findRules states the constraints that the create's schema has between arguments, so that plans check them.
func (in *inferrer) findRules(r *resource) {
	var visit func(holder *model.Attribute, isAlwaysSet bool)
	visit = func(holder *model.Attribute, isAlwaysSet bool) {
		for _, c := range cmp.Or(holder.Views.Create, &api.Schema{}).Constraints {
			if rule := ruleFor(holder, c, isAlwaysSet); rule != nil {
				in.attempt(r, func(r *resource) { r.rules = append(slices.Clip(r.rules), rule) })
			}
		}
		for _, a := range holder.Attributes {
			visit(a, isAlwaysSet && a.Mode == decl.Required)
		}
	}
	if len(r.built.Attributes) > 0 {
		visit(r.built.Attributes[0].Holder(), true)
	}
}

// ruleFor is nil unless users give each of the properties.
func ruleFor(holder *model.Attribute, c api.Constraint, isAlwaysSet bool) keys {
	names := c.Among
	if names == nil {
		names = []string{c.When.Property, c.Needs.Property}
	}
	var paths []string
	for i, name := range names {
		a := holder.ChildNamed(name)
		mayBeRequired := c.Among == nil && (i == 0 || c.Needs.Values != nil)
		if a == nil || !a.Settable() || a.WriteOnly || a.Mode == decl.Required && !mayBeRequired {
			return nil
		}
		paths = append(paths, mapping.JoinPath(a.PropertyPath()))
	}
	switch atLeastOne := c.AtLeastOne && isAlwaysSet; {
	case c.Among == nil:
		return slices.Concat(condition("when", paths[0], c.When.Values), condition("needs", paths[1], c.Needs.Values))
	case atLeastOne && c.AtMostOne:
		return list("exactly_one_of", paths)
	case atLeastOne:
		return list("at_least_one_of", paths)
	}
	return list("at_most_one_of", paths).when(c.AtMostOne)
}

func condition(name, path string, values []string) keys {
	return flow(name, list(path, values)).or(text(name, path))
}
