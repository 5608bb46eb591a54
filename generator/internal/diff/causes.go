package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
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
	// Otherwise is for a maintainer whom the remedy does not suit.
	Otherwise string `json:"otherwise,omitempty"`
	// Removes has the parts of the mapping that go out of it unless the remedy is applied.
	Removes []string `json:"removes,omitempty"`
	// Proven is the remedy that has been seen to end the break, or nil.
	Proven *Remedy `json:"-"`

	// changes are those for users, of which there may be none.
	changes, misfits []*Change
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
		r.Causes = append(r.Causes, causeOf(changes))
	}
	rank := func(c *Cause) int {
		return slices.Index([]bool{c.Breaking, c.changes != nil && c.changes[0].Kind == Deprecated, true}, true)
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int { return rank(a) - rank(b) })
}

func causeOf(changes []*Change) *Cause {
	c := &Cause{Breaking: changes[0].Breaking}
	for _, change := range changes {
		if change.misfit == nil {
			c.changes = append(c.changes, change)
		} else if c.misfits = append(c.misfits, change); change.misfit.goes() {
			c.Removes = append(c.Removes, change.misfit.place())
		}
	}
	// A dropped operation comes before what follows from it.
	follows := func(change *Change) int {
		return slices.Index([]bool{strings.Contains(change.Message, sinceDropped), true}, true)
	}
	slices.SortStableFunc(c.changes, func(a, b *Change) int { return follows(a) - follows(b) })
	first, identity := slices.Concat(c.changes, c.misfits)[0], fmt.Append(nil, c.Changes())
	if c.changes == nil {
		identity = fmt.Append(nil, first.misfit.Keys, first.misfit.Name) // its message has a line number, which edits move
	}
	c.ID, c.Title, c.Remedy = fmt.Sprintf("%x", sha256.Sum256(identity))[:6], c.title(), first.Remedy
	if candidates := c.Candidates(); candidates != nil {
		c.Remedy = candidates[0].String()
	}
	c.Otherwise = c.otherwise()
	for _, change := range changes {
		change.Cause = c.ID
	}
	return c
}

func (c *Cause) isLoss() bool { return c.changes != nil && c.changes[0].loss != nil }

func (c *Cause) otherwise() string {
	switch {
	case c.isLoss():
		return "Otherwise accept the break, which takes the dropped calls out of the mapping"
	case c.changes == nil:
		return ""
	}
	first := c.changes[0]
	var removals []Change
	for _, change := range c.Changes() {
		if change.Kind == Removed && change.fix.key == "name" {
			change.fix = fix{key: keepKey, condition: "If it is simply gone"}
			removals = append(removals, change)
		}
	}
	if removals == nil {
		return first.fix.otherwise
	}
	return first.fix.otherwise + ". " + shortestFirst(removals)[0].String()
}

