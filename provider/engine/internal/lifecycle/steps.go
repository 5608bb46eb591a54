package lifecycle

import (
	"cmp"
	"context"
	"errors"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// step is one part of a lifecycle: an operation of the mapping, or an overlay's function in its place.
type step struct {
	operation *decl.Operation
	custom    func(ctx context.Context, step *overlay.Step, name string) (any, error)
}

func (s step) exists() bool { return s.operation != nil || s.custom != nil }

type steps struct{ check, create, read, update, delete, suspend, resume, find step }

func stepsOf(r *overlay.Resource) steps {
	custom := r.Steps
	all := steps{
		check: writeStep(nil, custom.Check), create: writeStep(r.Create, custom.Create), update: writeStep(r.Update, custom.Update),
		delete: writeStep(r.Delete, custom.Delete), suspend: writeStep(r.Lifecycle.Suspend, custom.Suspend),
		resume: writeStep(r.Lifecycle.Resume, custom.Resume), read: step{operation: r.Read},
	}
	if r.Lookup != nil {
		all.find.operation = cmp.Or(r.Lookup.Read, r.List)
	}
	if custom.Read != nil {
		all.read.custom = func(ctx context.Context, step *overlay.Step, _ string) (any, error) { return custom.Read(ctx, step) }
	}
	if custom.Find != nil {
		all.find.custom = func(ctx context.Context, step *overlay.Step, name string) (any, error) {
			objects, err := custom.Find(ctx, step, name)
			return compileEach(objects, func(object jsonv.Document) any { return object }), err
		}
	}
	return all
}

func writeStep(operation *decl.Operation, custom func(context.Context, *overlay.Step) error) step {
	if custom == nil {
		return step{operation: operation}
	}
	return step{operation, func(ctx context.Context, step *overlay.Step, _ string) (any, error) { return nil, custom(ctx, step) }}
}

// stepCall is one use of a step.
type stepCall struct {
	*Instance
	step          step
	values        tree.Value
	body, current any
	// name is what a Find step looks for.
	name string
	// byOperation makes the mapping's call. After it, an overlay that runs it also waits with await, if there is one.
	byOperation func(ctx context.Context, body any) (any, error)
	await       func(context.Context) error
	// creating is set for the Create step.
	creating *createRun
}

// perform is the one place that chooses between the mapping's operation and an overlay's step.
func (o *Instance) perform(ctx context.Context, call stepCall) (any, error) {
	if call.step.custom == nil {
		return call.byOperation(ctx, call.body)
	}
	call.Instance = o
	api := o.Session.api.At(call.home(), call.values).HTTP
	step := overlay.Step{ID: call.values.At(o.idPath()).Sent(), Values: overlay.ValuesOf(call.values), State: overlay.ValuesOf(o.State), HTTP: api}
	step.Body, _ = call.body.(jsonv.Document)
	step.Current, _ = call.current.(jsonv.Document)
	if server := api.Server; server != nil {
		step.Server = server.String()
	}
	return call.step.custom(ctx, overlay.NewStep(step, call), call.name)
}

// home is the operation whose host and login an overlay's step gets.
func (c stepCall) home() *decl.Operation {
	return cmp.Or(c.step.operation, c.Decl.Read, &decl.Operation{})
}

func (c stepCall) Created(id string) {
	if c.creating != nil {
		c.creating.planned = c.withID(c.values, id)
	}
	c.saveNew(c.withID(c.values, id))
}

func (c stepCall) Withhold()             { c.State = tree.Value{} }
func (c stepCall) Conceal(secret string) { c.Session.secrets.Add(secret) }

func (c stepCall) RunDefault(ctx context.Context, step *overlay.Step) (any, error) {
	if c.step.operation == nil {
		return nil, errors.New("the overlay's step has no default to run, because the mapping has no operation for it")
	}
	if step.Body != nil {
		c.body = step.Body
	}
	result, err := c.byOperation(ctx, c.body)
	if c.creating != nil {
		step.ID = c.creating.planned.At(c.idPath()).Sent()
	}
	if err == nil && c.await != nil {
		err = c.await(ctx)
	}
	return result, err
}

func (c stepCall) CreateWith(ctx context.Context, request overlay.Request) (id string, found jsonv.Document, err error) {
	if c.creating == nil {
		return "", nil, errors.New("the overlay calls CreateWith outside its Create step")
	}
	err = c.creating.post(ctx, rest.Beside(c.home(), &decl.Operation{}), nil, request)
	found, _ = c.creating.recognised.Raw.(jsonv.Document)
	return c.creating.planned.At(c.idPath()).Sent(), found, err
}

func (c stepCall) List(ctx context.Context, listing decl.Listing, request overlay.Request) ([]any, error) {
	r := c.request(rest.Beside(c.home(), &decl.Operation{}), c.values)
	r.Operation.Listing, r.MadeBy = &listing, request
	items, _, err := c.Session.api.List(ctx, *r)
	return items, err
}
