package engine

import "slices"

// change is the plan for one object.
type change struct {
	planned value
	// writes says whether the API has to be called.
	writes bool
	// replace lists the root attributes that force replacement.
	replace []string
	// stuck lists removed arguments that the API cannot clear.
	stuck []place
	// trusted lists create-only values that an import could not read, and that are taken to be as configured.
	trusted []place
}

// planner works out a plan from the configuration and the prior state alone, so
// that an apply can do so again.
type planner struct {
	change
	// imported lets values that the import could not read be adopted.
	imported bool
	// sameReferent reports whether two references name one object.
	sameReferent func(n *node, config, prior value) (id string, same bool)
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

func (p *planner) plan(root *node, config, prior value) change {
	fields := make(map[string]value, len(root.children))
	for _, child := range root.children {
		p.attribute = child.Name
		fields[child.Name] = p.value(child, config.fields[child.Name], prior.fields[child.Name], position{at: place(child.Name), fresh: prior.null()})
	}
	p.planned = object(fields)
	if prior.null() {
		p.replace = nil
	} else if p.writes {
		p.planned = withVolatileUnknown(root, p.planned)
	}
	return p.change
}

// withVolatileUnknown forgets the computed values that a write may change.
func withVolatileUnknown(n *node, v value) value {
	switch {
	case n.Stable || n.identity || n.Mode == Computed && (n.Unread || n.secret && n.derive == nil):
		return v
	case n.Mode == Computed && !n.has(func(c *node) bool { return c.identity }):
		return value{kind: unknownKind, fields: v.fields, items: v.items}
	case !v.known() || n.isScalar():
		return v
	}
	fields, items := make(map[string]value, len(v.fields)), make([]value, len(v.items))
	for name, field := range v.fields {
		member := n.element
		if member == nil {
			member = n.child(name)
		}
		fields[name] = withVolatileUnknown(member, field)
	}
	for i, item := range v.items {
		items[i] = withVolatileUnknown(n.element, item)
	}
	v.fields, v.items = fields, items
	return v
}

func (p *planner) value(n *node, config, prior value, where position) value {
	if config.null() && n.Mode != Computed {
		config = n.defaultValue
	}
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
		p.note(n, n.has(func(c *node) bool { return c.replaces && c.Mode != Computed }) && !p.adopts(prior))
		return value{kind: unknownKind, changed: true}
	case n.isScalar():
		return p.scalar(n, config, prior, where)
	}

	inner := where
	inner.fresh = where.fresh || prior.null()
	var planned value
	var differs bool
	switch n.Type {
	case Object:
		planned = p.object(n, config, prior, inner)
	case Map:
		planned, differs = p.entries(n, config, prior, inner)
	default:
		planned, differs = p.items(n, config, prior, inner)
	}
	planned.marks = prior.marks
	planned.configured = true
	if differs || prior.null() {
		planned.changed = true
		p.note(n, n.replaces && !p.adopts(prior) && (differs || n.Variant != nil))
	}
	return planned
}

// adopts reports whether the prior value is only missing because of an import.
func (p *planner) adopts(prior value) bool {
	return p.imported && (prior.null() && !prior.configured || prior.echo == echoAssumed)
}

// note records that the value of n changes.
func (p *planner) note(n *node, replaces bool) {
	switch {
	case replaces && !slices.Contains(p.replace, p.attribute):
		p.replace = append(p.replace, p.attribute)
		p.writes = true
	case n.updatable() || n.Trigger:
		p.writes = true
	}
}

func (p *planner) unset(n *node, prior value, where position) value {
	switch {
	case n.computed && where.fresh:
		return unknown
	case n.computed && (!prior.configured || prior.null() || n.inert()):
		return withoutConfigured(n, prior)
	case prior.null() || n.inert() || n.Trigger:
		return value{}
	case n.updatable():
		p.writes = true
		if n.computed {
			return value{kind: unknownKind, changed: true, cleared: true}
		}
		return value{changed: true, cleared: n.Variant == nil}
	case n.computed:
		p.stuck = append(p.stuck, where.at)
		return prior
	case n.Variant == nil && prior.configured && !n.local:
		p.stuck = append(p.stuck, where.at)
	}
	return value{}
}

func withoutConfigured(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		v.configured = false
		return v
	})
}

func (p *planner) scalar(n *node, config, prior value, where position) value {
	planned := scalar(config.text).withMarks(prior.marks)
	planned.configured = true
	if sameScalar(n, config, prior) {
		if config.text != prior.text {
			planned.echo = ""
			if n.Type == JSON && !where.inCollection {
				planned.text, planned.echo = prior.text, prior.echo
			}
		}
		return planned
	}
	if planned.marks = (marks{configured: true}); prior.echo == echoAbsent {
		planned.echo = echoAbsent // it holds for any value
	}
	if n.Reference != nil && prior.known() && p.sameReferent != nil {
		if id, same := p.sameReferent(n, config, prior); same {
			planned.referent = id
			return planned
		}
	}
	planned.changed = true
	harmless := p.adopts(prior) || prior.null() && isZero(n, config) && n.returned() && n.Variant == nil ||
		p.imported && !prior.configured && respelled(n, config, prior)
	if n.Trigger && n.Send == 0 && p.adopts(prior) {
		return planned
	}
	if n.replaces && p.adopts(prior) && !isZero(n, config) {
		p.trusted = append(p.trusted, where.at)
	}
	p.note(n, n.replaces && !harmless)
	return planned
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

func (p *planner) entries(n *node, config, prior value, where position) (planned value, differs bool) {
	fields := make(map[string]value, len(config.fields))
	for _, key := range config.sortedKeys() {
		inner := where
		inner.at, inner.inCollection = where.at.key(key), true
		fields[key] = p.value(n.element, config.fields[key], prior.fields[key], inner)
	}
	for key := range prior.fields {
		if _, kept := config.fields[key]; !kept {
			differs = true
		}
	}
	return object(fields), differs
}

func (p *planner) items(n *node, config, prior value, where position) (planned value, differs bool) {
	partners := pair(n, config.items, prior.items)
	items := make([]value, len(config.items))
	for i, item := range config.items {
		inner := position{at: where.at.index(i), fresh: where.fresh || partners[i] < 0, inCollection: true}
		if p.adopts(prior) {
			items[i] = p.value(n.element, item, value{}, inner)
			continue
		}
		// A new element is no missing value of an import.
		imported := p.imported
		p.imported = imported && partners[i] >= 0
		items[i] = p.value(n.element, item, prior.item(partners[i]), inner)
		p.imported = imported
	}
	// An import took the API's order, which the configuration need not share.
	reordered := n.Type == List && !partners.inOrder() && (n.Ordered || prior.configured)
	return sequence(items), len(config.items) != len(prior.items) || slices.Contains(partners, -1) || reordered
}
