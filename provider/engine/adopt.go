package engine

import (
	"context"
	"fmt"
)

// meetNamesakes adopts the one object that has our name, or says why not.
func (c *creation) meetNamesakes(ctx context.Context, adopting bool) error {
	name := c.decl.Lookup.Attribute
	if len(c.earlier) > 1 {
		return fmt.Errorf("several objects have this %s: %s. Import the right one, or choose another %[1]s", name, c.listIDs(c.earlier))
	}
	planned := c.withIdentityOf(c.planned, c.earlier[0])
	id := c.importID(planned)
	actual, err := c.fetch(ctx, planned)
	if err != nil {
		return fmt.Errorf("reading %s, which has the same %s: %w", id, name, err)
	}
	switch current := c.phaseOf(actual); {
	case current == changing:
		return fmt.Errorf("%s has the same %s, and is busy (%s). Retry later", id, name, c.describeStatus(actual))
	case current != ready && current != suspended:
		return fmt.Errorf("%s has the same %s, and cannot be adopted: %s", id, name, c.describeStatus(actual))
	case !adopting && c.decl.Lifecycle.Adopt:
		return fmt.Errorf("an object with this %s already exists. Set %s = true to take it over, or import it:\n\n  %s", name, adoptFlag, c.importCommand(planned))
	case !adopting:
		return fmt.Errorf("an object with this %s already exists. To manage it, import it:\n\n  %s", name, c.importCommand(planned))
	}
	fixed := func(n *node) bool { return n.replaces && n != c.root.find(name) }
	if places := differences(c.root, planned, actual, "", fixed); len(places) > 0 {
		return fmt.Errorf("%s has the same %s, but cannot be adopted: it differs in %s, which cannot be changed. "+
			"Match the configuration to it, or choose another %[2]s", id, name, listPlaces(places))
	}
	if _, claimed := c.session.claims.LoadOrStore(c.address(planned), true); claimed {
		return fmt.Errorf("%s has the same %s, but belongs to another resource of this configuration. Choose another %[2]s", id, name)
	}
	// From here on a destroy of the old entry must spare the object, even if the adoption fails.
	c.session.adoptions.Store(c.address(planned), true)
	if err := c.adopt(ctx, planned, actual); err != nil {
		c.state = value{} // saved, it would be tainted, and the next apply would destroy it
		return fmt.Errorf("adopting %s: %w", id, err)
	}
	c.warn("Adopted an existing object", fmt.Sprintf("%s %s already existed, and is now managed by this configuration.", c.typeName(), id))
	return nil
}

func (c *creation) adopt(ctx context.Context, planned, actual value) (err error) {
	if c.phaseOf(actual) == suspended {
		if actual, err = c.resume(ctx, planned, actual); err != nil {
			return err
		}
	}
	// An adoption is an import followed by an update, except that nothing is known in the plan.
	prior := imported(c.root, c.withIdentityOf(object(nil), planned), actual)
	planned = asChangesTo(c.root, planned, actual)
	u := &updating{instance: c.instance, config: c.config, prior: prior, planned: planned, before: actual, firstContact: true}
	if c.updates() && hasUpdatableChange(c.root, planned) {
		return u.apply(ctx)
	}
	u.settle(actual)
	return nil
}

// asChangesTo leaves only those values of a create flagged as changed that actual does not have.
func asChangesTo(n *node, planned, actual value) value {
	if !planned.known() {
		return planned
	}
	if n.Type != Object {
		if n.Trigger || n.returned() && sameValue(n, withoutUnknowns(n, planned), refreshed(n, withoutUnknowns(n, planned), actual)) {
			return rewrite(n, planned, "", func(_ *node, v value, _ place) value {
				v.changed = false
				return v
			})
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
