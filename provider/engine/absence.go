package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

var (
	// errUnconfirmed is a status that would mean absence, in an answer that may not be the API's.
	errUnconfirmed = errors.New("this does not look like the API's own answer")
	errNoWitness   = errors.New("the mapping gives no list and no parent to look in")
	errStillListed = errors.New("the object still exists")
)

// read returns ErrGone only on proof that the object does not exist.
func (o *instance) read(ctx context.Context, values value) (value, error) {
	actual, err := o.fetch(ctx, values)
	if err == nil && o.phaseOf(actual) == deleted {
		return value{}, ErrGone
	}
	return actual, o.provenGone(ctx, values, err)
}

// saysAbsent reports a status that means absence, whoever sent it.
func (t *resourceType) saysAbsent(err error) bool {
	if gone := t.decl.Absence.Gone; gone != nil {
		return hasStatus(err, gone...)
	}
	return hasStatus(err, http.StatusNotFound, http.StatusGone)
}

// provenGone turns a refusal into ErrGone if it proves the object's absence.
func (o *instance) provenGone(ctx context.Context, values value, err error) error {
	if hasStatus(err, o.decl.Absence.Confirm...) {
		return explainConfirmation(err, o.confirmAbsence(ctx, values))
	}
	if !o.saysAbsent(err) {
		return err
	}
	refusal, _ := errors.AsType[*APIError](err)
	gone := fmt.Errorf("%w: %v", ErrGone, err) //nolint:errorlint // the absence is the cause
	// Gateways send an empty 404 too, so an object in state is also looked for in its list.
	doubtful := !refusal.fromAPI() || refusal.empty && o.decl.List != nil && o.state.known()
	if !doubtful || o.decl.Absence.Gone != nil {
		return gone
	}
	doubt := o.confirmAbsence(ctx, values)
	if doubt == nil || refusal.fromAPI() && !errors.Is(doubt, errStillListed) && !o.listIsOutOfReach(doubt) {
		return gone
	}
	return fmt.Errorf("%w\n\n%w, and %v, so state is left as it is. If the API does answer so for a missing object, "+
		"the provider's mapping can say `absence: {gone: [%d]}`", err, errUnconfirmed, doubt, refusal.Status) //nolint:errorlint // the list's status is not the object's
}

// listIsOutOfReach reports a list that is not found either, although it has no parent that could be gone.
func (t *resourceType) listIsOutOfReach(err error) bool {
	return t.saysAbsent(err) && !slices.ContainsFunc(t.decl.List.Params, func(p Param) bool { return p.In == InPath })
}

func explainConfirmation(refusal, doubt error) error {
	switch {
	case doubt == nil:
		return ErrGone
	case errors.Is(doubt, errStillListed):
		return fmt.Errorf("%w\n\nThe object still exists, so the credentials probably lack the right to use it", refusal)
	}
	return fmt.Errorf("%w\n\nThis answer may mean that the object is gone, or that the credentials lack the right to read it. "+
		"State is left as it is, because the check failed: %v", refusal, doubt) //nolint:errorlint // the list's status is not the object's
}

// confirmAbsence looks for proof in a call that succeeds. It returns nil if it finds one.
func (o *instance) confirmAbsence(ctx context.Context, values value) error {
	doubt := errNoWitness
	if o.decl.List != nil {
		doubt = o.absentFromList(ctx, values)
	}
	if doubt == nil || errors.Is(doubt, errStillListed) || o.parent == nil {
		return doubt
	}
	parent, err := o.other(o.parent).read(ctx, o.parentValues(values))
	switch childID := o.decl.Parent.ChildID; {
	case errors.Is(err, ErrGone):
		return nil
	case err != nil:
		return err
	case childID == "":
		return doubt
	case respelledID(o.parent.root.find(childID), parent.at(childID), values.at(o.idPath())):
		return errStillListed
	}
	return nil
}

func (o *instance) absentFromList(ctx context.Context, values value) error {
	listed, err := o.listSiblings(ctx, values, nil)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(listed, func(item value) bool { return !item.at(o.idPath()).known() }):
		return fmt.Errorf("the list does not give %s", o.idPath())
	case slices.ContainsFunc(listed, func(item value) bool { return o.sameID(item, values) }):
		return errStillListed
	}
	return nil
}
