package diff

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// moved gives the earlier attributes of a block, or of a collection's members, with
// those whose renamed_from is a path in their new places.
func (c *comparison) moved(before, after description.Attributes, top location) description.Attributes {
	var visit func(description.Attributes, description.Attributes)
	visit = func(attributes, around description.Attributes) {
		for _, a := range attributes {
			lineage := append(slices.Clip(around), a)
			if strings.Contains(a.RenamedFrom, ".") {
				before = c.move(before, lineage, top)
			}
			visit(a.Attributes, lineage)
		}
	}
	visit(after, nil)
	return before
}

// move takes the last of a lineage of attributes from its earlier place, if it was there.
func (c *comparison) move(before, lineage description.Attributes, top location) description.Attributes {
	a := lineage[len(lineage)-1]
	from := strings.TrimPrefix(a.RenamedFrom, ".")
	rest, old := takeOut(before, strings.Split(from, "."))
	// An object of that name is the one that the value has moved into already.
	if old == nil || old.Type == description.Object && a.Type != description.Object {
		return before
	}
	rest, to := putIn(rest, lineage, *old)
	if to == from {
		return before
	}
	c.avoidable(Renamed, top.child(to), "was called "+from+"; state is carried over", override(a, "name", "."+from).when(unintended))
	c.steps = append(c.steps, description.StateChange{At: top.child(from).stored, Do: description.Move, To: to})
	return rest
}

// takeOut returns a copy that lacks the attribute at a path, and that attribute.
func takeOut(attributes description.Attributes, path []string) (rest description.Attributes, taken *description.Attribute) {
	i := slices.Index(attributes, attributes.Find(path[0]))
	if i < 0 {
		return attributes, nil
	}
	rest = slices.Clone(attributes)
	if len(path) == 1 {
		return slices.Delete(rest, i, i+1), attributes[i]
	}
	object := *rest[i]
	object.Attributes, taken = takeOut(object.Attributes, path[1:])
	rest[i] = &object
	return rest, taken
}

// putIn returns a copy that has old at the end of a lineage, and the path of that in the earlier names.
func putIn(attributes, lineage description.Attributes, old description.Attribute) (description.Attributes, string) {
	next := lineage[0]
	placed, path := old, next.Name
	placed.Name = next.Name
	if len(lineage) > 1 {
		placed = *next
		placed.Attributes = nil
		if earlier := predecessor(next, attributes, nil); earlier != nil && earlier.Type == description.Object {
			placed = *earlier
		}
		placed.Attributes, path = putIn(placed.Attributes, lineage[1:], old)
		path = placed.Name + "." + path
	}
	attributes, _ = takeOut(attributes, []string{placed.Name})
	return append(slices.Clip(attributes), &placed), path
}
