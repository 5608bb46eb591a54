package engine

import (
	"cmp"
	"maps"
	"slices"
)

const anyUpdate = OnUpdate | OnEveryUpdate

// drafter builds the body of an update: the changes of the plan, and all else as the API has it.
type drafter struct {
	// partial leaves out the top-level properties that do not change. With merges the API also
	// merges objects, so that only null removes a member.
	partial, merges bool
	// declaredOnly leaves out what the API returns and the spec does not describe.
	declaredOnly bool
	// attempts says which way each removal has come to.
	attempts map[place]int

	draft
}

// draft is the body of one attempt at an update.
type draft struct {
	body any
	// fields names the top-level properties that change.
	fields []string
	// changes says that the plan does more than remove top-level arguments.
	changes  bool
	removals []removal
	// carried names the properties without an attribute that the body repeats, and
	// undeclared says that it repeats something which the spec does not describe.
	carried    []string
	undeclared bool
}

// spot is where in the body a value goes.
type spot struct {
	at place
	// merged is unset inside an array, which every API replaces whole.
	merged bool
}

func (s spot) child(name string) spot { return spot{s.at.child(name), s.merged} }

func (d drafter) build(root *node, v versions) draft {
	top := spot{merged: d.merges}
	changed := slices.DeleteFunc(slices.Clone(root.children), func(n *node) bool { return !v.written.fields[n.Name].hasChange() })
	sent := slices.DeleteFunc(slices.Clone(root.children), func(n *node) bool {
		return d.partial && n.Send&OnEveryUpdate == 0 && !slices.Contains(changed, n)
	})
	// An answer that has none of our properties is not the object that the request describes.
	d.declaredOnly = d.declaredOnly || !hasDeclaredProperty(root, v.before)
	d.changes = slices.ContainsFunc(changed, func(n *node) bool { return !v.written.fields[n.Name].cleared })
	d.body = d.object(root, v, top, sent, !d.partial)
	for _, n := range changed {
		d.fields = append(d.fields, d.changedProperties(n, v.field(n.Name))...)
	}
	slices.Sort(d.fields)
	d.fields = slices.DeleteFunc(slices.Compact(d.fields), func(name string) bool { return name == "" })
	return d.draft
}

func (d *drafter) changedProperties(n *node, v versions) []string {
	switch {
	case n.Send&anyUpdate == 0:
		return nil
	case n.Variant != nil:
		names := slices.Collect(maps.Keys(membersOf(encode(n, v.written, anyUpdate))))
		return slices.AppendSeq(append(names, n.Variant.Property), maps.Keys(membersOf(encode(n, v.prior, anyUpdate))))
	case !v.written.cleared:
		return []string{n.Wire}
	}
	i := slices.IndexFunc(d.removals, func(r removal) bool { return r.node == n })
	if i < 0 || d.removals[i].way() == leaveAsItIs {
		return nil
	}
	return slices.AppendSeq([]string{n.Wire}, maps.Keys(n.clearingProperties()))
}

// value gives the JSON for one value, if the body has it.
func (d *drafter) value(n *node, v versions, where spot) (document any, sent bool) {
	if v.written.configured && !v.written.hasChange() {
		// The plan showed no change, so whatever has happened to the value since stays.
		v.written = refreshed(n, withoutUnknowns(n, v.written), v.before)
		v.prior = v.written
	}
	if !v.written.known() || !v.written.configured {
		return d.repeated(n, v, where)
	}
	switch n.Type {
	case Object:
		return d.object(n, v, where, n.children, true), true
	case Map:
		return d.entries(n, v, where), true
	case List, Set:
		return d.items(n, v, where), true
	case JSON:
		return d.document(n, v, where), true
	}
	return encode(n, v.written, anyUpdate), true
}

// repeated gives a value that the user does not manage exactly as the API has it, but never a mask.
func (d *drafter) repeated(n *node, v versions, where spot) (document any, sent bool) {
	current := v.before
	switch {
	case current.masked || hides(current.raw, n.secret):
		shownOnce := v.written.previous()
		return encode(n, shownOnce, anyUpdate), shownOnce.known() && !hides(shownOnce.text, n.secret)
	case current.raw == nil:
		return nil, false
	case current.known() && n.Converted:
		return inRequestType(n, current), true
	case current.null() || n.isScalar():
		return unmasked(withoutPaths(current.raw, n.Unsent), nil, n.secret && n.Type != JSON)
	case n.Type == Object:
		return d.object(n, versions{before: current, written: v.written.previous()}, where, n.children, true), true
	case n.Type == Map:
		return d.entries(n, versions{before: current}, where), true
	}
	items := d.items(n, versions{before: current}, where)
	return items, len(items) == len(current.items)
}

