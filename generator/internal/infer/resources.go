package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

type resource struct {
	name                               string
	create, read, update, delete, list *api.Operation
	// removable marks a lone object that can be absent, unlike a singleton.
	removable bool
	parent    *resource
	task      *task
	status    *status
	// lookup is the property that holds the name, and lookupParam the filter for it.
	lookup, lookupParam string
	// inPlace has the calls that may change what would otherwise replace the object.
	inPlace   []furtherUpdate
	overrides overrides
	// built is what the entry comes to.
	built *model.Resource
}

func (r *resource) writes() []*api.Operation {
	return slices.DeleteFunc([]*api.Operation{r.create, r.update, r.delete}, func(op *api.Operation) bool { return op == nil })
}

// findResources looks for the plainest shapes first, so that they get the operations that two could use.
func (in *inferrer) findResources() {
	for _, find := range []func(*api.Operation) *resource{in.inCollection, in.createdElsewhere, in.lone} {
		for _, op := range in.spec.Operations {
			if op.Method != http.MethodGet || in.used[op] || in.at(op.Method, shape.Template(op.Path)) != op {
				continue
			}
			if r := find(op); r != nil && !in.used[r.create] {
				in.adopt(r)
			}
		}
	}
	slices.SortStableFunc(in.resources, func(a, b *resource) int { return strings.Compare(a.read.Path, b.read.Path) })
	var wishes []wish
	for _, r := range in.resources {
		words := nameWords(r.read.Path, false)
		r.parent, r.inPlace = in.parentOf(r), in.furtherUpdates(r)
		// The last word of a path such as /shelves/{id}/settings says little alone.
		if r.parent != nil && r.built.Singleton && len(words) > 1 {
			words = append(words[:len(words)-2], strings.Join(words[len(words)-2:], "_"))
		}
		wishes = append(wishes, wish{name: &r.name, words: words})
	}
	grant(wishes)
}

