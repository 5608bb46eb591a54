package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// ContentType is what the engine would send as the body of op, and whether it can.
func ContentType(op *api.Operation) (string, bool) {
	if op.Body == nil {
		return "", true
	}
	mediaType := api.BaseType(op.Body.MediaType)
	switch {
	case strings.Contains(mediaType, "*") || mediaType == "":
		return "application/json", true
	case strings.Contains(mediaType, "json") || mediaType == api.Form:
		return op.Body.MediaType, true
	}
	return "", false
}

// call starts an Operation.
func (b *builder) call(mapped *mapping.Operation, as role) *Operation {
	found := b.operation(mapped, as)
	if found == nil {
		return nil
	}
	op := &Operation{Operation: decl.Operation{Method: found.Method, Path: found.Path, Accept: acceptOf(found)}, API: found}
	if slices.Contains([]string{asRead.place, asList.place, asPoll.place, asDataRead.place, asOpen.place}, as.place) {
		b.warnOfAnswer(found)
	}
	b.route(op, mapped)
	for _, given := range mapped.Retry {
		op.Repeat = append(op.Repeat, b.refusal(given))
	}
	if found.Body == nil && len(mapped.Body) > 0 {
		b.found.Errorf(firstKey(mapped.Body), "%s %s takes no body; remove body, or give the operation one with a spec patch", op.Method, op.Path)
	}
	if found.Body != nil && (as.sendsBody || found.Body.Required || mapped.Body != nil || mapped.Items.Given() && as.place == asDelete.place) {
		if !op.sendBody() || op.API.TakesJSONPatch() && as.place != asUpdate.place {
			b.found.Errorf(mapped.Path.Pos, "%s %s takes %s, and only JSON, forms and files are sent; map another operation, or use a spec patch if the API takes JSON too",
				op.Method, op.Path, found.Body.MediaType)
		}
	}
	return op
}

// envelope finds the object in a body: where the mapping says, or else at the best of the guesses.
func (b *builder) envelope(body *api.Body, given mapping.Text, guessed guess.Paths) (decl.Path, *api.Schema) {
	path := guessed.Best()
	if given.Given() {
		path = bodyPath(given)
		b.checkBodyPath(given, shape.BodySchema(body))
	}
	return trimmed(path), shape.At(shape.BodySchema(body), path)
}

// unwrap finds the object in the answer of op, by its likeness to other views of it unless the mapping says.
func (b *builder) unwrap(op *Operation, mapped *mapping.Operation, noun string, others ...*api.Schema) (object *api.Schema) {
	guessed := guess.Envelopes(shape.BodySchema(op.API.Response), noun, others...)
	op.ResponseEnvelope, object = b.envelope(op.API.Response, mapped.ResponseEnvelope, guessed)
	return object
}

var pagingStyles = map[string]decl.PagingStyle{
	guess.NoPaging: decl.OnePage, guess.PageToken: decl.PageToken, guess.PageNumber: decl.PageNumber,
	guess.Offset: decl.Offset, guess.NextURL: decl.NextURL, guess.LinkHeader: decl.LinkHeader,
}

// listing is nil if the operation is no list, unless it has to be one.
func (b *builder) listing(op *Operation, mapped *mapping.Operation, needed bool) *decl.Listing {
	body := shape.BodySchema(op.API.Response)
	items, isList := guess.Items(op.API)
	if mapped.Items.Given() {
		items, isList = bodyPath(mapped.Items), true
		if list := b.checkBodyPath(mapped.Items, body); shape.Structured(list) || shape.Scalar(list) {
			b.found.Warnf(mapped.Items.Pos, "the spec has no array at %s; give the array's body path", mapped.Items.Value)
		}
	}
	if !isList && (needed || mapped.Paging != nil) {
		items, isList = shape.Names(body, shape.Is(api.Array)), true
		if len(items) != 1 {
			b.found.Errorf(mapped.Path.Pos, "cannot tell where the answer of %s %s has its list; give the array's body path as items", op.Method, op.Path)
		}
	}
	if !isList {
		return nil
	}
	listing := b.paging(op, mapped.Paging)
	listing.Items = trimmed(items)
	listing.Beside, listing.OmitsEmpty = guess.Beside(body, listing.Items), guess.OmitsEmptyList(op.API, listing.Items)
	return op.placePaging(listing)
}

