package attributes

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// leaveOut settles what an update does with a property that the mapping ignores under the given path.
func (s *Scope) leaveOut(parent *model.Attribute, property string, v model.Views, path string) {
	switch {
	case !s.Managed || property == "" || v.Read == nil:
	case v.Update == nil || s.dropped(path):
		parent.Unsent = append(parent.Unsent, decl.Path{property})
	default:
		carry(parent, property, v)
	}
}

// dropped reports whether the mapping keeps an ignored property out of requests too.
func (s *Scope) dropped(path string) bool {
	_, ignored := s.Ignores[path]
	return ignored && s.override(mapping.SplitPath(path)).Send.Value == "never"
}

// carry has a full update repeat a property, in the shape that the request takes.
func carry(a *model.Attribute, property string, v model.Views) {
	a.Carried = append(a.Carried, property)
	a.Unsent = append(a.Unsent, Below(property, ReadOnlyPaths(v.Update, v.Read, 0))...)
}

// ReadOnlyPaths lists what a read has and a request does not take.
func ReadOnlyPaths(request, read *api.Schema, depth int) []decl.Path {
	const deepestPath = 4 // schemas may be recursive
	switch {
	case request == nil || read == nil || depth > deepestPath:
		return nil
	case request.Items != nil && read.Items != nil:
		return ReadOnlyPaths(request.Items, read.Items, depth+1)
	case !shape.Structured(request):
		return Below("*", ReadOnlyPaths(request.Values, read.Values, depth+1))
	}
	var paths []decl.Path
	for _, p := range shape.Properties(read) {
		if taken := shape.Property(request, p.Name); taken == nil || taken.Schema.ReadOnly {
			paths = append(paths, decl.Path{p.Name})
		} else {
			paths = append(paths, Below(p.Name, ReadOnlyPaths(taken.Schema, p.Schema, depth+1))...)
		}
	}
	return paths
}

func Below(name string, paths []decl.Path) []decl.Path {
	for i, path := range paths {
		paths[i] = append(decl.Path{name}, path...)
	}
	return paths
}

// converts reports whether a scalar is written in one JSON type and read in another.
func converts(written, read *api.Schema) bool {
	isPlain := func(s *api.Schema) bool { return shape.Scalar(s) && s.Kind != api.Union }
	isNumber := func(s *api.Schema) bool { return s.Kind == api.Integer || s.Kind == api.Number }
	return isPlain(written) && isPlain(read) && written.Kind != read.Kind && (!isNumber(written) || !isNumber(read))
}

func (s *Scope) applyClear(a *model.Attribute, given mapping.JSON) {
	if !given.Given() {
		return
	}
	var properties map[string]json.RawMessage
	a.Unclearable = string(given.Value) == `"never"`
	if !a.Unclearable && (json.Unmarshal(given.Value, &properties) != nil || properties == nil) {
		s.Found.Errorf(given.Pos, "clear lists the properties to send; write it as {%s: VALUE}, as {} to leave the property out, or as never", a.Source)
		return
	}
	if !s.Managed || !isRemovable(a) {
		s.Found.Errorf(given.Pos, "clear suits a resource's optional argument that an update carries and that has no default; remove it")
		return
	}
	siblings := shape.Names(a.Parent.Views.Update, shape.Anything)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if siblings != nil && name != a.Wire && !slices.Contains(siblings, name) {
			s.Found.Warnf(given.Pos, "the update has no property %s beside %s; %s", name, a.Source, mapping.Suggest(name, siblings))
		}
	}
	if !a.Unclearable {
		a.Clear = string(given.Value)
	}
}

func isRemovable(a *model.Attribute) bool {
	return a.Mode == decl.Optional && a.Send&decl.OnUpdate != 0 && !a.Replace && a.Default == "" && a.Variant == nil
}

// applyUnset also makes the value the API's default, to which a removal may have to set it. An empty one is rather left out.
func (s *Scope) applyUnset(a *model.Attribute, given mapping.JSON) {
	if !given.Given() {
		return
	}
	literal, fits := defaultLiteral(a.Type, given.Value)
	if string(given.Value) == "null" {
		a.Unset, a.APIDefault = "null", ""
		return
	}
	if !fits {
		s.Found.Errorf(given.Pos, "this does not suit %s, which is of type %s; correct it, or write null if the API has no value then", a.Source, strings.ToLower(a.Type.String()))
	}
	if a.Unset = literal; a.APIDefault != "" || !slices.Contains([]string{`""`, "0", "false", "[]", "{}"}, literal) {
		a.APIDefault = literal
	}
}
