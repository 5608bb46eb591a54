package takeover

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

const guessed = "Matched by name alone. Check that it is the same value, in the same unit."

// fitting finds the edits for one block of the mapping.
type fitting struct {
	// at is the block's path in the mapping.
	at     []string
	name   string
	schema mapping.Schema
	// storesZeros says that the block is a resource of the older SDK, which has no null.
	storesZeros bool
	edits       []amend.Edit
}

// stray is an attribute without a partner in its own object. Its path starts at the top, or at the member of a collection.
type stray[A any] struct {
	attribute A
	path      string
}

type strays struct {
	old []stray[*description.Attribute]
	own []stray[*model.Attribute]
}

func (f *fitting) override(a *model.Attribute, key, value, comment string) {
	property := mapping.JoinPath(a.PropertyPath())
	if _, given := f.schema.Attributes.Overrides.Get(a.Path()); given {
		if _, givenAsProperty := f.schema.Attributes.Overrides.Get(property); !givenAsProperty {
			property = a.Path()
		}
	}
	section := "overrides"
	if _, added := f.schema.Attributes.Add.Get(property); added {
		section = "add"
	}
	f.edits = append(f.edits, amend.Edit{Path: slices.Concat(f.at, []string{"schema", "attributes", section, property, key}), Value: value, Comment: comment})
}

// top fits the attributes of a block or of a collection's members, within which an attribute can move.
func (f *fitting) top(old description.Attributes, own []*model.Attribute, inPlain bool) {
	var left strays
	f.object(old, own, "", inPlain, &left)
	leaf := func(path string) string { return path[strings.LastIndex(path, ".")+1:] }
	for _, part := range []func(string) string{func(path string) string { return path }, leaf} {
		for _, p := range pairUp(&left.old, &left.own, func(o stray[*description.Attribute], n stray[*model.Attribute]) bool {
			return alike(o.attribute, n.attribute) && gist(part(o.path), f.name) == gist(part(n.path), f.name)
		}) {
			f.override(p.own.attribute, "name", amend.Quote("."+p.old.path), guessed)
		}
	}
}

func (f *fitting) object(old description.Attributes, own []*model.Attribute, prefix string, inPlain bool, left *strays) {
	theirs, ours := []*description.Attribute(slices.Clone(old)), slices.Clone(own)
	for _, p := range pairUp(&theirs, &ours, func(o *description.Attribute, a *model.Attribute) bool { return o.Name == a.Name }) {
		f.settings(p.old, p.own, inPlain)
		if p.own.Type == decl.Object {
			f.object(p.old.Innermost().Attributes, p.own.Attributes, prefix+p.old.Name+".", inPlain || p.old.Plain, left)
		} else {
			f.top(p.old.Innermost().Attributes, p.own.Members(), inPlain || p.old.Plain)
		}
	}
	// The id is a matter of its own, and the engine adds the timeouts.
	theirs = slices.DeleteFunc(theirs, func(o *description.Attribute) bool { return prefix == "" && o.Name == "timeouts" || o.Name == "id" })
	for _, p := range pairUp(&theirs, &ours, spelledAlike) {
		f.override(p.own, "name", amend.Quote(p.old.Name), "")
	}
	for _, p := range pairUp(&theirs, &ours, func(o *description.Attribute, a *model.Attribute) bool {
		return alike(o, a) && (gist(o.Name, f.name) == gist(a.Name, f.name) || a.Name == "api_id" && o.Name == f.name+"_id")
	}) {
		f.override(p.own, "name", amend.Quote(p.old.Name), guessed)
	}
	left.add(theirs, ours, prefix)
}

func spelledAlike(o *description.Attribute, a *model.Attribute) bool {
	path := a.PropertyPath()
	return shape.Fold(o.Name) == shape.Fold(a.Name) || shape.Fold(o.Name) == shape.Fold(path[len(path)-1])
}

// add takes the values in an object one by one, since each can move alone.
func (s *strays) add(old description.Attributes, own []*model.Attribute, prefix string) {
	for _, o := range old {
		if members := o.Innermost().Attributes; members != nil && o.Type != description.Map {
			s.add(members, nil, prefix+o.Name+".")
		} else {
			s.old = append(s.old, stray[*description.Attribute]{o, prefix + o.Name})
		}
	}
	for _, a := range own {
		if a.Type == decl.Object {
			s.add(nil, a.Attributes, prefix+a.Name+".")
		} else {
			s.own = append(s.own, stray[*model.Attribute]{a, prefix + a.Name})
		}
	}
}

var sameToTerraform = map[decl.Type][]description.Type{
	decl.String: {description.String}, decl.JSON: {description.String}, decl.Integer: {description.Number}, decl.Number: {description.Number},
	decl.Bool: {description.Bool}, decl.Map: {description.Map}, decl.List: {description.List, description.Set},
	decl.Set: {description.List, description.Set}, decl.Object: {description.Object, description.List, description.Set},
}

// alike reports whether a can stand for o, as far as their types tell.
func alike(o *description.Attribute, a *model.Attribute) bool {
	holdsObjects := o.Innermost().Type == description.Object
	return slices.Contains(sameToTerraform[a.Type], o.Type) && holdsObjects == (len(a.Members()) > 0) && (a.Input() || !o.Settable())
}

// settings fits an attribute that has its name already.
func (f *fitting) settings(o *description.Attribute, a *model.Attribute, inPlain bool) {
	if form := blockForm(o, a); form != "" && a.Block == decl.NoBlock {
		f.override(a, "block", form, "")
	}
	if setting := typeSetting(o, a); setting != "" {
		f.override(a, "type", setting, "")
	}
	if o.Sensitive && !a.Sensitive {
		f.override(a, "sensitive", "true", "")
	}
	if f.storesZeros && !inPlain && zeroStandsForUnset(o, a) {
		f.override(a, "zero_is_unset", "true", "")
	}
}

func typeSetting(o *description.Attribute, a *model.Attribute) string {
	isOtherSequence := o.Type == description.Set && a.Type == decl.List || o.Type == description.List && a.Type == decl.Set
	switch {
	case isOtherSequence && (!o.Block || o.Plain):
		return string(o.Type)
	case o.TypeName() == "map(string)" && a.Type == decl.JSON:
		return o.TypeName()
	}
	return ""
}

func blockForm(o *description.Attribute, a *model.Attribute) string {
	switch {
	case !holdObjects(o, a):
		return ""
	case o.Plain && (o.Block || a.Input() && !o.Settable() && o.Element != nil):
		return "attribute"
	case o.Block && o.Type == description.Object:
		return "single"
	case o.Block || o.Element != nil && !a.Input() && (o.Plain || a.Type == decl.Object):
		return string(o.Type)
	}
	return ""
}

func holdObjects(o *description.Attribute, a *model.Attribute) bool {
	return len(a.Members()) > 0 && o.Innermost().Type == description.Object && o.Type != description.Map
}

// zeroStandsForUnset leaves out what the API is known to give another value than zero when it is unset.
func zeroStandsForUnset(o *description.Attribute, a *model.Attribute) bool {
	zeroByDefault := a.Default == "" && slices.Contains([]string{"", `""`, "0", "false", "[]", "{}"}, a.APIDefault)
	return o.Mode == description.Optional && !o.Filled && !o.WriteOnly && a.Mode == decl.Optional && len(a.Members()) == 0 &&
		zeroByDefault && a.Fallback == "" && !a.ZeroIsUnset
}
