package infer

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file corrects the arguments that a spec gets from using one schema for requests and answers.

var (
	// recorded finds the name of what a server notes by itself.
	recorded = regexp.MustCompile(`^((date|time|user)_(created|updated|modified)|(created|updated|modified|inserted|seen)_(at|on|by|date|time)|last_(access|accessed|login|seen|used|modified|updated)(_at|_on|_time|_date)?)$`)
	counted  = regexp.MustCompile(`(?i)^(the )?(total |current )?(number|count) of .*\b(has|have|so far|were|been)\b`)
	locking  = regexp.MustCompile(`(?i)^$|lock|increment|increase|concurren|conflict|each (update|change|write)|every (update|change|write)`)
)

// settleArguments takes the id for a property that is an id or an object, and leaves times, counters and versions to the server.
func (in *inferrer) settleArguments(r *resource) {
	var changes []func(*resource)
	for _, a := range r.built.Attributes {
		settings := ownedByServer(r, a)
		if settings != nil {
			changes = append(changes, func(r *resource) { r.override(a.PropertyPath(), settings) })
		}
		changes = append(changes, plainIDs(a)...)
	}
	if changes != nil && in.attempt(r, func(r *resource) {
		for _, change := range changes {
			change(r)
		}
	}) {
		return
	}
	for _, change := range changes {
		in.attempt(r, change)
	}
}

func ownedByServer(r *resource, a *model.Attribute) keys {
	if a.Mode != decl.Optional || a.Unread || a.Schema == nil || a.Schema.Default != nil || a.Limits.OneOf != nil || r.identifies(a) {
		return nil
	}
	name, computed := shape.Snake(a.Wire), text("mode", "computed")
	switch {
	case guess.Version(name) && a.Type == decl.Integer && locking.MatchString(a.Schema.Description):
		return computed.or(text("send", "always").when(a.Send&decl.OnUpdate != 0))
	case recorded.MatchString(name), a.Type == decl.Integer && strings.HasSuffix(name, "_count") && counted.MatchString(a.Schema.Description):
		return computed
	}
	return nil
}

func plainIDs(a *model.Attribute) (changes []func(*resource)) {
	id := guess.IDOrObject(a.Innermost().Schema)
	if id == nil || a.Type == decl.Map || a.Element != nil && a.Element.Element != nil {
		for _, member := range a.Members() {
			changes = append(changes, plainIDs(member)...)
		}
		return changes
	}
	kind := map[api.Kind]string{api.String: "string", api.Integer: "integer"}[id.Kind]
	if a.Element != nil {
		kind = "list(" + kind + ")"
	}
	return append(changes, func(r *resource) { r.override(a.PropertyPath(), text("type", kind)) })
}

var saysShifts = regexp.MustCompile(`(?i)\b(shift|moves? (the )?other|insert(ed|s)? (at|before)|(zero|one|0|1)-based (position|index))`)

// findPosition is for the object's index in a list. If that turns out to be a plain number, writes only queue for nothing.
func (in *inferrer) findPosition(r *resource) {
	for _, a := range r.built.Attributes {
		isNamed := a.Name == "position" || shape.EndsIn(a.Name, strings.Fields("position index order rank priority")) && saysShifts.MatchString(a.Description)
		if a.Type == decl.Integer && a.Input() && isNamed && in.attempt(r, func(r *resource) { r.override(a.PropertyPath(), literal("position", true)) }) {
			return
		}
	}
}

// unwrapSecrets makes one string of an object that only wraps a secret. Users can give it as write-only too.
func (in *inferrer) unwrapSecrets(r *resource) {
	var wrapped []*model.Attribute
	for _, top := range r.built.Attributes {
		top.Each(func(a *model.Attribute) {
			if len(a.Attributes) == 1 && a.Settable() && a.Variant == nil && !a.InCollection() && isWrappedSecret(a.Attributes[0]) {
				wrapped = append(wrapped, a.Attributes[0])
			}
		})
	}
	for _, secret := range wrapped {
		name := literal("name", "."+secret.Parent.Path()).or(literal("sensitive", true))
		_ = in.attempt(r, func(r *resource) { r.override(secret.PropertyPath(), name[:2], literal("write_only", true)) }) ||
			in.attempt(r, func(r *resource) { r.override(secret.PropertyPath(), name) })
	}
}

func isWrappedSecret(a *model.Attribute) bool {
	return a.Type == decl.String && a.Input() && (a.Sensitive || a.Parent.Sensitive) && jsonv.NamesSecret(a.Parent.Wire) &&
		shape.Among(a.Wire, strings.Fields("value raw plain plaintext text data secret secretvalue clear cleartext"))
}
