package infer

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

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
		if !in.free(write) || !writesWhatIsRead(write, read) {
			continue
		}
		if method == http.MethodPost && onlyCreates(write) && in.deletesBelow(item) {
			in.reasons[write] = "it adds to a collection, though the spec gives its GET one object. If that is a list, say so in a spec patch"
			return nil
		}
		return in.completeLone(read, write, method, item)
	}
	return nil
}

func (in *inferrer) completeLone(read, write *api.Operation, method, item string) *resource {
	r := in.complete(&resource{place: read.Path, create: write, read: read}, item, "")
	if method == http.MethodPost && r.delete != nil && len(inputsNeeded(read)) > 0 {
		return in.pickedByQuery(r)
	}
	r.removable = method == http.MethodPost && r.delete != nil && r.update != nil
	r.update = cmp.Or(r.update, write)
	return r
}

// pickedByQuery is for one path that serves all objects, whose calls name theirs in the query or the body.
func (in *inferrer) pickedByQuery(r *resource) *resource {
	if !r.bindByVerbs(shape.Noun(r.place), r.object(shape.BodySchema(r.create.Body))) {
		r.removable, r.update = r.update != nil, cmp.Or(r.update, r.create)
		return r
	}
	r.place, r.removable = strings.TrimSuffix(r.place, "/")+"/{}", true
	return r
}

// deletesBelow reports a DELETE that is left, at a path that adds only parameters to a template.
func (in *inferrer) deletesBelow(template string) bool {
	return in.free(in.at(http.MethodDelete, template+"/{}")) || in.free(in.at(http.MethodDelete, template+"/{}/{}"))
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

func writesWhatIsRead(write, read *api.Operation) bool {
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
	return !appends && takesObject(write) && resemblesObject(&resource{create: &api.Operation{}, read: read}, write)
}
