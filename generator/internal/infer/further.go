package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file finds the further calls of a step, just below an object's path.

var (
	// adjustingVerbs name a call that changes the object itself. A copy or a reset may take the same body, and is none.
	adjustingVerbs = strings.Fields("update set change modify edit configure config settings tune resize scale grow expand extend upgrade rename move")
	harmfulVerbs   = strings.Fields("reset revert restore rebuild reinstall copy clone fork create new check test validate preview rotate import export")
)

// proposal is a call that is not known to change the object, though it takes arguments that the update does not.
type proposal struct {
	call       *api.Operation
	properties []string
}

func (in *inferrer) findFurtherCalls(r *resource) {
	if !strings.HasSuffix(r.item(), "{}") {
		return
	}
	in.addNarrowUpdate(r)
	in.addMemberCalls(r)
	for _, op := range in.below[r.item()] {
		if in.free(op) && isWrite(op) && takesValues(op) {
			in.addFurtherWrite(r, op)
		}
	}
	for _, op := range in.below[r.item()] {
		if in.free(op) && op.Method == http.MethodGet && answersJSON(op) {
			in.addFurtherRead(r, op)
		}
	}
	for _, op := range in.below[r.item()] {
		if in.free(op) && isWrite(op) && r.repeats(op) {
			in.setAside(op, "it sets what the entry of "+r.place+" manages")
		}
	}
}

func (in *inferrer) addFurtherWrite(r *resource, op *api.Operation) {
	if in.addRotation(r, op) {
		return
	}
	for _, find := range []func(*resource, *api.Operation) []call{in.switchCalls, in.adjustment, secretCall} {
		if calls := find(r, op); calls != nil && in.addUpdates(r, calls...) {
			return
		}
	}
	if c := in.release(r, op); c != nil && in.attempt(r, func(r *resource) { r.beforeDelete = append(r.beforeDelete, *c) }) {
		in.use(r)
	}
}

// addUpdates keeps the calls unless they would ask users for more.
func (in *inferrer) addUpdates(r *resource, calls ...call) bool {
	before := *r
	added := in.attempt(r, func(r *resource) {
		for _, c := range calls {
			c.keys = slices.Concat(r.addressKeys(c.op), c.keys)
			r.furtherUpdates = append(r.furtherUpdates, c)
		}
		r.task = cmp.Or(r.task, in.findTask(r))
	})
	if !added || r.requiredCount() > before.requiredCount() {
		*r = before
		return false
	}
	in.use(r)
	return true
}

// addressKeys binds the id in the path of a call on an element, which the read's path lacks.
func (r *resource) addressKeys(op *api.Operation) keys {
	if !r.picked || r.ownID() == nil {
		return nil
	}
	return flow("params", fill(op.OwnParam().Name, r.ownID().PropertyPath()...))
}

func (r *resource) requiredCount() (count int) {
	for _, a := range r.built.Attributes {
		if a.Mode == decl.Required {
			count++
		}
	}
	return count
}

// fixed reports an attribute that no call changes yet, though one could.
func (r *resource) fixed(a *model.Attribute) bool {
	return a != nil && a.Wire != "" && !r.identifies(a) && (a.Replace || !a.Input() && !a.Schema.ReadOnly)
}

// addNarrowUpdate is for a second write to the item, which takes what the first does not, or only secrets.
func (in *inferrer) addNarrowUpdate(r *resource) {
	for _, op := range []*api.Operation{in.first("PATCH " + r.item()), in.first("PUT " + r.item())} {
		if r.update == nil || !in.free(op) || !takesObject(op) {
			continue
		}
		if calls := secretCall(r, op); calls != nil {
			in.addUpdates(r, calls...)
		} else if len(sent(op)) < len(sent(r.update)) && r.replacedBy(op) != nil {
			in.addUpdates(r, call{op: op})
		}
	}
}

// secretCall is for a write that takes only secrets of the object, at its own path or at one that is named after them.
func secretCall(r *resource, op *api.Operation) []call {
	var secrets []keys
	words := wordsBelow(r.item(), op)
	for _, p := range sent(op) {
		if a := r.takenAs(p); a != nil && a.Sensitive && a.Input() && a.Wire != "" && (len(words) == 0 || sameNoun(a.Wire, shape.Last(words))) {
			secrets = append(secrets, fill(p.Name, a.Wire))
		}
	}
	if secrets == nil || len(secrets) != len(sent(op)) || len(words) > 1 && !shape.AnyOf(words, append([]string{"reset"}, adjustingVerbs...)) {
		return nil
	}
	return []call{{op, flow("body", secrets...), "this call takes only secrets, so the other is taken not to set them."}}
}

