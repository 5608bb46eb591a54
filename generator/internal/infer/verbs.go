package infer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file finds objects whose calls are named by verbs: /CreateLamp, /lamp.create or /lamps/create.

var (
	createVerbs = strings.Fields("create add new register")
	readVerbs   = strings.Fields("get describe read show fetch inspect retrieve info")
	updateVerbs = strings.Fields("update modify edit patch set put")
	deleteVerbs = strings.Fields("delete remove destroy deregister unregister")
	listVerbs   = strings.Fields("list search")
	// linkVerbs has the opposite of each verb that links two objects.
	linkVerbs = map[string]string{"add": "remove", "allow": "deny", "attach": "detach", "grant": "revoke", "assign": "unassign",
		"associate": "disassociate", "link": "unlink", "bind": "unbind"}
	allVerbs = slices.Concat(createVerbs, readVerbs, updateVerbs, deleteVerbs, listVerbs,
		slices.Collect(maps.Keys(linkVerbs)), slices.Collect(maps.Values(linkVerbs)))
	fillerWords = strings.Fields("info detail details by id")
)

// verbPath is a path that ends in a verb and a noun. place is the path that the object would have in a collection.
type verbPath struct{ verb, noun, place string }

func verbPathOf(op *api.Operation) verbPath {
	before, last := cutLast(shape.Template(op.Path))
	words := shape.Words(last)
	if len(words) == 0 || strings.Contains(last, "{}") {
		return verbPath{}
	}
	verb, rest := words[0], words[1:]
	if !slices.Contains(allVerbs, verb) {
		verb, rest = words[len(words)-1], words[:len(words)-1]
	}
	for slices.Contains(readVerbs, verb) && len(rest) > 1 && slices.Contains(fillerWords, rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	if len(rest) == 0 {
		before, last = cutLast(before)
		rest = shape.Words(last)
	}
	if len(rest) == 0 || !slices.Contains(allVerbs, verb) {
		return verbPath{}
	}
	noun := shape.Singular(strings.Join(rest, "_"))
	return verbPath{verb, noun, before + "/" + noun + "/{}"}
}

// sibling finds the call with the first of the verbs for what a path names, among those that pass the test.
func (in *inferrer) sibling(name verbPath, verbs []string, test func(*api.Operation) bool) *api.Operation {
	for _, verb := range verbs {
		for _, op := range in.families[name.place] {
			if verbPathOf(op).verb == verb && !op.Deprecated && takesValues(op) && test(op) {
				return op
			}
		}
	}
	return nil
}

func (in *inferrer) byVerbs(create *api.Operation) *resource {
	name := verbPathOf(create)
	if !slices.Contains(createVerbs, name.verb) || !isWrite(create) || !takesValues(create) {
		return nil
	}
	r := &resource{place: name.place, create: create}
	r.update = in.sibling(name, updateVerbs, func(op *api.Operation) bool { return in.free(op) && op.Body != nil })
	r.delete = in.sibling(name, deleteVerbs, in.free)
	r.list = in.sibling(name, slices.Concat(listVerbs, readVerbs), func(op *api.Operation) bool { return listsObjects(op) && required(op) == nil })
	r.read = in.sibling(name, readVerbs, func(op *api.Operation) bool { return op != r.list && in.free(op) && idInput(op, name.noun) != "" })
	var object *api.Schema
	switch {
	case r.read != nil:
		object = r.object(shape.BodySchema(create.Body))
	case r.list != nil && r.delete != nil:
		path, _ := guess.Items(r.list)
		r.read, r.list, r.picked, r.readKeys = r.list, nil, true, itemKeys(r.list, path)
		object = guess.Item(r.read)
	default:
		return nil
	}
	if !r.bindByVerbs(name.noun, cmp.Or(object, shape.BodySchema(create.Response), shape.BodySchema(create.Body))) {
		in.reasons[create] = "no property of the object is named like the id that its other calls take"
		return nil
	}
	return r
}

// idInput names the parameter or the property by which a call picks one object. It is empty if there is none.
func idInput(op *api.Operation, noun string) string {
	var names, needed []string
	for _, p := range op.Params {
		if p.In == "query" || p.In == "path" {
			names = append(names, p.Name)
		}
		if p.In == "query" && p.Required {
			needed = append(needed, p.Name)
		}
	}
	for _, p := range sent(op) {
		names = append(names, p.Name)
	}
	needed = append(needed, required(op)...)
	if id := cmp.Or(guess.IDAmong(needed, noun), guess.IDAmong(names, noun)); id != "" || len(needed) != 1 {
		return id
	}
	return needed[0]
}

// bindByVerbs fills the id of each call from the object's, which no path places.
func (r *resource) bindByVerbs(noun string, object *api.Schema) bool {
	picker := r.read
	if r.picked {
		picker = r.delete
	}
	id := guess.IDFor(object, idInput(picker, noun), noun)
	if id == "" {
		return false
	}
	bind := func(op *api.Operation, given keys, sendsObject bool) keys {
		if op == nil {
			return nil
		}
		switch input := idInput(op, noun); {
		case input == "" || input != idInput(picker, noun) && !guess.EndsInID(input):
			return given
		case paramNamed(op, input) != nil:
			return given.with("params", fill(input, id))
		case !sendsObject:
			return given.with("body", fill(input, id))
		case input != id:
			return given.or(text("from", ".")).with("body", fill(input, id))
		}
		return given
	}
	if r.picked {
		r.readKeys = r.readKeys.with("match", fill(id, id))
	} else {
		r.readKeys = bind(r.read, r.readKeys, false)
	}
	r.updateKeys, r.deleteKeys = bind(r.update, nil, true), bind(r.delete, nil, false)
	if len(r.read.PathParams()) == 0 && len(inputsNeeded(r.read)) <= 1 && !r.picked {
		r.identity = []string{mapping.JoinPath([]string{id})}
	}
	return true
}

func inputsNeeded(op *api.Operation) []string {
	names := required(op)
	for _, p := range op.Params {
		if p.Required && p.In == "query" {
			names = append(names, p.Name)
		}
	}
	return names
}
