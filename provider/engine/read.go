package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// refresh brings state up to date. It makes the state null if the object is gone.
func (o *instance) refresh(ctx context.Context) error {
	prior := withUnsentShown(o.root, o.withDefaults(o.state))
	if o.decl.Lifecycle.Adopt {
		o.session.ledger.noteAdoption(o.address(prior), o.memory.AdoptedAt)
	}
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
	o.warnOfStrangeAnswer(actual)
	o.noteEntry(ctx)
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

// warnOfStrangeAnswer warns of a read from which no attribute can be filled, and which would hide all drift.
func (o *instance) warnOfStrangeAnswer(actual value) {
	answered, _ := actual.raw.(Document)
	expected := o.root.has(func(n *node) bool {
		return slices.Contains(o.root.children, n) && n.returned() && !n.identity && !isZero(n, o.state.fields[n.Name])
	})
	if hasDeclaredProperty(o.root, actual) || len(answered) == 0 && !expected {
		return
	}
	remedy := "Check the path and the response_envelope of read in the provider's mapping."
	for _, name := range slices.Sorted(maps.Keys(answered)) {
		if inner, isObject := answered[name].(Document); isObject && hasDeclaredProperty(o.root, decode(o.root, inner)) {
			remedy = fmt.Sprintf("They are under %q: set response_envelope to that on read in the provider's mapping.", name)
		}
	}
	o.warn("The API's answer has none of the expected properties", fmt.Sprintf("Plans cannot show what %s %s really holds. %s",
		o.typeName(), o.importID(o.state), remedy))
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
