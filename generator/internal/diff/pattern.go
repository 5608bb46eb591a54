package diff

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
)

// mostStates bounds the search, since the states of a pattern can grow exponentially.
const mostStates = 5000

// matchesAllOf reports whether wide is known to match every text that narrow matches. It runs both
// on all texts at once, with one character for each range that the two treat alike.
func matchesAllOf(wide, narrow string) bool {
	w, n := compileSearch(wide), compileSearch(narrow)
	if w == nil || n == nil {
		return wide == ""
	}
	type pair struct{ wide, narrow []uint32 }
	alphabet := slices.Compact(slices.Sorted(slices.Values(append(w.bounds(), n.bounds()...))))
	queue, seen := []pair{{[]uint32{uint32(w.Start)}, []uint32{uint32(n.Start)}}}, map[string]bool{}
	for where := syntax.EmptyBeginText; len(queue) > 0; queue, where = queue[1:], 0 {
		at := queue[0]
		if len(seen) > mostStates || n.accepts(at.narrow, where) && !w.accepts(at.wide, where) {
			return false
		}
		inWide, inNarrow := w.closure(at.wide, where), n.closure(at.narrow, where)
		for _, r := range alphabet {
			next := pair{w.step(inWide, r), n.step(inNarrow, r)}
			if key := fmt.Sprint(next); !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return true
}

// search is a pattern that may match anywhere in a text.
type search struct{ *syntax.Prog }

// compileSearch gives nil for a pattern that is wrong, or that looks at lines or words.
func compileSearch(pattern string) *search {
	parsed, err := syntax.Parse(`(?s:.*)(?:`+pattern+`)(?s:.*)`, syntax.Perl)
	if err != nil {
		return nil
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil || slices.ContainsFunc(program.Inst, func(i syntax.Inst) bool {
		return i.Op == syntax.InstEmptyWidth && syntax.EmptyOp(i.Arg)&^(syntax.EmptyBeginText|syntax.EmptyEndText) != 0
	}) {
		return nil
	}
	return &search{program}
}

// bounds has the first character of each range.
func (s *search) bounds() []rune {
	all := []rune{0}
	for _, i := range s.Inst {
		for _, r := range i.Rune {
			all = append(all, r, min(r+1, unicode.MaxRune))
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				all = append(all, other, other+1)
			}
		}
	}
	return all
}

// closure has the instructions that the states reach without a character.
func (s *search) closure(states []uint32, where syntax.EmptyOp) (reached []syntax.Inst) {
	seen := map[uint32]bool{}
	for queue := slices.Clone(states); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch i := s.Inst[queue[0]]; i.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			queue = append(queue, i.Out, i.Arg)
		case syntax.InstCapture, syntax.InstNop:
			queue = append(queue, i.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(i.Arg)&^where == 0 {
				queue = append(queue, i.Out)
			}
		default:
			reached = append(reached, i)
		}
	}
	return reached
}

func (s *search) accepts(states []uint32, where syntax.EmptyOp) bool {
	return slices.ContainsFunc(s.closure(states, where|syntax.EmptyEndText), func(i syntax.Inst) bool { return i.Op == syntax.InstMatch })
}

func (s *search) step(from []syntax.Inst, r rune) (states []uint32) {
	for _, i := range from {
		if i.MatchRune(r) {
			states = append(states, i.Out)
		}
	}
	slices.Sort(states)
	return slices.Compact(states)
}
