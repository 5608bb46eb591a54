package verify

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// argument is a value that is judged as one: anything that users can set but a single object.
type argument struct {
	*description.Attribute
	path string
	// top is the attribute at the root that holds it.
	top *description.Attribute
	// place is where reads have it. returned is false if the mapping says that they do not.
	place    []string
	returned bool
	// loose marks a value that the server may give back in any form, or hide.
	loose bool
	// addresses marks a part of the identity, or the name of another object.
	addresses bool
	// lasting marks a value that calls can only change, so that it stays when the argument is removed.
	lasting bool
}

// collector gathers the arguments of one resource.
type collector struct {
	*description.Resource
	mapped *model.Resource
	real   bool
	// modelled has the model's attributes by path. It lacks those that an overlay adds.
	modelled map[string]*model.Attribute
	all      []*argument
}

func argumentsOf(r *description.Resource, m *model.Resource, real bool) []*argument {
	c := &collector{Resource: r, mapped: m, real: real, modelled: map[string]*model.Attribute{}}
	if m != nil {
		c.index(m.Attributes)
	}
	for _, a := range r.Attributes {
		c.visit(argument{Attribute: a, path: a.Name, top: a, returned: true})
	}
	return c.all
}

func (c *collector) index(attributes []*model.Attribute) {
	for _, a := range attributes {
		c.modelled[a.Path()] = a
		c.index(a.Attributes)
	}
}

// visit takes an attribute with what it inherits from the object around it.
func (c *collector) visit(a argument) {
	source := cmp.Or(c.modelled[a.path], &model.Attribute{})
	a.returned = (a.returned || source.ReadFromTop) && !a.Unread
	a.loose = a.loose || a.Sensitive || source.Normalized || source.Equivalent != nil || a.Reference != ""
	for _, child := range a.Attributes {
		inner := a
		inner.Attribute, inner.path = child, a.path+"."+child.Name
		c.visit(inner)
	}
	if a.Settable() && !a.Local && !a.WriteOnly && len(a.Attributes) == 0 && (!a.Position || !c.real) {
		c.add(a)
	}
}

func (c *collector) add(a argument) {
	if source := c.modelled[a.path]; source != nil {
		a.place, a.lasting = source.ReadPath(), isLasting(c.mapped, source) || !c.real && c.specForbidsClearing(a.top)
	}
	a.returned = a.returned && len(a.place) > 0 && c.modelled[a.path].Collection == ""
	a.addresses = a.Reference != "" || slices.Contains(c.ParentAttributes, a.path) ||
		slices.ContainsFunc(c.Identity, func(part description.Identity) bool { return part.Attribute == a.path })
	c.all = append(c.all, &a)
}

// specForbidsClearing holds for a property that a patch may make neither null nor empty, and that has no default to go back to.
// The mock obeys the spec, so it keeps the value whatever a provider does. Only a real server can show a way.
func (c *collector) specForbidsClearing(top *description.Attribute) bool {
	source := c.modelled[top.Name]
	if source == nil || c.mapped.UpdateStyle != decl.MergePatch || source.Nullable || source.Clear+source.Default+source.APIDefault != "" {
		return false
	}
	_, fitsEmpty := sample.Fitting(top, "")
	return top.Element == nil && (top.Type != description.String || !fitsEmpty || top.Format != "")
}