func inRequestType(n *node, current value) any {
	if _, isNumber := canonicalNumber(current.text); isNumber && n.Format == "duration" {
		return "PT" + current.text + "S"
	}
	return encode(n, current, anyUpdate)
}

func (d *drafter) object(n *node, v versions, where spot, children []*node, whole bool) any {
	v.before = alignVariant(n, v.written, v.before)
	planned := plannedVariant(n, v)
	variant := cmp.Or(planned, variantOf(n, v.before))
	members := Document{}
	if whole {
		members = d.withoutAttribute(n, v.before, planned)
	}
	for _, child := range children {
		field, inner := v.field(child.Name), where.child(child.Name)
		switch {
		case child.Send&anyUpdate == 0:
		case child.Variant != nil:
			if document, replaces := d.variant(child, field, inner, child == variant, members); replaces {
				return document
			}
		case child.Whole:
			document, _ := d.value(child, field, inner)
			return document
		case child.Wire != "":
			d.property(child, field, inner, v.before, members)
		}
	}
	// Last, since the way to clear one value may set a sibling.
	for _, child := range children {
		if field := v.field(child.Name); field.written.cleared && child.Send&anyUpdate != 0 && child.Wire != "" {
			d.clear(child, field, where.child(child.Name), members)
		}
	}
	return members
}

// plannedVariant is nil unless the user's alternative is to be sent in place of the API's.
func plannedVariant(n *node, v versions) *node {
	variant := variantOf(n, v.written)
	if variant == nil {
		return nil
	}
	field := v.field(variant.Name)
	if field.written.hasChange() || field.written.configured && (field.before.known() || stillHolds(variant, field.written, field.before)) {
		return variant
	}
	return nil
}

func (d *drafter) property(n *node, v versions, where spot, enclosing value, members Document) {
	if v.written.cleared {
		return
	}
	document, sent := d.value(n, v, where)
	// Leaving out a null would bring the default back.
	member, answered := membersOf(enclosing.raw)[n.Wire]
	keepsNull := answered && member == nil && n.APIDefault != ""
	if sent || keepsNull || n.SendNull&anyUpdate != 0 && v.before.raw == nil {
		members[n.Wire] = document
	}
}

// variant adds an alternative's properties to members, unless it takes the place of the whole object.
func (d *drafter) variant(n *node, v versions, where spot, active bool, members Document) (document any, replaces bool) {
	if !active {
		if v.prior.known() && v.written.changed && d.removesByNull(n, where) {
			for name := range membersOf(encode(n, v.prior, anyUpdate)) {
				if _, taken := members[name]; !taken {
					members[name] = nil
				}
			}
		}
		return nil, false
	}
	if n.Type != Object {
		document, _ = d.value(n, v, where)
	} else {
		document = d.object(n, v, where, n.children, false)
	}
	inner, isObject := document.(Document)
	if !isObject {
		return document, true
	}
	maps.Copy(members, inner)
	if n.Variant.Property != "" {
		members[n.Variant.Property] = n.Variant.Value
	}
	return nil, false
}

// withoutAttribute gives the properties of the API's object that no attribute stands for.
func (d *drafter) withoutAttribute(n *node, answer value, planned *node) Document {
	current, known := variantOf(n, answer), propertiesOf(n, answer)
	// An alternative that the spec does not know has nothing but such properties.
	unknownAlternative := len(n.variants()) > 0 && planned == nil && !fitsWell(current, answer)
	keepsUndeclared := !d.declaredOnly && !n.Closed && (planned == nil || planned == current && !current.Closed)
	carried, unsent := n.Carried, n.Unsent
	if current != nil && (planned == nil || planned == current) {
		carried, unsent = slices.Concat(carried, current.Carried), slices.Concat(unsent, current.Unsent)
	}
	members := Document{}
	answered, _ := withoutPaths(answer.raw, unsent).(Document)
	for name, member := range answered {
		sameName := func(other string) bool { return sameLetters(name, other) }
		member, shown := unmasked(member, nil, n.secret || secretName.MatchString(name))
		switch {
		case !shown || member == nil:
		case slices.Contains(carried, name):
			members[name], d.carried = member, append(d.carried, name)
		case slices.ContainsFunc(known, sameName):
		case unknownAlternative:
			members[name] = member
		case keepsUndeclared:
			members[name], d.undeclared = member, true
		}
	}
	return members
}

// fitsWell reports whether an answer is the alternative by more than being an object.
func fitsWell(variant *node, answer value) bool {
	return variant != nil && (variant.Variant.Property != "" || !isZero(variant, answer.fields[variant.Name]))
}

