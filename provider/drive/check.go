package drive

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// validPlan demands that a configured value is planned as it is, or as it was, and an unset one as null unless it is computed.
func (f *field) validPlan(prior, config, planned cty.Value) error {
	switch {
	case f.writeOnly, f.computed && (config.IsNull() || !f.optional):
		return nil
	case f.block:
	case planned.RawEquals(config), !prior.IsNull() && !config.IsNull() && planned.RawEquals(prior):
		return nil
	case !f.nested:
		return errors.New("the planned value is neither the configured nor the prior one")
	}
	if f.single() {
		return f.validObject(prior, config, planned)
	}
	return f.validElements(prior, config, planned)
}

func samePresence(config, planned cty.Value) error {
	if config.IsNull() != planned.IsNull() || config.IsKnown() != planned.IsKnown() {
		return errors.New("it is " + presence(config) + " in the configuration, but " + presence(planned) + " in the plan")
	}
	return nil
}

func presence(v cty.Value) string {
	switch {
	case !v.IsKnown():
		return "unknown"
	case v.IsNull():
		return "null"
	}
	return "present"
}

func (f *field) validObject(prior, config, planned cty.Value) error {
	if err := samePresence(config, planned); err != nil || !present(config) {
		return err
	}
	for _, child := range f.children {
		if err := child.validPlan(child.in(prior), child.in(config), child.in(planned)); err != nil {
			return below(cty.GetAttrStep{Name: child.name}, err)
		}
	}
	return nil
}

func (f *field) validElements(prior, config, planned cty.Value) error {
	if err := samePresence(config, planned); err != nil || !present(config) {
		return err
	}
	if f.typ.IsSetType() {
		return f.validSet(prior, config, planned)
	}
	return sameKeys(config, planned, func(key, given, element cty.Value) error {
		was, _ := part(prior, key)
		return f.validObject(was, given, element)
	})
}

func (f *field) validSet(prior, config, planned cty.Value) error {
	priors := append(elements(prior), cty.NilVal)
	fits := func(given, element cty.Value) bool {
		return slices.ContainsFunc(priors, func(was cty.Value) bool { return f.validObject(was, given, element) == nil })
	}
	// Elements that are not wholly known may turn out to be the same.
	counted := config.IsWhollyKnown() && planned.IsWhollyKnown()
	if counted && config.LengthInt() != planned.LengthInt() || !paired(config, planned, fits) {
		return errors.New("the planned elements are not the configured ones")
	}
	return nil
}

// sameKeys compares two objects, lists or maps part by part.
func sameKeys(before, after cty.Value, compare func(key, before, after cty.Value) error) error {
	if before.LengthInt() != after.LengthInt() {
		return errors.New("the number of elements has changed")
	}
	for key, element := range before.Elements() {
		other, ok := part(after, key)
		if !ok {
			return stepInto(before, key, errors.New("the element has vanished"))
		}
		if err := compare(key, element, other); err != nil {
			return stepInto(before, key, err)
		}
	}
	return nil
}

// compatible demands that actual keeps every value that was known in the plan.
func compatible(planned, actual cty.Value) error {
	switch t := planned.Type(); {
	case !planned.IsKnown():
	case presence(planned) != presence(actual):
		return errors.New("it was " + presence(planned) + ", but is now " + presence(actual))
	case planned.IsNull():
	case t.IsPrimitiveType() || !actual.CanIterateElements():
		if !planned.RawEquals(actual) {
			return errors.New("the value has changed")
		}
	case t.IsSetType():
		// A set may shrink, since elements that were unknown may turn out to be the same.
		if actual.LengthInt() > planned.LengthInt() || !paired(planned, actual, func(p, a cty.Value) bool { return compatible(p, a) == nil }) {
			return errors.New("the elements are not the planned ones")
		}
	default:
		return sameKeys(planned, actual, func(_, p, a cty.Value) error { return compatible(p, a) })
	}
	return nil
}

// find gives the first objection to an attribute or a block below f.
func (f *field) find(v cty.Value, objection func(*field, cty.Value) error) error {
	if !f.nested || !present(v) {
		return nil
	}
	if f.single() {
		return f.findInObject(v, objection)
	}
	for key, element := range v.Elements() {
		if err := f.findInObject(element, objection); err != nil {
			return stepInto(v, key, err)
		}
	}
	return nil
}

func (f *field) findInObject(object cty.Value, objection func(*field, cty.Value) error) error {
	if !present(object) {
		return nil
	}
	for i := range f.children {
		child := &f.children[i]
		v := child.in(object)
		err := objection(child, v)
		if err == nil {
			err = child.find(v, objection)
		}
		if err != nil {
			return below(cty.GetAttrStep{Name: child.name}, err)
		}
	}
	return nil
}

func (s *Schema) checkWriteOnly(v cty.Value) Diagnostics {
	return NoWriteOnly.check(s.root.find(v, func(f *field, v cty.Value) error {
		if f.writeOnly && !v.IsNull() {
			return errors.New("it is not null")
		}
		return nil
	}))
}

// settle makes a value fit for state, where what is unknown becomes null.
func settle(v cty.Value) (cty.Value, Diagnostics) {
	if v.IsWhollyKnown() {
		return v, nil
	}
	return cty.UnknownAsNull(v), KnownResult.check(firstUnknown(v))
}

func firstUnknown(v cty.Value) error {
	if v.IsKnown() {
		for key, element := range v.Elements() {
			if !element.IsWhollyKnown() {
				return stepInto(v, key, firstUnknown(element))
			}
		}
	}
	return errors.New("it is still unknown")
}
