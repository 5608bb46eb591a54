package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Read is Refresh within its time limit.
func (o *Instance) Read(ctx context.Context) error {
	var limits tree.Value
	if o.Decl.Timeouts.Read != 0 {
		limits = o.State
	}
	return o.Session.Run(ctx, "read", decl.Timeouts{Read: o.Decl.Timeouts.Read}, limits, o.Refresh)
}

// Refresh brings state up to date. It makes the state null if the object is gone.
func (o *Instance) Refresh(ctx context.Context) error {
	if err := o.followTask(ctx, false); err != nil || o.State.Null() {
		return err
	}
	prior := tree.WithUnsentShown(o.Root, o.WithDefaults(o.State))
	if o.Decl.Lifecycle.Adopt {
		o.Session.ledger.noteAdoption(o.address(prior), o.Private.AdoptedAt)
	}
	o.refreshing = true
	actual, err := o.read(ctx, prior)
	switch {
	case errors.Is(err, transport.ErrGone) && o.doubtsAbsence():
		return o.doubtfulAbsence()
	case errors.Is(err, transport.ErrGone):
		return o.forget(ctx, prior)
	case err != nil:
		return err
	}
	switch {
	case o.Private.AwaitsFirstRead:
		o.State = tree.Imported(o.Root, prior, actual)
	case o.Private.Inherited:
		o.State = tree.Inherited(o.Root, prior, actual)
	default:
		o.State = tree.Refreshed(o.Root, o.finishMigration(prior, actual), actual)
	}
	if o.State, err = o.withCurrentReferents(ctx, o.State); err != nil {
		o.State = prior
		return err
	}
	o.State = o.withDerived(o.State, false)
	o.Private.Undeleted = nil
	o.Private.AwaitsFirstRead, o.Private.Inherited, o.Private.Anonymous = false, false, false
	o.rememberParent(ctx, prior)
	o.noteEntry(ctx)
	return nil
}

// forget takes an object that reads no longer find out of state, unless there is more to do for it.
func (o *Instance) forget(ctx context.Context, prior tree.Value) error {
	if len(o.Private.Undeleted) > 0 {
		o.Warn("An earlier destroy was not finished", fmt.Sprintf("Reads no longer find %s %s, but its destroy has still to call %s. Destroy or replace it.",
			o.TypeName(), o.ImportID(prior), strings.Join(o.Private.Undeleted, " and ")))
		return nil
	}
	if o.Decl.Run != nil && !o.Private.AwaitsFirstRead {
		// The service has purged the run. Forgetting it would submit it again.
		if gone, err := o.parentIsGone(ctx, prior); err != nil || !gone {
			return err
		}
	}
	o.State = tree.Value{}
	return nil
}

func (o *Instance) parentIsGone(ctx context.Context, values tree.Value) (bool, error) {
	if o.parent() == nil {
		return false, nil
	}
	_, err := o.sibling(o.parent()).read(ctx, o.parentValues(values))
	if errors.Is(err, transport.ErrGone) {
		return true, nil
	}
	return false, err
}

func (o *Instance) parentValues(values tree.Value) tree.Value {
	parent := tree.ObjectOf(nil)
	for path, text := range o.Private.Parent {
		parent = parent.With(path, tree.ScalarOf(text))
	}
	for i, path := range o.parent().Decl.Identity {
		parent = parent.With(path, values.At(o.Decl.Parent.Attributes[i]))
	}
	return parent
}

// rememberParent stores what it takes to list the parent, while that can still
// be read. If it fails, the next refresh tries again.
func (o *Instance) rememberParent(ctx context.Context, values tree.Value) {
	parentType := o.parent()
	if parentType == nil || o.Private.Parent != nil || parentType.Decl.List == nil || len(parentType.Decl.Absence.Confirm) == 0 {
		return
	}
	var paths []string
	for _, param := range parentType.Decl.List.Params {
		if n := parentType.Root.Find(param.Attribute); n != nil && !n.Secret && !n.InIdentity && parentType.needsToList(param) {
			paths = append(paths, param.Attribute)
		}
	}
	if paths == nil {
		return
	}
	parent, err := o.sibling(parentType).fetch(ctx, o.parentValues(values))
	if err != nil {
		return
	}
	o.Private.Parent = map[string]string{}
	for _, path := range paths {
		if part := parent.At(path); part.Known() {
			o.Private.Parent[path] = part.Text
		}
	}
}
