package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

func operation(op *api.Operation, more ...string) string {
	return "{" + strings.Join(append([]string{"path: " + quoted(op.Path), "method: " + op.Method}, more...), ", ") + "}"
}

func listOperation(op *api.Operation) string { return operation(op, pagingKeys(op)...) }

// pagingKeys states the paging, which is easy to guess wrong.
func pagingKeys(op *api.Operation) []string {
	paging := guess.Pages(op)
	if !isList(op) || paging.Style == guess.NoPaging {
		return nil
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
	add(paging.Style == guess.PageNumber && paging.First != 1, "first", strconv.Itoa(paging.First))
	add(paging.Size > 0, "size_param", quoted(paging.SizeParam)+", size: "+strconv.Itoa(paging.Size))
	return []string{"paging: " + flow(parts...)}
}

func (r *resource) entry() string {
	var text strings.Builder
	line := func(format string, arguments ...any) { fmt.Fprintf(&text, "    "+format+"\n", arguments...) }
	fmt.Fprintf(&text, "  %s:\n", quoted(r.name))
	r.notes(line)
	if len(r.read.Tags) > 0 {
		line("subcategory: %s", quoted(r.read.Tags[0]))
	}
	if r.identity != nil {
		line("identity: %s", list(r.identity))
	}
	r.steps(line)
	if r.list != nil {
		line("list: %s", listOperation(r.list))
	}
	if r.removable {
		line("singleton: false")
	}
	if r.permanent {
		line("singleton: true")
	}
	if r.lookup != nil {
		line("lookup: %s", flow(r.lookup...))
	}
	if r.absence != nil {
		line("absence: %s", flow(r.absence...))
	}
	if r.keepsSecrets {
		line("keeps_secrets: true")
	}
	if r.parent != nil && r.parentAttributes != nil {
		line("parent: {resource: %s, attributes: %s}", quoted(r.parent.name), list(r.parentAttributes))
	} else if r.parent != nil {
		line("parent: {resource: %s}", quoted(r.parent.name))
	}
	r.waits(line)
	r.schema(line)
	return text.String()
}

func (r *resource) steps(line func(string, ...any)) {
	built := cmp.Or(r.built, &model.Resource{})
	main := func(op *api.Operation, keys []string, built *model.Operation) []call {
		if op == nil {
			return nil
		}
		unstated := slices.DeleteFunc(stated(built), func(key string) bool { return slices.Contains(keys, key) })
		return []call{{op: op, keys: slices.Concat(keys, unstated)}}
	}
	r.step(line, "create", main(r.create, r.createKeys, built.Create))
	r.step(line, "read", append(main(r.read, r.readKeys, built.Read), r.furtherReads...))
	r.step(line, "update", append(main(r.update, r.updateKeys, built.Update), r.furtherUpdates...))
	r.step(line, "delete", slices.Concat(r.beforeDelete, main(r.delete, r.deleteKeys, nil)))
}

func (r *resource) step(line func(string, ...any), name string, calls []call) {
	indent, lead := "", name+":"
	if len(calls) > 1 {
		line("%s:", name)
		indent, lead = "  ", "  -"
	}
	for _, c := range calls {
		if c.doubt != "" {
			line("%s# CHECK: %s", indent, comment(c.doubt))
		}
		if name != "read" {
			c.keys = slices.Concat(r.taskKeys(c.op), c.keys)
		}
		line("%s %s", lead, operation(c.op, c.keys...))
	}
}

// taskKeys exempts a write that does not start the resource's task.
func (r *resource) taskKeys(op *api.Operation) []string {
	if r.task != nil && !r.task.startedBy(op) {
		return []string{"task: false"}
	}
	return nil
}

func (r *resource) schema(line func(string, ...any)) {
	hasAttributes := len(r.aliases)+len(r.added)+len(r.overrides) > 0
	if hasAttributes || r.ignores != nil {
		line("schema:")
	}
	if r.ignores != nil {
		line("  ignores: %s", list(r.ignores))
	}
	if hasAttributes {
		line("  attributes:")
	}
	if r.aliases != nil {
		line("    aliases: %s", flow(r.aliases...))
	}
	if r.added != nil {
		line("    add: %s", flow(r.added...))
	}
	r.overrides.writeEntries(line)
}

// stated makes explicit what the generator would infer, so that it can be seen and corrected.
func stated(op *model.Operation) []string {
	if op == nil {
		return nil
	}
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
	if r.built.Update == nil {
		line("# The API has no update, so every change replaces the object.")
	}
	if r.delete == nil {
		line("# The API has no delete, so destroy only forgets the object.")
	}
	for _, doubt := range r.doubts {
		line("# CHECK: %s", comment(doubt))
	}
	for _, further := range r.inPlace {
		line("# CHECK: a change of %s replaces the object. If this call makes it in place, add it to a list of calls under update:",
			comment(strings.Join(further.properties, " or ")))
		line("#   - %s", comment(operation(further.call)))
	}
	if !r.learnsID() && r.lookup == nil {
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
	text.WriteString(in.actionsSection())
	text.WriteString(in.ephemeralsSection())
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
