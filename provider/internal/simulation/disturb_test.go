package simulation

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// The faults of the world with one object: which are drawn, and how its server suffers them.

var (
	readMishaps  = slices.Concat([]mishap{status500}, doubtfulMishaps, []mishap{html404, throttled, unavailable, status502, status503, reset, found})
	writeMishaps = slices.Concat([]mishap{lagging, doesNothing, overtaken, accepted, status503, seeOther, echoes}, readMishaps)
)

var callsOf = map[drive.Action][]call{
	noOp:    {deleteCall},
	create:  {createCall, readCall, createCall, listCall, updateCall},
	update:  {updateCall, updateCall, readCall},
	replace: {deleteCall, readCall, createCall, deleteCall, listCall},
	destroy: {deleteCall, readCall},
}

func drawFault(t *rapid.T, calls ...call) fault {
	f := fault{call: pick(t, calls...), hits: pick(t, 1, always, 2)}
	if !f.call.writes() {
		f.mishap, f.spare = pickEvenly(t, readMishaps), pick(t, 0, 1, 2)
		if f.call == listCall && f.mishap == nullBody {
			f.hits = 1 // a bare list that stays null is an empty one
		}
		return f
	}
	f.mishap = pickEvenly(t, writeMishaps)
	if f.call == updateCall {
		f.spare = pick(t, 0, 0, 1, 2) // a later call of several
	}
	f.drawEffect(t)
	return f
}

func (w *world) faultFor(p plan) fault {
	switch {
	case p.action == replace && p.createBeforeDestroy && oneIn(w.t, 4):
		return fault{mishap: status500, call: deleteCall, hits: always} // leaves a deposed entry, which chance alone seldom does
	case p.action == update && oneIn(w.t, 12):
		return fault{mishap: staleOnce, call: readCall, spare: pick(w.t, 1, 2, 3), hits: 1}
	case !rapid.Bool().Draw(w.t, ""):
		return fault{}
	}
	f := drawFault(w.t, callsOf[p.action]...)
	if f.mishap == overtaken {
		f.meanwhile = w.drawOvertaking(p, f.call)
	}
	return f
}

// drawOvertaking gives what somebody else does while the provider waits to send a write again.
func (w *world) drawOvertaking(p plan, c call) func() {
	if c == createCall {
		values := with(w.drawStranger(), "name", p.arguments["name"])
		return func() { w.place(values) }
	}
	t := w.server.things[w.idOf(p.prior.current)]
	if t == nil || p.action != update {
		return func() {}
	}
	values := tamperChild(w.t, w.api.root.children[1:], t.values)
	return func() {
		w.overwrite(t, values)
		w.before = t.values
	}
}

// disturb also gives the mishap that struck.
func (s *server) disturb(e *exchange) (answer, mishap) {
	f := &s.fault
	if !f.strikes("", s.callOf(e.request)) {
		return s.act(e, 0), ""
	}
	var usual answer
	switch {
	case f.mishap == doesNothing:
		usual = s.pretend(e)
	case f.mishap == staleOnce:
		for _, old := range s.stale {
			old.reads = 1
		}
		usual = s.act(e, 0)
	case f.afterActing:
		usual = s.act(e, f.lag)
	}
	if !f.mishap.replacesAnswer() || usual.status == http.StatusNotFound {
		return usual, f.mishap
	}
	address := collection + "/" + e.target()
	if e.path == collection {
		address = strings.TrimSuffix(collection+"/"+e.made, "/")
	}
	return f.mishap.answer(e.request, address), f.mishap
}

// pretend answers as if it had acted.
func (s *server) pretend(e *exchange) answer {
	things := s.things
	s.things = maps.Clone(things)
	for id, t := range things {
		s.things[id] = new(*t)
	}
	a := s.act(e, 0)
	s.things, e.made = things, ""
	return a
}

// calm ends the fault, and lets reads catch up.
func (s *server) calm() { s.fault, s.stale = fault{}, map[string]*staleView{} }