var rotatingVerbs = strings.Fields("rotate regenerate roll reissue renew reset refresh")

// addRotation gives a call that makes the object's secret anew an argument, whose change makes it. The call stays an action too.
func (in *inferrer) addRotation(r *resource, op *api.Operation) bool {
	const argument = "rotation"
	words := wordsBelow(r.item(), op)
	subject := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(rotatingVerbs, word) })
	isBare := len(subject) == 0 && shape.AnyOf(words, rotatingVerbs[:4])
	secrets := slices.DeleteFunc(slices.Clone(r.built.Attributes), func(a *model.Attribute) bool {
		return !a.Sensitive || a.Input() || a.Wire == "" || r.identifies(a) || !isBare && !sameNoun(a.Wire, strings.Join(subject, "_")) && !shape.Among(shape.Last(subject), []string{"secret", "credentials"})
	})
	if len(subject) == len(words) && !says(op, rotatingVerbs) || len(secrets) == 0 || !onlyRotates(r, op) || r.attribute(argument) != nil {
		return false
	}
	return in.attempt(r, func(r *resource) {
		r.added = r.added.with(argument, text("type", "string"), literal("trigger", true),
			text("description", "Any text. When it changes, the API makes a new `"+secrets[0].Name+"`, and the object stays."))
		r.furtherUpdates = append(slices.Clip(r.furtherUpdates), call{op: op, keys: slices.Concat(r.addressKeys(op), text("changed", argument), issuedAs(op, secrets))})
		for _, a := range secrets {
			r.override(a.PropertyPath(), list("changes_with", []string{argument}))
		}
	})
}

// onlyRotates is false for a call that takes values of the object, which would then reach the API only with a rotation.
func onlyRotates(r *resource, op *api.Operation) bool {
	return !slices.ContainsFunc(sent(op), func(p api.Property) bool { return p.Required || r.attribute(p.Name) != nil })
}

// issuedAs is for an answer that has the one new secret under another name.
func issuedAs(op *api.Operation, secrets []*model.Attribute) keys {
	answer := shape.BodySchema(op.Response)
	texts := shape.Names(answer, shape.Is(api.String))
	if len(texts) > 1 {
		texts = slices.DeleteFunc(texts, func(name string) bool { return !jsonv.NamesSecret(name) && name != "value" })
	}
	if len(secrets) != 1 || len(texts) != 1 || shape.Property(answer, secrets[0].Wire) != nil || !jsonv.NamesSecret(texts[0]) && !shape.Among(texts[0], []string{"value", "key"}) {
		return nil
	}
	return slices.Concat(fill("response_envelope", texts...), fill("into", secrets[0].PropertyPath()...))
}

// adjustment is for a call that is named after an attribute, or by a verb of change, and takes an attribute that is fixed so far.
func (in *inferrer) adjustment(r *resource, op *api.Operation) []call {
	words := wordsBelow(r.item(), op)
	subject := strings.Join(words, "")
	if op.Body == nil || shape.AnyOf(words, harmfulVerbs) || in.appends(op) || in.hasMembers(op) {
		return nil
	}
	if a := r.attribute(subject); r.fixed(a) && isWhole(op.Body.Schema, a) {
		return []call{{op: op, keys: fill("from", a.Wire)}}
	}
	adjusts := shape.AnyOf(words, adjustingVerbs) && slices.ContainsFunc(sent(op), func(p api.Property) bool {
		a := r.takenAs(p)
		return r.fixed(a) && (a.Replace || !shape.Generic(a.Wire)) // a name that only the server gives may be the identity in disguise
	})
	if !adjusts && !r.namesProperty(op, words) {
		return nil
	}
	return r.sending(op)
}

// takenAs is the attribute that a property of a call stands for, as new_name does for name. It may be nil.
func (r *resource) takenAs(p api.Property) *model.Attribute {
	return cmp.Or(r.attribute(p.Name), r.attribute(strings.TrimPrefix(shape.Fold(p.Name), "new")))
}

func (r *resource) namesProperty(op *api.Operation, words []string) bool {
	return slices.ContainsFunc(sent(op), func(p api.Property) bool {
		a := r.takenAs(p)
		return r.fixed(a) && (strings.HasPrefix(shape.Fold(a.Wire), strings.Join(words, "")) || sameNoun(a.Wire, strings.Join(words, "_")))
	})
}

