package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// successor finds the resource that takes the state of one that is gone.
func successor(typeName string, after *description.Provider) *description.Resource {
	for _, r := range after.Resources {
		if slices.Contains(r.MovedFrom, typeName) {
			return r
		}
	}
	return nil
}

// earlier finds what a resource was until now, under its own name or under one that it has moved from.
func earlier(r *description.Resource, before *description.Provider) *description.Resource {
	if old := before.Resource(r.Name); old != nil {
		return old
	}
	for _, typeName := range r.MovedFrom {
		for _, old := range before.Resources {
			if before.TypeName(&old.Block) == typeName {
				return old
			}
		}
	}
	return nil
}

// removedResource says how its users can keep their objects.
func (c *comparison) removedResource(old *description.Resource, before, after *description.Provider) {
	oldName := before.TypeName(&old.Block)
	if next := successor(oldName, after); next != nil {
		newName := after.TypeName(&next.Block)
		c.breaking(Renamed, "", fmt.Sprintf("is now called %s; a moved block carries state over", newName),
			"Name it "+old.Name+" in the mapping")
		return
	}
	remedy := c.keepRemedy()
	var added []*description.Block
	for _, r := range after.Resources {
		if before.Resource(r.Name) == nil {
			added = append(added, &r.Block)
		}
	}
	switch alike := mostAlike(&old.Block, added); {
	case alike == nil:
	case c.inherited:
		remedy = fmt.Sprintf("If resources.%s stands for it, rename that key to %s and run take-over again, or give it moved_from: [%s] for users to write a moved block",
			alike.Name, old.Name, oldName)
	default:
		remedy = fmt.Sprintf("It looks renamed to %s. Under resources.%s, add moved_from: [%s], so that users can carry their state over with a moved block",
			after.TypeName(alike), alike.Name, oldName)
	}
	c.breaking(Removed, "", "is removed", remedy)
}

// mostAlike finds the one block that shares the most attributes with b, if that is more than half of all that the two have.
func mostAlike(b *description.Block, others []*description.Block) (found *description.Block) {
	best := 0.5
	for _, other := range others {
		switch share := sharedAttributes(b.Attributes, other.Attributes); {
		case share > best:
			found, best = other, share
		case share == best:
			found = nil
		}
	}
	return found
}

func sharedAttributes(some, others description.Attributes) float64 {
	counts, shared := map[string]int{}, 0
	for _, a := range slices.Concat(some, others) {
		if a.Name != "id" && a.Name != "timeouts" { // nearly all have these
			counts[a.Name]++
			shared += counts[a.Name] - 1
		}
	}
	return float64(shared) / float64(max(len(counts), 1))
}

// ids compares what tells objects apart in state.
func (c *comparison) ids(before, after *description.Resource) {
	renamed := renamedIdentityRemedy(before, after)
	if before.ImportID != after.ImportID {
		remedy := "Set identity in the mapping"
		if before.ImportTemplate != "" || after.ImportTemplate != "" {
			remedy = "Give the earlier form as import_id in the mapping"
		}
		c.breaking(ImportChanged, "", fmt.Sprintf("is now imported as %s, and not as %s", after.ImportID, before.ImportID), cmp.Or(renamed, remedy))
	}
	if before.IDTemplate != after.IDTemplate && before.Attributes.Find("id") != nil && after.Attributes.Find("id") != nil {
		c.breaking(TypeChanged, "id", fmt.Sprintf("now holds %s, and not %s", idForm(after), idForm(before)), cmp.Or(renamed, "Restore the resource's id in the mapping"))
	}
	if id := after.Attributes.Find("id"); before.IDTemplate != "" && after.IDTemplate == "" && id != nil {
		c.stuck = append(c.stuck, "id (from a template to the API's own)")
	}
	for _, typeName := range before.MovedFrom {
		if !slices.Contains(after.MovedFrom, typeName) {
			c.breaking(Removed, "", "no longer takes the state of "+typeName, "Keep it in moved_from")
		}
	}
}

// renamedIdentityRemedy is empty unless a part of the identity has gone, and a new attribute has its place.
func renamedIdentityRemedy(before, after *description.Resource) string {
	if len(before.Identity) != len(after.Identity) {
		return ""
	}
	for i, part := range after.Identity {
		was := before.Identity[i].Attribute
		old, a := before.Attributes.Find(was), after.Attributes.Find(part.Attribute)
		if old != nil && a != nil && after.Attributes.Find(was) == nil && before.Attributes.Find(part.Attribute) == nil {
			return fmt.Sprintf("This follows from %s taking the place of %s, and goes if that keeps its name", part.Attribute, was)
		}
	}
	return ""
}

func idForm(r *description.Resource) string {
	if r.IDTemplate == "" {
		return "the API's id"
	}
	return r.IDTemplate
}

// versions finds the state that schema_version shuts out.
func (c *comparison) versions(before, after *description.Resource) {
	for version := before.FirstVersion; version < after.FirstVersion && version <= before.Version; version++ {
		if !slices.Contains(after.OverlayUpgrades, version) {
			c.breaking(Narrowed, "", fmt.Sprintf("no longer opens state of schema version %d", version),
				fmt.Sprintf("If a release wrote such state, lower schema_version, or add UpgradeState(%d, ...) to the overlay", version))
			return
		}
	}
}
