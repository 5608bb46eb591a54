package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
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

func among(text string, texts []string) bool {
	return slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(text, other) })
}

// phaseOf is ready for every object of a resource that has no Status.
func (t *resourceType) phaseOf(actual value) phase {
	status := t.decl.Status
	if status == nil {
		return ready
	}
	switch text := t.statusOf(actual); {
	case t.decl.Run != nil && among(text, t.decl.Run.Succeeded):
		return completed
	case among(text, status.Ready):
		return ready
	case among(text, status.Suspended):
		return suspended
	case among(text, status.Failed):
		return failed
	case among(text, status.Gone):
		return deleted
	}
	return changing
}

func (t *resourceType) statusOf(actual value) string {
	if t.decl.Status == nil {
		return ""
	}
	return actual.at(t.decl.Status.Attribute).text
}

func (t *resourceType) describeStatus(actual value) string {
	text := fmt.Sprintf("%s is %q", t.decl.Status.Attribute, t.statusOf(actual))
	if reason := actual.at(t.decl.Status.Reason).text; reason != "" {
		text += ": " + reason
	}
	return text
}

// goal is what to wait for after a write.
type goal struct {
	reached func(actual value) bool
	// sooner lets the status end the wait although the task goes on.
	sooner bool
	// fromFailure says that the object had failed before the write, so that this status is old news.
	fromFailure bool
}

func (t *resourceType) inPhase(phases ...phase) goal {
	return goal{reached: func(actual value) bool { return t.decl.Status == nil || slices.Contains(phases, t.phaseOf(actual)) }}
}

// await watches the task of a write, if it has one, and the object's status. It
// returns the object as it was last read.
func (o *instance) await(ctx context.Context, values value, work *work, target goal) (actual value, err error) {
	var stalledSince time.Time
	err = poll(ctx, func() (bool, error) {
		ended, taskErr := work.check(ctx, values)
		if ended && taskErr != nil {
			return true, taskErr
		}
		if !ended && o.decl.Status == nil {
			return false, taskErr
		}
		latest, err := o.fetch(ctx, values)
		if err != nil {
			return false, err
		}
		actual = latest
		reached, current := target.reached(actual), o.phaseOf(actual)
		broken := !reached && (current == deleted || current == failed && (ended || !target.fromFailure))
		if !broken && (!reached || taskErr == nil && !ended && !target.sooner) {
			stalledSince = time.Time{}
			return false, nil
		}
		// The status has its answer. Give the task a moment to add its own, with the reason.
		if stalledSince.IsZero() {
			stalledSince = time.Now()
		}
		switch stalled := time.Since(stalledSince); {
		case broken && (ended || stalled > pace.search):
			return true, errors.New(o.describeStatus(actual))
		case broken:
			return false, nil
		default:
			return ended || target.sooner || stalled > pace.notFound, nil
		}
	})
	if err != nil && ctx.Err() != nil && o.decl.Status != nil && actual.known() {
		err = fmt.Errorf("%w while %s", err, o.describeStatus(actual))
	}
	return actual, err
}
