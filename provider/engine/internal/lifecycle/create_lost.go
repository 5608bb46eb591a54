package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file handles a create that may or may not have made an object.

// maySendAgain decides after a 503. It needs a look that finds nothing new or, with no way to look, the API's invitation.
func (c *createRun) maySendAgain(ctx context.Context, refusal *http.Response, attempts int) bool {
	_, invited := transport.RetryAfter(refusal)
	if !c.canRecognise && !invited || !invited && attempts >= transport.MostFailures || transport.Outlasts(ctx, refusal) {
		return false
	}
	if transport.Sleep(ctx, transport.Backoff(attempts-1, refusal)) != nil {
		return false
	}
	nothingNew := true
	if c.canRecognise {
		transport.RepeatFor(ctx, transport.Pace.Search, func() bool {
			found, err := c.newObjects(ctx)
			nothingNew = err == nil && len(found) == 0
			return !nothingNew
		})
	}
	return nothingNew && ctx.Err() == nil
}

func (c *createRun) findAfterUnknownOutcome(ctx context.Context, cause error) error {
	var ours tree.Value
	if c.canRecognise {
		searchCtx, cancel := transport.Detach(ctx)
		defer cancel()
		transport.RepeatFor(searchCtx, transport.Pace.Search, func() bool {
			ours = c.findOurs(searchCtx)
			return ours.Known()
		})
	}
	if !ours.Known() {
		return ofKind(description.Lost, fmt.Errorf("%w\n\nThe request was not repeated, because the object may exist. Look for it, and if it does, import it "+
			"before you apply again:\n\n  %s", cause, c.importCommand(c.planned)))
	}
	c.planned, c.recognised = c.withIdentityOf(c.planned, ours), ours
	c.save(tree.Filled(c.Root, c.planned, ours, tree.Value{}))
	if ctx.Err() != nil {
		return cause
	}
	return nil
}

func (c *createRun) recoverLost(ctx context.Context, cause error) error {
	err := c.findAfterUnknownOutcome(ctx, cause)
	if err == nil {
		c.warnOfFailedWrite("The create had no usable answer", fmt.Sprintf("%v\n\nThe object was found, and is managed as %s.", cause, c.ImportID(c.planned)))
	}
	return err
}

// newObjects addresses the objects that the create could have made, and that were not there before it.
func (c *createRun) newObjects(ctx context.Context) ([]tree.Value, error) {
	if c.Addressed(c.planned) {
		_, err := c.fetch(ctx, c.planned)
		if c.saysAbsent(err) || errors.Is(c.provenGone(ctx, c.planned, err), transport.ErrGone) {
			return nil, nil
		}
		return []tree.Value{c.planned}, err
	}
	found, _, err := c.namesakes(ctx, c.planned)
	var fresh []tree.Value
	for _, item := range found {
		candidate := c.withIdentityOf(c.planned, item)
		isOld := slices.ContainsFunc(c.earlier, func(old tree.Value) bool { return c.sameID(old, item) })
		if !isOld && !c.Session.ledger.claimed(c.address(candidate)) {
			fresh = append(fresh, candidate)
		}
	}
	return fresh, err
}

// findOurs returns the object only if it is new, the only new one, and equal in every value sent.
func (c *createRun) findOurs(ctx context.Context) tree.Value {
	found, err := c.newObjects(ctx)
	if err != nil || len(found) != 1 {
		return tree.Value{}
	}
	actual, err := c.fetch(ctx, found[0])
	// Of an overlay's own request, nothing says which values it carried.
	sent := func(n *tree.Node) bool { return n.Send&decl.OnCreate != 0 && c.operation == c.Decl.Create }
	if err != nil || len(tree.Differences(c.Root, c.planned, actual, "", sent)) > 0 {
		return tree.Value{}
	}
	if !c.Session.ledger.claim(c.address(found[0])) {
		return tree.Value{}
	}
	return c.withIdentityOf(actual, found[0])
}

// findWithoutTask is for a task that has named no object, and has not been seen to end. State keeps it for the next run to ask.
func (c *createRun) findWithoutTask(ctx context.Context) error {
	cause := fmt.Errorf("%s has not given the new object's %s: %w", c.task, c.idPath(), c.pollErr)
	if err := c.findAfterUnknownOutcome(ctx, cause); c.Addressed(c.planned) {
		return err
	}
	c.save(c.planned)
	return cause
}
