package lifecycle

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file keeps the calls that a failed update owes, and that no later plan would ask for, such as a start after a resize.

// callName has the constants too, since a start and a stop often share a route.
func callName(operation *decl.Operation) string {
	name := rest.RouteOf(operation)
	for _, param := range operation.Params {
		if param.Value != "" && param.In != decl.InHeader {
			name += " " + param.Value
		}
	}
	for _, part := range operation.Body {
		if part.Attribute == "" {
			name += " " + part.Value
		}
	}
	return name
}

func (u *updateRun) noteUnfinished(left []*decl.Operation) {
	for _, operation := range left {
		showsInPlan := slices.ContainsFunc(u.configuredConditions(operation), func(c decl.Condition) bool { return slices.Contains(operation.Changed, c.Attribute) })
		if name := callName(operation); u.accepted && u.sendsNoValue(operation) && !showsInPlan && !slices.Contains(u.Private.Unfinished, name) {
			u.Private.Unfinished = append(u.Private.Unfinished, name)
		}
	}
}

func (u *updateRun) configuredConditions(operation *decl.Operation) []decl.Condition {
	return slices.DeleteFunc(slices.Clone(operation.When), func(c decl.Condition) bool { return !u.planned.At(c.Attribute).Configured })
}

func (o *Instance) owedCalls() []*decl.Operation {
	return slices.DeleteFunc(callsOf(o.Decl.Update), func(operation *decl.Operation) bool {
		return !slices.Contains(o.Private.Unfinished, callName(operation)) || !o.sendsNoValue(operation)
	})
}

// owedBeside lists each owed call once, unless it is due anyway or the configuration now speaks against it.
func (u *updateRun) owedBeside(due []*decl.Operation) (owed []*decl.Operation) {
	for _, operation := range slices.Backward(u.owedCalls()) {
		isMade := slices.ContainsFunc(slices.Concat(due, owed), func(other *decl.Operation) bool { return callName(other) == callName(operation) })
		if !isMade && tree.Meets(u.Root, u.planned, u.configuredConditions(operation)) {
			owed = append(owed, operation)
		}
	}
	return owed
}

// showsDone reports an object that is in the state which an owed call was to bring back.
func (u *updateRun) showsDone(operation *decl.Operation) bool {
	reached := slices.DeleteFunc(slices.Clone(operation.When), func(c decl.Condition) bool { return !u.isReachedByCalls(c.Attribute) })
	return len(reached) > 0 && tree.Meets(u.Root, u.latest, reached)
}

// unsettled lists the attributes that the owed calls may change.
func (o *Instance) unsettled() (paths []string) {
	for _, operation := range o.owedCalls() {
		for _, c := range operation.When {
			if o.isReachedByCalls(c.Attribute) {
				paths = append(paths, c.Attribute)
			}
		}
	}
	return paths
}
