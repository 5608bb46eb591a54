package lifecycle

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file opens state that another provider wrote. Such state is "inherited" until a read has found its object.

// InheritedState is the private state of an object that has none of ours. As after an import, nothing is known of what was configured.
func InheritedState() PrivateState { return PrivateState{Inherited: true, Imported: true} }

// AnonymousState stands for no private state at all.
func AnonymousState() PrivateState {
	state := InheritedState()
	state.Anonymous = true
	return state
}

// understand completes the identity of stored state, or says why it cannot be understood.
func (o *Instance) understand() error {
	if err := o.open(); err != nil {
		return fmt.Errorf("the state of this %s cannot be understood: %w.\n\nThe state is unchanged. Have the provider's mapping describe it, "+
			"or remove the object with terraform state rm and import it as %s", o.TypeName(), err, o.importForm())
	}
	return nil
}

func (o *Instance) open() error {
	if places := tree.Repeated(o.Root, o.State); places != nil {
		return fmt.Errorf("it has several of %s, and there is room for one", tree.ListPlaces(places))
	}
	if err := o.readBuiltID(); err != nil || o.Session == nil {
		return err
	}
	o.CompleteIdentity()
	for _, path := range o.Decl.Identity {
		if o.Private.Inherited && !hasText(o.State.At(path)) && !o.Session.fallback(o.Root.Find(path)).Unknown() {
			return fmt.Errorf("it has no %s", path)
		}
	}
	return nil
}

// doubtsAbsence reports inherited state with an id that the other provider may have spelled in its own way.
// An address made of stored arguments alone is the one at which a create would put the object.
func (o *Instance) doubtsAbsence() bool {
	if !o.Private.Inherited || o.Decl.Run != nil {
		return false
	}
	takesOver := o.Decl.ID != "" || o.Decl.FirstVersion > 0 || o.Decl.MovedFrom != nil
	mayBeOurs := o.Private.Anonymous && !takesOver
	return o.addressedByBuiltID || slices.ContainsFunc(o.Decl.Identity, func(path string) bool {
		n := o.Root.Find(path)
		chosenByAPI := n.Mode == decl.Computed || n.Mode == decl.Optional && n.Default == "" && n.Fallback == ""
		return chosenByAPI && (!mayBeOurs || o.looksComposed(path))
	})
}

var oneWord = regexp.MustCompile(`^[\w-]+$`)

// looksComposed reports an id that has separators, or that is made from an argument.
func (o *Instance) looksComposed(path string) bool {
	id := o.State.At(path).Text
	words := "-" + strings.ReplaceAll(id, "_", "-") + "-"
	return !oneWord.MatchString(id) || slices.ContainsFunc(o.Root.Children, func(n *tree.Node) bool {
		argument := o.State.Fields[n.Name]
		return n.Name != path && n.Mode != decl.Computed && n.Type == decl.String && hasText(argument) &&
			strings.Contains(words, "-"+strings.ReplaceAll(argument.Text, "_", "-")+"-")
	})
}

func (o *Instance) doubtfulAbsence() error {
	return fmt.Errorf("the API has no such object, but another provider wrote this state, and may have given the id a form of its own. "+
		"The state is unchanged.\n\nIf the object exists, the provider's mapping needs that form as the resource's id, or you can remove it with "+
		"terraform state rm and import it as %s. If it has been deleted, terraform state rm is enough", o.importForm())
}

// ConfirmInherited keeps a destroy without a refresh from taking a misread id for an object that is gone.
func (o *Instance) ConfirmInherited(ctx context.Context) error {
	if how, _ := o.disposalOf(o.WithDefaults(o.State)); how == forgetObject || !o.doubtsAbsence() {
		return nil
	}
	return o.Refresh(ctx)
}
