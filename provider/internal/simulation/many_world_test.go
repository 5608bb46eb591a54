package simulation

import (
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// The world with many objects has small fixed schemas, and several instances that Terraform plans and applies at the same time.

// service is one family of APIs: how it is declared, how it answers, and what users and other people do with it.
type service interface {
	String() string
	declare() []*engine.Resource
	callOf(request) call
	act(*attempt) answer

	// start makes the first objects and instances, and edit changes the configuration.
	start(*manyWorld)
	edit(*manyWorld)
	// makeWay has other people take away what keeps an instance from being applied.
	makeWay(*instance)
	// drawOutsideChange gives what somebody else will do. With a step, it is done while that step waits to write.
	drawOutsideChange(t *rapid.T, waiting *step) func()
	drawFaults(t *rapid.T, s *step) []fault

	// idOf gives the id of the item that a value of Terraform's stands for, or "".
	idOf(k resourceKind, value any) string
	// holds reports whether the server has one configured value, as far as reads can show.
	holds(name string, wanted, actual any) bool
	// mayFail reports a reason for a step to fail without a fault, and mayNotPlan one for its plan.
	mayFail(s *step, all []*step) bool
	mayNotPlan(*instance) bool
}

// defaulting is a service whose objects have known values beyond their arguments, and an order.
type defaulting interface {
	// meant gives all that a configuration stands for.
	meant(arguments object) object
	judgeOrder()
}

type resourceKind string

// instance is a resource block with its state. The block has no arguments while it is not in the configuration.
type instance struct {
	address string
	kind    resourceKind
	block
	// needs is the instance that the block refers to.
	needs *instance
	state state
}

type manyWorld struct {
	*record
	t         *rapid.T
	service   service
	server    *manyServer
	factory   func() (tfprotov6.ProviderServer, error)
	instances []*instance
	// misinformed says that answers have left the provider with a twin, or with a secret that seems never to be returned. It may then refuse.
	misinformed bool
}

func simulateMany(draw func(*rapid.T, *manyServer) service) func(*rapid.T) *record {
	return func(t *rapid.T) *record {
		w := &manyWorld{record: &record{}, t: t}
		w.server = newManyServer(w.record)
		w.service = draw(t, w.server)
		w.server.service, w.factory = w.service, providerOf(w.service.declare()...).FactoryIn(engine.Process{Transport: pipeTransport()}, "test")
		w.tell("API: %s", w.service)
		w.service.start(w)
		w.run()
		for range rapid.IntRange(1, 6).Draw(t, "") {
			if !w.isOver() {
				pick(t, w.editAndRun, w.editAndRun, w.changeAndRun, w.editAndRun, w.run)()
			}
		}
		w.converge()
		return w.record
	}
}

// isOver also reports a case that cannot be judged any further.
func (w *manyWorld) isOver() bool { return w.broken != "" || w.server.misled }

func (w *manyWorld) editAndRun() {
	for range pick(w.t, 1, 2, 3, 4) {
		w.service.edit(w)
	}
	w.run()
}

func (w *manyWorld) changeAndRun() {
	w.service.drawOutsideChange(w.t, nil)()
	pick(w.t, w.run, w.editAndRun)()
}

// run is terraform plan and then terraform apply of the saved plan.
func (w *manyWorld) run() {
	w.lastFault = ""
	for _, i := range w.instances {
		if i.arguments != nil {
			w.tell("config %s %s%s", i.address, show(i.arguments), map[bool]string{true: ", create_before_destroy"}[i.createBeforeDestroy])
		}
	}
	skipRefresh := oneIn(w.t, 10)
	var faults []fault
	if oneIn(w.t, 4) {
		faults = w.service.drawFaults(w.t, nil)
	}
	settled := !w.server.hasWork()
	steps, ok := w.plan(skipRefresh, faults)
	if !ok || w.isOver() {
		return
	}
	raced := oneIn(w.t, 8)
	if raced {
		count("outside: between plan and apply")
		w.service.drawOutsideChange(w.t, nil)()
	}
	w.apply(steps, w.drawApplyFaults(steps), !settled || raced || skipRefresh)
	if oneIn(w.t, 3) {
		w.converge()
	}
}

func (w *manyWorld) drawApplyFaults(steps []*step) []fault {
	busy := slices.DeleteFunc(slices.Clone(steps), (*step).isIdle)
	if len(busy) == 0 || oneIn(w.t, 3) {
		return nil
	}
	s := pickEvenly(w.t, busy)
	faults := w.service.drawFaults(w.t, s)
	for i := range faults {
		if faults[i].who = s.address; faults[i].mishap == overtaken {
			faults[i].meanwhile = w.service.drawOutsideChange(w.t, s)
		}
	}
	return faults
}

// converge demands an empty plan after a few applies without faults. More than one is needed where an id changes: an update that gives
// a new id fails, and only the next refresh shows that a name stands for another object.
func (w *manyWorld) converge() {
	mostApplies := 3
	if _, isOrdered := w.service.(defaulting); isOrdered {
		mostApplies += len(w.instances) // somebody else's object may get past only one of them in each
	}
	w.server.finishWork()
	for _, i := range w.instances {
		if i.arguments != nil {
			w.service.makeWay(i)
		}
	}
	var clean []*instance
	for applies := 0; !w.isOver(); applies++ {
		steps, ok := w.plan(false, nil)
		switch {
		case !ok:
			return
		case allIdle(steps):
			count("judged: convergence")
			return
		case applies == mostApplies:
			w.violate("progress: applies without a fault do not converge", "")
		}
		if w.judgeNeed(steps, clean); w.isOver() || w.apply(steps, nil, false) {
			return
		}
		clean = nil
		for _, s := range steps {
			if s.outcome == succeeded {
				clean = append(clean, s.instance)
			}
		}
	}
}

// phase runs the provider under faults, and lets a little time pass afterwards.
func (w *manyWorld) phase(faults []fault, do func(*plugin)) {
	for _, f := range faults {
		w.tell("  fault: %s", f)
	}
	runPlugin(w.factory, w.record, func(p *plugin, interrupt func()) {
		w.server.begin(faults, interrupt)
		do(p)
	})
	time.Sleep(10 * time.Second)
	w.server.end()
}

func (w *manyWorld) plan(skipRefresh bool, faults []fault) (steps []*step, ok bool) {
	w.tell("  plan%s", map[bool]string{true: " -refresh=false"}[skipRefresh])
	settled := !w.server.hasWork()
	w.phase(faults, func(p *plugin) { steps, ok = planAll(p, w.instances, skipRefresh, parallelism(faults)) })
	if w.server.misled {
		return nil, false
	}
	if !ok {
		if faults == nil && settled && !skipRefresh && !slices.ContainsFunc(w.instances, w.service.mayNotPlan) && !slices.ContainsFunc(w.instances, w.awaitsDeleted) {
			w.violate("progress: a plan failed without a fault", "")
		}
		return nil, false
	}
	for _, s := range steps {
		w.tell("    %s: %s", s.address, s.plan)
		count("plan: " + string(s.plan.action) + " " + string(s.kind))
	}
	w.judgeChanges(nil)
	if settled && !skipRefresh {
		w.judgeEmptyPlans(steps)
	}
	return steps, true
}

// apply reports whether a step has failed for a reason that stays. The plan is outdated if the server may hold something else than its prior state.
func (w *manyWorld) apply(steps []*step, faults []fault, outdated bool) (refused bool) {
	for _, s := range steps {
		s.mayFail, s.delay = w.service.mayFail(s, steps), pick[time.Duration](w.t, 0, 2, 9, 40)*time.Millisecond
	}
	w.tell("  apply")
	w.phase(faults, func(p *plugin) { applyAll(p, steps, parallelism(faults), w.watchDestroy) })
	if w.server.misled {
		return true
	}
	w.tellOutcome(steps)
	w.misinformed = w.misinformed || slices.ContainsFunc(w.server.items, (*item).isUntraceable) ||
		slices.ContainsFunc(faults, fault.swallows) && slices.ContainsFunc(steps, w.lacksSecret)
	w.judgeChanges(steps)
	undisturbed := faults == nil && !outdated
	for _, s := range steps {
		w.judgeOwnership(s.instance)
		if s.outcome == succeeded {
			w.judgeDelivery(s, faults)
		}
		if s.outcome != failed || w.server.renumbered(s.address) {
			continue
		}
		refused = true
		if undisturbed && !s.mayFail && !w.misinformed {
			w.violate("progress: an apply failed without a fault", "%s", s.address)
		}
	}
	w.judgeOrder(undisturbed && !refused)
	return refused
}

func (w *manyWorld) judgeOrder(undisturbed bool) {
	if d, isOrdered := w.service.(defaulting); isOrdered && undisturbed {
		d.judgeOrder()
	}
}

func (w *manyWorld) tellOutcome(steps []*step) {
	for _, s := range steps {
		if s.isIdle() {
			continue
		}
		w.tell("    %s %s; state: %s, tainted %t, %d deposed", s.address, s.outcome, show(s.state.current.value), s.state.current.Tainted, len(s.state.deposed))
		countIf(map[string]bool{"tainted": s.state.current.Tainted, "apply: " + string(s.outcome): true})
	}
	writes := func(k resourceKind) bool {
		return slices.ContainsFunc(steps, func(s *step) bool { return s.kind == k && !s.isIdle() })
	}
	countIf(map[string]bool{"a parent written beside its elements": writes(project) && writes(hook)})
	if !allIdle(steps) {
		w.tell("    server: %s", w.server.items)
	}
}

// parallelism keeps the order of requests the same from run to run. With more than two instances at work, Go would choose which of
// those that wait goes next. Under a fault that a client may answer with a random backoff, even two are too many.
func parallelism(faults []fault) int {
	if slices.ContainsFunc(faults, func(f fault) bool {
		return f.mishap.replacesAnswer() && f.mishap != overtaken || slices.Contains(pageMishaps, f.mishap)
	}) {
		return 1
	}
	return 2
}

// inState reports whether some entry stands for the item.
func (w *manyWorld) inState(k resourceKind, id string) bool {
	return slices.ContainsFunc(w.instances, func(i *instance) bool {
		return i.kind == k && slices.ContainsFunc(i.state.entries(), func(e entry) bool { return w.service.idOf(k, e.value) == id })
	})
}
