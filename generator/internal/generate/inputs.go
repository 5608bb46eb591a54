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
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/generator/internal/source"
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
	// Text is the mapping's. Revised says that it differs from the file, and is to be written.
	Text    []byte
	Revised bool

	options Options
	// last is the snapshot, if there is one.
	last  func() *snapshot.Snapshot
	files *specFiles
	// written is the text of the mapping's file. Text lacks its dropped calls, here by block, and its misfits. It has the remedies.
	written  []byte
	dropped  map[string][]snapshot.Use
	misfits  []diff.Misfit
	remedies []diff.Remedy
	// parsed is the text that Mapping was read from, in which the model's warnings have their places.
	parsed   []byte
	warnings []diag.Diagnostic
	// carried has the ids of the words that the last generation had in an entry of another name.
	carried []string
}

// Options say how to load.
type Options struct {
	// SpecPath replaces the mapping's spec.file.
	SpecPath string
	// FollowAPI takes out of the mapping what a change of the API has made wrong. Without it that is an error.
	FollowAPI bool
	// Fetch, if given, opens the source of each spec that has one, whose main file has a place on disk.
	Fetch func(source mapping.Source, main string) (read func(name string) ([]byte, error), err error)
}

// Load reads a mapping and its spec, and adds all that is wrong with them to
// found. specPath, if given, replaces the mapping's spec.file.
func Load(mappingPath, specPath string, found *diag.List) (*Inputs, error) {
	return LoadWith(mappingPath, Options{SpecPath: specPath}, found)
}

// LoadWith is Load with more options.
func LoadWith(mappingPath string, options Options, found *diag.List) (*Inputs, error) {
	text, err := source.ReadBytes(mappingPath)
	if err != nil {
		found.Errorf(diag.Pos{File: mappingPath}, "%v", err)
		return nil, found.Err()
	}
	return withSpec(mappingPath, text, options, found)
}

func withSpec(mappingPath string, text []byte, options Options, found *diag.List) (*Inputs, error) {
	in := &Inputs{MappingPath: mappingPath, Mapping: mapping.Parse(mappingPath, text, found), Text: text, written: text, parsed: text, options: options,
		files: newSpecFiles(filepath.Dir(mappingPath))}
	in.last = sync.OnceValue(func() *snapshot.Snapshot {
		last, _ := snapshot.Read(filepath.Dir(mappingPath)) // Open reports a damaged one
		return last
	})
	if in.Mapping == nil {
		return nil, found.Err()
	}
	if err := in.loadSpecs(found); err != nil {
		return nil, err
	}
	if options.FollowAPI && found.Err() == nil {
		return in.followed(nil, found), found.Err()
	}
	if dropped := in.droppedCalls(); dropped != nil {
		in.refuseDropped(dropped, "tfsmith diff says what that means for the provider's users", found)
		return nil, found.Err()
	}
	return in.with(in.Mapping, found), found.Err()
}

func (in *Inputs) loadSpecs(found *diag.List) (err error) {
	if in.Spec, err = in.loadSpec("", in.Mapping.Spec, in.options.SpecPath, found); err != nil {
		return err
	}
	in.Others = map[string]*api.Spec{}
	for _, entry := range in.Mapping.APIs {
		given := entry.Value.Spec
		if !given.File.Given() && (len(given.Patches)+len(given.AllowRefs)+len(given.Envelopes) > 0 || given.Source != nil) {
			found.Errorf(entry.Key.Pos, "the API %s has no spec of its own for these keys; add spec.file, or move them to the top-level spec", entry.Key.Value)
		}
		if given.File.Given() {
			if in.Others[entry.Key.Value], err = in.loadSpec(entry.Key.Value, given, "", found); err != nil {
				return err
			}
		}
	}
	return nil
}

// with gives the inputs for another mapping of the same specs.
func (in *Inputs) with(file *mapping.File, found *diag.List) *Inputs {
	next, own := *in, &diag.List{}
	own.Add(errorsIn(found.Err())...)
	next.Mapping, next.Model = file, build.Provider(model.Inputs{Spec: in.Spec, Others: in.Others, Earlier: in.earlier}, file, own)
	next.markDeprecated()
	next.warnings = own.Warnings()
	found.Add(in.blamed(own)...)
	return &next
}

// earlier is the provider of the snapshot, if there is one.
func (in *Inputs) earlier() *description.Provider {
	if in.last() == nil {
		return nil
	}
	return in.last().Provider
}

// fetching gives nothing for a spec that is read from the disk.
func (in *Inputs) fetching(given mapping.Spec, found *diag.List) (main string, read func(string) ([]byte, error), err error) {
	from, folder := given.Source, filepath.Dir(in.MappingPath)
	switch {
	case from == nil:
	case from.URL.Given() == from.Git.Given() || from.Git.Given() != from.Path.Given() || from.URL.Given() && from.Ref.Given():
		found.Errorf(from.Pos, "a source is either url, or git with path and perhaps ref; write one of the two")
		err = found.Err()
	case in.options.Fetch != nil:
		main = inFolder(folder, given.File.Or(defaultSpec(folder)))
		read, err = in.options.Fetch(*from, main)
	}
	return main, read, err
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

// loadSpec takes the name of a further API, or none for the provider's own.
func (in *Inputs) loadSpec(apiName string, given mapping.Spec, specPath string, found *diag.List) (*api.Spec, error) {
	folder := filepath.Dir(in.MappingPath)
	fetched, fetch, err := in.fetching(given, found)
	if err != nil {
		return nil, err
	}
	specPath, options := cmp.Or(fetched, specPath), load.Options{Fetch: in.files.recording(fetch)}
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
	in.files.names, in.files.patches = append(in.files.names, spec.Files...), append(in.files.patches, options.Patches...)
	in.respell(apiName, spec)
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
