package drive

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Conform gives a loose configuration the schema's type. Attributes and blocks may be missing at any depth, a tuple may stand for a list
// or a set and an object for a map, and scalars are converted as in HCL. Every call that takes a configuration does this itself.
func (s *Schema) Conform(config cty.Value) (cty.Value, error) {
	if config.IsNull() {
		return s.null(), nil
	}
	return s.root.conform(config)
}

// configuration also makes the checks that Terraform does not leave to the provider.
func (s *Schema) configuration(loose cty.Value) (cty.Value, Diagnostics) {
	config, err := s.Conform(loose)
	if err == nil {
		err = s.root.find(config, misconfigured)
	}
	if err != nil {
		return s.null(), failure("Invalid configuration", err)
	}
	return config, nil
}

func misconfigured(f *field, v cty.Value) error {
	switch {
	case f.required && v.IsNull():
		return errors.New("the argument is required")
	case !f.required && !f.optional && !v.IsNull():
		return errors.New("the attribute is read-only")
	}
	return nil
}

func (f *field) conform(v cty.Value) (cty.Value, error) {
	switch {
	case !v.IsKnown():
		return cty.UnknownVal(f.typ), nil // without what HCL knows about it, which a provider does not give back
	case v.IsNull() && f.group:
		return f.conformObject(cty.EmptyObjectVal, f.typ)
	case v.IsNull() && f.block && !f.single():
		return emptyOf(f.typ), nil
	case v.IsNull():
		return cty.NullVal(f.typ), nil
	case !f.nested:
		return conformLeaf(v, f.typ)
	case f.single():
		return f.conformObject(v, f.typ)
	}
	return f.conformElements(v)
}

func conformLeaf(v cty.Value, t cty.Type) (cty.Value, error) {
	v, err := convert.Convert(v, t)
	if err != nil || v.IsWhollyKnown() {
		return v, err
	}
	return cty.Transform(v, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() {
			v = cty.UnknownVal(v.Type())
		}
		return v, nil
	})
}

func hasNames(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }

func (f *field) conformObject(v cty.Value, t cty.Type) (_ cty.Value, err error) {
	switch {
	case !v.IsKnown():
		return cty.UnknownVal(t), nil
	case v.IsNull():
		return cty.NullVal(t), nil
	case !hasNames(v):
		return v, errors.New("an object is required")
	}
	given, result := v.AsValueMap(), make(map[string]cty.Value, len(f.children))
	for name := range given {
		if !slices.ContainsFunc(f.children, func(child field) bool { return child.name == name }) {
			return v, cty.GetAttrPath(name).NewErrorf("there is no such argument")
		}
	}
	for _, child := range f.children {
		if result[child.name], err = child.conform(given[child.name]); err != nil {
			return v, below(cty.GetAttrStep{Name: child.name}, err)
		}
	}
	return cty.ObjectVal(result), nil
}

func (f *field) conformElements(v cty.Value) (cty.Value, error) {
	if !v.CanIterateElements() || hasNames(v) != f.typ.IsMapType() {
		return v, errors.New("a " + f.typ.FriendlyName() + " is required")
	}
	named, listed := map[string]cty.Value{}, []cty.Value{}
	for key, element := range v.Elements() {
		object, err := f.conformObject(element, f.typ.ElementType())
		if err != nil {
			return v, stepInto(v, key, err)
		}
		if listed = append(listed, object); hasNames(v) {
			named[key.AsString()] = object
		}
	}
	if hasNames(v) {
		return convert.Convert(cty.ObjectVal(named), f.typ)
	}
	return convert.Convert(cty.TupleVal(listed), f.typ)
}

func emptyOf(collection cty.Type) cty.Value {
	switch element := collection.ElementType(); {
	case collection.IsListType():
		return cty.ListValEmpty(element)
	case collection.IsSetType():
		return cty.SetValEmpty(element)
	default:
		return cty.MapValEmpty(element)
	}
}