// sending spells the body out if the call has other names than the object. It is nil if the call would change nothing that is fixed.
func (r *resource) sending(op *api.Operation) []call {
	var parts []keys
	var unfilled []string
	opens, respelt := false, false
	for _, p := range sent(op) {
		a := r.takenAs(p)
		if a == nil {
			unfilled = append(unfilled, p.Name)
			continue
		}
		parts, opens, respelt = append(parts, fill(p.Name, a.PropertyPath()...)), opens || r.fixed(a), respelt || a.Wire != p.Name
	}
	switch {
	case !opens:
		return nil
	case !respelt:
		return []call{{op: op}}
	case unfilled != nil:
		return []call{{op, flow("body", parts...), "nothing fills " + strings.Join(unfilled, " or ") + ", which the API may need."}}
	}
	return []call{{op: op, keys: flow("body", parts...)}}
}

// appends reports a POST to a list.
func (in *inferrer) appends(op *api.Operation) bool {
	template := shape.Template(op.Path)
	read, remove := in.at(http.MethodGet, template), in.at(http.MethodDelete, template)
	return op.Method == http.MethodPost && (read != nil && isList(read) || remove != nil && remove.Body != nil || in.byTemplate[template+"/{}"] != nil)
}

// hasMembers reports a write of a whole list whose elements are the objects of another entry.
func (in *inferrer) hasMembers(op *api.Operation) bool {
	return in.used[in.at(http.MethodDelete, shape.Template(op.Path)+"/{}")]
}

// isWhole reports a body that is an attribute's value, and no object around it.
func isWhole(body *api.Schema, a *model.Attribute) bool {
	switch {
	case body == nil || body.Kind != a.Schema.Kind || shape.At(body, []string{a.Wire}) != nil:
		return false
	case body.Kind == api.Array:
		return body.Items.Kind == a.Schema.Items.Kind
	}
	return !shape.Structured(body) || guess.Resembles(body, a.Schema)
}

// addFurtherRead is for a GET that shows arguments which the first does not. Secrets stay as they were written.
func (in *inferrer) addFurtherRead(r *resource, op *api.Operation) {
	unread := func(a *model.Attribute) bool {
		return a != nil && a.Input() && a.Unread && a.Wire != "" && !a.Sensitive
	}
	answer, c := op.Response.Schema, call{op: op, keys: r.addressKeys(op)}
	if len(inputsNeeded(op)) > 0 || r.read.Response == nil {
		return
	}
	named := r.attribute(strings.Join(wordsBelow(r.item(), op), ""))
	written := slices.ContainsFunc(r.furtherUpdates, func(c call) bool { return c.op.Path == op.Path })
	switch {
	case unread(named) && isWhole(answer, named):
		c.keys = c.keys.or(fill("into", named.Wire))
	case unread(named) && shape.At(answer, []string{named.Wire}) != nil && named.Deprecated == "":
	case written && slices.ContainsFunc(shape.Properties(answer), func(p api.Property) bool { return unread(r.attribute(p.Name)) }):
	default:
		return
	}
	if in.attempt(r, func(r *resource) { r.furtherReads = append(r.furtherReads, c) }) {
		in.use(r)
	}
}

// repeats reports a write that takes only what the update changes already. A second entry for it would fight the first.
func (r *resource) repeats(op *api.Operation) bool {
	changes := func(a *model.Attribute) bool { return a != nil && a.Input() && !a.Replace }
	words := wordsBelow(r.item(), op)
	adjusts := changes(r.attribute(strings.Join(words, ""))) || shape.AnyOf(words, adjustingVerbs) && !shape.AnyOf(words, harmfulVerbs)
	return adjusts && len(sent(op)) > 0 && !slices.ContainsFunc(sent(op), func(p api.Property) bool { return !changes(r.attribute(p.Name)) })
}

// replacedBy names the arguments that a write takes, and whose change replaces the object.
func (r *resource) replacedBy(op *api.Operation) (properties []string) {
	for _, p := range sent(op) {
		if a := r.takenAs(p); a != nil && a.Input() && a.Replace && a.Wire != "" {
			properties = append(properties, a.Wire)
		}
	}
	return properties
}

// proposals finds the unused writes, at or below an object, that take an argument which its update does not.
func (in *inferrer) proposals(r *resource) (found []proposal) {
	item := r.item()
	for _, op := range append([]*api.Operation{in.first("PUT " + item), in.first("PATCH " + item), in.first("POST " + item)}, in.below[item]...) {
		if !in.free(op) || !isWrite(op) || !takesValues(op) || in.reasons[op] != "" {
			continue
		}
		properties := r.replacedBy(op)
		if !slices.Contains(wordsBelow(item, op), "rename") {
			// Many calls repeat the identity in their body.
			properties = slices.DeleteFunc(properties, func(name string) bool { return r.identifies(r.attribute(name)) })
		}
		if len(properties) > 0 {
			found = append(found, proposal{op, properties})
		}
	}
	return found
}
