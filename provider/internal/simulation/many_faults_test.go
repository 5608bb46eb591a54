package simulation

import (
	"slices"

	"pgregory.net/rapid"
)

// The faults of the world with many objects. Those of the transport alone are left to the world with one.

var (
	doubtfulReads  = slices.Concat(doubtfulMishaps, []mishap{staleOnce, status500})
	doubtfulWrites = slices.Concat([]mishap{overtaken, doesNothing, lagging, interrupted, overtaken}, doubtfulMishaps, []mishap{status500, status502, reset})
	pageMishaps    = []mishap{loses, gains, endsShort, json404}
	taskMishaps    = []mishap{taskOutlasts, taskFails, interrupted}
)

func drawReadFault(t *rapid.T, c call) fault {
	f := fault{call: c, mishap: pickEvenly(t, doubtfulReads), spare: pick(t, 0, 1, 2, 3), hits: pick(t, 1, always, 2)}
	if c == laterPageCall && !oneIn(t, 3) {
		f.mishap, f.spare = pickEvenly(t, pageMishaps), pick(t, 0, 0, 0, 1, 2)
	}
	switch f.mishap {
	case staleOnce:
		f.hits = 1
	case gains, loses:
		f.hits = min(f.hits, 4) // a list that grows with each page has no end
	}
	return f
}

func drawWriteFault(t *rapid.T, c call, mishaps []mishap) fault {
	f := fault{call: c, mishap: pickEvenly(t, mishaps), hits: pick(t, 1, always)}
	f.drawEffect(t)
	f.lag = min(f.lag, 2)
	return f
}

// drawWriteCall gives one of the writes that the step makes.
func (s *step) drawWriteCall(t *rapid.T) call {
	switch s.plan.action {
	case create:
		return createCall
	case update:
		return updateCall
	case replace:
		return pick(t, createCall, deleteCall)
	}
	return deleteCall
}
