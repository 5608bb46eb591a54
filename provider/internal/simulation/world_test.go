package simulation

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"pgregory.net/rapid"
)

// world is one case: an API, a configuration, a state, and what happens to them.
type world struct {
	*record
	t       *rapid.T
	api     *api
	server  *server
	factory func() (tfprotov6.ProviderServer, error)
	block   block
	state   state

	// everSet has the fields that a configuration has had.
	everSet map[*field]bool
	// imported says that the current object came by an import.
	imported bool
	// told is how much of the request log the history has.
	told int
}

func simulate(t *rapid.T) *record {
	a := drawAPI(t)
	w := &world{t: t, api: a, factory: a.declare().Factory("test"), everSet: map[*field]bool{}}
	w.record = &record{flush: w.tellRequests}
	w.server = &server{api: a, things: map[string]*thing{}}
	w.server.calm()
	listening.Store(w.server)
	defer time.Sleep(time.Hour) // a bubble cannot end before the connections that were never used have timed out
	w.tell("API: %s", a)
	w.block = block{arguments: a.root.drawChildren(t), createBeforeDestroy: oneIn(t, 2)}
	for range pick(t, 0, 1, 2) {
		w.addStranger()
	}
	w.run()
	for range rapid.IntRange(0, 12).Draw(t, "") {
		if w.broken != "" {
			break
		}
		pick(t, w.editAndRun, w.editAndRun, w.changeOutside, w.editAndRun, w.run, w.changeOutside, w.editAndRun, w.reimport, w.addStranger)()
	}
	return w.record
}

// tellRequests folds a run of equal requests into one line.
func (w *world) tellRequests() {
	for log := w.server.log; w.told < len(log); {
		e, times := log[w.told], 0
		for ; w.told < len(log) && log[w.told] == e; w.told++ {
			times++
		}
		line := fmt.Sprintf("    %s -> %d", strings.TrimSpace(e.method+" "+e.path+" "+e.body), e.status)
		if times > 1 {
			line += fmt.Sprintf(" (%d times)", times)
		}
		w.lines = append(w.lines, line)
	}
}

// phase runs a newly configured provider, under a fault, and judges its requests and its log.
func (w *world) phase(f fault, mayWrite bool, do func(*plugin)) {
	if f.mishap != "" {
		w.tell("  fault: %s", f)
	}
	var logs bytes.Buffer
	ctx, cancel := context.WithTimeout(tflogtest.RootLogger(context.Background(), &logs), 12*time.Hour)
	defer cancel()
	start := len(w.server.log)
	w.errors, w.warnings, w.server.fault = nil, nil, f
	do(startPlugin(ctx, w.factory, w.record))
	w.server.calm()
	if ctx.Err() != nil {
		w.violate("core: a call has no deadline", "")
	}
	if logs.Len() > 0 {
		count("judged: a log")
	}
	w.judgeText("the log", logs.String())
	w.judgeRequests(w.server.log[start:], mayWrite, f)
}

func (w *world) addStranger() {
	values := object{}
	for _, f := range w.api.root.children {
		values = with(values, f.name, f.onWire(f.drawValue(w.t)))
	}
	name := asText(values["name"])
	// No client could tell a stranger at an address in state from its own object.
	if taken := w.server.named(name) != nil || w.inState(name); taken && w.api.addressing != assignedID {
		return
	}
	t := w.server.add(name)
	w.server.write(t, values, creator)
	count("somebody else's object")
	w.tell("somebody makes %s: %s", t.id, show(t.values))
}

func (w *world) changeOutside() {
	t := w.server.things[w.idOf(w.state.current)]
	switch {
	case t == nil:
		return
	case oneIn(w.t, 8):
		count("outside: delete")
		delete(w.server.things, t.id)
		w.tell("somebody deletes %s", t.id)
		return
	case oneIn(w.t, 6):
		w.server.write(t, with(t.values, carriedProperty, theirs), outsider)
	default:
		w.server.write(t, tamperChild(w.t, w.api.root.children[1:], t.values), outsider)
	}
	count("outside: change")
	w.tell("somebody changes %s to %s", t.id, show(t.values))
}

// reimport is terraform state rm, and then terraform import of any object.
func (w *world) reimport() {
	if len(w.server.things) == 0 || len(w.state.deposed) > 0 {
		return
	}
	for _, t := range w.server.things {
		t.ours = false
	}
	t := w.server.things[pick(w.t, keys(w.server.things)...)]
	w.tell("state rm; import %s", t.id)
	w.phase(fault{}, false, func(p *plugin) { w.state = state{current: p.importObject(t.id)} })
	if w.idOf(w.state.current) != t.id {
		w.violate("3: cannot import an object", "%s", t.id)
	}
	count("import")
	t.ours, w.imported = true, true
	clear(t.returned)
	w.run()
}

func (w *world) editAndRun() {
	for range pick(w.t, 1, 2, 3) {
		w.block = w.api.editBlock(w.t, w.block)
	}
	w.run()
}

func (w *world) noteSet(f *field, v any) {
	for _, parent := range append([]any{v}, elements(v)...) {
		for _, child := range f.children {
			given := members(parent)[child.name]
			w.everSet[child] = w.everSet[child] || given != nil || members(parent)[child.name+writeOnlySuffix] != nil
			w.noteSet(child, given)
		}
	}
}

