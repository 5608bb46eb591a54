package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// rename is an attribute that is gone, with the new one that seems to stand for it.
type rename struct {
	block string
	// from and to are paths.
	from, to string
	old, now *description.Attribute
}

// suggestRenames gives all the changes that one renamed property causes the same remedy.
func (r *Report) suggestRenames(before, after *description.Provider) {
	var all []rename
	for _, kind := range description.Kinds() {
		for _, block := range after.Blocks(kind) {
			if old := before.Find(kind, block.Name); old != nil {
				all = append(all, r.renamesIn(string(kind)+" "+after.TypeName(block), old, block)...)
			}
		}
	}
	for _, found := range all {
		found.explain(r.Changes)
	}
}

// renamesIn leaves out a new attribute that fits several old ones equally.
func (r *Report) renamesIn(label string, before, after *description.Block) (found []rename) {
	has := func(kind Kind, path string) bool {
		return slices.ContainsFunc(r.Changes, func(c Change) bool {
			return c.Kind == kind && c.Block == label && c.Attribute == path && c.follows == nil
		})
	}
	for _, change := range r.Changes {
		if change.Kind != Removed || change.Block != label || before.Attributes.Find(change.Attribute) == nil {
			continue
		}
		old := before.Attributes.Find(change.Attribute)
		prefix := strings.TrimSuffix(change.Attribute, old.Name)
		gone := slices.DeleteFunc(slices.Clone(siblings(before, change.Attribute)), func(a *description.Attribute) bool { return !has(Removed, prefix+a.Name) })
		added := slices.DeleteFunc(slices.Clone(siblings(after, change.Attribute)), func(a *description.Attribute) bool { return !has(Added, prefix+a.Name) })
		// Its type and its mode may have come from an override that has been taken out.
		isOverridden := slices.ContainsFunc(r.Changes, func(c Change) bool {
			return c.misfit != nil && c.misfit.isIn(label) && c.misfit.names(old.Wire, old.Name)
		})
		if a := counterpart(old, added, isOverridden); a != nil && counterpart(a, gone, isOverridden) == old {
			found = append(found, rename{label, change.Attribute, prefix + a.Name, old, a})
		}
	}
	return found
}

// counterpart finds the one among others that a is most like. What the API never sees is no property, and so was not renamed.
func counterpart(a *description.Attribute, others description.Attributes, ofAnyForm bool) *description.Attribute {
	var alike description.Attributes
	var names []string
	for _, other := range others {
		if !a.Local && !other.Local && (ofAnyForm || other.TypeName() == a.TypeName() && other.Settable() == a.Settable()) {
			alike, names = append(alike, other), append(names, other.Name)
		}
	}
	for _, fits := range []func(*description.Attribute) bool{
		func(other *description.Attribute) bool { return a.Wire != "" && other.Wire == a.Wire },
		func(other *description.Attribute) bool { return other.Name == mapping.Nearest(a.Name, names) },
		func(other *description.Attribute) bool {
			return a.Description != "" && other.Description == a.Description
		},
		func(*description.Attribute) bool { return true },
	} {
		fitting := slices.DeleteFunc(slices.Clone(alike), func(other *description.Attribute) bool { return !fits(other) })
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	return nil
}

// causes includes the changes to a secret's write-only twins, which follow its name.
func (n rename) causes(change Change) bool {
	path := strings.TrimSuffix(strings.TrimSuffix(change.Attribute, "_wo_version"), "_wo")
	return change.Block == n.block && (path == n.from || path == n.to || change.Attribute == n.from || change.Attribute == n.to)
}

// explain gives the changes that follow from the rename one cause, and a fix that the maintainer has to confirm.
func (n rename) explain(changes []Change) {
	i := slices.IndexFunc(changes, func(c Change) bool { return c.Block == n.block && c.Attribute == n.to })
	at, kept := changes[i].origin, override(n.now, "name", n.old.Name)
	if n.old.Wire == n.now.Wire || n.now.Wire == "" {
		at.schema = "" // the mapping has renamed it, so the block's own override would win
	}
	kept = kept.when(fmt.Sprintf("%s looks renamed to %s. If so", n.old.Name, n.now.Name))
	kept.otherwise = fmt.Sprintf("For users to take the new name, write renamed_from: %s in place of that setting", n.old.Name)
	because := "rename of " + cmp.Or(at.schema, n.block) + " " + at.within(n.to)
	for i, c := range changes {
		switch {
		case c.misfit != nil && n.isNamedBy(*c.misfit):
			c.Breaking, c.because, c.respelt = true, because, n.respelt(c.misfit.Name)
		case c.Breaking && (n.causes(c) || c.follows != nil && c.Block == n.block && n.isNamedBy(*c.follows)):
			c.origin, c.fix, c.because = at, kept, because
			c.Remedy = inBlocks([]Change{c}).String()
		}
		changes[i] = c
	}
}

func (n rename) isNamedBy(m Misfit) bool {
	return n.now.Wire != "" && m.isIn(n.block) && m.names(n.old.Wire, n.old.Name)
}

func (n rename) respelt(path string) string {
	names := mapping.SplitPath(path)
	names[slices.IndexFunc(names, func(name string) bool { return name != "" && (name == n.old.Wire || name == n.old.Name) })] = n.now.Wire
	return mapping.JoinPath(names)
}
