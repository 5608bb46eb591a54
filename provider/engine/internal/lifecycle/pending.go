package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file keeps work that the API had not finished when a run ended, and asks about it in the next.

// PendingWork is such work in private state.
type PendingWork struct {
	// Call names the write, and Task is the id or the URL of its task. A create that was only promised has none.
	Call string `json:"call"`
	Task string `json:"task,omitempty"`
	// ObjectID is the id that the answer to the write gave or, with FromTask, that its task did.
	ObjectID string `json:"object_id,omitempty"`
	FromTask bool   `json:"from_task,omitempty"`
	// PromisedAt is when that came, in Unix milliseconds, if it was a 202 without a task.
	PromisedAt int64 `json:"promised_at,omitempty"`
}

// startedWork is what a write of this run has started.
type startedWork struct {
	operation *decl.Operation
	task      *rest.StartedTask
	// promised says that the answer was a 202 without a task.
	promised bool
	// objectID is the id that the answer gave.
	objectID string
	// unconfirmed says that the object may be under that id, or under another spelling of its name, and no read has shown which.
	unconfirmed bool
	at          time.Time
}

// taskOf is the task that an answer to a write names, or nil.
func (o *Instance) taskOf(operation *decl.Operation, a transport.Answer) *rest.StartedTask {
	task := o.Session.api.TaskStartedBy(operation, o.Root, a)
	o.started = startedWork{operation: operation, task: task, promised: task == nil && a.Status == http.StatusAccepted, at: time.Now()}
	return task
}

// announcedID is the object's id as the latest write's promise, or its task, has given it.
func (o *Instance) announcedID() string {
	return cmp.Or(o.started.task.ObjectID(o.Decl.Read), o.started.objectID)
}

// keepStartedWork ends an operation. After a failure, private state gets the work that may still go on.
func (o *Instance) keepStartedWork(failure error) {
	work := o.started
	isPromised := work.promised && (work.operation == o.Decl.Create || work.objectID != "")
	switch {
	case failure != nil && isPromised:
		o.Private.Pending = &PendingWork{Call: callName(work.operation), ObjectID: work.objectID, PromisedAt: work.at.UnixMilli()}
	case failure != nil && work.task.Handle() != "", work.unconfirmed && work.operation != nil:
		o.Private.Pending = &PendingWork{Call: callName(work.operation), Task: work.task.Handle(), ObjectID: o.announcedID(), FromTask: work.task.ObjectID(o.Decl.Read) != ""}
	case failure == nil:
		o.Private.Pending = nil
	}
}

// pendingRun is one look at pending work.
type pendingRun struct {
	*Instance
	PendingWork
	operation *decl.Operation
	task      *rest.StartedTask
	// toItsEnd also waits for work whose object can be read.
	toItsEnd bool
	// refusedSince is when the API began to refuse the task's polls.
	refusedSince time.Time
}

// followTask brings the identity in state up to date with pending work, and makes the state null if that has made no object.
// It waits for as long as the work may yet make the object, or give it another id.
func (o *Instance) followTask(ctx context.Context, toItsEnd bool) error {
	if o.Private.Pending == nil {
		return nil
	}
	p := &pendingRun{Instance: o, PendingWork: *o.Private.Pending, toItsEnd: toItsEnd}
	for _, operation := range append(o.writes(), o.Decl.Lifecycle.Suspend, o.Decl.Lifecycle.Resume) {
		if operation != nil && callName(operation) == p.Call {
			p.operation = cmp.Or(p.operation, operation)
		}
	}
	p.task = o.Session.api.TaskAt(p.operation, o.Root, p.Task)
	limits := o.State // the configuration is not at hand, so the variable is the only way to another limit
	if o.Provider.getenv(o.Provider.timeoutVariable()) != "" {
		limits = tree.Value{}
	}
	limit, err := o.Provider.timeLimit(p.step(), o.Decl.Timeouts, limits)
	if err != nil {
		return err
	}
	ctx, cancel := limit.start(ctx)
	defer cancel()
	if err := transport.Poll(ctx, func() (bool, error) { return p.look(ctx) }); err != nil {
		return fmt.Errorf("an earlier %s has left %s, whose outcome is not known yet: %w\n\nThe state is unchanged. Try again later, or set %s "+
			"to wait longer. If that work is lost, remove the object with terraform state rm, and import it if it exists:\n\n  %s",
			p.step(), p.describe(), err, o.Provider.timeoutVariable(), o.importCommand(o.State))
	}
	return nil
}

func (p *pendingRun) step() string {
	switch {
	case slices.Contains(callsOf(p.Decl.Delete), p.operation):
		return "delete"
	case slices.Contains(callsOf(p.Decl.Create), p.operation):
		return "create"
	}
	return "update"
}

