package drive

import "github.com/zclconf/go-cty/cty"

// ignoring gives the configuration as ignore_changes leaves it. Only "all" takes the read-only attributes out again.
func (f *field) ignoring(prior, config cty.Value, paths []cty.Path) cty.Value {
	for _, path := range paths {
		if len(path) == 0 {
			return f.withoutOutputs(prior)
		}
		config = keepPrior(prior, config, path)
	}
	return config
}

// keepPrior does nothing where the path leads nowhere on either side, except that a key of a map may come and go.
func keepPrior(prior, config cty.Value, path cty.Path) cty.Value {
	if len(path) == 0 {
		return prior
	}
	key := keyOf(path[0])
	was, hadIt := part(prior, key)
	given, hasIt := part(config, key)
	switch t := config.Type(); {
	case t.IsMapType() && len(path) == 1 && hadIt != hasIt && config.IsKnown():
		return withKey(config, key.AsString(), was, hadIt)
	case !hadIt || !hasIt || t.IsTupleType():
		return config
	case t.IsObjectType():
		attributes := config.AsValueMap()
		attributes[key.AsString()] = keepPrior(was, given, path[1:])
		return cty.ObjectVal(attributes)
	}
	return rebuild(config, func(other, element cty.Value) cty.Value {
		if other.RawEquals(key) {
			return keepPrior(was, given, path[1:])
		}
		return element
	})
}

func withKey(m cty.Value, key string, element cty.Value, keep bool) cty.Value {
	result := map[string]cty.Value{}
	if !m.IsNull() && m.LengthInt() > 0 {
		result = m.AsValueMap()
	}
	if result[key] = element; !keep {
		delete(result, key)
	}
	if len(result) == 0 {
		return emptyOf(m.Type())
	}
	return cty.MapVal(result)
}

// withoutOutputs takes out what no configuration can hold.
func (f *field) withoutOutputs(v cty.Value) cty.Value {
	clean := func(_, object cty.Value) cty.Value {
		if !present(object) {
			return object
		}
		result := make(map[string]cty.Value, len(f.children))
		for _, child := range f.children {
			result[child.name] = child.withoutOutputs(child.in(object))
		}
		return cty.ObjectVal(result)
	}
	switch {
	case f.computed && !f.optional:
		return cty.NullVal(f.typ)
	case !f.nested || !present(v):
		return v
	case f.single():
		return clean(cty.NilVal, v)
	}
	return rebuild(v, clean)
}
