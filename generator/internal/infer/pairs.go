package infer

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file finds further calls that come in pairs: one adds or switches on, and the other undoes it.

// toggle is a pair of verbs, with the values that they lead to.
type toggle struct{ on, off, reached, left string }

var toggles = []toggle{
	{"start", "stop", "running", "stopped"}, {"enable", "disable", "enabled", "disabled"}, {"lock", "unlock", "locked", "unlocked"},
	{"pause", "unpause", "paused", "unpaused"}, {"pause", "resume", "paused", "resumed"}, {"suspend", "resume", "suspended", "resumed"},
	{"archive", "unarchive", "archived", "unarchived"}, {"activate", "deactivate", "active", "inactive"}, {"protect", "unprotect", "protected", "unprotected"},
}

// opposite finds the free write below an item whose words are those of op, with another verb first.
func (in *inferrer) opposite(item string, op *api.Operation, verb string) *api.Operation {
	wanted := append([]string{verb}, wordsBelow(item, op)[1:]...)
	for _, other := range in.below[item] {
		if in.free(other) && other.Method != http.MethodGet && takesValues(other) && slices.Equal(wordsBelow(item, other), wanted) {
			return other
		}
	}
	return nil
}

// switchCalls is for a flag or a state that the read shows, and that has a call for each direction.
func (in *inferrer) switchCalls(r *resource, on *api.Operation) []call {
	words := wordsBelow(r.item(), on)
	for _, t := range toggles {
		if !slices.Equal(words, []string{t.on}) || required(on) != nil {
			continue
		}
		off := cmp.Or(in.opposite(r.item(), on, t.off), in.at(http.MethodDelete, shape.Template(on.Path)))
		if !in.free(off) || required(off) != nil {
			continue
		}
		if a, reached := r.switched(t); a != nil {
			flag := mapping.JoinPath([]string{a.Wire})
			return []call{{op: on, keys: flow("when", literal(flag, reached))}, {op: off, keys: flow("when", literal(flag, !reached))}}
		}
	}
	return nil
}

// switched finds the attribute that a toggle changes, and its value after the first call.
func (r *resource) switched(t toggle) (a *model.Attribute, reached bool) {
	isFlag := func(a *model.Attribute) bool {
		return a != nil && a.Type == decl.Bool && !a.Unread && (a.Replace || !a.Input())
	}
	if a := cmp.Or(r.attribute(t.reached), r.attribute("is"+t.reached)); isFlag(a) {
		return a, true
	}
	if a := cmp.Or(r.attribute(t.left), r.attribute("is"+t.left)); isFlag(a) {
		return a, false
	}
	return nil, false
}

// release is for a detach that takes nothing, where the read shows what the object is attached to. A delete would be refused until then.
func (in *inferrer) release(r *resource, detach *api.Operation) *call {
	if r.delete == nil || detach.Body != nil || !slices.Equal(wordsBelow(r.item(), detach), []string{"detach"}) {
		return nil
	}
	attach := in.opposite(r.item(), detach, "attach")
	if attach == nil || len(required(attach)) != 1 {
		return nil
	}
	holder := r.attribute(required(attach)[0])
	if holder == nil || holder.Unread {
		return nil
	}
	return &call{detach, fill("when", holder.Wire), "destroy detaches the object first. Remove this call if it should fail instead."}
}