func (p *pendingRun) describe() string {
	if p.task != nil {
		return p.task.String()
	}
	return "the work of " + p.Call
}

// look asks the task, and then the object.
func (p *pendingRun) look(ctx context.Context) (done bool, err error) {
	ended, taskErr := p.task.Poll(ctx, p.State)
	if p.task == nil {
		ended = time.Since(time.UnixMilli(p.PromisedAt)) > transport.Pace.Accepted
	}
	p.ObjectID = cmp.Or(p.task.ObjectID(p.Decl.Read), p.ObjectID)
	_, failed := errors.AsType[*rest.TaskError](taskErr)
	if failed && p.operation == p.Decl.Create && (p.hasChosenID() || !p.Addressed(p.withID(p.State, p.ObjectID))) {
		reason := taskErr.Error()
		if tree.HasSentWriteOnly(p.State) {
			reason = p.describe() + " has failed. Its reason is left out, since it may quote a write-only value."
		}
		p.Warn("An earlier create has failed", fmt.Sprintf("%s\n\n%s %s was removed from state.", reason, p.TypeName(), p.ImportID(p.State)))
		p.State = tree.Value{}
		return true, nil
	}
	if p.State = p.withID(p.State, p.ObjectID); !p.Addressed(p.State) {
		return p.lookWithoutID(ended, taskErr)
	}
	return p.lookAtObject(ctx, ended, taskErr)
}

// isForgotten reports a task that the API has refused to show for a while. Unless the object is there, only an absence counts.
func (p *pendingRun) isForgotten(taskErr error, objectIsGone bool) bool {
	if !p.saysAbsent(taskErr) && (objectIsGone || !mayMeanAbsent(taskErr)) {
		p.refusedSince = time.Time{}
		return false
	}
	if p.refusedSince.IsZero() {
		p.refusedSince = time.Now()
	}
	return time.Since(p.refusedSince) > transport.Pace.NotFound/2 // before the polls are given up
}

// hasChosenID reports an address at which another's object may be.
func (p *pendingRun) hasChosenID() bool {
	id := p.State.At(p.idPath())
	return id.Known() && (id.Configured || p.Root.Find(p.idPath()).Mode == decl.Required)
}

func (p *pendingRun) lookWithoutID(ended bool, taskErr error) (done bool, err error) {
	if ended {
		return true, fmt.Errorf("it has ended without giving the object's %s", p.idPath())
	}
	return false, taskErr
}

// find reads the object, and follows it to the id or the spelling that the work has given it.
func (p *pendingRun) find(ctx context.Context) error {
	_, err := p.read(ctx, p.State)
	if moved := p.State.With(p.idPath(), tree.ScalarOf(p.ObjectID)); errors.Is(err, transport.ErrGone) && p.step() == "update" && p.ObjectID != "" {
		var actual tree.Value
		if actual, err = p.read(ctx, moved); err == nil && p.resembles(actual, p.State) {
			p.State = moved
		}
	}
	if errors.Is(err, transport.ErrGone) && p.picks() && p.step() != "delete" {
		if spelt, found := p.withSpellingOfElement(p.State, nil); found {
			p.State, err = spelt, nil
		}
		if p.step() == "create" {
			p.State = p.InAPISpelling(p.State) // it is tainted
		}
	}
	return err
}

func (p *pendingRun) lookAtObject(ctx context.Context, ended bool, taskErr error) (done bool, err error) {
	err = p.find(ctx)
	gone := errors.Is(err, transport.ErrGone)
	switch {
	case err != nil && !gone:
		return true, err
	case ended || p.needsNoTask(taskErr, gone):
		p.Private.Pending = nil
		return true, nil
	case p.isForgotten(taskErr, gone):
		if gone { // otherwise it may be at work after all, until a write succeeds
			p.Private.Pending = nil
		}
		return true, nil
	case gone || p.toItsEnd && p.task != nil:
		return false, taskErr
	}
	return true, nil
}

// needsNoTask reports an object that shows the work to be done: it is gone after a delete, or there after a create whose task cannot be asked.
func (p *pendingRun) needsNoTask(taskErr error, gone bool) bool {
	return gone && p.step() == "delete" || !gone && p.step() == "create" && (p.task == nil || p.saysAbsent(taskErr))
}

// resembles tells the object under a new id from another's. Some values may be those of the unfinished update.
func (p *pendingRun) resembles(actual, state tree.Value) bool {
	same, different := p.likeness(actual, state)
	return p.task != nil || p.FromTask || same >= different
}
