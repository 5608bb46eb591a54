package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

const memoryKey = "tfsmith"

// memory is an object's private state. Its places are those of the state's values.
type memory struct {
	// SchemaVersion is the version in whose names the places are written.
	SchemaVersion int64 `json:"schema_version,omitempty"`
	// Imported is set from an import until the first apply, and Unread until the first read.
	Imported   bool               `json:"imported,omitempty"`
	Unread     bool               `json:"unread,omitempty"`
	Configured []place            `json:"configured,omitempty"`
	Echoes     map[place]string   `json:"echoes,omitempty"`
	Extras     map[place][]string `json:"extras,omitempty"`
	Referents  map[place]string   `json:"referents,omitempty"`
	// Parent holds, by attribute path, what is needed to list the parent.
	Parent map[string]string `json:"parent,omitempty"`
}

// privateState is the framework's, whose own type cannot be imported.
type privateState interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

func loadMemory(ctx context.Context, private privateState) (memory, error) {
	var m memory
	data, _ := private.GetKey(ctx, memoryKey) // fails only for a reserved key
	if data == nil {
		return m, nil
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return m, fmt.Errorf("the object's private state is damaged (%w); remove the object from state and import it", err)
	}
	return m, nil
}

func (m memory) store(ctx context.Context, private privateState) diag.Diagnostics {
	return private.SetKey(ctx, memoryKey, []byte(jsonText(m)))
}

// marked attaches the memory to the values of a state.
func (t *resourceType) marked(state value, m memory) value {
	all := map[place]marks{}
	edit := func(at place, change func(*marks)) {
		if m.SchemaVersion < t.decl.Version {
			at = place(t.upgradePath(m.SchemaVersion, string(at)))
		}
		entry := all[at]
		change(&entry)
		all[at] = entry
	}
	for _, at := range m.Configured {
		edit(at, func(e *marks) { e.configured = true })
	}
	for at, echo := range m.Echoes {
		edit(at, func(e *marks) { e.echo = echo })
	}
	for at, extras := range m.Extras {
		edit(at, func(e *marks) { e.extras = extras })
	}
	for at, id := range m.Referents {
		edit(at, func(e *marks) { e.referent = id })
	}
	return rewrite(t.root, state, "", func(n *node, v value, at place) value {
		return inStoredOrder(n, v).withMarks(all[at])
	})
}

// remembering returns the memory with the marks of a state in place of its own.
func (t *resourceType) remembering(state value, m memory) memory {
	m.SchemaVersion, m.Configured = t.decl.Version, nil
	m.Echoes, m.Extras, m.Referents = map[place]string{}, map[place][]string{}, map[place]string{}
	rewrite(t.root, state, "", func(n *node, v value, at place) value {
		if v.configured && !n.local && (n.Mode == Optional || !n.isScalar() || n.secret) {
			m.Configured = append(m.Configured, at)
		}
		if v.echo != "" {
			m.Echoes[at] = v.echo
		}
		if len(v.extras) > 0 {
			m.Extras[at] = v.extras
		}
		if v.referent != "" {
			m.Referents[at] = v.referent
		}
		return inStoredOrder(n, v)
	})
	return m
}

// inStoredOrder gives the members of a set indexes that survive Terraform's sorting.
func inStoredOrder(n *node, v value) value {
	if n.Type == Set {
		v.items = slices.SortedStableFunc(slices.Values(v.items), func(a, b value) int {
			return strings.Compare(canonical(n.element, a), canonical(n.element, b))
		})
	}
	return v
}
