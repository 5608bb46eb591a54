package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// refresh brings state up to date. It makes the state null if the object is gone.
func (o *instance) refresh(ctx context.Context) error {
	prior := o.withDefaults(o.state)
	actual, err := o.read(ctx, prior)
	switch {
	case errors.Is(err, ErrGone):
		if o.decl.Run != nil && !o.memory.Unread {
			// The service has purged the run. Forgetting it would submit it again.
			if gone, err := o.parentIsGone(ctx, prior); err != nil || !gone {
				return err
			}
		}
		o.state = value{}
		return nil
	case err != nil:
		return err
	case o.memory.Unread:
		o.state = imported(o.root, prior, actual)
	default:
		o.state = refreshed(o.root, prior, actual)
	}
	o.state = o.withDerived(o.state, false)
	o.memory.Unread = false
	o.rememberParent(ctx, prior)
	return nil
}

// fetch reads the object, and leaves a refusal as the API gave it.
func (o *instance) fetch(ctx context.Context, values value) (value, error) {
	var raw any
	if read := o.decl.Steps.Read; read != nil {
		document, err := read(ctx, o.step(values))
		if err != nil {
			return value{}, err
		}
		raw = document
	} else {
		a, err := o.session.get(ctx, o.request(o.decl.Read, values))
		if err != nil {
			return value{}, err
		}
		if raw, err = a.objectIn(o.decl.Read); err != nil {
			return value{}, err
		}
	}
	actual, err := o.decodeAnswer(raw)
	if err == nil && actual.null() {
		err = errors.New("the API answered a read with something that is not an object")
	}
	return actual, err
}

// read returns ErrGone only on proof that the object does not exist.
func (o *instance) read(ctx context.Context, values value) (value, error) {
	actual, err := o.fetch(ctx, values)
	if err == nil && o.phaseOf(actual) == deleted {
		return value{}, ErrGone
	}
	return actual, o.provenGone(ctx, values, err)
}

// provenGone turns a refusal into ErrGone if it proves the object's absence.
func (o *instance) provenGone(ctx context.Context, values value, err error) error {
	absence := o.decl.Absence
	if hasStatus(err, absence.Confirm...) {
		gone, confirmErr := o.confirmAbsence(ctx, values)
		switch {
		case gone:
			return ErrGone
		case confirmErr != nil:
			return fmt.Errorf("%w\n\nThis answer may mean that the object is gone, or that the credentials lack the right to read it. "+
				"State is left as it is, because the check failed: %v", err, confirmErr)
		}
		return fmt.Errorf("%w\n\nThe object still exists, so the credentials probably lack the right to use it", err)
	}
	if absence.Gone == nil {
		absence.Gone = []int{http.StatusNotFound, http.StatusGone}
	}
	if hasStatus(err, absence.Gone...) {
		return fmt.Errorf("%w: %v", ErrGone, err) //nolint:errorlint // the absence is the cause
	}
	return err
}

// confirmAbsence looks for proof in a call that succeeds.
func (o *instance) confirmAbsence(ctx context.Context, values value) (bool, error) {
	err := errors.New("the mapping gives no list and no parent to look in")
	if o.decl.List != nil {
		var listed []value
		if listed, err = o.listSiblings(ctx, values, nil); err == nil {
			if slices.ContainsFunc(listed, func(item value) bool { return !item.at(o.idPath()).known() }) {
				return false, fmt.Errorf("the list does not give %s", o.idPath())
			}
			return !slices.ContainsFunc(listed, func(item value) bool { return o.sameID(item, values) }), nil
		}
	}
	if o.parent == nil {
		return false, err
	}
	parent, parentErr := o.other(o.parent).read(ctx, o.parentValues(values))
	switch childID := o.decl.Parent.ChildID; {
	case errors.Is(parentErr, ErrGone):
		return true, nil
	case parentErr != nil:
		return false, parentErr
	case childID != "":
		return !respelledID(o.parent.root.find(childID), parent.at(childID), values.at(o.idPath())), nil
	}
	return false, err
}

func (o *instance) parentIsGone(ctx context.Context, values value) (bool, error) {
	if o.parent == nil {
		return false, nil
	}
	_, err := o.other(o.parent).read(ctx, o.parentValues(values))
	if errors.Is(err, ErrGone) {
		return true, nil
	}
	return false, err
}

func (o *instance) parentValues(values value) value {
	parent := object(nil)
	for path, text := range o.memory.Parent {
		parent = parent.with(path, scalar(text))
	}
	for i, path := range o.parent.decl.Identity {
		parent = parent.with(path, values.at(o.decl.Parent.Attributes[i]))
	}
	return parent
}

// rememberParent stores what it takes to list the parent, while that can still
// be read. If it fails, the next refresh tries again.
func (o *instance) rememberParent(ctx context.Context, values value) {
	if o.parent == nil || o.memory.Parent != nil || o.parent.decl.List == nil || len(o.parent.decl.Absence.Confirm) == 0 {
		return
	}
	var paths []string
	for _, param := range o.parent.decl.List.Params {
		if n := o.parent.root.find(param.Attribute); n != nil && !n.secret && !n.identity && o.parent.needsToList(param) {
			paths = append(paths, param.Attribute)
		}
	}
	if paths == nil {
		return
	}
	parent, err := o.other(o.parent).fetch(ctx, o.parentValues(values))
	if err != nil {
		return
	}
	o.memory.Parent = map[string]string{}
	for _, path := range paths {
		if part := parent.at(path); part.known() {
			o.memory.Parent[path] = part.text
		}
	}
}
