package diff

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// CompareUses finds the blocks' operations that the API has dropped or deprecated.
// unmapped has the dropped ones that the mapping's file still names.
func (r *Report) CompareUses(before, after *snapshot.Snapshot, unmapped map[string][]snapshot.Use) {
	earlier, lost := map[string][]snapshot.Use{}, without(before.Operations, after.Operations)
	for block, uses := range before.Uses {
		// The maintainer has replaced a call whose step has a new one.
		earlier[block] = slices.DeleteFunc(slices.Clone(uses), func(use snapshot.Use) bool {
			return slices.ContainsFunc(after.Uses[block], func(now snapshot.Use) bool { return now.Step == use.Step && !names(uses, now.Operation) })
		})
	}
	for block, uses := range unmapped {
		earlier[block] = append(earlier[block], uses...)
	}
	for _, block := range slices.Sorted(maps.Keys(earlier)) {
		var gone []string
		for _, use := range earlier[block] {
			if slices.Contains(lost, use.Operation) && !slices.Contains(gone, use.Operation) {
				gone = append(gone, use.Operation)
			}
		}
		if gone != nil {
			r.dropped(block, gone, droppedRemedy(gone, without(after.Operations, before.Operations)), after.Uses[block] != nil)
		}
	}
	r.deprecatedUses(before.Uses, after.Uses)
}

func names(uses []snapshot.Use, operation string) bool {
	return slices.ContainsFunc(uses, func(use snapshot.Use) bool { return use.Operation == operation })
}

// dropped explains the removal of a block, or adds a break for one that goes on without some calls.
func (r *Report) dropped(block string, gone []string, remedy string, stays bool) {
	kind, name := splitBlock(block)
	reason := "the API has dropped " + prose(gone)
	if stays {
		r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool {
			return c.Block == block && c.Kind == CallsChanged && slices.ContainsFunc(gone, func(op string) bool { return strings.Contains(c.Message, op+" on ") })
		})
		r.Changes = slices.Insert(r.Changes, 0, Change{Kind: CallDropped, Breaking: true, Block: block, Message: "makes fewer calls, since " + reason, Remedy: remedy, because: block})
	}
	for i, c := range r.Changes {
		isItsList := kind == string(description.ResourceKind) && c.Block == string(description.ListKind)+" "+name
		if c.Kind == Removed && c.Attribute == "" && c.Message == "is removed" && (c.Block == block || isItsList) {
			r.Changes[i].Message, r.Changes[i].Remedy, r.Changes[i].because = "is removed, since "+reason, remedy, block
		}
	}
}

// versionsAndParameters are the parts of a path that may change while it stays the same operation.
var versionsAndParameters = regexp.MustCompile(`\{[^}]*\}|/(api|v\d\w*)\b`)

// droppedRemedy offers only a new path that differs in its version. One that merely looks alike has other objects.
func droppedRemedy(gone, added []string) string {
	plain := func(operation string) string { return versionsAndParameters.ReplaceAllString(operation, "") }
	for _, old := range gone {
		if i := slices.IndexFunc(added, func(operation string) bool { return plain(operation) == plain(old) }); i >= 0 {
			return "If " + added[i] + " has taken the place of " + old + ", write the new paths in the mapping. Accepting the break takes the old ones out of it"
		}
	}
	return "If other operations have the same objects, write their paths in the mapping. Accepting the break takes the old ones out of it"
}

// deprecatedUses leaves out the blocks that are new, or newly deprecated as a whole.
func (r *Report) deprecatedUses(before, after map[string][]snapshot.Use) {
	for _, block := range slices.Sorted(maps.Keys(after)) {
		var fresh []string
		for _, use := range after[block] {
			if use.Deprecated && !slices.Contains(before[block], use) && !slices.Contains(fresh, use.Operation) {
				fresh = append(fresh, use.Operation)
			}
		}
		isTold := func(c Change) bool {
			return c.Block == block && c.Attribute == "" && (c.Kind == Deprecated || c.Kind == Added)
		}
		if fresh != nil && !slices.ContainsFunc(r.Changes, isTold) {
			r.Changes = append(r.Changes, Change{Kind: Deprecated, Block: block, Message: "calls " + prose(fresh) + ", which the API has deprecated"})
		}
	}
}
