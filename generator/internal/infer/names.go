package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// wish is a block that needs a name. Its words go from the most general to its own.
type wish struct {
	name  *string
	words []string
}

var routingSegment = regexp.MustCompile(`^(api|apis|rest|v\d+([a-z_]+\d*)*(_\d+)*|json|get|show|info|inspect|list)$`)

// nameWords spells the fixed segments of a path.
func nameWords(path string, many bool) []string {
	segments := strings.Split(shape.Template(path), "/")
	var words []string
	for i, segment := range segments {
		word := strings.Join(shape.Words(strings.ReplaceAll(segment, "{}", "")), "_")
		if word == "" || routingSegment.MatchString(word) && (len(words) > 0 || i < len(segments)-1) {
			continue
		}
		if i+1 < len(segments) && strings.Contains(segments[i+1], "{}") {
			word = shape.Singular(word)
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		words = []string{"root"}
	}
	if last := &words[len(words)-1]; many && shape.Singular(*last) == *last {
		*last += "_list"
	}
	return words
}

// grant gives each wish the shortest tail of its words that no other has. One that already has a name keeps it.
func grant(wishes []wish) {
	taken := map[string]bool{}
	for _, w := range wishes {
		taken[*w.name] = true
	}
	tail := func(w wish, length int) string {
		name := shape.Snake(strings.Join(slices.Compact(slices.Clone(w.words[max(0, len(w.words)-length):])), "_"))
		return strings.TrimPrefix(name[max(0, len(name)-100):], "_")
	}
	const longest = 6
	for length := 1; length <= longest; length++ {
		wanted := map[string][]wish{}
		for _, w := range wishes {
			if *w.name == "" {
				wanted[tail(w, length)] = append(wanted[tail(w, length)], w)
			}
		}
		for name, rivals := range wanted {
			// Of several, the one with no more words to add takes the name.
			exhausted := slices.DeleteFunc(slices.Clone(rivals), func(w wish) bool { return len(w.words) > length })
			if len(rivals) > 1 {
				rivals = exhausted
			}
			if len(rivals) > 0 && !taken[name] && shape.IsSnake(name) {
				*rivals[0].name, taken[name] = name, true
			}
		}
	}
	for _, w := range wishes {
		for n := 2; *w.name == ""; n++ {
			if name := shape.Snake(tail(w, longest) + "_" + strconv.Itoa(n)); !taken[name] {
				*w.name, taken[name] = name, true
			}
		}
	}
}
