package engine

import "slices"

// likeness counts the inputs of ours that theirs shares, and those it does not.
// What ours leaves open counts as neither.
func likeness(n *node, ours, theirs value) (same, different int) {
	add := func(n *node, a, b value) {
		s, d := likeness(n, a, b)
		same, different = same+s, different+d
	}
	switch {
	case !ours.known() || theirs.unknown() || theirs.masked || n.Mode == Computed || n.local:
	case theirs.null() && (n.Unread || n.secret || ours.echo == echoAbsent || isZero(n, ours)):
	case n.Type == Object:
		theirs = alignVariant(n, ours, theirs)
		for _, child := range n.children {
			add(child, ours.fields[child.Name], theirs.fields[child.Name])
		}
	case n.Type == Map:
		for key, field := range ours.fields {
			add(n.element, field, theirs.fields[key])
		}
	case echoes(n, ours, theirs) || n.isScalar() && respelled(n, ours, theirs):
		same++
	case n.isScalar():
		different++
	default:
		for i, partner := range pair(n, ours.items, theirs.items) {
			add(n.element, ours.items[i], theirs.item(partner))
		}
		different += max(0, len(theirs.items)-len(ours.items)-len(ours.extras))
	}
	return same, different
}

// pairing gives, for each of our elements, the index of the same one among theirs, or -1.
type pairing []int

// pair finds the elements of two lists that are the same thing: by key, then
// by equal content, then by mostly equal content.
func pair(list *node, ours, theirs []value) pairing {
	element := list.element
	partners := slices.Repeat(pairing{-1}, len(ours))
	taken := make([]bool, len(theirs))
	match := func(fits func(a, b value) bool) {
		for i := range ours {
			if partners[i] < 0 && i < len(theirs) && !taken[i] && fits(ours[i], theirs[i]) {
				partners[i], taken[i] = i, true
			}
		}
		for i := range ours {
			for j := 0; partners[i] < 0 && j < len(theirs); j++ {
				if !taken[j] && fits(ours[i], theirs[j]) {
					partners[i], taken[j] = j, true
				}
			}
		}
	}
	if element.isScalar() {
		match(func(a, b value) bool { return a.kind == b.kind && a.text == b.text })
		match(func(a, b value) bool { return equivalent(element, a, b) })
		return partners
	}
	key := keyOf(list)
	sameKey := func(a, b value) bool { return key != nil && respelled(key, a.fields[key.Name], b.fields[key.Name]) }
	otherKey := func(a, b value) bool {
		return key != nil && key.Mode != Computed && a.fields[key.Name].known() && b.fields[key.Name].known() &&
			!sameKey(a, b) && !echoes(key, a.fields[key.Name], b.fields[key.Name])
	}
	equal := func(a, b value) bool {
		_, different := likeness(element, a, b)
		return different == 0 && a.kind == b.kind
	}
	match(func(a, b value) bool { return sameKey(a, b) && equal(a, b) })
	match(func(a, b value) bool { return element.Mode != Computed && equal(a, b) && sameShape(element, a, b) })
	match(equal)
	match(sameKey)
	match(func(a, b value) bool {
		same, different := likeness(element, a, b)
		return same > 0 && same >= different && !otherKey(a, b)
	})
	return partners
}

// sameShape keeps an element that sets little from taking the partner of one that sets more.
func sameShape(element *node, ours, theirs value) bool {
	return !slices.ContainsFunc(element.children, func(child *node) bool {
		other := theirs.fields[child.Name]
		return child.Mode != Computed && !ours.fields[child.Name].known() && !isZero(child, other) && (other.configured || other.raw != nil)
	})
}

func keyOf(list *node) *node {
	for _, name := range []string{list.Key, "name", "key", "id"} {
		if key := list.element.child(name); key != nil && key.isScalar() {
			return key
		}
	}
	return nil
}

// completed pairs off what is left in order. That is sound just after a write,
// when their list is what the API made of ours.
func (p pairing) completed(theirs int) pairing {
	free := p.unpaired(theirs)
	for i := range p {
		if p[i] < 0 && len(free) > 0 {
			p[i], free = free[0], free[1:]
		}
	}
	return p
}

// unpaired lists the indexes of their elements that have no partner.
func (p pairing) unpaired(theirs int) []int {
	taken := make([]bool, theirs)
	for _, partner := range p {
		if partner >= 0 {
			taken[partner] = true
		}
	}
	var free []int
	for j := range theirs {
		if !taken[j] {
			free = append(free, j)
		}
	}
	return free
}

// inOrder reports whether the pairs stand in the same order on both sides.
func (p pairing) inOrder() bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(p), func(partner int) bool { return partner < 0 }))
}