// pagingParams are those that users do not set. The size stays theirs, unless the API demands it.
func (op *Operation) pagingParams() []string {
	if op.Listing == nil {
		return nil
	}
	names := []string{op.Listing.Param}
	for _, p := range op.API.Params {
		if p.Required && p.Name == op.Listing.SizeParam || !p.Required && op.Listing.Style != decl.OnePage && guess.PositionParam(p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// taskOf is the task that a write starts: its own, or else the one that it inherits. It is nil if there is none.
func (b *builder) taskOf(mapped *mapping.Operation, inherited *mapping.Task) *mapping.Task {
	given := inherited
	if mapped.Task != nil && !mapped.Task.Enabled.Value {
		given = mapped.Task
	}
	if given != nil && !given.Enabled.Given() {
		b.inEffect(given.Pos)
		return given
	}
	if mapped.Task != nil && mapped.Task.Enabled.Value {
		b.lenient(mapped.Task.Enabled.Pos, "task: true takes the resource's task, and there is none; describe the task, or remove this")
	}
	return nil
}

// task builds the work that a write starts. bind fills the poll's other parameters.
func (s *scope) task(write *Operation, given *mapping.Task, creates bool, bind func(*Operation) binding) {
	if given == nil {
		return
	}
	task := &Task{Task: decl.Task{ID: bodyPath(given.ID.Path), IDHeader: given.ID.Header.Value, ObjectID: bodyPath(given.ObjectID), Match: bodyPath(given.Match), State: bodyPath(given.State), Succeeded: mapping.Values(given.Succeeded), Failed: mapping.Values(given.Failed), Error: bodyPath(given.Error)}}
	var report *api.Schema
	if given.Poll != nil {
		task.Poll, report = s.poll(given, bind)
		if task.Poll == nil {
			return
		}
	} else if given.Match.Given() {
		s.found.Errorf(given.Match.Pos, "match finds the task in a list; add the poll that lists tasks")
	}
	if link := write.linkTo(task.Poll); !given.ID.Given() && link != nil {
		task.ID, task.IDHeader = link.Path, link.Header
	} else if !given.ID.Given() {
		s.found.Errorf(given.Pos, "task has no id, and the spec links %s %s to no poll; add that key", write.Method, write.Path)
	}
	task.States = s.checkTask(write, given, report, creates)
	write.Task = task
}

// poll also gives the schema of the task as it is polled.
func (s *scope) poll(given *mapping.Task, bind func(*Operation) binding) (*Operation, *api.Schema) {
	as := asPoll
	if given.Match.Given() {
		as = asList
	}
	poll := s.call(given.Poll, as)
	if poll == nil {
		return nil, nil
	}
	var skip []string
	report := shape.BodySchema(poll.API.Response)
	if given.Match.Given() {
		poll.Listing = s.listing(poll, given.Poll, true)
		skip = poll.pagingParams()
		report = poll.itemSchema()
	} else if own := poll.API.OwnParam(); own != nil {
		skip = []string{own.Name}
	} else {
		s.found.Errorf(given.Poll.Path.Pos, "%s has no path parameter for the task's id; poll another path, or add match if it lists tasks", poll.Path)
	}
	s.bindParams(poll, given.Poll, bind(poll), skip...)
	return poll, report
}

// linkTo is where the spec says that op's answer has the last path parameter of target. It is nil if the spec does not.
func (op *Operation) linkTo(target *Operation) *api.Link {
	if target == nil || target.API.OwnParam() == nil {
		return nil
	}
	return op.API.LinkTo(target.API, target.API.OwnParam().Name)
}

func (op *Operation) about() string {
	if op == nil {
		return ""
	}
	return cmp.Or(op.API.Description, op.API.Summary)
}
