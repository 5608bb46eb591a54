package diff

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// Misfit is a part of the mapping that a change of the API has made wrong. If it goes, the comparison is of the provider without it.
type Misfit struct {
	// Name is the key or the value that was wrong, and ID tells it from all others.
	ID, Name string
	// Keys lead to the part, which is in Block.
	Keys           []string
	Block, Problem string
	// Stays marks a part that only has a warning, and so is not taken out. Becomes is the new name of a schema's entry, which is not either.
	Stays   bool
	Becomes string
}

func (m Misfit) goes() bool { return !m.Stays && m.Becomes == "" }

// isIn reports a part whose loss bears on a block.
func (m Misfit) isIn(block string) bool {
	return m.goes() && (m.Block == block || m.Keys[0] == "schemas")
}

// names reports a part that has one of the names in its property path.
func (m Misfit) names(names ...string) bool {
	return slices.ContainsFunc(mapping.SplitPath(m.Name), func(name string) bool { return name != "" && slices.Contains(names, name) })
}

// explains reports an argument for a value that the part used to fill in, or one that a search by name made optional.
func (m Misfit) explains(c Change) bool {
	last := len(m.Keys) - 1
	if m.Keys[0] == "data_sources" && m.Keys[last] == "lookup" {
		return c.Block == m.Block && c.Kind == ModeChanged && c.Breaking
	}
	return c.Block == m.Block && c.Kind == Added && (m.Keys[last-1] == "body" || m.Keys[last-1] == "params") && shape.Fold(m.Keys[last]) == shape.Fold(c.Attribute)
}

// isAbout reports an override, an ignore or a rule, which only says something about a property. Any other part tells the provider how to work.
func (m Misfit) isAbout() bool {
	last := len(m.Keys) - 1
	return last > 1 && slices.Contains([]string{"overrides", "ignores", "aliases", "rules"}, m.Keys[last-1])
}

// mayHaveBecome reports a new attribute beside the property that the part named.
func (m Misfit) mayHaveBecome(c Change) bool {
	isBeside := c.Block == m.Block && strings.Count(c.Attribute, ".") == strings.Count(m.Name, ".")
	return c.Kind == Added && c.Attribute != "" && (isBeside || m.Keys[0] == "schemas" && c.origin.schema == m.Keys[1])
}

// addMisfits makes a break of each that the maintainer has to decide on.
func (r *Report) addMisfits(misfits []Misfit) {
	for _, m := range misfits {
		if !m.goes() {
			r.addStaying(m)
			continue
		}
		for i, c := range r.Changes {
			if m.explains(c) {
				r.Changes[i].follows = &m
			}
			if m.explains(c) && c.Breaking {
				r.Changes[i].fix, r.Changes[i].Remedy = fix{}, "This follows from the loss of "+m.place()+". Correct that line, or accept the break"
			}
		}
		// Under a new name the property would lose its settings, or no longer be left out.
		mayBeRenamed := slices.ContainsFunc(r.Changes, m.mayHaveBecome)
		change := Change{Kind: MappingChanged, Breaking: !m.isAbout() || mayBeRenamed, Block: m.Block, Message: m.Problem, misfit: &m}
		if change.Breaking {
			change.Remedy = "Correct that line, or accept the break"
		}
		r.Changes = append(r.Changes, change)
	}
}

func (r *Report) addStaying(m Misfit) {
	change := Change{Kind: MappingChanged, Breaking: m.Stays, Block: m.Block, Message: m.Problem, misfit: &m}
	if m.Stays {
		change.Remedy = "Correct that line. If the API still works as the line says, accept the break, and the line stays"
	}
	r.Changes = append(r.Changes, change)
}

// place spells the part as a report does.
func (m Misfit) place() string {
	last := len(m.Keys) - 1
	if strings.Trim(m.Keys[last], "0123456789") != "" {
		return strings.Join(m.Keys, ".")
	}
	list := strings.Join(m.Keys[:last], ".")
	if slices.Contains([]string{"rules", "create", "read", "update", "delete"}, m.Keys[last-1]) || m.Name == "" {
		return "an entry of " + list
	}
	return m.Name + " in " + list
}
