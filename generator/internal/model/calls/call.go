package calls

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/connection"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Caller turns the operations of a mapping into calls.
type Caller struct {
	*connection.Builder
	used map[*api.Operation]bool
}

// New starts with no operation in the client.
func New(c *connection.Builder) *Caller { return &Caller{c, map[*api.Operation]bool{}} }

// Operation finds a mapped operation in the spec, and puts it in the client.
func (b *Caller) Operation(mapped *mapping.Operation, as Role) *api.Operation {
	if mapped == nil || !mapped.Path.Given() || !mapped.Method.Given() {
		return nil
	}
	op := b.SpecOf(mapped.API).Operation(mapped.Method.Value, mapped.Path.Value)
	if op == nil {
		b.reportMissing(mapped, !as.optional)
		return nil
	}
	b.checkOperation(op, mapped, as)
	if !b.used[op] {
		b.used[op] = true
		b.Provider.Operations = append(b.Provider.Operations, op)
		b.Found.Add(op.Defects...)
	}
	return op
}

func (b *Caller) reportMissing(mapped *mapping.Operation, needed bool) {
	var paths, methods []string
	for _, op := range b.SpecOf(mapped.API).Operations {
		paths = append(paths, op.Path)
		if op.Path == mapped.Path.Value || op.WrittenPath == mapped.Path.Value {
			methods = append(methods, op.Method)
		}
	}
	if methods == nil {
		b.Found.Errorf(mapped.Path.Pos, "the spec has no path %s; %s", mapped.Path.Value, mapping.Suggest(mapped.Path.Value, paths))
		return
	}
	report := b.Found.Errorf
	known := slices.Contains(strings.Fields("GET POST PUT PATCH DELETE OPTIONS HEAD TRACE"), strings.ToUpper(mapped.Method.Value))
	if !needed && known {
		report = b.Lenient
	}
	report(mapped.Method.Pos, "the spec has no %s on %s; use one of %s, or remove the operation", mapped.Method.Value, mapped.Path.Value, strings.Join(methods, ", "))
}

// Call starts an Operation.
func (b *Caller) Call(mapped *mapping.Operation, as Role) *model.Operation {
	found := b.Operation(mapped, as)
	if found == nil {
		return nil
	}
	op := &model.Operation{Operation: decl.Operation{Method: found.Method, Path: found.Path, Accept: acceptOf(found)}, API: found}
	if as.needsAnswer {
		b.warnOfAnswer(found)
	}
	b.Route(op, mapped)
	for _, given := range mapped.Retry {
		op.Repeat = append(op.Repeat, b.Refusal(given))
	}
	if found.Body == nil && len(mapped.Body) > 0 {
		b.Found.Errorf(keys.FirstKey(mapped.Body), "%s %s takes no body; remove body, or give the operation one with a spec patch", op.Method, op.Path)
	}
	if found.Body != nil && (as.sendsBody || found.Body.Required || mapped.Body != nil || mapped.Items.Given() && as.place == AsDelete.place) {
		if !SendBody(op) || op.API.TakesJSONPatch() && as.place != AsUpdate.place {
			b.Found.Errorf(mapped.Path.Pos, "%s %s takes %s, and only JSON, forms and files are sent; map another operation, or use a spec patch if the API takes JSON too",
				op.Method, op.Path, found.Body.MediaType)
		}
	}
	return op
}

// Envelope finds the object in a body: where the mapping says, or else at the best of the guesses.
func (b *Caller) Envelope(body *api.Body, given mapping.Text, guessed guess.Paths) (decl.Path, *api.Schema) {
	path := guessed.Best()
	if given.Given() {
		path = keys.BodyPath(given)
		b.CheckBodyPath(given, shape.BodySchema(body))
	}
	return keys.Trimmed(path), shape.At(shape.BodySchema(body), path)
}

// Unwrap finds the object in the answer of op, by its likeness to other views of it unless the mapping says.
func (b *Caller) Unwrap(op *model.Operation, mapped *mapping.Operation, noun string, others ...*api.Schema) (object *api.Schema) {
	guessed := guess.Envelopes(shape.BodySchema(op.API.Response), noun, others...)
	op.ResponseEnvelope, object = b.Envelope(op.API.Response, mapped.ResponseEnvelope, guessed)
	return object
}

