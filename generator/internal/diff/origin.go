package diff

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// origin is where the mapping and the spec have a changed attribute.
type origin struct {
	// section and block are the keys of the block's mapping.
	section, block string
	// schema is the nearest named schema around the attribute, if any, and depth the number of names that lead from there to it.
	schema string
	depth  int
}

// within shortens an attribute's path to start at the schema.
func (o origin) within(path string) string {
	if o.schema == "" {
		return path
	}
	names := strings.Split(path, ".")
	return strings.Join(names[max(0, len(names)-o.depth):], ".")
}

// locate gives the changes from an index on their origins, and words to their fixes.
func (c *comparison) locate(from int, block *description.Block) {
	for i := from; i < len(c.Changes); i++ {
		change := &c.Changes[i]
		if change.Attribute == "" {
			continue
		}
		change.origin = originOf(block.Attributes, strings.Split(change.Attribute, "."))
		change.origin.section, change.origin.block = mapping.SectionOf(c.kind), c.name
		if c.inherited {
			change.origin.schema = "" // such changes come from the other provider, not from the spec
		}
		if change.fix.key != "" {
			change.Remedy = inBlocks([]Change{*change}).String()
		}
	}
}

func originOf(attributes description.Attributes, names []string) (found origin) {
	for i, name := range names {
		a := attributes.Find(name)
		// One that is gone had the schema of those that are left.
		at := slices.IndexFunc(attributes, func(other *description.Attribute) bool { return other.Schema != "" && (a == nil || a == other) })
		if at >= 0 {
			found = origin{schema: attributes[at].Schema, depth: len(names) - i}
		}
		if a == nil {
			break
		}
		attributes = a.Innermost().Attributes
	}
	return found
}
