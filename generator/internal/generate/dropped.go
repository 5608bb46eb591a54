package generate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// This file takes the operations that the API has dropped out of a mapping's text, so that the rest can be reported.

// droppedCalls lists those that the snapshot has, and the spec lacks. Any other missing operation is a mistake in the mapping.
func (in *Inputs) droppedCalls() (dropped []mapping.Placed) {
	for _, call := range in.Mapping.Calls() {
		if name, op := in.find(call); op == nil && in.last() != nil && slices.Contains(in.last().Operations, name) {
			dropped = append(dropped, call)
		}
	}
	return dropped
}

var parameters = regexp.MustCompile(`\{[^}]*\}`)

// respelt is the path of a call whose parameters alone have other names now, or empty.
func (in *Inputs) respelt(call mapping.Placed) string {
	name, _ := in.find(call)
	for other, op := range in.Operations() {
		if parameters.ReplaceAllString(other, "{}") == parameters.ReplaceAllString(name, "{}") {
			return op.Path
		}
	}
	return ""
}

func (in *Inputs) refuseDropped(dropped []mapping.Placed, remedy string, found *diag.List) {
	for _, call := range dropped {
		if name, _ := in.find(call); in.respelt(call) != "" {
			found.Errorf(call.Path.Pos, "the API has renamed the parameters of %s; write %s", name, in.respelt(call))
		} else {
			found.Errorf(call.Path.Pos, "the API has dropped %s; %s", name, remedy)
		}
	}
}

// followAPI gives the inputs a mapping without the dropped calls. If they cannot just be taken out, it adds errors to found.
func (in *Inputs) followAPI(dropped []mapping.Placed, found *diag.List) {
	var edits []amend.Edit
	var gone []mapping.Placed
	for _, call := range dropped {
		if path := in.respelt(call); path != "" {
			edits = append(edits, amend.Edit{Path: append(in.written(call.Keys), "path"), Value: amend.Quote(path)})
		} else {
			gone = append(gone, call)
		}
	}
	text, err := amend.Apply(in.Text, edits...)
	blanked := text
	paths, needed := in.removals(gone)
	for _, path := range paths {
		if err == nil {
			text, err = amend.Remove(text, path...)
		}
		if err == nil {
			blanked, err = amend.Blank(blanked, path...)
		}
	}
	if err != nil {
		in.refuseDropped(dropped, err.Error(), found)
		return
	}
	in.refuseDropped(needed, "give the operation that has its place, or remove it with all that needs it", found)
	in.dropped, in.Text, in.Revised = in.uses(gone), text, true
	in.Mapping = mapping.Parse(in.MappingPath, blanked, found)
}

// written gives a step that is a list of one its index.
func (in *Inputs) written(keys []string) []string {
	if _, isList := amend.Lookup(in.Text, append(slices.Clip(keys), "0")...); isList {
		return append(slices.Clip(keys), "0")
	}
	return slices.Clip(keys)
}

// removals lists the paths to take out, the last first so that indexes hold. needed has the calls whose loss would go unseen, such as a poll.
func (in *Inputs) removals(gone []mapping.Placed) (paths [][]string, needed []mapping.Placed) {
	for _, call := range gone {
		if call.IsMain() {
			paths = append(paths, call.Keys[:2])
			paths = append(paths, in.dependents(call.Keys[0], call.Keys[1])...)
		}
	}
	for _, call := range slices.Backward(gone) {
		switch {
		case call.Kind() != "" && slices.ContainsFunc(paths, func(path []string) bool { return slices.Equal(path, call.Keys[:2]) }):
		case call.Kind() == "" || slices.Contains(call.Keys[2:], "task") || slices.Contains(call.Keys[2:], "lookup"):
			needed = append(needed, call)
		case call.Keys[2] == "list":
			paths = append(append(paths, call.Keys), in.present(call.Keys[:2], "lookup", "refresh_from_list")...)
		default:
			paths = append(paths, call.Keys)
		}
	}
	return outermost(paths), needed
}

// dependents are the keys by which other resources have one as their parent.
func (in *Inputs) dependents(section, name string) (paths [][]string) {
	for _, entry := range in.Mapping.Resources {
		if parent := entry.Value.Parent; section == "resources" && parent != nil && parent.Resource.Value == name {
			paths = append(paths, []string{section, entry.Key.Value, "parent"})
		}
	}
	return paths
}

func (in *Inputs) present(block []string, keys ...string) (paths [][]string) {
	for _, key := range keys {
		path := append(slices.Clip(block), key)
		if _, has := amend.Lookup(in.Text, path...); has {
			paths = append(paths, path)
		}
	}
	return paths
}

// outermost has each path once, and none that lies within another.
func outermost(paths [][]string) (kept [][]string) {
	spelt := func(path []string) string { return strings.Join(path, "\n") + "\n" }
	for i, path := range paths {
		isInner := slices.ContainsFunc(paths, func(other []string) bool {
			return len(other) < len(path) && strings.HasPrefix(spelt(path), spelt(other))
		})
		if !isInner && slices.IndexFunc(paths, func(other []string) bool { return slices.Equal(other, path) }) == i {
			kept = append(kept, path)
		}
	}
	return kept
}
