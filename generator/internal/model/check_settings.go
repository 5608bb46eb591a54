package model

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// applied is what the mapping has said of one attribute.
type applied struct {
	attribute *Attribute
	mapping.Settings
}

// blockKind says what the attributes of a block take part in.
type blockKind struct {
	// sent says that a request's body carries the attributes, and read that answers fill them.
	sent, read bool
}

// settable reports whether users can set the attribute, given the objects around it.
func (a *Attribute) settable() bool {
	return a.Input() && !a.inside(func(up *Attribute) bool { return up.isComputed() })
}

func (a *Attribute) inside(test func(*Attribute) bool) bool {
	return a.parent != nil && (test(a.parent) || a.parent.inside(test))
}

func (a *Attribute) hasComputed() bool {
	return !a.settable() || slices.ContainsFunc(a.Members(), (*Attribute).hasComputed)
}

// hasOrder reports whether ordered bears on the attribute, or on JSON directly inside it.
func (a *Attribute) hasOrder() bool {
	isJSON := func(a *Attribute) bool { return a != nil && a.Type == decl.JSON }
	return a.Type == decl.List || isJSON(a) || isJSON(a.Element) || slices.ContainsFunc(a.Attributes, isJSON)
}

// need is what a setting needs in order to have an effect.
type need struct {
	met  bool
	what string
}

// suits refuses a setting with the first of its needs that is not met.
func (s *scope) suits(a *Attribute, name string, pos diag.Pos, needs ...need) {
	unmet := need{met: true}
	if i := slices.IndexFunc(needs, func(n need) bool { return !n.met }); i >= 0 {
		unmet = needs[i]
	}
	s.refuseUnless(unmet.met, pos, "%s has no effect on %s of %s, as it suits only %s; remove it", name, mapping.JoinPath(a.PropertyPath()), s.owner, unmet.what)
}

// checkSettings runs once the attribute has its final type and mode.
func (s *scope) checkSettings(given applied) {
	a := given.attribute
	var (
		managed  = need{s.managed, "a resource"}
		read     = need{s.kind.read, "a resource or a data source"}
		argument = need{a.settable(), "an argument"}
		oneValue = need{a.innermost().Type != decl.Object, "values that are not objects"}
	)
	s.suits(a, "replace", whenTrue(given.Replace), managed, argument)
	s.suits(a, "trigger", whenTrue(given.Trigger), managed, argument)
	s.suits(a, "normalized", whenTrue(given.Normalized), managed, argument)
	s.suits(a, "stable", whenTrue(given.Stable), managed, need{a.hasComputed(), "a computed value"})
	s.suits(a, "ordered", whenTrue(given.Ordered), managed, need{a.hasOrder(), "a list, or JSON"})
	s.suits(a, "implied", given.Implied.Pos, managed, argument, need{a.Type == decl.JSON, "JSON"}, need{strings.HasPrefix(a.Implied, "["), "a list of items"})
	s.suits(a, "key", given.Key.Pos, read, need{s.managed || a.settable(), "an argument"}, need{a.Type != decl.Map, "a list or a set"})
	s.suits(a, "slashes", whenTrue(given.Slashes), need{a.Type == decl.String && s.inPath[a], "a string that fills a path parameter"})
	s.suits(a, "read_at", given.ReadAt.Pos, read)
	s.suits(a, "returned", given.Returned.Pos, read)
	s.suits(a, "send", given.Send.Pos, need{s.kind.sent, "a block whose requests have a body"})
	s.suits(a, "default", given.Default.Pos, argument)
	if given.Default.Given() && a.inside(func(up *Attribute) bool { return up.Type == decl.Set }) {
		s.found.Warnf(given.Default.Pos, "inside a set, default only makes %s optional; write mode: optional instead", a.source)
	}
	if given.Reference != nil {
		s.suits(a, "reference", given.Reference.Resource.Pos, managed, argument)
	}
	for _, group := range given.Equivalent {
		s.suits(a, "equivalent", firstOf(group), managed, oneValue, need{len(group) > 1, "groups of two or more values"})
	}
	s.checkWriteOnly(given)
	s.checkLimits(given)
	s.checkOutcome(given)
	if s.kind.read {
		s.checkBodyPath(mapping.Text{Pos: given.ReadAt.Pos, Value: mapping.JoinPath(a.ReadAt)}, s.enclosingAnswers(a)...)
	}
}

