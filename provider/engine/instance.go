package engine

import (
	"context"
	"net/http"
	"strconv"
	"strings"
)

// instance is one operation of Terraform on one object.
type instance struct {
	*resourceType
	session *session
	// state and memory are what Terraform stores, whether or not the operation fails.
	state    value
	memory   memory
	warnings []warning
}

type warning struct{ summary, detail string }

func (o *instance) warn(summary, detail string) {
	if o.session != nil {
		detail = o.session.secrets.conceal(detail)
	}
	o.warnings = append(o.warnings, warning{summary, detail})
}

// save records an object that exists, with whatever is known of it so far.
func (o *instance) save(v value) { o.state = withoutUnknowns(o.root, withoutWriteOnly(o.root, v)) }

// saveNew is save for an object that this operation has made.
func (o *instance) saveNew(v value) {
	o.save(v)
	o.session.ledger.claim(o.address(v))
}

// finish makes the state from the plan, filling only its unknowns.
func (o *instance) finish(written, actual, answered value) {
	state := withoutWriteOnly(o.root, filled(o.root, written, actual, answered))
	for _, n := range o.root.children {
		if n.derive != nil && written.fields[n.Name].unknown() {
			state = state.with(n.Name, unknown)
		}
	}
	o.save(state) // an overlay's function may panic
	o.save(o.withDerived(state, true))
	o.memory.Imported, o.memory.TracksSecrets = false, true
}

// check runs the overlay's Check step.
func (o *instance) check(ctx context.Context, planned value, kind Send) error {
	if o.decl.Steps.Check == nil {
		return nil
	}
	step := o.step(planned)
	step.Body, _ = encode(o.root, planned, kind).(Document)
	return o.decl.Steps.Check(ctx, step)
}

// other is for reading objects of another resource.
func (o *instance) other(t *resourceType) *instance {
	return &instance{resourceType: t, session: o.session}
}

func (o *instance) request(operation *Operation, values value) *request {
	r := &request{operation: operation, root: o.root, values: values}
	r.repeatable = true
	r.expected = o.decl.Absence.Confirm
	return r
}

// decodeAnswer reads an object that the API returned.
func (o *instance) decodeAnswer(raw any) (value, error) {
	if members, ok := raw.(Document); ok {
		for _, change := range o.decl.additions.onResponse {
			if err := change(members); err != nil {
				return value{}, err
			}
		}
	}
	v := decode(o.root, raw)
	o.session.secrets.addAll(o.root, v)
	return v, nil
}

// hooked passes a request body through the overlay.
func (o *instance) hooked(kind Send, body any) (any, error) {
	if members, ok := body.(Document); ok {
		for _, change := range o.decl.additions.onRequest {
			if err := change(kind, members); err != nil {
				return nil, err
			}
		}
	}
	return body, nil
}

// serialize waits for the object's turn to write, if the mapping asks for turns.
func (o *instance) serialize(ctx context.Context, values value) (done func(), err error) {
	if o.decl.SerializeAll {
		return o.session.lock(ctx, o.decl.Name)
	}
	if len(o.decl.Serialize) == 0 {
		return func() {}, nil
	}
	var key strings.Builder
	for _, path := range o.decl.Serialize {
		key.WriteString(strconv.Quote(values.at(path).text))
	}
	return o.session.lock(ctx, key.String())
}

// write sends a request that changes an existing object. If the API refuses
// while the object is still changing, it waits and sends the request again.
func (o *instance) write(ctx context.Context, r *request) (answer, error) {
	const mostRounds = 5
	for round := 1; ; round++ {
		attempt := *r
		a, err := o.session.send(ctx, &attempt)
		refused := hasStatus(err, http.StatusBadRequest, http.StatusConflict, http.StatusPreconditionFailed,
			http.StatusUnprocessableEntity, http.StatusLocked)
		if !refused || o.decl.Status == nil || round == mostRounds {
			return a, err
		}
		waited := false
		if waitErr := poll(ctx, func() (bool, error) {
			current, err := o.read(ctx, r.values)
			busy := err == nil && o.phaseOf(current) == changing
			waited = waited || busy
			return !busy, err
		}); waitErr != nil {
			return a, waitErr
		}
		// A repeated request may have been refused because its first attempt was at work.
		if !waited && !attempt.mayHaveActed {
			return a, err
		}
	}
}
