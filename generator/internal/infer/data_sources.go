package infer

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

type dataSource struct {
	name    string
	read    *api.Operation
	aliases []string
}

func (in *inferrer) findDataSources() {
	named := map[*api.Operation]string{}
	for _, r := range in.resources {
		if !r.picked {
			named[r.read] = r.name
		}
	}
	var candidates []*dataSource
	var wishes []wish
	for _, op := range in.spec.Operations {
		body := shape.BodySchema(op.Response)
		switch {
		case op.Method != http.MethodGet || in.at(op.Method, shape.Template(op.Path)) != op:
			continue
		case !answersJSON(op):
			in.reasons[op] = "its answer is not JSON"
			continue
		case op.Deprecated && named[op] == "":
			in.reasons[op] = "it is deprecated"
			continue
		case body == nil:
			in.reasons[op] = "its answer has no schema"
			continue
		}
		provider, reason := in.try("data_sources", "  trial:\n    read: "+operation(op)+"\n")
		if reason != "" {
			in.reasons[op] = reason
			continue
		}
		d := &dataSource{name: named[op], read: op, aliases: plainAliases(op, provider.DataSources[0].Attributes)}
		candidates, in.used[op] = append(candidates, d), true
		wishes = append(wishes, wish{name: &d.name, words: nameWords(op.Path, isList(op))})
	}
	grant(wishes)
	in.dataSources = candidates
}

func (in *inferrer) dataSourcesSection() string {
	var text strings.Builder
	if len(in.dataSources) > 0 {
		text.WriteString("\ndata_sources:\n")
	}
	for _, d := range in.dataSources {
		fmt.Fprintf(&text, "  %s:\n", quoted(d.name))
		if len(d.read.Tags) > 0 {
			fmt.Fprintf(&text, "    subcategory: %s\n", quoted(d.read.Tags[0]))
		}
		fmt.Fprintf(&text, "    read: %s\n", listOperation(d.read))
		if d.aliases != nil {
			fmt.Fprintf(&text, "    schema: {attributes: {aliases: %s}}\n", flow(d.aliases...))
		}
	}
	return text.String()
}
