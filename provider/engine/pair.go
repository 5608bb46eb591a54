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
	match := func(fits func(i, j int) bool) {
		for i := range min(len(ours), len(theirs)) {
			if partners[i] < 0 && !taken[i] && fits(i, i) {
				partners[i], taken[i] = i, true
			}
		}
		for i := range ours {
			for j := 0; partners[i] < 0 && j < len(theirs); j++ {
				if !taken[j] && fits(i, j) {
					partners[i], taken[j] = j, true
				}
			}
		}
	}
	if element.isScalar() {
		match(func(i, j int) bool { return ours[i].kind == theirs[j].kind && ours[i].text == theirs[j].text })
		match(func(i, j int) bool { return equivalent(element, ours[i], theirs[j]) })
		return partners
	}
	key := keyOf(list)
	sameKey := func(i, j int) bool {
		return key != nil && respelled(key, ours[i].fields[key.Name], theirs[j].fields[key.Name])
	}
	otherKey := func(i, j int) bool {
		if key == nil || key.Mode == Computed {
			return false
		}
		a, b := ours[i].fields[key.Name], theirs[j].fields[key.Name]
		return a.known() && b.known() && !sameKey(i, j) && !echoes(key, a, b)
	}
	// Nested lists pair their own elements, so each comparison is made only once.
	compared := map[[2]int][2]int{}
	compare := func(i, j int) (same, different int) {
		counts, done := compared[[2]int{i, j}]
		if !done {
			counts[0], counts[1] = likeness(element, ours[i], theirs[j])
			compared[[2]int{i, j}] = counts
		}
		return counts[0], counts[1]
	}
	equal := func(i, j int) bool {
		_, different := compare(i, j)
		return different == 0 && ours[i].kind == theirs[j].kind
	}
	match(func(i, j int) bool { return sameKey(i, j) && equal(i, j) })
	match(func(i, j int) bool {
		return element.Mode != Computed && equal(i, j) && sameShape(element, ours[i], theirs[j])
	})
	match(equal)
	match(sameKey)
	match(func(i, j int) bool {
		same, different := compare(i, j)
		return same > 0 && same >= different && !otherKey(i, j)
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
