package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Cause is the changes that have one reason, such as a schema that has lost properties. They have one remedy.
type Cause struct {
	// ID stays the same for as long as the changes do.
	ID       string `json:"id"`
	Breaking bool   `json:"breaking"`
	Title    string `json:"title"`
	Remedy   string `json:"remedy,omitempty"`
	// Flag applies the remedy, if tfsmith can.
	Flag string `json:"flag,omitempty"`
	// Proven is the remedy that has been seen to end the break, or nil.
	Proven *Remedy `json:"-"`

	changes []*Change
}

// Group finds the causes. Deprecations are the first among the safe ones, since they announce breaks.
func (r *Report) Group() {
	byKey, placesOf := &groups[*Change]{}, &groups[string]{}
	for _, c := range r.Changes {
		placesOf.add(c.causeKey()+c.said(), c.place())
	}
	for i, c := range r.Changes {
		key := c.causeKey()
		// Safe changes share no remedy, so they are one entry only where all its places have them all.
		if !c.Breaking {
			key += strings.Join(placesOf.values[key+c.said()], "\n")
		}
		byKey.add(key, &r.Changes[i])
	}
	r.Causes = nil
	for _, changes := range byKey.all() {
		c := &Cause{Breaking: changes[0].Breaking, Remedy: changes[0].Remedy, changes: changes}
		c.ID, c.Title = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, c.Changes())))[:6], c.title()
		if candidates := c.Candidates(); candidates != nil {
			c.Remedy = candidates[0].String()
		}
		for _, change := range changes {
			change.Cause = c.ID
		}
		r.Causes = append(r.Causes, c)
	}
	rank := func(c *Cause) int {
		return slices.Index([]bool{c.Breaking, c.changes[0].Kind == Deprecated, true}, true)
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int { return rank(a) - rank(b) })
}

func (c Change) causeKey() string {
	place := cmp.Or(c.origin.schema, c.Block)
	switch {
	case c.because != "":
		return c.because
	case c.Attribute == "":
		return c.String()
	case !c.Breaking:
		return fmt.Sprintln(place, c.Kind)
	case c.fix.key == keepKey:
		return fmt.Sprintln(place, keepKey)
	case c.fix.key == "":
		return fmt.Sprintln(place, c.Kind, c.Remedy)
	}
	return fmt.Sprintln(place, c.origin.within(c.Attribute), c.Message, c.fix.key, c.fix.value)
}

// place is the use of the schema that has the change, and said what has changed in that.
func (c Change) place() string {
	return c.Block + " " + strings.TrimSuffix(c.Attribute, c.origin.within(c.Attribute))
}
func (c Change) said() string { return c.origin.within(c.Attribute) + " " + c.Message }

// Changes lists them in the order of the report.
func (c *Cause) Changes() (all []Change) {
	for _, change := range c.changes {
		all = append(all, *change)
	}
	return all
}

// Candidates are the remedies that may end the break, the shortest first.
func (c *Cause) Candidates() []Remedy {
	changes := c.Changes()
	if changes[0].fix.key == "" {
		return nil
	}
	each := inBlocks(changes)
	if changes[0].origin.schema != "" {
		if once := inSchema(changes); len(once.lines) < len(each.lines) {
			return []Remedy{once, each}
		}
	}
	return []Remedy{each}
}

// Settle records which candidate ends the break. nil says that none does.
func (c *Cause) Settle(proven *Remedy) {
	c.Proven, c.Remedy = proven, NoRemedy
	if proven != nil {
		c.Remedy, c.Flag = proven.String(), "--remedy "+c.ID
	}
	if c.IsSure() {
		c.Flag = "--keep"
	}
	for _, change := range c.changes {
		change.Remedy = c.Remedy
	}
}

// IsSure reports a proven remedy that needs no knowledge of the API.
func (c *Cause) IsSure() bool { return c.Proven != nil && c.Proven.fix.condition == "" }

// Entry is the cause as a report shows it. With full it has every change.
func (c *Cause) Entry(full bool) string {
	lines := []string{c.Title}
	if full && len(c.changes) > 1 {
		for _, change := range c.changes {
			lines = append(lines, "  "+change.String())
		}
	}
	if c.Breaking {
		lines[0] = "[" + c.ID + "] " + c.Title
		lines = append(lines, c.Remedy+".")
	}
	if c.Flag != "" {
		lines[len(lines)-1] += " " + c.Flag + " does that."
	}
	return strings.Join(lines, "\n    ")
}

// title names the schema, unless all changes are at one place of one block.
func (c *Cause) title() string {
	first, blocks, places, said := c.changes[0], &groups[*Change]{}, &groups[*Change]{}, &groups[*Change]{}
	for _, change := range c.changes {
		blocks.add(change.Block, change)
		places.add(change.place(), change)
		said.add(change.said(), change)
	}
	switch {
	case first.Attribute == "" && len(blocks.keys) > 1:
		return first.String() + "; this includes " + prose(blocks.keys[1:])
	case first.Attribute == "":
		return first.String()
	case len(places.keys) == 1:
		return first.Block + ": " + c.statements(func(change *Change) string { return change.Attribute })
	}
	const mostBlocks = 3
	named := blocks.keys
	if len(named) > mostBlocks+1 {
		named = append(named[:mostBlocks:mostBlocks], fmt.Sprintf("%d more", len(named)-mostBlocks))
	}
	extent := fmt.Sprintf("%d places", len(places.keys))
	if len(c.changes) < len(places.keys)*len(said.keys) {
		extent = "each in some of " + extent
	}
	return fmt.Sprintf("schema %s: %s (%s, in %s)", first.origin.schema,
		c.statements(func(change *Change) string { return change.origin.within(change.Attribute) }), extent, prose(named))
}

func (c *Cause) statements(name func(*Change) string) string {
	byMessage := &groups[string]{}
	for _, change := range c.changes {
		byMessage.add(change.Message, name(change))
	}
	var all []string
	for message, names := range byMessage.all() {
		all = append(all, statement(names, message))
	}
	return strings.Join(all, "; ")
}
