package takeover

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

var sections = map[description.Kind]string{
	description.ResourceKind: "resources", description.DataSourceKind: "data_sources",
	description.EphemeralKind: "ephemeral_resources", description.ActionKind: "actions",
}

// mapped finds a block's key in the mapping, and its schema.
func mapped(file *mapping.File, b model.Block) (mapping.Text, mapping.Schema) {
	switch b.Kind {
	case description.ResourceKind:
		return entryOf(file.Resources, b.Name, func(m mapping.Resource) mapping.Schema { return m.Schema })
	case description.DataSourceKind:
		return entryOf(file.DataSources, b.Name, func(m mapping.DataSource) mapping.Schema { return m.Schema })
	case description.ActionKind:
		return entryOf(file.Actions, b.Name, func(m mapping.Action) mapping.Schema { return m.Schema })
	}
	return entryOf(file.Ephemerals, b.Name, func(m mapping.EphemeralResource) mapping.Schema { return m.Schema })
}

func entryOf[M any](all mapping.Map[M], name string, schemaOf func(M) mapping.Schema) (mapping.Text, mapping.Schema) {
	entry := all[slices.IndexFunc(all, func(e mapping.Entry[M]) bool { return e.Key.Value == name })]
	return entry.Key, schemaOf(entry.Value)
}

// editsFor finds the edits that the provider's present shape allows. Some open the way for others.
func editsFor(old *description.Provider, d *draft) []amend.Edit {
	edits := providerEdits(old, d.provider)
	for _, b := range d.provider.Blocks() {
		earlier := old.Find(b.Kind, b.Name)
		if earlier == nil {
			continue
		}
		_, schema := mapped(d.file, b)
		f := &fitting{at: []string{sections[b.Kind], b.Name}, name: b.Name, schema: schema}
		if b.Kind == description.ResourceKind {
			f.resource(old.Resource(b.Name), d.provider.Resource(b.Name))
		}
		f.top(earlier.Attributes, b.Attributes, false)
		edits = append(edits, f.edits...)
	}
	return edits
}

func (f *fitting) resource(old *description.Resource, r *model.Resource) {
	if old.FirstVersion > 0 {
		f.edits = append(f.edits, amend.Edit{Path: append(slices.Clip(f.at), "schema_version"), Value: strconv.FormatInt(old.FirstVersion, 10)})
	}
	if old.Attributes.Find("timeouts.read") != nil {
		f.edits = append(f.edits, amend.Edit{Path: append(slices.Clip(f.at), "timeouts", "read"), Value: "1h"})
	}
	id := old.Attributes.Find("id")
	if id == nil || id.Type != description.String {
		return
	}
	f.storesZeros = id.Filled // that SDK adds such an id to every resource
	hasOwn := slices.ContainsFunc(r.Attributes, func(a *model.Attribute) bool { return a.Name == "id" && a.Type == decl.String })
	if hasOwn || id.Mode == description.Required {
		return
	}
	parts := []string{}
	for _, part := range r.Identity {
		parts = append(parts, "{"+mapping.JoinPath(part.PropertyPath())+"}")
	}
	if len(parts) == 0 {
		parts = []string{r.Name}
	}
	f.edits = append(f.edits, amend.Edit{Path: append(slices.Clip(f.at), "id"), Value: amend.Quote(strings.Join(parts, "/")),
		Comment: "A guess, since a schema does not give the form of an id. Compare it with one in state."})
}

// otherNames are what providers call the arguments that tfsmith adds.
var otherNames = map[string][]string{
	"endpoint": {"address", "api_endpoint", "api_url", "base_url", "host", "server_url", "url"},
	"token":    {"access_token", "api_key", "api_token", "auth_token"},
	"api_key":  {"api_token", "key", "token"},
	"username": {"user"},
}

func providerEdits(old *description.Provider, p *model.Provider) (edits []amend.Edit) {
	own := []string{p.Endpoint.Argument}
	for _, auth := range p.Auth {
		for _, credential := range auth.Credentials {
			own = append(own, credential.Argument)
		}
	}
	theirs := []*description.Attribute(slices.Clone(old.Attributes))
	pairUp(&theirs, &own, func(o *description.Attribute, name string) bool { return o.Name == name })
	for _, p := range pairUp(&theirs, &own, func(o *description.Attribute, name string) bool {
		return o.Type == description.String && slices.Contains(otherNames[name], o.Name)
	}) {
		edits = append(edits, amend.Edit{Path: []string{"provider", "names", p.own}, Value: p.old.Name, Comment: guessed})
	}
	return edits
}
