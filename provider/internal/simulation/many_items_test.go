package simulation

import (
	"fmt"
	"slices"
	"strings"
)

// item is one object at the server of the world with many objects.
type item struct {
	kind resourceKind
	id   string
	// values is nil until the task that makes the item has ended.
	values object
	// position orders lists.
	position int
	// owner is the instance that made or imported it, or empty for somebody else's.
	owner     string
	formerIDs []string
	// nextID is the one that a task is about to give it.
	nextID string
	// busy says that a task is at work on it.
	busy bool
	// unanswered is the kind of its latest write, if the provider has no way to learn what came of that.
	unanswered call
}

func (it *item) String() string { return string(it.kind) + " " + it.id }

func (it *item) isKnownAs(id string) bool {
	return id != "" && (it.id == id || it.nextID == id || slices.Contains(it.formerIDs, id))
}

type items []*item

func (all items) String() string {
	var parts []string
	for _, it := range all {
		if !it.isFiller() {
			parts = append(parts, fmt.Sprintf("%s %s", it, show(it.values)))
		}
	}
	return fmt.Sprintf("%s; %d fillers", strings.Join(parts, ", "), len(all)-len(parts))
}

// filler starts the names of the items that only make a list longer.
const filler = "filler"

func (it *item) isFiller() bool { return strings.HasPrefix(asText(it.values["name"]), filler) }

func (all items) where(test func(*item) bool) items {
	return slices.DeleteFunc(slices.Clone(all), func(it *item) bool { return !test(it) })
}

// visible gives what reads show of one kind, in the order of its list.
func (all items) visible(k resourceKind) items {
	shown := all.where(func(it *item) bool { return it.kind == k && it.values != nil })
	slices.SortStableFunc(shown, func(a, b *item) int { return a.position - b.position })
	return shown
}

// find is nil if no read shows such an item.
func (all items) find(k resourceKind, id string) *item {
	for _, it := range all.visible(k) {
		if it.id == id {
			return it
		}
	}
	return nil
}

func (all items) ids() (ids []string) {
	for _, it := range all {
		ids = append(ids, it.id)
	}
	return ids
}

func (all items) snapshot() items {
	copies := items{}
	for _, it := range all {
		copies = append(copies, new(*it))
	}
	return copies
}
