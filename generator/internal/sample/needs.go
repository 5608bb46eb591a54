package sample

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// meetsNeed makes one decision for the first rule of the kind Needs that a configuration breaks, and reports whether there was one.
func (g *inventor) meetsNeed(b *description.Block, config cty.Value) bool {
	fails := func(c description.Condition) bool { return !g.holds(b, config, c) }
	for _, rule := range b.Rules {
		i := slices.IndexFunc(rule.Needs, fails)
		if i < 0 || slices.ContainsFunc(rule.When, fails) {
			continue
		}
		needed := rule.Needs[i]
		a := b.Attributes.Find(needed.Attribute)
		set, isDecided := g.decided[needed.Attribute]
		isFree := At(config, needed.Attribute).IsNull() && (set || !isDecided) && (g.Shun == nil || !g.Shun(needed.Attribute, a))
		spare := slices.IndexFunc(rule.When, func(c description.Condition) bool { return b.Attributes.Find(c.Attribute).Mode == description.Optional })
		if spare >= 0 && !isFree {
			g.decided[rule.When[spare].Attribute] = false
			return true
		}
		if g.force(needed.Attribute); needed.Values != nil {
			if value, fits := Fitting(a, needed.Values[0]); fits {
				g.fixed[needed.Attribute] = value
			}
		}
		return true
	}
	return false
}

func (g *inventor) holds(b *description.Block, config cty.Value, c description.Condition) bool {
	value := At(config, c.Attribute)
	if c.Values == nil {
		return !value.IsNull()
	}
	text := strings.Trim(b.Attributes.Find(c.Attribute).Default, `"`)
	if plain, err := convert.Convert(value, cty.String); err == nil && !value.IsNull() {
		if text = plain.AsString(); g.TextOf != nil {
			text = cmp.Or(g.TextOf(c.Attribute), text)
		}
	}
	return slices.ContainsFunc(c.Values, func(allowed string) bool { return strings.EqualFold(allowed, text) })
}
