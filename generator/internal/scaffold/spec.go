package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// SpecCopy is a spec, with the files that it refers to, as they go into the folder spec.
type SpecCopy struct {
	Files project.Files
	// Main is the main file's path from that folder. Nested says that it lies
	// deeper, because it refers to files outside its own folder.
	Main   string
	Nested bool
}

// CopySpec takes the main file first, as api.Spec lists them.
func CopySpec(names []string) (SpecCopy, error) {
	absolute := make([]string, len(names))
	for i, name := range names {
		var err error
		if absolute[i], err = filepath.Abs(name); err != nil {
			return SpecCopy{}, err
		}
	}
	base := filepath.Dir(absolute[0])
	relative := func(name string) string {
		local, _ := filepath.Rel(base, name)
		return filepath.ToSlash(local)
	}
	for slices.ContainsFunc(absolute, func(name string) bool { return !filepath.IsLocal(relative(name)) }) && filepath.Dir(base) != base {
		base = filepath.Dir(base)
	}
	c := SpecCopy{Files: project.Files{}, Main: relative(absolute[0]), Nested: base != filepath.Dir(absolute[0])}
	for _, name := range absolute {
		content, err := os.ReadFile(name)
		if err != nil {
			return c, err
		}
		c.Files[path.Join("spec", relative(name))] = content
	}
	usual := "openapi.yaml"
	if strings.EqualFold(path.Ext(c.Main), ".json") {
		usual = "openapi.json"
	}
	// The main file keeps its name if another file may refer back to it by that.
	referred := false
	for name, content := range c.Files {
		referred = referred || len(c.Files) > 1 && strings.Contains(string(content), path.Base(c.Main)) || name == "spec/"+usual
	}
	if !c.Nested && !referred {
		c.Files["spec/"+usual] = c.Files["spec/"+c.Main]
		delete(c.Files, "spec/"+c.Main)
		c.Main = usual
	}
	if c.Files["spec/mapping.yaml"] != nil {
		return c, fmt.Errorf("the spec has a file named mapping.yaml, which the mapping would overwrite; rename it")
	}
	return c, nil
}

// Usual reports whether a mapping finds the main file without being told.
func (c SpecCopy) Usual() bool { return c.Main == "openapi.yaml" || c.Main == "openapi.json" }

// AddMapping adds a mapping with its spec patches, and the specs of its further APIs. The text changes only where it
// names a file, or a provider other than name.
func (c SpecCopy) AddMapping(mappingPath string, file *mapping.File, others map[string]*api.Spec, name string) error {
	raw, err := source.ReadBytes(mappingPath)
	if err != nil {
		return err
	}
	edits := map[mapping.Text]string{file.Provider.Name: cmp.Or(name, file.Provider.Name.Value), file.Spec.File: c.Main}
	if err := c.addPatches(mappingPath, file.Spec, ".", edits); err != nil {
		return err
	}
	for _, entry := range file.APIs {
		if spec := others[entry.Key.Value]; spec != nil {
			if err := c.addAPI(mappingPath, entry, spec, edits); err != nil {
				return err
			}
		}
	}
	text, err := edited(mappingPath, raw, edits)
	if err == nil && !file.Spec.File.Given() && !c.Usual() {
		if file.Spec.Patches != nil || file.Spec.AllowRefs != nil || file.Spec.Source != nil || strings.HasPrefix(strings.TrimSpace(string(text)), "{") {
			return fmt.Errorf("%s: the spec has to keep its name, %s; give spec.file in the mapping", mappingPath, c.Main)
		}
		text = fmt.Appendf(text, "\nspec:\n  file: %q\n", c.Main)
	}
	c.Files["spec/mapping.yaml"] = text
	return err
}

// addAPI copies the spec of a further API into a folder of its name.
func (c SpecCopy) addAPI(mappingPath string, entry mapping.Entry[mapping.API], spec *api.Spec, edits map[mapping.Text]string) error {
	copied, err := CopySpec(spec.Files)
	if err != nil {
		return err
	}
	folder := entry.Key.Value
	for name, content := range copied.Files {
		target := path.Join("spec", folder, strings.TrimPrefix(name, "spec/"))
		if c.Files[target] != nil {
			return fmt.Errorf("%s: two specs would share the file %s; rename the API %s", mappingPath, target, folder)
		}
		c.Files[target] = content
	}
	edits[entry.Value.Spec.File] = path.Join(folder, copied.Main)
	return c.addPatches(mappingPath, entry.Value.Spec, folder, edits)
}

// addPatches copies a spec's patches into its folder, and allows references to nothing local outside that.
func (c SpecCopy) addPatches(mappingPath string, given mapping.Spec, folder string, edits map[mapping.Text]string) (err error) {
	for i, patch := range given.Patches {
		target := path.Clean(filepath.ToSlash(patch.Value))
		if !filepath.IsLocal(target) || c.Files["spec/"+target] != nil {
			target = path.Join(folder, "patch-"+strconv.Itoa(i+1)+path.Ext(target))
		}
		from := patch.Value
		if !filepath.IsAbs(from) {
			from = filepath.Join(filepath.Dir(mappingPath), from)
		}
		if c.Files["spec/"+target], err = os.ReadFile(from); err != nil {
			return err
		}
		edits[patch] = target
	}
	for _, allowed := range given.AllowRefs {
		if !strings.Contains(allowed.Value, "://") {
			edits[allowed] = folder
		}
	}
	return nil
}

func edited(name string, raw []byte, edits map[mapping.Text]string) ([]byte, error) {
	var changed []mapping.Text
	for old, value := range edits {
		if old.Given() && old.Value != value {
			changed = append(changed, old)
		}
	}
	text, err := source.Decode(name, raw)
	if err != nil || changed == nil {
		return text, err
	}
	// From the right, so that an edit moves no other on its line.
	slices.SortFunc(changed, func(a, b mapping.Text) int { return b.Pos.Column - a.Pos.Column })
	lines := strings.Split(string(text), "\n")
	for _, old := range changed {
		line := []rune(lines[old.Pos.Line-1])
		start := min(old.Pos.Column-1, len(line))
		lines[old.Pos.Line-1] = string(line[:start]) + strings.Replace(string(line[start:]), old.Value, edits[old], 1)
	}
	return []byte(strings.Join(lines, "\n")), nil
}
