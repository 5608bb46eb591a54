package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"
)

// creation is one create, from the checks before the request to the read after it.
type creation struct {
	*instance
	// planned has the write-only values too.
	planned value
	// earlier has the namesakes from before the request.
	earlier []value
	// canRecognise says that the look before the request succeeded, so that a new object can be told from those.
	canRecognise bool
	// chosenID says that the user gave the id.
	chosenID bool
	// answered is the object in the create's own answer.
	answered value
	work     *work
}

func (o *instance) create(ctx context.Context, config value) error {
	o.session.secrets.addAll(o.root, config)
	planned, err := o.resolved(ctx, planner{}.plan(o.root, config, value{}).planned)
	if err != nil {
		return err
	}
	c := &creation{instance: o, planned: allChanged(o.root, withWriteOnly(o.root, planned, config, nil)), chosenID: planned.at(o.idPath()).known()}
	release, err := c.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	if err := o.check(ctx, c.planned, OnCreate); err != nil {
		return err
	}
	o.rememberParent(ctx, planned)
	if err := c.findNamesakes(ctx); err != nil {
		return err
	}
	if len(c.earlier) > 0 && c.guardsName() {
		return c.meetNamesakes(ctx)
	}
	if err := c.checkAddressIsFree(ctx); err != nil {
		return err
	}
	if err := c.send(ctx); err != nil {
		return err
	}
	return c.complete(ctx)
}

func (c *creation) adopting() bool {
	return c.decl.Lifecycle.Adopt && c.planned.fields[adoptFlag].isTrue()
}

// guardsName reports whether a namesake stands in the way.
func (c *creation) guardsName() bool {
	return c.adopting() || c.decl.Lookup != nil && c.decl.Lookup.Unique
}

// takeTurn also keeps two creates of one name or address from both finding it free.
func (c *creation) takeTurn(ctx context.Context) (release func(), err error) {
	done, err := c.serialize(ctx, c.planned)
	if err != nil {
		return nil, err
	}
	unlock := func() {}
	if c.guardsName() {
		unlock, err = c.lockName(ctx, c.planned)
	} else if c.addressed(c.planned) {
		unlock, err = c.session.lock(ctx, c.address(c.planned))
	}
	if err != nil {
		done()
		return nil, err
	}
	return func() { unlock(); done() }, nil
}

// findNamesakes finds what exists already: to adopt it, to refuse, or to tell it from ours later.
func (c *creation) findNamesakes(ctx context.Context) (err error) {
	if !c.guardsName() && c.addressed(c.planned) {
		return nil
	}
	c.earlier, c.canRecognise, err = c.namesakes(ctx, c.planned)
	if err != nil && (c.guardsName() || ctx.Err() != nil || cannotConnect(err)) {
		return fmt.Errorf("looking for an object of the same name: %w", err)
	}
	c.canRecognise = c.canRecognise && err == nil
	return nil
}

// checkAddressIsFree refuses whatever the method, since a POST may overwrite too.
func (c *creation) checkAddressIsFree(ctx context.Context) error {
	if !c.addressed(c.planned) || c.decl.Singleton {
		return nil
	}
	actual, err := c.read(ctx, c.planned)
	if errors.Is(err, errUnconfirmed) && sleep(ctx, pace.firstRetry) == nil {
		actual, err = c.read(ctx, c.planned) // a gateway's outage may be over
	}
	absent := errors.Is(err, ErrGone) || errors.Is(err, errUnconfirmed)
	c.canRecognise = absent
	// Some APIs answer so for what does not exist.
	hidden := hasStatus(err, http.StatusBadRequest, http.StatusForbidden)
	blank := err == nil && isEmptyJSON(actual.raw) && c.decl.Create != nil && c.decl.Create.Method == http.MethodPost
	switch {
	case c.session.ledger.claimed(c.address(c.planned)):
		return fmt.Errorf("%s exists already, and belongs to another resource of this configuration. Give each its own %s", c.importID(c.planned), c.idPath())
	case absent || hidden || blank:
		return nil
	case err != nil:
		return fmt.Errorf("checking whether it exists already: %w", err)
	}
	return fmt.Errorf("it exists already, and creating it could overwrite it. If this is its replacement, create_before_destroy needs "+
		"another %s. Otherwise, to manage it, import it:\n\n  %s", c.idPath(), c.importCommand(c.planned))
}