func (in *inferrer) adopt(r *resource) {
	if r.read.Response != nil && !answersJSON(r.read) {
		in.reasons[r.create] = "the object is read as " + r.read.Response.MediaType + ", and not as JSON"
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
	r.status = findStatus(r.built)
	r.findLookup()
	in.resources = append(in.resources, r)
	for _, op := range append(r.writes(), r.read, r.list) {
		in.used[op] = op != nil
	}
	if r.task != nil {
		in.used[r.task.poll] = true
	}
}

func (in *inferrer) build(r *resource) (reason string) {
	if r.task != nil && !slices.ContainsFunc(r.writes(), r.task.startedBy) {
		r.task = nil // it was that of an update which has been left out
	}
	r.name = "trial"
	provider, reason := in.try("resources", r.entry())
	r.name = ""
	if reason == "" {
		r.built = provider.Resources[0]
	}
	return reason
}

// itemOf is the path of the object that a GET reads, and of its collection.
func itemOf(read *api.Operation) (item, collection string) {
	item = shape.Template(read.Path)
	for _, verb := range []string{"/json", "/get", "/show", "/info", "/inspect", ".json"} {
		item = strings.TrimSuffix(item, verb)
	}
	if collection, isItem := strings.CutSuffix(item, "/{}"); isItem {
		return item, collection
	}
	return item, ""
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
	return supported && !takesJSONPatch(op)
}

func takesJSONPatch(op *api.Operation) bool {
	return op != nil && op.Body != nil && strings.Contains(op.Body.MediaType, "json-patch")
}

func takesObject(op *api.Operation) bool {
	return op != nil && shape.Structured(shape.BodySchema(op.Body))
}

func (in *inferrer) inCollection(read *api.Operation) *resource {
	item, collection := itemOf(read)
	if !strings.HasSuffix(item, "/{}") {
		return nil
	}
	create := in.first("POST "+collection, "POST "+collection+"/create", "POST "+collection+":create", "POST "+collection+"/new",
		"POST "+collection+"/add", "POST "+collection+".json")
	if own := in.first("PUT "+item, "POST "+item); create == nil && own != nil && own.Body != nil && in.elsewhere(read) == nil {
		create = own
		if post := in.first("POST " + item); takesObject(post) {
			create = post
		}
	}
	if put := in.first("PUT " + collection); create == nil && takesObject(put) {
		create = put
	}
	if create == nil {
		return nil
	}
	return in.complete(&resource{create: create, read: read}, item, collection)
}

func (in *inferrer) createdElsewhere(read *api.Operation) *resource {
	item, _ := itemOf(read)
	create := in.elsewhere(read)
	if create == nil || !strings.HasSuffix(item, "/{}") {
		return nil
	}
	return in.complete(&resource{create: create, read: read}, item, shape.Template(create.Path))
}

// elsewhere finds a POST under another path that has the same noun, and answers with what the GET does.
func (in *inferrer) elsewhere(read *api.Operation) *api.Operation {
	object, noun := shape.BodySchema(read.Response), shape.Noun(read.Path)
	var best *api.Operation
	for _, op := range in.spec.Operations {
		answer := shape.BodySchema(op.Response)
		freePost := op.Method == http.MethodPost && !in.used[op] && !op.Deprecated
		answersWithObject := shape.Structured(object) && answer != nil && answer.Origin == object.Origin
		if !freePost || !answersWithObject || !takesObject(op) || shape.Noun(op.Path) != noun || in.hasOwnRead(op) {
			continue
		}
		distance := func(op *api.Operation) int {
			gap := strings.Count(op.Path, "{") + 1 - strings.Count(read.Path, "{")
			return 100*max(gap, -gap) + strings.Count(op.Path, "/")
		}
		if takesValues(op) && (best == nil || distance(op) < distance(best)) {
			best = op
		}
	}
	return best
}

// hasOwnRead reports whether a POST is aimed at one object, or at a collection whose objects can be read there.
func (in *inferrer) hasOwnRead(post *api.Operation) bool {
	return shape.EndsInParam(post.Path) || in.at(http.MethodGet, shape.Template(post.Path)+"/{}") != nil
}

// complete finds the update, the delete and the list.
func (in *inferrer) complete(r *resource, item, collection string) *resource {
	r.update = in.findUpdate(r, item, collection)
	r.delete = cmp.Or(in.at(http.MethodDelete, item), in.first("POST "+item+"/delete", "POST "+item+":delete", "DELETE "+item+"/delete"))
	for _, template := range []string{collection, collection + "/list", collection + "/json"} {
		if list := in.at(http.MethodGet, template); collection != "" && r.list == nil && list != nil && listsObjects(list) {
			r.list = list
		}
	}
	return r
}

func (in *inferrer) findUpdate(r *resource, item, collection string) *api.Operation {
	patch, put := in.first("PATCH "+item), in.first("PUT "+item)
	candidates := []*api.Operation{put, patch, in.first("POST "+item+"/update", "POST "+item+":update", "PUT "+item+"/update")}
	if takesObject(patch) {
		candidates[0], candidates[1] = patch, put
	}
	if post := in.first("POST " + item); post != r.create && takesObject(post) && in.resemblesObject(r, post) {
		candidates = append(candidates, post)
	}
	// An update of the collection has the id in its body.
	if whole := in.first("PUT "+collection, "PATCH "+collection); collection != "" && takesObject(whole) && in.resemblesObject(r, whole) {
		candidates = append(candidates, whole)
	}
	if steps := in.at(http.MethodPatch, item); takesJSONPatch(steps) {
		candidates = append(candidates, steps)
	}
	for _, op := range candidates {
		if op != nil && op.Body != nil {
			return op
		}
	}
	return nil
}

func listsObjects(op *api.Operation) bool {
	path, list := shape.Items(op)
	return list && answersJSON(op) && shape.Structured(shape.At(op.Response.Schema, path).Items)
}

func (in *inferrer) resemblesObject(r *resource, op *api.Operation) bool {
	noun, body := shape.Noun(r.read.Path), shape.BodySchema(op.Body)
	object := shape.BodySchema(r.read.Response)
	object = shape.At(object, shape.Envelope(object, noun, body))
	return shape.Resembles(shape.At(body, shape.Envelope(body, noun, object)), object, shape.BodySchema(r.create.Body))
}

// lone finds an object that has a path to itself: settings, or a parent's only child.
func (in *inferrer) lone(read *api.Operation) *resource {
	item := shape.Template(read.Path)
	body := shape.BodySchema(read.Response)
	if shape.EndsInParam(item) || body == nil || in.at(http.MethodGet, item+"/{}") != nil && isList(read) {
		return nil
	}
	if owner := in.ownerOfView(item, body); owner != nil {
		for _, op := range in.byTemplate[item] {
			in.reasons[op] = "it is another view of the object at " + owner.Path
		}
		return nil
	}
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch} {
		write := in.first(method + " " + item)
		if write == nil || in.used[write] || !in.writesWhatIsRead(write, read) {
			continue
		}
		r := in.complete(&resource{create: write, read: read}, item, "")
		r.removable = method == http.MethodPost && r.delete != nil && r.update != nil
		r.update = cmp.Or(r.update, write)
		return r
	}
	return nil
}

