package sample

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// comfortableLength is what a pattern's repeats are stretched to, limits allowing.
const comfortableLength = 7

// matching lists strings that are built from a pattern and aim at its length limits.
func matching(limits description.Limits, seed int) []string {
	tree, err := syntax.Parse(limits.Pattern, syntax.Perl)
	if err != nil || limits.Pattern == "" {
		return nil
	}
	var candidates []string
	const branchesTried = 8
	for branch := range branchesTried {
		shortest := (&speller{branch: branch}).spell(tree)
		spare := size(limits, comfortableLength) - utf8.RuneCountInString(shortest)
		for _, s := range []*speller{{branch, spare, seed}, {branch, 0, seed}} {
			text := s.spell(tree)
			// A pattern without anchors allows anything around what it matches.
			length := utf8.RuneCountInString(text)
			padding := strings.Repeat("x", max(size(limits, length)-length, 0))
			candidates = append(candidates, text, text+padding, padding+text)
		}
	}
	return slices.DeleteFunc(candidates, func(text string) bool { return text == "" })
}

type speller struct {
	// branch picks among alternatives, and spare is how many characters repeats may add.
	branch, spare int
	// seed is used up, digit by digit, by the choices on the way.
	seed int
}

func (s *speller) spell(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		return s.pick(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return s.pick([]rune{'a', 'z'})
	case syntax.OpAlternate:
		return s.spell(re.Sub[(s.branch+s.choose(len(re.Sub)))%len(re.Sub)])
	case syntax.OpStar:
		return s.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		return s.repeat(re.Sub[0], 1, -1)
	case syntax.OpQuest:
		return s.repeat(re.Sub[0], 0, 1)
	case syntax.OpRepeat:
		return s.repeat(re.Sub[0], re.Min, re.Max)
	}
	var text strings.Builder
	for _, sub := range re.Sub {
		text.WriteString(s.spell(sub))
	}
	return text.String()
}

func (s *speller) repeat(re *syntax.Regexp, least, most int) string {
	var text strings.Builder
	for range least {
		text.WriteString(s.spell(re))
	}
	for count := least; count != most && s.spare > 0; count++ {
		cost := utf8.RuneCountInString((&speller{branch: s.branch}).spell(re))
		if cost > s.spare {
			break
		}
		s.spare -= cost
		more := s.spell(re)
		if more == "" {
			break
		}
		text.WriteString(more)
	}
	return text.String()
}

func (s *speller) choose(among int) int {
	choice := s.seed % among
	s.seed /= among
	return choice
}

// pick takes a readable character from a class, given as pairs of bounds.
func (s *speller) pick(class []rune) string {
	var members []rune
	for _, group := range []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "1234567890", "-_."} {
		for _, r := range group {
			for bounds := range slices.Chunk(class, 2) {
				if bounds[0] <= r && r <= bounds[1] {
					members = append(members, r)
				}
			}
		}
		if len(members) > 0 {
			return string(members[s.choose(len(members))])
		}
	}
	for bounds := range slices.Chunk(class, 2) {
		for r := bounds[0]; r <= bounds[1] && len(members) < 26; r++ {
			if unicode.IsPrint(r) {
				members = append(members, r)
			}
		}
	}
	if len(members) == 0 {
		return string(class[:min(len(class), 1)])
	}
	return string(members[s.choose(len(members))])
}
