package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// work is the task that one write started. A nil work has ended well.
type work struct {
	session *session
	root    *node
	task    *Task
	id      string
	// report is the task as last seen.
	report any
	ended  bool
	err    error
}

func (s *session) startedBy(operation *Operation, root *node, a answer) *work {
	if operation == nil || operation.Task == nil {
		return nil
	}
	w := &work{session: s, root: root, task: operation.Task, id: plainText(operation.Task.ID.find(a.body))}
	if w.id == "" {
		return nil
	}
	w.judge(a.body)
	return w
}

func (w *work) judge(report any) {
	w.report = report
	state := plainText(w.task.State.find(report))
	var reason string
	if found := w.task.Error.find(report); w.task.Error != nil {
		reason = messageIn(found)
		if text := plainText(found); reason == "" && !among(text, []string{"{}", "[]", "false", "0"}) && plainText(Path{"code"}.find(found)) != "0" {
			reason = text
		}
	}
	isFailed := among(state, w.task.Failed)
	if w.ended = isFailed || among(state, w.task.Succeeded); isFailed || w.ended && reason != "" {
		w.err = &taskError{fmt.Sprintf("the API's task %s failed: %s", w.id, cmp.Or(reason, "its state is "+state))}
	}
}

// taskError is the API's report that the work failed.
type taskError struct{ text string }

func (e *taskError) Error() string { return e.text }

// check polls once. Until the task has ended, an error is a failed poll.
func (w *work) check(ctx context.Context, values value) (ended bool, err error) {
	if w == nil {
		return true, nil
	}
	if w.ended {
		return true, w.err
	}
	r := request{operation: w.task.Poll, root: w.root, values: values, taskID: w.id}
	r.expected = []int{403} // the task may vanish with its object
	var report any
	if w.task.Poll.Listing == nil {
		var a answer
		if a, err = w.session.get(ctx, &r); err == nil {
			report = a.body
		}
	} else {
		err = w.session.eachPage(ctx, r, func(_ any, items []any) bool {
			for _, item := range items {
				if plainText(w.task.Match.find(item)) == w.id {
					report = item
				}
			}
			return report == nil
		})
	}
	if report == nil {
		return false, cmp.Or(err, errors.New("the API does not list its task "+w.id))
	}
	w.judge(report)
	return w.ended, w.err
}

func (w *work) objectID() string {
	if w == nil || w.task.ObjectID == nil {
		return ""
	}
	return plainText(w.task.ObjectID.find(w.report))
}

// canPoll reports whether values has all that the poll's path needs.
func (w *work) canPoll(values value) bool {
	if w == nil {
		return false
	}
	for _, param := range w.task.Poll.Params {
		if param.In == InPath && param.Attribute != "" && !values.at(param.Attribute).known() {
			return false
		}
	}
	return true
}
