package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// storedPath is a path from private state, split into names and bracketed
// members. It is nil once what it led to is gone.
type storedPath []string

var storedPathPart = regexp.MustCompile(`\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]|[^.\[]+`)

func splitStoredPath(path string) storedPath { return storedPathPart.FindAllString(path, -1) }

func isMemberPart(part string) bool { return strings.HasPrefix(part, "[") }

func (p storedPath) String() string {
	var text strings.Builder
	for i, part := range p {
		if i > 0 && !isMemberPart(part) {
			text.WriteByte('.')
		}
		text.WriteString(part)
	}
	return text.String()
}

func (p storedPath) startsWith(at []string) bool {
	return len(p) >= len(at) && slices.EqualFunc(p[:len(at)], at, func(part, want string) bool {
		return part == want || want == everyMember && isMemberPart(part)
	})
}

// after gives the path of the same value once a change is made.
func (p storedPath) after(change description.StateChange) storedPath {
	at := strings.Split(change.At, ".")
	if !p.startsWith(at) {
		return p
	}
	end := len(at)
	inside := len(p) > end
	switch change.Do {
	case description.Rename:
		p[end-1] = change.To
	case description.Move:
		return slices.Concat(p[:topOf(at)], strings.Split(change.To, "."), p[end:])
	case description.Remove:
		return nil
	case description.Wrap:
		if inside {
			return slices.Insert(p, end, "[0]")
		}
	case description.Unwrap:
		if inside {
			return slices.Delete(p, end, end+1)
		}
	case description.ToSet, description.ToList, description.ToJSON:
		// Members can no longer be told apart as they were, so the whole stands for them.
		return p[:end]
	}
	return p
}
