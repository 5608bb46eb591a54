// Package infer proposes a mapping for an API description.
//
// A template is a path without its parameters' names. An item is the template of
// one object, and its collection the template above it. A lone object has a path
// to itself, such as settings. Each entry is tried: it is built alone, and left
// out with the reason if that fails. A wish is the words that an entry would
// like as its name; all wishes are granted together, so that names are unique.
package infer

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// Result is a mapping, with its counts.
type Result struct {
	Text                            []byte
	Resources, DataSources, LeftOut int
}

// Options are what the spec cannot tell.
type Options struct {
	Name string
	// File and AllowRefs go under the mapping's key spec.
	File      string
	AllowRefs []string
}

type inferrer struct {
	spec *api.Spec
	index
	owners owners
	// redundant marks second ways to what an entry has, and jobs the creates of what only runs.
	redundant, jobs map[*api.Operation]bool
	// objects has the schemas that resources read at a path of their own.
	objects     map[*api.Schema]bool
	actions     []*action
	resources   []*resource
	dataSources []*dataSource
	ephemerals  []*ephemeral
	words       vocabulary
	// login has the provider's key auth, if the spec's schemes do not say it all.
	login     keys
	loginCall *api.Operation
	// prefix starts every path, and is no part of a name.
	prefix []segment
	// littleSaid keeps the verdict on each scope that starts a path.
	littleSaid map[string]bool
	used       map[*api.Operation]bool
	// reasons says why an operation that looked usable was not.
	reasons map[*api.Operation]string
}

// Mapping writes a commented mapping in which every entry is known to generate.
func Mapping(spec *api.Spec, options Options) Result { return inferred(spec).write(options) }

func inferred(spec *api.Spec) *inferrer {
	spec = speltOut(spec)
	in := &inferrer{spec: spec, index: indexOf(spec), used: map[*api.Operation]bool{}, reasons: map[*api.Operation]string{}, littleSaid: map[string]bool{}}
	in.redundant, in.jobs, in.objects = map[*api.Operation]bool{}, map[*api.Operation]bool{}, map[*api.Schema]bool{}
	in.words = vocabularyOf(spec)
	in.findResources()
	in.owners = ownersAmong(in.resources)
	in.findLogin()
	in.findEphemerals()
	in.findDataSources()
	in.findActions()
	return in
}

// alone is a section whose one entry is called trial.
func alone(section string, entry keys) keys { return block(section, block("trial", entry)) }

// parsed reads sections as a mapping of their own.
func parsed(name string, found *diag.List, sections ...keys) *mapping.File {
	whole := mapOf(0, literal("version", 1), flow("provider", text("name", "trial")), slices.Concat(sections...))
	return mapping.Parse(name, []byte(printed(whole)), found)
}

// try builds sections alone. It counts the warnings, or gives the first reason why they do not build.
func (in *inferrer) try(sections ...keys) (built *model.Provider, warnings int, reason string) {
	var found diag.List
	if file := parsed("mapping", &found, sections...); file != nil {
		built = build.Provider(model.Inputs{Spec: in.spec}, file, &found)
	}
	if errs, _ := errors.AsType[diag.Errors](found.Err()); len(errs) > 0 {
		if errs[0].Pos.File == "mapping" {
			return nil, 0, errs[0].Message
		}
		return nil, 0, errs[0].String()
	}
	for _, warning := range found.Warnings() {
		if warning.Pos.File == "mapping" {
			warnings++
		}
	}
	return built, warnings, ""
}

func answersJSON(op *api.Operation) bool {
	return op.Response != nil && (strings.Contains(op.Response.MediaType, "json") || strings.Contains(op.Response.MediaType, "*"))
}

func isList(op *api.Operation) bool { return guess.Item(op) != nil }

// readsWithBody takes "filter" for a verb only where it stands alone, since many objects are filters.
func readsWithBody(op *api.Operation) bool {
	_, ending := cutLast(shape.Template(op.Path))
	return op.Method == "QUERY" || op.Method == http.MethodPost && answersJSON(op) && (ending == "filter" || shape.AnyOf(shape.Words(ending), askingVerbs))
}

func (in *inferrer) whyLeftOut(op *api.Operation) string {
	if reason := in.reasons[op]; reason != "" {
		return reason
	}
	if model.Uploads(op) {
		return "it uploads " + op.Body.MediaType + "; to use it, map it yourself"
	}
	if _, supported := model.ContentType(op); !supported {
		return "it takes " + op.Body.MediaType + ", and only JSON, forms and files are sent"
	}
	if r := in.owners.updated[shape.Template(op.Path)]; r != nil && op.Method != http.MethodHead {
		return r.name + " is updated with " + r.update.Method
	}
	if op.TakesJSONPatch() {
		return "it takes a JSON Patch, which only the update of a resource can send"
	}
	if readsWithBody(op) {
		return "it reads with a body; to use it, map it under data_sources"
	}
	switch op.Method {
	case http.MethodPost:
		return "no GET reads what it makes; if it is an action, map it under actions"
	case http.MethodPut, http.MethodPatch, http.MethodDelete:
		return "it belongs to no object that can be both created and read"
	}
	return "Terraform has no use for it"
}

// Name proposes a provider's name.
func Name(spec *api.Spec) string {
	for _, word := range shape.Words(spec.Title) {
		if model.ValidName(word) && !slices.Contains([]string{"the", "api", "rest", "swagger", "openapi"}, word) {
			return word
		}
	}
	return "example"
}
