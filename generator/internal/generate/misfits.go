package generate

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// This file tells the errors that a change of the API has caused from mistakes. An error is the API's doing
// if the spec has changed since the last generation, and the word at which it stands has not.

// word is a key, a value or an item of a list in a mapping.
type word struct {
	keys  []string
	text  string
	isKey bool
	pos   diag.Pos
	// id has no index in it, so that it outlasts edits of the list.
	id string
}

// wordsOf lists a word with an anchor at each place that uses it.
func wordsOf(path string, text []byte) (all []word) {
	var visit func(node *source.Node, keys []string, place string, isItem bool)
	visit = func(node *source.Node, keys []string, place string, isItem bool) {
		if isItem || node.Kind != source.Map && node.Kind != source.List {
			all = append(all, word{keys, node.Text, false, node.Pos(), digest(place + "=" + node.Text)[:6]})
		}
		for i, item := range node.Items {
			visit(item, append(slices.Clip(keys), strconv.Itoa(i)), place, true)
		}
		for _, member := range node.Members {
			below, name := append(slices.Clip(keys), member.Key.Text), place+"\n"+member.Key.Text
			all = append(all, word{below, member.Key.Text, true, member.Key.Pos(), digest(name)[:6]})
			visit(member.Value, below, name, false)
		}
	}
	if root, err := source.Parse(path, text); err == nil {
		visit(root, nil, "", false)
	}
	return all
}

func digest(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}

// entry is the top-level entry that has the word, such as resources.shelf.
func (w word) entry() string {
	if w.keys[0] == "provider" {
		return w.keys[0]
	}
	return w.keys[0] + "." + w.keys[1]
}

// part is what has to go with the word. It is nil where the block or the call would be another without it.
func (w word) part() []string {
	keys, last := w.keys, len(w.keys)-1
	switch {
	case last < 1:
		return nil
	case keys[0] == "schemas" || keys[0] == "provider" && (keys[1] == "fallbacks" || keys[1] == "ignores"):
		return keys
	case mapping.KindOf(keys[0]) == "" || last < 2:
		return nil
	case keys[2] == "rules" && last > 2:
		return keys[:4]
	}
	return partOfBlock(keys)
}

func partOfBlock(keys []string) []string {
	last := len(keys) - 1
	within := func(names ...string) bool {
		return slices.ContainsFunc(keys[2:], func(key string) bool { return slices.Contains(names, key) })
	}
	switch {
	case last > 2 && slices.Contains([]string{"status.attribute", "lookup.attribute", "parent.resource", "reference.resource"}, keys[last-1]+"."+keys[last]):
		return keys[:last]
	case keys[2] == "schema" || last > 3 && slices.Contains([]string{"body", "params"}, keys[last-1]):
		return keys
	case isFurtherCall(keys) && within("when", "from", "into", "changed", "each_added", "each_removed"):
		return keys[:4]
	case within("create", "read", "update", "delete", "list", "call", "open", "renew", "close", "poll", "suspend", "resume", "identity", "api", "path", "method"):
		return nil
	}
	return keys
}

// isFurtherCall reports a place in one of a step's calls that its block can do without.
func isFurtherCall(keys []string) bool {
	if len(keys) < 5 || !slices.Contains([]string{"create", "read", "update", "delete"}, keys[2]) {
		return false
	}
	_, err := strconv.Atoi(keys[3])
	return err == nil && !mapping.Placed{Keys: keys[:4]}.IsMain()
}

// isRecorded reports a word that a change of the API may make wrong.
func (w word) isRecorded() bool {
	return w.part() != nil || len(w.keys) > 2 && mapping.KindOf(w.keys[0]) != ""
}

// recordOf is what a snapshot keeps of a mapping.
func recordOf(path string, text []byte) map[string]string {
	ids := map[string][]string{}
	for _, w := range wordsOf(path, text) {
		if w.isRecorded() {
			ids[w.entry()] = append(ids[w.entry()], w.id)
		}
	}
	return joined(ids)
}

// joined puts each list on one line of the snapshot.
func joined(lists map[string][]string) map[string]string {
	lines := map[string]string{}
	for key, all := range lists {
		lines[key] = strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), " ")
	}
	return lines
}

// hadWord reports a word that the last generation had.
func (in *Inputs) hadWord(w word) bool {
	return in.last() != nil && w.isRecorded() && (strings.Contains(in.last().Mapping[w.entry()], w.id) || slices.Contains(in.carried, w.id))
}

// didFit reports a word that the last generation had, from another spec. A snapshot from before there was a record only shows dropped operations.
func (in *Inputs) didFit(w word) bool {
	switch last := in.last(); {
	case last == nil || w.part() == nil:
		return false
	case last.SpecFiles == nil:
		return in.dropped != nil
	default:
		return in.hadWord(w) && in.specHasChanged()
	}
}

// blamed leaves out the findings in the lines of a mapping that have worked, while the spec has an error. They may only follow from that.
func (in *Inputs) blamed(found *diag.List) []diag.Diagnostic {
	all := slices.Concat(found.Warnings(), errorsIn(found.Err()))
	if !slices.ContainsFunc(all, func(d diag.Diagnostic) bool { return !d.Warning && d.Pos.File != in.MappingPath }) || in.last() == nil {
		return all
	}
	isNew := map[diag.Pos]bool{}
	for _, w := range wordsOf(in.MappingPath, in.written) {
		isNew[w.pos] = isNew[w.pos] || w.isRecorded() && !in.hadWord(w)
	}
	return slices.DeleteFunc(all, func(d diag.Diagnostic) bool { return d.Pos.File == in.MappingPath && !isNew[d.Pos] })
}

// followErrors respells or takes out the words at which the API has caused errors. It reports whether it has changed any.
func (in *Inputs) followErrors(d *draft, errs diag.Errors, respelt map[string]string) (hasChanged bool) {
	words := wordsOf(in.MappingPath, d.blanked)
	var removed [][]string
	earlier := len(in.misfits)
	for _, w := range slices.Backward(words) {
		problem := problemAt(w, words, errs)
		if problem == "" || !in.didFit(w) || slices.ContainsFunc(removed, func(part []string) bool { return startsWith(w.keys, part) }) {
			continue
		}
		if name := respelt[w.id]; name != "" && name != w.text {
			hasChanged = d.respell(w, name) == nil || hasChanged
		} else if d.remove(w.part()) == nil {
			hasChanged, removed = true, append(removed, w.part())
			in.misfits = append(in.misfits, diff.Misfit{ID: w.id, Keys: w.part(), Name: w.text, Block: in.blockAt(w.keys), Problem: problem})
		}
	}
	slices.Reverse(in.misfits[earlier:])
	return hasChanged
}

// problemAt is empty for a word that several blocks share, while some of them still have a use for it.
func problemAt(w word, words []word, errs diag.Errors) string {
	here := slices.DeleteFunc(slices.Clone(errs), func(d diag.Diagnostic) bool { return d.Pos != w.pos })
	if len(here) == 0 {
		return ""
	}
	users := map[string]bool{}
	for _, other := range words {
		if other.pos == w.pos && other.part() != nil {
			users[other.entry()] = true
		}
	}
	if len(here) < len(users) {
		return ""
	}
	return w.pos.String() + ": " + here[0].Message
}

func (d *draft) respell(w word, name string) error {
	return d.edit(func(text []byte) ([]byte, error) {
		if w.isKey {
			return amend.Rename(text, name, w.keys...)
		}
		return amend.Apply(text, amend.Edit{Path: w.keys, Value: amend.Quote(name)})
	})
}
