package resources

import (
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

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

func (r *resourceScope) settleLifecycle() {
	m := r.mapped
	r.UpdateStyle = updateStyles[m.UpdateStyle.Value]
	r.IdempotencyHeader, r.Settings = m.IdempotencyHeader.Value, mapping.Strings(m.Settings)
	r.SerializeAll, r.Serialize = m.Serialize.All.Value, attributes.Refs(m.Serialize.Paths, r.ScalarRef)
	r.settleAbsence()
	r.Timeouts = decl.Timeouts{Create: m.Timeouts.Create.Value, Read: m.Timeouts.Read.Value, Update: m.Timeouts.Update.Value,
		Delete: m.Timeouts.Delete.Value, Argument: m.Timeouts.Argument.Value}
	r.Lifecycle.Adopt, r.Lifecycle.Keep = m.Lifecycle.Adopt.Value, m.Lifecycle.Keep.Value
	r.Lifecycle.SuspendByDefault, r.Lifecycle.NeverReplace = m.Lifecycle.SuspendByDefault.Value, m.Lifecycle.NeverReplace.Value
	r.Lifecycle.DeleteWarning = m.Lifecycle.DeleteWarning.Value
	r.Lookup = r.BindLookup(m.Lookup, r.Read, r.Create)
	if status := m.Status; status != nil {
		r.Status = &model.Status{Status: decl.Status{Ready: mapping.Values(status.Ready), Failed: mapping.Values(status.Failed), Suspended: mapping.Values(status.Suspended), Gone: mapping.Values(status.Gone)},
			Attribute: r.ScalarRef(status.Attribute), Reason: r.ScalarRef(status.Reason)}
	}
	if m.Run != nil {
		r.Run = &decl.Run{Succeeded: mapping.Values(m.Run.Succeeded)}
		if r.Status == nil {
			r.Found.Errorf(m.Run.Pos, "a run is followed by its status; add status to %s", r.Owner)
		}
	}
}

// LinkResource settles what needs the other resources.
func (b *Builder) LinkResource(r *model.Resource, m *mapping.Resource) {
	if m.Parent == nil || !m.Parent.Resource.Given() {
		return
	}
	parent := b.NamedResource(m.Parent.Resource)
	if parent == nil {
		return
	}
	r.Parent = &model.Parent{Parent: decl.Parent{Resource: parent.Name}, Attributes: attributes.Refs(m.Parent.Attributes, b.scopes[r.Name].ScalarRef), ChildID: b.scopes[parent.Name].ScalarRef(m.Parent.ChildID)}
	if r.Parent.Attributes == nil && len(r.Identity) >= len(parent.Identity) {
		r.Parent.Attributes = r.Identity[:len(parent.Identity)]
	}
	if len(r.Parent.Attributes) != len(parent.Identity) {
		b.Found.Errorf(m.Parent.Pos, "%s has %d identity attributes; list as many under attributes", parent.Name, len(parent.Identity))
	}
	for up := parent; up != nil && up.Parent != nil || up == r; up = b.Provider.Resource(up.Parent.Resource) {
		if up == r {
			b.Found.Errorf(m.Parent.Resource.Pos, "%s would be its own ancestor; remove one parent", r.Name)
			r.Parent = nil
			break
		}
	}
}

func (b *Builder) NamedResource(name mapping.Text) *model.Resource {
	if _, mapped := b.File.Resources.Get(name.Value); !mapped {
		var known []string
		for _, entry := range b.File.Resources {
			known = append(known, entry.Key.Value)
		}
		b.Found.Errorf(name.Pos, "the mapping has no resource %s; %s", name.Value, mapping.Suggest(name.Value, known))
	}
	return b.Provider.Resource(name.Value)
}
