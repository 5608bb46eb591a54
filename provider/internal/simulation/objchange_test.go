package simulation

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Terraform's rules for plans, for single and list nesting.

// propose keeps the prior value of each computed attribute that the configuration leaves unset.
func propose(attributes []*tfprotov6.SchemaAttribute, prior, config any) any {
	if config == nil || isUnknown(config) {
		return config
	}
	result := members(config)
	for _, a := range attributes {
		was, given := members(prior)[a.Name], members(config)[a.Name]
		switch {
		case a.Computed && given == nil:
			if !a.Optional || !holdsInput(a, was) {
				result = with(result, a.Name, was)
			}
		case a.NestedType == nil:
		case elements(given) != nil:
			list := []any{}
			for i, element := range elements(given) {
				list = append(list, propose(a.NestedType.Attributes, elementAt(was, i), element))
			}
			result = with(result, a.Name, list)
		default:
			result = with(result, a.Name, propose(a.NestedType.Attributes, was, given))
		}
	}
	return result
}

// holdsInput finds a nested value that can only have come from a configuration.
func holdsInput(a *tfprotov6.SchemaAttribute, v any) bool {
	if a.NestedType == nil {
		return false
	}
	for _, nested := range append([]any{v}, elements(v)...) {
		for _, child := range a.NestedType.Attributes {
			if member := members(nested)[child.Name]; member != nil && (!child.Computed || holdsInput(child, member)) {
				return true
			}
		}
	}
	return false
}

// invalidPlan names an attribute that is planned against the configuration.
func invalidPlan(attributes []*tfprotov6.SchemaAttribute, prior, config, planned any) string {
	if (config == nil) != (planned == nil) || isUnknown(config) != isUnknown(planned) {
		return "the object"
	}
	for _, a := range attributes {
		if !validValue(a, members(prior)[a.Name], members(config)[a.Name], members(planned)[a.Name]) {
			return a.Name
		}
	}
	return ""
}

func validValue(a *tfprotov6.SchemaAttribute, prior, config, planned any) bool {
	switch {
	case a.WriteOnly:
		return planned == nil
	case equal(planned, config), equal(planned, prior) && prior != nil && config != nil:
		return true
	case a.Computed && (config == nil || !a.Optional):
		return true
	case a.NestedType == nil:
		return false
	}
	return validNested(a.NestedType.Attributes, prior, config, planned)
}

func validNested(attributes []*tfprotov6.SchemaAttribute, prior, config, planned any) bool {
	if elements(config) == nil || elements(planned) == nil {
		return invalidPlan(attributes, prior, config, planned) == ""
	}
	for i, element := range elements(config) {
		if invalidPlan(attributes, elementAt(prior, i), element, elementAt(planned, i)) != "" {
			return false
		}
	}
	return len(elements(config)) == len(elements(planned))
}

// compatible reports whether actual keeps every value that was known.
func compatible(planned, actual any) bool {
	switch planned := planned.(type) {
	case unknown:
		return true
	case object:
		both := object{}
		maps.Copy(both, planned)
		maps.Copy(both, members(actual))
		return members(actual) != nil && !slices.ContainsFunc(keys(both), func(key string) bool { return !compatible(planned[key], members(actual)[key]) })
	case []any:
		return elements(actual) != nil && slices.EqualFunc(planned, elements(actual), compatible)
	}
	return equal(planned, actual)
}

// forcesReplacement heeds only the paths at which something changes.
func forcesReplacement(paths []*tftypes.AttributePath, prior, planned any) bool {
	return slices.ContainsFunc(paths, func(path *tftypes.AttributePath) bool { return !equal(follow(path, prior), follow(path, planned)) })
}

func follow(path *tftypes.AttributePath, v any) any {
	for _, step := range path.Steps() {
		if isUnknown(v) {
			break
		}
		switch step := step.(type) {
		case tftypes.AttributeName:
			v = members(v)[string(step)]
		case tftypes.ElementKeyString:
			v = members(v)[string(step)]
		case tftypes.ElementKeyInt:
			v = elementAt(v, int(step))
		}
	}
	return v
}
