package simulation

import (
	"slices"

	"pgregory.net/rapid"
)

// What users, other people and faults do to networks and hosts.

// sharedNetwork is the name of somebody else's, to which hosts may refer.
const sharedNetwork = "shared"

var notes = []any{"red", "green", "blue"}

func (c *collections) start(w *manyWorld) {
	for _, k := range []resourceKind{network, host} {
		for range pickEvenly(w.t, []int{0, 2, 3, 2, 3, 5}) {
			c.addFiller(k)
		}
	}
	c.addNamed(network, sharedNetwork)
	w.instances = []*instance{{address: "net1", kind: network}, {address: "net2", kind: network}, {address: "host1", kind: host}, {address: "host2", kind: host}}
	for n, i := range w.instances {
		if n == 0 || !oneIn(w.t, 3) {
			c.configure(w, i)
		}
		if oneIn(w.t, 10) {
			c.addNamed(i.kind, i.address+"-a")
		}
	}
}

func (c *collections) addNamed(k resourceKind, name string) {
	if c.namesakes == allowed || len(c.named(k, name)) == 0 {
		c.addStranger(k, c.next("id"), object{"name": name, "text": theirs, "zone": "north"})
	}
}

// configure gives an instance names that no other has.
func (c *collections) configure(w *manyWorld, i *instance) {
	i.arguments = object{"name": i.address + pick(w.t, "-a", "-b"), "text": "red", "zone": "north"}
	if oneIn(w.t, 2) {
		i.arguments["note"] = "red"
	}
	if i.kind == host {
		c.refer(w, i)
	}
}

// refer gives create_before_destroy only to a host that needs no instance, since Terraform would pass it on.
func (*collections) refer(w *manyWorld, i *instance) {
	i.needs = pick(w.t, w.instances[0], w.instances[1], nil)
	i.createBeforeDestroy = i.needs == nil && oneIn(w.t, 2)
	followReference(i)
}

func followReference(i *instance) {
	if i.needs != nil && i.needs.arguments == nil {
		i.needs = nil
	}
	var name any = sharedNetwork
	if i.needs != nil {
		name = i.needs.arguments["name"]
	}
	i.arguments = with(i.arguments, reference, name)
}

// toggle gives the one of two values that v is not.
func toggle(v, first, second any) any {
	if v == first {
		return second
	}
	return first
}

func (c *collections) edit(w *manyWorld) {
	i := pickEvenly(w.t, w.instances)
	switch name := pickEvenly(w.t, []string{"text", "zone", "name", "note", reference, "text", "zone", "block"}); {
	case i.arguments == nil:
		c.configure(w, i)
	case name == "block":
		i.arguments, i.needs = nil, nil
	case name == reference && i.kind == host:
		c.refer(w, i)
	case name == "zone":
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], "north", "south"))
	case name == "name":
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], i.address+"-a", i.address+"-b"))
	case name == "note":
		i.arguments = with(i.arguments, name, toggle(i.arguments[name], nil, "red"))
	default:
		i.arguments = with(i.arguments, "text", pick(w.t, notes...))
	}
	for _, other := range w.instances {
		if other.kind == host && other.arguments != nil {
			followReference(other)
		}
	}
}

func (c *collections) makeWay(i *instance) {
	for _, it := range c.named(i.kind, i.arguments["name"]) {
		if it.owner == "" {
			c.setOutside(it, deleting)
		}
	}
	if i.arguments[reference] == sharedNetwork && len(c.named(network, sharedNetwork)) == 0 {
		c.addNamed(network, sharedNetwork)
	}
}

func (c *collections) drawOutsideChange(t *rapid.T, waiting *step) func() {
	if waiting != nil {
		return c.drawOvertaking(t, waiting)
	}
	candidates := c.items.where(func(it *item) bool { return it.values != nil && !it.isFiller() })
	if len(candidates) == 0 || oneIn(t, 6) {
		k, name := pick(t, network, host), pick(t, "1-a", "1-b", "2-a", "2-b")
		return func() { c.addNamed(k, map[resourceKind]string{network: "net", host: "host"}[k]+name) }
	}
	it, kind := pickEvenly(t, candidates), pickEvenly(t, []string{"text", carriedProperty, "delete", "rename", "replace", "pass the name on"})
	return func() {
		name := asText(it.values["name"])
		switch kind {
		case "delete", "replace":
			c.setOutside(it, deleting)
		case "rename", "pass the name on":
			c.setOutside(it, setting("name", c.next(theirs)))
		default:
			c.setOutside(it, setting(kind, theirs))
		}
		if kind == "replace" || kind == "pass the name on" {
			count("outside: a name stands for another object")
			c.addNamed(it.kind, name)
		}
	}
}

func (c *collections) drawOvertaking(t *rapid.T, s *step) func() {
	it, name := c.items.find(s.kind, c.idOf(s.kind, s.plan.prior.current.value)), pick(t, carriedProperty, "note")
	if s.creates() || it == nil {
		return func() { c.addNamed(s.kind, asText(s.plan.arguments["name"])) }
	}
	return func() { c.setOutside(it, setting(name, theirs)) }
}

// drawFaults takes a nil step for the plan phase.
func (c *collections) drawFaults(t *rapid.T, s *step) []fault {
	calls := []call{laterPageCall, laterPageCall, listCall}
	if c.reading != pickedOut {
		calls = append(calls, readCall)
	}
	if s != nil {
		calls = append(calls, s.drawWriteCall(t), s.drawWriteCall(t), s.drawWriteCall(t))
	}
	if s != nil && c.style.hasPolls() {
		calls = append(calls, pollCall, s.drawWriteCall(t))
	}
	f := c.drawFault(t, pickEvenly(t, calls))
	if !c.canBeTold(f) {
		return nil
	}
	if c.hidesAbsence && !f.call.writes() && f.call != readCall && f.call != pollCall && oneIn(t, 2) {
		return []fault{f, {mishap: forbidden, call: readCall, hits: always}} // so that the list has to say whether the object is there
	}
	return []fault{f}
}

func (c *collections) drawFault(t *rapid.T, at call) fault {
	switch {
	case !at.writes():
		return drawReadFault(t, at)
	case c.style.hasPolls() && rapid.Bool().Draw(t, ""):
		return drawWriteFault(t, at, taskMishaps)
	}
	return drawWriteFault(t, at, doubtfulWrites)
}

func (c *collections) canBeTold(f fault) bool {
	switch f.call {
	case listCall, laterPageCall:
		return c.paging.canBeTold(f)
	case pollCall:
		// Without a state, any 2xx but a 202 is the task's end.
		return c.style != taskByStatus || f.mishap != errorBody && !slices.Contains(blankMishaps, f.mishap)
	}
	return true
}
