package overlay

import (
	"context"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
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
	Read                            func(context.Context, *Step) (jsonv.Document, error)
	Update, Delete, Suspend, Resume func(context.Context, *Step) error
	// Find returns the objects that may have the name; the engine compares names.
	// They need only the name, the id and, if the resource has one, the status.
	Find func(ctx context.Context, step *Step, name string) ([]jsonv.Document, error)
}

// Step is what one of [Steps] works with.
type Step struct {
	// ID is the last part of the object's identity, once it has one.
	ID string
	// Values are the object's attributes: as planned in a write, otherwise as in state.
	Values Values
	// Body is what a create or an update would send. Resume gets that of a create
	// when it is part of an adoption.
	Body jsonv.Document
	// Current is the object as last read, in Update and Resume.
	Current jsonv.Document
	// Server and HTTP configure the generated client. HTTP returns an [*APIError]
	// for any status but a success, and repeats a POST only when that is safe.
	Server string
	HTTP   decl.Doer

	// State is the object as it is in state. A create has none.
	State Values

	host StepHost
}

// Request makes one call with the generated client. It must pass on the context that it is given.
type Request = func(context.Context) (*http.Response, error)

// StepHost is the engine, as one step sees it.
type StepHost interface {
	Created(id string)
	Withhold()
	Warn(summary, detail string)
	Conceal(secret string)
	RunDefault(ctx context.Context, step *Step) (any, error)
	CreateWith(ctx context.Context, request Request) (id string, found jsonv.Document, err error)
	List(ctx context.Context, listing decl.Listing, request Request) ([]any, error)
}

// NewStep completes a step with its host.
func NewStep(step Step, host StepHost) *Step {
	step.host = host
	return &step
}

// Created saves the new object's id, so that state has it even if the create goes on to fail.
func (s *Step) Created(id string) {
	s.ID = id
	s.host.Created(id)
}

// Withhold takes back Created, for a failed object that could be neither used nor destroyed.
func (s *Step) Withhold() { s.host.Withhold() }

// Changed reports whether an update changes the attribute at an attribute path. In Resume, that is the update which would follow.
func (s *Step) Changed(path string) bool { return s.Values.tree.At(path).HasChange() }

// Wait polls until check is done, and returns the error that it gave then. An
// error before that is a failed poll, which is tolerated for a while.
func (s *Step) Wait(ctx context.Context, check func() (done bool, err error)) error {
	return transport.Poll(ctx, check)
}

// Warn shows a warning to the user.
func (s *Step) Warn(summary, detail string) { s.host.Warn(summary, detail) }

// Conceal keeps a secret out of all later logs and errors.
func (s *Step) Conceal(secret string) { s.host.Conceal(secret) }

// Default does what the engine would do without the step, with Body as it now is, and waits until that
// has ended. In Create it sets ID, and in Read it returns the object.
func (s *Step) Default(ctx context.Context) (jsonv.Document, error) {
	result, err := s.host.RunDefault(ctx, s)
	object, _ := result.(jsonv.Document)
	return object, err
}

// DefaultFind is Default for the Find step.
func (s *Step) DefaultFind(ctx context.Context) ([]jsonv.Document, error) {
	result, err := s.host.RunDefault(ctx, s)
	items, _ := result.([]any)
	var objects []jsonv.Document
	for _, item := range items {
		if object, isObject := item.(jsonv.Document); isObject {
			objects = append(objects, object)
		}
	}
	return objects, err
}

// CreateWith has request make the object, in the Create step, and calls Created with the id from its answer. If
// that answer is lost, it looks for the sole new namesake in place of sending again, and returns it as found.
func (s *Step) CreateWith(ctx context.Context, request Request) (found jsonv.Document, err error) {
	s.ID, found, err = s.host.CreateWith(ctx, request)
	return found, err
}

// Repeatable marks the calls made with the returned context as harmless to send twice. Use it for one request.
func (s *Step) Repeatable(ctx context.Context) context.Context {
	return transport.WithAttempts(ctx, &transport.Attempts{Repeatable: true, Harmless: true})
}

// ListIn reads a list to its end for a step.
func ListIn(ctx context.Context, step *Step, listing decl.Listing, request Request) ([]any, error) {
	return step.host.List(ctx, listing, request)
}
