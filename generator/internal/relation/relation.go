// Package relation finds the arguments of a resource that name objects of other resources. Where the evidence fits
// several resources equally, it names none.
package relation

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Reference says that an argument takes its value from an object of another resource.
type Reference struct {
	// Path is the argument's Terraform names, joined by dots. A collection adds no part, so the argument may be a
	// list of such values, or lie within a list of objects.
	Path string
	// Resource is named without the provider's prefix, and Attribute is the path of what supplies the value there.
	// That may be an integer where the argument is a string.
	Resource, Attribute string
}

// source is the attribute of a resource that supplies a value.
type source struct {
	resource  *model.Resource
	attribute *model.Attribute
}

// Of lists the references of a resource, in the order of its attributes. The mapping outranks the API's paths, and
// those outrank names.
func Of(p *model.Provider, r *model.Resource) []Reference {
	var found []Reference
	positions := byPosition(p, r)
	for _, a := range arguments(r.Attributes) {
		from, settled := declared(p, r, a)
		if !settled {
			from, settled = positions[a]
		}
		if !settled {
			from = byName(p, r, a)
		}
		if from.attribute != nil && !liesIn(p, from.resource, r) && fits(a, from.attribute) {
			found = append(found, Reference{a.Path(), from.resource.Name, from.attribute.Path()})
		}
	}
	return found
}

// liesIn reports whether a resource is r, or has r among its parents. Its objects cannot exist before r's.
func liesIn(p *model.Provider, inner, r *model.Resource) bool {
	for range p.Resources {
		if inner == nil || inner == r || inner.Parent == nil {
			break
		}
		inner = p.Resource(inner.Parent.Resource)
	}
	return inner == r
}

// arguments lists the inputs, at any depth, that hold a string or an integer, or a list or set of them.
func arguments(attributes []*model.Attribute) []*model.Attribute {
	var all []*model.Attribute
	for _, a := range attributes {
		if !a.Input() {
			continue
		}
		if kind := single(a).Type; kind == decl.String || kind == decl.Integer || kind == decl.Number {
			all = append(all, a)
		}
		all = append(all, arguments(a.Members())...)
	}
	return all
}

// single is the attribute that describes one value of an argument.
func single(a *model.Attribute) *model.Attribute {
	if a.Type == decl.List || a.Type == decl.Set {
		return a.Element
	}
	return a
}

func declared(p *model.Provider, r *model.Resource, a *model.Attribute) (source, bool) {
	for _, holder := range []*model.Attribute{a, single(a)} {
		if holder.Reference != nil {
			other := p.Resource(holder.Reference.Resource)
			return source{other, ownID(other)}, true
		}
	}
	if r.Parent == nil {
		return source{}, false
	}
	index := slices.Index(r.Parent.Attributes, model.Ref{Attribute: a})
	if index < 0 {
		return source{}, false
	}
	parent := p.Resource(r.Parent.Resource)
	return source{parent, parent.Identity[index].Attribute}, true
}

// ownID is the last part of a resource's identity, or nil.
func ownID(r *model.Resource) *model.Attribute {
	if r == nil || len(r.Identity) == 0 {
		return nil
	}
	return r.Identity[len(r.Identity)-1].Attribute
}

// fits reports whether an argument can take the values of an attribute. Terraform writes an integer as a string where needed.
func fits(argument, supplier *model.Attribute) bool {
	taker := single(argument)
	if taker.Type == decl.String {
		return supplier.Type == decl.String || supplier.Type == decl.Integer && taker.Format == ""
	}
	return supplier.Type == decl.Integer || supplier.Type == decl.Number
}
