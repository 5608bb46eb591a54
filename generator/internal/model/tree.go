package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const (
	// mostAttributes bounds one block. Densely linked schemas unfold into
	// millions of paths without ever meeting the same schema twice on one.
	mostAttributes = 4000
	// mostVariants does the same for alternatives, which can nest without any property between them.
	mostVariants = 4 * mostAttributes
	deepest      = 24
)

// tree unfolds schemas into attributes.
type tree struct {
	*scope
	maxDepth   int
	count      int
	variants   int
	ancestors  []*api.Schema
	exceptions []exception
	defective  []*api.Schema
}

type exception struct {
	attribute *Attribute
	reason    Reason
}

// unfold gives the scope's root its attributes, as deep as the bound allows.
func (s *scope) unfold(v views) {
	var t *tree
	for depth := deepest; depth > 0; depth = min(depth-1, depth*2/3) {
		t = &tree{scope: s, maxDepth: depth}
		*s.root = Attribute{Attribute: decl.Attribute{Type: decl.Object}, Schema: v.primary(), views: v}
		s.shared, s.sharedIgnores = nil, nil
		t.top(v)
		t.wholeAnswer(v)
		if !t.tooLarge() {
			break
		}
	}
	for _, schema := range t.defective {
		s.found.Add(schema.Defects...)
	}
	s.exceptions = t.exceptions
}

func (t *tree) tooLarge() bool { return t.count > mostAttributes || t.variants > mostVariants }

func (t *tree) top(v views) {
	primary := v.primary()
	if primary == nil {
		return
	}
	unknownAnswer := shape.FreeForm(primary) && v.written() == nil && t.wholeLabel == ""
	if !shape.Structured(primary) && !unknownAnswer {
		label := cmp.Or(t.wholeLabel, "value")
		if primary.Kind == api.Array {
			label = cmp.Or(t.wholeLabel, "items")
		}
		whole := t.attribute(t.root, member{name: label, views: v, requiredOnCreate: true})
		if whole != nil {
			whole.Wire, whole.Whole = "", true
			t.root.Attributes = append(t.root.Attributes, whole)
		}
		if v.written() == nil || !shape.Structured(v.read) {
			return
		}
		v = views{read: v.read}
	}
	t.ancestors = []*api.Schema{primary.Origin}
	t.noteDefects(v)
	t.object(t.root, v, nil)
}

func (t *tree) noteDefects(v views) {
	for _, s := range v.all() {
		if s != nil && len(s.Defects) > 0 {
			t.defective = append(t.defective, s)
		}
	}
}

// object gives a its children. inherited names the properties that an enclosing object already has.
func (t *tree) object(a *Attribute, v views, inherited []string) {
	primary := v.primary()
	t.useSchemas(a, v)
	a.Closed = t.managed && v.update != nil && v.update.Closed
	tagged := len(primary.Variants) > 0 && !slices.ContainsFunc(primary.Variants, func(v api.Variant) bool { return v.Tag == "" })
	taken := slices.Clone(inherited)
	if tagged {
		taken = append(taken, primary.Discriminator)
	}
	for _, m := range t.members(a, v) {
		if !slices.Contains(taken, m.name) {
			taken = append(taken, m.name)
			t.addMember(a, m)
		}
	}
	for i := range primary.Variants {
		t.variant(a, v, i, taken, tagged)
	}
	if primary.Values != nil && v.written() != nil {
		t.exceptions = append(t.exceptions, exception{a, OpenObject})
	}
}

// members are the properties that stand directly in an object, and not in one of its alternatives.
func (t *tree) members(a *Attribute, v views) []member {
	primary := v.primary()
	var members []member
	seen := map[string]bool{}
	for _, p := range primary.Properties {
		members = append(members, v.member(p.Name))
	}
	shared := t.liftedFromVariants(a, primary)
	if a == t.root {
		shared = append(sharedByVariants(primary), shared...)
	}
	for _, p := range shared {
		m := v.member(p.Name)
		if primary == v.create {
			m.requiredOnCreate = m.create != nil && requiredByAll(primary, p.Name)
		}
		members = append(members, m)
	}
	// Of an alternative, the other views may be the whole object; the enclosing one takes what only they have.
	if a.Variant != nil {
		return members
	}
	for _, view := range v.all() {
		for _, p := range shape.Properties(view) {
			if view != primary && !seen[p.Name] {
				members = append(members, v.member(p.Name))
			}
			seen[p.Name] = true
		}
	}
	return members
}

// sharedByVariants are the scalars that every alternative has. At the root they
// stand beside the alternatives, since one of them may be the id.
func sharedByVariants(s *api.Schema) []api.Property {
	if len(s.Variants) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Variants[0].Schema.Properties), func(p api.Property) bool {
		return !shape.Scalar(p.Schema) || len(p.Schema.Enum) > 0 || slices.ContainsFunc(s.Variants, func(v api.Variant) bool {
			other := v.Schema.Property(p.Name)
			return other == nil || other.Schema.Kind != p.Schema.Kind
		})
	})
}

func requiredByAll(s *api.Schema, name string) bool {
	return !slices.ContainsFunc(s.Variants, func(v api.Variant) bool { return !v.Schema.Property(name).Required })
}

