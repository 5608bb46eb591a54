package attributes

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// answered is the schema that a read gives the attribute, wherever the mapping says that it lies.
func answered(a *model.Attribute) *api.Schema {
	if a.Parent == nil {
		return a.Views.Read
	}
	enclosing := answered(a.Parent)
	if a == a.Parent.Element && enclosing != nil {
		enclosing = cmp.Or(enclosing.Items, enclosing.Values)
	}
	if a.ReadFromTop {
		enclosing = answered(top(a.Parent))
	}
	path := a.ReadAt
	if path == nil && a.Wire != "" {
		path = decl.Path{a.Wire}
	}
	found, _ := keys.Follow(enclosing, path)
	return found
}

// applied is what the mapping has said of one attribute.
type applied struct {
	Attribute *model.Attribute
	mapping.Settings
}

// BlockKind says what the attributes of a block take part in.
type BlockKind struct {
	// Sent says that a request's body carries the attributes, and read that answers fill them.
	Sent, Read bool
}

func hasComputed(a *model.Attribute) bool {
	return !a.Settable() || slices.ContainsFunc(a.Members(), hasComputed)
}

// hasOrder reports whether ordered bears on the attribute, or on JSON directly inside it.
func hasOrder(a *model.Attribute) bool {
	isJSON := func(a *model.Attribute) bool { return a != nil && a.Type == decl.JSON }
	return a.Type == decl.List || isJSON(a) || isJSON(a.Element) || slices.ContainsFunc(a.Attributes, isJSON)
}

// need is what a setting needs in order to have an effect.
type need struct {
	met  bool
	what string
}

// suits refuses a setting with the first of its needs that is not met.
func (s *Scope) suits(a *model.Attribute, name string, pos diag.Pos, needs ...need) {
	unmet := need{met: true}
	if i := slices.IndexFunc(needs, func(n need) bool { return !n.met }); i >= 0 {
		unmet = needs[i]
	}
	s.RefuseUnless(unmet.met, pos, "%s has no effect on %s of %s, as it suits only %s; remove it", name, mapping.JoinPath(a.PropertyPath()), s.Owner, unmet.what)
}

// checkSettings runs once the attribute has its final type and mode.
func (s *Scope) checkSettings(given applied) {
	a := given.Attribute
	var (
		managed  = need{s.Managed, "a resource"}
		read     = need{s.kind.Read, "a resource or a data source"}
		argument = need{a.Settable(), "an argument"}
		oneValue = need{a.Innermost().Type != decl.Object, "values that are not objects"}
	)
	s.suits(a, "replace", keys.WhenTrue(given.Replace), managed, argument)
	s.suits(a, "trigger", keys.WhenTrue(given.Trigger), managed, argument)
	s.suits(a, "normalized", keys.WhenTrue(given.Normalized), managed, argument)
	s.suits(a, "stable", keys.WhenTrue(given.Stable), managed, need{hasComputed(a), "a computed value"})
	s.suits(a, "ordered", keys.WhenTrue(given.Ordered), managed, need{hasOrder(a), "a list, or JSON"})
	s.suits(a, "implied", given.Implied.Pos, managed, argument, need{a.Type == decl.JSON, "JSON"}, need{strings.HasPrefix(a.Implied, "["), "a list of items"})
	s.suits(a, "key", given.Key.Pos, read, need{s.Managed || a.Settable(), "an argument"}, need{a.Type != decl.Map, "a list or a set"})
	s.suits(a, "slashes", keys.WhenTrue(given.Slashes), need{a.Type == decl.String && s.InPath[a], "a string that fills a path parameter"})
	s.suits(a, "read_at", given.ReadAt.Pos, read)
	s.suits(a, "returned", given.Returned.Pos, read)
	s.suits(a, "send", given.Send.Pos, need{s.kind.Sent, "a block whose requests have a body"})
	s.suits(a, "default", given.Default.Pos, argument)
	if given.Default.Given() && a.Inside(func(up *model.Attribute) bool { return up.Type == decl.Set }) {
		s.Lenient(given.Default.Pos, "inside a set, default only makes %s optional; write mode: optional instead", a.Source)
	}
	if given.Reference != nil {
		s.suits(a, "reference", given.Reference.Resource.Pos, managed, argument)
	}
	for _, group := range given.Equivalent {
		s.suits(a, "equivalent", keys.FirstOf(group), managed, oneValue, need{len(group) > 1, "groups of two or more values"})
	}
	s.checkKnownValues(given)
	s.checkWriteOnly(given)
	s.checkLimits(given)
	s.checkOutcome(given)
	if s.kind.Read {
		s.CheckBodyPath(mapping.Text{Pos: given.ReadAt.Pos, Value: mapping.JoinPath(a.ReadAt)}, s.enclosingAnswers(a)...)
	}
}

// checkKnownValues is for the settings that say what the API makes of a write.
func (s *Scope) checkKnownValues(given applied) {
	a, managed := given.Attribute, need{s.Managed, "a resource"}
	returned := need{a.Wire != "" && !IsUnread(a), "a value that reads return"}
	s.suits(a, "unset", given.Unset.Pos, managed, need{a.Settable() && a.Mode == decl.Optional && a.Default == "" && a.Variant == nil, "an optional argument without a default"},
		returned, need{!a.InCollection(), "a value outside collections"}, need{!a.WriteOnly && !a.Loose, "a value that is not write-only, and keeps its attributes"})
	s.suits(a, "position", keys.WhenTrue(given.Position), managed, need{a.Type == decl.Integer && a.Holder() == s.Root, "an integer at the top"},
		need{a.Settable() && !a.Replace && a.Send&(decl.OnUpdate|decl.OnCall) != 0, "an argument that is updated in place"}, returned)
	s.suits(a, "changes_with", keys.FirstOf(given.ChangesWith), managed, need{!a.Settable(), "a computed value"}, need{!given.Stable.Value, "a value that is not stable"})
	for _, path := range given.ChangesWith {
		ref := s.Ref(path)
		s.RefuseUnless(ref.Attribute == nil || ref.Settable(), path.Pos, "%s is computed; name the arguments that it changes with", path.Value)
		a.ChangesWith = append(a.ChangesWith, ref)
	}
}

