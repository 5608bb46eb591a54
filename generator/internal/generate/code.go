package generate

import (
	"bytes"
	"context"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/tfsmith/tfsmith/generator/internal/codespec"
	"github.com/tfsmith/tfsmith/generator/internal/emit"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/templates"
)

const engineImport = "github.com/tfsmith/tfsmith/provider/engine"

// declareUpgrades gives each resource its schema's version, and the ways to that from earlier ones.
func (g *Generator) declareUpgrades(history *snapshot.Snapshot) {
	for _, r := range g.Model.Resources {
		var upgrades []snapshot.Upgrade
		r.Version, upgrades = history.History(r.Name)
		r.Version, r.Upgrades = max(r.Version, r.FirstVersion), nil
		for _, upgrade := range upgrades {
			if len(upgrade.Steps) > 0 {
				r.Upgrades = append(r.Upgrades, engine.Upgrade{From: upgrade.From, Steps: upgrade.Steps})
			}
		}
	}
}

// code is the declarations, the client and any copy of the engine.
func (g *Generator) code() (project.Files, error) {
	l, copied := g.Layout, Start(context.Background(), g.engineCopy)
	formatted := g.Cache.Table("code " + l.Path(l.Code))
	defer formatted.Save()
	emitted, err := emit.Files(g.Model, emit.Target{Package: l.Package(), Import: l.Import(l.Code), Engine: l.Import(l.Engine), HasOverlay: l.HasOverlay()}, formatted)
	if err != nil {
		return nil, err
	}
	files, err := copied()
	if err != nil {
		return nil, err
	}
	for name, content := range emitted {
		files[path.Join(l.Code, name)] = content
	}
	if g.Mapping.Options.ProviderCodeSpec.Value {
		if files[l.CodeSpec()], err = codespec.Encode(g.Model); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// engineCopy is every Go file of the engine at any depth, less the tests and their data.
func (g *Generator) engineCopy() (project.Files, error) {
	files := project.Files{}
	if !g.Layout.CopiesEngine {
		return files, nil
	}
	return files, fs.WalkDir(g.Engine, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(g.Engine, name)
		if err == nil && bytes.Contains(source, []byte(engineImport)) {
			source, err = format.Source(bytes.ReplaceAll(source, []byte(engineImport), []byte(g.Layout.Import(g.Layout.Engine))))
		}
		files[path.Join(g.Layout.Engine, name)] = append([]byte("// "+emit.Header+"\n\n"), source...)
		return err
	})
}

// missingRequirements lists, as arguments for go get, the modules that the
// files import and that go.mod lacks or has in an older version than was tested.
func (g *Generator) missingRequirements(files project.Files) ([]string, error) {
	name := g.Layout.Path("go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	have, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return nil, fmt.Errorf("%w; correct the file", err)
	}
	versions := map[string]string{}
	for _, require := range have.Require {
		versions[require.Mod.Path] = require.Mod.Version
	}
	var missing []string
	for _, pin := range templates.Requirements() {
		if semver.Compare(versions[pin.Path], pin.Version) >= 0 {
			continue
		}
		for _, content := range files {
			if bytes.Contains(content, []byte(`"`+pin.Path+`"`)) || bytes.Contains(content, []byte(`"`+pin.Path+"/")) {
				missing = append(missing, pin.String())
				break
			}
		}
	}
	return missing, nil
}
