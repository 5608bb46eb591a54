package generate

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// This file takes out of a mapping's text what a change of the API has made wrong, so that the rest can be reported.

// draft is a mapping while it is edited. blanked has empty lines where text has none, so that messages have the lines of the file.
type draft struct{ text, blanked []byte }

func (d *draft) edit(change func([]byte) ([]byte, error)) error { return d.editEach(change, change) }

func (d *draft) has(keys []string) bool {
	_, has := amend.Lookup(d.text, keys...)
	return has
}

// remove takes all of a data source's search by name if it takes a part, since the rest has no other use.
func (d *draft) remove(keys []string) (err error) {
	parts := [][]string{keys}
	if search := strings.Join(keys[min(2, len(keys)):], "."); keys[0] == "data_sources" && (search == "list" || search == "lookup" || search == "lookup.read") {
		parts = slices.DeleteFunc([][]string{{keys[0], keys[1], "lookup"}, {keys[0], keys[1], "list"}}, func(part []string) bool { return !d.has(part) })
	}
	for _, part := range parts {
		err = cmp.Or(err, d.editEach(func(text []byte) ([]byte, error) { return amend.Remove(text, part...) },
			func(text []byte) ([]byte, error) { return amend.Blank(text, part...) }))
	}
	return err
}

func (d *draft) editEach(ofText, ofBlanked func([]byte) ([]byte, error)) error {
	text, err := ofText(d.text)
	if err != nil {
		return err
	}
	blanked, err := ofBlanked(d.blanked)
	if err == nil {
		d.text, d.blanked = text, blanked
	}
	return err
}

// followed gives the inputs for the mapping as it is written, with the remedies that say where things have gone, and without what has gone for good.
func (in Inputs) followed(remedies []diff.Remedy, found *diag.List) *Inputs {
	moves, respelt := map[string]string{}, map[string]string{}
	for _, remedy := range remedies {
		maps.Copy(moves, remedy.Moves)
		maps.Copy(respelt, remedy.Respelt)
	}
	d := &draft{in.written, in.written}
	in.dropped, in.misfits, in.carried = nil, nil, nil
	if in.Mapping = mapping.Parse(in.MappingPath, d.blanked, found); !in.followCalls(d, moves, found) {
		return nil
	}
	var first error
	for {
		var round diag.List
		next := &in
		if file := mapping.Parse(in.MappingPath, d.blanked, &round); round.Err() == nil {
			next = in.with(file, &round)
		}
		if in.followSchemas(d, next) {
			continue
		}
		errs := next.faults(round.Err())
		if len(errs) == 0 || !in.followErrors(d, errs, respelt) {
			if len(errs) > 0 { // the last may only follow from the edits
				found.Add(errorsIn(cmp.Or(first, round.Err()))...)
			}
			next.Text, next.parsed, next.Revised = d.text, d.blanked, string(d.text) != string(in.written)
			found.Add(slices.Concat(next.toLog(round.Warnings()), errs)...)
			return next
		}
		first = cmp.Or(first, error(errs))
	}
}

func errorsIn(err error) diag.Errors {
	errs, _ := errors.AsType[diag.Errors](err)
	return errs
}

// faults lets a provider lose all its blocks, as when every path has moved. It can be reported on, though not written.
func (in *Inputs) faults(err error) diag.Errors {
	return slices.DeleteFunc(errorsIn(err), func(d diag.Diagnostic) bool {
		return in.dropped != nil && in.Model != nil && len(in.Model.Blocks()) == 0 && d.Pos == in.Mapping.Pos
	})
}

// droppedCalls lists those that the snapshot has, and the spec lacks. Any other missing operation is a mistake in the mapping.
func (in *Inputs) droppedCalls() (dropped []mapping.Placed) {
	for _, call := range in.Mapping.Calls() {
		if name, op := in.find(call); op == nil && in.last() != nil && slices.Contains(in.last().Operations, name) {
			dropped = append(dropped, call)
		}
	}
	return dropped
}

func (in *Inputs) refuseDropped(dropped []mapping.Placed, remedy string, found *diag.List) {
	for _, call := range dropped {
		name, _ := in.find(call)
		found.Errorf(call.Path.Pos, "the API has dropped %s; %s", name, remedy)
	}
}

// followCalls moves the dropped calls that have a new place, and takes out the others.
func (in *Inputs) followCalls(d *draft, moves map[string]string, found *diag.List) bool {
	var gone []mapping.Placed
	var err error
	dropped := in.droppedCalls()
	for _, call := range dropped {
		if name, _ := in.find(call); moves[name] == "" {
			gone = append(gone, call)
		} else if err == nil {
			err = d.move(call, moves[name])
		}
	}
	for _, keys := range removals(gone) {
		if err == nil && d.has(keys) {
			err = d.remove(keys)
		}
	}
	if err != nil {
		in.refuseDropped(dropped, err.Error(), found)
		return false
	}
	for _, call := range gone {
		if name, _ := in.find(call); call.Kind() == "" {
			in.misfits = append(in.misfits, diff.Misfit{Keys: call.Keys[:2], Name: name, Block: in.blockAt(call.Keys),
				Problem: call.Path.Pos.String() + ": the API has dropped " + name + ", which the mapping lists for overlays"})
		}
	}
	if gone != nil {
		in.dropped = in.uses(gone)
	}
	return true
}

// move writes an operation, as Operations spells it, in the place of a call.
func (d *draft) move(call mapping.Placed, operation string) error {
	route := strings.Index(operation, " /")
	method, keys := operation[strings.LastIndex(operation[:route], " ")+1:route], slices.Clip(call.Keys)
	if d.has(append(keys, "0")) {
		keys = slices.Clip(append(keys, "0"))
	}
	return d.edit(func(text []byte) ([]byte, error) {
		return amend.Apply(text, amend.Edit{Path: append(keys, "path"), Value: amend.Quote(operation[route+1:])}, amend.Edit{Path: append(keys, "method"), Value: method})
	})
}

// removals lists the paths to take out, the last first so that indexes hold, and so that an alias goes before its anchor.
func removals(gone []mapping.Placed) (paths [][]string) {
	for _, call := range slices.Backward(gone) {
		switch last := len(call.Keys) - 1; {
		case call.IsMain():
			paths = append(paths, call.Keys[:2])
		case call.Keys[last] == "poll": // a task without one would be polled elsewhere
			paths = append(paths, call.Keys[:last])
		default:
			paths = append(paths, call.Keys)
		}
	}
	return outermost(paths)
}

// outermost has each path once, and none that lies within another.
func outermost(paths [][]string) (kept [][]string) {
	for _, path := range paths {
		isInner := slices.ContainsFunc(paths, func(other []string) bool { return len(other) < len(path) && startsWith(path, other) })
		if !isInner && !slices.ContainsFunc(kept, func(other []string) bool { return slices.Equal(other, path) }) {
			kept = append(kept, path)
		}
	}
	return kept
}

func startsWith(path, prefix []string) bool {
	return len(prefix) <= len(path) && slices.Equal(path[:len(prefix)], prefix)
}

// takenOut tells why an overlay may no longer compile, which leaves no provider to report on.
func (in *Inputs) takenOut() (err error) {
	for _, block := range slices.Sorted(maps.Keys(in.dropped)) {
		for _, use := range in.dropped[block] {
			err = errors.Join(err, errors.New(block+" is without "+use.Operation+" here, which the API has dropped"))
		}
	}
	for _, misfit := range in.misfits {
		err = errors.Join(err, errors.New(misfit.Problem))
	}
	return err
}
