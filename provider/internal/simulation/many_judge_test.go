package simulation

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// The judge of the world with many objects.

// judgeChanges holds each change of a phase against the plan of the instance that made it.
func (w *manyWorld) judgeChanges(steps []*step) {
	made := map[string]int{}
	for _, c := range w.server.changes {
		count("judged: a change")
		i := slices.IndexFunc(steps, func(s *step) bool { return s.address == c.who })
		switch {
		case strings.Contains(show(c.after), shortMask):
			w.violate("1: stored a mask", "%s is %s", &c.item, show(c.after))
		case c.item.owner != c.who:
			w.violate("2: changed an object that is not its own", "%s, by %s", c.describe(), c.who)
		case i < 0 || steps[i].isIdle():
			w.violate("1: wrote without a planned change", "%s", c.describe())
		case c.before == nil:
			made[c.who]++
			w.judgeMaking(steps[i], c, made[c.who])
		case c.after == nil:
			w.judgeDeletion(steps[i], c)
		case made[c.who] == 0:
			w.judgeEdit(steps[i], c)
		}
	}
}

func (c change) describe() string {
	switch {
	case c.before == nil:
		return "made " + c.item.String() + " " + show(c.after)
	case c.after == nil:
		return "deleted " + c.item.String()
	}
	return strings.Join(differences(c.before, c.after), ", ") + " of " + c.item.String() + ": " + show(c.before) + " became " + show(c.after)
}

func (w *manyWorld) judgeMaking(s *step, c change, times int) {
	switch {
	case !s.creates() || !w.service.holds("name", s.arguments["name"], c.after["name"]):
		w.violate("1: made an object that no plan showed", "%s", c.describe())
	case times > 1:
		w.violate("3: made an object twice", "%s", c.describe())
	}
}

func (w *manyWorld) judgeDeletion(s *step, c change) {
	doomed := s.plan.prior.deposed
	if s.plan.action == destroy || s.plan.action == replace {
		doomed = s.plan.prior.entries()
	}
	if !slices.ContainsFunc(doomed, func(e entry) bool { return w.standsFor(e, &c.item) }) {
		w.violate("1: deleted an object that no plan showed", "%s", c.describe())
	}
}

func (w *manyWorld) judgeEdit(s *step, c change) {
	prior, planned := withAllLabels(s.plan.prior.current), withAllLabels(s.plan.planned)
	for _, name := range differences(c.before, c.after) {
		// "Known after apply" is no leave to change what was never the user's.
		shown := !equal(prior[name], planned[name]) && (!isUnknown(planned[name]) || prior[name] != nil)
		if s.plan.action != update {
			shown = c.item.kind == project && s.arguments[name] != nil // the create of a singleton
		}
		// A secret that cannot be read can only be repeated from state.
		if repeated := name == hookSecret && planned[name] != nil && equal(planned[name], c.after[name]); !shown && !repeated {
			w.violate("1: changed a value that the plan did not", "%s of %s was %s and is %s", name, &c.item, show(c.before[name]), show(c.after[name]))
		}
	}
}

// withAllLabels has the labels that the server is to hold in place of the object's own.
func withAllLabels(e entry) object {
	return with(e.value, "labels", members(e.value)["labels_all"])
}

func (w *manyWorld) meant(arguments object) object {
	if d, hasDefaults := w.service.(defaulting); hasDefaults {
		return d.meant(arguments)
	}
	return arguments
}

// standsFor lets an entry that has yet to ask a task stand for the task's object: a tainted one without an id, or one with an earlier id.
func (w *manyWorld) standsFor(e entry, it *item) bool {
	id := w.service.idOf(it.kind, e.value)
	return it.isKnownAs(id) || id == "" && e.Tainted
}

func (w *manyWorld) owned(i *instance) items {
	return w.server.items.where(func(it *item) bool { return it.owner == i.address && it.kind != project })
}

// isUntraceable reports an item that got a new id in an answer that never arrived.
func (it *item) isUntraceable() bool {
	return it.unanswered == updateCall && (len(it.formerIDs) > 0 || it.nextID != "")
}

// judgeOwnership compares the state of an instance with the server. The advice to import excuses only a create that got no answer.
func (w *manyWorld) judgeOwnership(i *instance) {
	entries := i.state.entries()
	for _, it := range w.owned(i) {
		switch {
		case slices.ContainsFunc(entries, func(e entry) bool { return w.standsFor(e, it) }):
		case it.unanswered == createCall && w.hinted(i.address), it.isUntraceable():
			count("given up after a lost answer")
			it.owner = ""
		default:
			w.violate("3: lost an object", "%s exists or is being made, and %s does not have it", it, i.address)
		}
	}
	if owned := w.owned(i); len(owned) > len(entries) {
		w.violate("3: made an object twice", "%s has %d entries for %s", i.address, len(entries), owned)
	}
	for _, e := range entries {
		if it := w.server.items.find(i.kind, w.service.idOf(i.kind, e.value)); it != nil && it.owner != i.address {
			w.violate("2: somebody else's object is in state", "%s, in %s", it, i.address)
		}
	}
}

