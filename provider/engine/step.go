package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// Steps replace parts of a resource's lifecycle. The engine still plans, keeps
// state, sets deadlines, and waits for the resource's Status after each write.
// Documents use the attributes' Wire names.
type Steps struct {
	// Check runs at plan and again before the first write, when Body has a change.
	// At plan, Body lacks the values that are not known yet.
	Check func(context.Context, *Step) error
	// Create calls [Step.Created] as soon as the object exists.
	Create func(context.Context, *Step) error
	// Read returns [ErrGone] for an object that is proven not to exist.
	Read                            func(context.Context, *Step) (Document, error)
	Update, Delete, Suspend, Resume func(context.Context, *Step) error
	// Find returns the objects that may have the name; the engine compares names.
	// They need only the name, the id and, if the resource has one, the status.
	Find func(ctx context.Context, step *Step, name string) ([]Document, error)
}

// Step is what one of [Steps] works with.
type Step struct {
	// ID is the last part of the object's identity, once it has one.
	ID string
	// Values are the object's attributes: as planned in a write, otherwise as in state.
	Values Values
	// Body is what a create or an update would send. Resume gets that of a create
	// when it is part of an adoption.
	Body Document
	// Current is the object as last read, in Update and Resume.
	Current Document
	// Server and HTTP configure the generated client. HTTP returns an [*APIError]
	// for any status but a success, and repeats a POST only when that is safe.
	Server string
	HTTP   Doer

	instance *instance
}

func (o *instance) step(values value) *Step {
	step := &Step{Values: Values{values}, HTTP: o.session, instance: o}
	if o.session.server != nil {
		step.Server = o.session.server.String()
	}
	if path := o.idPath(); path != "" {
		step.ID = values.at(path).sent()
	}
	return step
}

// Created saves the new object's id, so that state has it even if the create goes on to fail.
func (s *Step) Created(id string) {
	s.ID = id
	s.instance.saveNew(s.instance.withID(s.Values.tree, id))
}

// Withhold takes back Created, for a failed object that could be neither used nor destroyed.
func (s *Step) Withhold() { s.instance.state = value{} }

// Changed reports whether an update changes the attribute at an attribute path.
func (s *Step) Changed(path string) bool { return s.Values.tree.at(path).hasChange() }

// Wait polls until check is done, and returns the error that it gave then. An
// error before that is a failed poll, which is tolerated for a while.
func (s *Step) Wait(ctx context.Context, check func() (done bool, err error)) error {
	return poll(ctx, check)
}

// Warn shows a warning to the user.
func (s *Step) Warn(summary, detail string) { s.instance.warn(summary, detail) }

// Conceal keeps a secret out of all later logs and errors.
func (s *Step) Conceal(secret string) { s.instance.session.secrets.add(secret) }

// Decode reads the JSON answer to a call of the generated client.
//
//	shelf, err := engine.Decode[client.Shelf](api.GetShelf(ctx, id))
func Decode[T any](response *http.Response, err error) (T, error) {
	var decoded T
	a, err := readAnswer(response, err)
	if err = errors.Join(err, a.malformed); err != nil {
		return decoded, err
	}
	decoder := json.NewDecoder(response.Body)
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		return decoded, fmt.Errorf("%s %s: the answer has an unexpected shape: %w", response.Request.Method, a.url.EscapedPath(), err)
	}
	return decoded, nil
}
