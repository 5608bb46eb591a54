package drive

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func isAttribute(step cty.PathStep) bool {
	_, ok := step.(cty.GetAttrStep)
	return ok
}

func keyOf(step cty.PathStep) cty.Value {
	if attribute, ok := step.(cty.GetAttrStep); ok {
		return cty.StringVal(attribute.Name)
	}
	return step.(cty.IndexStep).Key
}

// below puts a step in front of an error's path. Paths are built on the way out, so that a check which passes pays nothing for them.
func below(step cty.PathStep, err error) error { return cty.Path{step}.NewError(err) }

// stepInto names a part of v. The key of a set's element is the element, which may hold a secret, so it gives no step.
func stepInto(v, key cty.Value, err error) error {
	switch t := v.Type(); {
	case t.IsSetType():
		return cty.Path{}.NewErrorf("an element: %s", err)
	case t.IsObjectType():
		return below(cty.GetAttrStep{Name: key.AsString()}, err)
	}
	return below(cty.IndexStep{Key: key}, err)
}

// part finds an attribute of an object, or an element of a list or a map.
func part(v, key cty.Value) (found cty.Value, ok bool) {
	switch t := v.Type(); {
	case !present(v):
	case t.IsObjectType():
		if key.Type() == cty.String && t.HasAttribute(key.AsString()) {
			return v.GetAttr(key.AsString()), true
		}
	case t.IsListType(), t.IsMapType(), t.IsTupleType():
		if v.HasIndex(key).RawEquals(cty.True) {
			return v.Index(key), true
		}
	}
	return cty.NilVal, false
}

// elements has none for a value that is null or unknown.
func elements(v cty.Value) []cty.Value {
	if !present(v) {
		return nil
	}
	return v.AsValueSlice()
}

// rebuild changes each element of a list, a set or a map that is present.
func rebuild(v cty.Value, change func(key, element cty.Value) cty.Value) cty.Value {
	if v.LengthInt() == 0 {
		return v
	}
	if v.Type().IsMapType() {
		named := map[string]cty.Value{}
		for key, element := range v.Elements() {
			named[key.AsString()] = change(key, element)
		}
		return cty.MapVal(named)
	}
	var listed []cty.Value
	for key, element := range v.Elements() {
		listed = append(listed, change(key, element))
	}
	if v.Type().IsSetType() {
		return cty.SetVal(listed)
	}
	return cty.ListVal(listed)
}

// paired reports whether each element of either set fits some element of the other.
func paired(left, right cty.Value, fits func(l, r cty.Value) bool) bool {
	lefts, rights := elements(left), elements(right)
	for _, l := range lefts {
		if !slices.ContainsFunc(rights, func(r cty.Value) bool { return fits(l, r) }) {
			return false
		}
	}
	return !slices.ContainsFunc(rights, func(r cty.Value) bool {
		return !slices.ContainsFunc(lefts, func(l cty.Value) bool { return fits(l, r) })
	})
}