// checkWriteOnly follows Terraform, which allows nothing write-only in a value that the provider may fill in, or in a set.
func (s *Scope) checkWriteOnly(given applied) {
	a := given.Attribute
	if !a.WriteOnly || !given.WriteOnly.Value {
		return
	}
	isFilledIn := func(up *model.Attribute) bool { return up.Default != "" || up.ZeroIsUnset || up.Block == decl.SetBlock }
	oneValue := (a.Type.Scalar() || a.Type == decl.JSON) && !a.InCollection()
	if !s.Managed || !a.Settable() || !oneValue || a.Default != "" || a.Inside(isFilledIn) {
		s.Found.Errorf(given.WriteOnly.Pos, "write_only suits a resource's scalar input outside collections and set blocks, where neither it nor an object around it has a default; remove it")
	}
}

func (s *Scope) checkLimits(given applied) {
	a, inner := given.Attribute, given.Attribute.Innermost().Type
	var (
		argument  = need{a.Settable(), "an argument"}
		number    = need{inner == decl.Integer || inner == decl.Number, "numbers"}
		hasLength = need{a.Type == decl.String || a.Element != nil, "a string or a collection"}
	)
	s.suits(a, "min", given.Min.Pos, argument, number)
	s.suits(a, "max", given.Max.Pos, argument, number)
	s.suits(a, "only_grows", keys.WhenTrue(given.OnlyGrows), need{s.Managed, "a resource"}, argument, number,
		need{a.Element == nil && !a.InCollection(), "a number outside collections"}, need{!a.Replace, "a value that is updated in place"})
	s.suits(a, "min_length", given.MinLength.Pos, argument, hasLength)
	s.suits(a, "max_length", given.MaxLength.Pos, argument, hasLength)
	s.suits(a, "pattern", given.Pattern.Pos, argument, need{inner == decl.String, "strings"})
	s.suits(a, "one_of", keys.FirstOf(given.OneOf), need{inner.Scalar(), "strings, numbers and booleans"})
}

// checkOutcome refuses the settings that something else has overruled.
func (s *Scope) checkOutcome(given applied) {
	a := given.Attribute
	const overruled = "%s cannot take effect on %s, %s; remove one or the other"
	const asIdentity = "%s cannot take effect on %s, which is part of the identity; put it in an override under the spec's name for it, or remove it"
	switch mode := modes[given.Mode.Value]; {
	case mode != decl.Computed && a.Inside(func(up *model.Attribute) bool { return up.IsComputed() }):
		s.RefuseUnless(false, given.Mode.Pos, overruled, "mode", a.Source, "which is inside a computed value")
	case a.Default != "":
		s.RefuseUnless(a.Mode == mode, given.Mode.Pos, overruled, "mode", a.Source, "which its default makes optional")
	default:
		s.RefuseUnless(a.Mode == mode, given.Mode.Pos, "%s has to be %s, since requests could not be addressed otherwise; remove mode", a.Source, strings.ToLower(a.Mode.String()))
	}
	if a.WriteOnly {
		s.RefuseUnless(given.Sensitive.Value, given.Sensitive.Pos, overruled, "sensitive", a.Source, "which write_only makes sensitive")
	}
	if !given.Replace.Value {
		s.RefuseUnless(!a.Replace, given.Replace.Pos, asIdentity, "replace", a.Source)
	}
	s.RefuseUnless(a.WriteOnly, keys.WhenTrue(given.WriteOnly), overruled, "write_only", a.Source, "which has an override without it")
	inUse := slices.ContainsFunc(a.Holder().Members(), func(other *model.Attribute) bool { return other.Name == given.RenamedFrom.Value })
	s.RefuseUnless(!inUse, given.RenamedFrom.Pos, "%s is still the name of an attribute, which keeps its state; remove renamed_from", given.RenamedFrom.Value)
}

// enclosingAnswers are the schemas at which an attribute's read_at may start.
func (s *Scope) enclosingAnswers(a *model.Attribute) []*api.Schema {
	holder := a.Parent
	if a.ReadFromTop {
		holder = top(holder)
	}
	enclosing := []*api.Schema{answered(holder)}
	others := []*api.Schema{holder.Views.Answer}
	if holder == s.Root {
		others = append(others, s.Listed)
	}
	for _, other := range others {
		if shape.Structured(other) {
			enclosing = append(enclosing, other)
		}
	}
	return enclosing
}

// checkOverride is for the keys that act before the attribute exists. a is nil for a property that is dropped.
func (s *Scope) checkOverride(path mapping.Text, override mapping.Override, a *model.Attribute) {
	if a == nil {
		override.Send = mapping.Text{}
		if !reflect.ValueOf(override).IsZero() {
			s.Lenient(path.Pos, "%s is ignored, so only send: never has an effect on it; remove its other settings", path.Value)
		}
		return
	}
	s.RefuseUnless(s.split[path.Value], override.Split.Pos,
		"split needs a property that both requests and answers have, under the spec's name for it, and %s is none; remove it", path.Value)
}