func (c Change) causeKey() string {
	place := cmp.Or(c.origin.schema, c.Block)
	switch {
	case c.because != "":
		return c.because
	case c.misfit != nil:
		return fmt.Sprintln(c.misfit.Keys, c.misfit.Name)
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
	if c.isLoss() {
		moves := map[string]string{}
		for _, change := range c.changes {
			maps.Copy(moves, change.loss.moves)
		}
		if len(moves) == 0 {
			return nil
		}
		return []Remedy{{Moves: moves, fix: fix{condition: droppedRemedy}}}
	}
	if c.changes == nil || c.changes[0].fix.key == "" {
		return nil
	}
	all := shortestFirst(c.Changes())
	for i := range all {
		for _, change := range c.misfits {
			if all[i].Respelt == nil {
				all[i].Respelt = map[string]string{}
			}
			all[i].Respelt[change.misfit.ID] = change.respelt
		}
	}
	return all
}

func shortestFirst(changes []Change) []Remedy {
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
	switch c.Proven = proven; {
	case proven != nil:
		c.Remedy, c.Flag, c.Otherwise = proven.String(), "--remedy "+c.ID, c.otherwise()
	case c.isLoss():
		c.Remedy = droppedRemedy
	default:
		c.Remedy, c.Otherwise = NoRemedy, ""
	}
	if c.IsSure() {
		c.Flag = "--keep"
	}
	for _, change := range c.changes {
		change.Remedy = c.Remedy
	}
}

// Hides reports a break that can only be seen once a renamed attribute has its old name, and that the remedy has therefore not caused.
func (c *Cause) Hides(revealed Change) bool {
	return slices.Contains([]Kind{Narrowed, DefaultChanged, Sensitivity}, revealed.Kind) && slices.ContainsFunc(c.changes, func(change *Change) bool {
		return change.Kind == Removed && change.fix.key == "name" && change.Block == revealed.Block && strings.HasPrefix(revealed.Attribute+".", change.Attribute+".")
	})
}

// IsSure reports a proven remedy that needs no knowledge of the API.
func (c *Cause) IsSure() bool { return c.Proven != nil && c.Proven.fix.condition == "" }

// Entry is the cause as a report shows it. With full it has every change.
func (c *Cause) Entry(full bool) string {
	lines := []string{c.Title}
	if all := slices.Concat(c.changes, c.misfits); full && len(all) > 1 {
		for _, change := range all {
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
	var rest []string
	if c.Otherwise != "" {
		rest = append(rest, c.Otherwise+".")
	}
	if c.Removes != nil && c.Breaking {
		rest = append(rest, "Once it is accepted, the mapping is without "+some(c.Removes, full)+".")
	}
	if rest != nil {
		lines = append(lines, strings.Join(rest, " "))
	}
	return strings.Join(lines, "\n    ")
}

// title names the schema, unless all changes are at one place of one block.
func (c *Cause) title() string {
	switch {
	case c.changes == nil:
		return c.misfits[0].Message
	case c.isLoss():
		return c.lossTitle()
	}
	first, blocks, places, said := c.changes[0], &groups[*Change]{}, &groups[*Change]{}, &groups[*Change]{}
	for _, change := range c.changes {
		blocks.add(change.Block, change)
		places.add(change.place(), change)
		said.add(change.said(), change)
	}
	switch {
	case first.Attribute == "":
		return first.String()
	case len(places.keys) == 1:
		return first.Block + ": " + c.statements(func(change *Change) string { return change.Attribute })
	}
	extent := fmt.Sprintf("%d places", len(places.keys))
	if len(c.changes) < len(places.keys)*len(said.keys) {
		extent = "each in some of " + extent
	}
	return fmt.Sprintf("schema %s: %s (%s, in %s)", first.origin.schema,
		c.statements(func(change *Change) string { return change.origin.within(change.Attribute) }), extent, some(blocks.keys, false))
}

// lossTitle names the dropped operations once, and then all that follows.
func (c *Cause) lossTitle() string {
	var gone []string
	blocksOf, attributesOf := &groups[string]{}, &groups[*Change]{}
	for _, change := range c.changes {
		message, _, _ := strings.Cut(change.Message, sinceDropped)
		if gone = append(gone, operationsOf(change.loss.gone)...); change.Attribute == "" {
			blocksOf.add(message, change.Block)
		} else {
			attributesOf.add(change.Block, change)
		}
	}
	var effects []string
	for message, blocks := range blocksOf.all() {
		effects = append(effects, statement(shortened(blocks), message))
	}
	for block, changes := range attributesOf.all() {
		effects = append(effects, "in "+block+", "+(&Cause{changes: changes}).statements(func(change *Change) string { return change.Attribute }))
	}
	return "the API has dropped " + some(distinct(gone), false) + ", so " + strings.Join(effects, "; ")
}

func (c *Cause) statements(name func(*Change) string) string {
	byMessage := &groups[string]{}
	for _, change := range c.changes {
		byMessage.add(change.Message, name(change))
	}
	var all []string
	for message, names := range byMessage.all() {
		all = append(all, strings.TrimSuffix(statement(names, message), "."))
	}
	return strings.Join(all, "; ")
}
