package engine

import (
	"slices"
	"strings"
)

// change is the plan for one object.
type change struct {
	planned value
	// writes says whether the API has to be called.
	writes bool
	// replace lists the root attributes that force replacement.
	replace []string
	// stuck lists create-only values that the configuration no longer asks for.
	stuck []place
	// trusted lists create-only values that an import could not read, and that are taken to be as configured.
	trusted []place
	// surplus lists create-only collections in which an import found more than is configured.
	surplus []place
	// unsent lists write-only values that the API has never been sent.
	unsent []place
	note   planNote
}

// planNote is what an apply needs, beside the planned values, to arrive at the same plan.
type planNote struct {
	// Unset lists the values that the plan has although the configuration does not.
	Unset []place `json:"unset,omitempty"`
	// Referents has the id behind each reference that changes only its spelling.
	Referents map[place]string `json:"referents,omitempty"`
}

// planner works out a plan from the configuration and the prior state alone.
type planner struct {
	change
	// imported lets values that the import could not read be adopted.
	imported bool
	// tracksSecrets says that state records which write-only values have been sent.
	tracksSecrets bool
	// sameReferent reports whether two references name one object.
	sameReferent func(n *node, config, prior value, at place) (id string, same bool)
	// keepSurplus plans a collection with a surplus as it was imported.
	keepSurplus bool
	// attribute is the root attribute being planned.
	attribute string
}

// position is what planning a value needs to know about its surroundings.
type position struct {
	at place
	// fresh is set inside an object that is new, so that nothing of it is known yet.
	fresh bool
	// inCollection is set where Terraform would not take our prior value in place of the configured one.
	inCollection bool
}

func (p planner) plan(root *node, config, prior value) change {
	if p.imported {
		// A surplus alone is no change. Beside one, it has to leave the state.
		lenient := p
		lenient.keepSurplus = true
		if plan := lenient.planRoot(root, config, prior); plan.surplus == nil || identical(root, plan.planned, prior) {
			return plan
		}
	}
	return p.planRoot(root, config, prior)
}

func (p *planner) planRoot(root *node, config, prior value) change {
	config = withoutComputed(root, config)
	fields := make(map[string]value, len(root.children))
	for _, child := range root.children {
		p.attribute = child.Name
		fields[child.Name] = p.value(child, config.fields[child.Name], prior.fields[child.Name], position{at: place(child.Name), fresh: prior.null()})
	}
	p.planned = object(fields)
	if prior.null() {
		p.replace = nil
		return p.change
	}
	if p.tracksSecrets {
		p.unsent = unsentSecrets(root, config, prior, "")
	}
	if p.writes = p.writes || p.unsent != nil; p.writes {
		p.planned = withVolatileUnknown(root, p.planned)
	}
	return p.change
}

// withoutComputed undoes what ignore_changes copies into a configuration beside the inputs.
func withoutComputed(root *node, config value) value {
	return rewrite(root, config, "", func(n *node, v value, _ place) value {
		if n.Mode == Computed {
			return value{}
		}
		return v
	})
}

// withVolatileUnknown forgets the computed values that a write may change.
func withVolatileUnknown(root *node, planned value) value {
	return rewrite(root, planned, "", func(n *node, v value, _ place) value {
		if isVolatile(n, v) && !v.unknown() {
			return value{kind: unknownKind, marks: marks{varies: v.varies}, was: &v}
		}
		return v
	})
}

func isVolatile(n *node, v value) bool {
	switch {
	case n.Mode != Computed && !v.varies, n.has(func(c *node) bool { return c.identity }):
		return false
	case v.varies:
		return !v.configured && !v.cleared
	case n.Stable:
		return false
	case n.Unread:
		return n.Reissued
	}
	shownOnce := n.secret && n.derive == nil && v.readBack != readPresent
	return !shownOnce
}

func (p *planner) value(n *node, config, prior value, where position) value {
	switch {
	case n.writeOnly:
		return value{}
	case n.Mode == Computed && where.fresh:
		return unknown
	case n.Mode == Computed:
		return prior
	case config.null():
		return p.unset(n, prior, where)
	case config.unknown():
		p.noteUnknown(n, prior)
		return value{kind: unknownKind, changed: true}
	case n.isScalar():
		return p.scalar(n, config, prior, where)
	}
	return p.container(n, config, prior, where)
}

func (p *planner) container(n *node, config, prior value, where position) value {
	inner := where
	inner.fresh = where.fresh || prior.null()
	var planned value
	var members memberChanges
	switch n.Type {
	case Object:
		planned = p.object(n, config, prior, inner)
	case Map:
		planned, members = p.entries(n, config, prior, inner)
	default:
		planned, members = p.items(n, config, prior, inner)
	}
	planned.marks = prior.marks
	planned.configured = true
	if members.onlyRemoved() && n.replaces && p.imported && !prior.configured {
		return p.withSurplus(n, planned, prior, where)
	}
	if members.differ() || prior.null() {
		planned.changed = true
		p.noteChange(n, n.replaces && !p.adopts(prior) && (members.differ() || n.Variant != nil))
	}
	return planned
}

