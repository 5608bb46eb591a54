package lifecycle

import (
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// builtID is the attribute that a resource's ID template adds.
const builtID = "id"

func (t *ResourceType) idTemplate() template     { return template(t.Decl.ID) }
func (t *ResourceType) importTemplate() template { return template(t.Decl.ImportID) }

func (t *ResourceType) addBuiltID() {
	if t.Decl.ID != "" {
		t.Root.Children = append(t.Root.Children, tree.LocalNode(decl.Attribute{Name: builtID, Stable: true, Sensitive: slices.ContainsFunc(t.idTemplate().paths(), t.isSecret),
			Description: "The object's id, in the form " + tree.Code(t.idTemplate().form()) + "."}))
	}
}

// WithBuiltID gives state the id that follows from its other values.
func (t *ResourceType) WithBuiltID(state tree.Value) tree.Value {
	if t.Decl.ID == "" || !state.Known() || len(t.idTemplate().lacking(state)) > 0 {
		return state
	}
	return state.With(builtID, tree.ScalarOf(t.idTemplate().fill(state)))
}

// withPlannedID leaves the id open if the apply may change it.
func (t *ResourceType) withPlannedID(planned tree.Value) tree.Value {
	changes := slices.ContainsFunc(t.idTemplate().paths(), func(path string) bool { return planned.At(path).Unknown() || planned.At(path).Changed })
	if changes || t.WithBuiltID(planned).Fields[builtID].Text != planned.Fields[builtID].Text {
		return planned.With(builtID, tree.Unknown)
	}
	return planned
}

// readBuiltID takes from the id in state the parts that state has nowhere else.
func (o *Instance) readBuiltID() error {
	form, id := o.idTemplate(), o.State.Fields[builtID]
	lacking := form.lacking(o.State)
	if form == "" || !hasText(id) || len(lacking) == 0 && !o.Private.Inherited {
		return nil
	}
	state, matches := form.read(o.Root, o.State, id.Text, shortestPart)
	other, _ := form.read(o.Root, o.State, id.Text, longestPart)
	switch {
	case matches && tree.Identical(o.Root, state, other):
		o.addressedByBuiltID = slices.ContainsFunc(lacking, func(path string) bool { return slices.Contains(o.Decl.Identity, path) })
		o.State = state
	case matches:
		return fmt.Errorf("its id %q can be read as %s in more than one way", id.Text, form.form())
	case o.Private.Inherited:
		return fmt.Errorf("its id %q does not have the form %s", id.Text, form.fill(o.State))
	case !o.Addressed(o.State) && slices.Equal(lacking, []string{o.idPath()}):
		// A release without the template kept the API's id there.
		o.State = o.withID(o.State, id.Text)
	}
	return nil
}
