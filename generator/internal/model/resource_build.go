package model

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// resourceScope is a resource on its way from the mapping to the model.
type resourceScope struct {
	*scope
	*Resource
	mapped *mapping.Resource
	views  views
	// These are the calls of each step.
	creates, reads, updates, deletes []*stepCall
}

func (b *builder) resource(name mapping.Text, m *mapping.Resource) *Resource {
	if !b.validName(name) {
		return nil
	}
	r := &resourceScope{
		scope: b.newScope("resource "+name.Value, blockKind{sent: true, read: true}, m.Schema), mapped: m,
		Resource: &Resource{Resource: engine.Resource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Subcategory: m.Subcategory.Value},
	}
	r.managed, r.takesBlocks, r.reserved = true, true, slices.Concat(metaArguments, controlNames(m))
	if !r.findOperations() {
		return nil
	}
	r.nouns = []string{name.Value}
	if r.Create != nil {
		r.nouns = append(r.nouns, shape.Noun(r.Create.Path))
		r.findViews()
		r.findUpdateMask()
		r.unfold(r.views)
	}
	r.addAttributes(m.Schema.Attributes.Add)
	r.name(r.root, false)
	if r.Create != nil {
		r.bindAll()
		r.openToCalls()
	}
	r.applyOverrides()
	r.settleIdentity()
	r.settleLifecycle()
	r.settleCalls()
	r.shareList()
	r.Rules = r.rules(m.Rules)
	r.listed = r.List.itemSchema()
	r.makeRoomForID()
	r.Attributes = r.finish()
	r.settleTemplates()
	r.settleMovedFrom()
	r.checkIdentityKept()
	r.checkKeys()
	r.guardNames()
	r.settleWholeWrites()
	r.Carried, r.Unsent, r.Closed = r.root.Carried, r.root.Unsent, r.root.Closed
	r.warnOfConversions()
	r.nameListArguments()
	r.Description = summary(m.Description, describedBy(r.views.read), describedBy(r.views.create), r.usualDescription())
	b.scopes[r.Name] = r.scope
	return r.Resource
}

func describedBy(s *api.Schema) string {
	if s == nil {
		return ""
	}
	return s.Description
}

// controlNames are the arguments that the engine adds.
func controlNames(m *mapping.Resource) []string {
	names := []string{m.Timeouts.Argument.Value}
	for name, added := range map[string]bool{
		"adopt_existing_on_create": m.Lifecycle.Adopt.Value, "keep_on_destroy": m.Lifecycle.Keep.Value,
		"suspend_on_destroy": m.Lifecycle.Suspend != nil || m.Lifecycle.SuspendByDefault.Value,
		"delete_on_destroy":  m.Lifecycle.SuspendByDefault.Value, "wait_for_completion": m.Run != nil,
	} {
		if added {
			names = append(names, name)
		}
	}
	return names
}

func (r *resourceScope) findOperations() bool {
	m := r.mapped
	if m.Custom.Value {
		if m.Create != nil || m.Read != nil || m.Update != nil || m.Delete != nil || m.List != nil {
			r.found.Errorf(m.Custom.Pos, "a custom resource has no operations; move them to the top-level key operations")
		}
		return true
	}
	if len(m.Create) == 0 || len(m.Read) == 0 {
		r.found.Errorf(r.Pos, "%s needs both create and read; add them, or custom: true if an overlay supplies the lifecycle", r.owner)
	}
	r.Create, r.creates = r.step(m.Create, asCreate, asAfterCreate)
	r.Read, r.reads = r.step(m.Read, asRead, asFurtherRead)
	r.Update, r.updates = r.step(m.Update, asUpdate, asUpdate)
	r.Delete, r.deletes = r.step(m.Delete, asDelete, asDelete)
	r.List = r.call(m.List, asList)
	r.Lifecycle.Suspend, r.Lifecycle.Resume = r.call(m.Lifecycle.Suspend, asTransition), r.call(m.Lifecycle.Resume, asTransition)
	return r.Create != nil && r.Read != nil
}

// unwrapAnswer returns nil if the answer to a write is not the object.
func (r *resourceScope) unwrapAnswer(op *Operation, mapped *mapping.Operation, noun string) *api.Schema {
	object := r.unwrap(op, mapped, noun, r.views.read, r.views.create)
	hasTask := mapped.Task != nil && !mapped.Task.Enabled.Given() || mapped.Task == nil && r.mapped.Task != nil
	somethingElse := object != nil && !shape.FreeForm(object) && !guess.Resembles(object, r.views.read, r.views.create)
	switch {
	case mapped.ResponseEnvelope.Given():
	case r.answersWithParent(op) || hasTask || somethingElse && (guess.TaskLike(object) || !shape.Structured(object)):
		op.Receipt, op.ResponseEnvelope = true, nil
		return nil
	case op.API.Response == nil:
		op.ResponseEnvelope = r.Read.ResponseEnvelope // servers often send what their spec leaves out
	}
	if !shape.Structured(object) {
		return nil
	}
	return object
}

