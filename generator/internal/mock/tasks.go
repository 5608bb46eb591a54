package mock

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// taskPath starts the URL of a task that no operation of the spec reads.
const taskPath = "/_tasks/"

// task is under way in the answer that starts it and in its first poll, and has then succeeded.
type task struct {
	*model.Task
	id, objectID any
	// result is the path of the object.
	result string
	polled bool
}

// receipt answers a write with the task that it starts.
func (s *Server) receipt(op *model.Operation, c *call, objectID any, result string) reply {
	kind, body := op.Task, shape.BodySchema(op.API.Response)
	s.sequence++
	t := &task{Task: kind, id: newID(nil, s.sequence), objectID: objectID, result: result}
	s.tasks = append(s.tasks, t)
	var named any = "http://" + c.Host + taskPath + jsonv.PlainText(t.id)
	if kind.Poll != nil {
		schema := shape.At(body, kind.ID)
		if own := kind.Poll.API.OwnParam(); kind.Match == nil && own != nil && shape.Scalar(own.Schema) {
			schema = own.Schema
		}
		t.id = newID(schema, s.sequence)
		if own := kind.Poll.API.OwnParam(); kind.Match == nil && own != nil && own.Segments != "" {
			t.id = strings.NewReplacer("**", jsonv.PlainText(t.id), "*", jsonv.PlainText(t.id)).Replace(own.Segments)
		}
		named = t.id
	}
	answer := success(op.API, nil)
	if kind.IDHeader == "" {
		answer.body = jsonv.Put(t.report(invent(body, "", 0, 1)), kind.ID, named)
		return answer
	}
	if strings.EqualFold(kind.IDHeader, "Location") {
		answer.status = http.StatusAccepted
		if kind.Poll != nil {
			named = filled(kind.Poll.Path, c.path, jsonv.PlainText(t.id))
		}
	}
	answer.header.Set(kind.IDHeader, jsonv.PlainText(named))
	if body != nil {
		answer.body = t.report(invent(body, "", 0, 1))
	}
	return answer
}

// filled is a path with last for its last parameter, and the leading values for the others.
func filled(template string, leading []string, last string) string {
	left := len(pathParam.FindAllString(template, -1))
	return pathParam.ReplaceAllStringFunc(template, func(string) string {
		value := last
		if left--; left > 0 && len(leading) > 0 {
			value, leading = leading[0], leading[1:]
		}
		return url.PathEscape(value)
	})
}

// underWay is a state that is no end, from the spec if that lists one.
func (t *task) underWay() string {
	for _, state := range t.States {
		if !slices.Contains(t.Succeeded, state) && !slices.Contains(t.Failed, state) {
			return state
		}
	}
	return "pending"
}

func (t *task) report(body any) any {
	if t.State != nil {
		var state any = t.underWay()
		if t.polled {
			state = t.Succeeded[0]
		}
		if t.Succeeded[0] == "true" {
			state = t.polled
		}
		body = jsonv.Put(body, t.State, state)
	}
	if t.Error != nil {
		body = jsonv.Put(body, t.Error, nil)
	}
	if t.ObjectID != nil {
		body = jsonv.Put(body, t.ObjectID, t.objectID)
	}
	return body
}

// answer is that to a poll.
func (t *task) answer(body any) reply {
	answer := reply{status: http.StatusOK, body: t.report(body), header: http.Header{}}
	switch {
	case t.State == nil && !t.polled:
		answer.status = http.StatusAccepted
	case t.State == nil && t.ObjectID == nil && t.result != "":
		answer.header.Set("Location", t.result)
	}
	t.polled = true
	return answer
}

func (s *Server) pollAtURL(id string) reply {
	for _, t := range s.tasks {
		if jsonv.PlainText(t.id) == id {
			return t.answer(object{})
		}
	}
	return refusal(http.StatusNotFound, "there is no such task")
}

func (s *Server) poll(op *model.Operation) handler {
	return func(c *call) reply {
		if op.Listing != nil {
			return s.listTasks(op, c)
		}
		// The parameter that nothing else fills takes the task's id.
		i := slices.IndexFunc(op.Params, func(p model.Param) bool { return p.Attribute.Attribute == nil && p.Value == "" })
		for _, t := range s.tasks {
			if i >= 0 && jsonv.PlainText(t.id) == c.param(op.Params[i], i) {
				return t.answer(invent(shape.BodySchema(op.API.Response), "", 0, 1))
			}
		}
		if s.readsDirectly(op) {
			return s.invented(op)(c)
		}
		return refusal(http.StatusNotFound, "there is no such task")
	}
}

func (s *Server) listTasks(op *model.Operation, c *call) reply {
	var reports []any
	for _, t := range slices.Backward(s.tasks) {
		if t.Match != nil && (len(c.path) == 0 || slices.Contains(c.path, jsonv.PlainText(t.objectID))) {
			reports, t.polled = append(reports, jsonv.Put(t.report(nil), t.Match, t.id)), true
		}
	}
	return page(c, op, itemsPath(op), reports)
}
