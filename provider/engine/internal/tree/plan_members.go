package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// memberChanges is what happens to a collection, apart from changes inside its members.
type memberChanges struct{ added, removed, reordered bool }

func (c memberChanges) differ() bool      { return c.added || c.removed || c.reordered }
func (c memberChanges) onlyRemoved() bool { return c.removed && !c.added && !c.reordered }

func (p *Planner) entries(n *Node, config, prior Value, where position) (planned Value, changes memberChanges) {
	fields := make(map[string]Value, len(config.Fields))
	imported := p.Imported
	for _, key := range config.sortedKeys() {
		inner := where
		inner.at, inner.inCollection = where.at.key(key), true
		// An entry that an imported map lacks is no value that reads leave out.
		p.Imported = imported && (prior.Fields[key].Known() || p.adopts(prior))
		fields[key] = p.value(n.Elem, config.Fields[key], prior.Fields[key], inner)
		p.Imported = imported
	}
	for key := range prior.Fields {
		_, kept := config.Fields[key]
		changes.removed = changes.removed || !kept
	}
	return ObjectOf(fields), changes
}

func (p *Planner) items(n *Node, config, prior Value, where position) (planned Value, changes memberChanges) {
	partners := pairEdited(n, config.Items, prior.Items)
	open := !pairsForGood(n, config, prior)
	items := make([]Value, len(config.Items))
	imported := p.Imported
	for i, item := range config.Items {
		inner := position{at: where.at.index(i), fresh: where.fresh || partners[i] < 0 || open, inCollection: true}
		// A new element is no missing value of an import.
		p.Imported = imported && (partners[i] >= 0 || p.adopts(prior))
		items[i] = p.value(n.Elem, item, prior.item(partners[i]), inner)
		p.Imported = imported
	}
	if open {
		// Any element may turn out to be a new one.
		visit(n, config, func(below *Node, v Value, _ Place) {
			p.noteChange(below, below.Replaces && !v.Null() && !p.adopts(prior))
		})
	}
	return ListOf(items), memberChanges{
		added: slices.Contains(partners, -1), removed: len(partners.unpaired(len(prior.Items))) > 0,
		// An import took the API's order, which the configuration need not share.
		reordered: n.Type == decl.List && !partners.inOrder() && (n.Ordered || prior.Configured),
	}
}

// pairsForGood reports whether the elements keep their partners, whatever their unknown values turn out to be.
func pairsForGood(n *Node, config, prior Value) bool {
	if !config.HasUnknown() {
		return true
	}
	key := keyOf(n, config.Items, prior.Items)
	if key == nil || n.Type == decl.Set {
		return false
	}
	seen := map[string]bool{}
	for _, item := range config.Items {
		name := item.Fields[key.Name]
		if !name.Known() || seen[spellingOf(key, name.Text)] {
			return false
		}
		seen[spellingOf(key, name.Text)] = true
	}
	return true
}
