package jsonv

// pool has the items of an array, each of which may be taken once.
type pool struct {
	items []any
	taken []bool
	// all has every index, and byLeaf those of the items that have a scalar, so that a long array is not compared each with each.
	all    []int
	byLeaf map[string][]int
}

func newPool(items []any) *pool {
	p := &pool{items: items, taken: make([]bool, len(items)), byLeaf: map[string][]int{}}
	for i, item := range items {
		p.all = append(p.all, i)
		eachLeaf(item, func(leaf any) { p.byLeaf[spelled(leaf)] = append(p.byLeaf[spelled(leaf)], i) })
	}
	return p
}

// take gives the index of the first item left that holds part, or -1.
func (p *pool) take(part any) int {
	candidates := p.all
	eachLeaf(part, func(leaf any) {
		if sharing := p.byLeaf[spelled(leaf)]; len(sharing) < len(candidates) && !IsEmpty(leaf) {
			candidates = sharing
		}
	})
	for _, i := range candidates {
		if !p.taken[i] && (Comparison{}).Holds(p.items[i], part) {
			p.taken[i] = true
			return i
		}
	}
	return -1
}

func spelled(scalar any) string { return Spelling(PlainText(scalar)) }

func eachLeaf(document any, see func(any)) {
	switch typed := document.(type) {
	case nil:
	case Document:
		for _, member := range typed {
			eachLeaf(member, see)
		}
	case []any:
		for _, item := range typed {
			eachLeaf(item, see)
		}
	default:
		see(document)
	}
}
