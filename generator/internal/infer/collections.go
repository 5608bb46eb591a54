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

// This file finds objects that a GET reads at a path of their own.

var (
	byIDSegments   = strings.Fields("id by-id by_id byId uuid")
	byNameSegments = strings.Fields("name by-name by_name byName")
	// retiringSegments end an object only where nothing deletes it.
	retiringSegments = strings.Fields("delete purge revoke deregister unregister decommission")
	deleteSegments   = strings.Fields("delete destroy remove terminate schedule-deletion schedule_deletion scheduleDeletion")
)

// itemOf is the path of the object that a GET reads, and of its collection.
func itemOf(read *api.Operation) (item, collection string) {
	item = shape.Template(read.Path)
	for _, verb := range []string{"/json", "/get", "/show", "/info", "/inspect", ".json"} {
		item = strings.TrimSuffix(item, verb)
	}
	collection, isItem := strings.CutSuffix(item, "/{}")
	if !isItem {
		return item, ""
	}
	if before, last := cutLast(collection); slices.Contains(byIDSegments, last) {
		return item, before
	}
	return item, collection
}

// item is the template below which the API has the calls for one object.
func (r *resource) item() string {
	if r.picked {
		return shape.Template(r.place)
	}
	item, _ := itemOf(r.read)
	return item
}

func (in *inferrer) inCollection(read *api.Operation) *resource {
	item, collection := itemOf(read)
	isAspect := item != shape.Template(read.Path) && !strings.HasSuffix(read.Path, "json") && in.free(in.at(http.MethodGet, item)) // such as /things/{}/info
	if !strings.HasSuffix(item, "/{}") || isAspect || in.isSecondAddress(item) {
		return nil
	}
	if in.listsByPartOfKey(read, item, collection) {
		return nil
	}
	create := in.findCreate(read, item, collection)
	if above, isPart := strings.CutSuffix(collection, "/{}"); create == nil && isPart && !in.isOneObject(collection) && takesKey(in.createIn(above), read, 2) {
		create, collection = in.createIn(above), above
	}
	if create == nil {
		return in.preexisting(read, item)
	}
	r := &resource{place: read.Path, create: create, read: read}
	if item != collection+"/{}" && item != collection+"/{}/{}" {
		r.place = collection + "/{}"
	}
	r.readFirstOfMany()
	r.createOneOfMany()
	return in.complete(r, item, collection)
}

// listsByPartOfKey is true of a read that lists the objects that share the first part of a key.
func (in *inferrer) listsByPartOfKey(read *api.Operation, item, collection string) bool {
	return showsMany(read) && in.at(http.MethodGet, item+"/{}") != nil ||
		in.at(http.MethodDelete, item) == nil && in.at(http.MethodDelete, item+"/{}") != nil && !resemblesCreate(read, in.createIn(collection))
}

func resemblesCreate(read, create *api.Operation) bool {
	return create == nil || guess.Resembles(guess.Object(read.Response, shape.Noun(read.Path)), shape.BodySchema(create.Body))
}

// takesKey reports a create whose body has the last parameters of an object's path.
func takesKey(create, item *api.Operation, parts int) bool {
	params := item.PathParams()
	return takesObject(create) && !slices.ContainsFunc(params[len(params)-parts:], func(p api.Param) bool {
		part := shape.At(create.Body.Schema, guess.Namesakes(item.Path, p, create.Body.Schema).Best())
		return part == create.Body.Schema || part.ReadOnly
	})
}

// makesSeveral reports a write whose body is an array, or has nothing but one.
func makesSeveral(op *api.Operation) bool {
	body := shape.BodySchema(op.Body)
	return body != nil && (body.Kind == api.Array || len(body.Properties) == 1 && body.Properties[0].Schema.Kind == api.Array)
}

// sendsMany reports a create that is left to send a whole array, or a map of plain values.
func (r *resource) sendsMany() bool {
	body := shape.At(shape.BodySchema(r.create.Body), r.built.Create.RequestEnvelope)
	return body != nil && (body.Kind == api.Array || len(body.Properties) == 0 && shape.Scalar(body.Values))
}

// createOneOfMany is for a create that takes an array of objects, and may answer with one.
func (r *resource) createOneOfMany() {
	isArray := func(body *api.Body) bool { return shape.BodySchema(body) != nil && shape.Structured(body.Schema.Items) }
	if isArray(r.create.Body) && guess.Resembles(r.create.Body.Schema.Items, r.object()) {
		r.createKeys = slices.Concat(fill("request_envelope", shape.FirstElement), fill("response_envelope", shape.FirstElement).when(isArray(r.create.Response)))
	}
}

func (in *inferrer) findCreate(read *api.Operation, item, collection string) *api.Operation {
	if create := in.createIn(collection); create != nil {
		return in.betterCreate(create, item)
	}
	if in.createElsewhere(read) == nil {
		if create := in.createAt(item, read); create != nil {
			return create
		}
	}
	if put := in.first("PUT " + collection); takesObject(put) && !onlyUpdates(put) && !in.isOneObject(collection) {
		return put
	}
	return nil
}

