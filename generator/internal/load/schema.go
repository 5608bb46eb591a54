package load

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// schemas builds the graph of schemas. Each is built once, from a queue, and
// only points to its children, so the work is linear however dense the links are.
//
// A schema is first composed, from its keywords, its $ref and its allOf. Its
// variants are settled after that, because they often extend it.
type schemas struct {
	*refs
	byNode   map[*source.Node]*draft
	bySchema map[*api.Schema]*draft
	// joined holds the schemas made where members of an allOf declare the same property.
	joined map[string]*draft
	queue  []*draft
	// heirs lists the named schemas that have a schema in their allOf.
	heirs map[*draft][]*draft
	depth int
}

type stage uint8

const (
	queued stage = iota
	composing
	composed
	settling
	settled
)

// draft is a schema with what is needed only while it is built.
type draft struct {
	*api.Schema
	id    int
	stage stage
	// A draft comes from a node, or joins parts.
	node  *source.Node
	parts []*draft
	facts
	// final is set once a choice has made the finished schema differ from the composed one.
	final *draft
}

// facts pass from a schema to those that include it.
type facts struct {
	required []string
	// kinds is set when "type" lists several.
	kinds []api.Kind
	// Literals wait here until the kind is known.
	defaultValue, example *source.Node
	enum                  []*source.Node
	choices               []*choice
	// branches apply only under a condition.
	branches []*draft
}

func newSchemas(r *refs) *schemas {
	return &schemas{
		refs: r, byNode: map[*source.Node]*draft{}, bySchema: map[*api.Schema]*draft{},
		joined: map[string]*draft{}, heirs: map[*draft][]*draft{},
	}
}

// leaf makes a finished schema that has only a kind.
func leaf(at *source.Node, kind api.Kind) *api.Schema {
	s := &api.Schema{Pos: at.Pos(), Kind: kind}
	s.Origin = s
	return s
}

// name registers the named schemas. An alias names its target only if nothing else does.
func (b *schemas) name(members []source.Member) map[string]*api.Schema {
	named := make(map[string]*api.Schema, len(members))
	for _, m := range members {
		if !isAlias(m.Value) {
			d := b.draft(m.Value)
			d.Name = cmp.Or(d.Name, m.Key.Text)
		}
	}
	for _, m := range members {
		d := b.draft(m.Value)
		if d.node.Pos().File != m.Key.Pos().File || d.Name == "" {
			d.Name = m.Key.Text
		}
		named[m.Key.Text] = d.Schema
		for _, member := range d.node.Get("allOf").Elements() {
			if refOf(member) != nil {
				parent := b.draft(member)
				b.heirs[parent] = append(b.heirs[parent], d)
			}
		}
	}
	return named
}

// of returns the schema at a node. It is complete after finish.
func (b *schemas) of(n *source.Node) *api.Schema { return b.draft(n).result().Schema }

func isAlias(n *source.Node) bool { return len(n.Members) == 1 && refOf(n) != nil }

func (b *schemas) draft(n *source.Node) *draft {
	name := ""
	for hops := 0; isAlias(n) && hops < maxChain; hops++ {
		t := b.resolve(refOf(n), new(defects))
		if t.err != nil || t.guessed {
			break // the referrer becomes a schema, to hold the defect
		}
		n, name = t.node, t.name
	}
	return b.draftAt(n, name)
}

func (b *schemas) draftAt(n *source.Node, name string) *draft {
	d := b.byNode[n]
	if d == nil {
		d = b.enqueue(&draft{Schema: leaf(n, api.Any), node: n})
		b.byNode[n] = d
	}
	d.Name = cmp.Or(d.Name, name)
	return d
}

func (b *schemas) enqueue(d *draft) *draft {
	d.id = len(b.queue)
	b.queue = append(b.queue, d)
	b.bySchema[d.Schema] = d
	return d
}

func (b *schemas) finish() {
	for i := 0; i < len(b.queue); i++ {
		b.settle(b.queue[i])
	}
	for _, d := range b.queue {
		d.addConditional()
		s := d.result()
		s.Name = cmp.Or(s.Name, d.Name, s.Origin.Name)
	}
}

func (d *draft) defects() *defects { return (*defects)(&d.Defects) }

// compose merges everything that a schema includes, and then its own keywords.
func (b *schemas) compose(d *draft) {
	if d.stage != queued {
		return
	}
	d.stage = composing
	b.depth++
	defer func() { d.stage, b.depth = composed, b.depth-1 }()
	if b.depth > maxChain {
		d.defects().errorf(d.at(), "schemas include one another more than %d levels deep; flatten them", maxChain)
		return
	}
	own := &draft{Schema: &api.Schema{}}
	members := d.parts
	if d.node != nil {
		members = b.keywords(d, own)
	}
	var origins []*api.Schema
	properties := &merger{}
	for _, member := range members {
		if b.compose(member); member.stage == composing {
			b.reportLoop(d, len(members) == 1 && !own.shaped())
			continue
		}
		if b.absorb(d, member, properties) && !slices.Contains(origins, member.Origin) {
			origins = append(origins, member.Origin)
		}
	}
	b.absorb(d, own, properties)
	b.joinRepeats(d, properties)
	if len(origins) == 0 && len(members) == 1 {
		origins = append(origins, members[0].Origin)
	}
	if disowned := d.disown(own.shaped() || len(origins) > 1); len(origins) == 1 && !own.shaped() && !disowned {
		d.Origin = origins[0]
	}
	d.applyRequired()
	d.overrideFlags()
}

func (b *schemas) reportLoop(d *draft, empty bool) {
	if empty {
		d.defects().errorf(d.at(), "this schema refers only to itself; give it a type")
	} else {
		d.defects().warnf(d.at(), "this schema includes itself, which adds nothing; remove that reference")
	}
}

// at returns a node to report a defect at.
func (d *draft) at() *source.Node {
	if d.node == nil {
		return d.parts[len(d.parts)-1].at()
	}
	return d.node
}

// shaped says whether a schema has structure, beyond a kind and annotations.
func (d *draft) shaped() bool {
	return len(d.Properties) > 0 || len(d.required) > 0 || d.Items != nil || d.Values != nil || len(d.choices) > 0
}

func (d *draft) applyRequired() {
	if len(d.required) == 0 {
		return
	}
	required := make(map[string]bool, len(d.required))
	for _, name := range d.required {
		required[name] = true
	}
	for i, p := range d.Properties {
		if required[p.Name] && !p.Required {
			d.Properties = slices.Clone(d.Properties) // they may be another schema's too
			for j := i; j < len(d.Properties); j++ {
				d.Properties[j].Required = d.Properties[j].Required || required[d.Properties[j].Name]
			}
			return
		}
	}
}

// overrideFlags lets a schema say "false" to what it includes.
func (d *draft) overrideFlags() {
	for _, m := range d.node.Entries() {
		if flag := d.flag(m.Key.Text); flag != nil {
			if value, ok := m.Value.Bool(); ok && (value || flag != &d.Nullable) {
				*flag = value
			}
		}
	}
}

func (d *draft) flag(keyword string) *bool {
	switch keyword {
	case "nullable", "x-nullable", "x-isnullable":
		return &d.Nullable
	case "readOnly", "readonly":
		return &d.ReadOnly
	case "writeOnly":
		return &d.WriteOnly
	case "deprecated":
		return &d.Deprecated
	case "uniqueItems":
		return &d.Unique
	}
	return nil
}
