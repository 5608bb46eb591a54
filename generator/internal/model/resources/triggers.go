package resources

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file decides which change makes which call of an update.

// updatesByOneCall reports an update that sends the whole object, whatever has changed.
func (r *resourceScope) updatesByOneCall() bool { return len(r.updates) == 1 && r.updates[0].isPlain() }

// addresses reports an attribute that says which object a call is for.
func (r *resourceScope) addresses(a *model.Attribute) bool {
	return r.Create.Fills(a) || slices.Contains(address(r.Read), model.Ref{Attribute: a}) || slices.Contains(attributes.Refs(r.mapped.Identity, r.ScalarRef), model.Ref{Attribute: a})
}

// concerns lists the attributes that a call is there to change, apart from those in its view.
func (r *resourceScope) concerns(c *stepCall) []*model.Attribute {
	if c.mapped.Changed != nil {
		return attributesOf(attributes.Refs(c.mapped.Changed, r.Ref))
	}
	if each := c.Collection(); each != nil {
		return []*model.Attribute{each}
	}
	sent := slices.DeleteFunc(c.Named(), r.addresses)
	if c.view != nil || slices.ContainsFunc(sent, (*model.Attribute).Input) {
		return slices.DeleteFunc(sent, func(a *model.Attribute) bool { return !a.Input() }) // such as a version, which only goes along
	}
	if len(sent) == 0 {
		for _, condition := range c.When {
			sent = append(sent, attributesOf([]model.Ref{condition.Attribute})...)
		}
	}
	return sent
}

func attributesOf(refs []model.Ref) (attributes []*model.Attribute) {
	for _, ref := range refs {
		if ref.Attribute != nil {
			attributes = append(attributes, ref.Attribute)
		}
	}
	return attributes
}

// openToCalls makes arguments of what further calls change. Overrides come after it, and have the last word.
func (r *resourceScope) openToCalls() {
	for _, c := range r.creates[1:] {
		if each := c.Collection(); each != nil && !each.Input() {
			r.open(each)
			each.Replace = true
		}
	}
	if r.updatesByOneCall() {
		return
	}
	for _, c := range r.updates {
		c.concerns = r.concerns(c)
		for _, a := range c.concerns {
			r.open(a)
		}
	}
}

// open lets users set an attribute, and change it in place.
func (r *resourceScope) open(a *model.Attribute) {
	wasComputed := !a.Input()
	a.Each(func(below *model.Attribute) {
		if below == a && wasComputed || wasComputed && (below.Schema == nil || !below.Schema.ReadOnly) {
			below.Mode, below.Stable = decl.Optional, false
		}
		if below.Input() && !below.Trigger { // no request carries that, so neither a create nor an import makes the call
			below.Send, below.Replace = below.Send|decl.OnCall, false
		}
	})
	for up := a.Parent; up != r.Root; up = up.Parent {
		for _, sibling := range up.Attributes {
			sibling.Replace = sibling.Replace || up.Replace && sibling.Input() && sibling.Send&decl.OnCall == 0
		}
		up.Send, up.Replace = up.Send|decl.OnCall, false
		if !up.Input() {
			up.Mode = decl.Optional
		}
	}
}

// settleCalls runs once the attributes are final.
func (r *resourceScope) settleCalls() {
	r.checkNamedWhole()
	for _, c := range r.creates[min(1, len(r.creates)):] {
		r.spellView(c)
	}
	for i, c := range r.updates {
		if i > 0 {
			c.Style = c.style()
		} else if !r.mapped.UpdateStyle.Given() {
			r.UpdateStyle = c.style()
		}
	}
	if r.mapped.UpdateStyle.Value == "json_patch" && r.Update != nil && !r.Update.PatchOp && !strings.Contains(r.Update.ContentType, "json-patch") {
		r.Update.ContentType = "application/json-patch+json"
	}
	if len(r.updates) > 0 && !r.updatesByOneCall() {
		r.assignTriggers()
	}
}

var updateStyles = map[string]decl.UpdateStyle{"merge_patch": decl.MergePatch, "json_patch": decl.JSONPatch}

func (c *stepCall) style() decl.UpdateStyle {
	switch {
	case c.API.TakesJSONPatch():
		return decl.JSONPatch
	case c.Method == http.MethodPatch && c.Listing == nil:
		return decl.MergePatch
	}
	return decl.FullUpdate
}

// carried lists the attributes at the root that the call's view has.
func (r *resourceScope) carried(c *stepCall) []*model.Attribute {
	return slices.DeleteFunc(r.Root.Pieces(), func(a *model.Attribute) bool { return a.Send&decl.OnUpdate == 0 || !c.has(a) })
}

func (c *stepCall) has(a *model.Attribute) bool {
	p := shape.Property(c.view, a.Property().Wire)
	return p != nil && !p.Schema.ReadOnly
}

