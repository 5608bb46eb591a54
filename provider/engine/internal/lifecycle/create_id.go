package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// locatedID is the id in an answer's Location, if that is the address of an object of ours. It may as well be a task's.
func (o *Instance) locatedID(a transport.Answer, values tree.Value) string {
	location := a.Location()
	if location == nil || o.namesCollection(location, a) {
		return ""
	}
	later := a.Status == http.StatusAccepted
	bareID := !later && a.SeeOther == nil && !strings.ContainsAny(strings.TrimPrefix(a.Header.Get("Location"), "./"), "/?:")
	if bareID || o.Decl.Read == nil {
		return transport.LastSegment(location)
	}
	if addressing := o.addressingOperation(); addressing != o.Decl.Read {
		params, _ := rest.ParamsIn(location, addressing.Path)
		return o.idIn(addressing, params, values, later)
	}
	params, prefix := rest.ParamsIn(location, o.Decl.Read.Path)
	// A proxy may have moved the API, but under another prefix a 202 is likely to name a task.
	if params == nil || later && !strings.HasPrefix(a.URL.EscapedPath(), prefix+"/") {
		return ""
	}
	return o.idIn(o.Decl.Read, params, values, later)
}

// namesCollection reports a Location that is the create's own, or that ends in a fixed word of the resource's paths.
func (t *ResourceType) namesCollection(location *url.URL, a transport.Answer) bool {
	last, create := transport.LastSegment(location), cmp.Or(t.Decl.Create, &decl.Operation{})
	isOwn := a.SeeOther == nil && strings.TrimSuffix(location.Path, "/") == strings.TrimSuffix(a.URL.Path, "/") && location.RawQuery == a.URL.RawQuery
	if isOwn && !strings.HasSuffix(strings.TrimSuffix(create.Path, "/"), "}") {
		return true
	}
	return location.RawQuery == "" && slices.ContainsFunc(slices.Concat(callsOf(t.Decl.Create), callsOf(t.Decl.Read), callsOf(t.Decl.List)), func(operation *decl.Operation) bool {
		fixed, _, _ := strings.Cut(operation.Path[strings.LastIndex(operation.Path, "}/")+1:], "/{")
		return strings.HasSuffix(strings.TrimSuffix(fixed, "/"), "/"+last) && !strings.HasSuffix(t.addressingPath(), "/"+last)
	})
}

func (t *ResourceType) addressingPath() string {
	return cmp.Or(t.addressingOperation(), &decl.Operation{}).Path
}

// addressingOperation is the one whose path is an object's own: the read, unless that picks from an array.
func (t *ResourceType) addressingOperation() *decl.Operation {
	for _, operation := range slices.Concat(callsOf(t.Decl.Delete), callsOf(t.Decl.Update)) {
		if t.picks() && slices.ContainsFunc(operation.Params, func(p decl.Param) bool { return p.Attribute == t.idPath() }) {
			return operation
		}
	}
	return t.Decl.Read
}

// idIn takes the id from the parameters of an operation. With strict, the others have to be those of values.
func (o *Instance) idIn(operation *decl.Operation, params url.Values, values tree.Value, strict bool) (id string) {
	for _, param := range operation.Params {
		known, located := values.At(param.Attribute), params.Get(param.Name)
		if param.Attribute == o.idPath() {
			id = located
		} else if known.Known() && located != "" && strict && !strings.EqualFold(known.Sent(), located) {
			return ""
		}
	}
	return id
}

// accept takes the new object from a successful answer.
func (c *createRun) accept(ctx context.Context, a transport.Answer) error {
	if transport.DeniesSuccess(a.Body) && a.Complaint() != nil && c.chosenID {
		return c.findAfterUnknownOutcome(ctx, a.Complaint())
	}
	if err := c.identify(ctx, a); err != nil {
		return err
	}
	if !c.Addressed(c.planned) && c.task.Handle() != "" && c.task.CanPoll(c.planned) {
		return c.findWithoutTask(ctx)
	}
	if !c.Addressed(c.planned) {
		return c.findAfterUnknownOutcome(ctx, c.explainMissingID(a))
	}
	if c.chosenID {
		c.planned = c.withAnsweredID(ctx, c.planned, c.answeredID(a))
	}
	if c.isAnothers() {
		return ofKind(description.Overwritten, fmt.Errorf("the API answered with the id of an object that existed already, %s, and may have overwritten it. It was not put "+
			"into state. Choose another name, and have the provider's mapping refuse namesakes: `lookup: {attribute: NAME, unique: true}`", c.ImportID(c.planned)))
	}
	c.save(tree.Filled(c.Root, c.planned, c.answered, c.answered))
	return nil
}

