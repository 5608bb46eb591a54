package resources

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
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
func (r *resourceScope) impliedLookup() *model.Lookup {
	item := r.List.ItemSchema()
	if len(r.Identity) == 0 || !shape.Structured(item) || !r.canAlwaysList() {
		return nil
	}
	id := r.Identity[len(r.Identity)-1]
	if id.Attribute == nil || id.Mode == decl.Required || !calls.Holds(item, id.ReadPath()) {
		return nil
	}
	name := r.namingArgument(item)
	if name == nil {
		return nil
	}
	for _, a := range r.Root.Attributes {
		a.NameScope = a.Input() && (a.Fallback != "" && a.Element == nil || slices.Contains(r.Identity[:len(r.Identity)-1], model.Ref{Attribute: a}))
	}
	return &model.Lookup{Attribute: model.Ref{Attribute: name}}
}

func (r *resourceScope) namingArgument(item *api.Schema) (name *model.Attribute) {
	best := len(shape.NameWords)
	r.Root.Each(func(a *model.Attribute) {
		rank := slices.Index(shape.NameWords, shape.Fold(a.Source))
		if slices.ContainsFunc(r.Nouns, func(noun string) bool { return shape.Fold(a.Source) == shape.Fold(noun)+"name" }) && rank < 0 {
			rank = 1 // such as team_name
		}
		isOwn := a.Parent == r.Root || a.Parent != nil && a.Parent.Parent == r.Root && shape.Fold(a.Parent.Source) == "metadata"
		if rank >= 0 && rank < best && isOwn && canName(a, rank) && calls.Holds(item, a.ReadPath()) {
			name, best = a, rank
		}
	})
	return name
}

// canName asks more of all words but the first, since objects often have such a property beside their name.
func canName(a *model.Attribute, rank int) bool {
	return a.Type == decl.String && a.Send&decl.OnCreate != 0 && !a.Sensitive && a.Limits.OneOf == nil && (a.Mode == decl.Required || a.Mode == decl.Optional && rank == 0)
}

// canAlwaysList reports a list whose required parameters every configuration fills.
func (r *resourceScope) canAlwaysList() bool {
	return r.List != nil && !slices.ContainsFunc(r.List.Params, func(p model.Param) bool {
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
