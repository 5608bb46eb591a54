package relation

import (
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// OfCall lists the references of a block that is no resource, from its call. They all name one object: the one that
// the call reads, or else the innermost that lies on its path.
func OfCall(p *model.Provider, call *model.Operation) []Reference {
	var best []Reference
	if call == nil {
		return nil
	}
	for _, r := range calledAbove(p, call.Path) {
		if r.Read != nil && r.Read.API == call.API && len(r.Read.Match) == 0 {
			return byParam(r, r.Read, call)
		}
		if r.Lookup != nil && r.Lookup.Read != nil && r.Lookup.Read.API == call.API {
			return byParam(r, r.Lookup.Read, call)
		}
		for _, own := range []*model.Operation{r.Read, r.Update, r.Delete} {
			if found := onPath(r, own, call); len(found) > len(best) {
				best = found
			}
		}
	}
	return best
}

// byParam pairs the parameters of a resource's read, by id or by name, with those of another block that makes the same call.
func byParam(r *model.Resource, read, call *model.Operation) (found []Reference) {
	for _, param := range call.Params {
		for _, own := range read.Params {
			if own.Name == param.Name && own.In == param.In && (read != r.Read || isIdentity(r, own.Attribute.Attribute)) {
				found = appendFitting(found, param.Attribute.Attribute, r, own.Attribute.Attribute)
			}
		}
	}
	return found
}

// onPath pairs the path parameters of a call with those of a resource's own call, if that names an object on the way.
func onPath(r *model.Resource, own, call *model.Operation) (found []Reference) {
	if own == nil || own.Endpoint != call.Endpoint || !shape.EndsInParam(own.Path) || len(own.Match) > 0 {
		return nil
	}
	// A verb may follow the object's path after a colon.
	rest, isBelow := strings.CutPrefix(shape.Template(call.Path), strings.TrimSuffix(shape.Template(own.Path), "/"))
	arguments, suppliers := pathAttributes(call), pathAttributes(own)
	if !isBelow || rest != "" && rest[0] != '/' && rest[0] != ':' || len(arguments) < len(suppliers) {
		return nil
	}
	for i, supplier := range suppliers {
		found = appendFitting(found, arguments[i], r, supplier)
	}
	return found
}

func appendFitting(found []Reference, a *model.Attribute, r *model.Resource, supplier *model.Attribute) []Reference {
	if a == nil || supplier == nil || !fits(a, supplier) {
		return found
	}
	return append(found, Reference{a.Path(), r.Name, supplier.Path()})
}

func isIdentity(r *model.Resource, a *model.Attribute) bool {
	for _, part := range r.Identity {
		if part.Attribute == a {
			return true
		}
	}
	return false
}
