package attributes

import (
	"reflect"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
)

// This file applies what the mapping says of a named schema to each object of that schema.

// sharedOverride is an override of a schema, at one of its uses.
type sharedOverride struct {
	mapping.Entry[mapping.Override]
	// path is the property path in the block.
	path []string
	use  *model.Attribute
}

// pathUse is a path of the mapping, as it applies to one attribute.
type pathUse struct {
	attribute *model.Attribute
	pos       diag.Pos
}

// useSchemas runs before an object gets its children.
func (s *Scope) useSchemas(object *model.Attribute, v model.Views) {
	for _, entry := range s.File.Schemas {
		used := slices.ContainsFunc(v.All(), func(view *api.Schema) bool { return view != nil && view.Name == entry.Key.Value })
		if !used {
			continue
		}
		s.InEffect(entry.Key.Pos)
		for _, override := range entry.Value.Overrides {
			s.shared = append(s.shared, sharedOverride{override, slices.Concat(object.PropertyPath(), mapping.SplitPath(override.Key.Value)), object})
		}
		for _, ignored := range entry.Value.Ignores {
			path := mapping.JoinPath(slices.Concat(object.PropertyPath(), mapping.SplitPath(ignored.Value)))
			own, overridden := s.Schema.Attributes.Overrides.Get(path)
			if overridden && own.Send.Value != "never" {
				s.InEffect(ignored.Pos)
				continue
			}
			if _, listed := s.Ignores[path]; !listed {
				s.Ignores[path] = false
			}
			s.sharedIgnores = append(s.sharedIgnores, mapping.Text{Pos: ignored.Pos, Value: path})
		}
	}
}

// override is all that the mapping says of a property path, for the keys that act before the attribute exists.
func (s *Scope) override(path []string) mapping.Override {
	override, _ := s.Schema.Attributes.Overrides.Get(mapping.JoinPath(path))
	for _, shared := range s.shared {
		if slices.Equal(shared.path, path) {
			joined := override // reflection moves it to the heap, which most attributes are spared
			fillUnset(reflect.ValueOf(&joined).Elem(), reflect.ValueOf(shared.Value))
			override = joined
		}
	}
	return override
}

// fillUnset copies the keys that to lacks.
func fillUnset(to, from reflect.Value) {
	for i := range to.NumField() {
		if to.Type().Field(i).Anonymous {
			fillUnset(to.Field(i), from.Field(i))
		} else if to.Field(i).IsZero() {
			to.Field(i).Set(from.Field(i))
		}
	}
}

// adoptShared joins the schemas' overrides to the block's own, which win key by key. So does an outer schema over an inner one.
func (s *Scope) adoptShared() {
	for _, ignored := range s.sharedIgnores {
		if s.Ignores[ignored.Value] {
			s.InEffect(ignored.Pos)
		}
	}
	overrides := slices.Clone(s.Schema.Attributes.Overrides)
	for _, shared := range s.shared {
		a, _ := s.At(shared.path)
		if a != nil || s.dropped(mapping.JoinPath(shared.path)) {
			s.InEffect(shared.Key.Pos)
		}
		if a == nil {
			continue
		}
		i := slices.IndexFunc(overrides, func(own mapping.Entry[mapping.Override]) bool {
			target, _ := s.At(mapping.SplitPath(own.Key.Value))
			return target == a
		})
		if i < 0 {
			i = len(overrides)
			overrides = append(overrides, mapping.Entry[mapping.Override]{Key: mapping.Text{Pos: shared.Key.Pos, Value: mapping.JoinPath(a.PropertyPath())}})
		}
		given := s.suited(shared.Value, a)
		fillUnset(reflect.ValueOf(&overrides[i].Value).Elem(), reflect.ValueOf(given))
		for _, path := range []mapping.Text{given.Name, given.ReadAt} {
			if use := (pathUse{a, path.Pos}); s.schemaUses[use] == nil {
				s.schemaUses[use] = shared.use
			}
		}
	}
	s.Schema.Attributes.Overrides = overrides
}

const unsuited = "%s suits no use of this schema; remove it"

// suited leaves out what has no meaning at this use of a schema, such as a default in a data source's answer.
func (s *Scope) suited(o mapping.Override, a *model.Attribute) mapping.Override {
	if s.Managed && a.Settable() {
		s.InEffect(o.Clear.Pos, o.Unset.Pos)
		return o
	}
	kept := mapping.Settings{RenamedFrom: o.RenamedFrom, Description: o.Description, Deprecated: o.Deprecated, Type: o.Type,
		Sensitive: o.Sensitive, OneOf: o.OneOf, Example: o.Example, Custom: o.Custom}
	if o.WriteOnly.Value {
		kept.Sensitive = o.WriteOnly
		s.InEffect(o.WriteOnly.Pos)
	}
	if s.kind.Read {
		kept.ReadAt, kept.Returned = o.ReadAt, o.Returned
	}
	if s.Managed {
		kept.Stable, kept.Ordered, kept.Key, kept.Equivalent = o.Stable, o.Ordered, o.Key, o.Equivalent
		kept.ChangesWith = o.ChangesWith
	}
	if a.Settable() {
		kept.Mode, kept.Default, kept.Pattern = o.Mode, o.Default, o.Pattern
		kept.Min, kept.Max, kept.MinLength, kept.MaxLength = o.Min, o.Max, o.MinLength, o.MaxLength
	}
	s.suspectDropped(reflect.ValueOf(o.Settings), reflect.ValueOf(kept))
	if o.Reference != nil {
		s.RefuseUnless(false, o.Reference.Resource.Pos, unsuited, "reference")
	}
	for _, group := range o.Equivalent {
		s.RefuseUnless(s.Managed, keys.FirstOf(group), unsuited, "equivalent")
	}
	o.Settings = kept
	return o
}

// suspectDropped refuses the settings that were left out, unless another use takes them.
func (s *Scope) suspectDropped(given, kept reflect.Value) {
	for i := range given.NumField() {
		if setting := given.Field(i); setting.Kind() == reflect.Struct && kept.Field(i).IsZero() {
			pos, _ := reflect.TypeAssert[diag.Pos](setting.FieldByName("Pos"))
			s.RefuseUnless(false, pos, unsuited, given.Type().Field(i).Tag.Get("key"))
		}
	}
}

// CheckSchemas refuses the names and paths that no block has matched.
func CheckSchemas(b *keys.Checker) {
	for _, entry := range b.File.Schemas {
		name := entry.Key.Value
		report := b.RefuseUnless
		if entry.Value.Keep != nil && entry.Value.Ignores == nil && entry.Value.Overrides == nil {
			report = b.WarnUnless // as keepDropped does
		}
		report(false, entry.Key.Pos, "no object of a resource, a data source or an action has the schema %s; correct the name, or remove it", name)
		if !b.IsInEffect(entry.Key.Pos) {
			continue
		}
		paths := slices.Clone(entry.Value.Ignores)
		for _, override := range entry.Value.Overrides {
			paths = append(paths, override.Key)
		}
		for _, path := range paths {
			b.RefuseUnless(false, path.Pos, "no use of the schema %s has the property %s; give the spec's name for it, or remove it", name, path.Value)
		}
	}
}