// isAnothers claims the object, unless it is known to have existed before.
func (c *createRun) isAnothers() bool {
	for _, old := range slices.Concat(c.earlier, c.others) {
		if c.sameID(old, c.planned) && c.address(c.withIdentityOf(old, c.planned)) == c.address(c.planned) && !c.wasDeleted(old) {
			return true
		}
	}
	return !c.Session.ledger.claim(c.address(c.planned)) && !c.Decl.Singleton
}

func (c *createRun) explainMissingID(a transport.Answer) error {
	if c.task != nil {
		return fmt.Errorf("%s did not give the new object's %s; the provider's mapping can say where it is with the task's `object_id`", c.task, c.idPath())
	}
	if location := a.Location(); location != nil && c.Decl.Read != nil {
		return fmt.Errorf("%s %s succeeded without giving the new object's %s: its Location, %s, is not an address of the form %s. If it is a task's, "+
			"the provider's mapping can describe that under `task`", c.operation.Method, c.operation.Path, c.idPath(), location.EscapedPath(), c.Decl.Read.Path)
	}
	return cmp.Or(a.Malformed, a.Complaint(), fmt.Errorf("%s %s answered %d without the new object's %s", c.operation.Method, a.URL.EscapedPath(), a.Status, c.idPath()))
}

// identify takes the id from the answer, or from the task that the answer names.
func (c *createRun) identify(ctx context.Context, a transport.Answer) (err error) {
	operation := c.operation
	c.task = c.taskOf(operation, a)
	if !operation.Receipt && c.task == nil && !c.describesTask(a) && a.Complaint() == nil {
		if c.answered, err = c.decodeAnswer(jsonv.Find(a.Body, operation.ResponseEnvelope)); err != nil {
			c.Warn("The answer to the create could not be read", err.Error())
		}
	}
	c.planned = c.withIdentityOf(c.withID(c.planned, c.answeredID(a)), c.answered)
	if c.Addressed(c.planned) || !c.task.CanPoll(c.planned) {
		return nil
	}
	err = transport.Poll(ctx, func() (bool, error) {
		ended, err := c.task.Poll(ctx, c.planned)
		c.planned = c.withID(c.planned, c.task.ObjectID(c.Decl.Read))
		if c.Addressed(c.planned) {
			return true, nil
		}
		return ended, err
	})
	if failure := (*rest.TaskError)(nil); errors.As(err, &failure) {
		return err
	}
	c.pollErr = err
	return nil // without an id, the caller searches
}

func (c *createRun) answeredID(a transport.Answer) string {
	var mapped, located string
	if (c.operation.ID != nil || c.operation.IDHeader != "") && !c.describesTask(a) {
		mapped = a.ValueAt(c.operation.IDHeader, c.operation.ID)
	}
	if c.Decl.Read != nil {
		mapped = rest.ParamAt(mapped, c.Decl.Read)
	}
	if c.task == nil {
		located = c.locatedID(a, c.planned)
	}
	return cmp.Or(mapped, c.answered.At(c.idPath()).Text, c.task.ObjectID(c.Decl.Read), located)
}

// describesTask reports an answer whose body, and so the id in it, belongs to a Location that is no object of ours.
func (c *createRun) describesTask(a transport.Answer) bool {
	location := a.Location()
	if location == nil || c.task != nil || c.operation.IDHeader != "" || c.locatedID(a, c.planned) != "" {
		return false
	}
	// What a 303 leads to may be the object under another of its addresses.
	body := tree.Decode(c.Root, jsonv.Find(a.Body, c.operation.ResponseEnvelope))
	if same, different := tree.Likeness(c.Root, c.planned, body); same > 0 && different == 0 {
		return false
	}
	id := body.At(c.idPath()).Text
	if at := c.operation.ID; at != nil {
		id = jsonv.PlainText(jsonv.Find(a.Body, at))
	}
	return (a.SeeOther != nil || a.Status == http.StatusAccepted) && id == transport.LastSegment(location)
}

// withAnsweredID keeps the id that the user chose for Terraform, and addresses the object by the one that the API gave.
func (o *Instance) withAnsweredID(ctx context.Context, planned tree.Value, id string) tree.Value {
	chosen := planned.At(o.idPath())
	if id == "" || id == chosen.Sent() {
		return planned
	}
	chosen.Referent = id
	respelled := planned.With(o.idPath(), chosen)
	// An answer may give a longer form, such as a whole path, that reads do not take.
	if _, err := o.fetch(ctx, respelled); err != nil {
		if _, err := o.fetch(ctx, planned); err == nil || strings.HasSuffix(id, "/"+chosen.Text) {
			return planned
		}
	}
	return respelled
}
