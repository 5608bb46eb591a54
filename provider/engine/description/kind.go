package description

// Kind is a kind of Block, as messages call it.
type Kind string

// The kinds of Block, beside the provider block.
const (
	ResourceKind   Kind = "resource"
	DataSourceKind Kind = "data source"
	ListKind       Kind = "list resource"
	ActionKind     Kind = "action"
	EphemeralKind  Kind = "ephemeral resource"
)

// Kinds lists every Kind, in the order of reports.
func Kinds() []Kind { return []Kind{ResourceKind, DataSourceKind, ListKind, ActionKind, EphemeralKind} }

// field is where the blocks of a kind are kept. It is nil for those that are part of a Resource.
func (p *Provider) field(kind Kind) *[]*Block {
	return map[Kind]*[]*Block{DataSourceKind: &p.DataSources, ActionKind: &p.Actions, EphemeralKind: &p.EphemeralResources}[kind]
}

// Add adds a block, unless those of its kind are part of a Resource.
func (p *Provider) Add(kind Kind, block *Block) {
	if blocks := p.field(kind); blocks != nil {
		*blocks = append(*blocks, block)
	}
}

// Blocks lists those of one kind.
func (p *Provider) Blocks(kind Kind) (blocks []*Block) {
	if own := p.field(kind); own != nil {
		return *own
	}
	for _, r := range p.Resources {
		if kind == ResourceKind {
			blocks = append(blocks, &r.Block)
		} else if kind == ListKind && r.List != nil {
			blocks = append(blocks, r.List)
		}
	}
	return blocks
}

// Find finds a block by its name without the provider's prefix. It returns nil if there is none.
func (p *Provider) Find(kind Kind, name string) *Block {
	for _, b := range p.Blocks(kind) {
		if b.Name == name {
			return b
		}
	}
	return nil
}
