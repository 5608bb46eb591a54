package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// callsOf lists the calls of a step, which may have none.
func callsOf(first *decl.Operation) []*decl.Operation {
	if first == nil {
		return nil
	}
	calls := []*decl.Operation{first}
	for i := range first.Then {
		calls = append(calls, &first.Then[i])
	}
	return calls
}

// picks reports whether objects are read from a list, or from an array of their parent.
func (t *ResourceType) picks() bool { return t.Decl.Read != nil && t.Decl.Read.Match != nil }

// fetch reads the object, and leaves a refusal as the API gave it.
func (o *Instance) fetch(ctx context.Context, values tree.Value) (tree.Value, error) {
	return o.fetchWith(ctx, values, nil)
}

// fetchWith reads again after an answer that is not the object.
func (o *Instance) fetchWith(ctx context.Context, values tree.Value, body any) (actual tree.Value, err error) {
	for reads := 1; ; reads++ {
		actual, err = o.fetchOnce(ctx, values, body)
		// A list has been read again already.
		if !transport.IsDoubt(err) || o.readsList() || reads == mostReads || transport.Sleep(ctx, transport.Backoff(reads-1, nil)) != nil {
			return actual, err
		}
	}
}

func (o *Instance) fetchOnce(ctx context.Context, values tree.Value, body any) (tree.Value, error) {
	o.lastRead = transport.Answer{}
	raw, err := o.perform(ctx, stepCall{step: o.steps.read, values: values, body: body, byOperation: func(ctx context.Context, body any) (any, error) {
		object, err := o.firstRead(ctx, values, body)
		if err == nil {
			err = o.checkBeforeParts(values, object)
		}
		if err != nil {
			return nil, err
		}
		return o.furtherReads(ctx, values, object)
	}})
	if err != nil {
		return tree.Value{}, err
	}
	actual, err := o.decodeAnswer(o.filtered(raw, values))
	switch {
	case err != nil:
	case actual.Null():
		err = errors.New("the API answered a read with something that is not an object")
	case o.lastRead.Body != nil:
		err = o.checkIsObject(values, actual)
	}
	if err != nil {
		return tree.Value{}, err
	}
	return actual, nil
}

func (o *Instance) firstRead(ctx context.Context, values tree.Value, body any) (any, error) {
	// An object that a shared list lacks may be newer than that, so it is then read alone.
	if object := o.fromSharedList(ctx, values); object != nil {
		return object, nil
	}
	read := o.Decl.Read
	r := o.request(read, values)
	r.Body = jsonv.Put(nil, read.RequestEnvelope, body)
	switch {
	case o.picks():
		items, err := o.readArray(ctx, values, hasElement(r))
		if err != nil {
			return nil, err
		}
		return o.elementOf(read, values, items)
	case read.Listing != nil:
		return o.Session.api.ReadObject(ctx, r)
	}
	a, err := o.Session.api.Send(ctx, r)
	if err != nil {
		return nil, err
	}
	o.etag = a.ETag()
	o.noteRead(values, a)
	return o.objectOrAbsence(a, values)
}

func (o *Instance) objectOrAbsence(a transport.Answer, values tree.Value) (any, error) {
	read := o.Decl.Read
	object := jsonv.Find(a.Body, read.ResponseEnvelope)
	isUnderstood := (a.Empty || a.Malformed == nil) && a.Status != http.StatusAccepted
	switch {
	case o.Decl.Absence.Empty && isUnderstood && jsonv.IsEmpty(object) && (!transport.SoundsFailed(a.Body) || transport.SaysMissing(a.Body)):
		return nil, transport.ErrGone
	case a.Empty && read.Receipt:
		return tree.EncodePart(o.Root, values), nil // it says only that the object exists
	case a.Malformed != nil && a.Status != http.StatusNoContent:
		return nil, &transport.DoubtError{Text: a.Malformed.Error()}
	}
	return rest.ObjectIn(a, read)
}

