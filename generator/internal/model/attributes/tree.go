package attributes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// wholeAnswer gives a data source that sends a body an attribute for an answer that has no properties.
func (t *tree) wholeAnswer(v model.Views) {
	held := slices.ContainsFunc(t.Root.Attributes, func(a *model.Attribute) bool { return a.Whole && a.Views.Read != nil })
	if t.WholeLabel == "" || v.Written() == nil || v.Read == nil || v.Read.Kind == api.Any || shape.Structured(v.Read) || held {
		return
	}
	if whole := t.attribute(t.Root, model.Member{Name: t.WholeLabel, Views: model.Views{Read: v.Read}}); whole != nil {
		whole.Wire, whole.Whole = "", true
		t.Root.Attributes = append(t.Root.Attributes, whole)
	}
}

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
	*Scope
	maxDepth   int
	count      int
	variants   int
	ancestors  []*api.Schema
	exceptions []exception
	defective  []*api.Schema
}

type exception struct {
	attribute *model.Attribute
	reason    model.Reason
}

// Unfold gives the scope's root its attributes, as deep as the bound allows.
func (s *Scope) Unfold(v model.Views) {
	var t *tree
	for depth := deepest; depth > 0; depth = min(depth-1, depth*2/3) {
		t = &tree{Scope: s, maxDepth: depth}
		*s.Root = model.Attribute{Attribute: decl.Attribute{Type: decl.Object}, Schema: v.Primary(), Views: v}
		s.shared, s.sharedIgnores = nil, nil
		t.top(v)
		t.wholeAnswer(v)
		if !t.tooLarge() {
			break
		}
	}
	for _, schema := range t.defective {
		s.Found.Add(schema.Defects...)
	}
	s.exceptions = t.exceptions
}

func (t *tree) tooLarge() bool { return t.count > mostAttributes || t.variants > mostVariants }

func (t *tree) top(v model.Views) {
	primary := v.Primary()
	if primary == nil {
		return
	}
	unknownAnswer := shape.FreeForm(primary) && v.Written() == nil && t.WholeLabel == ""
	if !shape.Structured(primary) && !unknownAnswer {
		label := cmp.Or(t.WholeLabel, "value")
		if primary.Kind == api.Array {
			label = cmp.Or(t.WholeLabel, "items")
		}
		whole := t.attribute(t.Root, model.Member{Name: label, Views: v, RequiredOnCreate: true})
		if whole != nil {
			whole.Wire, whole.Whole = "", true
			t.Root.Attributes = append(t.Root.Attributes, whole)
		}
		if v.Written() == nil || !shape.Structured(v.Read) {
			return
		}
		v = model.Views{Read: v.Read}
	}
	t.ancestors = []*api.Schema{primary.Origin}
	t.noteDefects(v)
	t.object(t.Root, v, nil)
}

func (t *tree) noteDefects(v model.Views) {
	for _, s := range v.All() {
		if s != nil && len(s.Defects) > 0 {
			t.defective = append(t.defective, s)
		}
	}
}

// object gives a its children. inherited has the names of the properties that each enclosing object already has.
func (t *tree) object(a *model.Attribute, v model.Views, inherited []map[string]bool) {
	primary := v.Primary()
	t.useSchemas(a, v)
	a.Closed = t.Managed && v.Update != nil && v.Update.Closed
	tagged := len(primary.Variants) > 0 && !slices.ContainsFunc(primary.Variants, func(v api.Variant) bool { return v.Tag == "" })
	own := map[string]bool{}
	if tagged {
		own[primary.Discriminator] = true
	}
	taken := append(slices.Clip(inherited), own)
	for _, m := range t.members(a, v) {
		if !slices.ContainsFunc(taken, func(names map[string]bool) bool { return names[m.Name] }) {
			own[m.Name] = true
			t.addMember(a, m)
		}
	}
	for i := range primary.Variants {
		t.variant(a, v, i, taken, tagged)
	}
	if primary.Values != nil && v.Written() != nil {
		t.exceptions = append(t.exceptions, exception{a, model.OpenObject})
	}
}

