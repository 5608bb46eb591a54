package model

import (
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Action is an operation that users can invoke.
type Action struct {
	engine.Action
	Call       *Operation
	Rules      []Rule
	Attributes []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (a *Action) block() Block {
	return Block{description.ActionKind, a.Name, a.Subcategory, a.Attributes}
}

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

func (r *Resource) block() Block {
	return Block{description.ResourceKind, r.Name, r.Subcategory, r.Attributes}
}

// DataSource is a data source.
type DataSource struct {
	engine.DataSource
	Read, List *Operation
	Lookup     *Lookup
	Rules      []Rule
	Attributes []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (d *DataSource) block() Block {
	return Block{description.DataSourceKind, d.Name, d.Subcategory, d.Attributes}
}

// EphemeralResource is values that last for one run.
type EphemeralResource struct {
	engine.EphemeralResource
	Open, Renew, Close *Operation
	ExpiresIn          Ref
	Rules              []Rule
	Attributes         []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (e *EphemeralResource) block() Block {
	return Block{description.EphemeralKind, e.Name, e.Subcategory, e.Attributes}
}