// withSurplus takes the members that an import found beside the configured ones for the API's own.
func (p *planner) withSurplus(n *node, planned, prior value, where position) value {
	p.surplus = append(p.surplus, where.at)
	if p.keepSurplus && !planned.hasChange() {
		return prior
	}
	for _, key := range prior.sortedKeys() {
		if _, ours := planned.fields[key]; !ours {
			planned.added = append(planned.added, fingerprint(n.element, key))
		}
	}
	for _, j := range pairEdited(n, planned.items, prior.items).unpaired(len(prior.items)) {
		planned.added = append(planned.added, fingerprint(n.element, "", prior.items[j]))
	}
	return planned
}

// adopts reports whether the prior value is only missing because of an import.
func (p *planner) adopts(prior value) bool {
	return p.imported && (prior.null() && !prior.configured || prior.readBack == readAssumed)
}

// noteChange records that the value of n changes.
func (p *planner) noteChange(n *node, replaces bool) {
	if replaces && !slices.Contains(p.replace, p.attribute) {
		p.replace = append(p.replace, p.attribute)
	}
	p.writes = p.writes || replaces || n.updatable() || n.Trigger
}

// noteUnknown plans for the worst: the plan at apply may do less, but never more.
func (p *planner) noteUnknown(n *node, prior value) {
	n.each(func(below *node) {
		if below.Mode != Computed {
			p.noteChange(below, below.replaces && !p.adopts(prior))
		}
	})
}

func (p *planner) unset(n *node, prior value, where position) value {
	planned := p.withoutArgument(n, prior, where)
	if n.computed && planned.known() {
		p.note.Unset = append(p.note.Unset, where.at)
	}
	return planned
}

func (p *planner) withoutArgument(n *node, prior value, where position) value {
	switch {
	case n.defaultValue.known():
		return p.byDefault(n, prior, where)
	case n.computed && where.fresh:
		return unknown
	case n.computed && (!prior.configured || prior.null() || n.inert()):
		return withoutConfigured(n, prior)
	case prior.null() || n.inert() || n.Trigger:
		return value{}
	case n.updatable():
		return p.cleared(n, prior)
	}
	return p.leftAsCreated(n, prior, where)
}

func (p *planner) leftAsCreated(n *node, prior value, where position) value {
	if n.computed || n.Variant == nil && prior.configured && !n.local {
		p.stuck = append(p.stuck, where.at)
	}
	if n.computed {
		return prior
	}
	return value{}
}

// byDefault never replaces: the default may be newer than the object.
func (p *planner) byDefault(n *node, prior value, where position) value {
	if !n.replaces || where.fresh {
		return p.value(n, n.defaultValue, prior, where)
	}
	if prior.known() && !sameValue(n, prior, n.defaultValue) {
		p.stuck = append(p.stuck, where.at)
	}
	return prior
}

func (p *planner) cleared(n *node, prior value) value {
	planned := n.clearedTo()
	switch {
	case !n.computed:
		planned = value{}
	case !planned.known() || !n.innermost().isScalar():
		planned = unknown
	case sameValue(n, planned, prior):
		return withoutConfigured(n, prior)
	}
	p.writes = true
	planned.changed, planned.cleared = true, n.Variant == nil
	return planned
}

func withoutConfigured(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		v.configured = false
		return v
	})
}

func (p *planner) scalar(n *node, config, prior value, where position) value {
	if planned, same := p.respelledScalar(n, config, prior, where); same {
		return planned
	}
	planned := scalar(config.text).withMarks(marks{configured: true})
	planned.changed = true
	if prior.readBack == readAbsent {
		planned.readBack = readAbsent // it holds for any value
	}
	adopted := p.adopts(prior)
	if adopted && n.Trigger && n.Send == 0 && !n.sendsSecret {
		return planned
	}
	if adopted && n.replaces && !isZero(n, config) {
		p.trusted = append(p.trusted, where.at)
	}
	p.noteChange(n, n.replaces && !adopted && !p.isThereAlready(n, config, prior))
	return planned
}

// isThereAlready reports a create-only value that the object has, though state shows it in another way.
func (p *planner) isThereAlready(n *node, config, prior value) bool {
	omittedZero := prior.null() && isZero(n, config) && n.returned() && n.Variant == nil
	return omittedZero || p.imported && !prior.configured && respelled(n, config, prior)
}

