package lifecycle

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// awaitReads compares what was written with what is read, allowing reads time to catch up. It fails if the object moves to another id.
func (u *updateRun) awaitReads(ctx context.Context) (written tree.Value, outcome tree.Learner, err error) {
	unsaid := slices.Clone(u.unsaid)
	for at, r := range u.removals {
		if r.Way() == tree.LeaveAsItIs {
			unsaid = append(unsaid, at)
		}
	}
	err = u.reread(ctx, u.addressed(), &u.latest, func() bool { return u.hasMoved(ctx) }, func() time.Duration {
		outcome = tree.Learner{FirstUpdate: u.firstUpdate, Unsaid: unsaid}
		written = outcome.Learn(u.Root, tree.Versions{Prior: u.prior, Written: u.planned, Before: u.before, Actual: u.latest}, "")
		return u.patience(outcome)
	})
	return written, outcome, err
}

// patience is how long reads may take to show the update, going by what they show so far.
func (u *updateRun) patience(outcome tree.Learner) time.Duration {
	untouched := jsonv.Same(u.before.Raw, u.latest.Raw)
	missing := len(outcome.Untaken)+len(outcome.Stayed)+len(outcome.Survived) > 0
	switch {
	case !u.accepted:
		return 0
	case u.deferred != nil && (missing || untouched):
		return u.patienceForPromise(outcome)
	case untouched && (u.answerShowsMore(outcome) || len(outcome.Stayed) > 0 && u.answered.Null()):
		return transport.Pace.Lag
	case missing || outcome.Unseen || untouched && u.planned.HasUnknown() && u.positionPath() == "": // others may have shifted it into place
		return transport.Pace.Settle
	}
	return 0
}

func (u *updateRun) patienceForPromise(outcome tree.Learner) time.Duration {
	asked, _ := transport.RetryAfter(&http.Response{Header: u.deferred.Header})
	switch {
	case !tree.SameInputs(u.Root, u.before, u.latest):
		// The work has begun, and the API may have made something else of a value.
		u.progress = cmp.Or(u.progress, time.Since(u.deferredAt))
		return max(asked, u.progress+transport.Pace.Lag)
	case len(outcome.Untaken) > 0:
		return max(asked, transport.Pace.Accepted)
	case len(outcome.Stayed) > 0:
		return max(asked, transport.Pace.NotFound) // a removed value may be the default
	}
	return asked + transport.Pace.Settle // no read will ever show the change
}

// answerShowsMore reports whether the write's own answer has values that reads still lack.
func (u *updateRun) answerShowsMore(outcome tree.Learner) bool {
	inAnswer := tree.Learner{FirstUpdate: u.firstUpdate}
	inAnswer.Learn(u.Root, tree.Versions{Prior: u.prior, Written: u.planned, Before: u.before, Actual: u.answered}, "")
	return u.answered.Known() && !u.firstUpdate && len(inAnswer.Untaken)+len(inAnswer.Stayed) < len(outcome.Untaken)+len(outcome.Stayed)
}

// reread reads the object again for as long as patience, which looks at the latest read, allows. It fails only if the object is elsewhere.
func (o *Instance) reread(ctx context.Context, values tree.Value, latest *tree.Value, elsewhere func() bool, patience func() time.Duration) error {
	for started := time.Now(); time.Since(started) < patience(); {
		if transport.Pause(ctx, started) != nil {
			break
		}
		switch actual, err := o.fetch(ctx, values); {
		case err == nil && !o.isStale(values):
			*latest = actual
		case elsewhere != nil && o.looksGone(err) && elsewhere():
			return err
		}
	}
	return nil
}
