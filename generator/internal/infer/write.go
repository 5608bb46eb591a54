package infer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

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
	r.overrides.write(line)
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

func (in *inferrer) write(options Options) Result {
	var text strings.Builder
	text.WriteString(in.header(options))
	if len(in.resources) > 0 {
		text.WriteString("\nresources:")
	}
	for _, r := range in.resources {
		text.WriteString("\n" + r.entry())
	}
	text.WriteString(in.dataSourcesSection())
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