// run is terraform plan and then terraform apply of the saved plan.
func (w *world) run() {
	w.noteSet(w.api.root, w.block.arguments)
	o := options{skipRefresh: oneIn(w.t, 8), replace: oneIn(w.t, 6), destroy: oneIn(w.t, 16)}
	w.tell("config %s, ignore_changes %v, create_before_destroy %t", show(w.block.arguments), w.block.ignoreChanges, w.block.createBeforeDestroy)
	if oneIn(w.t, 5) {
		o.veiled = veil(w.t, "", w.block.arguments)
		w.tell("  known at plan: %s", show(o.veiled))
	}
	var f fault
	if oneIn(w.t, 8) {
		f = drawFault(w.t, readCall)
	}
	p, ok := w.plan(o, f)
	if !ok || w.broken != "" {
		return
	}
	raced := oneIn(w.t, 5)
	if raced {
		count("outside: between plan and apply")
		pick(w.t, w.changeOutside, w.changeOutside, w.addStranger)()
	}
	w.apply(p, raced || o.skipRefresh)
}

func (w *world) plan(o options, f fault) (p plan, ok bool) {
	command := "plan"
	for name, used := range map[string]bool{"-refresh=false": o.skipRefresh, "-replace": o.replace, "-destroy": o.destroy, "unknown value": o.veiled != nil} {
		if used {
			count(name)
		}
	}
	if o.skipRefresh || o.replace || o.destroy {
		command += fmt.Sprintf(" -refresh=%t -replace=%t -destroy=%t", !o.skipRefresh, o.replace, o.destroy)
	}
	w.tell("  %s", command)
	w.phase(f, false, func(provider *plugin) { p, ok = provider.makePlan(w.state, w.block, o) })
	if !ok {
		if f.mishap == "" {
			w.violate("progress: a plan failed without a fault", "")
		}
		return p, false
	}
	w.tell("    %s: %s => %s", p.action, show(p.prior.current.value), show(p.planned.value))
	count("plan: " + string(p.action))
	if p.action == noOp && !o.skipRefresh && !o.destroy {
		w.judgeEmptyPlan(p)
	}
	return p, true
}

var callsOf = map[action][]call{
	noOp:    {deleteCall},
	create:  {createCall, readCall, createCall, listCall, updateCall},
	update:  {updateCall, updateCall, readCall},
	replace: {deleteCall, readCall, createCall, deleteCall, listCall},
	destroy: {deleteCall, readCall},
}

func (w *world) faultFor(p plan) fault {
	switch {
	case p.action == replace && p.createBeforeDestroy && oneIn(w.t, 4):
		return fault{mishap: status500, call: deleteCall, hits: always} // leaves a deposed entry, which chance alone seldom does
	case oneIn(w.t, 3):
		return drawFault(w.t, callsOf[p.action]...)
	}
	return fault{}
}

// apply takes a plan, which is outdated if the server may hold something else than its prior state.
func (w *world) apply(p plan, outdated bool) {
	f := w.faultFor(p)
	id := w.idOf(p.prior.current)
	before, mayRefuse := w.server.valuesOf(id), w.nameIsTaken(p)
	a := &applying{saved: p, aroundDeposed: w.guardLive}
	var ok bool
	w.tell("  apply")
	w.phase(f, p.action != noOp || len(p.prior.deposed) > 0, func(provider *plugin) {
		a.plugin = provider
		ok = a.run()
	})
	w.state, p = a.state, a.saved
	w.imported = w.imported && (p.action == noOp || p.action == update || !ok)
	w.tellOutcome(p)
	w.judgeOwnership()
	if after := w.server.valuesOf(id); p.action == update && before != nil {
		w.judgeUpdate(p, before, after)
	}
	undisturbed := f.mishap == "" && !outdated
	if ok {
		w.judgeSuccess(p, undisturbed)
	} else if undisturbed && !mayRefuse {
		w.violate("progress: an apply failed without a fault", "")
	} else if p.action == update && !outdated && f.call == updateCall && f.lag == 0 {
		w.judgeFailedUpdate()
	}
}

// judgeFailedUpdate asks for no refresh, so that only what the failed update stored can show the work that is left.
func (w *world) judgeFailedUpdate() {
	count("judged: a failed update")
	if next, ok := w.plan(options{skipRefresh: true}, fault{}); ok && next.action == noOp {
		w.judgeEmptyPlan(next)
	}
}

// nameIsTaken reports whether a create has reason to refuse.
func (w *world) nameIsTaken(p plan) bool {
	if w.api.addressing == assignedID || p.action != create && p.action != replace {
		return false
	}
	return slices.ContainsFunc(keys(w.server.things), func(id string) bool {
		goesFirst := id == w.idOf(p.prior.current) && !p.createBeforeDestroy
		return !goesFirst && equal(w.server.valuesOf(id)["name"], p.arguments["name"])
	})
}

func (w *world) tellOutcome(p plan) {
	w.tell("    state: %s, tainted %t, %d deposed", show(w.state.current.value), w.state.current.tainted, len(w.state.deposed))
	w.tell("    server: %s", show(w.server.valuesOf(w.idOf(w.state.current))))
	for event, happened := range map[string]bool{
		"tainted": w.state.current.tainted, "deposed entry in a later run": len(p.prior.deposed) > 0,
		"update under ignore_changes": p.action == update && len(p.ignoreChanges) > 0,
	} {
		if happened {
			count(event)
		}
	}
}

func (w *world) judgeSuccess(p plan, undisturbed bool) {
	if p.action == noOp || p.action == destroy {
		return
	}
	w.judgeWriteOnly(p)
	if after := w.server.valuesOf(w.idOf(w.state.current)); len(w.warnings) == 0 && after != nil {
		w.judgeSilentApply(p, after)
	}
	if undisturbed {
		w.judgeFreshness()
	}
	if w.broken != "" {
		return
	}
	next, ok := w.plan(options{}, fault{})
	if ok && undisturbed && !w.obstructed() {
		count("judged: convergence")
		if next.action != noOp {
			w.violate("4: the plan is not empty after a clean apply", "%s", next.action)
		}
	}
}