// cannotConnect reports a failure that the next request would only repeat.
func cannotConnect(err error) bool {
	var login *loginError
	var unreachable *unreachableError
	return errors.As(err, &login) || errors.As(err, &unreachable)
}

// send makes the object, and saves its id as soon as that is known to be ours.
func (c *creation) send(ctx context.Context) error {
	body, err := c.hooked(OnCreate, encode(c.root, c.planned, OnCreate))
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
	r := c.request(c.decl.Create, c.planned)
	r.body, r.once = c.decl.Create.RequestEnvelope.put(nil, body), !c.decl.Singleton
	if name := c.decl.IdempotencyHeader; name != "" {
		r.header, r.once = http.Header{http.CanonicalHeaderKey(name): {uuid.NewString()}}, false
	}
	for attempts := 1; ; attempts++ {
		attempt := *r
		a, err := c.session.send(ctx, &attempt)
		switch {
		case err == nil:
			return c.accept(ctx, a)
		case !attempt.mayHaveActed || c.decl.Singleton:
			return err
		case attempt.unavailable == nil || !c.maySendAgain(ctx, attempt.unavailable, attempts):
			return c.recoverLost(ctx, err)
		}
	}
}

// accept takes the new object from a successful answer.
func (c *creation) accept(ctx context.Context, a answer) error {
	if err := c.identify(ctx, a); err != nil {
		return err
	}
	if !c.addressed(c.planned) {
		return c.recover(ctx, c.explainMissingID(a))
	}
	if c.chosenID {
		c.planned = c.withAnsweredID(ctx, c.planned, c.answeredID(a))
	}
	if c.isAnothers() {
		return fmt.Errorf("the API answered with the id of an object that existed already, %s, and may have overwritten it. It was not put "+
			"into state. Choose another name, and have the provider's mapping refuse namesakes: `lookup: {attribute: NAME, unique: true}`", c.importID(c.planned))
	}
	c.save(filled(c.root, c.planned, c.answered, c.answered))
	return nil
}

// isAnothers claims the object, unless it is known to have existed before.
func (c *creation) isAnothers() bool {
	for _, old := range c.earlier {
		if c.address(c.withIdentityOf(old, c.planned)) == c.address(c.planned) && old.at(c.idPath()).known() {
			return true
		}
	}
	return !c.session.ledger.claim(c.address(c.planned)) && !c.decl.Singleton
}

func (c *creation) explainMissingID(a answer) error {
	if location := a.location(); location != nil {
		return fmt.Errorf("%s %s succeeded without giving the new object's %s: its Location, %s, is not an address of the form %s. If it is a task's, "+
			"the provider's mapping can describe that under `task`", c.decl.Create.Method, c.decl.Create.Path, c.idPath(), location.EscapedPath(), c.decl.Read.Path)
	}
	return cmp.Or(a.malformed, fmt.Errorf("%s %s answered %d without the new object's %s", c.decl.Create.Method, a.url.EscapedPath(), a.status, c.idPath()))
}

