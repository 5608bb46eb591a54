package engine

import (
	"context"
	"fmt"
	"time"
)

// meetNamesakes adopts the one object that has our name, or says why not.
func (c *creation) meetNamesakes(ctx context.Context) error {
	name := c.decl.Lookup.Attribute
	if len(c.earlier) > 1 {
		return fmt.Errorf("several objects have this %s: %s. Import the right one, or choose another %[1]s", name, c.listIDs(c.earlier))
	}
	planned := c.withIdentityOf(c.planned, c.earlier[0])
	if !c.addressed(planned) {
		return c.refuseNamesake(planned)
	}
	id := c.importID(planned)
	actual, err := c.fetch(ctx, planned)
	if err != nil {
		return fmt.Errorf("reading %s, which has the same %s: %w", id, name, err)
	}
	// A replacement whose destroy did not delete meets its own object, which state would otherwise lose.
	old := c.session.ledger.leftBehind(c.address(planned))
	switch current := c.phaseOf(actual); {
	case current == changing:
		err = fmt.Errorf("%s has the same %s, and is busy (%s). Retry later", id, name, c.describeStatus(actual))
	case current != ready && current != suspended:
		err = fmt.Errorf("%s has the same %s, and cannot be adopted: %s", id, name, c.describeStatus(actual))
	case old.known():
		err = c.takeBack(ctx, planned, actual)
	case c.adopting():
		err = c.adopt(ctx, planned, actual)
	default:
		err = c.refuseNamesake(planned)
	}
	if err != nil {
		c.state = old // any other object would be saved as tainted, and the next apply would destroy it
	}
	return err
}

func (c *creation) refuseNamesake(planned value) error {
	remedy := "To manage it, import it"
	if c.decl.Lifecycle.Adopt {
		remedy = "Set " + adoptFlag + " = true to take it over, or import it"
	}
	return fmt.Errorf("an object with this %s already exists. %s:\n\n  %s", c.decl.Lookup.Attribute, remedy, c.importCommand(planned))
}

// takeBack resumes the object as it is, so that it runs again whether or not it can be adopted.
func (c *creation) takeBack(ctx context.Context, planned, actual value) (err error) {
	if c.phaseOf(actual) == suspended {
		if actual, err = c.resume(ctx, c.withIdentityOf(actual, planned), actual); err != nil {
			return fmt.Errorf("resuming %s: %w", c.importID(planned), err)
		}
	}
	return c.adopt(ctx, planned, actual)
}

func (c *creation) adopt(ctx context.Context, planned, actual value) error {
	name, id := c.decl.Lookup.Attribute, c.importID(planned)
	fixed := func(n *node) bool { return n.replaces && n != c.root.find(name) }
	if places := differences(c.root, planned, actual, "", fixed); len(places) > 0 {
		return fmt.Errorf("%s has the same %s, but cannot be adopted: it differs in %s, which cannot be changed. "+
			"Match the configuration to it, or choose another %[2]s", id, name, listPlaces(places))
	}
	// From here on a destroy of the old entry must spare the object, even if the adoption fails.
	if !c.session.ledger.claim(c.address(planned)) {
		return fmt.Errorf("%s has the same %s, but belongs to another resource of this configuration. Choose another %[2]s", id, name)
	}
	if err := c.bringInLine(ctx, planned, actual); err != nil {
		return fmt.Errorf("adopting %s: %w", id, err)
	}
	c.memory.AdoptedAt = time.Now().UnixMilli()
	c.warn("Adopted an existing object", fmt.Sprintf("%s %s already existed, and is now managed by this configuration.", c.typeName(), id))
	return nil
}

func (c *creation) bringInLine(ctx context.Context, planned, actual value) (err error) {
	if c.phaseOf(actual) == suspended {
		if actual, err = c.resume(ctx, planned, actual); err != nil {
			return err
		}
	}
	// An adoption is an import followed by an update, except that nothing is known in the plan.
	prior := imported(c.root, c.withIdentityOf(object(nil), planned), actual)
	u := c.newUpdate(prior, asChangesTo(c.root, planned, actual), actual)
	u.firstUpdate = true
	if c.updates() && hasUpdatableChange(c.root, u.planned) {
		return u.apply(ctx)
	}
	u.finishUnsent(actual)
	return nil
}

// asChangesTo leaves only those values of a create flagged as changed that actual does not have.
func asChangesTo(n *node, planned, actual value) value {
	if !planned.known() {
		return planned
	}
	if n.Type != Object {
		if n.Trigger || n.returned() && !planned.writeOnly && !actual.masked && stillHolds(n, withMark(planned, readPresent), actual) {
			return unchanged(n, planned)
		}
		return planned
	}
	actual, planned.changed = alignVariant(n, planned, actual), false
	for _, child := range n.children {
		planned = planned.with(child.Name, asChangesTo(child, planned.fields[child.Name], actual.fields[child.Name]))
	}
	return planned
}

func (o *instance) resume(ctx context.Context, planned, actual value) (value, error) {
	var work *work
	if resume := o.decl.Steps.Resume; resume != nil {
		step := o.step(planned)
		step.Body, _ = encode(o.root, planned, OnCreate).(Document)
		step.Current, _ = actual.raw.(Document)
		if err := resume(ctx, step); err != nil {
			return value{}, err
		}
	} else if operation := o.decl.Lifecycle.Resume; operation != nil {
		a, err := o.write(ctx, o.request(operation, planned))
		if err != nil {
			return value{}, err
		}
		work = o.session.startedBy(operation, o.root, a)
	} else {
		return actual, nil
	}
	return o.await(ctx, planned, work, o.inPhase(ready))
}