func (in *inferrer) betterCreate(create *api.Operation, item string) *api.Operation {
	if own := in.first("POST "+item, "PUT "+item); own != nil && makesSeveral(create) && !onlyUpdates(own) && (own.Body == nil || onlyCreates(own)) {
		return own
	}
	// The POST of the collection may be a change to many objects.
	if own := in.first("POST " + item); takesObject(own) && onlyCreates(own) && !onlyCreates(create) && says(create, changingVerbs) {
		return own
	}
	return create
}

// preexisting is for an item that can be neither made nor deleted, such as a quota, and so comes with something else.
func (in *inferrer) preexisting(read *api.Operation, item string) *resource {
	write := in.first("PUT "+item, "POST "+item, "PATCH "+item)
	isPatch := takesObject(write) && write.Method == http.MethodPatch
	if isPatch && !guess.Resembles(write.Body.Schema, guess.Object(read.Response, shape.Noun(read.Path))) || !takesObject(write) || !onlyUpdates(write) && !isPatch || in.at(http.MethodDelete, item) != nil || in.createElsewhere(read) != nil {
		return nil
	}
	return &resource{place: read.Path, create: write, read: read, update: write, permanent: true,
		doubts: []string{"the write is called an update, and nothing else makes the object. If it does create, remove singleton."}}
}

// isSecondAddress reports an item such as /things/name/{} that is also at /things/id/{} or /things/{}, and sets its writes aside.
func (in *inferrer) isSecondAddress(item string) bool {
	collection, last := cutLast(strings.TrimSuffix(item, "/{}"))
	if !slices.Contains(byNameSegments, last) {
		return false
	}
	byID := cmp.Or(in.readAt(collection, byIDSegments), in.at(http.MethodGet, collection+"/{}"))
	if byID == nil || in.createIn(collection) == nil {
		return false
	}
	for _, op := range in.byTemplate[item] {
		if op.Method != http.MethodGet {
			in.setAside(op, "it is another way to the object at "+byID.Path)
		}
	}
	return true
}

func (in *inferrer) setAside(op *api.Operation, reason string) {
	in.redundant[op], in.reasons[op] = true, reason
}

// readAt finds the GET of an item below one of the segments.
func (in *inferrer) readAt(collection string, segments []string) (read *api.Operation) {
	for _, segment := range segments {
		read = cmp.Or(read, in.at(http.MethodGet, collection+"/"+segment+"/{}"))
	}
	return read
}

func (in *inferrer) createIn(collection string) *api.Operation {
	return in.first("POST "+collection, "POST "+collection+"/create", "POST "+collection+":create", "POST "+collection+"/new",
		"POST "+collection+"/add", "POST "+collection+".json")
}

// createAt finds the write by which users make an object at a path of their choice.
func (in *inferrer) createAt(item string, read *api.Operation) *api.Operation {
	for _, op := range []*api.Operation{in.first("POST " + item), in.first("PUT " + item)} {
		switch {
		case op == nil:
		case op.Body == nil:
			if op.Method == http.MethodPost && says(op, makingVerbs) && in.at(http.MethodDelete, item) != nil {
				return op
			}
		case onlyUpdates(op):
			in.reasons[op] = "it updates an object that no call creates"
		case takesObject(op) && showsMany(read) && !guess.Resembles(op.Body.Schema, read.Response.Schema):
			in.reasons[op] = "it adds to a list, from which nothing removes"
		case takesObject(op) || op.Method == http.MethodPut || in.first("PUT "+item) == nil:
			return op
		}
	}
	return nil
}

// showsMany also reports a list at a path that ends in a parameter, whose answer is an array of objects and nothing else.
func showsMany(read *api.Operation) bool {
	properties := shape.Properties(shape.BodySchema(read.Response))
	return isList(read) || len(properties) == 1 && shape.Structured(properties[0].Schema.Items) || onlyArray(read) != nil
}

// createdElsewhere pairs a GET with a POST under another path. Of the GETs that show the object, the one with the most writes beside it wins.
func (in *inferrer) createdElsewhere(read *api.Operation) *resource {
	item, collection := itemOf(read)
	if read.Method != http.MethodGet || !strings.HasSuffix(item, "/{}") || in.joins(item) {
		return nil
	}
	create := in.createElsewhere(read)
	if create == nil {
		return nil
	}
	for _, noun := range nounsMadeBy(create) {
		if slices.ContainsFunc(in.readsOf[noun], func(other *api.Operation) bool {
			rival, _ := itemOf(other)
			better := len(in.byTemplate[rival]) > len(in.byTemplate[item]) && strings.HasSuffix(rival, "/{}")
			return better && in.free(other) && !in.joins(rival) && in.makes(create, other)
		}) {
			return nil
		}
	}
	r := &resource{place: read.Path, create: create, read: read}
	if shape.Noun(create.Path) != shape.Noun(read.Path) {
		r.doubts = append(r.doubts, "only its words say that "+create.Path+" makes this object.")
		return in.complete(r, item, collection)
	}
	return in.complete(r, item, shape.Template(create.Path))
}

