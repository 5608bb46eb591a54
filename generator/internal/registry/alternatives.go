package registry

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// alternatives is about the attributes of which exactly one is set.
type alternatives struct {
	// passedOver has those that examples leave out in favour of another, and tagged those that a discriminator names.
	passedOver, tagged map[*description.Attribute]bool
	// entailed has the arguments that alternatives share, and that are optional only because one that is passed over does not require them.
	entailed map[*description.Attribute]bool
}

func alternativesOf(p *description.Provider, m *model.Provider) alternatives {
	all := alternatives{map[*description.Attribute]bool{}, map[*description.Attribute]bool{}, map[*description.Attribute]bool{}}
	for _, b := range m.Blocks() {
		if described := p.Find(b.Kind, b.Name); described != nil {
			all.add(described.Attributes, b.Attributes)
		}
	}
	return all
}

// add keeps the spec's first alternative, which is mostly the usual one, unless something speaks against it. Only the model has that order.
func (all alternatives) add(described description.Attributes, inOrder []*model.Attribute) {
	var offered []*description.Attribute
	for _, a := range inOrder {
		d := described.Find(a.Name)
		if d == nil {
			continue
		}
		all.add(d.Innermost().Attributes, a.Innermost().Attributes)
		if d.Variant && d.Settable() {
			offered = append(offered, d)
			all.tagged[d] = a.Variant != nil && a.Variant.Property != ""
		}
	}
	if len(offered) > 1 {
		best := slices.MinFunc(offered, func(a, b *description.Attribute) int { return slices.Compare(burden(a), burden(b)) })
		for _, a := range offered {
			all.passedOver[a] = a != best
		}
		all.addEntailed(described, inOrder, best.Name)
	}
}

func (all alternatives) addEntailed(described description.Attributes, siblings []*model.Attribute, name string) {
	shown := siblings[slices.IndexFunc(siblings, func(a *model.Attribute) bool { return a.Name == name })]
	for _, a := range siblings {
		if p, d := shape.Property(shown.Schema, a.Source), described.Find(a.Name); p != nil && p.Required && d != nil && !d.Variant {
			all.entailed[d] = true
		}
	}
}

// burden says what speaks against an alternative, the weightiest first.
func burden(a *description.Attribute) []int {
	count := map[bool]int{true: 1}
	return []int{count[!sample.HoldsChosen(a)], count[!sample.Possible(a)], count[a.Deprecated != ""]}
}
