package model

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// addAttributes adds those that the spec lacks.
func (s *scope) addAttributes(added mapping.Map[mapping.Added]) {
	for _, entry := range added {
		s.addAttribute(s.root, decl.OnCreate|decl.OnUpdate, entry.Key, entry.Value)
	}
}

// addAttribute takes the requests that carry the enclosing object, which are the default for what is inside it.
func (s *scope) addAttribute(parent *Attribute, carriers decl.Send, name mapping.Text, added mapping.Added) {
	a := &Attribute{Attribute: decl.Attribute{Name: name.Value, Type: decl.String, Mode: decl.Optional, Wire: added.Wire.Value}, source: name.Value, namedAt: name.Pos, parent: parent}
	parent.Attributes = append(parent.Attributes, a)
	s.suits(a, "wire", added.Wire.Pos, need{s.kind.sent || s.kind.read, "a block that sends or reads a body"},
		need{parent == s.root || parent.Wire != "", "what is inside an object that has a wire too"})
	if parent.isComputed() {
		a.Mode = decl.Computed
	} else if a.Wire != "" && added.Mode.Value != "computed" {
		a.Send = carriers
	}
	if len(added.Attributes) > 0 {
		a.Type = decl.Object
		if added.Type.Given() {
			s.found.Errorf(added.Type.Pos, "attributes makes %s an object; remove type", name.Value)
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
func (s *scope) removeIgnored() {
	for _, path := range s.schema.Ignores {
		if s.ignores[path.Value] {
			continue
		}
		if a, last := s.at(mapping.SplitPath(path.Value)); a == nil {
			s.lenient(path.Pos, "%s", s.missing(path, last))
		} else {
			s.leaveOut(a.parent, a.Wire, a.views, path.Value)
			s.remove(a)
		}
	}
}

func (s *scope) applyOverrides() {
	s.name(s.root, false)
	s.removeIgnored()
	s.adoptShared()
	var ofMadeObjects mapping.Map[mapping.Override]
	// All are found before any is renamed.
	targets := make([]*Attribute, len(s.schema.Attributes.Overrides))
	for i, entry := range s.schema.Attributes.Overrides {
		var last *Attribute
		targets[i], last = s.at(mapping.SplitPath(entry.Key.Value))
		switch {
		case targets[i] == nil && !s.dropped(entry.Key.Value) && onlyMakesBlock(entry.Value):
			ofMadeObjects = append(ofMadeObjects, entry)
		case targets[i] == nil && !s.dropped(entry.Key.Value):
			s.lenient(entry.Key.Pos, "%s", s.missing(entry.Key, last))
		case targets[i] != nil && slices.Contains(targets[:i], targets[i]):
			s.found.Warnf(entry.Key.Pos, "%s has an override already, under its other name, and this one wins where they differ; join the two", entry.Key.Value)
		default:
			s.checkOverride(entry.Key, entry.Value, targets[i])
		}
	}
	for i, entry := range s.schema.Attributes.Overrides {
		if a := targets[i]; a != nil {
			s.apply(a, entry.Value.Settings)
			if name := entry.Value.Name; isPath(name) {
				s.moves = append(s.moves, move{a, name})
			} else if name.Given() {
				s.rename(a, name)
			}
		}
	}
	s.guessSecrets()
	s.applyMoves()
	s.applyToMadeObjects(ofMadeObjects)
}

func (s *scope) remove(a *Attribute) {
	a.holder().Attributes = slices.DeleteFunc(a.holder().Attributes, func(other *Attribute) bool { return other == a })
}

// rename lets an input take the place of the computed sibling that it is read from.
func (s *scope) rename(a *Attribute, name mapping.Text) {
	a.Name, a.namedAt = name.Value, name.Pos
	a.parent.Attributes = slices.DeleteFunc(a.parent.Attributes, func(other *Attribute) bool {
		return other != a && other.Name == a.Name && other.Mode == decl.Computed && slices.Equal(a.ReadAt, decl.Path{other.Wire})
	})
}

var (
	modes = map[string]decl.Mode{"required": decl.Required, "optional": decl.Optional, "computed": decl.Computed}
	sends = map[string]decl.Send{"create": decl.OnCreate, "update": decl.OnUpdate, "both": decl.OnCreate | decl.OnUpdate, "always": decl.OnCreate | decl.OnUpdate | decl.OnEveryUpdate}
)

func (s *scope) apply(a *Attribute, settings mapping.Settings) {
	s.applied = append(s.applied, applied{a, settings})
	a.RenamedFrom, a.Example = settings.RenamedFrom.Or(a.RenamedFrom), settings.Example.Or(a.Example)
	a.Description, a.Deprecated = settings.Description.Or(a.Description), settings.Deprecated.Or(a.Deprecated)
	if settings.Type.Given() {
		s.retype(a, settings.Type)
	}
	if settings.Mode.Given() {
		a.Mode = modes[settings.Mode.Value]
		if a.Mode == decl.Computed {
			a.each(func(below *Attribute) { below.Send, below.Replace = 0, false })
		}
	}
	if settings.Send.Given() {
		send := sends[settings.Send.Value]
		a.each(func(below *Attribute) {
			if below == a || below.Input() {
				below.Send, below.Replace = send, false
			}
		})
		a.Replace = s.managed && send == decl.OnCreate
		for up := a.parent; up != s.root; up = up.parent {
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
	a.Slashes = settings.Slashes.Or(a.Slashes)
	a.WriteOnly = settings.WriteOnly.Value
	a.Sensitive = settings.Sensitive.Or(a.Sensitive) || a.WriteOnly
	a.secrecyGiven = cmp.Or(a.secrecyGiven, settings.Sensitive.Given())
	a.Ordered, a.Normalized, a.Trigger = settings.Ordered.Or(a.Ordered), settings.Normalized.Or(a.Normalized), settings.Trigger.Or(a.Trigger)
	if settings.Custom != nil {
		a.Settings = mapping.Strings(settings.Custom)
	}
	for _, group := range settings.Equivalent {
		a.Equivalent = append(a.Equivalent, mapping.Values(group))
	}
	a.Implied = cmp.Or(string(settings.Implied.Value), a.Implied)
	a.applyForm(settings)
	s.applyLimits(a, settings)
	s.applyChecked(a, settings)
	s.applyClear(a, settings.Clear)
}

func (a *Attribute) each(see func(*Attribute)) {
	see(a)
	for _, child := range a.Members() {
		child.each(see)
	}
}

func (s *scope) applyLimits(a *Attribute, settings mapping.Settings) {
	member := &a.innermost().Limits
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
		s.checkPattern(settings.Pattern)
	}
	if settings.MinLength.Given() {
		a.Limits.MinLength = strconv.Itoa(settings.MinLength.Value)
	}
	if settings.MaxLength.Given() {
		a.Limits.MaxLength = strconv.Itoa(settings.MaxLength.Value)
	}
}

func (b *builder) checkPattern(pattern mapping.Text) {
	if _, err := regexp.Compile(pattern.Value); err != nil {
		b.found.Errorf(pattern.Pos, "%v; write the pattern in Go's syntax", err)
	}
}

// applyChecked applies the settings that suit only some attributes.
func (s *scope) applyChecked(a *Attribute, settings mapping.Settings) {
	if given := settings.Default; given.Given() {
		literal, ok := defaultLiteral(a.Type, given.Value)
		if !ok || !a.Input() {
			s.found.Errorf(given.Pos, "this default does not suit %s, which is %s and of type %s; correct it, or remove it",
				a.source, strings.ToLower(a.Mode.String()), strings.ToLower(a.Type.String()))
		}
		a.Default, a.Mode = literal, decl.Optional
	}
	if key := settings.Key; key.Given() {
		if child := childNamed(a, key.Value); a.Element == nil || child == nil || !child.Type.Scalar() {
			s.found.Errorf(key.Pos, "%s is no scalar property of the objects in a list; name one that is", key.Value)
		} else {
			a.Key = child.Name
		}
	}
	if reference := settings.Reference; reference != nil && reference.Resource.Given() {
		s.checkPattern(reference.IDPattern)
		if target, ok := s.file.Resources.Get(reference.Resource.Value); !ok || target.Lookup == nil || a.innermost().Type != decl.String {
			s.found.Errorf(reference.Resource.Pos, "a reference is a string, and %s must be a resource of this mapping that has a lookup; correct one or the other", reference.Resource.Value)
		}
		a.innermost().Reference = &decl.Reference{Resource: reference.Resource.Value, IDPattern: reference.IDPattern.Value}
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

func (s *scope) retype(a *Attribute, text mapping.Text) {
	if t := typeWords[text.Value]; (t == decl.List || t == decl.Set) && (a.Type == decl.List || a.Type == decl.Set) {
		a.Type = t
		return
	}
	before := *a
	if !parseType(a, strings.ReplaceAll(text.Value, " ", ""), 0) {
		*a = before
		s.found.Errorf(text.Pos, "%q is not a type; use string, integer, number, bool, json, or list(T), set(T) or map(T) of those", text.Value)
	} else if a.Type != before.Type {
		a.Limits, a.APIDefault, a.Format = decl.Limits{}, "", ""
	}
}

func parseType(a *Attribute, text string, depth int) bool {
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
	a.Element = &Attribute{parent: a}
	return closed && parseType(a.Element, inner, depth+1)
}
