package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

type task struct {
	// receipt is the answer of the writes that start the task, unless a header names it.
	receipt             *api.Schema
	header              string
	poll                *api.Operation
	id, match           string
	objectID            []string
	state, failure      string
	succeeded, failures []string
}

var (
	taskNouns      = strings.Fields("operation task job action request")
	succeededWords = strings.Fields("success succeeded successful done completed complete finished processed ok")
)

// enumOf is nil unless the values are strings.
func enumOf(s *api.Schema) []string {
	if s.Kind != api.String {
		return nil
	}
	return s.Choices()
}

func statesOf(s *api.Schema) []string {
	if values := enumOf(s); values != nil {
		return values
	}
	return describedValues(s.Description)
}

func having(values, words []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !shape.EndsIn(value, words) })
}

func (t *task) startedBy(op *api.Operation) bool {
	if t.header != "" {
		return op.AnswersHeader(t.header)
	}
	answer := shape.BodySchema(op.Response)
	return answer != nil && answer.Origin == t.receipt.Origin
}

// findTask looks for a write that answers with work in progress, and for the GET that reads such work.
func (in *inferrer) findTask(r *resource) *task {
	object := shape.BodySchema(r.read.Response)
	for _, write := range r.writes() {
		receipt := shape.BodySchema(write.Response)
		if !shape.Structured(receipt) || !guess.TaskLike(receipt) || guess.Resembles(receipt, object, shape.BodySchema(r.create.Body)) {
			continue
		}
		for _, poll := range in.pollsFor(receipt) {
			if t := pollFor(r, receipt, poll); t != nil && poll != r.read {
				if own := r.read.OwnParam(); t.startedBy(r.create) && own != nil {
					if found := guess.NewIDs(receipt, shape.Noun(r.read.Path), own.Name).Best(); !slices.Equal(found, []string{t.id}) {
						t.objectID = found
					}
				}
				return t
			}
		}
	}
	return cmp.Or(in.namedTask(r), in.taskInHeader(r))
}

// pollsFor lists those whose id a receipt may have.
func (in *inferrer) pollsFor(receipt *api.Schema) []*api.Operation {
	all := slices.Clone(in.pollsWith[receipt.Origin])
	for noun, polls := range in.pollsOf {
		if shape.Find(receipt, shape.Scalar, taskIDs(noun)...) != nil {
			all = append(all, polls...)
		}
	}
	return in.inOrder(all)
}

func taskIDs(noun string) []string { return []string{noun + "id", noun + "uid", noun + "uuid"} }

func readsTasks(op *api.Operation) bool {
	noun := strings.TrimSuffix(strings.TrimSuffix(shape.Noun(op.Path), "_status"), "_result")
	isTaskPath := slices.ContainsFunc(taskNouns, func(word string) bool { return strings.HasSuffix(noun, word) })
	return op.Method == http.MethodGet && isTaskPath && shape.BodySchema(op.Response) != nil
}

func pollFor(r *resource, receipt *api.Schema, poll *api.Operation) *task {
	report, noun := shape.BodySchema(poll.Response), shape.Noun(poll.Path)
	t := &task{receipt: receipt, poll: poll}
	own := shape.Template(poll.Path)
	if isList(poll) {
		// A list will do only if it is the object's own.
		if own[:max(0, strings.LastIndex(own, "/"))] != shape.Template(r.read.Path) {
			return nil
		}
		report = guess.Item(poll)
		if key := shape.Find(report, shape.Scalar, "id", "uid", "uuid"); key != nil {
			t.match = key.Name
		}
	} else if !shape.EndsInParam(poll.Path) || len(poll.PathParams()) > len(r.create.PathParams())+1 {
		return nil
	}
	names := taskIDs(noun)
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
	if done := shape.Find(report, shape.Is(api.Boolean), "done", "finished"); done != nil {
		t.state, t.succeeded = done.Name, []string{"true"}
	} else if state := shape.Find(report, func(s *api.Schema) bool { return statesOf(s) != nil }, "state", "status"); state != nil {
		t.state, t.succeeded, t.failures = state.Name, having(statesOf(state.Schema), succeededWords), having(statesOf(state.Schema), failedWords)
	}
	// A message that successes have too must not count as a failure.
	if reason := shape.Find(report, shape.Anything, "error", "errors", "errormessage", "failurereason"); reason != nil {
		t.failure = reason.Name
	}
}

// taskHeaders hold the id or the URL of a task. Location, which mostly names the object, comes last.
var taskHeaders = strings.Fields("operationlocation asyncoperation operationid operationurl taskid taskurl jobid joburl statuslocation statusurl location")

func taskHeader(write *api.Operation) string {
	for _, ending := range taskHeaders {
		for _, header := range write.ResponseHeaders {
			named := strings.HasSuffix(shape.Fold(header), ending)
			if ending == "location" {
				named = strings.EqualFold(header, ending) && (write.Status == http.StatusAccepted || write.Method == http.MethodDelete)
			}
			if named {
				return header
			}
		}
	}
	return ""
}

// taskInHeader looks for a write whose answer names its task in a header.
func (in *inferrer) taskInHeader(r *resource) *task {
	for _, write := range r.writes() {
		t := &task{header: taskHeader(write)}
		if t.header == "" {
			continue
		}
		if report := in.findPoll(t, r); report != nil {
			if own := r.read.OwnParam(); t.startedBy(r.create) && own != nil {
				t.objectID = objectIDIn(report, r.read, own.Name)
			}
			return t
		}
		answersWithObject := guess.Resembles(shape.BodySchema(write.Response), shape.BodySchema(r.read.Response))
		locatesObject := strings.EqualFold(t.header, "Location") && (answersWithObject || write.Status != http.StatusAccepted)
		if !locatesObject && !shape.EndsIn(t.header, []string{"id"}) {
			return t
		}
	}
	return nil
}

// findPoll gives a task the GET that reads it, one near the resource if there are several, and returns what that answers.
func (in *inferrer) findPoll(t *task, r *resource) (report *api.Schema) {
	nearest := -1
	for _, poll := range in.polls {
		if poll == r.read || !shape.EndsInParam(poll.Path) || len(poll.PathParams()) > len(r.create.PathParams())+1 {
			continue
		}
		candidate := task{header: t.header, poll: poll}
		candidate.findOutcome(poll.Response.Schema)
		shared := 0
		for shared < min(len(poll.Path), len(r.read.Path)) && poll.Path[shared] == r.read.Path[shared] {
			shared++
		}
		if len(candidate.succeeded) > 0 && shared > nearest {
			*t, report, nearest = candidate, poll.Response.Schema, shared
		}
	}
	return report
}

// objectIDIn does not take a task's own id for that of the object.
func objectIDIn(report *api.Schema, read *api.Operation, param string) []string {
	found := guess.NewIDs(report, shape.Noun(read.Path), param).Best()
	if len(found) == 0 || len(found) == 1 && shape.Generic(found[0]) {
		return nil
	}
	return found
}
