package resources

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// Builder builds resources, and links them.
type Builder struct {
	*calls.Caller
	// scopes has each resource's attributes, for those that refer to it.
	scopes map[string]*attributes.Scope
}

// New starts with no resource.
func New(c *calls.Caller) *Builder { return &Builder{c, map[string]*attributes.Scope{}} }

// resourceScope is a resource on its way from the mapping to the model.
type resourceScope struct {
	*calls.Binder
	*model.Resource
	mapped *mapping.Resource
	views  model.Views
	// These are the calls of each step.
	creates, reads, updates, deletes []*stepCall
}

// Resource takes one through its stages. It is nil if its main calls are missing.
func (b *Builder) Resource(name mapping.Text, m *mapping.Resource) *model.Resource {
	if !b.ValidName(name) {
		return nil
	}
	r := &resourceScope{
		Binder: b.NewBinder("resource "+name.Value, attributes.BlockKind{Sent: true, Read: true}, m.Schema), mapped: m,
		Resource: &model.Resource{Resource: engine.Resource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Subcategory: m.Subcategory.Value},
	}
	r.Managed, r.TakesBlocks, r.Reserved = true, true, slices.Concat(attributes.MetaArguments, controlNames(m))
	if !r.findOperations() {
		return nil
	}
	r.unfoldMessages()
	r.bindCalls()
	r.ApplyOverrides()
	r.settleBehaviour()
	r.settleAttributes()
	r.CheckIdentityKept(r.Identity)
	r.checkKeys()
	r.addGuards()
	r.nameListArguments()
	r.Description = keys.Summary(m.Description, r.description())
	b.scopes[r.Name] = r.Scope
	return r.Resource
}

// unfoldMessages makes the attributes. Their first names are only for the mapping to find them by.
func (r *resourceScope) unfoldMessages() {
	r.Nouns = []string{r.Name}
	if r.Create != nil {
		r.Nouns = append(r.Nouns, shape.Noun(r.Create.Path))
		r.findViews()
		r.findUpdateMask() // it takes its property out of the attributes
		r.Unfold(r.views)
	}
	r.AddAttributes(r.mapped.Schema.Attributes.Add)
	r.NameMembers(r.Root, false)
}

// bindCalls adds arguments and changes modes, so it comes before the overrides, which have the last word.
func (r *resourceScope) bindCalls() {
	if r.Create != nil {
		r.bindAll()
		r.openToCalls()
	}
}

// settleBehaviour needs the modes that the overrides give. The identity is first, since what it pins makes no call of an update.
func (r *resourceScope) settleBehaviour() {
	r.settleIdentity()
	r.settleLifecycle()
	r.settleCalls()
	r.shareList()
	r.Rules = r.BuildRules(r.mapped.Rules)
}

// settleAttributes gives each its final name and place, which the templates spell out.
func (r *resourceScope) settleAttributes() {
	r.Listed = r.List.ItemSchema()
	r.makeRoomForID()
	r.Attributes = r.Finish()
	r.settleTemplates()
	r.settleMovedFrom()
}

// addGuards adds what the mapping has not asked for, so it follows the checks of that.
func (r *resourceScope) addGuards() {
	r.guardNames()
	r.settleWholeWrites()
	r.Carried, r.Unsent, r.Closed = r.Root.Carried, r.Root.Unsent, r.Root.Closed
	r.warnOfConversions()
}

func (r *resourceScope) findOperations() bool {
	m := r.mapped
	if m.Custom.Value {
		if m.Create != nil || m.Read != nil || m.Update != nil || m.Delete != nil || m.List != nil {
			r.Found.Errorf(m.Custom.Pos, "a custom resource has no operations; move them to the top-level key operations")
		}
		return true
	}
	if len(m.Create) == 0 || len(m.Read) == 0 {
		r.Found.Errorf(r.Pos, "%s needs both create and read; add them, or custom: true if an overlay supplies the lifecycle", r.Owner)
	}
	r.Create, r.creates = r.step(m.Create, calls.AsCreate, calls.AsAfterCreate)
	r.Read, r.reads = r.step(m.Read, calls.AsRead, calls.AsFurtherRead)
	r.Update, r.updates = r.step(m.Update, calls.AsUpdate, calls.AsUpdate)
	r.Delete, r.deletes = r.step(m.Delete, calls.AsDelete, calls.AsDelete)
	r.List = r.Call(m.List, calls.AsList)
	r.Lifecycle.Suspend, r.Lifecycle.Resume = r.Call(m.Lifecycle.Suspend, calls.AsTransition), r.Call(m.Lifecycle.Resume, calls.AsTransition)
	return r.Create != nil && r.Read != nil
}
