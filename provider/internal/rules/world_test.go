package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// world is a provider, its API, and a state with room for one object.
type world struct {
	*engine.Resource
	*api
	t        *testing.T
	ctx      context.Context
	provider *engine.Provider
	// block is the provider block, less the endpoint.
	block          string
	state, planned entry
	// typed is the configuration before ignore_changes, if that differs.
	typed string
	// meanwhile runs between a plan and its apply.
	meanwhile func()

	// These, and the API's requests, are of the last command.
	messages, log transcript
	began         time.Time
}

type transcript struct {
	mu   sync.Mutex
	text string
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text += string(data)
	return len(data), nil
}

// rule runs one test on a fake clock.
func rule(t *testing.T, name string, test func(*world)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			w := &world{Resource: thing(), api: newAPI(), t: t, ctx: t.Context()}
			w.provider = &engine.Provider{Name: "fake", Resources: []*engine.Resource{w.Resource}}
			test(w)
		})
	})
}

// command starts a run of Terraform.
func (w *world) command() *process {
	w.ForgetRequests()
	w.messages.text, w.log.text, w.began = "", "", time.Now()
	return w.start()
}

// createBoth starts two creates in one run, a moment apart, and counts those that succeed.
// The API puts off that many POSTs by a second, so that the creates overlap.
func (w *world) createBoth(first, second string, postponed int) (created int) {
	w.scripts = slices.Insert(w.scripts, 0, &script{to: "POST", times: postponed, status: 429, header: "Retry-After: 1"})
	p, results := w.command(), make(chan bool, 2)
	for _, config := range []string{first, second} {
		go func() { results <- !failed(p.create(config)) }()
		time.Sleep(time.Millisecond)
	}
	for range 2 {
		if <-results {
			created++
		}
	}
	return created
}

// save is the plan phase.
func (w *world) save(config, typed string) (saved drive.Change, ok bool) {
	p := w.command()
	if !p.ready || config != "" && !p.validate(parse(typed)) {
		return saved, false
	}
	if w.state, ok = p.read(w.state); ok {
		saved, ok = p.save(w.state, parse(config), parse(typed))
		w.planned = plannedBy(saved)
	}
	return saved, ok
}

func (w *world) tryPlan(config string) bool {
	_, ok := w.save(config, config)
	return ok
}

func (w *world) planIsEmpty() bool {
	return !w.planned.replaces && show(w.planned.value) == show(w.state.value)
}

// tryApply destroys for an empty config.
func (w *world) tryApply(config string) bool {
	typed := config
	if config != "" {
		typed = cmp.Or(w.typed, config)
	}
	saved, ok := w.save(config, typed)
	if !ok || w.planIsEmpty() {
		return ok
	}
	if w.meanwhile != nil {
		w.meanwhile()
	}
	p := w.start()
	w.state, ok = p.result(p.thing.Apply(p.ctx, saved, p.config(parse(typed))))
	return ok
}

func (w *world) expect(holds bool, what string) {
	w.t.Helper()
	if !holds {
		w.t.Fatalf("want %s\nserver: %s\nwrites: %q\nstate: %s\nprivate: %s\nplan: %s\nafter %s, messages:\n%s", what,
			show(w.All()), w.writes(), show(w.state.value), w.state.private, show(w.planned.value), time.Since(w.began), w.messages.text)
	}
}

// ok takes the result of a call that has to succeed.
func (w *world) ok(e entry, ok bool) entry {
	w.t.Helper()
	w.expect(ok, "no error")
	return e
}

func failed(_ entry, ok bool) bool { return !ok }

func (w *world) apply(config string) {
	w.t.Helper()
	w.expect(w.tryApply(config), "the apply to succeed")
}

func (w *world) applyFails(config, message string) {
	w.t.Helper()
	w.expect(!w.tryApply(config), "the apply to fail")
	w.said(message)
}

func (w *world) plan(config string) {
	w.t.Helper()
	w.expect(w.tryPlan(config), "the plan to succeed")
}

func (w *world) planFails(config, message string) {
	w.t.Helper()
	w.expect(!w.tryPlan(config), "the plan to fail")
	w.said(message)
}

func (w *world) plansNothing(config string) {
	w.t.Helper()
	w.plan(config)
	w.expect(w.planIsEmpty(), "an empty plan")
}

func (w *world) plansChange(config string) {
	w.t.Helper()
	w.plan(config)
	w.expect(!w.planIsEmpty(), "a difference")
}

// converges applies without a warning, and then plans nothing.
func (w *world) converges(config string) {
	w.t.Helper()
	w.apply(config)
	w.expect(w.messages.text == "", "no warning")
	w.plansNothing(config)
}

// diverges applies with a warning, and then plans a change.
func (w *world) diverges(config string) {
	w.t.Helper()
	w.apply(config)
	w.said("normalized: true")
	w.plansChange(config)
}

// imports puts an object on the server, and imports it.
func (w *world) imports(values string) {
	w.t.Helper()
	w.put("t1", values)
	w.state = w.ok(w.command().importObject("t1"))
}

func (w *world) said(message string) {
	w.t.Helper()
	w.expect(strings.Contains(w.messages.text, message), "a message with "+message)
}

func (w *world) conceals(text string) {
	w.t.Helper()
	w.expect(w.log.text != "" || w.messages.text != "", "some output to look in")
	w.expect(!strings.Contains(w.messages.text+w.log.text, text), "no message or log with "+text)
}

// holds compares the server's object t1, less its id.
func (w *world) holds(want string) {
	w.t.Helper()
	w.expect(show(w.Held("/things/t1")) == show(fake.Merged(object{"id": "t1"}, members(parse(want)))), "the server to hold "+want)
}

func (w *world) stores(name, want string) {
	w.t.Helper()
	w.expect(show(members(w.state.value)[name]) == want, name+" in state to be "+want)
}

func (w *world) shows(name, want string) {
	w.t.Helper()
	w.expect(show(members(w.planned.value)[name]) == want, name+" in the plan to be "+want)
}

func (w *world) storesNothing() {
	w.t.Helper()
	w.expect(w.state.value == nil, "an empty state")
}

func (w *world) writes() (writes []string) {
	for _, r := range w.Requests("") {
		if !isCall(r, "GET") {
			writes = append(writes, strings.TrimSpace(r.Method+" "+r.Text))
		}
	}
	return writes
}

// sent compares all writes, each as its method and body.
func (w *world) sent(want ...string) {
	w.t.Helper()
	w.expect(slices.Equal(w.writes(), want), "the writes ["+strings.Join(want, ", ")+"]")
}

func (w *world) called(call string, times int) {
	w.t.Helper()
	w.expect(len(w.calls(call)) == times, show(times)+" of "+call+", not "+show(len(w.calls(call))))
}

// took bounds the time on the fake clock.
func (w *world) took(least, most time.Duration) {
	w.t.Helper()
	w.expect(time.Since(w.began) >= least && time.Since(w.began) <= most, "a time from "+least.String()+" to "+most.String())
}
