package plugin

import (
	"encoding/json"
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The keys of Private.
const (
	StateKey = "tfsmith"
	NoteKey  = "tfsmith_plan"
)

// Private is an object's private data, as the plugin framework stores it: JSON in base64, by key.
type Private struct {
	// State is a lifecycle.PrivateState.
	State []byte `json:"tfsmith,omitempty"`
	// Note is a tree.PlanNote. It goes from a plan to its apply, and never reaches state.
	Note []byte `json:"tfsmith_plan,omitempty"`
}

func ParsePrivate(data []byte) (p Private) {
	_ = json.Unmarshal(data, &p) // another provider's data has none of our keys, whatever its form
	return p
}

func (p Private) Bytes() []byte {
	if p.State == nil && p.Note == nil {
		return nil
	}
	data, _ := json.Marshal(p) // bytes always encode
	return data
}

// privateOf marks data that lacks our key as another provider's.
func privateOf(data []byte) Private {
	p := ParsePrivate(data)
	if len(data) > 0 && p.State == nil {
		p.State = packed(lifecycle.InheritedState())
	}
	return p
}

func packed[T lifecycle.PrivateState | tree.PlanNote](part T) []byte { return []byte(jsonv.Text(part)) }

// unpacked gives absent if nothing is stored.
func unpacked[T lifecycle.PrivateState | tree.PlanNote](data []byte, absent T) (part T, _ error) {
	if data == nil {
		return absent, nil
	}
	if err := json.Unmarshal(data, &part); err != nil {
		return part, fmt.Errorf("the object's private state is damaged (%w); remove the object from state and import it", err)
	}
	return part, nil
}
