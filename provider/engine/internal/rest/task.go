package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// StartedTask is the task that one write started. A nil work has ended well.
type StartedTask struct {
	caller *Caller
	root   *tree.Node
	decl   *decl.Task
	id     string
	// report is the task as last seen.
	report any
	ended  bool
	err    error
}

func (c *Caller) TaskStartedBy(operation *decl.Operation, root *tree.Node, a transport.Answer) *StartedTask {
	if operation == nil || operation.Task == nil {
		return nil
	}
	t := &StartedTask{caller: c, root: root, decl: operation.Task, id: jsonv.PlainText(jsonv.Find(a.Body, operation.Task.ID))}
	if t.id == "" {
		return nil
	}
	t.takeReport(a.Body)
	return t
}

func (t *StartedTask) takeReport(report any) {
	t.report = report
	state := jsonv.PlainText(jsonv.Find(report, t.decl.State))
	var reason string
	if found := jsonv.Find(report, t.decl.Error); t.decl.Error != nil {
		reason = transport.MessageIn(found)
		if text := jsonv.PlainText(found); reason == "" && !Among(text, []string{"{}", "[]", "false", "0"}) && jsonv.PlainText(jsonv.Member(found, "code")) != "0" {
			reason = text
		}
	}
	isFailed := Among(state, t.decl.Failed)
	if t.ended = isFailed || Among(state, t.decl.Succeeded); isFailed || t.ended && reason != "" {
		t.err = &TaskError{fmt.Sprintf("the API's task %s failed: %s", t.id, cmp.Or(reason, "its state is "+state))}
	}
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
	r := Request{Operation: t.decl.Poll, Root: t.root, Values: values, taskID: t.id}
	r.Expected = []int{403} // the task may vanish with its object
	var report any
	if t.decl.Poll.Listing == nil {
		var a transport.Answer
		if a, err = t.caller.Get(ctx, &r); err == nil {
			report = a.Body
		}
	} else {
		err = t.caller.EachPage(ctx, r, func(_ any, items []any) bool {
			for _, item := range items {
				if jsonv.PlainText(jsonv.Find(item, t.decl.Match)) == t.id {
					report = item
				}
			}
			return report == nil
		})
	}
	if report == nil {
		return false, cmp.Or(err, errors.New("the API does not list its task "+t.id))
	}
	t.takeReport(report)
	return t.ended, t.err
}

func (t *StartedTask) ObjectID() string {
	if t == nil || t.decl.ObjectID == nil {
		return ""
	}
	return jsonv.PlainText(jsonv.Find(t.report, t.decl.ObjectID))
}

// CanPoll reports whether values has all that the poll's path needs.
func (t *StartedTask) CanPoll(values tree.Value) bool {
	if t == nil {
		return false
	}
	for _, param := range t.decl.Poll.Params {
		if param.In == decl.InPath && param.Attribute != "" && !values.At(param.Attribute).Known() {
			return false
		}
	}
	return true
}

func Among(text string, texts []string) bool {
	return slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(text, other) })
}