func (r *resourceScope) findUpdateMask() {
	if r.Update == nil {
		return
	}
	r.UpdateMask = r.updateMask()
	if r.UpdateMask != nil && r.UpdateMask.Property != "" && r.Update.RequestEnvelope == nil {
		r.ignores[r.UpdateMask.Property] = true
	}
}

func (r *resourceScope) updateMask() *decl.UpdateMask {
	if given := r.mapped.UpdateMask; given != nil {
		if given.Param.Given() == given.Property.Given() {
			r.found.Errorf(given.Pos, "an update mask goes into a query parameter or into the body; give one of param and property")
		}
		return &decl.UpdateMask{Param: given.Param.Value, Property: given.Property.Value, SnakeCase: given.SnakeCase.Value}
	}
	for _, p := range r.Update.API.Params {
		if p.In == "query" && shape.UpdateMask(p.Name) && p.Schema != nil && p.Schema.Kind == api.String {
			return &decl.UpdateMask{Param: p.Name}
		}
	}
	for _, p := range shape.Properties(shape.BodySchema(r.Update.API.Body)) {
		if shape.UpdateMask(p.Name) && p.Schema.Kind == api.String {
			return &decl.UpdateMask{Property: p.Name}
		}
	}
	return nil
}

func (r *resourceScope) settleLifecycle() {
	m := r.mapped
	r.UpdateStyle = updateStyles[m.UpdateStyle.Value]
	r.IdempotencyHeader, r.Settings = m.IdempotencyHeader.Value, mapping.Strings(m.Settings)
	r.SerializeAll, r.Serialize = m.Serialize.All.Value, refs(m.Serialize.Paths, r.scalarRef)
	r.settleAbsence()
	r.Timeouts = decl.Timeouts{Create: m.Timeouts.Create.Value, Read: m.Timeouts.Read.Value, Update: m.Timeouts.Update.Value,
		Delete: m.Timeouts.Delete.Value, Argument: m.Timeouts.Argument.Value}
	r.Lifecycle.Adopt, r.Lifecycle.Keep = m.Lifecycle.Adopt.Value, m.Lifecycle.Keep.Value
	r.Lifecycle.SuspendByDefault, r.Lifecycle.NeverReplace = m.Lifecycle.SuspendByDefault.Value, m.Lifecycle.NeverReplace.Value
	r.Lifecycle.DeleteWarning = m.Lifecycle.DeleteWarning.Value
	r.Lookup = r.lookup(m.Lookup, r.Read, r.Create)
	if status := m.Status; status != nil {
		r.Status = &Status{Status: decl.Status{Ready: mapping.Values(status.Ready), Failed: mapping.Values(status.Failed), Suspended: mapping.Values(status.Suspended), Gone: mapping.Values(status.Gone)},
			Attribute: r.scalarRef(status.Attribute), Reason: r.scalarRef(status.Reason)}
	}
	if m.Run != nil {
		r.Run = &decl.Run{Succeeded: mapping.Values(m.Run.Succeeded)}
		if r.Status == nil {
			r.found.Errorf(m.Run.Pos, "a run is followed by its status; add status to %s", r.owner)
		}
	}
}

// linkResource settles what needs the other resources.
func (b *builder) linkResource(r *Resource, m *mapping.Resource) {
	if m.Parent == nil || !m.Parent.Resource.Given() {
		return
	}
	parent := b.namedResource(m.Parent.Resource)
	if parent == nil {
		return
	}
	r.Parent = &Parent{Parent: decl.Parent{Resource: parent.Name}, Attributes: refs(m.Parent.Attributes, b.scopes[r.Name].scalarRef), ChildID: b.scopes[parent.Name].scalarRef(m.Parent.ChildID)}
	if r.Parent.Attributes == nil && len(r.Identity) >= len(parent.Identity) {
		r.Parent.Attributes = r.Identity[:len(parent.Identity)]
	}
	if len(r.Parent.Attributes) != len(parent.Identity) {
		b.found.Errorf(m.Parent.Pos, "%s has %d identity attributes; list as many under attributes", parent.Name, len(parent.Identity))
	}
	for up := parent; up != nil && up.Parent != nil || up == r; up = b.provider.Resource(up.Parent.Resource) {
		if up == r {
			b.found.Errorf(m.Parent.Resource.Pos, "%s would be its own ancestor; remove one parent", r.Name)
			r.Parent = nil
			break
		}
	}
}

func (b *builder) namedResource(name mapping.Text) *Resource {
	if _, mapped := b.file.Resources.Get(name.Value); !mapped {
		var known []string
		for _, entry := range b.file.Resources {
			known = append(known, entry.Key.Value)
		}
		b.found.Errorf(name.Pos, "the mapping has no resource %s; %s", name.Value, mapping.Suggest(name.Value, known))
	}
	return b.provider.Resource(name.Value)
}

// usualDescription makes no singular of a name, since one such as "redis" only looks like a plural.
func (r *Resource) usualDescription() string {
	words := strings.ReplaceAll(r.Name, "_", " ")
	if shape.Singular(r.Name) != r.Name {
		return "Manages " + words + "."
	}
	return "Manages one " + words + "."
}
