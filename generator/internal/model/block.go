package model

import (
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Block is what blocks of every kind have in common.
type Block struct {
	Kind              description.Kind
	Name, Subcategory string
	Attributes        []*Attribute
}

type declaration interface{ block() Block }

// Blocks lists the blocks of every kind.
func (p *Provider) Blocks() (all []Block) {
	all = appendBlocks(all, p.Resources)
	all = appendBlocks(all, p.DataSources)
	all = appendBlocks(all, p.Actions)
	return appendBlocks(all, p.EphemeralResources)
}

func appendBlocks[D declaration](all []Block, declared []D) []Block {
	for _, d := range declared {
		all = append(all, d.block())
	}
	return all
}

// blocks builds the resources first, since the other kinds may name them.
func (b *builder) blocks() {
	p, file := b.provider, b.file
	buildEach(b, &p.Resources, file.Resources, b.resource)
	for _, entry := range file.Resources {
		if r := p.Resource(entry.Key.Value); r != nil {
			b.linkResource(r, &entry.Value)
		}
	}
	buildEach(b, &p.DataSources, file.DataSources, b.dataSource)
	buildEach(b, &p.Actions, file.Actions, b.action)
	buildEach(b, &p.EphemeralResources, file.Ephemerals, b.ephemeral)
	b.shareSecretAddresses()
	if b.mappedBlocks == 0 {
		b.found.Errorf(file.Pos, "the mapping has no resource, data source or action; add one, or start from what tfsmith infer prints")
	}
}

func buildEach[M, D any](b *builder, into *[]*D, mapped mapping.Map[M], build func(mapping.Text, *M) *D) {
	b.mappedBlocks += len(mapped)
	for _, entry := range mapped {
		if built := build(entry.Key, &entry.Value); built != nil {
			*into = append(*into, built)
		}
	}
}

func (r *Resource) block() Block {
	return Block{description.ResourceKind, r.Name, r.Subcategory, r.Attributes}
}
