package diff

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// CompareUses finds the blocks' operations that the API has dropped or deprecated, and those that others have replaced.
// unmapped has the dropped ones that the mapping's file still names.
func (r *Report) CompareUses(before, after *snapshot.Snapshot, unmapped map[string][]snapshot.Use) {
	gone, routes := map[string][]snapshot.Use{}, map[string]bool{}
	for _, operation := range after.Operations {
		routes[api.Route(operation)] = true
	}
	for _, block := range slices.Sorted(maps.Keys(before.Uses)) {
		for _, use := range r.withoutReplaced(block, before.Uses[block], after.Uses[block]) {
			if !routes[api.Route(use.Operation)] {
				gone[block] = append(gone[block], use)
			}
		}
	}
	for block, uses := range unmapped {
		gone[block] = append(gone[block], uses...)
	}
	causes := sharedCauses(gone)
	for _, block := range slices.Sorted(maps.Keys(gone)) {
		r.dropped(loss{block, gone[block], causes[block], after.Uses[block] != nil, successors(gone[block], after.Operations)})
	}
	r.deprecatedUses(before.Uses, after.Uses)
}

func names(uses []snapshot.Use, operation string) bool {
	return slices.ContainsFunc(uses, func(use snapshot.Use) bool { return api.Route(use.Operation) == api.Route(operation) })
}

// withoutReplaced reports the calls whose step has a new one in their place, and gives the rest.
func (r *Report) withoutReplaced(block string, before, after []snapshot.Use) (rest []snapshot.Use) {
	var was, is []string
	for _, use := range before {
		fresh := slices.DeleteFunc(slices.Clone(after), func(now snapshot.Use) bool { return now.Step != use.Step || names(before, now.Operation) })
		if len(fresh) == 0 || names(after, use.Operation) {
			rest = append(rest, use)
		} else {
			was, is = append(was, use.Operation), append(is, operationsOf(fresh)...)
		}
	}
	if was != nil {
		r.Changes = append(r.Changes, Change{Kind: RequestChanged, Block: block, Message: "now calls " + prose(distinct(is)) + " in place of " + prose(distinct(was))})
	}
	return rest
}

func operationsOf(uses []snapshot.Use) (all []string) {
	for _, use := range uses {
		all = append(all, use.Operation)
	}
	return distinct(all)
}

// sharedCauses gives the same key to all blocks that have lost the same operation.
func sharedCauses(gone map[string][]snapshot.Use) map[string]string {
	causes, blocks := map[string]string{}, slices.Sorted(maps.Keys(gone))
	var join func(block, cause string)
	join = func(block, cause string) {
		causes[block] = cause
		for _, other := range blocks {
			if causes[other] == "" && slices.ContainsFunc(gone[block], func(use snapshot.Use) bool { return names(gone[other], use.Operation) }) {
				join(other, cause)
			}
		}
	}
	for _, block := range blocks {
		if causes[block] == "" {
			join(block, "operations of "+block)
		}
	}
	return causes
}

// loss is the operations that the API has dropped from one block.
type loss struct {
	block string
	gone  []snapshot.Use
	cause string
	// stays says that the block goes on without them.
	stays bool
	// moves has the operations that may have their places.
	moves map[string]string
}

func (l loss) has(steps ...string) bool {
	return slices.ContainsFunc(l.gone, func(use snapshot.Use) bool { return slices.Contains(steps, use.Step) })
}

const (
	sinceDropped  = ", since the API has dropped "
	droppedRemedy = "If other operations have the same objects, write their paths in the mapping"
)

// dropped explains the removal of a block, or adds a break for one that goes on without some calls. What follows from that gets the same cause.
func (r *Report) dropped(l loss) {
	gone := operationsOf(l.gone)
	reason := sinceDropped + prose(gone)
	if l.stays {
		r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool {
			return c.Block == l.block && c.Kind == CallsChanged && slices.ContainsFunc(gone, func(op string) bool { return strings.Contains(c.Message, op+" on ") })
		})
		message := "makes fewer calls"
		if l.has("task") {
			message = "no longer waits for its tasks"
		}
		r.Changes = append(r.Changes, Change{Kind: CallDropped, Breaking: true, Block: l.block, Message: message + reason})
	}
	for i, c := range r.Changes {
		switch {
		case l.removes(c):
			c.Message += reason
		case c.misfit != nil && l.leavesIdle(*c.misfit):
			c.Breaking = true
		case !l.stays && r.wasFallback(c):
		case c.Block != l.block || !l.explains(c):
			continue
		}
		c.Remedy, c.fix, c.because, c.loss = droppedRemedy, fix{}, l.cause, &l
		r.Changes[i] = c
	}
}