// identify takes the id from the answer, or from the task that the answer names.
func (c *creation) identify(ctx context.Context, a answer) (err error) {
	operation := c.decl.Create
	c.work = c.session.startedBy(operation, c.root, a)
	if !operation.Receipt && c.work == nil && !c.describesTask(a) {
		if c.answered, err = c.decodeAnswer(operation.ResponseEnvelope.find(a.body)); err != nil {
			c.warn("The answer to the create could not be read", err.Error())
		}
	}
	c.planned = c.withIdentityOf(c.withID(c.planned, c.answeredID(a)), c.answered)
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

func (c *creation) answeredID(a answer) string {
	var mapped, located string
	if at := c.decl.Create.ID; at != nil && !c.describesTask(a) {
		mapped = plainText(at.find(a.body))
	}
	if c.work == nil && c.decl.Read != nil {
		located = c.locatedID(a, c.planned)
	}
	return cmp.Or(mapped, c.answered.at(c.idPath()).text, c.work.objectID(), located)
}

// describesTask reports an answer whose body, and so the id in it, belongs to a Location that is no object of ours.
func (c *creation) describesTask(a answer) bool {
	location := a.location()
	if location == nil || c.decl.Read == nil || c.work != nil || c.locatedID(a, c.planned) != "" {
		return false
	}
	// What a 303 leads to may be the object under another of its addresses.
	body := decode(c.root, c.decl.Create.ResponseEnvelope.find(a.body))
	if same, different := likeness(c.root, c.planned, body); same > 0 && different == 0 {
		return false
	}
	id := body.at(c.idPath()).text
	if at := c.decl.Create.ID; at != nil {
		id = plainText(at.find(a.body))
	}
	return (a.seeOther != nil || a.status == http.StatusAccepted) && id == lastSegment(location)
}

// withAnsweredID keeps the id that the user chose for Terraform, and addresses the object by the one that the API gave.
func (o *instance) withAnsweredID(ctx context.Context, planned value, id string) value {
	chosen := planned.at(o.idPath())
	if id == "" || id == chosen.sent() {
		return planned
	}
	chosen.referent = id
	respelled := planned.with(o.idPath(), chosen)
	// An answer may give a longer form, such as a whole path, that reads do not take.
	if _, err := o.fetch(ctx, respelled); err != nil {
		if _, err := o.fetch(ctx, planned); err == nil || strings.HasSuffix(id, "/"+chosen.text) {
			return planned
		}
	}
	return respelled
}

// complete waits until the object is ready, and makes the state.
func (c *creation) complete(ctx context.Context) error {
	actual, err := c.await(ctx, c.planned, c.work, c.goal())
	if err != nil {
		return c.fail(ctx, actual, err)
	}
	var first learner
	var written value
	resendable := func() bool { return c.updates() && hasUpdatableChange(c.root, written) }
	c.reread(ctx, c.planned, &actual, func() time.Duration {
		first = learner{creating: true}
		written = first.learn(c.root, versions{written: c.planned, actual: actual}, "")
		if len(first.untaken) > 0 && !resendable() || first.unseen {
			return pace.settle
		}
		return 0
	})
	c.finish(withUnsent(c.root, written), actual, c.answered)
	if !resendable() {
		c.warnUntaken(first.untaken)
		c.warnOfStrangeAnswer(actual)
		return nil
	}
	// The object exists and is in state. Failing now would taint it, so a refusal is only a warning.
	u := c.newUpdate(refreshed(c.root, withoutUnknowns(c.root, c.withIdentityOf(written, actual)), actual), c.withIdentityOf(written, actual), actual)
	u.answered, u.firstUpdate = c.answered, true
	err = u.apply(ctx)
	if err != nil && ctx.Err() == nil {
		c.warn("Some values could not be set", fmt.Sprintf("The create did not set %s, and the update that followed failed: %v\n\n"+
			"The next plan shows them as a change.", listPlaces(first.untaken), err))
		return nil
	}
	return err
}

func (c *creation) goal() goal {
	if c.decl.Run == nil {
		return c.inPhase(ready, suspended)
	}
	target := c.inPhase(ready, completed, failed)
	if c.planned.fields[completionFlag].isTrue() {
		target = c.inPhase(completed)
	}
	target.sooner = true // a run's task may last as long as the run
	return target
}

func hasUpdatableChange(root *node, v value) (found bool) {
	visit(root, v, func(n *node, v value, _ place) { found = found || v.changed && n.updatable() })
	return found
}

// fail decides what state keeps of an object that did not become ready.
func (c *creation) fail(ctx context.Context, actual value, err error) error {
	if _, taskFailed := errors.AsType[*taskError](err); !c.chosenID || !taskFailed {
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
