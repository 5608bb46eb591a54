package mock

import (
	"net/http"
	"reflect"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mock/contract"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file decides what a write does: whether it creates, whether it replaces, and what it clears.

var (
	creatingWords = strings.Fields("create creates creating upsert upserts")
	// makingWords mean a create in a title, but may mean anything in prose.
	makingWords   = strings.Fields("add adds set sets insert register ensure save store upload new")
	updatingWords = strings.Fields("update updates modify modifies edit edits change changes")
)

// onlyUpdates reports whether the spec calls a write an update, and gives no sign that it also creates.
func onlyUpdates(op *api.Operation) bool {
	has := func(text string, words []string) bool { return shape.AnyOf(shape.Words(text), words) }
	title, prose := op.ID+" "+op.Summary, strings.ToLower(op.Summary+" "+op.Description)
	whenMissing := strings.Contains(prose, "created if") || strings.Contains(prose, "be created") || strings.Contains(prose, "is created")
	creates := contract.Of(op).Declares(http.StatusCreated) || has(title, makingWords) || has(title+" "+prose, creatingWords) || whenMissing
	firstSentence, _, _ := strings.Cut(op.Description, ".")
	return !creates && has(title+" "+firstSentence, updatingWords)
}

// createsAtItem reports whether the create is sent to the object's own path.
func (st *store) createsAtItem() bool {
	return !st.Singleton && shape.EndsInParam(st.Create.Path) && shape.Template(st.Create.Path) == shape.Template(st.Read.Path)
}

func (st *store) isFull(op *model.Operation) bool {
	style := op.Style
	if op == st.Create || op == st.Update {
		style = st.UpdateStyle
	}
	return style != decl.MergePatch && style != decl.JSONPatch
}

// replaces goes by the method: a PUT replaces, and a PATCH merges. HTTP leaves a POST open, so there the mapping decides.
func (st *store) replaces(op *model.Operation, c *call) bool {
	return c.Method == http.MethodPut || c.Method == http.MethodPost && st.isFull(op) && !c.isMergePatch()
}

// clear removes each value in whose place a request has what the mapping's clear gives. sent is the object in the request.
func (st *store) clear(op *model.Operation, attributes []*model.Attribute, sent any, o *stored) {
	for _, a := range attributes {
		st.clear(op, a.Attributes, sent, o)
		path := a.PropertyPath()
		signs, given := jsonv.Of([]byte(a.Clear)).(object)
		if !given || len(path) <= len(op.Part) || !hasPrefix(path, op.Part) || jsonv.At(sent, path[len(op.Part):]) != nil {
			continue
		}
		holder, _ := jsonv.At(sent, path[len(op.Part):len(path)-1]).(object)
		byOmission := st.isFull(op) && shape.At(st.requestSchema(op), path[len(op.Part):]) != nil
		if hasEach(holder, signs) && (len(signs) > 0 || byOmission) {
			remove(o.value, path)
		}
	}
}

func hasEach(members, wanted object) bool {
	for name, value := range wanted {
		if member, has := members[name]; !has || !reflect.DeepEqual(member, value) {
			return false
		}
	}
	return true
}

// clearParts removes each value for which a part of the body is null.
func clearParts(op *model.Operation, c *call, o *stored) {
	for _, part := range op.Body {
		if a, last := part.Attribute.Attribute, len(part.At)-1; a != nil && last >= 0 && !isMemberOf(op, a) {
			if holder, _ := jsonv.At(c.body, part.At[:last]).(object); hasEach(holder, object{part.At[last]: nil}) {
				o.set(a.PropertyPath(), nil)
			}
		}
	}
}
