package lifecycle

import (
	"context"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Instance is one operation of Terraform on one object.
type Instance struct {
	*ResourceType
	Session *Session
	// State and Private are what Terraform stores, whether or not the operation fails.
	State    tree.Value
	Private  PrivateState
	Warnings []Warning

	// shown is the state or the plan as Terraform has it.
	shown tree.Value
	// collection counts this operation among those that write beside one another, once it has its turn.
	collection *siblings
	// refreshing allows a read from a shared fetch.
	refreshing bool
	// searches, if set, has the recent searches by name that this operation may use.
	searches *sharedFetches[tree.Value]
	// creates marks a create, and listed has all that its latest search by name has seen.
	creates bool
	listed  []tree.Value
	// etag is the entity tag of the latest read.
	etag string
	// tagDemanded says that the API has answered a write with 428.
	tagDemanded bool
	// lastRead is the answer to the first call of the latest read, and wroteOver its body before the latest write.
	lastRead  transport.Answer
	wroteOver any
	// sent is the body of that write.
	sent any
	// mayHaveWritten says that a write to the object was accepted, or had no answer.
	mayHaveWritten bool
	// started is the work that the latest write has started.
	started startedWork
	// partTags has, by path, the tags of the further reads that give their own. That of a missing part is empty.
	partTags map[string]string
	// addressedByBuiltID says that a part of the identity was taken out of the id in state.
	addressedByBuiltID bool
}

type Warning struct{ Summary, Detail string }

func (o *Instance) Warn(summary, detail string) {
	if o.Session != nil {
		detail = o.Session.secrets.Conceal(detail)
	}
	o.Warnings = append(o.Warnings, Warning{summary, detail})
}

// save records an object that exists, with whatever is known of it so far.
func (o *Instance) save(v tree.Value) {
	o.Session.Conceal(o.Root, v) // an id may come from a header or a task
	o.State = tree.WithoutUnknowns(o.Root, tree.WithoutWriteOnly(o.Root, v))
}

// saveNew is save for an object that this operation has made.
func (o *Instance) saveNew(v tree.Value) {
	o.save(v)
	o.Session.ledger.claim(o.address(v))
}

// finish makes the state from the plan, filling only its unknowns.
func (o *Instance) finish(written, actual, answered tree.Value) {
	state := tree.WithoutWriteOnly(o.Root, tree.Filled(o.Root, written, actual, answered))
	for _, n := range o.Root.Children {
		if n.Derive != nil && written.Fields[n.Name].Unknown() {
			state = state.With(n.Name, tree.Unknown)
		}
	}
	o.save(state) // an overlay's function may panic
	o.save(o.withDerived(state, true))
	o.Private.Imported, o.Private.Inherited, o.Private.Anonymous = false, false, false
}

// runCheck runs the overlay's Check step.
func (o *Instance) runCheck(ctx context.Context, planned tree.Value, kind decl.Send) error {
	if !o.steps.check.exists() {
		return nil
	}
	_, err := o.perform(ctx, stepCall{step: o.steps.check, values: planned, body: tree.Encode(o.Root, planned, kind)})
	return err
}

// transition runs a step that takes the object to another phase, and waits for that.
func (o *Instance) transition(ctx context.Context, call stepCall, target phase) (actual tree.Value, err error) {
	var task *rest.StartedTask
	call.byOperation = func(ctx context.Context, _ any) (any, error) {
		a, err := o.write(ctx, o.request(call.step.operation, call.values), call.values)
		task = o.taskOf(call.step.operation, a)
		return nil, err
	}
	call.await = func(ctx context.Context) (err error) {
		actual, err = o.await(ctx, call.values, task, o.inPhase(target))
		return err
	}
	if _, err := o.perform(ctx, call); err != nil {
		return tree.Value{}, err
	}
	err = call.await(ctx)
	return actual, err
}

// sibling is for reading objects of another resource.
func (o *Instance) sibling(t *ResourceType) *Instance {
	return &Instance{ResourceType: t, Session: o.Session}
}

func (o *Instance) request(operation *decl.Operation, values tree.Value) *rest.Request {
	r := &rest.Request{Operation: operation, Root: o.Root, Values: values}
	r.Repeatable, r.ETag = true, o.etag
	if tag, hasOwn := o.partTags[operation.Path]; hasOwn {
		r.ETag = tag
	}
	r.NeedsTag = o.tagDemanded && slices.Contains(o.writes(), operation)
	r.ForTag = slices.Contains(callsOf(o.Decl.Read), operation) && slices.ContainsFunc(o.writes(), o.isConditional)
	r.Expected = o.Decl.Absence.Confirm
	return r
}

// decodeAnswer reads an object that the API returned.
func (o *Instance) decodeAnswer(raw any) (tree.Value, error) {
	for _, object := range o.objectsIn(raw) {
		if err := o.applyResponseHooks(object); err != nil {
			return tree.Value{}, err
		}
	}
	v := tree.Decode(o.Root, raw)
	o.Session.Conceal(o.Root, v)
	return v, nil
}

// objectsIn gives the items of a data source's list. Any other answer is one object.
func (t *ResourceType) objectsIn(raw any) []any {
	if t.Kind == description.DataSourceKind && t.Decl.Read != nil && t.Decl.Read.Listing != nil {
		if items, isList := jsonv.Find(raw, t.Decl.Read.Listing.Items).([]any); isList {
			return items
		}
	}
	return []any{raw}
}

// write sends a request that changes an existing object. If the API refuses
// while the object is still changing, it waits and sends the request again.
func (o *Instance) write(ctx context.Context, r *rest.Request, object tree.Value) (transport.Answer, error) {
	const mostRounds = 5
	for round := 1; ; round++ {
		attempt := *r
		o.noteWrite(r.Body)
		a, err := o.sendAmongSiblings(ctx, &attempt)
		o.mayHaveWritten = o.mayHaveWritten || err == nil || attempt.MayHaveActed
		if !o.mayBeBusy(r.Operation, err) || round == mostRounds {
			return a, err
		}
		waited := false
		if waitErr := transport.Poll(ctx, func() (bool, error) {
			current, err := o.read(ctx, object)
			busy := err == nil && o.phaseOf(current) == changing
			waited = waited || busy
			return !busy, err
		}); waitErr != nil {
			return a, waitErr
		}
		// A repeated request may have been refused because its first attempt was at work.
		if !waited && !attempt.MayHaveActed {
			return a, err
		}
		if r.Redraft != nil {
			if err := r.Redraft(ctx, r); err != nil {
				return a, err
			}
		}
	}
}

// mayBeBusy reports a refusal that an object which is still changing may be the reason for.
func (o *Instance) mayBeBusy(operation *decl.Operation, err error) bool {
	if transport.HasStatus(err, http.StatusPreconditionFailed) {
		return o.Decl.Status != nil && !o.isConditional(operation)
	}
	return o.Decl.Status != nil && (isRefusal(err) || transport.HasStatus(err, http.StatusLocked))
}
