package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// addMemberCalls finds the calls that change a list one member at a time, where no update takes that list. They
// may have a resource of their own too: without them, a change of members would replace the object.
func (in *inferrer) addMemberCalls(r *resource) {
	for _, a := range r.built.Attributes {
		if a.Type != decl.List && a.Type != decl.Set || !a.Element.Type.Scalar() && a.Element.Type != decl.Object || !r.fixed(a) {
			continue
		}
		switch add, remove := in.memberCalls(r, a); {
		case add.op == nil || remove.op == nil:
		case a.Element.Type == decl.Object: // one that changes is removed and added, under one key
			in.addUpdates(r, remove, add)
		default:
			in.addUpdates(r, add, remove)
		}
	}
}

func (in *inferrer) memberCalls(r *resource, a *model.Attribute) (add, remove call) {
	for _, op := range in.aboutMembers(r, a) {
		verb := verbIn(wordsBelow(r.item(), op))
		isRemoval := op.Method == http.MethodDelete || verb != "" && linkVerbs[verb] == ""
		switch c := memberCall(r, a, op, isRemoval); {
		case !a.Replace && !in.free(op), op.Method == http.MethodPut && verb == "" && !shape.EndsInParam(op.Path): // that sets the whole list
		case isRemoval && remove.op == nil:
			remove = c
		case !isRemoval && add.op == nil:
			add = c
		}
	}
	return add, remove
}

func verbIn(words []string) string {
	for add, remove := range linkVerbs {
		for _, verb := range []string{add, remove} {
			if slices.Contains(words, verb) {
				return verb
			}
		}
	}
	return ""
}

// aboutMembers lists the writes below an object whose paths are named after a list of its, with a verb or a member's id.
func (in *inferrer) aboutMembers(r *resource, a *model.Attribute) (all []*api.Operation) {
	noun := shape.Snake(a.Wire)
	for _, ending := range []string{"_ids", "_names", "_uuids"} {
		noun = strings.TrimSuffix(noun, ending)
	}
	for _, op := range in.startingWith(r.item()) {
		rest := strings.TrimPrefix(shape.Template(op.Path), r.item())
		if op.Method == http.MethodGet || op.Deprecated || !takesValues(op) || strings.Contains(strings.TrimSuffix(rest, "{}"), "{}") {
			continue
		}
		words := shape.Words(rest)
		verb := verbIn(words)
		words = slices.DeleteFunc(words, func(word string) bool { return word == verb })
		if sameNoun(noun, strings.Join(words, "_")) {
			all = append(all, op)
		}
	}
	return all
}

// memberCall has no operation unless that has one place for a member: at the end of its path, or in its body.
func memberCall(r *resource, a *model.Attribute, op *api.Operation, isRemoval bool) call {
	each := fill(map[bool]string{true: "each_removed", false: "each_added"}[isRemoval], a.Wire)
	if a.Element.Type == decl.Object {
		return objectCall(a, op, each)
	}
	properties := sent(op)
	if len(properties) > 1 {
		properties = slices.DeleteFunc(properties, func(p api.Property) bool { return !p.Required })
	}
	switch body := shape.BodySchema(op.Body); {
	case shape.EndsInParam(op.Path) && shape.Template(op.Path) != r.item() && required(op) == nil && !r.picked:
		return call{op: op, keys: each.with("params", fill(op.OwnParam().Name, a.Wire))}
	case body != nil && body.Kind == api.Array && shape.Scalar(body.Items):
		return call{op: op, keys: each}
	case len(properties) != 1:
	case shape.Scalar(properties[0].Schema):
		return call{op: op, keys: each.with("body", fill(mapping.JoinPath([]string{properties[0].Name}), a.Wire))}
	case properties[0].Schema.Kind == api.Array && shape.Scalar(properties[0].Schema.Items):
		return call{op: op, keys: each.with("body", fill(mapping.JoinPath([]string{properties[0].Name, shape.FirstElement}), a.Wire))}
	}
	return call{}
}

// objectCall is for members that are objects. The call takes their properties, and its path may end in one that each of them has.
func objectCall(a *model.Attribute, op *api.Operation, each keys) call {
	isForeign := func(p api.Property) bool { return a.Element.ChildNamed(p.Name) == nil }
	if slices.ContainsFunc(sent(op), func(p api.Property) bool { return p.Required && isForeign(p) }) {
		return call{}
	}
	if !shape.EndsInParam(op.Path) {
		if len(slices.DeleteFunc(sent(op), isForeign)) == 0 {
			return call{}
		}
		return call{op: op, keys: each}
	}
	needed := slices.DeleteFunc(slices.Clone(a.Element.Attributes), func(child *model.Attribute) bool { return child.Mode != decl.Required })
	key := a.Element.ChildNamed(op.OwnParam().Name)
	if key == nil && len(needed) == 1 {
		key = needed[0]
	}
	if key == nil || !key.Input() {
		return call{}
	}
	return call{op: op, keys: each.with("params", fill(op.OwnParam().Name, a.Wire, key.Wire))}
}
