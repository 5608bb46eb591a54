package lifecycle

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The arguments that the engine adds.
const (
	adoptFlag      = "adopt_existing_on_create"
	keepFlag       = "keep_on_destroy"
	suspendFlag    = "suspend_on_destroy"
	deleteFlag     = "delete_on_destroy"
	completionFlag = "wait_for_completion"
)

// ResourceType is a Resource that is ready to run.
type ResourceType struct {
	*Block
	Decl  *overlay.Resource
	steps steps
	// ListBlock has the arguments of the list resource, if there is one.
	ListBlock *Block
	// IdentityRoot has the identity, if there is one. Its parts are strings, so that a change of type leaves it as it is.
	IdentityRoot *tree.Node
	labels       []defaulted
}

func (t *ResourceType) updates() bool    { return t.steps.update.exists() }
func (t *ResourceType) deletes() bool    { return t.steps.delete.exists() }
func (t *ResourceType) suspends() bool   { return t.steps.suspend.exists() }
func (t *ResourceType) searchable() bool { return t.Decl.Lookup != nil && t.steps.find.exists() }

func (c *Provider) compileResource(r *overlay.Resource) *ResourceType {
	root := tree.NewRoot(r.Attributes, true)
	root.Carried, root.Unsent, root.Closed = r.Carried, r.Unsent, r.Closed
	t := &ResourceType{Block: c.newBlock(description.ResourceKind, BlockHeader{r.Name, r.Description, r.Deprecated, r.Rules}, root, overlay.HooksOf(r)), Decl: r, steps: stepsOf(r)}
	t.settleReplacement()
	tree.AddWriteOnly(root)
	t.addControls()
	t.addBuiltID()
	t.addAllLabels(root, "")
	t.check(r.Create, r.Read, r.Update, r.Delete, r.Lifecycle.Suspend, r.Lifecycle.Resume)
	t.checkPaths(root, t.namedPaths()...)
	t.addIdentity()
	if !t.steps.create.exists() || !t.steps.read.exists() {
		t.fail("it has no way to create or to read; give it those operations in the mapping, or steps in an overlay")
	}
	if r.Lifecycle.Adopt && !t.searchable() {
		t.fail("adoption needs a lookup, with a list or a Find step")
	}
	if r.List != nil && len(r.Identity) > 0 {
		header := BlockHeader{name: r.Name, Description: "Lists the objects that `" + t.TypeName() + "` can import."}
		t.ListBlock = c.newBlock(description.ListKind, header, tree.ArgumentsRoot(r.ListArguments), nil)
		t.ListBlock.Root.Each(func(n *tree.Node) { n.Sensitive = false }) // a list's schema has no such flag
	}
	return t
}

func (t *ResourceType) addIdentity() {
	var parts []decl.Attribute
	for _, path := range t.Decl.Identity {
		if n := t.Root.Find(path); n != nil {
			n.InIdentity, parts = true, append(parts, decl.Attribute{Name: IdentityName(path)})
		}
	}
	if parts != nil {
		t.IdentityRoot = tree.NewRoot(parts, false)
	}
}

func (t *ResourceType) namedPaths() []string {
	r := t.Decl
	paths := slices.Concat(r.Identity, r.Serialize, t.idTemplate().paths(), t.importTemplate().paths())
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

// parent is nil if the resource has none.
func (t *ResourceType) parent() *ResourceType {
	if t.Decl.Parent == nil {
		return nil
	}
	return t.Provider.resource(t.Decl.Parent.Resource)
}

// checkLinks looks up the names of other resources.
func (t *ResourceType) checkLinks() {
	c := t.Provider
	if parent := t.Decl.Parent; parent != nil {
		if t.parent() == nil || len(t.parent().Decl.Identity) != len(parent.Attributes) {
			t.fail("its parent %s is no resource with %d identity attributes", parent.Resource, len(parent.Attributes))
		} else {
			t.checkPaths(t.parent().Root, parent.ChildID)
		}
	}
	t.Root.Each(func(n *tree.Node) {
		if n.Reference == nil {
			return
		}
		if target := c.resource(n.Reference.Resource); target == nil || !target.searchable() {
			t.fail("%s refers to %s, which is no resource with a lookup", n.Name, n.Reference.Resource)
		}
	})
}

func (t *ResourceType) settleReplacement() {
	docs := "Changing this forces replacement."
	if t.Decl.Lifecycle.NeverReplace != "" {
		docs = "This cannot be changed after creation."
	}
	if !t.updates() {
		for _, n := range t.Root.Children {
			if n.Send != 0 && n.Mode != decl.Computed {
				n.Replace = true
				n.Each(func(below *tree.Node) { below.Replaces = true })
			}
		}
	}
	t.Root.Each(func(n *tree.Node) { n.ReplaceDocs = docs })
}

func (t *ResourceType) addControls() {
	lifecycle := t.Decl.Lifecycle
	flag := func(wanted bool, name string, byDefault bool, description string) {
		if wanted {
			t.Root.Children = append(t.Root.Children,
				tree.LocalNode(decl.Attribute{Name: name, Type: decl.Bool, Mode: decl.Optional, Default: jsonv.PlainText(byDefault), Description: description}))
		}
	}
	const onceApplied = " A new value takes effect only after it has been applied."
	flag(lifecycle.Adopt, adoptFlag, false, "If an object of the same name exists, take it over instead of creating one, and resume it if it is suspended.")
	flag(lifecycle.Keep, keepFlag, false, "On destroy, leave the object as it is and only remove it from state. This overrides the other destroy arguments."+onceApplied)
	flag(t.suspends(), suspendFlag, lifecycle.SuspendByDefault, "Suspend the object on destroy instead of deleting it."+onceApplied)
	flag(lifecycle.SuspendByDefault, deleteFlag, false, "Delete the object on destroy. Without this, destroy never deletes."+onceApplied)
	flag(t.Decl.Run != nil, completionFlag, false, "Wait until the run has ended, and fail the apply if the run fails.")
	if name := t.Decl.Timeouts.Argument; name != "" {
		t.Root.Children = append(t.Root.Children, tree.LocalNode(decl.Attribute{Name: name, Mode: decl.Optional, Format: tree.DurationFormat,
			Description: "The time limit of every operation that the `timeouts` block leaves out, such as `10m`."}))
	}
	limited := []string{"create", "update", "delete"}
	if t.Decl.Timeouts.Read != 0 {
		limited = append(limited, "read")
	}
	t.Root.Children = append(t.Root.Children, t.Provider.timeoutsNode(t.Decl.Timeouts, limited...))
}

// WithDefaults fills the engine's own flags, which an import or an older release left null.
func (t *ResourceType) WithDefaults(state tree.Value) tree.Value {
	for _, n := range t.Root.Children {
		if n.Local && n.DefaultValue.Known() && state.Fields[n.Name].Null() {
			state = state.With(n.Name, n.DefaultValue)
		}
	}
	return state
}