// members are the properties that stand directly in an object, and not in one of its alternatives.
func (t *tree) members(a *model.Attribute, v model.Views) []model.Member {
	primary := v.Primary()
	var members []model.Member
	seen := map[string]bool{}
	for _, p := range primary.Properties {
		members = append(members, v.Member(p.Name))
	}
	shared := t.liftedFromVariants(a, primary)
	if a == t.Root {
		shared = append(sharedByVariants(primary), shared...)
	}
	for _, p := range shared {
		m := v.Member(p.Name)
		if primary == v.Create {
			m.RequiredOnCreate = m.Create != nil && requiredByAll(primary, p.Name)
		}
		members = append(members, m)
	}
	// Of an alternative, the other views may be the whole object; the enclosing one takes what only they have.
	if a.Variant != nil {
		return members
	}
	for _, view := range v.All() {
		for _, p := range shape.Properties(view) {
			if view != primary && !seen[p.Name] {
				members = append(members, v.Member(p.Name))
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

func (t *tree) addMember(parent *model.Attribute, m model.Member) {
	if m.Primary() == nil {
		return
	}
	path := mapping.JoinPath(append(parent.PropertyPath(), m.Name))
	if _, ignored := t.Ignores[path]; ignored {
		t.Ignores[path] = true
		t.leaveOut(parent, m.Name, m.Views, path)
		return
	}
	if override := t.override(mapping.SplitPath(path)); override.Split.Given() && m.Written() != nil && m.Read != nil {
		t.split[path] = true
		request := m
		request.Name, request.Answer = override.Split.Value, nil
		if a := t.attribute(parent, request); a != nil {
			a.Wire, a.NamedAt, a.Name = m.Name, override.Split.Pos, override.Split.Value
			a.Attributes = slices.DeleteFunc(a.Attributes, func(child *model.Attribute) bool { return !child.Input() })
			parent.Attributes = append(parent.Attributes, a)
		}
		m = model.Member{Name: m.Name, Views: model.Views{Read: m.Read, Answer: m.Answer}}
	}
	if a := t.attribute(parent, m); a != nil {
		parent.Attributes = append(parent.Attributes, a)
	}
}

func (t *tree) variant(parent *model.Attribute, v model.Views, index int, inherited []map[string]bool, tagged bool) {
	t.variants++
	if t.tooLarge() && t.maxDepth > 1 {
		return
	}
	primary := v.Primary()
	alternative := primary.Variants[index]
	inner := v.Each(func(s *api.Schema) *api.Schema { return variantIn(s, primary, index) })
	a := &model.Attribute{Attribute: decl.Attribute{Variant: &decl.Variant{}}, Parent: parent, Source: shape.Snake(variantLabel(alternative))}
	if _, ignored := t.Ignores[mapping.JoinPath(a.PropertyPath())]; ignored {
		t.Ignores[mapping.JoinPath(a.PropertyPath())] = true
		return
	}
	if tagged {
		a.Variant = &decl.Variant{Property: primary.Discriminator, Value: alternative.Tag}
	}
	t.settle(a, model.Member{Views: inner})
	t.fill(a, inner, inherited)
	parent.Attributes = append(parent.Attributes, a)
}

func (t *tree) attribute(parent *model.Attribute, m model.Member) *model.Attribute {
	t.count++
	if t.count > mostAttributes && t.maxDepth > 1 {
		return nil
	}
	a := &model.Attribute{Attribute: decl.Attribute{Wire: m.Name}, Parent: parent, Source: m.Name}
	if expanded := referent(m.Name, m.Written(), m.Read); expanded != nil {
		a.ReadAt = decl.Path{m.Name, expanded.property}
		// An update that wants the whole object cannot be sent its id.
		if shape.Structured(m.Update) {
			carry(parent, m.Name, m.Views)
			m.Update = nil
		}
		m.Views = scalarised(m.Views, expanded)
	}
	if written := m.Written(); written != nil && written.Kind == api.Any && shape.Scalar(m.Read) && m.Read.Kind != api.Union {
		// Whatever else the API would take, this is all that it gives back.
		m.Views = scalarised(m.Views, &expansion{written: m.Read})
	}
	primary := m.Primary()
	// A view of another shape cannot share the attribute.
	m.Views = m.Each(func(s *api.Schema) *api.Schema {
		if s != primary && !fits(primary, s) {
			return nil
		}
		return s
	})
	t.settle(a, m)
	t.fill(a, m.Views, nil)
	if t.Managed && a.Type == decl.JSON {
		a.Unsent = ReadOnlyPaths(m.Update, m.Read, 0)
	}
	return a
}

func scalarised(v model.Views, e *expansion) model.Views {
	return v.Each(func(*api.Schema) *api.Schema { return e.written })
}

func IsUnread(a *model.Attribute) bool { return a != nil && (a.Unread || IsUnread(a.Parent)) }

// fill gives an attribute its type and all that is inside it.
func (t *tree) fill(a *model.Attribute, v model.Views, inherited []map[string]bool) {
	s := v.Primary()
	t.noteDefects(v)
	Describe(a, v)
	a.Views, a.Converted = v, t.Managed && converts(v.Written(), v.Read)
	cut := func(reason model.Reason) {
		a.Type, a.Limits = decl.JSON, decl.Limits{}
		if v.Written() != nil {
			t.exceptions = append(t.exceptions, exception{a, reason})
		}
	}
	override := t.override(a.PropertyPath())
	switch {
	case override.Type.Value == "json":
		a.Type, a.Limits = decl.JSON, decl.Limits{}
	case shape.FreeForm(s) && (a.Variant == nil || a.Variant.Property == ""):
		cut(model.FreeForm)
	case s.Kind == api.Union && shape.Scalar(s) && v.Written() == nil:
		a.Type = decl.String
	case shape.Scalar(s) && s.Kind != api.Union:
		a.Type = ScalarTypes[s.Kind]
	case t.recurs(a, s):
		cut(model.Recursive)
	case len(t.ancestors) > t.maxDepth:
		cut(model.TooDeep)
	default:
		t.ancestors = append(t.ancestors, s.Origin)
		t.container(a, v, inherited)
		t.ancestors = t.ancestors[:len(t.ancestors)-1]
	}
}

// recurs spares the alternative that is a discriminated base schema itself.
func (t *tree) recurs(a *model.Attribute, s *api.Schema) bool {
	base := a.Variant != nil && s.Kind == api.Object && len(s.Variants) == 0 && t.ancestors[len(t.ancestors)-1] == s.Origin
	return !base && slices.Contains(t.ancestors, s.Origin)
}

var ScalarTypes = map[api.Kind]decl.Type{api.String: decl.String, api.Integer: decl.Integer, api.Number: decl.Number, api.Boolean: decl.Bool}

func (t *tree) container(a *model.Attribute, v model.Views, inherited []map[string]bool) {
	s := v.Primary()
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
	a.Element = &model.Attribute{Parent: a}
	inner := v.Each(members)
	if expanded := referent("", inner.Written(), inner.Read); expanded != nil {
		a.Element.ReadAt, inner = decl.Path{expanded.property}, scalarised(inner, expanded)
	}
	t.fill(a.Element, inner, nil)
	a.Element.Description, a.Element.Deprecated, a.Element.APIDefault = "", "", ""
}

// Describe copies what a schema says of a value, other than its shape.
func Describe(a *model.Attribute, v model.Views) {
	s := v.Primary()
	a.Schema = s
	for _, view := range v.All() {
		if view != nil {
			a.Description = cmp.Or(a.Description, strings.TrimSpace(view.Description))
		}
	}
	if a.Description == "" && shape.Fold(s.Title) != shape.Fold(a.Source) && shape.Fold(s.Title) != shape.Fold(s.Name) {
		a.Description = s.Title
	}
	if s.Kind == api.String && s.Format != "enum" {
		a.Format = s.Format
	}
	if shape.Scalar(s) {
		a.Limits.OneOf = append(a.Limits.OneOf, s.Choices()...)
	}
	if v.Written() == nil {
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
