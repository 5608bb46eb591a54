package generate

import (
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
)

// This file finds the warnings that a change of the API has caused. A line that the spec never bore out may be right, since specs
// leave much out. One that it has ceased to bear out most likely no longer works.

// warnedWord is a word of the mapping with the warning that stands at it.
type warnedWord struct {
	word
	warning diag.Diagnostic
}

// warnedWords also gives all words.
func (in *Inputs) warnedWords() (warned []warnedWord, words []word) {
	if in.warnings == nil {
		return nil, nil
	}
	words = slices.DeleteFunc(wordsOf(in.MappingPath, in.parsed), func(w word) bool { return !w.isRecorded() })
	for _, w := range words {
		if i := slices.IndexFunc(in.warnings, func(d diag.Diagnostic) bool { return d.Pos == w.pos }); i >= 0 {
			warned = append(warned, warnedWord{w, in.warnings[i]})
		}
	}
	return warned, words
}

// warnedIDs is what a snapshot keeps of the warnings.
func (in *Inputs) warnedIDs() (ids []string) {
	warned, _ := in.warnedWords()
	for _, w := range warned {
		ids = append(ids, w.id)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func (in *Inputs) isNewlyWarned(w word) bool {
	return in.hadWord(w) && !slices.Contains(in.last().Warned, w.id) && in.specHasChanged()
}

// isInert reports a word that does no harm once the API lacks what it names, or whose harm the schema shows.
func (w word) isInert() bool {
	return len(w.keys) < 3 || slices.ContainsFunc(w.keys[1:], func(key string) bool {
		return slices.Contains([]string{"keep", "example", "rules", "fallbacks"}, key)
	})
}

// list is the path of the list that has the word as a plain value, or else the word's own.
func (w word) list() []string {
	last := len(w.keys) - 1
	if _, err := strconv.Atoi(w.keys[last]); err == nil && !w.isKey && w.text != "" {
		return w.keys[:last]
	}
	return w.keys
}

// failing lists the lines that have worked until now, with their warnings. A list of values works while one of them does.
func (in *Inputs) failing() (lines []diff.Misfit, warnings []diag.Diagnostic) {
	warned, words := in.warnedWords()
	for _, w := range warned {
		hasSoundValue := len(w.list()) < len(w.keys) && slices.ContainsFunc(words, func(other word) bool {
			return !other.isKey && slices.Equal(other.list(), w.list()) && !slices.ContainsFunc(warned, func(bad warnedWord) bool { return bad.pos == other.pos })
		})
		if w.isInert() || hasSoundValue || !in.isNewlyWarned(w.word) {
			continue
		}
		isTold := slices.Contains(warnings, w.warning) || slices.ContainsFunc(lines, func(m diff.Misfit) bool { return slices.Equal(m.Keys, w.list()) })
		if warnings = append(warnings, w.warning); !isTold {
			lines = append(lines, diff.Misfit{ID: w.id, Keys: w.list(), Name: w.text, Block: in.blockAt(w.keys), Stays: true,
				Problem: in.writtenAt(w.word).String() + ": " + w.warning.Message})
		}
	}
	return lines, warnings
}

// writtenAt is a word's place in the file, from which remedies may have moved it.
func (in *Inputs) writtenAt(w word) diag.Pos {
	for _, written := range wordsOf(in.MappingPath, in.written) {
		if written.id == w.id {
			return written.pos
		}
	}
	return w.pos
}

// toLog leaves out the warnings that the report has, and those that may only come of taking dropped calls out.
func (in *Inputs) toLog(all []diag.Diagnostic) []diag.Diagnostic {
	_, withheld := in.failing()
	if in.dropped != nil {
		warned, _ := in.warnedWords()
		for _, w := range warned {
			if in.isNewlyWarned(w.word) {
				withheld = append(withheld, w.warning)
			}
		}
	}
	return slices.DeleteFunc(all, func(d diag.Diagnostic) bool { return slices.Contains(withheld, d) })
}
