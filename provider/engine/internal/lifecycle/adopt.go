package lifecycle

import (
	"context"
	"fmt"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// meetNamesakes adopts the one object that has our name, or says why not.
func (c *createRun) meetNamesakes(ctx context.Context) error {
	name := c.Decl.Lookup.Attribute
	if len(c.earlier) > 1 {
		return fmt.Errorf("several objects have this %s: %s. Import the right one, or choose another %[1]s.\n\n%[3]s", name, c.listIDs(c.earlier), c.allowingNamesakes())
	}
	planned := c.withIdentityOf(c.planned, c.earlier[0])
	if !c.Addressed(planned) || !c.adopting() && !c.Session.ledger.leftBehind(c.address(planned)).Known() && c.Decl.Status == nil {
		return c.refuseNamesake(planned)
	}
	id := c.ImportID(planned)
	actual, err := c.fetch(ctx, planned)
	if err != nil {
		return fmt.Errorf("reading %s, which has the same %s: %w", id, name, err)
	}
	// A replacement whose destroy did not delete meets its own object, which state would otherwise lose.
	old := c.Session.ledger.leftBehind(c.address(planned))
	switch current := c.phaseOf(actual); {
	case current == changing:
		err = fmt.Errorf("%s has the same %s, and is busy (%s). Retry later", id, name, c.describeStatus(actual))
	case current != ready && current != suspended:
		err = fmt.Errorf("%s has the same %s, and cannot be adopted: %s", id, name, c.describeStatus(actual))
	case old.Known():
		err = c.takeBack(ctx, planned, actual)
	case c.adopting():
		err = c.adopt(ctx, planned, actual)
	default:
		err = c.refuseNamesake(planned)
	}
	if err != nil {
		c.State = old // any other object would be saved as tainted, and the next apply would destroy it
	}
	return err
}

func (c *createRun) refuseNamesake(planned tree.Value) error {
	remedy, alternative := "Choose another, which a replacement with create_before_destroy needs too. Otherwise, to manage it, import it", "\n\n"+c.allowingNamesakes()
	if c.Decl.Lifecycle.Adopt {
		remedy = "Set " + adoptFlag + " = true to take it over, or import it"
	}
	return fmt.Errorf("an object with this %s already exists. %s:\n\n  %s%s", c.Decl.Lookup.Attribute, remedy, c.importCommand(planned), alternative)
}

// takeBack resumes the object as it is, so that it runs again whether or not it can be adopted.
func (c *createRun) takeBack(ctx context.Context, planned, actual tree.Value) (err error) {
	if c.phaseOf(actual) == suspended {
		if actual, err = c.resume(ctx, c.withIdentityOf(actual, planned), actual); err != nil {
			return fmt.Errorf("resuming %s: %w", c.ImportID(planned), err)
		}
	}
	return c.adopt(ctx, planned, actual)
}

func (c *createRun) adopt(ctx context.Context, planned, actual tree.Value) error {
	name, id := c.Decl.Lookup.Attribute, c.ImportID(planned)
	fixed := func(n *tree.Node) bool { return n.Replaces && n != c.Root.Find(name) }
	if places := tree.Differences(c.Root, planned, actual, "", fixed); len(places) > 0 {
		return fmt.Errorf("%s has the same %s, but cannot be adopted: it differs in %s, which cannot be changed. "+
			"Match the configuration to it, or choose another %[2]s", id, name, tree.ListPlaces(places))
	}
	// From here on a destroy of the old entry must spare the object, even if the adoption fails.
	if !c.Session.ledger.claim(c.address(planned)) {
		return fmt.Errorf("%s has the same %s, but belongs to another resource of this configuration. Choose another %[2]s", id, name)
	}
	if err := c.bringInLine(ctx, planned, actual); err != nil {
		return fmt.Errorf("adopting %s: %w", id, err)
	}
	c.Private.AdoptedAt = time.Now().UnixMilli()
	c.Warn("Adopted an existing object", fmt.Sprintf("%s %s already existed, and is now managed by this configuration.", c.TypeName(), id))
	return nil
}

func (c *createRun) bringInLine(ctx context.Context, planned, actual tree.Value) (err error) {
	if c.phaseOf(actual) == suspended {
		if actual, err = c.resume(ctx, planned, actual); err != nil {
			return err
		}
	}
	// An adoption is an import followed by an update, except that nothing is known in the plan.
	prior := tree.Imported(c.Root, c.withIdentityOf(tree.ObjectOf(nil), planned), actual)
	u := c.newUpdate(prior, tree.AsChangesTo(c.Root, planned, actual), actual)
	u.firstUpdate = true
	if c.updates() && tree.HasUpdatableChange(c.Root, u.planned) {
		return u.apply(ctx)
	}
	u.finishUnsent(actual)
	return nil
}

func (o *Instance) resume(ctx context.Context, planned, actual tree.Value) (tree.Value, error) {
	if !o.steps.resume.exists() {
		return actual, nil
	}
	changes := tree.AsChangesTo(o.Root, planned, actual)
	return o.transition(ctx, stepCall{step: o.steps.resume, values: changes, body: tree.Encode(o.Root, planned, decl.OnCreate), current: actual.Raw}, ready)
}
