package model

import (
	"cmp"
	"fmt"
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

// refuseUnless refuses the key at pos, if there is one, unless it has an effect. HashiCorp's mapping gets a warning.
func (b *builder) refuseUnless(effective bool, pos diag.Pos, format string, arguments ...any) {
	if pos.Line > 0 {
		b.idle.note(effective, diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: !b.file.Strict()})
	}
}

// refuseGiven refuses a key that contradicts another of the same map, and so in every place.
func (b *builder) refuseGiven(pos diag.Pos, message string) {
	if pos.Line > 0 {
		b.lenient(pos, "%s", message)
	}
}

// inEffect records that the keys at these positions have an effect here.
func (b *builder) inEffect(positions ...diag.Pos) {
	for _, pos := range positions {
		b.idle.effective[pos] = true
	}
}

// warnUnless is for a key that an overlay, or a server that does more than its spec says, may still give an effect.
func (b *builder) warnUnless(effective bool, pos diag.Pos, format string, arguments ...any) {
	if pos.Line > 0 {
		b.idle.note(effective, diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: true})
	}
}

// key is a key of the mapping. Its position is zero where the file lacks it.
type key struct {
	name string
	pos  diag.Pos
}

// takeOnly refuses the keys that a place does not take. taken has their names, between spaces.
func (b *builder) takeOnly(taken, place string, keys ...key) {
	for _, k := range keys {
		b.refuseUnless(slices.Contains(strings.Fields(taken), k.name), k.pos, "%s has no effect on %s; remove it", k.name, place)
	}
}

// whenTrue is the position of a flag that is set. One that is false asks for nothing.
func whenTrue(flag mapping.Flag) diag.Pos {
	if !flag.Value {
		return diag.Pos{}
	}
	return flag.Pos
}

// firstOf is the position of a list that is not empty.
func firstOf[T any](list []mapping.Value[T]) diag.Pos {
	if len(list) == 0 {
		return diag.Pos{}
	}
	return list[0].Pos
}

// operationPos is the position of an operation that the mapping has.
func operationPos(mapped *mapping.Operation) diag.Pos {
	if mapped == nil {
		return diag.Pos{}
	}
	return mapped.Pos
}

// taskPos is the position of a task that is described, or asked for with true.
func taskPos(task *mapping.Task) diag.Pos {
	switch {
	case task == nil:
		return diag.Pos{}
	case task.Enabled.Given():
		return whenTrue(task.Enabled)
	}
	return task.Pos
}

// firstKey is the position of a map that is not empty.
func firstKey[T any](entries mapping.Map[T]) diag.Pos {
	if len(entries) == 0 {
		return diag.Pos{}
	}
	return entries[0].Key.Pos
}

// placePos is the position of a place that the mapping has.
func placePos(place mapping.Place) diag.Pos { return cmp.Or(place.Path.Pos, place.Header.Pos) }