// joins reports an item whose PUT takes nothing: it links two objects, and makes neither.
func (in *inferrer) joins(item string) bool {
	put := in.at(http.MethodPut, item)
	return put != nil && put.Body == nil
}

func (in *inferrer) createElsewhere(read *api.Operation) (best *api.Operation) {
	distance := func(op *api.Operation) int {
		gap := strings.Count(op.Path, "{") + 1 - strings.Count(read.Path, "{")
		return 100*max(gap, -gap) + strings.Count(op.Path, "/")
	}
	for _, op := range in.makersOf[shape.Noun(read.Path)] {
		if in.free(op) && !op.Deprecated && in.makes(op, read) && (best == nil || distance(op) < distance(best)) {
			best = op
		}
	}
	return best
}

// makes reports whether a POST has the noun of a GET, and answers with that one's object or else sends it.
func (in *inferrer) makes(post, read *api.Operation) bool {
	object, answer := shape.BodySchema(read.Response), shape.BodySchema(post.Response)
	if !shape.Structured(object) || answer == nil || !takesObject(post) || !takesValues(post) || in.hasOwnRead(post) {
		return false
	}
	if answer.Origin == object.Origin && shape.Noun(post.Path) == shape.Noun(read.Path) {
		return true
	}
	return slices.Contains(nounsMadeOnAnother(post), shape.Noun(read.Path)) && len(read.PathParams()) == 1 && guess.Resembles(post.Body.Schema, object)
}

func nounsMadeBy(post *api.Operation) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(nounsMadeOnAnother(post), shape.Noun(post.Path)))))
}

// nounsMadeOnAnother is for a call on another object, such as /disks/{}:create-snapshot, which has to say all of the name.
func nounsMadeOnAnother(post *api.Operation) []string {
	subject, last := cutLast(shape.Template(post.Path))
	if !strings.HasSuffix(subject, "{}") {
		return nil
	}
	made := shape.Singular(strings.Join(slices.DeleteFunc(shape.Words(last), func(word string) bool { return slices.Contains(makingVerbs, word) }), "_"))
	return []string{made, shape.Noun(subject) + "_" + made}
}

// hasOwnRead reports whether a POST is aimed at one object, or at a collection whose objects can be read there.
func (in *inferrer) hasOwnRead(post *api.Operation) bool {
	template := shape.Template(post.Path)
	return strings.HasSuffix(template, "{}") || in.at(http.MethodGet, template+"/{}") != nil
}

// complete finds the update, the delete and the list.
func (in *inferrer) complete(r *resource, item, collection string) *resource {
	r.update = in.findUpdate(r, item, collection)
	r.delete = cmp.Or(in.at(http.MethodDelete, item), in.first("DELETE "+item+"/delete"))
	for _, verb := range deleteSegments {
		r.delete = cmp.Or(r.delete, in.first("POST "+item+"/"+verb, "POST "+item+":"+verb))
	}
	for _, verb := range retiringSegments {
		r.delete = cmp.Or(r.delete, in.first("POST "+item+"/"+verb, "PUT "+item+"/"+verb, "DELETE "+item+"/"+verb, "POST "+item+":"+verb))
	}
	if collection != "" {
		r.list = in.listOf(collection)
	}
	return r
}

func (in *inferrer) listOf(collection string) *api.Operation {
	for _, place := range []string{"GET ", "GET /list", "GET /json", "POST /list", "POST :list", "POST /search", "POST :search", "POST /query", "POST /filter"} {
		method, ending, _ := strings.Cut(place, " ")
		if list := in.at(method, collection+ending); list != nil && listsObjects(list) && (method == http.MethodGet || required(list) == nil) {
			return list
		}
	}
	return nil
}

// required names the properties without which a request's body is refused.
func required(op *api.Operation) (names []string) {
	for _, p := range sent(op) {
		if p.Required {
			names = append(names, p.Name)
		}
	}
	return names
}

// sent lists the properties that a request's body takes.
func sent(op *api.Operation) []api.Property {
	return slices.DeleteFunc(slices.Clone(shape.Properties(shape.BodySchema(op.Body))), func(p api.Property) bool { return p.Schema.ReadOnly })
}

// isOneObject holds for a path that is read and deleted as one, so that a further parameter picks a part or a version of it.
func (in *inferrer) isOneObject(item string) bool {
	read := in.at(http.MethodGet, item)
	return read != nil && !showsMany(read) && in.at(http.MethodDelete, item) != nil
}
