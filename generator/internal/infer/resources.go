package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// call is an operation, with the keys that the mapping gives it and the doubt about it, if any.
type call struct {
	op    *api.Operation
	keys  keys
	doubt string
}

type resource struct {
	name string
	// place is a path that ends at the object. It names the object, and need not be the API's.
	place                              string
	create, read, update, delete, list *api.Operation
	// These go with the operations above.
	createKeys, readKeys, updateKeys, deleteKeys keys
	// These are the other calls of the steps.
	furtherReads, furtherUpdates, beforeDelete []call
	// picked says that the object is an element of an array in the read's answer.
	picked bool
	// removable marks a lone object that can be absent, unlike a singleton.
	removable bool
	// permanent marks a singleton whose path ends in a parameter.
	permanent bool
	identity  []string
	// absence has the keys that say how a missing object reads.
	absence      keys
	keepsSecrets bool
	parent       *resource
	// parentAttributes hold the parent's identity, where the object's own does not start with it.
	parentAttributes []string
	task             *task
	status           *status
	// lookup has the keys of the search by name.
	lookup keys
	// inPlace has the calls that may change what would otherwise replace the object.
	inPlace                   []proposal
	doubts                    []string
	ignores                   []string
	aliases, added, overrides keys
	rules                     []keys
	// built is what the entry comes to, and warnings counts what is said against it.
	built    *model.Resource
	warnings int
}

func (r *resource) writes() []*api.Operation {
	writes := []*api.Operation{r.create, r.update, r.delete}
	for _, c := range slices.Concat(r.furtherUpdates, r.beforeDelete) {
		writes = append(writes, c.op)
	}
	return slices.DeleteFunc(writes, func(op *api.Operation) bool { return op == nil })
}

// findResources looks for the plainest shapes first, so that they get the operations that two could use.
func (in *inferrer) findResources() {
	in.search(in.reads(), in.inCollection)
	in.search(in.spec.Operations, in.byVerbs, in.createdElsewhere)
	in.search(in.spec.Operations, in.membership, in.element, in.association)
	for _, r := range in.resources {
		in.findFurtherCalls(r)
	}
	in.search(in.reads(), in.lone)
	slices.SortStableFunc(in.resources, func(a, b *resource) int { return strings.Compare(a.place, b.place) })
	for _, r := range in.resources {
		in.findLookup(r)
		r.inPlace = in.proposals(r)
	}
	in.findParents()
	in.nameResources()
}

// reads has one GET for each template.
func (in *inferrer) reads() []*api.Operation {
	return slices.DeleteFunc(slices.Clone(in.spec.Operations), func(op *api.Operation) bool {
		return in.at(http.MethodGet, shape.Template(op.Path)) != op
	})
}

// search adopts what each finder makes of the operations that are still free.
func (in *inferrer) search(operations []*api.Operation, finders ...func(*api.Operation) *resource) {
	for _, find := range finders {
		for _, op := range operations {
			if !in.free(op) {
				continue
			}
			if r := find(op); r != nil && in.free(r.create) {
				in.adopt(r)
			}
		}
	}
}

// free reports an operation that no entry has, and that is no second way to what one has.
func (in *inferrer) free(op *api.Operation) bool {
	return op != nil && !in.used[op] && !in.redundant[op]
}

func (in *inferrer) adopt(r *resource) {
	if r.read.Response != nil && !answersJSON(r.read) {
		in.reasons[r.create] = "the object is read as " + r.read.Response.MediaType + ", and not as JSON"
		return
	}
	if r.isJob() {
		in.jobs[r.create], in.reasons[r.create] = true, "it is a job or a remote call, and makes no object to manage"
		return
	}
	r.task = in.findTask(r)
	reason := in.build(r)
	for _, optional := range []**api.Operation{&r.list, &r.update} {
		if reason != "" && *optional != nil {
			dropped, why := *optional, reason
			*optional = nil
			reason = in.build(r)
			if reason == "" {
				in.reasons[dropped] = why
			}
		}
	}
	if reason != "" {
		in.reasons[r.create] = reason
		return
	}
	in.bindScopes(r)
	in.settleIdentity(r)
	if r.sendsMany() && !r.learnsID() {
		in.reasons[r.create] = "it makes several objects at once, and nothing gives their ids"
		return
	}
	in.settleUpdate(r)
	in.settleSCIM(r)
	in.settleArguments(r)
	in.liftShared(r)
	in.findRules(r)
	in.findPosition(r)
	in.unwrapSecrets(r)
	r.status = findStatus(r.built)
	in.findAbsence(r)
	in.findKeptSecrets(r)
	in.resources = append(in.resources, r)
	if object := r.object(); object != nil && !r.picked {
		in.objects[object.Origin] = true
	}
	in.use(r)
}

func (in *inferrer) use(r *resource) {
	for _, op := range r.built.Operations() {
		in.used[op.API] = in.used[op.API] || !slices.ContainsFunc(op.Changed, func(ref model.Ref) bool { return ref.Trigger })
	}
	if r.task != nil {
		in.used[r.task.poll] = true
	}
}

func (in *inferrer) build(r *resource) (reason string) {
	if r.task != nil && !slices.ContainsFunc(r.writes(), r.task.startedBy) {
		r.task = nil // it was that of an update which has been left out
	}
	r.built = nil
	provider, warnings, reason := in.try(r.alone())
	if reason == "" {
		r.built, r.warnings = provider.Resources[0], warnings
	}
	return reason
}

// alone is the entry under the name trial, without what refers to other entries.
func (r *resource) alone() keys {
	copied := *r
	copied.parent = nil
	return alone("resources", copied.keys())
}

// attempt keeps a change if the entry still builds, and draws no further warning.
func (in *inferrer) attempt(r *resource, change func(*resource)) bool {
	changed := *r
	change(&changed)
	if in.build(&changed) != "" || changed.warnings > r.warnings {
		return false
	}
	*r = changed
	return true
}

// attribute finds one at the root by its property's name, in any spelling. It may be nil.
func (r *resource) attribute(name string) *model.Attribute {
	for _, a := range r.built.Attributes {
		if shape.Fold(mapping.JoinPath(a.PropertyPath())) == shape.Fold(name) {
			return a
		}
	}
	return nil
}

func (r *resource) override(path []string, settings ...keys) {
	r.overrides = r.overrides.with(mapping.JoinPath(path), settings...)
}

// first finds an operation whose body can be sent. A place is a method and a path.
func (in *inferrer) first(places ...string) *api.Operation {
	for _, place := range places {
		method, template, _ := strings.Cut(place, " ")
		if op := in.at(method, template); op != nil && takesValues(op) {
			return op
		}
	}
	return nil
}

// takesValues is false for a body that cannot be sent, or that only an update can.
func takesValues(op *api.Operation) bool {
	_, supported := model.ContentType(op)
	return supported && !op.TakesJSONPatch()
}

func takesObject(op *api.Operation) bool {
	return op != nil && shape.Structured(shape.BodySchema(op.Body))
}

func listsObjects(op *api.Operation) bool { return answersJSON(op) && shape.Structured(guess.Item(op)) }
