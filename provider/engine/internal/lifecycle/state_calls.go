package lifecycle

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file is about attributes such as a power state, which have a call for a value.

func (t *ResourceType) isReachedByCalls(path string) bool {
	return slices.ContainsFunc(callsOf(t.Decl.Update), func(operation *decl.Operation) bool { return conditionOnChange(operation, path) != nil })
}

// conditionOnChange is the call's condition on an attribute whose change makes the call, or nil.
func conditionOnChange(operation *decl.Operation, path string) *decl.Condition {
	i := slices.IndexFunc(operation.When, func(c decl.Condition) bool { return c.Attribute == path })
	if i < 0 || !slices.Contains(operation.Changed, path) {
		return nil
	}
	return &operation.When[i]
}

// statusAfter is the status that a call leads to, if it is the same as the update's last call for that status.
func (t *ResourceType) statusAfter(operation *decl.Operation) string {
	if t.Decl.Status == nil || operation == nil {
		return ""
	}
	path, lastCalls := t.Decl.Status.Attribute, map[string]string{}
	for _, other := range callsOf(t.Decl.Update) {
		if slices.Contains(other.Carries, path) || slices.Contains(t.sentAttributes(other), path) {
			return "" // that call sets it, and the others only react
		}
		if c := conditionOnChange(other, path); c != nil && len(c.Values) == 1 && t.sendsNoValue(other) {
			lastCalls[c.Values[0]] = callName(other)
		}
	}
	var reached []string
	for status, name := range lastCalls {
		if name == callName(operation) {
			reached = append(reached, status)
		}
	}
	if len(reached) != 1 {
		return "" // a toggle leads to either
	}
	return reached[0]
}

// goalAfter is the usual goal, except that a stop has not ended while the object still counts as running.
func (t *ResourceType) goalAfter(operation *decl.Operation, usual goal) goal {
	if status := t.statusAfter(operation); status != "" {
		usual.reached = func(actual tree.Value) bool { return rest.Among(t.statusOf(actual), []string{status}) }
	}
	return usual
}