func (t *tree) addMember(parent *Attribute, m member) {
	if m.primary() == nil {
		return
	}
	path := mapping.JoinPath(append(parent.PropertyPath(), m.name))
	if _, ignored := t.ignores[path]; ignored {
		t.ignores[path] = true
		t.leaveOut(parent, m.name, m.views, path)
		return
	}
	if override := t.override(mapping.SplitPath(path)); override.Split.Given() && m.written() != nil && m.read != nil {
		t.split[path] = true
		request := m
		request.name, request.answer = override.Split.Value, nil
		if a := t.attribute(parent, request); a != nil {
			a.Wire, a.namedAt, a.Name = m.name, override.Split.Pos, override.Split.Value
			a.Attributes = slices.DeleteFunc(a.Attributes, func(child *Attribute) bool { return !child.Input() })
			parent.Attributes = append(parent.Attributes, a)
		}
		m = member{name: m.name, views: views{read: m.read, answer: m.answer}}
	}
	if a := t.attribute(parent, m); a != nil {
		parent.Attributes = append(parent.Attributes, a)
	}
}

func (t *tree) variant(parent *Attribute, v views, index int, inherited []string, tagged bool) {
	t.variants++
	if t.tooLarge() && t.maxDepth > 1 {
		return
	}
	primary := v.primary()
	alternative := primary.Variants[index]
	inner := v.each(func(s *api.Schema) *api.Schema { return variantIn(s, primary, index) })
	a := &Attribute{Attribute: decl.Attribute{Variant: &decl.Variant{}}, parent: parent, source: shape.Snake(variantLabel(alternative))}
	if _, ignored := t.ignores[mapping.JoinPath(a.PropertyPath())]; ignored {
		t.ignores[mapping.JoinPath(a.PropertyPath())] = true
		return
	}
	if tagged {
		a.Variant = &decl.Variant{Property: primary.Discriminator, Value: alternative.Tag}
	}
	t.settle(a, member{views: inner})
	t.fill(a, inner, inherited)
	parent.Attributes = append(parent.Attributes, a)
}

func (t *tree) attribute(parent *Attribute, m member) *Attribute {
	t.count++
	if t.count > mostAttributes && t.maxDepth > 1 {
		return nil
	}
	a := &Attribute{Attribute: decl.Attribute{Wire: m.name}, parent: parent, source: m.name}
	if expanded := referent(m.name, m.written(), m.read); expanded != nil {
		a.ReadAt = decl.Path{m.name, expanded.property}
		// An update that wants the whole object cannot be sent its id.
		if shape.Structured(m.update) {
			parent.carry(m.name, m.views)
			m.update = nil
		}
		m.views = m.scalarised(expanded)
	}
	if written := m.written(); written != nil && written.Kind == api.Any && shape.Scalar(m.read) && m.read.Kind != api.Union {
		// Whatever else the API would take, this is all that it gives back.
		m.views = m.scalarised(&expansion{written: m.read})
	}
	primary := m.primary()
	// A view of another shape cannot share the attribute.
	m.views = m.each(func(s *api.Schema) *api.Schema {
		if s != primary && !fits(primary, s) {
			return nil
		}
		return s
	})
	t.settle(a, m)
	t.fill(a, m.views, nil)
	if t.managed && a.Type == decl.JSON {
		a.Unsent = readOnlyPaths(m.update, m.read, 0)
	}
	return a
}

func (v views) scalarised(e *expansion) views {
	return v.each(func(*api.Schema) *api.Schema { return e.written })
}

// settle gives an attribute its mode, from the messages that have it.
func (t *tree) settle(a *Attribute, m member) {
	a.Mode = t.modeOf(a, m)
	if m.create != nil {
		a.Send = decl.OnCreate
		if m.requiredOnCreate && m.create.Nullable {
			a.SendNull = decl.OnCreate
		}
	}
	if m.update != nil {
		a.Send |= decl.OnUpdate
		if m.requiredOnUpdate && a.parent == t.root {
			a.Send |= decl.OnEveryUpdate
		}
		if m.requiredOnUpdate && m.update.Nullable {
			a.SendNull |= decl.OnUpdate
		}
	}
	if t.managed {
		t.settleChanges(a, m)
	}
}

func (t *tree) modeOf(a *Attribute, m member) decl.Mode {
	parentNotCreated := a.parent != t.root && t.sendOf(a.parent)&decl.OnCreate == 0
	inUpdateOnly := m.create == nil && (m.read == nil || parentNotCreated)
	switch {
	case m.written() == nil:
		return decl.Computed
	case m.requiredOnCreate || m.requiredOnUpdate && inUpdateOnly:
		return decl.Required
	}
	return decl.Optional
}

