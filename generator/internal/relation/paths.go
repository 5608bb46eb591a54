package relation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// byPosition finds the path parameters that stand where those of another resource's object do. The outermost such
// resource supplies each. A parameter that two resources could supply has an empty source.
func byPosition(p *model.Provider, r *model.Resource) map[*model.Attribute]source {
	found := map[*model.Attribute]source{}
	for _, op := range slices.Concat(r.Create.Calls(), r.Read.Calls()) {
		for _, other := range readAbove(p, op.Path) {
			if other == r || !liesWithin(r, op, other) {
				continue
			}
			own := pathAttributes(op)
			for i, supplier := range pathAttributes(other.Read) {
				if own[i] != nil && supplier != nil {
					offer(found, own[i], source{other, preferName(other, supplier, own[i])})
				}
			}
		}
	}
	return found
}

// preferName serves an API that takes an object's id in one path and its name in another.
func preferName(other *model.Resource, supplier, a *model.Attribute) *model.Attribute {
	said := mentionOf(a)
	if supplier != ownID(other) || !slices.Contains(nameWords, said.by) || !shape.ID(mentionOf(supplier).by) {
		return supplier
	}
	return cmp.Or(supplierIn(other, a, said), supplier)
}

func offer(found map[*model.Attribute]source, a *model.Attribute, offered source) {
	depth := func(s source) int { return strings.Count(s.resource.Read.Path, "/") }
	known, taken := found[a]
	switch {
	case !taken || depth(offered) < depth(known):
		found[a] = offered
	case depth(offered) == depth(known) && offered.resource != known.resource:
		found[a] = source{resource: known.resource}
	}
}

// liesWithin reports whether a call of r goes to a path below the objects of another resource.
func liesWithin(r *model.Resource, op *model.Operation, other *model.Resource) bool {
	read := other.Read
	if read == nil || read.Endpoint != op.Endpoint || len(read.Match) > 0 || !shape.EndsInParam(read.Path) {
		return false
	}
	object := shape.Template(read.Path)
	isTwin := r.Read != nil && shape.Template(r.Read.Path) == object && len(r.Read.Match) == 0
	below := strings.HasPrefix(shape.Template(op.Path)+"/", strings.TrimSuffix(object, "/")+"/")
	return below && !isTwin && len(pathAttributes(op)) >= len(pathAttributes(read))
}

// pathAttributes lists what fills a path's parameters, with nil for a constant.
func pathAttributes(op *model.Operation) []*model.Attribute {
	var all []*model.Attribute
	for _, param := range op.Params {
		if param.In == decl.InPath {
			all = append(all, param.Attribute.Attribute)
		}
	}
	return all
}
