package resources

import (
	"regexp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file is for objects that have a resource name, such as shelves/1, and no id. Their id is the end of that name.

// endOfName is the read's own parameter, if that is such an id.
func (r *resourceScope) endOfName() *api.Param {
	own := r.Read.API.OwnParam()
	if own == nil || !own.EndsName || r.Singleton || r.picks() || !shape.EndsInParam(r.Read.Path) || r.Namesake(api.Param{Name: "name"}) == nil {
		return nil
	}
	return own
}

// choosesID reports the parameter or the property by which a create takes that id.
func (r *resourceScope) choosesID(name string) bool {
	own := r.endOfName()
	return own != nil && shape.Fold(name) == shape.Fold(shape.Singular(own.Collection))+"id"
}

// idInName fills the read's own parameter. It is nil unless that is the end of the name.
func (r *resourceScope) idInName(p api.Param) *model.Attribute {
	if own := r.endOfName(); own == nil || own.Name != p.Name || r.Aliased(p) {
		return nil
	}
	if i := slices.IndexFunc(r.Root.Attributes, func(a *model.Attribute) bool { return r.choosesID(a.Source) }); i >= 0 {
		return r.Root.Attributes[i]
	}
	id := r.Namesake(api.Param{Name: "id"})
	if id == nil {
		id = r.NewParam(p)
		id.Mode, id.Label, id.Limits, id.Description = decl.Computed, "id", decl.Limits{}, "The last segment of `name`."
	}
	return id
}

var (
	givenByUsers = regexp.MustCompile(`(?i)^required\.|caller-specified|(provided|specified|chosen) by the (client|caller|user)`)
	givenByAPI   = regexp.MustCompile(`(?i)output.only|ignored (when|on|during) creat|^identifier\.`)
)

// settleName reads the id from the name, and leaves the name and the entity tag to the server.
func (r *resourceScope) settleName() {
	own := r.endOfName()
	if own == nil {
		return
	}
	id, name := r.Read.Params[len(r.Read.API.PathParams())-1].Attribute.Attribute, r.Namesake(api.Param{Name: "name"})
	if id == nil || id == name || id.Wire != "" && !id.Unread {
		return
	}
	id.ReadAt, id.Unread = decl.Path{name.Wire}, false
	isChosen := name.Mode == decl.Required || givenByUsers.MatchString(name.Description)
	if name.Input() && (id.Input() || !isChosen || givenByAPI.MatchString(name.Description)) {
		name.Mode, name.Send, name.Limits = decl.Computed, 0, decl.Limits{}
	}
	name.Stable, name.Replace = !name.Input(), name.Input()
	if tag := r.Namesake(api.Param{Name: "etag"}); tag != nil && tag.Mode == decl.Optional && tag.Send&decl.OnUpdate != 0 {
		tag.Mode, tag.Send = decl.Computed, decl.OnUpdate|decl.OnEveryUpdate
	}
}