var pagingStyles = map[string]decl.PagingStyle{
	guess.NoPaging: decl.OnePage, guess.PageToken: decl.PageToken, guess.PageNumber: decl.PageNumber,
	guess.Offset: decl.Offset, guess.NextURL: decl.NextURL, guess.LinkHeader: decl.LinkHeader,
}

// Listing is nil if the operation is no list, unless it has to be one.
func (b *Caller) Listing(op *model.Operation, mapped *mapping.Operation, needed bool) *decl.Listing {
	body := shape.BodySchema(op.API.Response)
	items, isList := guess.Items(op.API)
	if mapped.Items.Given() {
		items, isList = keys.BodyPath(mapped.Items), true
		if list := b.CheckBodyPath(mapped.Items, body); shape.Structured(list) || shape.Scalar(list) {
			b.Found.Warnf(mapped.Items.Pos, "the spec has no array at %s; give the array's body path", mapped.Items.Value)
		}
	}
	if !isList && (needed || mapped.Paging != nil) {
		items, isList = shape.Names(body, shape.Is(api.Array)), true
		if len(items) != 1 {
			b.Found.Errorf(mapped.Path.Pos, "cannot tell where the answer of %s %s has its list; give the array's body path as items", op.Method, op.Path)
		}
	}
	if !isList {
		return nil
	}
	listing := b.paging(op, mapped.Paging)
	listing.Items = keys.Trimmed(items)
	listing.Beside, listing.OmitsEmpty = guess.Beside(body, listing.Items), guess.OmitsEmptyList(op.API, listing.Items)
	return placePaging(op, listing)
}

// TaskOf is the task that a write starts: its own, or else the one that it inherits. It is nil if there is none.
func (b *Caller) TaskOf(mapped *mapping.Operation, inherited *mapping.Task) *mapping.Task {
	given := inherited
	if mapped.Task != nil && !mapped.Task.Enabled.Value {
		given = mapped.Task
	}
	if given != nil && !given.Enabled.Given() {
		b.InEffect(given.Pos)
		return given
	}
	if mapped.Task != nil && mapped.Task.Enabled.Value {
		b.Lenient(mapped.Task.Enabled.Pos, "task: true takes the resource's task, and there is none; describe the task, or remove this")
	}
	return nil
}

// Task builds the work that a write starts. bind fills the poll's other parameters.
func (s *Binder) Task(write *model.Operation, given *mapping.Task, creates bool, bind func(*model.Operation) Binding) {
	if given == nil {
		return
	}
	task := &model.Task{Task: decl.Task{ID: keys.BodyPath(given.ID.Path), IDHeader: given.ID.Header.Value, ObjectID: keys.BodyPath(given.ObjectID), Match: keys.BodyPath(given.Match), State: keys.BodyPath(given.State), Succeeded: mapping.Values(given.Succeeded), Failed: mapping.Values(given.Failed), Error: keys.BodyPath(given.Error)}}
	var report *api.Schema
	if given.Poll != nil {
		task.Poll, report = s.poll(given, bind)
		if task.Poll == nil {
			return
		}
	} else if given.Match.Given() {
		s.Found.Errorf(given.Match.Pos, "match finds the task in a list; add the poll that lists tasks")
	}
	if link := write.LinkTo(task.Poll); !given.ID.Given() && link != nil {
		task.ID, task.IDHeader = link.Path, link.Header
	} else if !given.ID.Given() {
		s.Found.Errorf(given.Pos, "task has no id, and the spec links %s %s to no poll; add that key", write.Method, write.Path)
	}
	task.States = s.checkTask(write, given, report, creates)
	write.Task = task
}

// poll also gives the schema of the task as it is polled.
func (s *Binder) poll(given *mapping.Task, bind func(*model.Operation) Binding) (*model.Operation, *api.Schema) {
	as := asPoll
	if given.Match.Given() {
		as = AsList
	}
	poll := s.Call(given.Poll, as)
	if poll == nil {
		return nil, nil
	}
	var skip []string
	report := shape.BodySchema(poll.API.Response)
	if given.Match.Given() {
		poll.Listing = s.Listing(poll, given.Poll, true)
		skip = poll.PagingParams()
		report = poll.ItemSchema()
	} else if own := poll.API.OwnParam(); own != nil {
		skip = []string{own.Name}
	} else {
		s.Found.Errorf(given.Poll.Path.Pos, "%s has no path parameter for the task's id; poll another path, or add match if it lists tasks", poll.Path)
	}
	s.BindParams(poll, given.Poll, bind(poll), skip...)
	return poll, report
}
