package infer

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

type task struct {
	// receipt is the answer of the writes that start the task.
	receipt             *api.Schema
	poll                *api.Operation
	id, match           string
	objectID            []string
	state, failure      string
	succeeded, failures []string
}

var (
	taskNouns      = strings.Fields("operation task job action request")
	succeededWords = strings.Fields("success succeeded successful done completed complete finished processed ok")
	failedWords    = strings.Fields("failed failure error errored timeout timedout canceled cancelled aborted")
	goneWords      = strings.Fields("deleted destroyed terminated removed purged")
	passingWords   = strings.Fields("pending progress queued enqueued new scheduled requested unknown unspecified notready")
	steadyWords    = strings.Fields("running existing serving")
)

func enumOf(s *api.Schema) []string {
	var values []string
	for _, literal := range s.Enum {
		var text string
		if json.Unmarshal(literal, &text) == nil {
			values = append(values, text)
		}
	}
	return values
}

func having(values, words []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !shape.EndsIn(value, words) })
}

func (t *task) startedBy(op *api.Operation) bool {
	answer := shape.BodySchema(op.Response)
	return answer != nil && answer.Origin == t.receipt.Origin
}

// findTask looks for a write that answers with work in progress, and for the GET that reads such work.
func (in *inferrer) findTask(r *resource) *task {
	object := shape.BodySchema(r.read.Response)
	for _, write := range r.writes() {
		receipt := shape.BodySchema(write.Response)
		if !shape.Structured(receipt) || !shape.TaskLike(receipt) || shape.Resembles(receipt, object, shape.BodySchema(r.create.Body)) {
			continue
		}
		for _, poll := range in.spec.Operations {
			if t := pollFor(r, receipt, poll); t != nil && poll != r.read {
				if params := r.read.PathParams(); t.startedBy(r.create) && len(params) > 0 {
					if found := shape.NewID(receipt, shape.Noun(r.read.Path), params[len(params)-1].Name); !slices.Equal(found, []string{t.id}) {
						t.objectID = found
					}
				}
				return t
			}
		}
	}
	return nil
}

func pollFor(r *resource, receipt *api.Schema, poll *api.Operation) *task {
	report, noun := shape.BodySchema(poll.Response), shape.Noun(poll.Path)
	isTaskPath := slices.ContainsFunc(taskNouns, func(word string) bool { return strings.HasSuffix(noun, word) })
	if poll.Method != http.MethodGet || report == nil || !isTaskPath {
		return nil
	}
	t := &task{receipt: receipt, poll: poll}
	own := shape.Template(poll.Path)
	if path, list := shape.Items(poll); list {
		// A list will do only if it is the object's own.
		if own[:max(0, strings.LastIndex(own, "/"))] != shape.Template(r.read.Path) {
			return nil
		}
		report = shape.At(report, path).Items
		if key := shape.Find(report, shape.Scalar, "id", "uid", "uuid"); key != nil {
			t.match = key.Name
		}
	} else if !shape.EndsInParam(poll.Path) || len(poll.PathParams()) > len(r.create.PathParams())+1 {
		return nil
	}
	names := []string{noun + "id", noun + "uid", noun + "uuid"}
	if report.Origin == receipt.Origin {
		names = append(names, "id", "uid", "uuid")
	}
	id := shape.Find(receipt, shape.Scalar, names...)
	if id == nil || t.match == "" && !shape.EndsInParam(poll.Path) {
		return nil
	}
	t.id = id.Name
	t.findOutcome(report)
	if len(t.succeeded) == 0 {
		return nil
	}
	return t
}

// findOutcome finds where a task says that it has ended, and how.
func (t *task) findOutcome(report *api.Schema) {
	if done := shape.Find(report, func(s *api.Schema) bool { return s.Kind == api.Boolean }, "done", "finished"); done != nil {
		t.state, t.succeeded = done.Name, []string{"true"}
	} else if state := shape.Find(report, func(s *api.Schema) bool { return len(s.Enum) > 0 }, "state", "status"); state != nil {
		t.state, t.succeeded, t.failures = state.Name, having(enumOf(state.Schema), succeededWords), having(enumOf(state.Schema), failedWords)
	}
	// A message that successes have too must not count as a failure.
	if reason := shape.Find(report, func(*api.Schema) bool { return true }, "error", "errors", "errormessage", "failurereason"); reason != nil {
		t.failure = reason.Name
	}
}

type status struct {
	attribute           string
	ready, failed, gone []string
}

// findStatus takes a computed enum that has both passing and ready values. All that is not passing, failed or gone counts as ready.
func findStatus(r *model.Resource) *status {
	for _, a := range r.Attributes {
		values := a.Limits.OneOf
		if a.Input() || a.Unread || !shape.StatusProperty(a.Wire) {
			continue
		}
		s := &status{attribute: a.Wire, failed: having(values, failedWords), gone: having(values, goneWords)}
		passing := false
		for _, value := range values {
			switch {
			case slices.Contains(s.failed, value) || slices.Contains(s.gone, value):
			case shape.EndsIn(value, passingWords) || strings.HasSuffix(shape.Fold(value), "ing") && !shape.EndsIn(value, steadyWords):
				// Only a status that ends by itself is worth waiting on; "pending" may wait for a person.
				passing = passing || shape.EndsIn(value, strings.Fields("creating provisioning starting building initializing reconciling rebuilding updating"))
			default:
				s.ready = append(s.ready, value)
			}
		}
		if passing && slices.ContainsFunc(s.ready, shape.ReadyStatus) {
			return s
		}
	}
	return nil
}

func (r *resource) waits(line func(string, ...any)) {
	optional := func(given bool, key, value string) {
		if given {
			line("  %s: %s", key, value)
		}
	}
	if t := r.task; t != nil {
		line("task:")
		line("  id: %s", property(t.id))
		optional(t.objectID != nil, "object_id", property(t.objectID...))
		line("  poll: %s", listOperation(t.poll))
		optional(t.match != "", "match", property(t.match))
		line("  state: %s", property(t.state))
		line("  succeeded: %s", list(t.succeeded))
		optional(len(t.failures) > 0, "failed", list(t.failures))
		optional(t.failure != "", "error", property(t.failure))
	}
	if s := r.status; s != nil {
		line("status: # Writes wait while it has any other value.")
		line("  attribute: %s", property(s.attribute))
		line("  ready: %s", list(s.ready))
		optional(len(s.failed) > 0, "failed", list(s.failed))
		optional(len(s.gone) > 0, "gone", list(s.gone))
	}
}
