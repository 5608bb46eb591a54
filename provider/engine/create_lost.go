package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// This file handles a create that may or may not have made an object.

// maySendAgain decides after a 503. It needs a look that finds nothing new or, with no way to look, the API's invitation.
func (c *creation) maySendAgain(ctx context.Context, refusal *http.Response, attempts int) bool {
	_, invited := retryAfter(refusal)
	if !c.canRecognise && !invited || !invited && attempts >= mostFailures || outlasts(ctx, refusal) {
		return false
	}
	if sleep(ctx, backoff(0, 0, attempts-1, refusal)) != nil {
		return false
	}
	nothingNew := true
	if c.canRecognise {
		repeatFor(ctx, pace.search, func() bool {
			found, err := c.newObjects(ctx)
			nothingNew = err == nil && len(found) == 0
			return !nothingNew
		})
	}
	return nothingNew && ctx.Err() == nil
}

func (c *creation) recover(ctx context.Context, cause error) error {
	var ours value
	if c.canRecognise {
		searchCtx, cancel := detach(ctx)
		defer cancel()
		repeatFor(searchCtx, pace.search, func() bool {
			ours = c.findOurs(searchCtx)
			return ours.known()
		})
	}
	if !ours.known() {
		return fmt.Errorf("%w\n\nThe request was not repeated, because the object may exist. Look for it, and if it does, import it "+
			"before you apply again:\n\n  %s", cause, c.importCommand(c.planned))
	}
	c.planned = c.withIdentityOf(c.planned, ours)
	c.save(filled(c.root, c.planned, ours, value{}))
	if ctx.Err() != nil {
		return cause
	}
	return nil
}

func (c *creation) recoverLost(ctx context.Context, cause error) error {
	err := c.recover(ctx, cause)
	if err == nil {
		c.warn("The create had no usable answer", fmt.Sprintf("%v\n\nThe object was found, and is managed as %s.", cause, c.importID(c.planned)))
	}
	return err
}

// newObjects addresses the objects that the create could have made, and that were not there before it.
func (c *creation) newObjects(ctx context.Context) ([]value, error) {
	if c.addressed(c.planned) {
		_, err := c.fetch(ctx, c.planned)
		if c.saysAbsent(err) || errors.Is(c.provenGone(ctx, c.planned, err), ErrGone) {
			return nil, nil
		}
		return []value{c.planned}, err
	}
	found, _, err := c.namesakes(ctx, c.planned)
	var fresh []value
	for _, item := range found {
		candidate := c.withIdentityOf(c.planned, item)
		isOld := slices.ContainsFunc(c.earlier, func(old value) bool { return c.sameID(old, item) })
		if !isOld && !c.session.ledger.claimed(c.address(candidate)) {
			fresh = append(fresh, candidate)
		}
	}
	return fresh, err
}

// findOurs returns the object only if it is new, the only new one, and equal in every value sent.
func (c *creation) findOurs(ctx context.Context) value {
	found, err := c.newObjects(ctx)
	if err != nil || len(found) != 1 {
		return value{}
	}
	actual, err := c.fetch(ctx, found[0])
	if err != nil || len(differences(c.root, c.planned, actual, "", func(n *node) bool { return n.Send&OnCreate != 0 })) > 0 {
		return value{}
	}
	if !c.session.ledger.claim(c.address(found[0])) {
		return value{}
	}
	return c.withIdentityOf(actual, found[0])
}

// differences lists the configured values, of the nodes that count, which actual does not share.
func differences(n *node, planned, actual value, at place, counts func(*node) bool) []place {
	if n.Type != Object || !planned.known() {
		_, different := likeness(n, planned, actual)
		if different > 0 && n.returned() && counts(n) && !n.Normalized && !planned.writeOnly {
			return []place{at}
		}
		return nil
	}
	var places []place
	actual = alignVariant(n, planned, actual)
	for _, child := range n.children {
		if field := actual.fields[child.Name]; field.known() || !child.identity {
			places = append(places, differences(child, planned.fields[child.Name], field, at.child(child.Name), counts)...)
		}
	}
	return places
}
