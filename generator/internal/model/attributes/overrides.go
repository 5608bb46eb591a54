package attributes

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/secrets"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// AddAttributes adds those that the spec lacks.
func (s *Scope) AddAttributes(added mapping.Map[mapping.Added]) {
	for _, entry := range added {
		s.addAttribute(s.Root, decl.OnCreate|decl.OnUpdate, entry.Key, entry.Value)
	}
}

// addAttribute takes the requests that carry the enclosing object, which are the default for what is inside it.
func (s *Scope) addAttribute(parent *model.Attribute, carriers decl.Send, name mapping.Text, added mapping.Added) {
	a := &model.Attribute{Attribute: decl.Attribute{Name: name.Value, Type: decl.String, Mode: decl.Optional, Wire: added.Wire.Value}, Source: name.Value, NamedAt: name.Pos, Parent: parent}
	parent.Attributes = append(parent.Attributes, a)
	s.suits(a, "wire", added.Wire.Pos, need{s.kind.Sent || s.kind.Read, "a block that sends or reads a body"},
		need{parent == s.Root || parent.Wire != "", "what is inside an object that has a wire too"})
	if parent.IsComputed() {
		a.Mode = decl.Computed
	} else if a.Wire != "" && added.Mode.Value != "computed" {
		a.Send = carriers
	}
	if len(added.Attributes) > 0 {
		a.Type = decl.Object
		if added.Type.Given() {
			s.Found.Errorf(added.Type.Pos, "attributes makes %s an object; remove type", name.Value)
			return
		}
	}
	s.apply(a, added.Settings)
	carriers = a.Send
	for _, entry := range added.Attributes {
		s.addAttribute(a, carriers, entry.Key, entry.Value)
	}
}

// removeIgnored takes out the ignored attributes that are named as Terraform spells them.
func (s *Scope) removeIgnored() {
	for _, path := range s.Schema.Ignores {
		if s.Ignores[path.Value] {
			continue
		}
		if a, last := s.At(mapping.SplitPath(path.Value)); a == nil {
			s.Lenient(path.Pos, "%s", s.missing(path, last))
		} else {
			s.leaveOut(a.Parent, a.Wire, a.Views, path.Value)
			s.Remove(a)
		}
	}
}

func (s *Scope) ApplyOverrides() {
	s.NameMembers(s.Root, false)
	s.removeIgnored()
	s.adoptShared()
	var ofMadeObjects mapping.Map[mapping.Override]
	// All are found before any is renamed.
	targets := make([]*model.Attribute, len(s.Schema.Attributes.Overrides))
	for i, entry := range s.Schema.Attributes.Overrides {
		var last *model.Attribute
		targets[i], last = s.At(mapping.SplitPath(entry.Key.Value))
		switch {
		case targets[i] == nil && !s.dropped(entry.Key.Value) && onlyMakesBlock(entry.Value):
			ofMadeObjects = append(ofMadeObjects, entry)
		case targets[i] == nil && !s.dropped(entry.Key.Value):
			s.Lenient(entry.Key.Pos, "%s", s.missing(entry.Key, last))
		case targets[i] != nil && slices.Contains(targets[:i], targets[i]):
			s.Lenient(entry.Key.Pos, "%s has an override already, under its other name; join the two", entry.Key.Value)
		default:
			s.checkOverride(entry.Key, entry.Value, targets[i])
		}
	}
	for i, entry := range s.Schema.Attributes.Overrides {
		if a := targets[i]; a != nil {
			s.apply(a, entry.Value.Settings)
			if name := entry.Value.Name; isPath(name) {
				s.moves = append(s.moves, move{a, name})
			} else if name.Given() {
				s.rename(a, name)
			}
		}
	}
	s.GuessSecrets()
	s.applyMoves()
	s.applyToMadeObjects(ofMadeObjects)
}

func (s *Scope) Remove(a *model.Attribute) {
	a.Holder().Attributes = slices.DeleteFunc(a.Holder().Attributes, func(other *model.Attribute) bool { return other == a })
}

