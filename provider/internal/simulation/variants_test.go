package simulation

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file has the fields that hold one of several alternatives. Terraform has {"git": {"url": ...}} where the API has {"url": ...}.

const discriminator = "kind"

func newAlternative(name string, required []string, optional ...string) *field {
	f := &field{name: name, kind: alternative}
	for _, property := range slices.Concat(required, optional) {
		f.children = append(f.children, &field{name: property, kind: text, required: slices.Contains(required, property)})
	}
	return f
}

// alternativesOf gives some that overlap: http and ftp differ only in the discriminator, and an archive has all that git requires.
func alternativesOf(k kind) []*field {
	url := []string{"url"}
	if k == taggedUnion {
		return []*field{newAlternative("http", url, "note"), newAlternative("ftp", url, "note"), newAlternative("mail", []string{"to"}, "note")}
	}
	return []*field{newAlternative("git", url, "branch"), newAlternative("archive", []string{"url", "sha"}), newAlternative("image", []string{"ref"})}
}

func (f *field) isUnion() bool { return f.kind == taggedUnion || f.kind == bareUnion }

func (f *field) declareAlternatives() (attributes []engine.Attribute) {
	for _, child := range f.children {
		variant := &decl.Variant{}
		if f.kind == taggedUnion {
			variant = &decl.Variant{Property: discriminator, Value: child.name}
		}
		attributes = append(attributes, engine.Attribute{
			Name: child.name, Type: engine.Object, Mode: engine.Optional, Send: engine.OnWrite, Variant: variant, Attributes: declareAll(child.children),
		})
	}
	return attributes
}

// chosen is the alternative that a value of Terraform's has, or nil.
func (f *field) chosen(v any) *field {
	for _, child := range f.children {
		if members(members(v)[child.name]) != nil {
			return child
		}
	}
	return nil
}

func (f *field) flatten(v any) any {
	child := f.chosen(v)
	switch {
	case child == nil:
		return nil
	case f.kind == taggedUnion:
		return with(members(v)[child.name], discriminator, child.name)
	}
	return members(v)[child.name]
}

// drawAlternative mostly keeps the values that it shares with the old properties, so that only the alternative differs.
func (f *field) drawAlternative(t *rapid.T, old any) object {
	child := pick(t, f.children...)
	properties := child.drawChildren(t)
	for _, key := range keys(properties) {
		if shared := members(old)[key]; shared != nil && !oneIn(t, 3) {
			properties[key] = shared
		}
	}
	return object{child.name: properties}
}

func (f *field) editUnion(t *rapid.T, v any) any {
	if child := f.chosen(v); oneIn(t, 3) {
		return object{child.name: editChild(t, child.children, members(v)[child.name])}
	}
	return f.drawAlternative(t, f.flatten(v))
}

func (f *field) tamperUnion(t *rapid.T, v any) any {
	if !oneIn(t, 3) {
		count("outside: another alternative")
		return f.flatten(f.drawAlternative(t, v))
	}
	count("outside: an unknown alternative")
	if f.kind == taggedUnion {
		return with(v, discriminator, "sms")
	}
	return object{"bucket": theirs}
}

// isOther reports whether the API's properties are those of another alternative than the wanted ones. Without a
// discriminator, properties that fit both are the other's only if it declares all the wanted ones.
func (f *field) isOther(wanted, actual any) bool {
	if f.kind == taggedUnion {
		return members(wanted)[discriminator] != members(actual)[discriminator]
	}
	return slices.ContainsFunc(f.children, func(other *field) bool {
		if other.fits(wanted) {
			return !other.fits(actual)
		}
		return other.fits(actual) && other.declaresAll(wanted)
	})
}

func (f *field) declaresAll(properties any) bool {
	return !slices.ContainsFunc(keys(members(properties)), func(key string) bool {
		return !slices.ContainsFunc(f.children, func(child *field) bool { return child.name == key })
	})
}

// fits reports whether properties has all that the alternative requires.
func (f *field) fits(properties any) bool {
	return !slices.ContainsFunc(f.children, func(child *field) bool { return child.required && members(properties)[child.name] == nil })
}

func (f *field) holdsAlternative(wanted, actual any) bool {
	properties := members(f.flatten(wanted))
	return !f.isOther(properties, actual) && !slices.ContainsFunc(keys(properties), func(key string) bool {
		return asText(properties[key]) != asText(members(actual)[key])
	})
}

// judgeAlternative looks at the rest of an alternative that the plan changes, and does not leave.
func (w *world) judgeAlternative(f *field, at string, v versions) {
	child := f.chosen(v.planned)
	if child != f.chosen(v.prior) {
		count("judged: a switch of alternatives")
		return
	}
	v.prior, v.planned = f.flatten(v.prior), f.flatten(v.planned)
	if child == nil || f.isOther(v.planned, v.before) {
		return
	}
	for _, property := range child.children {
		w.judgeValue(property, at+"."+property.name, v.member(property.name))
	}
}
