package infer

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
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
