package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// fix is the mapping line that avoids one break. The zero fix stands for none.
type fix struct {
	// key is a setting of the property's override, or keepKey.
	property, key, value string
	// under is the top-level key that has the property, unless that is an attribute.
	under string
	// condition is what the maintainer has to know for the line to be right. otherwise is further advice.
	condition, otherwise string
}

const keepKey = "keep"

// Conditions that several fixes have.
const (
	stillTakes   = "If the API still takes the old values"
	doesWithout  = "If the API does without it"
	stillAnswers = "If the API still answers at the old address"
	unintended   = "If users are to keep the old name"
)

// NoRemedy is the advice on a break that no line of the mapping avoids.
const NoRemedy = "No line of the mapping avoids this, so accept the break"

func override(a *description.Attribute, key, value string) fix {
	return fix{property: cmp.Or(a.Property, a.Name), key: key, value: value}
}

func (f fix) when(condition string) fix {
	f.condition = condition
	return f
}

// avoidable adds a break with its fix. locate puts that into words.
func (c *comparison) avoidable(kind Kind, at location, message string, f fix) {
	c.breaking(kind, at.path, message, NoRemedy)
	if mapping.SectionOf(c.kind) != "" {
		c.Changes[len(c.Changes)-1].fix = f
	}
}

// Remedy is lines of a mapping. Its words and its edits come from the same data.
type Remedy struct {
	fix   fix
	lines []line
	// Moves has the operation to call in place of each dropped one, and Respelt the new text of misfits, by their ids.
	Moves, Respelt map[string]string
}

// Restores reports a remedy that mends lines which would otherwise be taken out.
func (r Remedy) Restores() bool { return len(r.Moves)+len(r.Respelt) > 0 }

// line is one attribute under the keys of a keep or an overrides. alias is another name that an override may have already.
type line struct {
	under       []string
	name, alias string
}

// inBlocks has a line for each change, in the mapping of its block.
func inBlocks(changes []Change) Remedy {
	return remedyOf(changes, func(c Change) line {
		if c.fix.under != "" {
			return line{[]string{c.fix.under}, c.fix.property, c.fix.property}
		}
		under := []string{c.origin.section, c.origin.block, "schema", "attributes"}
		if c.fix.key == keepKey {
			return line{under: append(under, keepKey), name: c.Attribute}
		}
		return line{append(under, "overrides"), c.fix.property, c.Attribute}
	})
}

// inSchema has the lines that cover every use of the changes' schema.
func inSchema(changes []Change) Remedy {
	return remedyOf(changes, func(c Change) line {
		if c.fix.key == keepKey {
			return line{under: []string{"schemas", c.origin.schema, keepKey}, name: c.origin.within(c.Attribute)}
		}
		properties := mapping.SplitPath(c.fix.property)
		inner := properties[max(0, len(properties)-c.origin.depth):]
		return line{under: []string{"schemas", c.origin.schema, "overrides"}, name: mapping.JoinPath(inner)}
	})
}

func remedyOf(changes []Change, lineOf func(Change) line) Remedy {
	r := Remedy{fix: changes[0].fix}
	for _, c := range changes {
		l := lineOf(c)
		if !slices.ContainsFunc(r.lines, func(other line) bool { return other.name == l.name && slices.Equal(other.under, l.under) }) {
			r.lines = append(r.lines, l)
		}
	}
	return r
}

// Edits fits the lines to the text of a mapping.
func (r Remedy) Edits(text []byte) (edits []amend.Edit) {
	for _, l := range r.lines {
		if r.fix.key == keepKey {
			edits = append(edits, amend.Edit{Path: l.under, Value: amend.Quote(l.name), Append: true})
			continue
		}
		name := l.name
		if _, has := amend.Lookup(text, append(slices.Clip(l.under), l.alias)...); has && r.fix.key != "name" {
			name = l.alias
		}
		edits = append(edits, amend.Edit{Path: slices.Concat(l.under, []string{name, r.fix.key}), Value: r.fix.value})
	}
	return edits
}

func (r Remedy) String() string {
	if r.Moves != nil {
		old, others := slices.Min(slices.Collect(maps.Keys(r.Moves))), ""
		if len(r.Moves) > 1 {
			others = fmt.Sprintf(", and likewise for %d more", len(r.Moves)-1)
		}
		return "If " + r.Moves[old] + " has taken the place of " + old + others + ", write that in the mapping"
	}
	names := &groups[string]{}
	for _, l := range r.lines {
		names.add(strings.Join(l.under, "."), l.name)
	}
	var steps []string
	for under, listed := range names.all() {
		if r.fix.key == keepKey {
			steps = append(steps, fmt.Sprintf("list %s under %s", prose(listed), under))
		} else {
			steps = append(steps, fmt.Sprintf("under %s, give %s the setting %s: %s", under, prose(listed), r.fix.key, r.fix.value))
		}
	}
	if r.Respelt != nil {
		steps = append(steps, "write the new name wherever the mapping has the old one")
	}
	return cmp.Or(r.fix.condition, "To keep configurations working") + ", " + strings.Join(steps, "; ")
}
