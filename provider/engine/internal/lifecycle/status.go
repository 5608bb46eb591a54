package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// phase is what a status means.
type phase uint8

const (
	changing phase = iota
	ready
	suspended
	failed
	deleted
	completed
)

// phaseOf is ready for every object of a resource that has no Status.
func (t *ResourceType) phaseOf(actual tree.Value) phase {
	status := t.Decl.Status
	if status == nil {
		return ready
	}
	switch text := t.statusOf(actual); {
	case t.Decl.Run != nil && rest.Among(text, t.Decl.Run.Succeeded):
		return completed
	case rest.Among(text, status.Ready):
		return ready
	case rest.Among(text, status.Suspended):
		return suspended
	case rest.Among(text, status.Failed):
		return failed
	case rest.Among(text, status.Gone):
		return deleted
	}
	return changing
}

func (t *ResourceType) statusOf(actual tree.Value) string {
	if t.Decl.Status == nil {
		return ""
	}
	return actual.At(t.Decl.Status.Attribute).Text
}

func (t *ResourceType) describeStatus(actual tree.Value) string {
	text := fmt.Sprintf("%s is %q", t.Decl.Status.Attribute, t.statusOf(actual))
	if reason := actual.At(t.Decl.Status.Reason).Text; reason != "" {
		text += ": " + reason
	}
	return text
}

// goal is what to wait for after a write.
type goal struct {
	reached func(actual tree.Value) bool
	// beforeTaskEnds lets the status end the wait although the task goes on.
	beforeTaskEnds bool
	// fromFailure says that the object had failed before the write, so that this status is old news.
	fromFailure bool
	// promised says that the API has only accepted the write that makes the object, which may be missing for long.
	promised bool
	// elsewhere, if set, is asked when a read does not find the object. It ends the wait with ErrGone.
	elsewhere func() bool
}

func (t *ResourceType) inPhase(phases ...phase) goal {
	return goal{reached: func(actual tree.Value) bool {
		return t.Decl.Status == nil || slices.Contains(phases, t.phaseOf(actual))
	}}
}

// await watches the task of a write, if it has one, and the object's status. It
// returns the object as it was last read.
func (o *Instance) await(ctx context.Context, values tree.Value, task *rest.StartedTask, target goal) (actual tree.Value, err error) {
	watch, began := statusWatch{ResourceType: o.ResourceType, goal: target}, time.Now()
	err = transport.Poll(ctx, func() (bool, error) {
		ended, taskErr := task.Poll(ctx, values)
		if ended && taskErr != nil || !ended && o.Decl.Status == nil {
			return ended, taskErr
		}
		latest, err := o.fetch(ctx, values)
		if err != nil {
			return o.afterFailedPoll(err, target, ended, began)
		}
		actual = latest
		return watch.judge(actual, ended, taskErr != nil)
	})
	if err != nil && ctx.Err() != nil && o.Decl.Status != nil && actual.Known() {
		err = fmt.Errorf("%w while %s", err, o.describeStatus(actual))
	}
	if err != nil && ctx.Err() != nil && task.Handle() != "" {
		err = fmt.Errorf("%w, and %s has not ended", err, task)
	}
	return actual, err
}

func (o *Instance) afterFailedPoll(err error, target goal, taskEnded bool, began time.Time) (done bool, _ error) {
	missing := o.looksGone(err)
	switch {
	case errors.Is(err, errMisplaced):
		return true, err
	case missing && taskEnded && target.elsewhere != nil && target.elsewhere():
		return true, fmt.Errorf("%w: %v", transport.ErrGone, err) //nolint:errorlint // the absence is the cause
	case missing && target.promised && time.Since(began) < transport.Pace.Accepted:
		return false, nil
	}
	return false, err
}

// statusWatch weighs an object's status against its task, which may end sooner or later.
type statusWatch struct {
	*ResourceType
	goal
	// decidedAt is when the status gave its answer, while the task has not.
	decidedAt time.Time
}

func (w *statusWatch) judge(actual tree.Value, taskEnded, taskUnreadable bool) (done bool, err error) {
	reached, current := w.reached(actual), w.phaseOf(actual)
	broken := !reached && (current == deleted || current == failed && (taskEnded || !w.fromFailure))
	taskGoesOn := !taskEnded && !taskUnreadable && !w.beforeTaskEnds
	if !broken && (!reached || taskGoesOn) {
		w.decidedAt = time.Time{}
		return false, nil
	}
	return w.afterStatus(actual, broken, taskEnded)
}

// afterStatus gives the task a moment to add its own answer, with the reason.
func (w *statusWatch) afterStatus(actual tree.Value, broken, taskEnded bool) (done bool, err error) {
	if w.decidedAt.IsZero() {
		w.decidedAt = time.Now()
	}
	waited := time.Since(w.decidedAt)
	switch {
	case !broken:
		return taskEnded || w.beforeTaskEnds || waited > transport.Pace.NotFound, nil
	case taskEnded || waited > transport.Pace.Search:
		return true, errors.New(w.describeStatus(actual))
	}
	return false, nil
}
