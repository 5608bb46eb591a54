package simulation

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// This file has the API whose objects shift one another in one list. They also take the provider's default labels, and have a known
// value for an unset note.

const (
	rankedKind resourceKind = "entry"

	usualNote = "plain"
)

type ranked struct {
	*manyServer
	world    *manyWorld
	updating updating
	// refusesGaps says that a position beyond the end is an error. Otherwise it stands for the end.
	refusesGaps bool
}

func drawRanked(t *rapid.T, s *manyServer) service {
	return &ranked{manyServer: s, updating: pick(t, deepPatch, put), refusesGaps: oneIn(t, 3)}
}

func (r *ranked) String() string {
	return fmt.Sprintf("positions; %s; refuses a position beyond the end: %t", r.updating, r.refusesGaps)
}

func (r *ranked) declare() []*engine.Resource {
	note, position, labels := argument("note", engine.Optional), argument("position", engine.Optional), argument("labels", engine.Optional)
	note.Unset, note.APIDefault = show(usualNote), show(usualNote)
	position.Type, position.Position = engine.Integer, true
	labels.Type, labels.Element, labels.Unset, labels.Fallback = engine.Map, &engine.Attribute{}, "{}", defaultLabels
	entries := &engine.Resource{
		Name: string(rankedKind), Identity: []string{idProperty}, Carried: []string{carriedProperty},
		Attributes: []engine.Attribute{{Name: idProperty, Wire: idProperty, Stable: true}, argument("name", engine.Required), note, position, labels},
		Create:     operation(http.MethodPost, ""), Read: operation(http.MethodGet, idProperty), Update: operation(http.MethodPut, idProperty),
		Delete: operation(http.MethodDelete, idProperty), List: operation(http.MethodGet, ""), Lookup: &engine.Lookup{Attribute: "name"},
	}
	if entries.List.Listing = (&engine.Listing{}); r.updating != put {
		entries.Update, entries.UpdateStyle = operation(http.MethodPatch, idProperty), engine.MergePatch
	}
	return []*engine.Resource{entries}
}

func (*ranked) callOf(r request) call {
	if r.method == http.MethodGet && r.path == collection {
		return listCall
	}
	return callsByMethod[r.method]
}

func (r *ranked) act(a *attempt) answer {
	id := strings.TrimPrefix(a.path, collection+"/")
	switch c, it := r.callOf(a.request), r.items.find(rankedKind, id); {
	case c == listCall:
		listed := []any{}
		for _, it := range r.shown() {
			listed = append(listed, withID(it))
		}
		return jsonAnswer(http.StatusOK, listed)
	case c == readCall:
		if it = r.shown().find(rankedKind, id); it != nil {
			return jsonAnswer(http.StatusOK, withID(it))
		}
	case c == createCall:
		return r.write(a, &item{kind: rankedKind, id: r.next("id"), owner: a.who}, nil)
	case it == nil:
	case c == deleteCall:
		if a.fault.mishap != doesNothing {
			r.beforeWrite(a)
			r.note(a, it, nil, false)
			r.place(it, nil)
		}
		return answer{status: http.StatusNoContent}
	case a.method == http.MethodPut:
		return r.write(a, it, object{"position": it.values["position"]})
	default:
		return r.write(a, it, it.values)
	}
	return notFound()
}

func (r *ranked) write(a *attempt, it *item, base object) answer {
	others := r.items.where(func(other *item) bool { return other != it })
	values := members(mergePatch(mergePatch(object{"position": float64(len(others))}, base), parse(a.body)))
	if values["note"] == nil {
		values["note"] = usualNote
	}
	if isZero(values["labels"]) {
		delete(values, "labels")
	}
	switch position, _ := values["position"].(float64); {
	case slices.ContainsFunc(others, func(other *item) bool { return other.values["name"] == values["name"] }):
		return refusal(http.StatusConflict, "the name is taken")
	case r.refusesGaps && int(position) > len(others):
		count("a position that is refused")
		return refusal(http.StatusBadRequest, "the list is shorter")
	case a.fault.mishap == doesNothing:
		return jsonAnswer(http.StatusOK, with(values, idProperty, it.id))
	}
	r.beforeWrite(a)
	r.noteUnlessPlaced(a, it, values)
	r.place(it, values)
	return jsonAnswer(http.StatusOK, withID(it))
}

// noteUnlessPlaced spares the judge a move towards the configured position, whichever instance makes it.
func (r *ranked) noteUnlessPlaced(a *attempt, it *item, values object) {
	i := slices.IndexFunc(r.world.instances, func(i *instance) bool { return i.address == it.owner })
	if it.values != nil && i >= 0 && r.world.instances[i].arguments != nil {
		wanted, _ := r.world.instances[i].arguments["position"].(float64)
		if given := values["position"]; given == wanted || given == min(wanted, float64(len(r.items)-1)) {
			values = with(values, "position", it.values["position"])
		}
	}
	if it.owner != a.who && equal(values, it.values) {
		count("a move back into place")
		return
	}
	r.note(a, it, values, false)
}

