package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// StartedTask is the task that one write started. A nil one has ended well.
type StartedTask struct {
	caller *Caller
	root   *tree.Node
	decl   *decl.Task
	id     string
	// address is the task's URL, if no operation polls it.
	address *url.URL
	// follow reads that URL, with the endpoint and the login of the write.
	follow *decl.Operation
	// report is the task as last seen, and result where its last poll led.
	report any
	result string
	ended  bool
	err    error
}

// TaskStartedBy is nil if the answer names no task.
func (c *Caller) TaskStartedBy(operation *decl.Operation, root *tree.Node, a transport.Answer) *StartedTask {
	if operation == nil || operation.Task == nil {
		return nil
	}
	declared := operation.Task
	t := &StartedTask{caller: c, root: root, decl: declared, id: a.ValueAt(declared.IDHeader, declared.ID)}
	// Beside any other status, a Location is that of the object.
	finished := strings.EqualFold(declared.IDHeader, "Location") && a.Status != http.StatusAccepted && a.SeeOther == nil
	if t.id == "" && !isDone(declared, a) || finished {
		return nil
	}
	switch address := linkFrom(a, t.id); {
	case t.hasResourceName():
		t.findByName(operation, a)
	case declared.Poll != nil:
		t.id = ParamAt(t.id, declared.Poll)
	case address != nil:
		t.pollAt(operation, address)
	default:
		t.ended, t.err = true, fmt.Errorf("%s answered with a task that is no URL", RouteOf(operation))
	}
	if declared.State != nil && !t.ended {
		t.takeReport(a.Body)
	}
	t.report = a.Body
	return t
}

// isDone reports a task that has ended at once. It may then have no id, and yet an error or a result.
func isDone(task *decl.Task, a transport.Answer) bool {
	return Among("true", task.Succeeded) && jsonv.Find(a.Body, task.State) == true
}

// hasResourceName reports an id such as projects/p/operations/1, which the poll does not take whole.
func (t *StartedTask) hasResourceName() bool {
	isWhole := t.decl.Match != nil || t.decl.Poll != nil && ownParam(t.decl.Poll).Segments != ""
	return slices.Equal(t.decl.ID, decl.Path{"name"}) && strings.Index(t.id, "/") > 0 && !strings.Contains(t.id, "://") && !isWhole
}

// findByName uses the poll if the name fits its path, under the parents of the write. Any other name is a path of its own.
func (t *StartedTask) findByName(write *decl.Operation, a transport.Answer) {
	if poll := t.decl.Poll; poll != nil {
		params, own := ParamsInName(t.id, poll.Path), ownParam(poll).Name
		if id := params.Get(own); id != "" && (len(params) == 1 || strings.Contains(a.URL.Path, "/"+path.Dir(path.Dir(t.id))+"/")) {
			t.id = id
			return
		}
	}
	t.pollAt(write, addressOfName(t.id, a.URL, write.Path))
}

// Handle is what TaskAt needs to find the task in a later run. It is empty once the task has ended.
func (t *StartedTask) Handle() string {
	switch {
	case t == nil || t.ended:
		return ""
	case t.address != nil:
		return t.address.String()
	}
	return t.id
}

// TaskAt is the task that an earlier run has started. It is nil if the operation starts none.
func (c *Caller) TaskAt(operation *decl.Operation, root *tree.Node, handle string) *StartedTask {
	if operation == nil || operation.Task == nil || handle == "" {
		return nil
	}
	t := &StartedTask{caller: c, root: root, decl: operation.Task, id: handle}
	if operation.Task.Poll == nil || strings.Contains(handle, "://") && slices.Equal(t.decl.ID, decl.Path{"name"}) {
		address, err := url.Parse(handle)
		if err != nil {
			return nil
		}
		t.pollAt(operation, address)
	}
	return t
}

func (t *StartedTask) pollAt(write *decl.Operation, address *url.URL) {
	t.follow = Beside(write, &decl.Operation{Method: http.MethodGet})
	t.address, t.id = address, address.EscapedPath() // its query may be signed
}

// String names the task in a message.
func (t *StartedTask) String() string { return "the API's task " + t.id }

// linkFrom resolves a URL in an answer. It is nil for a text that is none.
func linkFrom(a transport.Answer, text string) *url.URL {
	link, err := a.URL.Parse(text)
	if err != nil {
		return nil
	}
	// Behind a proxy, a server often names its own scheme and port.
	if strings.EqualFold(link.Hostname(), a.URL.Hostname()) {
		link.Scheme, link.Host = a.URL.Scheme, a.URL.Host
	}
	return link
}

