package keys

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// idleKeys finds the keys that have no effect. A YAML anchor can put one key in
// several places, and it is idle only if it is so in all of them.
type idleKeys struct {
	effective map[diag.Pos]bool
	suspects  []diag.Diagnostic
}

func (k *idleKeys) note(effective bool, finding diag.Diagnostic) {
	if effective {
		k.effective[finding.Pos] = true
	} else {
		k.suspects = append(k.suspects, finding)
	}
}

// report adds one finding for each idle key, in the order of the file.
func (k *idleKeys) report(found *diag.List) {
	slices.SortStableFunc(k.suspects, func(a, b diag.Diagnostic) int {
		return slices.Compare([]int{a.Pos.Line, a.Pos.Column}, []int{b.Pos.Line, b.Pos.Column})
	})
	for _, finding := range slices.CompactFunc(k.suspects, func(a, b diag.Diagnostic) bool { return a.Pos == b.Pos }) {
		if !k.effective[finding.Pos] {
			found.Add(finding)
		}
	}
}

// RefuseUnless refuses the key at pos, if there is one, unless it has an effect. HashiCorp's mapping gets a warning.
func (b *Checker) RefuseUnless(effective bool, pos diag.Pos, format string, arguments ...any) {
	if pos.Line > 0 {
		b.idle.note(effective, diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: !b.File.Strict()})
	}
}

// RefuseGiven refuses a key that contradicts another of the same map, and so in every place.
func (b *Checker) RefuseGiven(pos diag.Pos, message string) {
	if pos.Line > 0 {
		b.Lenient(pos, "%s", message)
	}
}

// InEffect records that the keys at these positions have an effect here.
func (b *Checker) InEffect(positions ...diag.Pos) {
	for _, pos := range positions {
		b.idle.effective[pos] = true
	}
}

// WarnUnless is for a key that an overlay, or a server that does more than its spec says, may still give an effect.
func (b *Checker) WarnUnless(effective bool, pos diag.Pos, format string, arguments ...any) {
	if pos.Line > 0 {
		b.idle.note(effective, diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: true})
	}
}

// TakeOnly refuses the given keys that a place does not take. taken has their names, between spaces.
func (b *Checker) TakeOnly(taken, place string, given map[string]diag.Pos) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		b.RefuseUnless(slices.Contains(strings.Fields(taken), name), given[name], "%s has no effect on %s; remove it", name, place)
	}
}

// WhenTrue is the position of a flag that is set. One that is false asks for nothing.
func WhenTrue(flag mapping.Flag) diag.Pos {
	if !flag.Value {
		return diag.Pos{}
	}
	return flag.Pos
}

// FirstOf is the position of a list that is not empty.
func FirstOf[T any](list []mapping.Value[T]) diag.Pos {
	if len(list) == 0 {
		return diag.Pos{}
	}
	return list[0].Pos
}

// OperationPos is the position of an operation that the mapping has.
func OperationPos(mapped *mapping.Operation) diag.Pos {
	if mapped == nil {
		return diag.Pos{}
	}
	return mapped.Pos
}

// TaskPos is the position of a task that is described, or asked for with true.
func TaskPos(task *mapping.Task) diag.Pos {
	switch {
	case task == nil:
		return diag.Pos{}
	case task.Enabled.Given():
		return WhenTrue(task.Enabled)
	}
	return task.Pos
}

// FirstKey is the position of a map that is not empty.
func FirstKey[T any](entries mapping.Map[T]) diag.Pos {
	if len(entries) == 0 {
		return diag.Pos{}
	}
	return entries[0].Key.Pos
}

// PlacePos is the position of a place that the mapping has.
func PlacePos(place mapping.Place) diag.Pos { return cmp.Or(place.Path.Pos, place.Header.Pos) }
