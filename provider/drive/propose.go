package drive

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// propose gives the configuration, with the prior value of each computed attribute that it leaves unset.
func (f *field) propose(prior, config cty.Value) cty.Value {
	switch {
	case f.computed && config.IsNull():
		if f.optional && f.holdsInput(prior) {
			return config // the user has removed it
		}
		return prior
	case !f.nested || !present(config) || !present(prior):
		return config
	case f.single():
		return f.proposeObject(prior, config)
	case f.typ.IsSetType():
		return f.proposeSet(prior, config)
	}
	return rebuild(config, func(key, element cty.Value) cty.Value {
		was, _ := part(prior, key)
		return f.proposeObject(was, element)
	})
}

func (f *field) proposeObject(prior, config cty.Value) cty.Value {
	if !present(config) || !present(prior) {
		return config
	}
	result := make(map[string]cty.Value, len(f.children))
	for _, child := range f.children {
		result[child.name] = child.propose(child.in(prior), child.in(config))
	}
	return cty.ObjectVal(result)
}

// proposeSet pairs elements by their configured values: a prior element belongs to one that would leave it as it is.
func (f *field) proposeSet(prior, config cty.Value) cty.Value {
	free := elements(prior)
	return rebuild(config, func(_, element cty.Value) cty.Value {
		i := slices.IndexFunc(free, func(was cty.Value) bool { return f.proposeObject(was, element).RawEquals(was) })
		if i < 0 {
			return element
		}
		was := free[i]
		free = slices.Delete(free, i, i+1)
		return was
	})
}

// holdsInput finds a nested value that can only have come from a configuration.
func (f *field) holdsInput(v cty.Value) bool {
	if !f.nested {
		return false
	}
	return slices.ContainsFunc(f.objects(v), func(object cty.Value) bool {
		return slices.ContainsFunc(f.children, func(child field) bool {
			return !child.in(object).IsNull() && (!child.computed || child.holdsInput(child.in(object)))
		})
	})
}