func (t *StartedTask) takeReport(report any) {
	t.report = report
	state, reason := jsonv.PlainText(jsonv.Find(report, t.decl.State)), t.reason()
	isFailed := Among(state, t.decl.Failed)
	if t.decl.State == nil && reportsFailedWork(report) {
		isFailed, state, reason = true, jsonv.PlainText(jsonv.Member(report, "status")), cmp.Or(reason, transport.MessageIn(report))
	}
	t.ended = isFailed || Among(state, t.decl.Succeeded) || t.decl.State == nil
	if isFailed || t.ended && reason != "" {
		t.err = &TaskError{fmt.Sprintf("%s failed: %s", t, cmp.Or(reason, "its state is "+cmp.Or(state, "not given")))}
	}
}

// reportsFailedWork reads a task of which the mapping says only that it has ended.
func reportsFailedWork(report any) bool {
	return transport.DeniesSuccess(report) || Among(jsonv.PlainText(jsonv.Member(report, "status")), []string{"failed", "failure", "error", "canceled", "cancelled"})
}

func (t *StartedTask) reason() string {
	if t.decl.Error == nil {
		return ""
	}
	found := jsonv.Find(t.report, t.decl.Error)
	if message := transport.MessageIn(found); message != "" || jsonv.IsEmpty(found) || jsonv.PlainText(jsonv.Member(found, "code")) == "0" {
		return message
	}
	return jsonv.PlainText(found)
}

// TaskError is the API's report that the work failed.
type TaskError struct{ text string }

func (e *TaskError) Error() string { return e.text }

// Poll polls once. Until the task has ended, an error is a failed poll.
func (t *StartedTask) Poll(ctx context.Context, values tree.Value) (ended bool, err error) {
	if t == nil {
		return true, nil
	}
	if t.ended {
		return true, t.err
	}
	r := Request{Operation: cmp.Or(t.follow, t.decl.Poll), Root: t.root, Values: values, taskID: t.id, link: t.address}
	r.Expected = []int{http.StatusForbidden} // the task may vanish with its object
	if r.Operation.Listing != nil {
		err = t.findInList(ctx, r)
	} else {
		err = t.read(ctx, &r)
	}
	return t.ended, cmp.Or(err, t.err)
}

func (t *StartedTask) read(ctx context.Context, r *Request) error {
	r.Repeatable = true
	a, err := t.caller.Send(ctx, r)
	switch {
	case err != nil:
		return err
	case t.decl.State == nil && a.Status == http.StatusAccepted:
		return nil
	case t.address != nil && a.URL.Path != t.address.Path && a.Status != http.StatusAccepted:
		t.ended, t.result = true, a.URL.String() // a redirect has led to the result
		return nil
	case t.decl.State != nil && a.Body == nil:
		return cmp.Or(a.Malformed, errors.New("the API does not show its task "+t.id))
	}
	t.result = a.Header.Get("Location")
	t.takeReport(a.Body)
	return nil
}

func (t *StartedTask) findInList(ctx context.Context, r Request) error {
	var report any
	err := t.caller.EachPage(ctx, r, func(items []any) bool {
		for _, item := range items {
			if jsonv.PlainText(jsonv.Find(item, t.decl.Match)) == t.id {
				report = item
			}
		}
		return report == nil
	})
	if report == nil {
		return cmp.Or(err, errors.New("the API does not list its task "+t.id))
	}
	t.takeReport(report)
	return nil
}

// ObjectID is the id of the new object, once the task gives it or leads to the object's read.
func (t *StartedTask) ObjectID(read *decl.Operation) string {
	if t == nil {
		return ""
	}
	var id string
	if t.decl.ObjectID != nil {
		id = jsonv.PlainText(jsonv.Find(t.report, t.decl.ObjectID))
	}
	if read == nil {
		return id
	}
	if located := ParamAt(t.result, read); id == "" && located != t.result {
		return located
	}
	return ParamAt(id, read)
}

// CanPoll reports whether values has all that the poll's path needs.
func (t *StartedTask) CanPoll(values tree.Value) bool {
	if t == nil {
		return false
	}
	for _, param := range cmp.Or(t.follow, t.decl.Poll, &decl.Operation{}).Params {
		if param.In == decl.InPath && param.Attribute != "" && !values.At(param.Attribute).Known() {
			return false
		}
	}
	return true
}

// Among reports whether a text is one of texts, in any case.
func Among(text string, texts []string) bool {
	return slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(text, other) })
}
