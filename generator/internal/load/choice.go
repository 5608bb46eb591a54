package load

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// choice is one oneOf or anyOf, or the heirs of a schema with a discriminator.
type choice struct {
	owner         *draft
	options       []option
	discriminator string
	inherited     bool
}

type option struct {
	tag string
	*draft
}

// alternatives reads a oneOf or anyOf. One that only adds null to a schema is
// no choice, and that schema is returned, to be included.
func (b *schemas) alternatives(d, own *draft, list *source.Node) []*draft {
	var drafts []*draft
	for _, n := range oneOrMany(b.follow(list, d.defects())) {
		if isNull(b.follow(n, new(defects))) {
			own.Nullable = true
		} else if alternative := b.draft(n); !slices.Contains(drafts, alternative) {
			drafts = append(drafts, alternative)
		}
	}
	c := &choice{owner: d}
	mapped := b.discriminator(d, c)
	if len(drafts) == 0 || (len(drafts) == 1 && c.discriminator == "") {
		return drafts
	}
	for _, alternative := range drafts {
		before := len(c.options)
		for _, o := range mapped {
			if o.node == b.draft(bareRef(alternative.node)).node {
				c.options = append(c.options, option{o.tag, alternative})
			}
		}
		if len(c.options) == before {
			c.options = append(c.options, option{draft: alternative})
		}
	}
	own.choices = append(own.choices, c)
	return nil
}

// bareRef strips the annotations from beside a $ref.
func bareRef(n *source.Node) *source.Node {
	for i, m := range n.Members {
		if m.Value == refOf(n) {
			bare := *n
			bare.Members = n.Members[i : i+1]
			return &bare
		}
	}
	return n
}

// isNull recognises the spellings of a schema that allows null alone.
func isNull(n *source.Node) bool {
	only := func(values []*source.Node) bool {
		return len(values) == 1 && values[0].Kind == source.Null
	}
	types := oneOrMany(n.Get("type"))
	return n.Get("type").Is(source.Null) || only(types) || (len(types) == 1 && types[0].Text == "null") ||
		only(n.Get("enum").Elements()) || n.Get("const").Is(source.Null) ||
		(len(n.Entries()) == 1 && isTrue(n.Get("nullable")))
}

// discriminator notes the property in c, and returns the mapping.
func (b *schemas) discriminator(d *draft, c *choice) (mapped []option) {
	n := b.get(d.node, "discriminator")
	c.discriminator = cmp.Or(n.Scalar(), n.Get("propertyName").Scalar())
	for _, m := range n.Get("mapping").Entries() {
		ref := *cmp.Or(refOf(m.Value), m.Value)
		if !strings.ContainsAny(ref.Text, "#/") && b.walk(b.files.main.root, []string{"components", "schemas", ref.Text}, 0) != nil {
			ref.Text = "#/components/schemas/" + ref.Text
		}
		if t := b.resolve(&ref, new(defects)); t.node != nil {
			target := b.draft(t.node)
			target.Name = cmp.Or(target.Name, t.name)
			mapped = append(mapped, option{m.Key.Text, target})
		} else {
			d.defects().warnf(m.Value, "the mapping of %s is ignored: %v", m.Key.Text, t.err)
		}
	}
	return mapped
}

// inheritance reads a discriminator that has no oneOf beside it.
func (b *schemas) inheritance(d, own *draft) {
	if d.node.Get("discriminator") == nil || d.node.Get("oneOf") != nil || d.node.Get("anyOf") != nil {
		return
	}
	c := &choice{owner: d, inherited: true}
	c.options = b.discriminator(d, c)
	if len(c.options) == 0 {
		seen := map[*draft]bool{d: true}
		for queue := slices.Clone(b.heirs[d]); len(queue) > 0; queue = queue[1:] {
			if heir := queue[0]; !seen[heir] {
				seen[heir] = true
				c.options, queue = append(c.options, option{draft: heir}), append(queue, b.heirs[heir]...)
			}
		}
	}
	if len(c.options) > 0 && c.discriminator != "" {
		own.choices = append(own.choices, c)
	}
}

// disown drops the choices that d took over from a parent and is itself an
// answer to. It says whether there were any.
func (d *draft) disown(extends bool) bool {
	before := len(d.choices)
	d.choices = slices.DeleteFunc(slices.Clone(d.choices), func(c *choice) bool {
		return c.owner != d && ((c.inherited && extends && d.Name != "") || slices.ContainsFunc(c.options, func(o option) bool { return o.draft == d }))
	})
	return len(d.choices) < before
}

// settle turns a schema's choices into variants, and fits its literals to its kind.
func (b *schemas) settle(d *draft) {
	if b.compose(d); d.stage != composed {
		return
	}
	d.stage = settling
	// Others may yet include the schema as it was composed, so that is kept apart.
	final := d
	if len(d.choices) > 0 || len(d.kinds) > 0 {
		composed := *d.Schema
		final = &draft{Schema: d.Schema, node: d.node, parts: d.parts, facts: d.facts}
		d.Schema, d.final = &composed, final
		b.splitKinds(final)
		for _, c := range d.choices {
			b.choose(final, c, b.flatten(d, c))
		}
	}
	final.tidy()
	d.stage = settled
}

// splitKinds makes a variant of each kind that "type" lists.
func (b *schemas) splitKinds(d *draft) {
	if len(d.kinds) == 0 || len(d.choices) > 0 {
		return
	}
	whole := *d.Schema
	for _, kind := range d.kinds {
		variant := whole
		variant.Kind, variant.Name, variant.Origin, variant.Defects = kind, "", &variant, nil
		(&draft{Schema: &variant, node: d.at()}).tidy()
		d.Variants = append(d.Variants, api.Variant{Schema: &variant})
	}
	d.Kind = api.Union
}

// flatten settles the options of a choice, and splices in those that are only a choice themselves.
func (b *schemas) flatten(d *draft, c *choice) []api.Variant {
	var variants []api.Variant
	seen := map[api.Variant]bool{}
	add := func(v api.Variant) {
		if !seen[v] && !slices.ContainsFunc(variants, func(earlier api.Variant) bool { return b.sameMap(earlier, v) }) {
			seen[v], variants = true, append(variants, v)
		}
	}
	for _, o := range c.options {
		b.settle(o.draft)
		switch s := o.result().Schema; {
		case o.draft == c.owner && c.inherited: // the parent stands for itself, without its heirs
			plain := *o.Schema
			plain.Origin = &plain
			add(api.Variant{Tag: o.tag, Schema: &plain})
		case o.stage != settled: // an option that leads back here adds nothing
		case len(s.Variants) > 0 && len(s.Properties) == 0 && o.tag == "" && (s.Discriminator == c.discriminator || c.discriminator == ""):
			d.final.Nullable = d.final.Nullable || s.Nullable
			for _, v := range s.Variants {
				add(v)
			}
		default:
			add(api.Variant{Tag: o.tag, Schema: s})
		}
	}
	return variants
}

// sameMap holds for two alternatives that no answer could tell apart, as a named map and its inline copy.
func (b *schemas) sameMap(first, second api.Variant) bool {
	x, y := b.bySchema[first.Schema.Values], b.bySchema[second.Schema.Values]
	isPlain := first.Tag+second.Tag == "" && len(first.Schema.Properties)+len(second.Schema.Properties) == 0
	return isPlain && x != nil && y != nil && (x == y || x.node != nil && y.node != nil && bytes.Equal(x.node.JSON(), y.node.JSON()))
}

// result is the schema as users of the graph see it.
func (d *draft) result() *draft { return cmp.Or(d.final, d) }
