package diff

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// handwritten accounts for the code that an overlay includes, of which only the names are known.
func (r *Report) handwritten(before, after *description.Provider) {
	whole := func(kind Kind, block string) int {
		return slices.IndexFunc(r.Changes, func(c Change) bool { return c.Kind == kind && c.Block == block && c.Attribute == "" })
	}
	for _, block := range without(after.Handwritten, before.Handwritten) {
		if i := whole(Removed, block); i >= 0 {
			r.Changes[i] = Change{Kind: CallsChanged, Block: block, Message: "is now served by hand-written code, whose schema is not compared"}
		} else {
			r.Changes = append(r.Changes, Change{Kind: Added, Block: block, Message: "is new"})
		}
	}
	for _, block := range without(before.Handwritten, after.Handwritten) {
		change := Change{Kind: Removed, Breaking: true, Block: block, Message: "is removed", Remedy: "Keep it in the overlay's Include for one more release"}
		if i := whole(Added, block); i >= 0 {
			change.Kind, change.Message = TypeChanged, "is now generated, and its hand-written schema is not known"
			change.Remedy = "Give tfsmith take-over the schema of the last release, to compare with that"
			r.Changes = slices.Delete(r.Changes, i, i+1)
		}
		r.Changes = append(r.Changes, change)
	}
}
