package infer

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// bindScopes is for a scope that the read takes in its query, and the create deep in its body. As two arguments they could differ.
func (in *inferrer) bindScopes(r *resource) {
	for _, p := range r.built.Read.Params {
		own := p.Attribute.Attribute
		if p.In != decl.InQuery || own == nil || own.Wire != "" || slices.ContainsFunc(r.built.Create.Params, func(q model.Param) bool { return q.Attribute.Attribute == own }) {
			continue
		}
		var places [][]string
		for _, top := range r.built.Attributes {
			top.Each(func(a *model.Attribute) {
				if a.Input() && a.Send&decl.OnCreate != 0 && a.Type.Scalar() && namesScope(a.PropertyPath(), p.Name) {
					places = append(places, a.PropertyPath())
				}
			})
		}
		if len(places) == 1 {
			in.attempt(r, func(r *resource) { r.aliases = r.aliases.or(fill(p.Name, places[0]...)) })
		}
	}
}

// namesScope holds for spec.project and for project.id, given project or projectId.
func namesScope(path []string, param string) bool {
	if len(path) > 1 && shape.ID(shape.Last(path)) {
		path = path[:len(path)-1]
	}
	name := shape.Fold(shape.Last(path))
	return len(path) <= 2 && (shape.Fold(param) == name || shape.Fold(param) == name+"id")
}