// rename lets an input take the place of the computed sibling that it is read from.
func (s *Scope) rename(a *model.Attribute, name mapping.Text) {
	a.Name, a.NamedAt = name.Value, name.Pos
	a.Parent.Attributes = slices.DeleteFunc(a.Parent.Attributes, func(other *model.Attribute) bool {
		return other != a && other.Name == a.Name && other.Mode == decl.Computed && slices.Equal(a.ReadAt, decl.Path{other.Wire})
	})
}

var (
	modes = map[string]decl.Mode{"required": decl.Required, "optional": decl.Optional, "computed": decl.Computed}
	sends = map[string]decl.Send{"create": decl.OnCreate, "update": decl.OnUpdate, "both": decl.OnCreate | decl.OnUpdate, "always": decl.OnCreate | decl.OnUpdate | decl.OnEveryUpdate}
)

func (s *Scope) apply(a *model.Attribute, settings mapping.Settings) {
	s.Applied = append(s.Applied, applied{a, settings})
	a.RenamedFrom, a.Example = settings.RenamedFrom.Or(a.RenamedFrom), settings.Example.Or(a.Example)
	a.Description, a.Deprecated = settings.Description.Or(a.Description), settings.Deprecated.Or(a.Deprecated)
	if settings.Type.Given() {
		s.retype(a, settings.Type)
	}
	if settings.Mode.Given() {
		a.Mode = modes[settings.Mode.Value]
		if a.Mode == decl.Computed {
			a.Each(func(below *model.Attribute) { below.Send, below.Replace = 0, false })
		}
	}
	if settings.Send.Given() {
		send := sends[settings.Send.Value]
		a.Each(func(below *model.Attribute) {
			if below == a || below.Input() {
				below.Send, below.Replace = send, false
			}
		})
		a.Replace = s.Managed && send == decl.OnCreate
		for up := a.Parent; up != s.Root; up = up.Parent {
			up.Send |= send & (decl.OnCreate | decl.OnUpdate)
		}
	}
	if settings.ReadAt.Given() {
		s.applyReadAt(a, settings.ReadAt)
	}
	if settings.Returned.Given() || settings.ReadAt.Given() {
		a.Unread = !settings.Returned.Or(true)
	}
	a.Replace, a.Stable = settings.Replace.Or(a.Replace), settings.Stable.Or(a.Stable)
	a.Slashes, a.Position = settings.Slashes.Or(a.Slashes), settings.Position.Or(a.Position)
	a.WriteOnly = settings.WriteOnly.Value
	a.Sensitive = settings.Sensitive.Or(a.Sensitive) || a.WriteOnly
	a.SecrecyGiven = cmp.Or(a.SecrecyGiven, settings.Sensitive.Given())
	a.Ordered, a.Normalized, a.Trigger = settings.Ordered.Or(a.Ordered), settings.Normalized.Or(a.Normalized), settings.Trigger.Or(a.Trigger)
	if settings.Custom != nil {
		a.Settings = mapping.Strings(settings.Custom)
	}
	for _, group := range settings.Equivalent {
		a.Equivalent = append(a.Equivalent, mapping.Values(group))
	}
	a.Implied = cmp.Or(string(settings.Implied.Value), a.Implied)
	applyForm(a, settings)
	s.applyLimits(a, settings)
	s.applyChecked(a, settings)
	s.applyClear(a, settings.Clear)
	s.applyUnset(a, settings.Unset)
}

func (s *Scope) applyLimits(a *model.Attribute, settings mapping.Settings) {
	member := &a.Innermost().Limits
	if settings.OneOf != nil {
		member.OneOf = mapping.Values(settings.OneOf)
	}
	// A bound stands in place of the spec's, whether that is inclusive or not.
	if settings.Min.Given() {
		member.Min, member.Above = string(settings.Min.Value), ""
	}
	if settings.Max.Given() {
		member.Max, member.Below = string(settings.Max.Value), ""
	}
	a.Limits.OnlyGrows = settings.OnlyGrows.Or(a.Limits.OnlyGrows)
	member.Pattern = settings.Pattern.Or(member.Pattern)
	if settings.Pattern.Given() {
		s.CheckPattern(settings.Pattern)
	}
	if settings.MinLength.Given() {
		a.Limits.MinLength = string(settings.MinLength.Value)
	}
	if settings.MaxLength.Given() {
		a.Limits.MaxLength = string(settings.MaxLength.Value)
	}
}

