package calls

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Holds reports whether an object may have a path. Like the engine, it takes fooBar for foo_bar.
func Holds(s *api.Schema, path decl.Path) bool {
	for _, name := range path {
		if !shape.Structured(s) {
			return true
		}
		p := shape.Find(s, shape.Anything, name)
		if p == nil {
			return false
		}
		s = p.Schema
	}
	return path != nil
}

// Role is what an operation is mapped for.
type Role struct {
	// place names it in messages, and keys are those that it takes beside path and method.
	place, keys string
	// optional lets HashiCorp's mapping name an operation that the spec lacks.
	optional bool
	// sendsBody says that the operation is of no use without its body, and needsAnswer without its answer.
	sendsBody, needsAnswer bool
}

var (
	AsCreate      = Role{place: "the first call of a create", keys: "params body retry request_envelope response_envelope id task items", sendsBody: true}
	AsAfterCreate = Role{place: "a further call of a create", keys: "params body retry request_envelope task from when each_added", sendsBody: true}
	AsRead        = Role{place: "the first call of a read", keys: "params body retry response_envelope items paging match", needsAnswer: true}
	AsFurtherRead = Role{place: "a further read", keys: AsRead.keys + " into when"}
	asReadByName  = Role{place: "the read of a lookup", keys: "params body retry response_envelope"}
	AsUpdate      = Role{place: "an update", keys: AsAfterCreate.keys + " response_envelope items changed each_removed into", optional: true, sendsBody: true}
	AsDelete      = Role{place: "a delete", keys: "params body retry task items when each_removed", optional: true}
	AsList        = Role{place: "a list", keys: "params body retry items paging", needsAnswer: true}
	AsTransition  = Role{place: "a suspend or a resume", keys: "params body retry task"}
	asPoll        = Role{place: "the poll of a task without match", keys: "params", needsAnswer: true}
	AsDataRead    = Role{place: "a data source's read", keys: "params body retry request_envelope response_envelope items paging", sendsBody: true, needsAnswer: true}
	AsAction      = Role{place: "an action's call", keys: "params body retry request_envelope task", sendsBody: true}
	AsOpen        = Role{place: "an open", keys: "params body retry request_envelope response_envelope", sendsBody: true, needsAnswer: true}
	AsRenew       = Role{place: "a renew", keys: "params body retry response_envelope"}
	AsClose       = Role{place: "a close", keys: "params body retry"}
	AsOverlays    = Role{place: "an operation that only overlays call"}
)

func (b *Caller) checkOperation(op *api.Operation, mapped *mapping.Operation, as Role) {
	b.TakeOnly("path method api "+as.keys, as.place, mapping.Given(mapped))
	if as.sendsBody && op.Body == nil && len(keys.BodyPath(mapped.RequestEnvelope)) > 0 {
		b.Lenient(mapped.RequestEnvelope.Pos, "%s %s takes no body; remove request_envelope, or give the operation a body with a spec patch", op.Method, op.Path)
	}
}

// checkParams reports the entries of params that fill nothing.
func (b *Caller) checkParams(op *model.Operation, mapped *mapping.Operation) {
	var names []string
	for _, p := range op.API.Params {
		names = append(names, p.Name)
	}
	for _, entry := range mapped.Params {
		name := entry.Key
		if !slices.Contains(names, name.Value) {
			b.Found.Errorf(name.Pos, "%s %s has no parameter %s; %s", op.Method, op.Path, name.Value, mapping.Suggest(name.Value, names))
		} else if !slices.ContainsFunc(op.Params, func(p model.Param) bool { return p.Name == name.Value }) {
			b.Lenient(name.Pos, "%s is a cookie, and Cookie under provider.headers replaces all cookies; remove one of the two", name.Value)
		}
	}
}

// CheckDeclared only warns of a parameter that an operation lacks: specs leave out some that servers take.
func (b *Caller) CheckDeclared(op *model.Operation, in string, given mapping.Text) {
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
		b.Found.Warnf(given.Pos, "the spec gives %s %s no %s parameter %s; if the API takes it, declare it with a spec patch. Otherwise, %s",
			op.Method, op.Path, in, given.Value, mapping.Suggest(given.Value, names))
	}
}

func (b *Caller) checkPaging(op *model.Operation, given *mapping.Paging) {
	style := given.Style.Value
	counts := style == guess.PageNumber || style == guess.Offset
	points := style == guess.PageToken || style == guess.NextURL
	sendsParam := counts || style == guess.PageToken
	if sendsParam && !given.Param.Given() {
		b.Found.Errorf(given.Pos, "paging by %s needs the parameter that moves on; add param", style)
	}
	if style == guess.NextURL && !given.Next.Given() {
		b.Found.Errorf(given.Pos, "paging by %s needs the body path of the next one; add next", style)
	}
	// Under any style, the parameter that moves on is no argument.
	hidesParam := slices.ContainsFunc(op.API.Params, func(p api.Param) bool { return p.Name == given.Param.Value })
	const idle = "%s has no effect on paging of the style %s; remove it"
	b.RefuseUnless(sendsParam || hidesParam, given.Param.Pos, idle, "param", style)
	b.RefuseUnless(points, given.Next.Pos, idle, "next", style)
	b.RefuseUnless(style != guess.NoPaging, given.Total.Pos, idle, "total", style)
	b.RefuseUnless(counts, given.First.Pos, idle, "first", style)
	b.RefuseUnless(given.SizeParam.Given(), given.Size.Pos, "no parameter takes the size; add size_param, or remove size")
	b.RefuseUnless(given.SizeParam.Given(), given.MaxSize.Pos, "no parameter takes the size; add size_param, or remove max_size")
	if sendsParam && inBody(op, given.Param.Value) == nil {
		b.CheckDeclared(op, "query", given.Param)
	}
	if inBody(op, given.SizeParam.Value) == nil {
		b.CheckDeclared(op, "query", given.SizeParam)
	}
	body := shape.BodySchema(op.API.Response)
	b.CheckBodyPath(given.Next, body)
	if given.Total.Value != noTotal {
		b.CheckBodyPath(given.Total, body)
	}
}

// checkTask checks a task as one write has it, and gives the states that the spec lists. report is the schema of the task as it is polled.
func (b *Caller) checkTask(write *model.Operation, given *mapping.Task, report *api.Schema, creates bool) (states []string) {
	receipt := shape.BodySchema(write.API.Response)
	// Writes share a task, and one whose answer names none has finished its work.
	if _, fault := keys.Follow(receipt, keys.BodyPath(given.ID.Path)); fault == nil {
		b.InEffect(given.ID.Path.Pos)
	} else {
		b.WarnUnless(false, given.ID.Path.Pos, "%v", fault)
	}
	b.CheckHeaderName(given.ID.Header)
	if given.State.Given() != (len(given.Succeeded) > 0) || !given.State.Given() && (given.Failed != nil || given.Match.Given()) {
		b.Found.Errorf(given.Pos, "a task's state is judged by succeeded and failed; give both state and succeeded, or none of these")
	}
	b.RefuseUnless(creates, given.ObjectID.Pos, "object_id has no effect on a task that no create starts; remove it")
	if creates {
		b.CheckBodyPath(given.ObjectID, receipt, report)
	}
	b.CheckBodyPath(given.Match, report)
	b.CheckBodyPath(given.Error, report)
	if state := b.CheckBodyPath(given.State, report); state != nil {
		states = state.Choices()
	}
	b.CheckValues(given.State.Value, states, given.Failed, given.Succeeded)
	b.CheckDisjoint(given.Failed, given.Succeeded)
	return states
}
