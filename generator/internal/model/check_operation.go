package model

import (
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// role is what an operation is mapped for.
type role struct {
	// place names it in messages, and keys are those that it takes beside path and method.
	place, keys string
	// optional lets HashiCorp's mapping name an operation that the spec lacks.
	optional bool
	// sendsBody says that the operation is of no use without its body.
	sendsBody bool
}

var (
	asCreate      = role{place: "the first call of a create", keys: "params body retry request_envelope response_envelope id task items", sendsBody: true}
	asAfterCreate = role{place: "a further call of a create", keys: "params body retry request_envelope task from when each_added", sendsBody: true}
	asRead        = role{place: "the first call of a read", keys: "params body retry response_envelope items paging match"}
	asFurtherRead = role{place: "a further read", keys: asRead.keys + " into when"}
	asReadByName  = role{place: "the read of a lookup", keys: "params body retry response_envelope"}
	asUpdate      = role{place: "an update", keys: asAfterCreate.keys + " response_envelope items changed each_removed", optional: true, sendsBody: true}
	asDelete      = role{place: "a delete", keys: "params body retry task items when each_removed", optional: true}
	asList        = role{place: "a list", keys: "params body retry items paging"}
	asTransition  = role{place: "a suspend or a resume", keys: "params body retry task"}
	asPoll        = role{place: "the poll of a task without match", keys: "params"}
	asDataRead    = role{place: "a data source's read", keys: "params body retry request_envelope response_envelope items paging", sendsBody: true}
	asAction      = role{place: "an action's call", keys: "params body retry request_envelope task", sendsBody: true}
	asOverlays    = role{place: "an operation that only overlays call"}
)

func (b *builder) checkOperation(op *api.Operation, mapped *mapping.Operation, as role) {
	keys := []key{
		{"request_envelope", mapped.RequestEnvelope.Pos}, {"response_envelope", mapped.ResponseEnvelope.Pos},
		{"id", placePos(mapped.ID)}, {"task", taskPos(mapped.Task)}, {"items", mapped.Items.Pos},
		{"params", firstKey(mapped.Params)}, {"body", firstKey(mapped.Body)}, {"match", firstKey(mapped.Match)},
		{"into", mapped.Into.Pos}, {"from", mapped.From.Pos}, {"when", mapped.When.Pos}, {"changed", firstOf(mapped.Changed)},
		{"each_added", mapped.EachAdded.Pos}, {"each_removed", mapped.EachRemoved.Pos},
	}
	if mapped.Paging != nil {
		keys = append(keys, key{"paging", mapped.Paging.Pos})
	}
	if len(mapped.Retry) > 0 {
		keys = append(keys, key{"retry", mapped.Retry[0].Code().Pos})
	}
	b.takeOnly(as.keys, as.place, keys...)
	if as.sendsBody && op.Body == nil && len(bodyPath(mapped.RequestEnvelope)) > 0 {
		b.lenient(mapped.RequestEnvelope.Pos, "%s %s takes no body; remove request_envelope, or give the operation a body with a spec patch", op.Method, op.Path)
	}
}

// checkParams reports the entries of params that fill nothing.
func (b *builder) checkParams(op *Operation, mapped *mapping.Operation) {
	var names []string
	for _, p := range op.API.Params {
		names = append(names, p.Name)
	}
	for _, entry := range mapped.Params {
		name := entry.Key
		if !slices.Contains(names, name.Value) {
			b.found.Errorf(name.Pos, "%s %s has no parameter %s; %s", op.Method, op.Path, name.Value, mapping.Suggest(name.Value, names))
		} else if !slices.ContainsFunc(op.Params, func(p Param) bool { return p.Name == name.Value }) {
			b.lenient(name.Pos, "%s is a cookie, and Cookie under provider.headers replaces all cookies; remove one of the two", name.Value)
		}
	}
}

// checkDeclared only warns of a parameter that an operation lacks: specs leave out some that servers take.
func (b *builder) checkDeclared(op *Operation, in string, given mapping.Text) {
	var names []string
	for _, p := range op.API.Params {
		if p.In == in {
			names = append(names, p.Name)
		}
	}
	declared := slices.ContainsFunc(names, func(name string) bool {
		return name == given.Value || in == "header" && strings.EqualFold(name, given.Value)
	})
	if given.Given() && !declared {
		b.found.Warnf(given.Pos, "the spec gives %s %s no %s parameter %s; if the API takes it, declare it with a spec patch. Otherwise, %s",
			op.Method, op.Path, in, given.Value, mapping.Suggest(given.Value, names))
	}
}

func (b *builder) checkPaging(op *Operation, given *mapping.Paging) {
	style := given.Style.Value
	counts := style == guess.PageNumber || style == guess.Offset
	points := style == guess.PageToken || style == guess.NextURL
	sendsParam := counts || style == guess.PageToken
	if sendsParam && !given.Param.Given() {
		b.found.Errorf(given.Pos, "paging by %s needs the parameter that moves on; add param", style)
	}
	if style == guess.NextURL && !given.Next.Given() {
		b.found.Errorf(given.Pos, "paging by %s needs the body path of the next one; add next", style)
	}
	// Under any style, the parameter that moves on is no argument.
	hidesParam := slices.ContainsFunc(op.API.Params, func(p api.Param) bool { return p.Name == given.Param.Value })
	const idle = "%s has no effect on paging of the style %s; remove it"
	b.refuseUnless(sendsParam || hidesParam, given.Param.Pos, idle, "param", style)
	b.warnUnless(points, given.Next.Pos, "next is not followed in paging of the style %s; remove it, or ignore that property", style)
	b.refuseUnless(style != guess.NoPaging, given.Total.Pos, idle, "total", style)
	b.refuseUnless(style == guess.PageNumber, given.First.Pos, idle, "first", style)
	b.refuseUnless(given.SizeParam.Given(), given.Size.Pos, "no parameter takes the size; add size_param, or remove size")
	b.refuseUnless(given.SizeParam.Given(), given.MaxSize.Pos, "no parameter takes the size; add size_param, or remove max_size")
	if sendsParam && op.inBody(given.Param.Value) == nil {
		b.checkDeclared(op, "query", given.Param)
	}
	if op.inBody(given.SizeParam.Value) == nil {
		b.checkDeclared(op, "query", given.SizeParam)
	}
	body := shape.BodySchema(op.API.Response)
	b.checkBodyPath(given.Next, body)
	if given.Total.Value != noTotal {
		b.checkBodyPath(given.Total, body)
	}
}

// checkTask checks a task as one write has it, and gives the states that the spec lists. report is the schema of the task as it is polled.
func (b *builder) checkTask(write *Operation, given *mapping.Task, report *api.Schema, creates bool) (states []string) {
	receipt := shape.BodySchema(write.API.Response)
	// Writes share a task, and one whose answer names none has finished its work.
	if _, fault := follow(receipt, bodyPath(given.ID.Path)); fault == nil {
		b.inEffect(given.ID.Path.Pos)
	} else {
		b.warnUnless(false, given.ID.Path.Pos, "%v", fault)
	}
	b.checkHeaderName(given.ID.Header)
	if given.State.Given() != (len(given.Succeeded) > 0) || !given.State.Given() && (given.Failed != nil || given.Match.Given()) {
		b.found.Errorf(given.Pos, "a task's state is judged by succeeded and failed; give both state and succeeded, or none of these")
	}
	b.refuseUnless(creates, given.ObjectID.Pos, "object_id has no effect on a task that no create starts; remove it")
	if creates {
		b.checkBodyPath(given.ObjectID, receipt, report)
	}
	b.checkBodyPath(given.Match, report)
	b.checkBodyPath(given.Error, report)
	if state := b.checkBodyPath(given.State, report); state != nil {
		states = state.Choices()
	}
	b.checkValues(given.State.Value, states, given.Failed, given.Succeeded)
	b.checkDisjoint(given.Failed, given.Succeeded)
	return states
}

func (b *builder) checkHeaderName(header mapping.Text) (valid bool) {
	valid = !header.Given() || httpguts.ValidHeaderFieldName(header.Value)
	if !valid {
		b.found.Errorf(header.Pos, "%q cannot name an HTTP header; remove spaces and colons from it", header.Value)
	}
	return valid
}

// checkValues only warns of values that an enum lacks, since servers have more than their specs list.
func (b *builder) checkValues(subject string, known []string, lists ...[]mapping.Text) {
	for _, value := range slices.Concat(lists...) {
		listed := known == nil || slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, value.Value) })
		b.warnUnless(listed, value.Pos, "%s has no value %s; %s", subject, value.Value, mapping.Suggest(value.Value, known))
	}
}

// checkDisjoint takes lists of values in the order in which the engine looks at them.
func (b *builder) checkDisjoint(lists ...[]mapping.Text) {
	for i, list := range lists {
		for _, value := range list {
			if slices.ContainsFunc(slices.Concat(lists[:i]...), func(other mapping.Text) bool { return strings.EqualFold(other.Value, value.Value) }) {
				b.lenient(value.Pos, "%s has another meaning already; keep it in one list", value.Value)
			}
		}
	}
}
