package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file keeps the elements of long lists from being compared each with each.

// indexedBy gives the elements of theirs that spell the chosen scalars as ours does.
func (m *matcher) indexedBy(chosen func(*Node) bool) func(ours Value) []int {
	indexes := map[string]map[string][]int{}
	return func(ours Value) []int {
		probes := probesOf(m.element, ours, "", chosen)
		var shape strings.Builder
		for _, p := range probes {
			shape.WriteString(p.path + " ")
		}
		index := indexes[shape.String()]
		if index == nil {
			index = map[string][]int{}
			for j, item := range m.theirs {
				signature := signatureOf(probes, item)
				index[signature] = append(index[signature], j)
			}
			indexes[shape.String()] = index
		}
		return index[signatureOf(probes, ours)]
	}
}

// probe is a scalar inside an element. An empty path is the element itself.
type probe struct {
	node *Node
	path string
}

// probesOf lists the chosen scalars that v sets, and whose spelling decides whether another value is alike.
func probesOf(n *Node, v Value, at Place, chosen func(*Node) bool) (probes []probe) {
	if !v.Known() || v.cleared || n.Unread || n.Secret || n.Variant != nil {
		return nil
	}
	for _, child := range n.Children {
		probes = append(probes, probesOf(child, v.Fields[child.Name], at.Child(child.Name), chosen)...)
	}
	spellingDecides := n.IsScalar() && n.Type != decl.JSON && !n.Normalized && n.Equivalent == nil && n.Reference == nil && n.Collection == "" && v.ReadBack != readAbsent
	if spellingDecides && chosen(n) {
		probes = append(probes, probe{n, string(at)})
	}
	return probes
}

func signatureOf(probes []probe, item Value) string {
	var signature strings.Builder
	for _, p := range probes {
		v := item
		if p.path != "" {
			v = item.At(p.path)
		}
		if !v.Known() {
			v = zeroOf(p.node)
		}
		signature.WriteString(strconv.Quote(spellingOf(p.node, v.Text)))
	}
	return signature.String()
}

func (m *matcher) withKey() func(ours Value) []int {
	indexed := m.indexedBy(func(n *Node) bool { return n == m.key })
	return func(ours Value) []int {
		if m.key == nil || !ours.Fields[m.key.Name].Known() {
			return nil
		}
		return indexed(ours)
	}
}

// mayBeEqual cannot narrow the search for a value that the API rewrites, since only a hash of its form is kept.
func (m *matcher) mayBeEqual(ours Value) []int {
	if ours.any(func(v Value) bool { return v.ReadBack == readReformed }) {
		return m.partners.unpaired(len(m.theirs))
	}
	return m.similar(ours)
}

const (
	// mostCandidates is the number of unpaired elements up to which all are tried.
	mostCandidates = 64
	// fewCandidates is the number that a longer list offers for each value.
	fewCandidates = 4
)

// leaf is a scalar at any depth of an element, in any spelling.
type leaf struct {
	node     *Node
	spelling string
}

// similar gives the unpaired elements of theirs. Of very many, it gives for each scalar of ours the first few that
// share it, and the first few of all. An element is thus missed only if it shares nothing but what many others do too.
func (m *matcher) similar(ours Value) []int {
	if m.free == nil {
		m.free = append([]int{}, m.partners.unpaired(len(m.theirs))...)
	}
	if m.byLeaf == nil && len(m.free) <= mostCandidates {
		return m.free
	}
	if m.byLeaf == nil {
		m.byLeaf = map[leaf][]int{}
		for _, j := range m.free {
			for _, l := range leavesOf(m.element, m.theirs[j]) {
				m.byLeaf[l] = append(m.byLeaf[l], j)
			}
		}
	}
	leaves := leavesOf(m.element, ours)
	slices.SortStableFunc(leaves, func(a, b leaf) int { return len(m.byLeaf[a]) - len(m.byLeaf[b]) }) // a rare value says the most
	var candidates []int
	add := func(indexes []int) []int {
		indexes = m.withFirstFree(indexes)
		for _, j := range indexes[:min(len(indexes), fewCandidates)] {
			if len(candidates) < mostCandidates && !slices.Contains(candidates, j) {
				candidates = append(candidates, j)
			}
		}
		return indexes
	}
	for _, l := range leaves {
		m.byLeaf[l] = add(m.byLeaf[l])
	}
	m.free = add(m.free)
	return candidates
}

// withFirstFree drops the indexes that are taken, as far as the first few that are not.
func (m *matcher) withFirstFree(indexes []int) []int {
	var free []int
	seen := 0
	for ; seen < len(indexes) && len(free) < fewCandidates; seen++ {
		if !m.taken[indexes[seen]] {
			free = append(free, indexes[seen])
		}
	}
	rest := indexes[seen-len(free):]
	copy(rest, free)
	return rest
}

func leavesOf(element *Node, v Value) (leaves []leaf) {
	visit(element, v, func(n *Node, v Value, _ Place) {
		if v.Known() && n.IsScalar() && n.Mode != decl.Computed {
			leaves = append(leaves, leaf{n, spellingOf(n, Meaning(n, v.Text))})
		}
	})
	return leaves
}
