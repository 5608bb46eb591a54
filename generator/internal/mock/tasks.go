package mock

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// task is under way in the answer that starts it and in its first poll, and has then succeeded.
type task struct {
	id, objectID any
	polled       bool
}

// receipt answers a write with the task that it starts.
func (s *Server) receipt(op *model.Operation, objectID any) reply {
	body := shape.BodySchema(op.API.Response)
	s.sequence++
	schema := shape.At(body, op.Task.ID)
	if params := op.Task.Poll.API.PathParams(); op.Task.Match == nil && len(params) > 0 && shape.Scalar(params[len(params)-1].Schema) {
		schema = params[len(params)-1].Schema
	}
	t := &task{id: newID(schema, s.sequence), objectID: objectID}
	s.tasks = append(s.tasks, t)
	answer := success(op.API, nil)
	answer.body = put(t.report(op.Task, invent(body, "", 0, 1)), op.Task.ID, t.id)
	return answer
}

func (t *task) report(kind *model.Task, body any) any {
	var state any = "pending"
	if t.polled {
		state = kind.Succeeded[0]
	}
	if kind.Succeeded[0] == "true" {
		state = t.polled
	}
	body = put(body, kind.State, state)
	if kind.Error != nil {
		body = put(body, kind.Error, nil)
	}
	if kind.ObjectID != nil {
		body = put(body, kind.ObjectID, t.objectID)
	}
	return body
}

func (s *Server) poll(kind *model.Task) handler {
	op := kind.Poll
	return func(c *call) reply {
		schema := shape.BodySchema(op.API.Response)
		if op.Listing != nil {
			var reports []any
			for _, t := range slices.Backward(s.tasks) {
				if len(c.path) == 0 || slices.Contains(c.path, text(t.objectID)) {
					reports, t.polled = append(reports, put(t.report(kind, nil), kind.Match, t.id)), true
				}
			}
			return page(c, op, reports)
		}
		for _, t := range s.tasks {
			if text(t.id) == c.path[len(c.path)-1] {
				answer := success(op.API, t.report(kind, invent(schema, "", 0, 1)))
				t.polled = true
				return answer
			}
		}
		if s.readsDirectly(op) {
			return s.invented(op)(c)
		}
		return refusal(http.StatusNotFound, "there is no such task")
	}
}