// applyChecked applies the settings that suit only some attributes.
func (s *Scope) applyChecked(a *model.Attribute, settings mapping.Settings) {
	if given := settings.Default; given.Given() {
		literal, ok := defaultLiteral(a.Type, given.Value)
		if !ok || !a.Input() {
			s.Found.Errorf(given.Pos, "this default does not suit %s, which is %s and of type %s; correct it, or remove it",
				a.Source, strings.ToLower(a.Mode.String()), strings.ToLower(a.Type.String()))
		}
		a.Default, a.Mode = literal, decl.Optional
	}
	if key := settings.Key; key.Given() {
		if child := a.ChildNamed(key.Value); a.Element == nil || child == nil || !child.Type.Scalar() {
			s.Found.Errorf(key.Pos, "%s is no scalar property of the objects in a list; name one that is", key.Value)
		} else {
			a.Key = child.Name
		}
	}
	if reference := settings.Reference; reference != nil && reference.Resource.Given() {
		s.CheckPattern(reference.IDPattern)
		if target, ok := s.File.Resources.Get(reference.Resource.Value); !ok || target.Lookup == nil || a.Innermost().Type != decl.String {
			s.Found.Errorf(reference.Resource.Pos, "a reference is a string, and %s must be a resource of this mapping that has a lookup; correct one or the other", reference.Resource.Value)
		}
		a.Innermost().Reference = &decl.Reference{Resource: reference.Resource.Value, IDPattern: reference.IDPattern.Value}
	}
}

// defaultLiteral takes a number or a boolean for a string, since YAML makes 23 a number.
func defaultLiteral(t decl.Type, literal json.RawMessage) (string, bool) {
	text := string(literal)
	first := text[:min(1, len(text))]
	switch t {
	case decl.String:
		if first != `"` {
			return strconv.Quote(text), first != "{" && first != "[" && text != "null"
		}
	case decl.Integer, decl.Number:
		_, err := strconv.ParseFloat(text, 64)
		return text, err == nil
	case decl.Bool:
		return text, text == "true" || text == "false"
	case decl.List, decl.Set:
		return text, first == "["
	case decl.Map, decl.Object:
		return text, first == "{"
	}
	return text, true
}

var typeWords = map[string]decl.Type{"string": decl.String, "integer": decl.Integer, "number": decl.Number, "bool": decl.Bool, "json": decl.JSON, "list": decl.List, "set": decl.Set, "map": decl.Map}

func (s *Scope) retype(a *model.Attribute, text mapping.Text) {
	if t := typeWords[text.Value]; (t == decl.List || t == decl.Set) && (a.Type == decl.List || a.Type == decl.Set) {
		a.Type = t
		return
	}
	before := *a
	if !parseType(a, strings.ReplaceAll(text.Value, " ", ""), 0) {
		*a = before
		s.Found.Errorf(text.Pos, "%q is not a type; use string, integer, number, bool, json, or list(T), set(T) or map(T) of those", text.Value)
	} else if a.Type != before.Type {
		a.Limits, a.APIDefault, a.Format = decl.Limits{}, "", ""
	}
}

func parseType(a *model.Attribute, text string, depth int) bool {
	word, inner, nested := strings.Cut(text, "(")
	t, known := typeWords[word]
	a.Type, a.Attributes, a.Element = t, nil, nil
	if collection := t == decl.List || t == decl.Set || t == decl.Map; !known || collection != nested || depth > deepest {
		return false
	}
	if !nested {
		return true
	}
	inner, closed := strings.CutSuffix(inner, ")")
	a.Element = &model.Attribute{Parent: a}
	return closed && parseType(a.Element, inner, depth+1)
}

// GuessSecrets runs once the overrides are applied, and before any attribute moves.
func (s *Scope) GuessSecrets() {
	(&secrets.Block{Root: s.Root, Nouns: s.Nouns, Managed: s.Managed, HandsOut: s.HandsOut, InPath: s.InPath}).Mark()
}
