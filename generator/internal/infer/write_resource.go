package infer

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

func (r *resource) keys() keys {
	var parent keys
	if r.parent != nil {
		parent = flow("parent", text("resource", r.parent.name), list("attributes", r.parentAttributes))
	}
	built := cmp.Or(r.built, &model.Resource{})
	return slices.Concat(
		subcategory(r.read),
		list("identity", r.identity),
		r.step("create", stated(r.create, r.createKeys, built.Create)),
		r.step("read", stated(r.read, r.readKeys, built.Read), r.furtherReads),
		r.step("update", stated(r.update, r.updateKeys, built.Update), r.furtherUpdates),
		r.step("delete", r.beforeDelete, stated(r.delete, r.deleteKeys, nil)),
		callOf("list", r.list, pagingKeys(r.list)),
		literal("singleton", r.permanent).when(r.removable || r.permanent),
		flow("lookup", r.lookup),
		flow("absence", r.absence),
		literal("keeps_secrets", true).when(r.keepsSecrets),
		parent,
		r.task.keys(),
		r.status.keys(),
		listOfMaps("rules", r.rules),
		block("schema", list("ignores", r.ignores), block("attributes", flow("aliases", r.aliases), flow("add", r.added), block("overrides", r.overrides))),
	).under(r.notes()...)
}

// stated is the main call of a step, if it has one, with what the generator would guess, so that it can be seen and corrected.
func stated(op *api.Operation, given keys, built *model.Operation) []call {
	if op == nil {
		return nil
	}
	if built != nil {
		given = given.or(fill("request_envelope", built.RequestEnvelope...),
			fill("response_envelope", built.ResponseEnvelope...).when(built.API.Response != nil), fill("id", built.ID...))
	}
	return []call{{op: op, keys: given}}
}

func (r *resource) step(name string, parts ...[]call) keys {
	calls, all := slices.Concat(parts...), &yaml.Node{Kind: yaml.SequenceNode}
	for _, c := range calls {
		node := operation(c.op, r.taskKeys(c.op).when(name != "read"), c.keys)
		if len(calls) == 1 {
			return keys{scalar(name), node}.under(check(c.doubt))
		}
		node.HeadComment, all.Content = comments(check(c.doubt)), append(all.Content, node)
	}
	return keyIf(len(calls) > 0, name, all)
}

// taskKeys exempts a write that does not start the resource's task.
func (r *resource) taskKeys(op *api.Operation) keys {
	return literal("task", false).when(r.task != nil && !r.task.startedBy(op))
}

func (r *resource) notes() []string {
	if r.built == nil {
		return nil
	}
	lines := []string{
		lineIf(len(r.built.Identity) > 0, "Imported as "+strings.Join(model.Paths(r.built.Identity), "/")+"."),
		lineIf(r.built.Singleton, "The object always exists, so a create overwrites it."),
		lineIf(r.built.Update == nil, "The API has no update, so every change replaces the object."),
		lineIf(r.delete == nil, "The API has no delete, so destroy only forgets the object."),
	}
	for _, doubt := range r.doubts {
		lines = append(lines, check(doubt))
	}
	for _, further := range r.inPlace {
		lines = append(lines, check("a change of "+strings.Join(further.properties, " or ")+" replaces the object. "+
			"If this call makes it in place, add it to a list of calls under update:"), "  - "+strings.TrimSpace(printed(operation(further.call))))
	}
	if !r.learnsID() && r.lookup == nil {
		lines = append(lines, check("the spec does not show the new object's id in the answer to the create. If it is there, give its place as id."))
	}
	if r.status != nil && r.status.ready == nil {
		lines = append(lines, check(r.status.doubt))
	}
	return lines
}

// keys is nil for a nil task.
func (t *task) keys() keys {
	if t == nil {
		return nil
	}
	id := fill("id", t.id).or(flow("id", text("header", t.header)))
	if t.state == "" {
		return block("task", id).under(check("the spec does not describe the task, so it runs for as long as its URL answers 202. " +
			"If it reports a state, add state, succeeded and failed."))
	}
	return block("task", id, fill("object_id", t.objectID...), callOf("poll", t.poll, pagingKeys(t.poll)), fill("match", t.match),
		fill("state", t.state), list("succeeded", t.succeeded), list("failed", t.failures), fill("error", t.failure))
}

// keys is nil unless writes can wait on the status.
func (s *status) keys() keys {
	if s == nil || s.ready == nil {
		return nil
	}
	all := block("status", fill("attribute", s.attribute...), fill("reason", s.reason...),
		list("ready", s.ready), list("failed", s.failed), list("suspended", s.suspended), list("gone", s.gone))
	all[0].LineComment = comments("Writes wait while it has any other value.")
	return all.under(check(s.doubt))
}