// place takes the item out for nil.
func (r *ranked) place(it *item, values object) {
	r.items = r.items.where(func(other *item) bool { return other != it })
	if it.values = values; values != nil {
		position, _ := values["position"].(float64)
		r.items = slices.Insert(r.items, min(int(position), len(r.items)), it)
	}
	for position, it := range r.items {
		it.values = with(it.values, "position", float64(position))
	}
}

func (r *ranked) start(w *manyWorld) {
	r.world = w
	for n := range 5 {
		w.instances = append(w.instances, &instance{address: fmt.Sprint("entry", n), kind: rankedKind})
	}
	for range 5 {
		r.edit(w)
	}
}

func drawLabels(t *rapid.T) any {
	return pick[any](t, nil, object{"env": "red"}, object{"env": "blue", "team": "red"}, object{"app": "green"}, object{})
}

// edit keeps the positions without gaps.
func (r *ranked) edit(w *manyWorld) {
	i := pickEvenly(w.t, w.instances)
	order := slices.DeleteFunc(slices.Clone(w.instances), func(i *instance) bool { return i.arguments == nil })
	slices.SortFunc(order, func(a, b *instance) int {
		return int(a.arguments["position"].(float64) - b.arguments["position"].(float64))
	})
	switch name := pickEvenly(w.t, []string{"position", "note", "labels", defaultLabels, "position", "block"}); {
	case i.arguments == nil || name == "position":
		i.arguments = with(i.arguments, "name", i.address)
		order = slices.DeleteFunc(order, func(other *instance) bool { return other == i })
		order = slices.Insert(order, rapid.IntRange(0, len(order)).Draw(w.t, ""), i)
	case name == "block":
		i.arguments, order = nil, slices.DeleteFunc(order, func(other *instance) bool { return other == i })
	case name == "note":
		i.arguments = with(i.arguments, name, pick[any](w.t, "red", nil, usualNote))
	case name == "labels":
		i.arguments = with(i.arguments, name, drawLabels(w.t))
	default:
		w.defaultLabels = drawLabels(w.t)
		w.tell("default labels %s", show(w.defaultLabels))
	}
	for position, i := range order {
		i.arguments = with(i.arguments, "position", float64(position))
	}
}

func (r *ranked) makeWay(i *instance) {
	for _, it := range r.items.where(func(it *item) bool { return it.owner == "" && it.values["name"] == i.address }) {
		r.place(it, nil)
	}
}

func (r *ranked) drawOutsideChange(t *rapid.T, waiting *step) func() {
	position := float64(rapid.IntRange(0, len(r.items)).Draw(t, ""))
	if len(r.items) == 0 || oneIn(t, 6) {
		return func() {
			count("somebody else's object")
			r.place(&item{kind: rankedKind, id: r.next("id")}, object{"name": r.next(theirs), "note": theirs, "position": position})
			r.tell("somebody makes an object: %s", r.items)
		}
	}
	it, name := pickEvenly(t, r.items), pickEvenly(t, []string{"note", "labels", "position", "delete", carriedProperty})
	if waiting != nil {
		name = carriedProperty
	}
	return func() {
		if it.values == nil {
			return
		}
		r.setOutside(it, map[string]func(object) object{
			"note": setting(name, theirs), carriedProperty: setting(name, theirs), "position": setting(name, position), "delete": deleting,
			"labels": setting(name, with(it.values[name], pickedLabel(position), theirs)),
		}[name])
		r.place(it, it.values)
	}
}

func pickedLabel(n float64) string { return []string{"env", theirs}[int(n)%2] }

func (r *ranked) drawFaults(t *rapid.T, s *step) []fault {
	if s == nil || oneIn(t, 3) {
		return []fault{drawReadFault(t, readCall)}
	}
	return []fault{drawWriteFault(t, s.drawWriteCall(t), doubtfulWrites)}
}

func (*ranked) idOf(_ resourceKind, value any) string { return asText(members(value)[idProperty]) }

func (r *ranked) meant(arguments object) object {
	labels := object{}
	maps.Copy(labels, members(r.defaultLabels))
	maps.Copy(labels, members(arguments["labels"]))
	return with(members(mergePatch(object{"note": usualNote}, arguments)), "labels", labels)
}

func (*ranked) holds(_ string, wanted, actual any) bool {
	return equal(wanted, actual) || isZero(wanted) && actual == nil
}

func (*ranked) mayNotPlan(*instance) bool { return false }

// mayFail allows for a name that a create has left behind after a lost answer.
func (r *ranked) mayFail(s *step, _ []*step) bool {
	return slices.ContainsFunc(r.items, func(it *item) bool { return it.owner == "" && it.values["name"] == s.address })
}

// judgeOrder asks for the configured order after one apply, unless somebody else's object stands among the configured ones.
func (r *ranked) judgeOrder() {
	if slices.ContainsFunc(r.items, func(it *item) bool { return it.owner == "" }) {
		return
	}
	count("judged: an order")
	for _, i := range r.world.instances {
		for _, it := range r.world.owned(i) {
			if !equal(it.values["position"], i.arguments["position"]) {
				r.violate("4: one apply did not leave the configured order", "%s", r.items)
			}
		}
	}
}