// ownerOfView finds the mapped read, one segment up, that answers with the same object.
func (in *inferrer) ownerOfView(item string, body *api.Schema) *api.Operation {
	owner := in.at(http.MethodGet, item[:max(0, strings.LastIndex(item, "/"))])
	if owner == nil || !in.used[owner] || !shape.Structured(body) {
		return nil
	}
	if object := shape.BodySchema(owner.Response); object == nil || object.Origin != body.Origin {
		return nil
	}
	return owner
}

func (in *inferrer) writesWhatIsRead(write, read *api.Operation) bool {
	written, body := shape.BodySchema(write.Body), shape.BodySchema(read.Response)
	if written == nil {
		return false
	}
	isPost := write.Method == http.MethodPost
	plainValue := !shape.Structured(body) && !shape.FreeForm(body)
	sameKind := written.Kind == body.Kind && (body.Kind != api.Array || written.Items.Kind == body.Items.Kind)
	if plainValue && sameKind && !isPost {
		return true
	}
	appends := isPost && isList(read)
	return !appends && takesObject(write) && in.resemblesObject(&resource{create: &api.Operation{}, read: read}, write)
}

// parentOf finds the nearest resource whose whole identity starts this one's.
func (in *inferrer) parentOf(r *resource) *resource {
	var parent *resource
	for _, other := range in.resources {
		item, _ := itemOf(other.read)
		count := strings.Count(item, "{}")
		if other == r || !strings.HasSuffix(item, "{}") || !strings.HasPrefix(shape.Template(r.read.Path), item+"/") ||
			len(other.built.Identity) != count || len(r.built.Identity) != strings.Count(r.read.Path, "{") {
			continue
		}
		if parent == nil || len(other.read.Path) > len(parent.read.Path) {
			parent = other
		}
	}
	return parent
}

// findLookup lets a create find its object by name: cheaply, with a filter, or
// else only where the answer gives no id.
func (r *resource) findLookup() {
	identity := r.built.Identity
	if r.list == nil || len(identity) == 0 || identity[len(identity)-1].Mode == model.Required {
		return
	}
	path, _ := shape.Items(r.list)
	listed := shape.At(r.list.Response.Schema, path).Items
	for _, a := range r.built.Attributes {
		if !a.Input() || a.Type != model.String || !slices.Contains([]string{"name", "displayname", "username", "title"}, shape.Fold(a.Wire)) ||
			shape.At(listed, []string{a.Wire}) == nil || shape.At(listed, identity[len(identity)-1].PropertyPath()) == nil {
			continue
		}
		filtered := slices.ContainsFunc(r.list.Params, func(p api.Param) bool { return p.In == "query" && p.Name == a.Wire })
		if filtered {
			r.lookupParam = a.Wire
		}
		if filtered || !r.learnsID() {
			r.lookup = a.Wire
			return
		}
	}
}

// learnsID reports whether the spec shows where a new object's id comes from.
func (r *resource) learnsID() bool {
	identity, create := r.built.Identity, r.built.Create
	if len(identity) == 0 || identity[len(identity)-1].Mode == model.Required || create.ID != nil || r.task != nil && r.task.objectID != nil {
		return true
	}
	answer := shape.At(shape.BodySchema(r.create.Response), create.ResponseEnvelope)
	return shape.At(answer, identity[len(identity)-1].PropertyPath()) != nil ||
		slices.ContainsFunc(r.create.ResponseHeaders, func(name string) bool { return strings.EqualFold(name, "Location") })
}
