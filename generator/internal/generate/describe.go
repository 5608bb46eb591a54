package generate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// compile builds the provider from code, which need not be on disk, into
// folder. It returns what the program says of itself. Nil code is what is on disk.
func (g *Generator) compile(ctx context.Context, code project.Files, folder string) (*description.Provider, error) {
	var changes project.Changes
	if code != nil {
		var err error
		if changes, err = g.Layout.Compare(code, project.Code); err != nil {
			return nil, err
		}
	}
	binary := g.programIn(folder)
	g.Progress("compiling the provider")
	if err := g.build(ctx, changes, binary); err != nil {
		return nil, err
	}
	var problems bytes.Buffer
	command := exec.CommandContext(ctx, binary, "-describe")
	command.Stderr, command.WaitDelay = &problems, time.Second
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("the provider refuses its declarations, so nothing was written:\n%s", bytes.TrimSpace(problems.Bytes()))
	}
	described := &description.Provider{}
	if err := json.Unmarshal(output, described); err != nil {
		return nil, fmt.Errorf("the provider did not describe itself (%w); its main must call engine.Serve and print nothing", err)
	}
	return Interruptibly(ctx, func() (*description.Provider, error) {
		annotate(described, g.Model)
		return described, nil
	})
}

func (g *Generator) programIn(folder string) string {
	binary := filepath.Join(folder, "terraform-provider-"+g.Model.Name)
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	return binary
}

// Prepare describes the provider for a run. If it has an overlay, it is compiled into folder. Otherwise there is no program, and the model is all that a run needs.
func (g *Generator) Prepare(ctx context.Context, folder string) (described *description.Provider, program string, err error) {
	g.declareUpgrades(g.Snapshot)
	described, err = g.describe(ctx, func() (project.Files, error) {
		program = g.programIn(folder)
		return g.CurrentCode(ctx)
	}, folder)
	g.described = described
	return described, program, err
}

// build starts from the program of the last run, which spares the link if nothing has changed.
// Go alone judges that, by the hash of all its inputs that it keeps in each program.
func (g *Generator) build(ctx context.Context, changes project.Changes, binary string) error {
	entry := "program " + g.Layout.Path(g.Layout.Main)
	earlier := g.Cache.Get(entry)
	if earlier != nil {
		if err := os.WriteFile(binary, earlier, 0o700); err != nil {
			return err
		}
	}
	if err := inScratch(func(scratch string) error { return g.Layout.Build(ctx, changes, scratch, binary) }); err != nil {
		return err
	}
	program, err := os.ReadFile(binary)
	if err == nil && !bytes.Equal(program, earlier) {
		g.Cache.Put(entry, program)
	}
	return err
}

// Describe gives the provider's description without compiling it, and so without any overlay.
func (in *Inputs) Describe() (*description.Provider, error) {
	described, err := in.Model.Declared().Describe()
	if err != nil {
		return nil, fmt.Errorf("the provider refuses its declarations, so nothing was written:\n%w", err)
	}
	annotate(described, in.Model)
	return described, nil
}

// describe needs the code, and compiles it into folder, only if the provider has an overlay.
func (g *Generator) describe(ctx context.Context, code func() (project.Files, error), folder string) (*description.Provider, error) {
	if !g.Layout.HasOverlay() {
		return Interruptibly(ctx, g.Describe)
	}
	files, err := code()
	if err != nil {
		return nil, err
	}
	return g.compile(ctx, files, folder)
}

func inScratch(work func(folder string) error) error {
	folder, err := os.MkdirTemp("", "tfsmith-")
	if err != nil {
		return err
	}
	return errors.Join(work(folder), os.RemoveAll(folder))
}

// annotate adds what only the generator knows.
func annotate(described *description.Provider, p *model.Provider) {
	annotateAttributes(described.Attributes, p.Arguments)
	for _, r := range p.Resources {
		if d := described.Resource(r.Name); d != nil {
			if d.List != nil {
				d.List.Subcategory = r.Subcategory
				annotateAttributes(d.List.Attributes, r.ListArguments)
			}
			if r.Create != nil && r.Create.API.Body != nil && r.Create.API.Body.Schema != nil && r.Create.RequestEnvelope == nil {
				d.Example = r.Create.API.Body.Schema.Example
			}
		}
	}
	for _, b := range p.Blocks() {
		if d := described.Find(b.Kind, b.Name); d != nil {
			d.Subcategory = b.Subcategory
			annotateAttributes(d.Attributes, b.Attributes)
		}
	}
}

func annotateAttributes(described description.Attributes, attributes []*model.Attribute) {
	for _, a := range attributes {
		d := described.Find(a.Name)
		if d == nil {
			continue
		}
		d.RenamedFrom, d.Property = a.RenamedFrom, mapping.JoinPath(a.PropertyPath())
		d.Schema = a.HolderSchema()
		for ; d != nil && a != nil; d, a = d.Element, a.Element {
			d.Example, d.Chosen = a.Example, a.Example != nil
			if !d.Chosen && a.Schema != nil {
				d.Example = a.Schema.Example
				if d.Example == nil && holdsJSON(a) && d.Mode != description.Computed {
					d.Example = sample.Document(a.Schema)
				}
			}
			annotateAttributes(d.Attributes, a.Attributes)
		}
	}
}

// holdsJSON includes the string that fills a parameter which is an object.
func holdsJSON(a *model.Attribute) bool {
	return a.Type == decl.JSON || a.Type == decl.String && shape.Structured(a.Schema)
}
