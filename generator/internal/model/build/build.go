package build

import (
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/connection"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/model/resources"
	"github.com/tfsmith/tfsmith/generator/internal/model/secrets"
)

// blocks builds the resources first, since the other kinds may name them.
func (b *builder) blocks() {
	p, file := b.Provider, b.File
	buildEach(b, &p.Resources, file.Resources, b.Resource)
	for _, entry := range file.Resources {
		if r := p.Resource(entry.Key.Value); r != nil {
			b.LinkResource(r, &entry.Value)
		}
	}
	buildEach(b, &p.DataSources, file.DataSources, b.dataSource)
	buildEach(b, &p.Actions, file.Actions, b.action)
	buildEach(b, &p.EphemeralResources, file.Ephemerals, b.ephemeral)
	secrets.ShareSecretAddresses(b.Calls)
	if b.mappedBlocks == 0 {
		b.Found.Errorf(file.Pos, "the mapping has no resource, data source or action; add one, or start from what tfsmith infer prints")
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

// builder builds the blocks of a provider.
type builder struct {
	*resources.Builder
	// mappedBlocks counts those that could not be built too.
	mappedBlocks int
}

// block is a data source, an action or an ephemeral resource while it is built.
type block struct{ *calls.Binder }

// Provider settles the provider, and adds all that is wrong to found. The result is of use only if found has no error.
func Provider(in model.Inputs, file *mapping.File, found *diag.List) *model.Provider {
	b := &builder{Builder: resources.New(calls.New(connection.New(keys.New(file, found), in)))}
	b.blocks()
	for i := range file.Operations {
		b.Operation(&file.Operations[i], calls.AsOverlays)
	}
	attributes.CheckSchemas(b.Checker)
	b.FinishProviderBlock()
	b.ReportIdle()
	return b.Provider
}
