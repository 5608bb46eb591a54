package load

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// maxJoined bounds the schemas made by merging properties. Recursive schemas
// can be arranged so that their number grows exponentially.
const maxJoined = 100_000

// absorb merges member into d, the member's annotations winning. It says
// whether the member brought any structure.
func (b *schemas) absorb(d, member *draft, properties *merger) bool {
	for _, defect := range member.Defects {
		if !slices.Contains(d.Defects, defect) {
			d.Defects = append(d.Defects, defect)
		}
	}
	d.absorbKind(member)
	d.absorbAnnotations(member)
	d.absorbLimits(member)
	d.Items, d.Values = b.join(d.Items, member.Items), b.join(d.Values, member.Values)
	d.Closed = member.Closed || (d.Closed && len(member.Properties) == 0)
	d.required, d.choices = union(d.required, member.required), union(d.choices, member.choices)
	d.branches, d.Constraints = union(d.branches, member.branches), slices.Concat(d.Constraints, member.Constraints)
	properties.add(d, member.Properties)
	return member.shaped()
}

func union[T comparable](a, b []T) []T {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

func (d *draft) absorbKind(member *draft) {
	switch {
	case member.Kind == api.Any:
		if d.Kind == api.Any && len(member.kinds) > 0 {
			d.kinds = member.kinds
		}
	case d.Kind == api.Any || d.Kind == member.Kind || (d.Kind == api.Object && !d.shaped()):
		d.Kind, d.kinds = member.Kind, nil
	case numeric(d.Kind) && numeric(member.Kind):
		d.Kind = api.Integer
	case member.Kind == api.Object && !member.shaped():
		// Generators write "type: object" beside a reference to anything.
	default:
		d.defects().warnf(d.at(), "the parts of this schema disagree on its type, and the last was taken; correct it with a spec patch")
		*d.Schema = api.Schema{Pos: d.Pos, Name: d.Name, Origin: d.Origin, Kind: member.Kind, Description: d.Description, Defects: d.Defects}
		d.facts = facts{}
	}
}

func numeric(kind api.Kind) bool { return kind == api.Integer || kind == api.Number }

func (d *draft) absorbAnnotations(member *draft) {
	d.Title, d.Description = cmp.Or(member.Title, d.Title), cmp.Or(member.Description, d.Description)
	d.Format, d.Pattern = cmp.Or(member.Format, d.Format), cmp.Or(member.Pattern, d.Pattern)
	d.defaultValue, d.example = cmp.Or(member.defaultValue, d.defaultValue), cmp.Or(member.example, d.example)
	d.Nullable, d.Deprecated = d.Nullable || member.Nullable, d.Deprecated || member.Deprecated
	d.ReadOnly, d.WriteOnly = d.ReadOnly || member.ReadOnly, d.WriteOnly || member.WriteOnly
}

func (d *draft) absorbLimits(member *draft) {
	const lower, upper = 1, -1
	d.Min, d.Max = tighter(d.Min, member.Min, lower), tighter(d.Max, member.Max, upper)
	d.Above, d.Below = tighter(d.Above, member.Above, lower), tighter(d.Below, member.Below, upper)
	d.MinLength, d.MaxLength = tighter(d.MinLength, member.MinLength, lower), tighter(d.MaxLength, member.MaxLength, upper)
	d.MultipleOf, d.Unique = cmp.Or(member.MultipleOf, d.MultipleOf), d.Unique || member.Unique
	if len(member.enum) == 0 {
		return
	}
	var common []*source.Node
	for _, value := range d.enum {
		if slices.ContainsFunc(member.enum, func(other *source.Node) bool { return other.Text == value.Text }) {
			common = append(common, value)
		}
	}
	d.enum = common
	if len(common) == 0 {
		d.enum = member.enum
	}
}

// tighter returns the greater of two bounds if sign is 1, and the lesser if it is -1.
func tighter(a, b string, sign int) string {
	if b == "" || jsonv.CompareNumbers(a, b) == sign {
		return a
	}
	return b
}

// merger gathers the properties of a schema's parts. Those of one name are joined at the end, and so only once.
type merger struct {
	index map[string]int
	// repeats has the later schemas of a property, by its index.
	repeats map[int][]*api.Schema
}

func (m *merger) add(d *draft, properties []api.Property) {
	if len(d.Properties) == 0 {
		d.Properties, *m = properties, merger{}
		return
	}
	if m.index == nil && len(properties) > 0 {
		d.Properties, m.index, m.repeats = slices.Clone(d.Properties), make(map[string]int, len(d.Properties)), map[int][]*api.Schema{}
		for i, p := range d.Properties {
			m.index[p.Name] = i
		}
	}
	for _, p := range properties {
		if i, known := m.index[p.Name]; known {
			d.Properties[i] = api.Property{Name: p.Name, Required: d.Properties[i].Required || p.Required, Schema: d.Properties[i].Schema}
			m.repeats[i] = append(m.repeats[i], p.Schema)
		} else {
			m.index[p.Name], d.Properties = len(d.Properties), append(d.Properties, p)
		}
	}
}

func (b *schemas) joinRepeats(d *draft, m *merger) {
	for _, i := range slices.Sorted(maps.Keys(m.repeats)) {
		d.Properties[i].Schema = b.join(d.Properties[i].Schema, m.repeats[i]...)
	}
}

// join returns the schema that is all of those given. One that is no draft's replaces those before it.
func (b *schemas) join(first *api.Schema, more ...*api.Schema) *api.Schema {
	var later []*draft
	for _, next := range more {
		switch x, y := b.bySchema[first], b.bySchema[next]; {
		case next == nil, x != nil && x == y && later == nil:
		case x == nil || y == nil:
			first, later = next, nil
		default:
			later = append(later, y)
		}
	}
	if later == nil {
		return first
	}
	return b.joinDrafts(append([]*draft{b.bySchema[first]}, later...))
}

// joinDrafts knows joins by their parts, so joining recursive schemas comes to an end.
func (b *schemas) joinDrafts(all []*draft) *api.Schema {
	var parts []*draft
	last, seen := all[len(all)-1], map[*draft]bool{}
	for _, d := range all {
		for _, part := range d.leaves() {
			if !seen[part] {
				seen[part], parts = true, append(parts, part)
			}
		}
	}
	var key []byte
	for _, part := range parts {
		key = append(strconv.AppendInt(key, int64(part.id), 36), ' ')
	}
	if b.joined[string(key)] == nil {
		if len(b.joined) >= maxJoined {
			return last.result().Schema
		}
		b.joined[string(key)] = b.enqueue(&draft{Schema: leaf(last.at(), api.Any), parts: parts})
	}
	return b.joined[string(key)].result().Schema
}

func (d *draft) leaves() []*draft {
	if d.node == nil {
		return d.parts
	}
	return []*draft{d}
}
