// Package generate turns a mapping and its spec into a provider's files.
package generate

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Inputs is a mapping with its spec, and the provider that they come to.
type Inputs struct {
	MappingPath string
	Mapping     *mapping.File
	Spec        *api.Spec
	// Others has the specs of the further APIs that have one, by name.
	Others map[string]*api.Spec
	Model  *model.Provider
}

// Load reads a mapping and its spec, and adds all that is wrong with them to
// found. specPath, if given, replaces the mapping's spec.file.
func Load(mappingPath, specPath string, found *diag.List) (*Inputs, error) {
	return withSpec(mappingPath, mapping.Read(mappingPath, found), specPath, found)
}

func withSpec(mappingPath string, file *mapping.File, specPath string, found *diag.List) (*Inputs, error) {
	in := &Inputs{MappingPath: mappingPath, Mapping: file}
	if in.Mapping == nil {
		return nil, found.Err()
	}
	var err error
	if in.Spec, err = in.loadSpec(in.Mapping.Spec, specPath, found); err != nil {
		return nil, err
	}
	in.Others = map[string]*api.Spec{}
	for _, entry := range in.Mapping.APIs {
		given := entry.Value.Spec
		if !given.File.Given() && len(given.Patches)+len(given.AllowRefs)+len(given.Envelopes) > 0 {
			found.Errorf(entry.Key.Pos, "the API %s has no spec of its own for these keys; add spec.file, or move them to the top-level spec", entry.Key.Value)
		}
		if given.File.Given() {
			if in.Others[entry.Key.Value], err = in.loadSpec(given, "", found); err != nil {
				return nil, err
			}
		}
	}
	in.Model = build.Provider(model.Inputs{Spec: in.Spec, Others: in.Others, Earlier: sync.OnceValue(in.earlier)}, in.Mapping, found)
	return in, found.Err()
}

// earlier is the provider of the snapshot, if there is one.
func (in *Inputs) earlier() *description.Provider {
	last, _ := snapshot.Read(filepath.Dir(in.MappingPath)) // Open reports a damaged one
	if last == nil {
		return nil
	}
	return last.Provider
}

// Operations names every operation of the specs. One of a further API has that API's name first.
func (in *Inputs) Operations() iter.Seq2[string, *api.Operation] {
	return func(yield func(string, *api.Operation) bool) {
		specs := map[string]*api.Spec{"": in.Spec}
		maps.Copy(specs, in.Others)
		for _, name := range slices.Sorted(maps.Keys(specs)) {
			for _, op := range specs[name].Operations {
				if op.Joined == nil && !yield(strings.TrimSpace(name+" "+op.Method+" "+op.Path), op) {
					return
				}
			}
		}
	}
}

// ForgetWritten frees the parsed files of the specs, which only the mock reads.
func (in *Inputs) ForgetWritten() {
	for _, op := range in.Operations() {
		op.Written = api.Written{}
	}
}

func (in *Inputs) loadSpec(given mapping.Spec, specPath string, found *diag.List) (*api.Spec, error) {
	folder := filepath.Dir(in.MappingPath)
	var options load.Options
	missing := false
	locate := func(file mapping.Text, remedy string) string {
		name := inFolder(folder, file.Value)
		if _, err := os.Stat(name); err != nil {
			found.Errorf(cmp.Or(file.Pos, in.Mapping.Pos), "there is no file %s; %s", name, remedy)
			missing = true
		}
		return name
	}
	if specPath == "" {
		file := given.File
		file.Value = file.Or(defaultSpec(folder))
		specPath = locate(file, "put the OpenAPI description there, or give its path from the mapping's folder as spec.file")
	}
	for _, patch := range given.Patches {
		options.Patches = append(options.Patches, locate(patch, "give the spec patch's path from the mapping's folder"))
	}
	for _, allowed := range given.AllowRefs {
		options.AllowRefs = append(options.AllowRefs, inFolder(folder, allowed.Value))
	}
	if missing {
		return nil, found.Err()
	}
	spec, err := load.Spec(specPath, options)
	if err != nil {
		located, ok := errors.AsType[diag.Errors](err)
		if !ok {
			return nil, err
		}
		found.Add(located...)
		return nil, found.Err()
	}
	wrapAnswers(spec, given.Envelopes, found)
	return spec, nil
}

func inFolder(folder, name string) string {
	if filepath.IsAbs(name) || strings.Contains(name, "://") {
		return name
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

func defaultSpec(folder string) string {
	for _, name := range []string{"openapi.yaml", "openapi.yml", "openapi.json"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return name
		}
	}
	return "openapi.yaml"
}
