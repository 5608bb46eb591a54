package cli

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// offeredName is the list, beside the mapping, of the operations that its author has had the chance to map.
const offeredName = "offered.txt"

func offeredText(spec *api.Spec) []byte {
	var lines []string
	for _, op := range spec.Operations {
		lines = append(lines, op.Method+" "+op.Path+"\n")
	}
	return []byte("# tfsmith infer --missing does not offer these operations again. Delete a line to get its offer back.\n" +
		strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), ""))
}

// withoutDroppedOffers has the list without the operations that the API has dropped, so that one which returns is offered again.
func withoutDroppedOffers(g *generate.Generator) project.Files {
	name := path.Join(g.Layout.Spec, offeredName)
	record, err := os.ReadFile(g.Layout.Path(name))
	if err != nil {
		return nil
	}
	routes, kept := map[string]bool{}, []byte{}
	for _, op := range g.Spec.Operations {
		routes[api.Route(op.Method+" "+op.Path)] = true
	}
	for line := range strings.Lines(string(record)) {
		if text := strings.TrimSpace(line); text == "" || strings.HasPrefix(text, "#") || routes[api.Route(text)] {
			kept = append(kept, line...)
		}
	}
	return project.Files{name: kept}
}

func (a *App) inferMissing(ctx context.Context, all bool) error {
	path, err := a.onlyMapping()
	if err != nil {
		return err
	}
	a.followsAPI = true
	in, err := a.load(ctx, path)
	if err != nil {
		return err
	}
	existing := infer.Existing{Mapping: in.Mapping, Spec: in.Spec, Others: in.Others, Model: in.Model, Offered: map[string]bool{}}
	record, err := os.ReadFile(filepath.Join(filepath.Dir(path), offeredName))
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	routes := map[string]bool{}
	for line := range strings.Lines(string(record)) {
		routes[api.Route(strings.TrimSpace(line))] = !all
	}
	for _, op := range in.Spec.Operations {
		existing.Offered[op.Method+" "+op.Path] = routes[api.Route(op.Method+" "+op.Path)]
	}
	gap, err := generate.Interruptibly(ctx, func() (infer.Gap, error) { return infer.Missing(existing), nil })
	if err != nil {
		return err
	}
	a.printf("%s", gap.Text)
	a.logf("%s: %s to paste into %s, and %s that its resources could add", in.Model.Name, count(gap.Entries, "block"), path, count(gap.Calls, "call"))
	if gap.Declined > 0 {
		a.logf("%s: --all also prints the %s that you have had the chance to map", in.Model.Name, count(gap.Declined, "block"))
	}
	if all {
		return nil
	}
	return project.Layout{Root: filepath.Dir(path)}.Write(project.Files{offeredName: offeredText(in.Spec)})
}