// spellView gives a further call of a create the parts that its view has. What no update sends too, only a create can.
func (r *resourceScope) spellView(c *stepCall) {
	for _, a := range r.carried(c) {
		part := model.BodyPart{BodyPart: decl.BodyPart{At: slices.Concat(c.RequestEnvelope, a.WirePath())}, Attribute: model.Ref{Attribute: a}}
		if c.Part != nil && !a.Parent.Loose {
			part = model.BodyPart{BodyPart: decl.BodyPart{At: c.RequestEnvelope}, Attribute: r.Ref(c.mapped.From)}
		}
		if c.Part != nil && a.Parent.Loose {
			part.At = slices.Concat(c.RequestEnvelope, a.WirePath()[min(len(c.Part), len(a.WirePath())):])
		}
		c.Body = slices.Insert(c.Body, 0, part)
		if a.Send&decl.OnCall == 0 && !slices.ContainsFunc(r.updates, func(update *stepCall) bool { return update.has(a) }) {
			a.Send, a.Replace = a.Send&decl.OnCreate, a.Input()
		}
	}
	c.Part, c.RequestEnvelope = nil, nil
}

// assignTriggers gives an attribute that several calls send to the one that sends most, unless that leaves another with none.
func (r *resourceScope) assignTriggers() {
	triggers := r.candidates()
	byBreadth := slices.Clone(r.updates)
	slices.SortStableFunc(byBreadth, func(a, b *stepCall) int { return len(triggers[b]) - len(triggers[a]) })
	breadth := map[*stepCall]int{}
	for i, c := range byBreadth {
		breadth[c] = len(triggers[c])
		for _, broader := range byBreadth[:i] {
			if broader.view == nil || broader.mapped.Changed != nil || breadth[broader] == breadth[c] || !c.sendsAny(triggers[c]) {
				continue
			}
			if own := without(triggers[c], triggers[broader]); len(own) > 0 && c.view != nil && c.mapped.Changed == nil {
				triggers[c] = own
			} else if left := without(triggers[broader], triggers[c]); len(left) > 0 {
				r.yield(broader, triggers[c])
				triggers[broader] = left
			}
		}
	}
	for _, c := range r.updates {
		for _, a := range triggers[c] {
			c.Changed = append(c.Changed, model.Ref{Attribute: a})
		}
		if c.Changed == nil {
			r.Found.Errorf(c.mapped.Path.Pos, "no change of an argument would make the call %s %s; say what it sends with body or from, "+
				"or when it is due with changed or when", c.Method, c.Path)
		}
	}
}

// candidates lists, for each call, the arguments whose change could make it, and settles what the call carries.
func (r *resourceScope) candidates() map[*stepCall][]*model.Attribute {
	all := map[*stepCall][]*model.Attribute{}
	unclaimed := r.unclaimed()
	for _, c := range r.updates {
		carried := r.carried(c)
		if c.view != nil && c.Part == nil {
			carried, unclaimed = append(carried, unclaimed...), nil
		}
		for _, a := range carried {
			c.Carries = append(c.Carries, model.Ref{Attribute: a})
			if p := shape.Property(c.view, a.Property().Wire); p != nil && p.Required && c.style() != decl.FullUpdate {
				a.Property().Send |= decl.OnEveryUpdate
			}
		}
		switch {
		case c.mapped.Changed != nil:
			carried = nil
		case c.Part != nil && !slices.ContainsFunc(carried, func(a *model.Attribute) bool { return a.Parent.Loose }):
			carried = attributesOf([]model.Ref{r.Ref(c.mapped.From)})
		}
		all[c] = slices.DeleteFunc(append(carried, without(c.concerns, carried)...), func(a *model.Attribute) bool { return !a.Input() || a.Replace })
	}
	for _, a := range unclaimed {
		r.Found.Warnf(r.updates[0].mapped.Path.Pos, "no call of the update sends %s; name it under the body or the changed of one", mapping.JoinPath(a.PropertyPath()))
	}
	return all
}

// unclaimed lists what an update is to send, or to be run by, and what no call has a place for. The first call with a view takes it.
func (r *resourceScope) unclaimed() []*model.Attribute {
	return slices.DeleteFunc(r.Root.Pieces(), func(a *model.Attribute) bool {
		wanted := a.Send&decl.OnUpdate != 0
		a.Each(func(below *model.Attribute) { wanted = wanted || below.Trigger })
		return !wanted || slices.ContainsFunc(r.updates, func(c *stepCall) bool { return c.has(a) || slices.Contains(c.concerns, a) })
	})
}

// sendsAny is false for a call that only reacts to a change, such as a stop before a resize.
func (c *stepCall) sendsAny(attributes []*model.Attribute) bool {
	return slices.ContainsFunc(attributes, func(a *model.Attribute) bool { return c.view != nil || slices.Contains(c.Named(), a) })
}

// yield takes what another call changes out of a partial update. A full one has to repeat it.
func (r *resourceScope) yield(c *stepCall, attributes []*model.Attribute) {
	if c.Style != decl.FullUpdate || c.Operation == r.Update && r.UpdateStyle != decl.FullUpdate {
		c.Carries = slices.DeleteFunc(c.Carries, func(ref model.Ref) bool {
			return slices.Contains(attributes, ref.Attribute) && ref.Send&decl.OnEveryUpdate == 0
		})
	}
}

func without(all, unwanted []*model.Attribute) []*model.Attribute {
	return slices.DeleteFunc(slices.Clone(all), func(a *model.Attribute) bool { return slices.Contains(unwanted, a) })
}
