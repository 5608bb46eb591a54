package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/uuid"
)

// creation is one create, from the checks before the request to the read after it.
type creation struct {
	*instance
	config, planned value
	// earlier has the namesakes from before the request. searched says that the look succeeded.
	earlier  []value
	searched bool
	// preexisting says that an object already had the id that the user chose.
	preexisting bool
	// answered is the object in the create's own answer.
	answered value
	work     *work
}

func (o *instance) create(ctx context.Context, config value) error {
	o.session.secrets.addAll(o.root, config)
	planned, err := o.resolved(ctx, new(planner).plan(o.root, config, value{}).planned)
	if err != nil {
		return err
	}
	done, err := o.serialize(ctx, planned)
	if err != nil {
		return err
	}
	defer done()
	if o.decl.Lifecycle.Adopt && planned.fields[adoptFlag].isTrue() {
		release, err := o.lockName(ctx, planned)
		if err != nil {
			return err
		}
		defer release()
	}
	c := &creation{instance: o, config: config, planned: planned}
	if err := o.check(ctx, withWriteOnly(o.root, planned, config), OnCreate); err != nil {
		return err
	}
	o.rememberParent(ctx, planned)
	if adopted, err := c.lookBefore(ctx); adopted || err != nil {
		return err
	}
	if err := c.send(ctx); err != nil {
		return err
	}
	return c.complete(ctx)
}

// check runs the overlay's Check step.
func (o *instance) check(ctx context.Context, planned value, kind Send) error {
	if o.decl.Steps.Check == nil {
		return nil
	}
	step := o.step(planned)
	step.Body, _ = encode(o.root, planned, kind).(Document)
	return o.decl.Steps.Check(ctx, step)
}

// lookBefore finds what exists already: to adopt it, to refuse, or to tell it from ours later.
func (c *creation) lookBefore(ctx context.Context) (adopted bool, err error) {
	adopting := c.planned.fields[adoptFlag].isTrue() && c.decl.Lifecycle.Adopt
	unique := c.decl.Lookup != nil && c.decl.Lookup.Unique
	if adopting || unique || !c.addressed(c.planned) {
		c.earlier, c.searched, err = c.namesakes(ctx, c.planned)
		if err != nil && (adopting || unique || ctx.Err() != nil || cannotConnect(err)) {
			return false, fmt.Errorf("looking for an object of the same name: %w", err)
		}
		c.searched = c.searched && err == nil
		if len(c.earlier) > 0 && (adopting || unique) {
			return true, c.meetNamesakes(ctx, adopting)
		}
	}
	if !c.addressed(c.planned) || c.decl.Singleton {
		return false, nil
	}
	_, err = c.read(ctx, c.planned)
	_, claimed := c.session.claims.Load(c.address(c.planned))
	c.preexisting, c.searched = err == nil, errors.Is(err, ErrGone) && !claimed
	overwrites := c.decl.Create != nil && c.decl.Create.Method != http.MethodPost
	switch {
	case overwrites && c.preexisting:
		return false, fmt.Errorf("it exists already, and creating it would overwrite it. To manage it, import it:\n\n  %s", c.importCommand(c.planned))
	case err != nil && !errors.Is(err, ErrGone) && (cannotConnect(err) || overwrites && !hasStatus(err, http.StatusBadRequest, http.StatusForbidden)):
		return false, fmt.Errorf("checking whether it exists already: %w", err)
	}
	return false, nil
}

// cannotConnect reports a failure that the next request would only repeat.
func cannotConnect(err error) bool {
	var login *loginError
	var unreachable *unreachableError
	return errors.As(err, &login) || errors.As(err, &unreachable)
}

// send makes the object, and saves its id as soon as that is known to be ours.
func (c *creation) send(ctx context.Context) error {
	sent := withWriteOnly(c.root, c.planned, c.config)
	body, err := c.hooked(OnCreate, encode(c.root, sent, OnCreate))
	if err != nil {
		return err
	}
	if create := c.decl.Steps.Create; create != nil {
		step := c.step(c.planned)
		step.Body, _ = body.(Document)
		err := create(ctx, step)
		if c.planned = c.withID(c.planned, step.ID); err == nil && !c.addressed(c.planned) {
			err = errors.New("the overlay's Create step did not call Created")
		}
		return err
	}

	operation := c.decl.Create
	r := c.request(operation, sent)
	r.body, r.once = operation.RequestEnvelope.put(nil, body), !c.decl.Singleton
	if name := c.decl.IdempotencyHeader; name != "" {
		r.header, r.once = http.Header{http.CanonicalHeaderKey(name): {uuid.NewString()}}, false
	}
	a, err := c.session.send(ctx, r)
	if err != nil {
		if r.mayHaveActed && !c.decl.Singleton {
			return c.recoverLost(ctx, err)
		}
		return err
	}
	if err := c.identify(ctx, a); err != nil {
		return err
	}
	if !c.addressed(c.planned) {
		return c.recover(ctx, cmp.Or(a.malformed, fmt.Errorf("%s %s answered %d without the new object's %s",
			operation.Method, a.url.EscapedPath(), a.status, c.idPath())))
	}
	if !c.preexisting {
		c.save(filled(c.root, c.planned, c.answered, c.answered))
	}
	return nil
}

