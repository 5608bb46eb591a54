package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

var plainScalar = regexp.MustCompile(`^[A-Za-z_/][\w/.-]*$`)

// quoted is text as a YAML scalar that any reader takes for that string.
func quoted(text string) string {
	if plainScalar.MatchString(text) && !slices.Contains(strings.Fields("true false null yes no on off y n"), strings.ToLower(text)) {
		return text
	}
	return string(source.Quote(text))
}

func list(values []string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = quoted(value)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func property(path ...string) string { return quoted(mapping.JoinPath(path)) }

// comment keeps a spec's text from ending the comment that holds it.
func comment(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

func operation(op *api.Operation, more ...string) string {
	return "{" + strings.Join(append([]string{"path: " + quoted(op.Path), "method: " + op.Method}, more...), ", ") + "}"
}

// listOperation states the paging, which is easy to guess wrong.
func listOperation(op *api.Operation) string {
	paging := shape.Pages(op)
	if !isList(op) || paging.Style == shape.NoPaging {
		return operation(op)
	}
	parts := []string{"style: " + paging.Style}
	add := func(given bool, key, value string) {
		if given {
			parts = append(parts, key+": "+value)
		}
	}
	add(paging.Param != "", "param", quoted(paging.Param))
	add(paging.Next != nil, "next", property(paging.Next...))
	add(paging.Total != nil, "total", property(paging.Total...))
	add(paging.Style == shape.PageNumber && paging.First != 1, "first", strconv.Itoa(paging.First))
	add(paging.Size > 0, "size_param", quoted(paging.SizeParam)+", size: "+strconv.Itoa(paging.Size))
	return operation(op, "paging: {"+strings.Join(parts, ", ")+"}")
}

func (r *resource) entry() string {
	var text strings.Builder
	line := func(format string, arguments ...any) { fmt.Fprintf(&text, "    "+format+"\n", arguments...) }
	fmt.Fprintf(&text, "  %s:\n", quoted(r.name))
	r.notes(line)
	if len(r.read.Tags) > 0 {
		line("subcategory: %s", quoted(r.read.Tags[0]))
	}
	for i, op := range []*api.Operation{r.create, r.read, r.update, r.delete} {
		if op == nil {
			continue
		}
		var more []string
		if r.task != nil && op != r.read && !r.task.startedBy(op) {
			more = append(more, "task: false")
		}
		if r.built != nil {
			more = append(more, stated([]*model.Operation{r.built.Create, r.built.Read, r.built.Update, r.built.Delete}[i])...)
		}
		line("%s: %s", []string{"create", "read", "update", "delete"}[i], operation(op, more...))
	}
	if r.list != nil {
		line("list: %s", listOperation(r.list))
	}
	if r.removable {
		line("singleton: false")
	}
	if r.lookupParam != "" {
		line("lookup: {attribute: %s, param: %s}", property(r.lookup), quoted(r.lookupParam))
	} else if r.lookup != "" {
		line("lookup: {attribute: %s}", property(r.lookup))
	}
	if r.parent != nil {
		line("parent: {resource: %s}", quoted(r.parent.name))
	}
	r.waits(line)
	return text.String()
}

// stated makes explicit what the generator would infer, so that it can be seen and corrected.
func stated(op *model.Operation) []string {
	var keys []string
	if op.RequestEnvelope != nil {
		keys = append(keys, "request_envelope: "+property(op.RequestEnvelope...))
	}
	if op.ResponseEnvelope != nil && op.API.Response != nil {
		keys = append(keys, "response_envelope: "+property(op.ResponseEnvelope...))
	}
	if op.ID != nil {
		keys = append(keys, "id: "+property(op.ID...))
	}
	return keys
}

func (r *resource) notes(line func(string, ...any)) {
	if r.built == nil {
		return
	}
	var identity []string
	for _, part := range r.built.Identity {
		identity = append(identity, part.Path())
	}
	if identity != nil {
		line("# Imported as %s.", strings.Join(identity, "/"))
	}
	if r.built.Singleton {
		line("# The object always exists, so a create overwrites it.")
	}
	if r.update == nil {
		line("# The API has no update, so every change replaces the object.")
	}
	if r.delete == nil {
		line("# The API has no delete, so destroy only forgets the object.")
	}
	for _, further := range r.inPlace {
		line("# CHECK: a change of %s replaces the object. If this call makes it in place, add it to a list of calls under update:",
			comment(strings.Join(further.properties, " or ")))
		line("#   - %s", comment(operation(further.call)))
	}
	if !r.learnsID() && r.lookup == "" {
		line("# CHECK: the spec does not show the new object's id in the answer to the create. If it is there, give its place as id.")
	}
}

func (r *resource) waits(line func(string, ...any)) {
	optional := func(given bool, key, value string) {
		if given {
			line("  %s: %s", key, value)
		}
	}
	if t := r.task; t != nil {
		line("task:")
		line("  id: %s", property(t.id))
		optional(t.objectID != nil, "object_id", property(t.objectID...))
		line("  poll: %s", listOperation(t.poll))
		optional(t.match != "", "match", property(t.match))
		line("  state: %s", property(t.state))
		line("  succeeded: %s", list(t.succeeded))
		optional(len(t.failures) > 0, "failed", list(t.failures))
		optional(t.failure != "", "error", property(t.failure))
	}
	if s := r.status; s != nil {
		line("status: # Writes wait while it has any other value.")
		line("  attribute: %s", property(s.attribute))
		line("  ready: %s", list(s.ready))
		optional(len(s.failed) > 0, "failed", list(s.failed))
		optional(len(s.gone) > 0, "gone", list(s.gone))
	}
}

func (in *inferrer) header(options Options) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Inferred by tfsmith from %s. Review it, and then edit it freely: it is never written again.\nversion: 1\n\n",
		comment(strings.TrimSpace(in.spec.Title+" "+in.spec.Version)))
	if options.File != "" || options.AllowRefs != nil {
		text.WriteString("spec:\n")
		if options.File != "" {
			fmt.Fprintf(&text, "  file: %s\n", quoted(options.File))
		}
		if options.AllowRefs != nil {
			fmt.Fprintf(&text, "  allow_refs: %s\n", list(options.AllowRefs))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "provider:\n  name: %s\n", quoted(options.Name))
	if !strings.Contains(in.spec.Server, "://") {
		fmt.Fprintf(&text, "  # The spec names no host, so users must set endpoint unless you give a default.\n  # endpoint: {default: https://api.example.com%s}\n", comment(in.spec.Server))
	}
	if in.spec.MutualTLS {
		text.WriteString("  # The API asks for a client certificate, which users give as client_certificate and client_key.\n")
	} else if len(in.spec.Security) == 0 {
		text.WriteString("  # The spec names no way to log in.\n  # auth: [{type: bearer}]\n")
	}
	return text.String()
}

func (in *inferrer) write(options Options) Result {
	var text strings.Builder
	text.WriteString(in.header(options))
	if len(in.resources) > 0 {
		text.WriteString("\nresources:")
	}
	for _, r := range in.resources {
		text.WriteString("\n" + r.entry())
	}
	if len(in.dataSources) > 0 {
		text.WriteString("\ndata_sources:\n")
	}
	for _, d := range in.dataSources {
		fmt.Fprintf(&text, "  %s:\n", quoted(d.name))
		if len(d.read.Tags) > 0 {
			fmt.Fprintf(&text, "    subcategory: %s\n", quoted(d.read.Tags[0]))
		}
		fmt.Fprintf(&text, "    read: %s\n", listOperation(d.read))
	}
	result := Result{Resources: len(in.resources), DataSources: len(in.dataSources)}
	for _, op := range in.spec.Operations {
		if in.used[op] {
			continue
		}
		result.LeftOut++
		if result.LeftOut == 1 {
			text.WriteString("\n# Left out:\n")
		}
		fmt.Fprintf(&text, "#   %s\n", comment(op.Method+" "+op.Path+": "+in.whyLeftOut(op)))
	}
	result.Text = []byte(text.String())
	return result
}
