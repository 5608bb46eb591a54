package simulation

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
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

	// everSet has the fields that a configuration has had, and lastSet those since the last write that succeeded.
	everSet, lastSet fieldSet
	// imported says that the current object came by an import.
	imported bool
	// createdWith has the arguments of its create otherwise.
	createdWith object
	// before is what the server held as the apply began, or as somebody else last left it.
	before    object
	unremoved []unremoved
}

// newWorld takes a nil t for a fixed history, which draws nothing.
func newWorld(t *rapid.T, a *api) *world {
	w := &world{record: &record{}, t: t, api: a, factory: a.declare().FactoryIn(engine.Process{Transport: pipeTransport()}, "test"), everSet: fieldSet{}, lastSet: fieldSet{}}
	w.server = newServer(a, w.record)
	w.tell("API: %s", a)
	return w
}

func simulateOneObject(t *rapid.T) *record {
	w := newWorld(t, drawAPI(t))
	w.block = block{arguments: w.api.root.drawChildren(t), createBeforeDestroy: oneIn(t, 2)}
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

// phase runs the provider under a fault, and judges its requests.
func (w *world) phase(f fault, mayWrite bool, do func(*plugin)) {
	if f.mishap != "" {
		w.tell("  fault: %s", f)
	}
	w.server.log, w.server.fault = nil, f
	runPlugin(w.factory, w.record, func(p *plugin, _ func()) { do(p.of("", thingType)) })
	w.server.calm()
	w.judgeRequests(w.server.log, mayWrite)
}

func (w *world) addStranger() { w.place(w.drawStranger()) }

func (w *world) drawStranger() object {
	values := object{}
	for _, f := range w.api.root.children {
		values = with(values, f.name, f.onWire(f.drawValue(w.t)))
	}
	return values
}

// place makes an object of somebody else's, if its name is free.
func (w *world) place(values object) {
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
	case oneIn(w.t, 8):
		count("outside: delete")
		delete(w.server.things, t.id)
		w.tell("somebody deletes %s", t.id)
	case oneIn(w.t, 6):
		w.overwrite(t, with(t.values, carriedProperty, theirs))
	default:
		w.overwrite(t, tamperChild(w.t, w.api.root.children[1:], t.values))
	}
}

func (w *world) overwrite(t *thing, values object) {
	w.server.write(t, values, outsider)
	count("outside: change")
	w.tell("somebody changes %s to %s", t.id, show(t.values))
}

func (w *world) reimport() {
	if len(w.server.things) > 0 && len(w.state.deposed) == 0 {
		w.importAnew(w.server.things[pick(w.t, keys(w.server.things)...)])
		w.run()
	}
}

// importAnew is terraform state rm, and then terraform import.
func (w *world) importAnew(t *thing) {
	for _, other := range w.server.things {
		other.ours = false
	}
	w.tell("state rm; import %s", t.id)
	w.phase(fault{}, false, func(p *plugin) { w.state = state{current: p.importObject(t.id)} })
	if w.idOf(w.state.current) != t.id {
		w.violate("3: cannot import an object", "%s", t.id)
	}
	count("import")
	t.ours, w.imported, w.createdWith, w.unremoved = true, true, nil, nil
	clear(t.returned)
}

func (w *world) editAndRun() {
	for range pick(w.t, 1, 2, 3) {
		w.block = w.api.editBlock(w.t, w.block)
	}
	w.run()
}

type fieldSet map[*field]bool

// add takes the fields below f that v has.
func (s fieldSet) add(f *field, v any) {
	for _, parent := range append([]any{v}, elements(v)...) {
		for _, child := range f.children {
			given := members(parent)[child.name]
			s[child] = s[child] || given != nil || members(parent)[child.name+writeOnlySuffix] != nil
			s.add(child, given)
		}
	}
}

func (w *world) configure(b block) {
	w.block, w.lastFault = b, ""
	w.everSet.add(w.api.root, b.arguments)
	w.lastSet.add(w.api.root, b.arguments)
	w.tell("config %s, ignore_changes %v, create_before_destroy %t", show(b.arguments), b.ignoreChanges, b.createBeforeDestroy)
}

