package description

import (
	"encoding/json"
	"strings"
)

// FailureKind is what tfsmith verify has to know of an error or a warning. Most have none.
type FailureKind string

const (
	// Exists is a create that was not made, since its address is taken.
	Exists FailureKind = "exists"
	// Overwritten is a create that answered with an object that was there before.
	Overwritten FailureKind = "overwritten"
	// Lost is a create whose outcome is unknown, so that an object may exist which is not in state.
	Lost FailureKind = "lost"
	// WriteFailed is the warning of a create that ended well, though one of its writes did not.
	WriteFailed FailureKind = "write_failed"
	// NotCleared is an update that was made but for some removals.
	NotCleared FailureKind = "not_cleared"
	// StillRead is a delete that was accepted, after which reads go on showing the object.
	StillRead FailureKind = "still_read"
	// ReadRefused is a delete that was accepted, after which reads are refused.
	ReadRefused FailureKind = "read_refused"
)

// Failure is a kind, with the places of the values that it concerns.
type Failure struct {
	Kind   FailureKind `json:"kind"`
	Places []string    `json:"places,omitempty"`
}

// separator is a control character, which JSON never holds as it is.
const separator = "\x1e"

// Mark is a text to put into a diagnostic's detail, which is all that both the protocol and the CLI pass on.
func (f Failure) Mark() string {
	text, _ := json.Marshal(f) // strings always encode
	return separator + string(text) + separator
}

// CutMark takes the last mark out of a detail.
func CutMark(detail string) (rest string, f Failure) {
	parts := strings.Split(detail, separator)
	mark := len(parts) - 2
	if mark < 1 || json.Unmarshal([]byte(parts[mark]), &f) != nil {
		return detail, Failure{}
	}
	return strings.Join(parts[:mark], separator) + parts[mark+1], f
}