// settleChanges says how a resource's attribute changes over the object's life.
func (t *tree) settleChanges(a *Attribute, m member) {
	atRoot := a.parent == t.root
	a.Replace = a.Send == decl.OnCreate && (atRoot || t.sendOf(a.parent)&decl.OnUpdate != 0)
	a.Nullable = m.update != nil && m.update.Nullable && m.read != nil
	a.Unread = m.read == nil && !a.parent.unread()
	repeatedByUpdate := m.create == nil && m.read != nil && a.Send != 0
	if repeatedByUpdate && (shape.ChangeStamp(a.source) || shape.CreationStamp(a.source)) {
		a.Mode, a.Send = decl.Computed, decl.OnUpdate|decl.OnEveryUpdate
	}
	if a.Mode == decl.Computed {
		a.Reissued = m.read == nil && m.reissue != nil
		a.Stable = atRoot && (shape.CreationStamp(a.source) || shape.ID(a.source))
	}
}

func (t *tree) sendOf(a *Attribute) decl.Send {
	for a.source == "" && a.parent != nil {
		a = a.parent // an element is sent as its collection is
	}
	return a.Send
}

func (a *Attribute) unread() bool { return a != nil && (a.Unread || a.parent.unread()) }

// fill gives an attribute its type and all that is inside it.
func (t *tree) fill(a *Attribute, v views, inherited []string) {
	s := v.primary()
	t.noteDefects(v)
	describe(a, v)
	a.views, a.Converted = v, t.managed && converts(v.written(), v.read)
	cut := func(reason Reason) {
		a.Type, a.Limits = decl.JSON, decl.Limits{}
		if v.written() != nil {
			t.exceptions = append(t.exceptions, exception{a, reason})
		}
	}
	override := t.override(a.PropertyPath())
	switch {
	case override.Type.Value == "json":
		a.Type, a.Limits = decl.JSON, decl.Limits{}
	case shape.FreeForm(s) && (a.Variant == nil || a.Variant.Property == ""):
		cut(FreeForm)
	case s.Kind == api.Union && shape.Scalar(s) && v.written() == nil:
		a.Type = decl.String
	case shape.Scalar(s) && s.Kind != api.Union:
		a.Type = scalarTypes[s.Kind]
	case t.recurs(a, s):
		cut(Recursive)
	case len(t.ancestors) > t.maxDepth:
		cut(TooDeep)
	default:
		t.ancestors = append(t.ancestors, s.Origin)
		t.container(a, v, inherited)
		t.ancestors = t.ancestors[:len(t.ancestors)-1]
	}
}

// recurs spares the alternative that is a discriminated base schema itself.
func (t *tree) recurs(a *Attribute, s *api.Schema) bool {
	base := a.Variant != nil && s.Kind == api.Object && len(s.Variants) == 0 && t.ancestors[len(t.ancestors)-1] == s.Origin
	return !base && slices.Contains(t.ancestors, s.Origin)
}

var scalarTypes = map[api.Kind]decl.Type{api.String: decl.String, api.Integer: decl.Integer, api.Number: decl.Number, api.Boolean: decl.Bool}

func (t *tree) container(a *Attribute, v views, inherited []string) {
	s := v.primary()
	members := func(s *api.Schema) *api.Schema {
		if s.Kind == api.Any || shape.FreeForm(s) {
			return s
		}
		return cmp.Or(s.Items, s.Values)
	}
	switch {
	case s.Kind == api.Array && s.Format == "set":
		a.Type = decl.Set
	case s.Kind == api.Array:
		a.Type = decl.List
	case s.Kind == api.Object && !shape.Structured(s) && !shape.FreeForm(s):
		a.Type = decl.Map
	default:
		a.Type, a.Limits = decl.Object, decl.Limits{}
		t.object(a, v, inherited)
		return
	}
	a.Element = &Attribute{parent: a}
	inner := v.each(members)
	if expanded := referent("", inner.written(), inner.read); expanded != nil {
		a.Element.ReadAt, inner = decl.Path{expanded.property}, inner.scalarised(expanded)
	}
	t.fill(a.Element, inner, nil)
	a.Element.Description, a.Element.Deprecated, a.Element.APIDefault = "", "", ""
}

// describe copies what a schema says of a value, other than its shape.
func describe(a *Attribute, v views) {
	s := v.primary()
	a.Schema = s
	for _, view := range v.all() {
		if view != nil {
			a.Description = cmp.Or(a.Description, strings.TrimSpace(view.Description))
		}
	}
	if a.Description == "" && shape.Fold(s.Title) != shape.Fold(a.source) && shape.Fold(s.Title) != shape.Fold(s.Name) {
		a.Description = s.Title
	}
	if s.Kind == api.String && s.Format != "enum" {
		a.Format = s.Format
	}
	if shape.Scalar(s) {
		a.Limits.OneOf = append(a.Limits.OneOf, s.Choices()...)
	}
	if v.written() == nil {
		return
	}
	if s.Deprecated {
		a.Deprecated = "The API has deprecated this."
	}
	if string(s.Default) != "null" {
		a.APIDefault = string(s.Default)
	}
	a.Limits.Min, a.Limits.Max, a.Limits.Above, a.Limits.Below = s.Min, s.Max, s.Above, s.Below
	a.Limits.MaxLength, a.Limits.Pattern, a.Limits.Unique = s.MaxLength, s.Pattern, s.Unique && s.Kind == api.Array
	if s.MinLength != "0" {
		a.Limits.MinLength = s.MinLength
	}
}