// run is terraform plan and then terraform apply of the saved plan.
func (w *world) run() {
	w.configure(w.block)
	o := options{skipRefresh: oneIn(w.t, 8), replace: oneIn(w.t, 6), destroy: oneIn(w.t, 16)}
	if oneIn(w.t, 5) {
		o.veiled = veil(w.t, "", w.block.arguments)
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
	w.apply(p, w.faultFor(p), raced || o.skipRefresh)
}

func (w *world) plan(o options, f fault) (p plan, ok bool) {
	command := "plan"
	countIf(map[string]bool{"-refresh=false": o.skipRefresh, "-replace": o.replace, "-destroy": o.destroy, "unknown value": o.veiled != nil})
	if o.veiled != nil {
		w.tell("  known at plan: %s", show(o.veiled))
	}
	if o.skipRefresh || o.replace || o.destroy {
		command += fmt.Sprintf(" -refresh=%t -replace=%t -destroy=%t", !o.skipRefresh, o.replace, o.destroy)
	}
	w.tell("  %s", command)
	w.forgetRemovals()
	w.phase(f, false, func(provider *plugin) { p, ok = provider.makePlan(w.state, w.block, o) })
	if !ok {
		isTwin := func(old entry) bool { return w.idOf(old) == w.idOf(w.state.current) }
		if f.mishap == "" && !slices.ContainsFunc(w.state.deposed, isTwin) { // its destruction would take the live object
			w.violate("progress: a plan failed without a fault", "")
		}
		return p, false
	}
	w.tell("    %s", p)
	count("plan: " + string(p.action))
	if p.action == noOp && !o.skipRefresh && !o.destroy {
		w.judgeEmptyPlan(p)
	}
	return p, true
}

// apply takes a plan, which is outdated if the server may hold something else than its prior state.
func (w *world) apply(p plan, f fault, outdated bool) {
	id, nameIsTaken := w.idOf(p.prior.current), w.nameIsTaken(p)
	w.before = w.server.valuesOf(id)
	a := &applying{saved: p, watch: w.watchDestroy}
	var ok bool
	w.tell("  apply")
	w.phase(f, p.action != noOp || len(p.prior.deposed) > 0, func(provider *plugin) {
		a.plugin = provider
		ok = a.run()
	})
	w.state, p = a.state, a.saved
	w.noteOutcome(p, ok)
	if t := w.server.things[w.idOf(w.state.current)]; t != nil && f.swallows() {
		t.missedWrite = true
	}
	w.judgeOwnership()
	if after := w.server.valuesOf(id); p.action == update && w.before != nil {
		w.judgeUpdate(p, w.before, after)
		w.judgeRemovals(p, f, after, ok)
	}
	switch undisturbed := f.mishap == "" && !outdated; {
	case ok:
		w.judgeSuccess(p, f, undisturbed)
	case undisturbed && !nameIsTaken && !w.updateMayFail(p):
		w.violate("progress: an apply failed without a fault", "")
	case p.action == update && !outdated:
		w.judgeFailedUpdate(f)
	}
}

// judgeFailedUpdate asks for no refresh, so that only what the failed update stored can show the work that is left.
func (w *world) judgeFailedUpdate(f fault) {
	if f.mishap != "" && (f.call != updateCall || f.lag > 0 || f.mishap == overtaken) {
		return // its last read may not have shown what the server holds
	}
	count("judged: a failed update")
	if next, ok := w.plan(options{skipRefresh: true}, fault{}); ok && next.action == noOp {
		w.judgeEmptyPlan(next)
	}
}

func (w *world) noteOutcome(p plan, ok bool) {
	w.tell("    state: %s, tainted %t, %d deposed", show(w.state.current.value), w.state.current.Tainted, len(w.state.deposed))
	w.tell("    server: %s", show(w.server.valuesOf(w.idOf(w.state.current))))
	countIf(map[string]bool{
		"tainted": w.state.current.Tainted, "deposed entry in a later run": len(p.prior.deposed) > 0,
		"update under ignore_changes": p.action == update && len(p.ignoreChanges) > 0,
	})
	if p.action != noOp && p.action != update {
		w.imported, w.unremoved = w.imported && !ok, nil
	}
	if slices.ContainsFunc(w.server.log, func(e exchange) bool { return e.made != "" && e.made == w.idOf(w.state.current) }) {
		w.createdWith = p.arguments
	}
}

func (w *world) judgeSuccess(p plan, f fault, undisturbed bool) {
	if p.action == noOp || p.action == destroy {
		return
	}
	clear(w.lastSet)
	w.lastSet.add(w.api.root, p.arguments)
	w.judgeWriteOnly(p)
	if after := w.server.valuesOf(w.idOf(w.state.current)); len(w.warnings) == 0 && after != nil {
		w.judgeSilentApply(p, after, f.swallows())
	}
	if undisturbed {
		w.judgeFreshness()
	}
	if w.broken != "" {
		return
	}
	next, ok := w.plan(options{}, fault{})
	if ok && undisturbed && !w.api.root.has(w.obstructs) {
		count("judged: convergence")
		if next.action != noOp {
			w.violate("4: the plan is not empty after a clean apply", "%s", next.action)
		}
	}
}
