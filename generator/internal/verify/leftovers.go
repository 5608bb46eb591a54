package verify

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// collection is what was at the address of a resource's create before verify made anything there.
type collection struct {
	resource string
	at       address
	before   []any
	// whole says that the list was read to its end.
	whole bool
	// showsNew is set once the list has shown a new object. Until then an empty one proves nothing.
	showsNew bool
}

func (c *collection) had(m *model.Resource, id string) bool {
	return slices.ContainsFunc(c.before, func(old any) bool { return idOf(m, old) == id })
}

// idOf is empty for an item that does not show it.
func idOf(m *model.Resource, item any) string {
	if id := ownID(m); id.Attribute != nil && len(id.ReadPath()) > 0 && jsonv.IsContainer(item) {
		item = jsonv.Find(item, id.ReadPath())
	}
	if item == nil || jsonv.IsContainer(item) {
		return ""
	}
	if id := ownID(m); id.Attribute != nil {
		return jsonv.IDInName(jsonv.PlainText(item), id.Collection)
	}
	return jsonv.PlainText(item)
}

func (s Subject) isLabelled(value any) bool {
	text, label := shape.Fold(jsonv.Text(value)), shape.Fold(s.Label)
	return strings.Contains(text, label) || strings.Contains(text, abridged(label))
}

// isNew holds for a value that no object of a resource had before, as far as whole lists show.
func (r *Runner) isNew(m *model.Resource, value any) bool {
	known := false
	for _, c := range r.collections {
		if c.resource == m.Name && (!c.whole || slices.ContainsFunc(c.before, func(old any) bool { return shows(old, value) })) {
			return false
		}
		known = known || c.resource == m.Name
	}
	return known
}

// newcomers lists the objects that a collection did not have before.
func (r *Runner) newcomers(ctx context.Context, c *collection) (items []any, whole bool) {
	m := r.Model.Resource(c.resource)
	items, whole = r.listAt(ctx, m, c.at)
	items = slices.DeleteFunc(items, func(item any) bool {
		if id := idOf(m, item); id != "" && c.whole {
			return c.had(m, id)
		}
		return !r.isLabelled(item)
	})
	c.showsNew = c.showsNew || len(items) > 0
	return items, whole && c.whole
}

// sweep deletes the objects of this run that no state has.
func (r *Runner) sweep(ctx context.Context, c *collection) {
	m := r.Model.Resource(c.resource)
	items, _ := r.newcomers(ctx, c)
	for _, item := range items {
		if _, isOther := r.naming(m, item); r.isLabelled(item) && !isOther || r.made[m.Name+" "+idOf(m, item)] {
			r.remove(ctx, m, c.at, item)
		}
	}
}

// remove deletes the object that an answer shows, and reports whether it has gone. The answer may be of something else, so the read has to show the label.
func (r *Runner) remove(ctx context.Context, m *model.Resource, at address, item any) bool {
	id := idOf(m, item)
	at = at.with(ownID(m), id)
	for _, a := range m.Attributes {
		if value := jsonv.Find(item, a.ReadPath()); len(a.ReadPath()) > 0 && value != nil && a != ownID(m).Attribute {
			at.values[a.Name] = jsonv.PlainText(value)
		}
	}
	if id == "" || m.Read == nil || !r.made[m.Name+" "+id] && !r.showsLabel(ctx, m, at) {
		return false
	}
	for _, op := range m.Delete.Calls() {
		if op.ContentType == "" || op.Body != nil {
			_, _ = r.wire.Send(ctx, withBody(r.request(op, at), op, item)) // the read tells
		}
	}
	return slices.Contains([]int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusGone}, r.ask(ctx, m.Read, at).Status)
}

func (r *Runner) showsLabel(ctx context.Context, m *model.Resource, at address) bool {
	answer := parse(r.ask(ctx, m.Read, at).Answer)
	_, isOther := r.naming(m, jsonv.Find(answer, m.Read.ResponseEnvelope))
	return r.isLabelled(answer) && !isOther
}

// leftovers compares each collection with what it was. For a resource without a whole list, it has to go by what its sessions could not delete.
func (r *Runner) leftovers(ctx context.Context) (left []string) {
	r.removeLost(ctx)
	r.noteUnread()
	exact, left := map[string]bool{}, r.unanswered
	for _, key := range slices.Backward(r.visited) {
		c := r.collections[key]
		r.sweep(ctx, c)
		r.report.Changed = append(r.report.Changed, r.changedStrangers(ctx, c)...)
		items, whole := r.newcomers(ctx, c)
		wasExact, isCounted := exact[c.resource]
		exact[c.resource] = (wasExact || !isCounted) && (whole && c.showsNew || r.isLabelled(key) && len(items) == 0)
		for _, item := range items {
			left = append(left, r.describeLeft(r.Model.Resource(c.resource), item))
		}
	}
	for resource, all := range r.unremoved {
		if !exact[resource] {
			left = append(left, all...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(left)))
}

// changedStrangers describes the objects from before the run whose arguments are no longer the same. It has no value, which may be a secret.
func (r *Runner) changedStrangers(ctx context.Context, c *collection) (all []string) {
	m, now := r.Model.Resource(c.resource), map[string]any{}
	if len(c.before) == 0 || ownID(m).Attribute == nil || ownID(m).Sensitive {
		return nil
	}
	items, _ := r.listAt(ctx, m, c.at)
	for _, item := range items {
		now[idOf(m, item)] = item
	}
	for _, old := range c.before {
		id := idOf(m, old)
		for _, a := range m.Attributes {
			isCompared := id != "" && now[id] != nil && !r.isLabelled(old) && a.Input() && a.ReadPath() != nil && !shape.ChangeStamp(a.Name)
			if isCompared && !same(jsonv.Find(old, a.ReadPath()), jsonv.Find(now[id], a.ReadPath())) {
				all = append(all, fmt.Sprintf("%s_%s %s has another %s", r.Model.Name, m.Name, id, a.Name))
			}
		}
	}
	return all
}

func (r *Runner) describeLeft(m *model.Resource, item any) string {
	text := r.Model.Name + "_" + m.Name + " " + idOf(m, item)
	if idOf(m, item) == "" || ownID(m).Sensitive {
		text = r.unnamed(m)
	}
	if !r.isLabelled(item) && !r.made[m.Name+" "+idOf(m, item)] {
		text += ", which has appeared during the run and may be someone else's"
	}
	return text
}

// leave notes an object that may still exist.
func (r *Runner) leave(resource, what string) {
	if r.Real {
		r.unremoved[resource] = append(r.unremoved[resource], what)
	}
}

func (r *Runner) unnamed(m *model.Resource) string {
	return fmt.Sprintf("%s_%s with a name that starts with %s", r.Model.Name, m.Name, r.Label)
}

func shows(item, value any) (found bool) {
	eachScalar(item, "", func(name string, scalar any) {
		found = found || same(scalar, value) && (name == "" || guess.EndsInID(name) || scalar == jsonv.PlainText(scalar))
	})
	return found
}