// propertiesOf names the properties of an answer that the attributes of an object are read from.
func propertiesOf(n *node, answer value) (names []string) {
	for _, child := range n.children {
		if child.Variant == nil {
			names = append(append(names, child.Wire), child.ReadAt[:min(1, len(child.ReadAt))]...)
		} else if field := answer.fields[child.Name]; field.known() && child.Type == Object {
			names = append(append(names, child.Variant.Property), propertiesOf(child, field)...)
		} else if field.known() {
			names = slices.AppendSeq(names, maps.Keys(membersOf(answer.raw)))
		}
	}
	return names
}

// hasDeclaredProperty reports whether an answer has any property that the spec describes.
func hasDeclaredProperty(root *node, answer value) bool {
	members, isObject := answer.raw.(Document)
	if !isObject || slices.ContainsFunc(root.children, func(child *node) bool { return child.Whole }) {
		return true
	}
	known := slices.Concat(propertiesOf(root, answer), root.Carried)
	for name := range members {
		if slices.ContainsFunc(known, func(other string) bool { return sameLetters(name, other) }) {
			return true
		}
	}
	return false
}

func (d *drafter) entries(n *node, v versions, where spot) Document {
	members := Document{}
	ours, inState := apiKeysOf(v.written), apiKeysOf(v.prior)
	carries := keepsOtherMembers(n, v.prior, !slices.ContainsFunc(slices.Collect(maps.Keys(inState)), func(key string) bool { return v.before.fields[key].null() }))
	for key, entry := range v.before.fields {
		_, isOurs := ours[key]
		_, wasOurs := inState[key]
		if document, sent := d.repeated(n.element, versions{before: entry}, where); sent && carries && !isOurs && !wasOurs {
			members[key] = document
		}
	}
	for key, entry := range v.written.fields {
		field := versions{prior: v.prior.fields[key], written: entry, before: v.before.fields[apiKeyOf(key, v.prior.fields[key])]}
		if document, sent := d.value(n.element, field, spot{where.at.key(key), where.merged}); sent || entry.null() {
			members[key] = document
		}
	}
	removed := slices.DeleteFunc(v.prior.sortedKeys(), func(key string) bool { _, kept := v.written.fields[key]; return kept })
	if len(removed) > 0 && d.removesByNull(n, where) {
		for _, key := range removed {
			if _, taken := members[apiKeyOf(key, v.prior.fields[key])]; !taken {
				members[apiKeyOf(key, v.prior.fields[key])] = nil
			}
		}
	}
	return members
}

// keepsOtherMembers is false where a member that state lacks may be the API's form of one that it has.
func keepsOtherMembers(n *node, prior value, allFound bool) bool {
	return allFound || !n.Normalized && prior.readBack == ""
}

func (d *drafter) items(n *node, v versions, where spot) []any {
	inPrior, inBefore := pairEdited(n, v.written.items, v.prior.items), pair(n, v.prior.items, v.before.items)
	items := []any{}
	for i, item := range v.written.items {
		member := versions{prior: v.prior.item(inPrior[i]), written: item, before: v.before.item(inBefore.at(inPrior[i]))}
		if member.before.null() {
			member.written = allChanged(n.element, item) // the list is sent whole, as the plan showed it
		}
		document, _ := d.value(n.element, member, spot{at: where.at.index(i)})
		items = append(items, document)
	}
	if !keepsOtherMembers(n, v.prior, !slices.Contains(inBefore, -1)) {
		return items
	}
	// A member that the plan adds may be one that the API had added by itself.
	taken := pair(n, v.written.items, v.before.items).inverse(len(v.before.items))
	for _, j := range inBefore.unpaired(len(v.before.items)) {
		current := v.before.items[j]
		document, sent := d.repeated(n.element, versions{before: current}, spot{})
		if (sent || current.raw == nil) && !isPlanned(n, v.written.item(taken[j]), current) {
			items = slices.Insert(items, min(j, len(items)), document)
		}
	}
	return items
}

func isPlanned(n *node, written, current value) bool {
	if !written.known() {
		return false
	}
	_, different := likeness(n.element, written, current)
	key := keyOf(n)
	return different == 0 || key != nil && respelled(key, written.fields[key.Name], current.fields[key.Name])
}

func (d *drafter) document(n *node, v versions, where spot) any {
	wanted, had := documentOf(v.written), documentOf(v.prior)
	current, _ := unmasked(withoutPaths(v.before.raw, n.Unsent), nil, n.secret)
	sameShape := !n.Normalized || !hasForeignMember(v.before.raw, had)
	if !d.declaredOnly && sameShape && addForeignMembers(wanted, had, current) {
		d.undeclared = true
	}
	if addNulls(withoutPaths(wanted, nil), had) && d.removesByNull(n, where) {
		addNulls(wanted, had)
	}
	return wanted
}
