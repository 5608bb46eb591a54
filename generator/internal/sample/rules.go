package sample

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// obey decides which attributes the block's rules force in and out. Selections
// go first, since a choice among the same attributes has to agree with them.
func (g *inventor) obey(b *description.Block) {
	for _, rule := range b.Rules {
		if rule.Kind == description.Selects && len(rule.Attributes) == 1 {
			g.selectCase(b, rule)
		}
	}
	for _, kind := range []description.RuleKind{description.ExactlyOneOf, description.AtLeastOneOf, description.AtMostOneOf} {
		for _, rule := range b.Rules {
			if rule.Kind == kind {
				g.chooseOne(b, rule)
			}
		}
	}
}

func (g *inventor) selectCase(b *description.Block, rule description.Rule) {
	selector := rule.Attributes[0]
	a := b.Attributes.Find(selector)
	if a == nil || len(rule.Cases) == 0 {
		return
	}
	chosen := slices.Sorted(maps.Keys(rule.Cases))[0]
	if example := decode[string](a.Example); rule.Cases[example] != "" {
		chosen = example
	}
	for _, value := range slices.Sorted(maps.Keys(rule.Cases)) {
		if !a.Chosen && b.Attributes.Find(rule.Cases[value]) != nil && inExample(b, rule.Cases[value]) {
			chosen = value
		}
	}
	for _, path := range rule.Cases {
		g.decided[path] = false
	}
	g.force(selector)
	g.force(rule.Cases[chosen])
	if value, ok := Fitting(a, chosen); ok {
		g.fixed[selector] = value
	}
}

func (g *inventor) chooseOne(b *description.Block, rule description.Rule) {
	chosen, best := "", 0
	for _, path := range rule.Attributes {
		if rank := g.rank(b, path, rule.Kind != description.AtMostOneOf); rank > best {
			chosen, best = path, rank
		}
	}
	for _, path := range rule.Attributes {
		mayStay := rule.Kind == description.AtLeastOneOf && g.decided[path]
		g.decided[path] = mayStay
	}
	if chosen != "" {
		g.force(chosen)
	}
}

// rank says how good a choice an attribute is. Zero rules it out.
func (g *inventor) rank(b *description.Block, path string, needed bool) int {
	a := b.Attributes.Find(path)
	set, decided := g.decided[path]
	switch {
	case a == nil || !a.Settable() || decided && !set:
		return 0
	case set:
		return 5
	case inExample(b, path) && (needed || g.reached(b, path)):
		return 4
	case g.reached(b, path):
		return 3
	case !needed:
		return 0
	case a.Deprecated == "" && !a.WriteOnly:
		return 2
	}
	return 1
}

// reached reports whether an attribute and all that enclose it are wanted.
func (g *inventor) reached(b *description.Block, path string) bool {
	for at := range enclosing(path) {
		if !g.wanted(at, b.Attributes.Find(at)) {
			return false
		}
	}
	return true
}

func (g *inventor) force(path string) {
	for at := range enclosing(path) {
		g.decided[at] = true
	}
}

// enclosing yields a path and then each of its parents.
func enclosing(path string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for at := path; at != "" && yield(at); {
			at = at[:max(strings.LastIndexByte(at, '.'), 0)]
		}
	}
}

// sorted mends the numbers that an ascending rule finds out of order: it raises
// the later one, and where its limits forbid that, lowers the earlier one.
func (g *inventor) sorted(b *description.Block, config cty.Value) cty.Value {
	for _, rule := range b.Rules {
		if rule.Kind != description.Ascending {
			continue
		}
		paths := slices.DeleteFunc(slices.Clone(rule.Attributes), func(path string) bool {
			return At(config, path).Type() != cty.Number
		})
		descends := func(i int) bool { return At(config, paths[i-1]).GreaterThan(At(config, paths[i])).True() }
		copyValue := func(from, to string) {
			if value, ok := Fitting(b.Attributes.Find(to), At(config, from).AsBigFloat().Text('f', -1)); ok {
				config = With(config, to, value)
			} else if value, ok := Fitting(b.Attributes.Find(to), nearestBound(b.Attributes.Find(to), At(config, from))); ok {
				config = With(config, to, value)
			}
		}
		for i := 1; i < len(paths); i++ {
			if descends(i) {
				copyValue(paths[i-1], paths[i])
			}
		}
		for i := len(paths) - 1; i > 0; i-- {
			if descends(i) {
				copyValue(paths[i], paths[i-1])
			}
			if descends(i) {
				g.failed = append(g.failed, paths[i])
			}
		}
	}
	return config
}

// nearestBound is the limit of an attribute that a number lies beyond.
func nearestBound(a *description.Attribute, number cty.Value) string {
	if most, err := cty.ParseNumberVal(a.Limits.Max); err == nil && number.GreaterThan(most).True() {
		return a.Limits.Max
	}
	return a.Limits.Min
}

// At follows an attribute path through objects. It gives null where nothing is set.
func At(config cty.Value, path string) cty.Value {
	for name := range strings.SplitSeq(path, ".") {
		if !config.Type().IsObjectType() || !config.Type().HasAttribute(name) {
			return cty.NullVal(cty.DynamicPseudoType)
		}
		config = config.GetAttr(name)
	}
	return config
}

// With sets the value at an attribute path, adding the objects that lead to it.
func With(config cty.Value, path string, value cty.Value) cty.Value {
	members := map[string]cty.Value{}
	if config.Type().IsObjectType() {
		maps.Copy(members, config.AsValueMap())
	}
	name, rest, deeper := strings.Cut(path, ".")
	if deeper {
		value = With(At(config, name), rest, value)
	}
	members[name] = value
	return cty.ObjectVal(members)
}
