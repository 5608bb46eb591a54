package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

type builder struct {
	spec     *api.Spec
	file     *mapping.File
	found    *diag.List
	provider *Provider
	used     map[*api.Operation]bool
	// scopes has each resource's attributes, for those that refer to it.
	scopes map[string]*scope
	idle   idleKeys
	// mappedBlocks counts those that could not be built too.
	mappedBlocks int
	// others has the specs of the APIs that have their own.
	others map[string]*api.Spec
	// calls are the operations that the engine makes, and servers the endpoints of operations' own servers, by URL.
	calls   []*Operation
	servers map[string]string
	// variables has the argument for each server variable.
	variables map[string]string
	earlier   Earlier
}

// Build settles the provider, and adds all that is wrong to found. The result is
// of use only if found has no error.
func Build(spec *api.Spec, file *mapping.File, found *diag.List) *Provider {
	return BuildWith(spec, nil, file, found)
}

// BuildWith is Build for a mapping whose further APIs have specs, which others has by the API's name.
func BuildWith(spec *api.Spec, others map[string]*api.Spec, file *mapping.File, found *diag.List) *Provider {
	return BuildAfter(func() *description.Provider { return nil }, spec, others, file, found)
}

// BuildAfter is BuildWith for a provider that may have been generated before.
func BuildAfter(earlier Earlier, spec *api.Spec, others map[string]*api.Spec, file *mapping.File, found *diag.List) *Provider {
	b := &builder{spec: spec, others: others, earlier: earlier, servers: map[string]string{}, variables: map[string]string{}, file: file, found: found, provider: &Provider{OperationsAt: map[string][]*api.Operation{}}, used: map[*api.Operation]bool{}, scopes: map[string]*scope{}}
	b.idle.effective = map[diag.Pos]bool{}
	found.Add(spec.Warnings...)
	b.providerBlock()
	b.blocks()
	for i := range file.Operations {
		b.operation(&file.Operations[i], asOverlays)
	}
	b.checkSchemas()
	b.finishProviderBlock()
	b.idle.report(found)
	return b.provider
}

// lenient is an error in a strict mapping, and a warning in HashiCorp's.
func (b *builder) lenient(pos diag.Pos, format string, arguments ...any) {
	b.found.Add(diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: !b.file.Strict()})
}

var blockName = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,119}$`)

// validName guards file names and Go identifiers too, which are made from these.
func (b *builder) validName(name mapping.Text) bool {
	if !blockName.MatchString(name.Value) {
		b.found.Errorf(name.Pos, "%q is not a name that Terraform takes; use at most 120 lower-case letters, digits and underscores, and no digit first", name.Value)
		return false
	}
	return true
}

// operation finds a mapped operation in the spec, and puts it in the client.
func (b *builder) operation(mapped *mapping.Operation, as role) *api.Operation {
	if mapped == nil || !mapped.Path.Given() || !mapped.Method.Given() {
		return nil
	}
	op := b.specOf(mapped.API).Operation(mapped.Method.Value, mapped.Path.Value)
	if op == nil {
		b.reportMissing(mapped, !as.optional)
		return nil
	}
	b.checkOperation(op, mapped, as)
	if !b.used[op] {
		b.used[op] = true
		b.provider.Operations = append(b.provider.Operations, op)
		b.found.Add(op.Defects...)
	}
	return op
}

func (b *builder) reportMissing(mapped *mapping.Operation, needed bool) {
	var paths, methods []string
	for _, op := range b.specOf(mapped.API).Operations {
		paths = append(paths, op.Path)
		if op.Path == mapped.Path.Value || op.WrittenPath == mapped.Path.Value {
			methods = append(methods, op.Method)
		}
	}
	if methods == nil {
		b.found.Errorf(mapped.Path.Pos, "the spec has no path %s; %s", mapped.Path.Value, mapping.Suggest(mapped.Path.Value, paths))
		return
	}
	report := b.found.Errorf
	known := slices.Contains(strings.Fields("GET POST PUT PATCH DELETE OPTIONS HEAD TRACE"), strings.ToUpper(mapped.Method.Value))
	if !needed && known {
		report = b.lenient
	}
	report(mapped.Method.Pos, "the spec has no %s on %s; use one of %s, or remove the operation", mapped.Method.Value, mapped.Path.Value, strings.Join(methods, ", "))
}

// summary is the first text that describes a block.
func summary(given mapping.Text, fallbacks ...string) string {
	return strings.TrimSpace(given.Or(cmp.Or(fallbacks...)))
}

func bodyPath(text mapping.Text) decl.Path { return mapping.SplitPath(text.Value) }

// trimmed makes the path of the body itself nil.
func trimmed(path decl.Path) decl.Path {
	if len(path) == 0 {
		return nil
	}
	return path
}
