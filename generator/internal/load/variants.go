package load

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// choose gives d the variants of one choice, unless they say something simpler.
func (b *schemas) choose(d *draft, c *choice, variants []api.Variant) {
	for _, v := range variants {
		d.Nullable = d.Nullable || v.Schema.Nullable
		if v.Schema.Kind == api.Any || scalar(v.Schema.Kind) {
			d.Defects = union(d.Defects, v.Schema.Defects) // the variant may not survive to report them
		}
	}
	if d.isBareObject() && !slices.ContainsFunc(variants, func(v api.Variant) bool { return v.Schema.Kind == api.Any }) {
		d.Kind = api.Any // a bare "type: object" is often wrong, and the variants know better
	}
	variants = d.informative(c, variants)
	switch {
	case len(variants) == 0:
	case len(d.Variants) > 0:
		d.shareProperties(variants)
	case commonScalar(variants) != api.Any:
		b.collapse(d, variants)
	case len(variants) == 1 && c.discriminator == "":
		b.become(d, variants[0].Schema)
	case every(variants, func(v api.Variant) bool { return v.Schema.Kind == api.Object }):
		d.Kind, d.Variants = api.Object, variants
		b.tag(d, c.discriminator)
	default:
		d.Kind, d.Variants = api.Union, variants
	}
}

func (d *draft) isBareObject() bool {
	return d.Kind == api.Object && len(d.Properties) == 0 && d.Values == nil && len(d.Variants) == 0
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func scalar(kind api.Kind) bool { return kind == api.String || kind == api.Boolean || numeric(kind) }

// informative returns the variants that can apply to d, or none if they only
// constrain what it already has, as in "one of these properties is required".
func (d *draft) informative(c *choice, variants []api.Variant) []api.Variant {
	if d.Kind == api.Any {
		if slices.ContainsFunc(variants, func(v api.Variant) bool { return v.Schema.Kind == api.Any }) {
			return nil
		}
		return variants
	}
	if scalar(d.Kind) && !every(variants, func(v api.Variant) bool { return len(v.Schema.Enum) > 0 }) {
		return nil
	}
	variants = slices.DeleteFunc(variants, func(v api.Variant) bool {
		return v.Schema.Kind != d.Kind && (!numeric(d.Kind) || !numeric(v.Schema.Kind))
	})
	addsNothing := func(v api.Variant) bool {
		return len(v.Schema.Variants) == 0 && every(v.Schema.Properties, func(p api.Property) bool { return d.Property(p.Name) != nil })
	}
	if (d.Kind == api.Array && d.Items != nil) || (d.Kind == api.Object && c.discriminator == "" && every(variants, addsNothing)) {
		return nil
	}
	return variants
}

// shareProperties takes in a second choice, as optional properties.
func (d *draft) shareProperties(variants []api.Variant) {
	d.defects().warnf(d.at(), "this schema has several oneOf or anyOf; the first gives its variants, and the properties of the others are optional")
	d.Properties = slices.Clip(d.Properties)
	for _, v := range variants {
		for _, p := range v.Schema.Properties {
			if d.Property(p.Name) == nil {
				d.Properties = append(d.Properties, api.Property{Name: p.Name, Schema: p.Schema})
			}
		}
	}
}

// commonScalar returns the one scalar kind that holds all the variants, or Any.
func commonScalar(variants []api.Variant) api.Kind {
	kind := variants[0].Schema.Kind
	for _, v := range variants {
		switch other := v.Schema.Kind; {
		case !scalar(other), other != kind && (!numeric(other) || !numeric(kind)):
			return api.Any
		case other != kind:
			kind = api.Number
		}
	}
	return kind
}

// collapse makes one scalar of variants that differ only in the values they allow.
func (b *schemas) collapse(d *draft, variants []api.Variant) {
	d.Kind = cmp.Or(d.Kind, commonScalar(variants))
	first := variants[0].Schema
	if every(variants, func(v api.Variant) bool { return v.Schema.Format == first.Format }) {
		d.Format = cmp.Or(d.Format, first.Format)
	}
	if len(d.enum) == 0 && every(variants, func(v api.Variant) bool { return len(v.Schema.Enum) > 0 }) {
		for _, v := range variants {
			if option := b.bySchema[v.Schema]; option != nil {
				d.enum = append(d.enum, option.result().enum...)
			}
		}
	}
	if len(d.enum) == 0 && d.Pattern == "" && d.Kind == api.String {
		d.Pattern = eitherPattern(variants)
	}
	for _, v := range variants {
		if d.Example == nil && v.Schema.Kind == d.Kind {
			d.Example = v.Schema.Example
		}
	}
}

// eitherPattern matches what any of the variants allows. It is empty unless each has a pattern or an enum.
func eitherPattern(variants []api.Variant) string {
	var parts []string
	for _, v := range variants {
		if v.Schema.Kind != api.String || v.Schema.Pattern == "" && len(v.Schema.Enum) == 0 {
			return ""
		}
		for _, literal := range v.Schema.Enum {
			parts = append(parts, "^"+regexp.QuoteMeta(jsonv.PlainText(jsonv.Of(literal)))+"$")
		}
		if len(v.Schema.Enum) == 0 {
			parts = append(parts, v.Schema.Pattern)
		}
	}
	return strings.Join(parts, "|")
}

// become makes d the only variant that is left.
func (b *schemas) become(d *draft, only *api.Schema) {
	d.Kind, d.Items, d.Values = only.Kind, cmp.Or(d.Items, only.Items), cmp.Or(d.Values, only.Values)
	d.Variants, d.Discriminator, d.Description = only.Variants, only.Discriminator, cmp.Or(d.Description, only.Description)
	d.Defects = union(d.Defects, only.Defects)
	properties := &merger{}
	properties.add(d, only.Properties)
	b.joinRepeats(d, properties)
}

// tag finds the discriminator's value for each variant. With none declared, a
// property that has another constant in each variant is one.
func (b *schemas) tag(d *draft, declared string) {
	candidates := []string{declared}
	if declared == "" {
		candidates = nil
		for _, p := range d.Variants[0].Schema.Properties {
			candidates = append(candidates, p.Name)
		}
	}
	for _, property := range candidates {
		tagged, tags := slices.Clone(d.Variants), map[string]bool{"": true}
		for i, v := range tagged {
			if declared == "" {
				tagged[i].Tag = b.constant(v.Schema, property)
			} else if v.Tag == "" {
				tagged[i].Tag = cmp.Or(b.constant(v.Schema, property), b.statedTag(v.Schema))
			}
			tags[tagged[i].Tag] = true
		}
		if len(tags) == len(tagged)+1 {
			d.Discriminator, d.Variants = property, tagged
			return
		}
	}
	for i := range d.Variants {
		d.Variants[i].Tag = ""
	}
}

// constant returns the one string that a property allows, or "".
func (b *schemas) constant(s *api.Schema, property string) (value string) {
	p := s.Property(property)
	if p == nil {
		return ""
	}
	b.settle(b.bySchema[p.Schema])
	if len(p.Schema.Enum) != 1 || json.Unmarshal(p.Schema.Enum[0], &value) != nil {
		return ""
	}
	return value
}

// statedTag returns the value that stands for a variant which no mapping lists.
func (b *schemas) statedTag(s *api.Schema) string {
	if d := b.bySchema[s]; d != nil {
		if stated := cmp.Or(d.node.Get("x-discriminator-value"), d.node.Get("x-ms-discriminator-value")).Scalar(); stated != "" {
			return stated
		}
	}
	return cmp.Or(s.Name, s.Origin.Name)
}
