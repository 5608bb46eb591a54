package engine

import (
	"slices"
)

// The arguments that the engine adds.
const (
	adoptFlag      = "adopt_existing_on_create"
	keepFlag       = "keep_on_destroy"
	suspendFlag    = "suspend_on_destroy"
	deleteFlag     = "delete_on_destroy"
	completionFlag = "wait_for_completion"
)

// resourceType is a Resource that is ready to run.
type resourceType struct {
	decl     *Resource
	provider *compiled
	root     *node
	// listRoot has the arguments of the list resource, if there is one.
	listRoot *node
	parent   *resourceType
}

func (t *resourceType) typeName() string { return t.provider.decl.Name + "_" + t.decl.Name }
func (t *resourceType) updates() bool    { return t.decl.Update != nil || t.decl.Steps.Update != nil }
func (t *resourceType) deletes() bool    { return t.decl.Delete != nil || t.decl.Steps.Delete != nil }
func (t *resourceType) suspends() bool {
	return t.decl.Lifecycle.Suspend != nil || t.decl.Steps.Suspend != nil
}
func (t *resourceType) searchable() bool {
	return t.decl.Lookup != nil && (t.decl.List != nil || t.decl.Lookup.Read != nil || t.decl.Steps.Find != nil)
}

func (c *compiled) compileResource(r *Resource) *resourceType {
	owner := "resource " + r.Name
	for _, err := range r.additions.problems {
		c.fail(owner, "%v", err)
	}
	t := &resourceType{decl: r, provider: c, root: newRoot(r.Attributes, true)}
	t.root.Carried, t.root.Unsent, t.root.Closed = r.Carried, r.Unsent, r.Closed
	for _, derived := range r.additions.derived {
		n := localNode(derived.attribute)
		n.derive = derived.compute
		t.root.children = append(t.root.children, n)
	}
	t.settleReplacement()
	addWriteOnly(t.root)
	t.addControls()
	c.checkBlock(owner, t.root, r.Rules, r.Create, r.Read, r.Update, r.Delete, r.Lifecycle.Suspend, r.Lifecycle.Resume)
	c.checkPaths(owner, t.root, t.namedPaths()...)
	for _, path := range r.Identity {
		if n := t.root.find(path); n != nil {
			n.identity = true
		}
	}
	if r.Create == nil && r.Steps.Create == nil || r.Read == nil && r.Steps.Read == nil {
		c.fail(owner, "it has no way to create or to read; give it those operations in the mapping, or steps in an overlay")
	}
	if r.Lifecycle.Adopt && !t.searchable() {
		c.fail(owner, "adoption needs a lookup, with a list or a Find step")
	}
	if r.List != nil && len(r.Identity) > 0 {
		t.listRoot = argumentsRoot(r.ListArguments)
	}
	return t
}

func (t *resourceType) namedPaths() []string {
	r := t.decl
	paths := slices.Concat(r.Identity, r.Serialize)
	if r.Status != nil {
		paths = append(paths, r.Status.Attribute, r.Status.Reason)
	}
	if r.Lookup != nil {
		paths = append(paths, r.Lookup.Attribute)
	}
	if r.Parent != nil {
		paths = append(paths, r.Parent.Attributes...)
	}
	return paths
}

// link resolves the names of other resources.
func (t *resourceType) link() {
	c, owner := t.provider, "resource "+t.decl.Name
	if parent := t.decl.Parent; parent != nil {
		if t.parent = c.resource(parent.Resource); t.parent == nil || len(t.parent.decl.Identity) != len(parent.Attributes) {
			c.fail(owner, "its parent %s is no resource with %d identity attributes", parent.Resource, len(parent.Attributes))
		} else {
			c.checkPaths(owner, t.parent.root, parent.ChildID)
		}
	}
	t.root.each(func(n *node) {
		if n.Reference == nil {
			return
		}
		if target := c.resource(n.Reference.Resource); target == nil || !target.searchable() {
			c.fail(owner, "%s refers to %s, which is no resource with a lookup", n.Name, n.Reference.Resource)
		}
	})
}

func (t *resourceType) settleReplacement() {
	docs := "Changing this forces replacement."
	if t.decl.Lifecycle.NeverReplace != "" {
		docs = "This cannot be changed after creation."
	}
	if !t.updates() {
		for _, n := range t.root.children {
			if n.Send != 0 && n.Mode != Computed {
				n.Replace = true
				n.each(func(below *node) { below.replaces = true })
			}
		}
	}
	t.root.each(func(n *node) { n.replaceDocs = docs })
}

func (t *resourceType) addControls() {
	lifecycle := t.decl.Lifecycle
	flag := func(wanted bool, name string, byDefault bool, description string) {
		if wanted {
			t.root.children = append(t.root.children,
				localNode(Attribute{Name: name, Type: Bool, Mode: Optional, Default: plainText(byDefault), Description: description}))
		}
	}
	const onceApplied = " It counts only once it has been applied."
	flag(lifecycle.Adopt, adoptFlag, false, "Take over an object of the same name in place of creating one, and resume it if it is suspended.")
	flag(lifecycle.Keep, keepFlag, false, "Leave the object as it is on destroy, and only forget it. This wins over the other destroy arguments."+onceApplied)
	flag(t.suspends(), suspendFlag, lifecycle.SuspendByDefault, "Suspend the object on destroy, in place of deleting it."+onceApplied)
	flag(lifecycle.SuspendByDefault, deleteFlag, false, "Delete the object on destroy. Without this, destroy never deletes."+onceApplied)
	flag(t.decl.Run != nil, completionFlag, false, "Wait until the run has ended, and fail the apply if the run fails.")
	if name := t.decl.Timeouts.Argument; name != "" {
		t.root.children = append(t.root.children, localNode(Attribute{Name: name, Mode: Optional, Format: durationFormat,
			Description: "The time limit of every operation that the `timeouts` block leaves out, such as `10m`."}))
	}
	t.root.children = append(t.root.children, t.provider.timeoutsNode(t.decl.Timeouts, "create", "update", "delete"))
}

// withDerived computes the attributes that an overlay added. After a write only unknown ones may change.
func (t *resourceType) withDerived(state value, onlyUnknown bool) value {
	for _, n := range t.root.children {
		if n.derive == nil || onlyUnknown && !state.fields[n.Name].unknown() {
			continue
		}
		var derived value
		if text := n.derive(Values{state}); text != "" {
			derived = decode(n, text)
		}
		state = state.with(n.Name, derived)
	}
	return state
}

// withDefaults fills the engine's own flags, which an import or an older release left null.
func (t *resourceType) withDefaults(state value) value {
	for _, n := range t.root.children {
		if n.local && n.defaultValue.known() && state.fields[n.Name].null() {
			state = state.with(n.Name, n.defaultValue)
		}
	}
	return state
}
