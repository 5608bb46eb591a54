package infer

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
)

// This file writes the mapping as a whole, and what its entries have in common.

// entry is one block of the mapping.
type entry struct {
	section string
	name    *string
	// call is the operation that tells it from others.
	call *api.Operation
	keys func() keys
	// resource is nil for the other kinds.
	resource *resource
}

var sections = []string{"resources", "data_sources", "actions", "ephemeral_resources"}

func (in *inferrer) entries() (all []entry) {
	for _, r := range in.resources {
		all = append(all, entry{"resources", &r.name, r.create, r.keys, r})
	}
	for _, d := range in.dataSources {
		all = append(all, entry{"data_sources", &d.name, d.read, d.keys, nil})
	}
	for _, a := range in.actions {
		all = append(all, entry{"actions", &a.name, a.call, a.keys, nil})
	}
	for _, e := range in.ephemerals {
		all = append(all, entry{"ephemeral_resources", &e.name, e.open, e.keys, nil})
	}
	return all
}

func inSections(entries []entry) (all keys) {
	for _, section := range sections {
		var blocks keys
		for _, e := range entries {
			if e.section == section && e.resource != nil && blocks != nil {
				blocks = append(blocks, block(*e.name, e.keys()).spaced()...)
			} else if e.section == section {
				blocks = append(blocks, block(*e.name, e.keys())...)
			}
		}
		all = append(all, block(section, blocks).spaced()...)
	}
	return all
}

func (in *inferrer) write(options Options) Result {
	leftOut := in.leftOut(in.spec.Operations)
	title := "Inferred by tfsmith from " + strings.TrimSpace(in.spec.Title+" "+in.spec.Version) + ". Review it, and then edit it freely: your edits are kept."
	whole := mapOf(0, literal("version", 1).under(title), block("spec", text("file", options.File), list("allow_refs", options.AllowRefs)).spaced(),
		block("provider", in.providerKeys(options.Name)).spaced(), inSections(in.entries()))
	return Result{[]byte(printed(whole) + appendix("Left out:", leftOut)), len(in.resources), len(in.dataSources), len(leftOut)}
}

func (in *inferrer) providerKeys(name string) keys {
	var notes []string
	if !strings.Contains(in.spec.Server, "://") {
		notes = []string{"The spec names no host, so users must set endpoint unless you give a default.", "endpoint: {default: https://api.example.com" + in.spec.Server + "}"}
	}
	if in.spec.MutualTLS {
		notes = append(notes, "The API asks for a client certificate, which users give as client_certificate and client_key.")
	} else if len(in.spec.Security) == 0 {
		notes = append(notes, "The spec names no way to log in.", "auth: [{type: bearer}]")
	}
	named := keys{scalar("name"), scalar(name)}
	named[0].FootComment = comments(notes...)
	arguments, defaults := in.defaultLabels()
	return slices.Concat(named, in.login, block("arguments", arguments), list("fallbacks", append(in.fallbacks(), defaults...)).under("Users may set these once, in the provider block."))
}

// leftOut has a line for each of the operations that no entry uses.
func (in *inferrer) leftOut(operations []*api.Operation) (lines []string) {
	for _, op := range operations {
		if !in.used[op] {
			lines = append(lines, "  "+op.Method+" "+op.Path+": "+in.whyLeftOut(op))
		}
	}
	return lines
}

func appendix(title string, lines []string) string {
	return lineIf(lines != nil, "\n"+comments(title)+"\n"+comments(lines...)+"\n")
}

func operation(op *api.Operation, more ...keys) *yaml.Node {
	path := op.Path
	if slices.ContainsFunc(op.PathParams(), func(p api.Param) bool { return strings.Contains(p.Segments, "/") }) {
		path = op.WrittenPath // only its pattern tells one /v1/{name} from another
	}
	return mapOf(yaml.FlowStyle, text("path", path), text("method", op.Method), slices.Concat(more...))
}

// callOf is nil if op is.
func callOf(name string, op *api.Operation, more ...keys) keys {
	if op == nil {
		return nil
	}
	return keys{scalar(name), operation(op, more...)}
}

// pagingKeys states the paging, which is easy to guess wrong.
func pagingKeys(op *api.Operation) keys {
	if op == nil || !isList(op) {
		return nil
	}
	p := guess.Pages(op)
	return flow("paging", text("style", p.Style), text("param", p.Param), fill("next", p.Next...), fill("total", p.Total...),
		literal("first", p.First).when(p.Style == guess.PageNumber && p.First != 1 || p.Style == guess.Offset && p.First != 0),
		text("size_param", p.SizeParam).when(p.Size > 0), literal("size", p.Size).when(p.Size > 0)).when(p.Style != guess.NoPaging)
}