// wasFallback reports an argument of the provider that has gone with the last block that fell back to it.
func (r *Report) wasFallback(c Change) bool {
	return c.Kind == Removed && slices.ContainsFunc(r.Changes, func(other Change) bool {
		return other.misfit != nil && other.misfit.Keys[0] == "provider" && other.Block == c.Block && other.misfit.Name == c.Attribute
	})
}

func (l loss) removes(c Change) bool {
	kind, name := splitBlock(l.block)
	isItsList := kind == string(description.ResourceKind) && c.Block == string(description.ListKind)+" "+name
	return c.Kind == Removed && c.Attribute == "" && c.Message == "is removed" && (c.Block == l.block || isItsList)
}

// explains reports a break of the block that the lost steps are enough for.
func (l loss) explains(c Change) bool {
	isSearch := l.has("list", "lookup") && strings.HasPrefix(l.block, string(description.DataSourceKind))
	return c.Breaking && map[Kind]bool{CallDropped: true, Replacement: l.has("update"), DestroyChanged: l.has("delete"), ModeChanged: isSearch}[c.Kind]
}

// leavesIdle reports a part of the mapping that needed the lost calls, or the block.
func (l loss) leavesIdle(m Misfit) bool {
	switch {
	case m.Becomes != "":
		return false
	case m.Keys[0] == "schemas":
		return len(m.Keys) == 2
	case l.stays:
		return m.Block == l.block && !slices.Contains([]string{"schema", "rules", "status"}, m.Keys[2])
	}
	return m.Keys[0] == "provider" || strings.HasSuffix(l.block, "_"+m.Name) && slices.Contains([]string{"resource", "parent", "reference"}, m.Keys[len(m.Keys)-1])
}

// versions are the parts of a path that may change while it stays the same operation.
var versions = regexp.MustCompile(`/(api|v\d[^/]*)(/|$)`)

// successors offers only an operation that differs in its version, or in PUT for PATCH. One that merely looks alike has other objects.
func successors(gone []snapshot.Use, operations []string) map[string]string {
	unversioned := func(operation string) string {
		return versions.ReplaceAllString(versions.ReplaceAllString(api.Route(operation), "$2"), "$2") // twice, since /api/v1 shares a slash
	}
	moves := map[string]string{}
	for _, plain := range []func(string) string{unversioned, func(operation string) string { return strings.Replace(unversioned(operation), "PUT /", "PATCH /", 1) }} {
		for _, operation := range slices.Backward(operations) { // the latest version first
			for _, use := range gone {
				if plain(operation) == plain(use.Operation) {
					moves[use.Operation] = cmp.Or(moves[use.Operation], operation)
				}
			}
		}
	}
	return moves
}

// deprecatedUses leaves out the blocks that are new, or newly deprecated as a whole.
func (r *Report) deprecatedUses(before, after map[string][]snapshot.Use) {
	for _, block := range slices.Sorted(maps.Keys(after)) {
		fresh := operationsOf(slices.DeleteFunc(slices.Clone(after[block]), func(use snapshot.Use) bool { return !use.Deprecated || slices.Contains(before[block], use) }))
		isTold := func(c Change) bool {
			return c.Block == block && c.Attribute == "" && (c.Kind == Deprecated || c.Kind == Added)
		}
		if fresh != nil && !slices.ContainsFunc(r.Changes, isTold) {
			r.Changes = append(r.Changes, Change{Kind: Deprecated, Block: block, Message: "calls " + prose(fresh) + ", which the API has deprecated"})
		}
	}
}

// inAnotherWay is all that users need to know of a change that only the API sees.
const inAnotherWay = "calls the API, or reads its answers, in another way"

// CompareWiring finds the blocks whose declarations differ although no change so far says so. It comes last.
func (r *Report) CompareWiring(before, after *snapshot.Snapshot) {
	isTold := map[string]bool{}
	for _, c := range r.Changes {
		if c.Kind != DocsChanged && c.misfit == nil {
			isTold[c.Block] = true
		}
	}
	for _, block := range slices.Sorted(maps.Keys(after.Wiring)) {
		if was := before.Wiring[block]; was != "" && was != after.Wiring[block] && !isTold[block] {
			r.Changes = append(r.Changes, Change{Kind: RequestChanged, Block: block, Message: inAnotherWay})
		}
	}
}

// CompareLogins finds the credentials that now travel in another way. One that comes or goes is a change of the provider block.
func (r *Report) CompareLogins(before, after *snapshot.Snapshot) {
	lost, gained := without(before.Logins, after.Logins), without(after.Logins, before.Logins)
	if len(lost) > 0 && len(gained) > 0 {
		r.Changes = append(r.Changes, Change{Kind: RequestChanged, Block: "provider " + after.Provider.Name,
			Message: "now sends " + strings.Join(gained, ", or ") + ", and no longer " + strings.Join(lost, ", or ")})
	}
}
