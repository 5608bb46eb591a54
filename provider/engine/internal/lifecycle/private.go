package lifecycle

import (
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
)

// PrivateState is an object's private state. Its places are those of the state's values.
type PrivateState struct {
	// Format is zero for what an earlier release or another provider wrote.
	Format int `json:"format,omitempty"`
	unnumbered
	// SchemaVersion is the version in whose names the places are written.
	SchemaVersion int64 `json:"schema_version,omitempty"`
	// Imported is set from an import until the first apply, and AwaitsFirstRead until the first read.
	Imported        bool `json:"imported,omitempty"`
	AwaitsFirstRead bool `json:"unread,omitempty"`
	// Inherited is set on state that another provider wrote, until the first read.
	Inherited bool `json:"inherited,omitempty"`
	// Anonymous says that it came with no private state at all, as ours once did after the failed destroy of a tainted object.
	Anonymous  bool                    `json:"anonymous,omitempty"`
	Configured []tree.Place            `json:"configured,omitempty"`
	ReadBacks  map[tree.Place]string   `json:"echoes,omitempty"`
	Added      map[tree.Place][]string `json:"extras,omitempty"`
	Referents  map[tree.Place]string   `json:"referents,omitempty"`
	Keys       map[tree.Place]string   `json:"keys,omitempty"`
	Varying    []tree.Place            `json:"varying,omitempty"`
	// AdoptedAt is when the object was adopted, in Unix milliseconds. Superseded says
	// that, at the last refresh, another entry of the state had adopted it later.
	AdoptedAt  int64 `json:"adopted_at,omitempty"`
	Superseded bool  `json:"superseded,omitempty"`
	// Unfinished has the name of each call that a failed update still owes.
	Unfinished []string `json:"unfinished,omitempty"`
	// Undeleted has the name of each call that a failed destroy still owes, after one that was accepted.
	Undeleted []string `json:"undeleted,omitempty"`
	// Successor marks the private state of a plan from nothing, with which the CLI also destroys a tainted object.
	Successor bool `json:"successor,omitempty"`
	// Pending is work that may have gone on after a failure.
	Pending *PendingWork `json:"pending,omitempty"`
	// Parent holds, by attribute path, what is needed to list the parent.
	Parent map[string]string `json:"parent,omitempty"`
}

// withMarks attaches the marks in private state to the values of a state.
func (t *ResourceType) withMarks(state tree.Value, m PrivateState) tree.Value {
	all := map[tree.Place]tree.Marks{}
	edit := func(at tree.Place, change func(*tree.Marks)) {
		if m.SchemaVersion < t.Decl.Version {
			at = tree.Place(upgrade.Path(upgrade.Between(t.Decl.Upgrades, m.SchemaVersion, t.Decl.Version), string(at)))
		}
		entry := all[at]
		change(&entry)
		all[at] = entry
	}
	for _, at := range m.Configured {
		edit(at, func(e *tree.Marks) { e.Configured = true })
	}
	for at, readBack := range m.ReadBacks {
		edit(at, func(e *tree.Marks) { e.LoadReadBack(readBack) })
	}
	for at, added := range m.Added {
		edit(at, func(e *tree.Marks) { e.Added = added })
	}
	for at, id := range m.Referents {
		edit(at, func(e *tree.Marks) { e.Referent = id })
	}
	for at, key := range m.Keys {
		edit(at, func(e *tree.Marks) { e.ApiKey = key })
	}
	for _, at := range m.Varying {
		edit(at, func(e *tree.Marks) { e.Varies = true })
	}
	return tree.Rewrite(t.Root, state, "", func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		return tree.InStoredOrder(n, v).WithMarks(all[at])
	})
}

// PrivateStateOf returns private state with the marks of a state in place of its own.
func (t *ResourceType) PrivateStateOf(state tree.Value, m PrivateState) PrivateState {
	m.Format, m.unnumbered, m.Successor = privateFormat, unnumbered{}, false
	m.SchemaVersion, m.Configured, m.Varying, m.Keys = t.Decl.Version, nil, nil, map[tree.Place]string{}
	m.ReadBacks, m.Added, m.Referents = map[tree.Place]string{}, map[tree.Place][]string{}, map[tree.Place]string{}
	tree.Rewrite(t.Root, state, "", func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		if v.Configured && !n.Local && (n.Mode == decl.Optional || !n.IsScalar() || n.Secret) {
			m.Configured = append(m.Configured, at)
		}
		if stored := v.StoredReadBack(); stored != "" {
			m.ReadBacks[at] = stored
		}
		if len(v.Added) > 0 {
			m.Added[at] = v.Added
		}
		if v.Referent != "" {
			m.Referents[at] = v.Referent
		}
		if v.ApiKey != "" {
			m.Keys[at] = v.ApiKey
		}
		if v.Varies {
			m.Varying = append(m.Varying, at)
		}
		return tree.InStoredOrder(n, v)
	})
	return m
}
