package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

const (
	memoryKey = "tfsmith"
	// noteKey holds a planNote from a plan to its apply, and never reaches state.
	noteKey = "tfsmith_plan"
)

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
	Keys       map[place]string   `json:"keys,omitempty"`
	Varying    []place            `json:"varying,omitempty"`
	// TracksSecrets says that Echoes records which write-only values have been sent.
	TracksSecrets bool `json:"tracks_secrets,omitempty"`
	// AdoptedAt is when the object was adopted, in Unix milliseconds. Superseded says
	// that, at the last refresh, another entry of the state had adopted it later.
	AdoptedAt  int64 `json:"adopted_at,omitempty"`
	Superseded bool  `json:"superseded,omitempty"`
	// Parent holds, by attribute path, what is needed to list the parent.
	Parent map[string]string `json:"parent,omitempty"`
}

// privateState is the framework's, whose own type cannot be imported.
type privateState interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

func loadPrivate[T memory | planNote](ctx context.Context, private privateState, key string) (T, error) {
	var m T
	data, _ := private.GetKey(ctx, key) // fails only for a reserved key
	if data == nil {
		return m, nil
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return m, fmt.Errorf("the object's private state is damaged (%w); remove the object from state and import it", err)
	}
	return m, nil
}

func (m memory) store(ctx context.Context, private privateState) diag.Diagnostics {
	return append(private.SetKey(ctx, memoryKey, []byte(jsonText(m))), private.SetKey(ctx, noteKey, nil)...)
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
		edit(at, func(e *marks) { e.readBack = echo })
	}
	for at, extras := range m.Extras {
		edit(at, func(e *marks) { e.added = extras })
	}
	for at, id := range m.Referents {
		edit(at, func(e *marks) { e.referent = id })
	}
	for at, key := range m.Keys {
		edit(at, func(e *marks) { e.apiKey = key })
	}
	for _, at := range m.Varying {
		edit(at, func(e *marks) { e.varies = true })
	}
	return rewrite(t.root, state, "", func(n *node, v value, at place) value {
		return inStoredOrder(n, v).withMarks(all[at])
	})
}

// remembering returns the memory with the marks of a state in place of its own.
func (t *resourceType) remembering(state value, m memory) memory {
	m.SchemaVersion, m.Configured, m.Varying, m.Keys = t.decl.Version, nil, nil, map[place]string{}
	m.Echoes, m.Extras, m.Referents = map[place]string{}, map[place][]string{}, map[place]string{}
	rewrite(t.root, state, "", func(n *node, v value, at place) value {
		if v.configured && !n.local && (n.Mode == Optional || !n.isScalar() || n.secret) {
			m.Configured = append(m.Configured, at)
		}
		if v.readBack != "" {
			m.Echoes[at] = v.readBack
		}
		if len(v.added) > 0 {
			m.Extras[at] = v.added
		}
		if v.referent != "" {
			m.Referents[at] = v.referent
		}
		if v.apiKey != "" {
			m.Keys[at] = v.apiKey
		}
		if v.varies {
			m.Varying = append(m.Varying, at)
		}
		return inStoredOrder(n, v)
	})
	return m
}

// inStoredOrder gives the members of a set indexes that survive Terraform's sorting.
func inStoredOrder(n *node, v value) value {
	if n.Type != Set {
		return v
	}
	type printed struct {
		text string
		item value
	}
	sorted := make([]printed, len(v.items))
	for i, item := range v.items {
		sorted[i] = printed{canonical(n.element, item), item}
	}
	slices.SortStableFunc(sorted, func(a, b printed) int { return strings.Compare(a.text, b.text) })
	v.items = make([]value, len(sorted))
	for i, member := range sorted {
		v.items[i] = member.item
	}
	return v
}
