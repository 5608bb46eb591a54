package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file finds objects that have no read of their own, and show in a list or in an array of their parent.

// array is a place where a read shows many objects.
type array struct {
	read    *api.Operation
	path    []string
	element *api.Schema
}

func itemKeys(read *api.Operation, path []string) keys {
	return fill("items", path...).or(text("items", "."), pagingKeys(read))
}

// arrayOf finds where the objects of a collection show. It is nil if they do nowhere.
func (in *inferrer) arrayOf(collection string) *array {
	if list := in.at(http.MethodGet, collection); list != nil && answersJSON(list) {
		if path, isList := guess.Items(list); isList {
			return &array{list, path, shape.At(list.Response.Schema, path).Items}
		}
		if p := onlyArray(list); p != nil {
			return &array{list, []string{p.Name}, p.Schema.Items}
		}
	}
	above, last := cutLast(collection)
	read := in.at(http.MethodGet, above)
	if read == nil || !answersJSON(read) || !strings.HasSuffix(above, "{}") {
		return nil
	}
	for _, found := range arraysIn(read) {
		if shape.Singular(shape.Fold(found.path[len(found.path)-1])) == shape.Singular(shape.Fold(last)) {
			return &found
		}
	}
	return nil
}

// arraysIn lists the arrays of the object that a call reads.
func arraysIn(read *api.Operation) (arrays []array) {
	answer := shape.BodySchema(read.Response)
	envelope := guess.Envelopes(answer, shape.Noun(read.Path)).Best()
	for _, p := range shape.Properties(shape.At(answer, envelope)) {
		if p.Schema.Kind == api.Array {
			arrays = append(arrays, array{read, append(slices.Clone(envelope), p.Name), p.Schema.Items})
		}
	}
	return arrays
}

// element starts from the DELETE of an item that no GET reads.
func (in *inferrer) element(remove *api.Operation) *resource {
	item := shape.Template(remove.Path)
	collection, isItem := strings.CutSuffix(item, "/{}")
	if remove.Method != http.MethodDelete || !isItem || in.at(http.MethodGet, item) != nil {
		return nil
	}
	if above, isPart := strings.CutSuffix(collection, "/{}"); isPart && takesKey(in.createIn(above), remove, 2) {
		return in.elementWithKey(remove, above)
	}
	collection = in.nestedCollection(collection)
	shown := in.arrayOf(collection)
	if shown == nil {
		return nil
	}
	create := cmp.Or(in.createIn(collection), in.createAt(item, remove))
	if !takesObject(create) {
		return nil
	}
	if !sendsElement(create, shown.element) {
		return nil
	}
	r := &resource{place: remove.Path, create: create, read: shown.read, delete: remove, picked: true, readKeys: itemKeys(shown.read, shown.path)}
	r.update = r.broadest([]*api.Operation{in.first("PATCH " + item), in.first("PUT " + item)})
	if !r.matchElement(shown.element) {
		in.reasons[create] = "the elements that " + shown.read.Path + " shows lack what " + remove.Path + " takes"
		return nil
	}
	// An element that is the object of another entry is only linked here, so users give its id.
	linked := in.objects[shown.element.Origin]
	if id := guess.IDs(remove.Path, *remove.OwnParam(), create.Body.Schema).Best(); linked && id != nil {
		r.override(id, text("mode", "required"))
	}
	return r
}

func sendsElement(create *api.Operation, element *api.Schema) bool {
	return shape.Scalar(element) || shape.EndsInParam(create.Path) || guess.Resembles(create.Body.Schema, element) ||
		guess.Resembles(shape.BodySchema(create.Response), element)
}

// elementWithKey is for a key of two parts, which the create takes in its body and the delete in its path.
func (in *inferrer) elementWithKey(remove *api.Operation, collection string) *resource {
	shown, params := in.arrayOf(collection), remove.PathParams()
	if shown == nil {
		return nil
	}
	r := &resource{place: remove.Path, create: in.createIn(collection), read: shown.read, delete: remove, picked: true, readKeys: itemKeys(shown.read, shown.path)}
	for _, p := range params[len(params)-2:] {
		part := guess.Namesakes(remove.Path, p, r.create.Body.Schema).Best()
		if shape.At(shown.element, part) == nil {
			return nil
		}
		r.readKeys, r.deleteKeys = r.readKeys.with("match", fill(mapping.JoinPath(part), part...)), r.deleteKeys.with("params", fill(p.Name, part...))
	}
	return r
}

// matchElement tells the object from the other elements by what the delete's path takes.
func (r *resource) matchElement(element *api.Schema) bool {
	own, place := *r.delete.OwnParam(), "."
	if !shape.Scalar(element) {
		at := guess.IDs(r.delete.Path, own, element).Best()
		// An id that the server assigns is neither a name nor what a create with a body puts in its path.
		chosen := strings.HasSuffix(shape.Fold(own.Name), "name") || shape.EndsInParam(r.create.Path) && r.create.Body != nil && !guess.EndsInID(own.Name)
		if at == nil || chosen && guess.EndsInID(at[len(at)-1]) {
			return false
		}
		place = mapping.JoinPath(at)
	}
	if shape.EndsInParam(r.create.Path) {
		r.readKeys = r.readKeys.with("match", fill(place, r.create.OwnParam().Name))
		return true
	}
	id := guess.IDs(r.delete.Path, own, r.create.Body.Schema, element).Best()
	if id == nil {
		return false
	}
	r.readKeys = r.readKeys.with("match", fill(place, id...))
	r.deleteKeys = flow("params", fill(own.Name, id...))
	if r.update != nil {
		r.updateKeys = flow("params", fill(r.update.OwnParam().Name, id...))
	}
	return true
}

// membership starts from a PUT that takes nothing, and that a DELETE undoes.
func (in *inferrer) membership(join *api.Operation) *resource {
	item := shape.Template(join.Path)
	collection, isItem := strings.CutSuffix(item, "/{}")
	leave := in.at(http.MethodDelete, item)
	if join.Method != http.MethodPut || join.Body != nil || !isItem || !in.free(leave) {
		return nil
	}
	r := &resource{place: join.Path, create: join, read: in.at(http.MethodGet, item), delete: leave}
	if in.free(r.read) {
		return r
	}
	shown := in.arrayOf(collection)
	if shown == nil || r.read != nil {
		return nil
	}
	r.read, r.picked, r.readKeys = shown.read, true, itemKeys(shown.read, shown.path)
	if !r.matchElement(shown.element) {
		return nil
	}
	return r
}

// nestedCollection finds /parents/{}/things for /things/{}, where things are made and listed in only one such place.
func (in *inferrer) nestedCollection(flat string) string {
	above, last := cutLast(flat)
	found := slices.DeleteFunc(slices.Clone(in.nested[above+"/"+last]), func(template string) bool { return !in.free(in.createIn(template)) })
	if len(found) != 1 || in.createIn(flat) != nil {
		return flat
	}
	return found[0]
}