// readArray reads the array that the object is an element of.
func (o *Instance) readArray(ctx context.Context, values tree.Value, satisfied func([]any) bool) ([]any, error) {
	read := o.Decl.Read
	items, a, err := o.Session.api.ListWhole(ctx, *o.request(read, values), satisfied)
	if err != nil {
		return nil, err
	}
	a.Body = jsonv.Put(jsonv.Copy(a.Body), read.Listing.Items, append([]any{}, items...))
	o.noteRead(values, a)
	return items, nil
}

// hasElement is satisfied by any reading of a list that has the object.
func hasElement(r *rest.Request) func([]any) bool {
	return func(items []any) bool {
		i, err := rest.Pick(r.Operation, r.Root, r.Values, items)
		return i >= 0 || err != nil
	}
}

func (o *Instance) elementOf(operation *decl.Operation, values tree.Value, items []any) (any, error) {
	i, err := rest.Pick(operation, o.Root, values, items)
	switch {
	case err != nil:
		return nil, err
	case i < 0:
		return nil, fmt.Errorf("%w: %s does not list it", transport.ErrGone, rest.RouteOf(operation))
	case !jsonv.IsContainer(items[i]):
		return jsonv.Document{}, nil
	}
	return jsonv.Copy(items[i]), nil // hooks edit it, and the list may be shared
}

// furtherReads merges their answers into the object.
func (o *Instance) furtherReads(ctx context.Context, values tree.Value, object any) (any, error) {
	o.partTags = map[string]string{}
	for _, read := range callsOf(o.Decl.Read)[1:] {
		known := o.withIdentityOf(tree.AsOf(o.Root, tree.Unchanged(o.Root, values), tree.Decode(o.Root, object)), values)
		if !tree.Meets(o.Root, known, read.When) || !canAddress(read, known) {
			continue
		}
		part, err := o.readPart(ctx, o.request(read, known))
		if err != nil {
			// The object is there, whatever this refusal's status says.
			return nil, &transport.DoubtError{Text: err.Error()}
		}
		object = merged(object, read.Part, part)
	}
	return object, nil
}

func canAddress(operation *decl.Operation, values tree.Value) bool {
	return !slices.ContainsFunc(operation.Params, func(p decl.Param) bool {
		return p.In == decl.InPath && p.Attribute != "" && values.At(p.Attribute).Text == ""
	})
}

// readPart is nil for a part that the object does not have.
func (o *Instance) readPart(ctx context.Context, r *rest.Request) (part any, err error) {
	var a transport.Answer
	switch read := r.Operation; {
	case read.Match != nil:
		var items []any
		if items, _, err = o.Session.api.ListWhole(ctx, rest.OmittingEmpty(*r), hasElement(r)); err == nil {
			part, err = o.elementOf(read, r.Values, items)
		}
	case read.Listing != nil:
		var items []any
		items, a, err = o.Session.api.ListWhole(ctx, rest.OmittingEmpty(*r), nil)
		part = append([]any{}, items...)
	default:
		a, err = o.Session.api.Send(ctx, r)
		if err == nil && !a.Empty {
			part, err = jsonv.Find(a.Body, read.ResponseEnvelope), cmp.Or(a.Malformed, o.checkIsPart(read, a))
		}
	}
	missing := errors.Is(err, transport.ErrGone) || o.provesAbsence(err)
	if tag := a.ETag(); r.Operation.Path != o.Decl.Read.Path && (tag != "" || missing) {
		o.partTags[r.Operation.Path] = tag
	}
	if missing {
		return nil, nil
	}
	return part, err
}

// merged puts a part into an object. Without a place, its properties join those that the object lacks.
func merged(object any, at decl.Path, part any) any {
	if len(at) > 0 {
		return jsonv.Put(object, at, part)
	}
	members, _ := object.(jsonv.Document)
	further, _ := part.(jsonv.Document)
	for name, member := range further {
		if members != nil && members[name] == nil {
			members[name] = member
		}
	}
	return object
}
