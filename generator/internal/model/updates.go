package model

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// leaveOut settles what an update does with a property that the mapping ignores under the given path.
func (s *scope) leaveOut(parent *Attribute, property string, v views, path string) {
	switch {
	case !s.managed || property == "" || v.read == nil:
	case v.update == nil || s.dropped(path):
		parent.Unsent = append(parent.Unsent, decl.Path{property})
	default:
		parent.carry(property, v)
	}
}

// dropped reports whether the mapping keeps an ignored property out of requests too.
func (s *scope) dropped(path string) bool {
	_, ignored := s.ignores[path]
	return ignored && s.override(mapping.SplitPath(path)).Send.Value == "never"
}

// carry has a full update repeat a property, in the shape that the request takes.
func (a *Attribute) carry(property string, v views) {
	a.Carried = append(a.Carried, property)
	a.Unsent = append(a.Unsent, below(property, readOnlyPaths(v.update, v.read, 0))...)
}

// readOnlyPaths lists what a read has and a request does not take.
func readOnlyPaths(request, read *api.Schema, depth int) []decl.Path {
	const deepestPath = 4 // schemas may be recursive
	switch {
	case request == nil || read == nil || depth > deepestPath:
		return nil
	case request.Items != nil && read.Items != nil:
		return readOnlyPaths(request.Items, read.Items, depth+1)
	case !shape.Structured(request):
		return below("*", readOnlyPaths(request.Values, read.Values, depth+1))
	}
	var paths []decl.Path
	for _, p := range shape.Properties(read) {
		if taken := shape.Property(request, p.Name); taken == nil || taken.Schema.ReadOnly {
			paths = append(paths, decl.Path{p.Name})
		} else {
			paths = append(paths, below(p.Name, readOnlyPaths(taken.Schema, p.Schema, depth+1))...)
		}
	}
	return paths
}

func below(name string, paths []decl.Path) []decl.Path {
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

func (r *resourceScope) warnOfConversions() {
	r.root.each(func(a *Attribute) {
		inner := a.innermost()
		if inner.Converted && a.Input() && !a.Normalized && a.Equivalent == nil {
			r.found.Warnf(inner.views.read.Pos, "%s: requests and answers give %s different types. Plans compare their text, and take a duration "+
				"for its seconds; if the API converts it in another way, set equivalent or normalized on it", r.owner, mapping.JoinPath(a.PropertyPath()))
		}
	})
}

func (s *scope) applyClear(a *Attribute, given mapping.JSON) {
	if !given.Given() {
		return
	}
	var properties map[string]json.RawMessage
	if json.Unmarshal(given.Value, &properties) != nil || properties == nil {
		s.found.Errorf(given.Pos, "clear lists the properties to send; write it as {%s: VALUE}, or as {} to leave the property out", a.source)
		return
	}
	if !s.managed || a.Mode != decl.Optional || a.Send&decl.OnUpdate == 0 || a.Replace || a.Default != "" || a.Variant != nil {
		s.found.Errorf(given.Pos, "clear suits a resource's optional argument that an update carries and that has no default; remove it")
		return
	}
	siblings := shape.Names(a.parent.views.update, shape.Anything)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if siblings != nil && name != a.Wire && !slices.Contains(siblings, name) {
			s.found.Warnf(given.Pos, "the update has no property %s beside %s; %s", name, a.source, mapping.Suggest(name, siblings))
		}
	}
	a.Clear = string(given.Value)
}