// watchDestroy looks at the server at the very moment at which a destroy succeeds.
func (w *manyWorld) watchDestroy(s *step, old, live entry, destroy func() bool) {
	if !destroy() {
		return
	}
	w.server.end()
	w.server.mutex.Lock()
	defer w.server.mutex.Unlock()
	count("judged: a destroy")
	others := slices.DeleteFunc(append(s.plan.prior.entries(), live), func(e entry) bool { return e.value == nil || equal(e.value, old.value) })
	// The old entry is that of a create which made nothing, and its successor has the same values.
	isSuccessor := old.Tainted && !live.Tainted && equal(live.value, old.value)
	for _, it := range w.owned(s.instance) {
		isAnothers := slices.ContainsFunc(others, func(e entry) bool { return w.standsFor(e, it) })
		if w.standsFor(old, it) && !isAnothers && !isSuccessor && !it.isUntraceable() && !w.server.misled {
			w.violate("3: a destroy succeeded over a living object", "%s", it)
		}
	}
}

// judgeDelivery looks at what no later plan need show: a removal, and a secret.
func (w *manyWorld) judgeDelivery(s *step, faults []fault) {
	it := w.server.items.find(s.kind, w.service.idOf(s.kind, s.state.current.value))
	if it == nil || s.plan.action == noOp {
		return
	}
	prior, planned := members(s.plan.prior.current.value), members(s.plan.planned.value)
	for _, name := range differences(prior, planned) {
		switch given := w.meant(s.arguments)[name]; {
		case given == nil && s.plan.action == update && prior[name] != nil && prior[name] != theirs:
			count("judged: a removal")
			if !isZero(it.values[name]) {
				w.violate("4: a removal was not carried out, and the apply succeeded", "%s of %s is %s", name, it, show(it.values[name]))
			}
		case name == hookSecret && given != nil && !equal(given, it.values[name]) && !slices.ContainsFunc(faults, fault.swallows):
			w.violate("4: a secret did not arrive", "%s of %s", name, it)
		}
	}
}

// lack names a configured value that the server does not hold.
func (w *manyWorld) lack(s *step) string {
	it := w.server.items.find(s.kind, w.service.idOf(s.kind, s.plan.prior.current.value))
	if it == nil {
		return "object: there is none"
	}
	wanted := w.meant(s.arguments)
	for _, name := range keys(wanted) {
		if !w.service.holds(name, wanted[name], it.values[name]) {
			return name + " of " + it.String() + " is " + show(it.values[name]) + ", not " + show(wanted[name])
		}
	}
	return ""
}

// judgeEmptyPlans spares an instance that refers to one which the plan changes.
func (w *manyWorld) judgeEmptyPlans(steps []*step) {
	for _, s := range steps {
		waits := slices.ContainsFunc(steps, func(other *step) bool { return other.instance == s.needs && !other.isIdle() })
		if s.plan.action != noOp || s.arguments == nil || waits {
			continue
		}
		count("judged: an empty plan")
		if lack := w.lack(s); lack != "" {
			w.violate("4: the plan is empty, but the server differs", "%s", lack)
		}
	}
}

// judgeNeed allows the instances that have just been applied without a fault only the work that is really left.
func (w *manyWorld) judgeNeed(steps []*step, clean []*instance) {
	for _, s := range steps {
		if slices.Contains(clean, s.instance) && !s.isIdle() && (s.plan.action != update || w.lack(s) == "") {
			w.violate("4: the plan is not empty after a clean apply", "%s", s.address)
		}
	}
}

// awaitsDeleted reports a create that was promised and never read, whose object somebody has deleted. It may as well be yet to come.
func (w *manyWorld) awaitsDeleted(i *instance) bool {
	return slices.ContainsFunc(i.state.entries(), func(e entry) bool {
		var private map[string][]byte
		_ = json.Unmarshal(e.Private, &private) // none holds no promise
		return bytes.Contains(private["tfsmith"], []byte("promised_at")) && w.server.items.find(i.kind, w.service.idOf(i.kind, e.value)) == nil
	})
}

func (w *manyWorld) lacksSecret(s *step) bool {
	it := w.server.items.find(s.kind, w.service.idOf(s.kind, s.state.current.value))
	return it != nil && s.arguments[hookSecret] != nil && it.values[hookSecret] == nil
}
