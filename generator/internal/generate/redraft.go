package generate

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Redraft is Prepare for a text that is not yet in the mapping's file. If changed names the only resource that differs, the others may be kept.
func (g *Generator) Redraft(ctx context.Context, text []byte, changed, scratch string) (next *Generator, described *description.Provider, program string, err error) {
	found := &diag.List{}
	file := mapping.Parse(g.MappingPath, text, found)
	if file == nil {
		return nil, nil, "", found.Err()
	}
	next = new(*g)
	next.Progress = func(string) {}
	sameSpec := slices.Equal(file.Spec.Envelopes.Names(), g.Mapping.Spec.Envelopes.Names())
	if sameSpec && changed != "" && !g.Layout.HasOverlay() {
		if next.Inputs, described = g.withResource(*file, changed); described != nil {
			return next, described, "", nil
		}
	}
	if sameSpec {
		next.Inputs = g.with(file, found)
	} else if next.Inputs, err = withSpec(g.MappingPath, text, Options{}, found); err != nil {
		return nil, nil, "", err
	}
	folder, err := os.MkdirTemp(scratch, "draft")
	if err = errors.Join(err, found.Err()); err == nil {
		described, program, err = next.Prepare(ctx, folder)
	}
	return next, described, program, err
}

// withResource builds one resource with those that it needs, and puts it among the others. If that fails, a whole build has to say why.
func (g *Generator) withResource(file mapping.File, name string) (*Inputs, *description.Provider) {
	related, found := g.Model.Related(name), &diag.List{}
	file.DataSources, file.Actions, file.Ephemerals = nil, nil, nil
	file.Resources = slices.DeleteFunc(slices.Clone(file.Resources), func(entry mapping.Entry[mapping.Resource]) bool {
		return !slices.Contains(related, g.Model.Resource(entry.Key.Value))
	})
	in := g.with(&file, found)
	if found.Err() != nil || g.described == nil {
		return nil, nil
	}
	part, err := in.Describe()
	if err != nil {
		return nil, nil
	}
	whole, described := *g.Model, *g.described
	whole.Resources, described.Resources = slices.Clone(whole.Resources), slices.Clone(described.Resources)
	whole.Resources[slices.Index(whole.Resources, related[0])] = in.Model.Resource(name)
	described.Resources[slices.Index(described.Resources, described.Resource(name))] = part.Resource(name)
	in.Model = &whole
	return in, &described
}
