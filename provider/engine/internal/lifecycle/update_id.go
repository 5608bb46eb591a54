package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file handles an update after which the object is no longer at its id.

// assignedID is the id that the update's answer or its task gave, if the API chooses ids and that is another one.
func (u *updateRun) assignedID() string {
	path := u.idPath()
	id := cmp.Or(u.announcedID(), u.lastAnswer.At(path).Text)
	if path == "" || u.planned.At(path).Changed || id == u.prior.At(path).Sent() {
		return ""
	}
	return id
}

// keepAssignedID leaves an id that state does not have for the next run, in case the old one turns out to be gone.
func (u *updateRun) keepAssignedID() {
	if id := u.assignedID(); id != "" && id != u.State.At(u.idPath()).Sent() {
		u.started.objectID, u.started.unconfirmed = id, true
	}
}

// idInPromise is the id in a 202, which may as well be a task's.
func (u *updateRun) idInPromise(operation *decl.Operation, a transport.Answer) string {
	inBody := tree.Decode(u.Root, jsonv.Find(a.Body, operation.ResponseEnvelope)).At(u.idPath()).Text
	if id := cmp.Or(u.locatedID(a, u.planned), inBody); id != u.prior.At(u.idPath()).Sent() {
		return id
	}
	return ""
}

// hasMoved is for an object that its id no longer leads to, and reports whether the assigned one does.
func (u *updateRun) hasMoved(ctx context.Context) bool {
	if u.assignedID() == "" {
		return false
	}
	_, err := u.fetch(ctx, u.prior.With(u.idPath(), tree.ScalarOf(u.assignedID())))
	return err == nil
}

// followID stores the object under the assigned id, and says what it did.
func (u *updateRun) followID(ctx context.Context) string {
	ctx, cancel := transport.Detach(ctx)
	defer cancel()
	id := u.assignedID()
	address := u.State.With(u.idPath(), tree.ScalarOf(id))
	actual, err := u.read(ctx, address)
	// The id may be that of a task or a part, and then lead to someone else's object.
	isOurs := err == nil && (u.started.task.ObjectID(u.Decl.Read) == id || u.hasValuesOf(actual, u.planned) || u.hasValuesOf(u.lastAnswer, actual))
	if err != nil && !errors.Is(err, transport.ErrGone) {
		actual, isOurs = u.lastAnswer, u.hasValuesOf(u.lastAnswer, u.planned)
	}
	if !isOurs {
		return fmt.Sprintf("The update answered with the id %s, but no object with these values was found there. "+
			"If the object has another id now, import it before you apply again", id)
	}
	u.State, u.started = u.withDerived(tree.Refreshed(u.Root, address, actual), false), startedWork{}
	return fmt.Sprintf("The update gave it the id %s, which no plan could show. The state has that id now, so apply again. "+
		"The provider's mapping should have `replace: true` for the argument that the id is made from", id)
}

// hasValuesOf needs some argument besides the identity to be alike, and none to differ.
func (t *ResourceType) hasValuesOf(object, wanted tree.Value) bool {
	same, different := t.likeness(object, wanted)
	return same > 0 && different == 0
}

func (t *ResourceType) likeness(object, wanted tree.Value) (same, different int) {
	for _, path := range t.Decl.Identity {
		wanted = wanted.With(path, tree.Value{})
	}
	return tree.Likeness(t.Root, wanted, object)
}

// keepUpWith follows an id that the update after a create has changed. The other values have to stay as they were planned.
func (c *createRun) keepUpWith(ctx context.Context, u *updateRun) {
	if c.chosenID || u.assignedID() == "" {
		return
	}
	created := c.State
	if gone := u.recordFailure(ctx); gone {
		u.followID(ctx)
	}
	c.saveNew(created.With(c.idPath(), c.State.At(c.idPath())))
}