// respelledScalar plans a value that means what the prior one does.
func (p *planner) respelledScalar(n *node, config, prior value, where position) (planned value, same bool) {
	planned = scalar(config.text).withMarks(prior.marks)
	planned.configured = true
	switch {
	case !prior.known():
		return planned, false
	case config.text == prior.text:
		return planned, true
	case sameScalar(n, config, prior) && n.Type == JSON && !where.inCollection:
		planned.text = prior.text
		return planned, true
	case sameScalar(n, config, prior):
		return planned, true
	}
	planned.marks = marks{configured: true}
	if n.identity && prior.referent == config.text {
		return planned, true
	}
	if n.Reference == nil || p.sameReferent == nil {
		return planned, false
	}
	if planned.referent, same = p.sameReferent(n, config, prior, where.at); same {
		if p.note.Referents == nil {
			p.note.Referents = map[place]string{}
		}
		p.note.Referents[where.at] = planned.referent
	}
	return planned, same
}

func (p *planner) object(n *node, config, prior value, where position) value {
	fields := make(map[string]value, len(n.children))
	for _, child := range n.children {
		inner := where
		inner.at = where.at.child(child.Name)
		fields[child.Name] = p.value(child, config.fields[child.Name], prior.fields[child.Name], inner)
	}
	return object(fields)
}

// memberChanges is what happens to a collection, apart from changes inside its members.
type memberChanges struct{ added, removed, reordered bool }

func (c memberChanges) differ() bool      { return c.added || c.removed || c.reordered }
func (c memberChanges) onlyRemoved() bool { return c.removed && !c.added && !c.reordered }

func (p *planner) entries(n *node, config, prior value, where position) (planned value, changes memberChanges) {
	fields := make(map[string]value, len(config.fields))
	for _, key := range config.sortedKeys() {
		inner := where
		inner.at, inner.inCollection = where.at.key(key), true
		fields[key] = p.value(n.element, config.fields[key], prior.fields[key], inner)
	}
	for key := range prior.fields {
		_, kept := config.fields[key]
		changes.removed = changes.removed || !kept
	}
	return object(fields), changes
}

func (p *planner) items(n *node, config, prior value, where position) (planned value, changes memberChanges) {
	partners := pairEdited(n, config.items, prior.items)
	open := !pairsForGood(n, config)
	items := make([]value, len(config.items))
	imported := p.imported
	for i, item := range config.items {
		inner := position{at: where.at.index(i), fresh: where.fresh || partners[i] < 0 || open, inCollection: true}
		// A new element is no missing value of an import.
		p.imported = imported && (partners[i] >= 0 || p.adopts(prior))
		items[i] = p.value(n.element, item, prior.item(partners[i]), inner)
		p.imported = imported
	}
	if open {
		// Any element may turn out to be a new one.
		visit(n, config, func(below *node, v value, _ place) {
			p.noteChange(below, below.replaces && !v.null() && !p.adopts(prior))
		})
	}
	return sequence(items), memberChanges{
		added: slices.Contains(partners, -1), removed: len(partners.unpaired(len(prior.items))) > 0,
		// An import took the API's order, which the configuration need not share.
		reordered: n.Type == List && !partners.inOrder() && (n.Ordered || prior.configured),
	}
}

// pairsForGood reports whether the elements keep their partners, whatever their unknown values turn out to be.
func pairsForGood(n *node, config value) bool {
	if !config.hasUnknown() {
		return true
	}
	key := keyOf(n)
	if key == nil || n.Type == Set {
		return false
	}
	seen := map[string]bool{}
	for _, item := range config.items {
		name := item.fields[key.Name]
		if !name.known() || seen[spellingOf(key, name.text)] {
			return false
		}
		seen[spellingOf(key, name.text)] = true
	}
	return true
}

// configOfPlan recovers the configuration that a plan was made from. The one that Terraform hands to an
// apply is as it was typed, without the effect of ignore_changes, and gives only the write-only values.
func configOfPlan(root *node, planned, typed, prior value, note planNote) value {
	unset := make(map[place]bool, len(note.Unset))
	for _, at := range note.Unset {
		unset[at] = true
	}
	return rewrite(root, planned, "", func(n *node, v value, at place) value {
		inObjects := at != "" && !strings.Contains(string(at), "[")
		switch {
		case n.writeOnly:
			return typed.at(string(at))
		case v.unknown() || unset[at]:
			return value{}
		case inObjects && onlyIgnored(n, typed.at(string(at)), prior.at(string(at))):
			return value{}
		}
		return v
	})
}

// onlyIgnored reports a value that ignore_changes copied from the state, and that nobody configured.
func onlyIgnored(n *node, typed, prior value) bool {
	return n.computed && !n.defaultValue.known() && typed.null() && prior.known() && !prior.configured
}
