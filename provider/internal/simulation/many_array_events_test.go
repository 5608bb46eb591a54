package simulation

import (
	"strings"

	"pgregory.net/rapid"
)

// What users, other people and faults do to a project and its hooks.

func (a *array) start(w *manyWorld) {
	a.inUse = func(id string) bool { return w.inState(hook, id) }
	parent := a.add(item{kind: project, id: projectID, values: object{"text": "red", carriedProperty: theirs}})
	if a.place != inPages && oneIn(w.t, 8) {
		parent.values = with(parent.values, projectToken, secretMark+"-"+theirs)
	}
	for range pick(w.t, 0, 2) {
		a.addFiller()
	}
	if a.place == inPages {
		a.addFiller()
		a.addFiller()
	}
	a.tell("the server has %s", a.items)
	for range pick(w.t, 1, 0, 2) {
		a.drawNeighbour(w.t, a.next(theirs))()
	}
	if a.parent != unmanaged {
		a.manageProject(w, parent)
	}
	for n, address := range []string{"hook1", "hook2", "hook3"} {
		i := &instance{address: address, kind: hook}
		if w.instances = append(w.instances, i); n == 0 || !oneIn(w.t, 3) {
			a.configure(w.t, i)
		}
	}
}

func (a *array) manageProject(w *manyWorld, parent *item) {
	i := &instance{address: string(project), kind: project, block: block{arguments: object{"project": projectID, "text": pick(w.t, notes...)}}}
	w.instances, parent.owner = append(w.instances, i), i.address
	if a.parent != imported {
		return
	}
	w.tell("import %s", i.address)
	w.phase(nil, func(p *plugin) { i.state.current = p.of(i.address, "sim_project").importObject(projectID) })
	if i.state.current.value == nil {
		w.violate("3: cannot import an object", "%s", i.address)
	}
}

// hookName has a capital for an API to respell. No two instances share a name.
func hookName(address, suffix string) string {
	return strings.ToUpper(address[:1]) + address[1:] + suffix
}

func (a *array) configure(t *rapid.T, i *instance) {
	i.arguments = object{"project": projectID, "name": hookName(i.address, pick(t, "-a", "-b")), "text": "red"}
	i.createBeforeDestroy = oneIn(t, 4)
	if oneIn(t, 2) {
		i.arguments["note"] = "red"
	}
	if a.hadSecret[i] || a.secrets != plain && oneIn(t, 3) {
		i.arguments[hookSecret] = secrets[0]
	}
}

// edit never removes a secret, which the world with one object covers.
func (a *array) edit(w *manyWorld) {
	i := pickEvenly(w.t, w.instances)
	switch name := pickEvenly(w.t, []string{"text", "name", "note", "block", hookSecret}); {
	case i.arguments == nil:
		a.configure(w.t, i)
	case i.kind == project || name == "text" || name == hookSecret && a.secrets == plain:
		i.arguments = with(i.arguments, "text", pick(w.t, notes...))
	case name == "block":
		a.hadSecret[i], i.arguments = i.arguments[hookSecret] != nil, nil
	case name == "name":
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], hookName(i.address, "-a"), hookName(i.address, "-b")))
	case name == "note":
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], nil, "red"))
	default:
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], secrets[0], secrets[1]))
	}
}

func (a *array) makeWay(i *instance) {
	if it := a.items.find(hook, a.idOf(hook, i.arguments)); it != nil && it.owner == "" {
		a.setOutside(it, deleting)
	}
	if a.saysKeepsSecrets {
		return
	}
	for _, it := range a.items {
		if it.values[projectToken] != nil {
			a.setOutside(it, setting(projectToken, nil))
		} else if it.owner == "" && (it.values[hookSecret] != nil || it.values[callback] != nil) {
			a.setOutside(it, deleting)
		}
	}
}

func (a *array) drawNeighbour(t *rapid.T, name string) func() {
	values := object{"name": a.spelling(name), "text": theirs, carriedProperty: theirs}
	if a.secrets != plain && rapid.Bool().Draw(t, "") {
		values[hookSecret] = secretMark + "-" + theirs
	}
	if oneIn(t, 10) {
		values[callback] = "https://user:" + secretMark + "@host.test/x"
	}
	return func() {
		// No client could tell a stranger at an address in state from its own object.
		if id := a.spelling(name); a.items.find(hook, id) == nil && !a.inUse(id) {
			countIf(map[string]bool{"a neighbour with a secret": values[hookSecret] != nil, "a neighbour with a mask inside a text": values[callback] != nil})
			a.addStranger(hook, id, values)
		}
	}
}

func (a *array) drawOutsideChange(t *rapid.T, waiting *step) func() {
	switch kind := pickEvenly(t, []string{"neighbour", "text", "delete", carriedProperty, "namesake"}); {
	case kind == "neighbour":
		return a.drawNeighbour(t, a.next(theirs))
	case kind == "namesake" && waiting != nil && waiting.kind == hook && waiting.creates():
		return a.drawNeighbour(t, asText(waiting.arguments["name"]))
	case kind == "namesake":
		return a.drawNeighbour(t, hookName(pick(t, "hook1", "hook2"), pick(t, "-a", "-b")))
	default:
		it, edit := pickEvenly(t, a.items), setting(kind, theirs)
		if kind == "delete" && it.kind == hook {
			edit = deleting
		} else if kind == "delete" {
			edit = setting(carriedProperty, nil)
		}
		return func() { a.setOutside(it, edit) }
	}
}

// drawFaults takes a nil step for the plan phase.
func (a *array) drawFaults(t *rapid.T, s *step) []fault {
	if s != nil && rapid.Bool().Draw(t, "") && (a.place != inPages || rapid.Bool().Draw(t, "")) {
		if s.kind == project {
			return []fault{drawWriteFault(t, updateCall, doubtfulWrites)}
		}
		return []fault{drawWriteFault(t, s.drawWriteCall(t), doubtfulWrites)}
	}
	at := readCall
	if a.place == inPages {
		at = pick(t, laterPageCall, laterPageCall, listCall)
	}
	if f := drawReadFault(t, at); a.paging.canBeTold(f) {
		return []fault{f}
	}
	return nil
}