// checkWriteOnly follows Terraform, which allows nothing write-only in a value that the provider may fill in, or in a set.
func (s *scope) checkWriteOnly(given applied) {
	a := given.attribute
	if !a.WriteOnly || !given.WriteOnly.Value {
		return
	}
	isFilledIn := func(up *Attribute) bool { return up.Default != "" || up.ZeroIsUnset || up.Block == decl.SetBlock }
	oneValue := (a.Type.Scalar() || a.Type == decl.JSON) && !a.inCollection()
	if !s.managed || !a.settable() || !oneValue || a.Default != "" || a.inside(isFilledIn) {
		s.found.Errorf(given.WriteOnly.Pos, "write_only suits a resource's scalar input outside collections, where neither it nor an object around it has a default; remove it")
	}
}

func (s *scope) checkLimits(given applied) {
	a, inner := given.attribute, given.attribute.innermost().Type
	var (
		argument  = need{a.settable(), "an argument"}
		number    = need{inner == decl.Integer || inner == decl.Number, "numbers"}
		hasLength = need{a.Type == decl.String || a.Element != nil, "a string or a collection"}
	)
	s.suits(a, "min", given.Min.Pos, argument, number)
	s.suits(a, "max", given.Max.Pos, argument, number)
	s.suits(a, "only_grows", whenTrue(given.OnlyGrows), need{s.managed, "a resource"}, argument, number,
		need{a.Element == nil && !a.inCollection(), "a number outside collections"}, need{!a.Replace, "a value that is updated in place"})
	s.suits(a, "min_length", given.MinLength.Pos, argument, hasLength)
	s.suits(a, "max_length", given.MaxLength.Pos, argument, hasLength)
	s.suits(a, "pattern", given.Pattern.Pos, argument, need{inner == decl.String, "strings"})
	s.suits(a, "one_of", firstOf(given.OneOf), need{inner.Scalar(), "strings, numbers and booleans"})
}

// checkOutcome refuses the settings that something else has overruled.
func (s *scope) checkOutcome(given applied) {
	a := given.attribute
	const overruled = "%s cannot take effect on %s, %s; remove one or the other"
	const asIdentity = "%s cannot take effect on %s, which is part of the identity; put it in an override under the spec's name for it, or remove it"
	switch mode := modes[given.Mode.Value]; {
	case mode != decl.Computed && a.inside(func(up *Attribute) bool { return up.isComputed() }):
		s.refuseUnless(false, given.Mode.Pos, overruled, "mode", a.source, "which is inside a computed value")
	case a.Default != "":
		s.refuseUnless(a.Mode == mode, given.Mode.Pos, overruled, "mode", a.source, "which its default makes optional")
	default:
		s.refuseUnless(a.Mode == mode, given.Mode.Pos, "%s has to be %s, since requests could not be addressed otherwise; remove mode", a.source, strings.ToLower(a.Mode.String()))
	}
	if a.WriteOnly {
		s.refuseUnless(given.Sensitive.Value, given.Sensitive.Pos, overruled, "sensitive", a.source, "which write_only makes sensitive")
	}
	if !given.Replace.Value {
		s.refuseUnless(!a.Replace, given.Replace.Pos, asIdentity, "replace", a.source)
	}
	s.refuseUnless(a.WriteOnly, whenTrue(given.WriteOnly), overruled, "write_only", a.source, "which has an override without it")
	inUse := slices.ContainsFunc(a.holder().Members(), func(other *Attribute) bool { return other.Name == given.RenamedFrom.Value })
	s.refuseUnless(!inUse, given.RenamedFrom.Pos, "%s is still the name of an attribute, which keeps its state; remove renamed_from", given.RenamedFrom.Value)
}

// enclosingAnswers are the schemas at which an attribute's read_at may start.
func (s *scope) enclosingAnswers(a *Attribute) []*api.Schema {
	holder := a.parent
	if a.ReadFromTop {
		holder = holder.top()
	}
	enclosing := []*api.Schema{holder.answered()}
	others := []*api.Schema{holder.views.answer}
	if holder == s.root {
		others = append(others, s.listed)
	}
	for _, other := range others {
		if shape.Structured(other) {
			enclosing = append(enclosing, other)
		}
	}
	return enclosing
}

// checkOverride is for the keys that act before the attribute exists. a is nil for a property that is dropped.
func (s *scope) checkOverride(path mapping.Text, override mapping.Override, a *Attribute) {
	if a == nil {
		override.Send = mapping.Text{}
		if !reflect.ValueOf(override).IsZero() {
			s.lenient(path.Pos, "%s is ignored, so only send: never has an effect on it; remove its other settings", path.Value)
		}
		return
	}
	s.refuseUnless(s.split[path.Value], override.Split.Pos,
		"split needs a property that both requests and answers have, under the spec's name for it, and %s is none; remove it", path.Value)
}