// identify takes the id from the answer, or from the task that the answer names.
func (c *creation) identify(ctx context.Context, a answer) (err error) {
	operation := c.decl.Create
	c.work = c.session.startedBy(operation, c.root, a)
	if !operation.Receipt && c.work == nil {
		if c.answered, err = c.decodeAnswer(operation.ResponseEnvelope.find(a.body)); err != nil {
			c.warn("The answer to the create could not be read", err.Error())
		}
	}
	if operation.ID != nil {
		c.planned = c.withID(c.planned, plainText(operation.ID.find(a.body)))
	}
	c.planned = c.withID(c.withIdentityOf(c.planned, c.answered), c.work.objectID())
	if c.work == nil {
		c.planned = c.withID(c.planned, a.locationID())
	}
	if c.addressed(c.planned) || !c.work.canPoll(c.planned) {
		return nil
	}
	err = poll(ctx, func() (bool, error) {
		ended, err := c.work.check(ctx, c.planned)
		c.planned = c.withID(c.planned, c.work.objectID())
		if c.addressed(c.planned) {
			return true, nil
		}
		return ended, err
	})
	if failure := (*taskError)(nil); errors.As(err, &failure) {
		return err
	}
	return nil // without an id, the caller searches
}

// recover handles a create that may or may not have made an object.
func (c *creation) recover(ctx context.Context, cause error) error {
	var ours value
	if c.searched {
		searchCtx, cancel := detach(ctx)
		defer cancel()
		briefly(searchCtx, pace.search, func() bool {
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

// findOurs returns the object only if it is new, the only new one, and equal in every value sent.
func (c *creation) findOurs(ctx context.Context) value {
	candidate := c.planned
	if !c.addressed(candidate) {
		found, _, err := c.namesakes(ctx, c.planned)
		found = slices.DeleteFunc(found, func(item value) bool {
			_, claimed := c.session.claims.Load(c.address(c.withIdentityOf(c.planned, item)))
			return claimed || slices.ContainsFunc(c.earlier, func(old value) bool { return c.sameID(old, item) })
		})
		if err != nil || len(found) != 1 {
			return value{}
		}
		candidate = c.withIdentityOf(c.planned, found[0])
	}
	actual, err := c.fetch(ctx, candidate)
	if err != nil || len(differences(c.root, c.planned, actual, "", func(n *node) bool { return n.Send&OnCreate != 0 })) > 0 {
		return value{}
	}
	if _, claimed := c.session.claims.LoadOrStore(c.address(candidate), true); claimed {
		return value{}
	}
	return c.withIdentityOf(actual, candidate)
}

// differences lists the configured values, of the nodes that count, which actual does not share.
func differences(n *node, planned, actual value, at place, counts func(*node) bool) []place {
	if n.Type != Object || !planned.known() {
		if _, different := likeness(n, planned, actual); different > 0 && n.returned() && counts(n) && !n.Normalized {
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

// complete waits until the object is ready, and makes the state.
func (c *creation) complete(ctx context.Context) error {
	target := c.inPhase(ready, suspended)
	if c.decl.Run != nil {
		target = c.inPhase(ready, completed, failed)
		if c.planned.fields[completionFlag].isTrue() {
			target = c.inPhase(completed)
		}
		target.sooner = true // a run's task may last as long as the run
	}
	actual, err := c.await(ctx, c.planned, c.work, target)
	if err != nil {
		return c.fail(ctx, actual, err)
	}
	first := learner{creating: true}
	written := first.learn(c.root, c.planned, value{}, actual, "")
	c.finish(written, actual, c.answered)
	if len(first.ignored) == 0 {
		return nil
	}
	if !c.updates() || !hasUpdatableChange(c.root, written) {
		c.warnIgnored(first.ignored)
		return nil
	}
	// The object exists and is in state. Failing now would taint it, so a refusal is only a warning.
	u := &updating{instance: c.instance, config: c.config, prior: c.state, planned: c.withIdentityOf(written, actual), before: actual, answered: c.answered, firstContact: true}
	if err := u.apply(ctx); err != nil {
		if ctx.Err() != nil {
			return err
		}
		c.finish(written, actual, c.answered)
		c.warn("Some values could not be set", fmt.Sprintf("The create did not set %s, and the update that followed failed: %v", listPlaces(first.ignored), err))
	}
	return nil
}

func hasUpdatableChange(root *node, v value) (found bool) {
	visit(root, v, func(n *node, v value, _ place) { found = found || v.changed && n.updatable() })
	return found
}

// fail decides what state keeps of an object that did not become ready.
func (c *creation) fail(ctx context.Context, actual value, err error) error {
	failure := (*taskError)(nil)
	chosenID := c.idPath() != "" && c.config.at(c.idPath()).known()
	if !c.preexisting && (!chosenID || !errors.As(err, &failure)) {
		c.save(filled(c.root, c.planned, actual, c.answered))
		return err
	}
	// The id may be another object's, which the next apply would destroy as tainted.
	c.state = value{}
	if _, readErr := c.read(ctx, c.planned); errors.Is(readErr, ErrGone) {
		return err
	}
	return fmt.Errorf("%w\n\nAn object with this id exists, and was left alone. To manage it, import it:\n\n  %s", err, c.importCommand(c.planned))
}

// finish makes the state from the plan, filling only its unknowns.
func (o *instance) finish(written, actual, answered value) {
	state := filled(o.root, written, actual, answered)
	for _, n := range o.root.children {
		if n.derive != nil && written.fields[n.Name].unknown() {
			state = state.with(n.Name, unknown)
		}
	}
	o.save(o.withDerived(state, true))
	o.memory.Imported = false
}

func (o *instance) warnIgnored(places []place) {
	o.warn("The API did not take some values", fmt.Sprintf("After the write, %s %s still has another value for %s, so the next plan shows "+
		"a difference. Correct the configuration, or add the attribute to ignore_changes. If the API only spells the value another way, or never "+
		"returns it, the provider's mapping can say so with `equivalent`, `normalized` or `returned`.", o.typeName(), o.importID(o.state), listPlaces(places)))
}
