package model

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// guardNames has a create refuse a namesake wherever one can be found, unless the API is known to do that itself.
func (r *resourceScope) guardNames() {
	given := r.mapped.Lookup
	if given != nil && given.Unique.Given() || r.Create == nil || r.Run != nil || r.Singleton {
		return
	}
	if _, refusesItself := r.Create.API.Statuses[http.StatusConflict]; refusesItself {
		return
	}
	if r.Lookup == nil {
		r.Lookup = r.impliedLookup()
	}
	if r.Lookup != nil && (r.Lookup.Read != nil || r.canAlwaysList()) {
		r.Lookup.Unique = true
	}
}

// impliedLookup searches the list for the argument that names an object whose id the API assigns. It is nil if there is none.
func (r *resourceScope) impliedLookup() *Lookup {
	item := r.List.itemSchema()
	if len(r.Identity) == 0 || !shape.Structured(item) || !r.canAlwaysList() {
		return nil
	}
	id := r.Identity[len(r.Identity)-1]
	if id.Attribute == nil || id.Mode == decl.Required || !holds(item, id.ReadPath()) {
		return nil
	}
	name := r.namingArgument(item)
	if name == nil {
		return nil
	}
	for _, a := range r.root.Attributes {
		a.NameScope = a.Input() && (a.Fallback != "" || slices.Contains(r.Identity[:len(r.Identity)-1], Ref{a}))
	}
	return &Lookup{Attribute: Ref{name}}
}

func (r *resourceScope) namingArgument(item *api.Schema) (name *Attribute) {
	best := len(shape.NameWords)
	r.root.each(func(a *Attribute) {
		rank := slices.Index(shape.NameWords, shape.Fold(a.source))
		if slices.ContainsFunc(r.nouns, func(noun string) bool { return shape.Fold(a.source) == shape.Fold(noun)+"name" }) && rank < 0 {
			rank = 1 // such as team_name
		}
		isOwn := a.parent == r.root || a.parent != nil && a.parent.parent == r.root && shape.Fold(a.parent.source) == "metadata"
		if rank >= 0 && rank < best && isOwn && canName(a, rank) && holds(item, a.ReadPath()) {
			name, best = a, rank
		}
	})
	return name
}

// canName asks more of all words but the first, since objects often have such a property beside their name.
func canName(a *Attribute, rank int) bool {
	return a.Type == decl.String && a.Send&decl.OnCreate != 0 && !a.Sensitive && a.Limits.OneOf == nil && (a.Mode == decl.Required || a.Mode == decl.Optional && rank == 0)
}

// canAlwaysList reports a list whose required parameters every configuration fills.
func (r *resourceScope) canAlwaysList() bool {
	return r.List != nil && !slices.ContainsFunc(r.List.Params, func(p Param) bool {
		a := p.Attribute.Attribute
		if a == nil || p.In == decl.InCookie {
			return false
		}
		if slices.Contains(r.ListArguments, a) {
			return a.Mode == decl.Required
		}
		return a.Mode != decl.Required && a.Fallback == "" && a.Default == ""
	})
}
