package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var (
	// errUnconfirmed is a status that would mean absence, in an answer that may not be the API's.
	errUnconfirmed   = errors.New("this does not look like the API's own answer")
	errNowhereToLook = errors.New("the mapping gives no list and no parent to look in")
	errStillListed   = errors.New("the object still exists")
)

// read returns ErrGone only on proof that the object does not exist.
func (o *Instance) read(ctx context.Context, values tree.Value) (tree.Value, error) {
	actual, err := o.fetch(ctx, values)
	if err == nil && o.isDeleted(actual) {
		return tree.Value{}, transport.ErrGone
	}
	return actual, o.provenGone(ctx, values, err)
}

// isDeleted reports an object that can still be read, and that says that it is gone.
func (t *ResourceType) isDeleted(actual tree.Value) bool {
	marker := t.Decl.Absence.Marker
	return t.phaseOf(actual) == deleted || marker != nil && isSet(jsonv.Find(actual.Raw, marker))
}

// zeroTime is how servers spell a time that is not set.
var zeroTime = regexp.MustCompile(`^(0001-01-01|0000-00-00|1970-01-01|1969-12-31|0$)`)

func isSet(marker any) bool {
	return !jsonv.IsEmpty(marker) && !zeroTime.MatchString(jsonv.PlainText(marker))
}

// provesAbsence reports a refusal that needs no confirming.
func (t *ResourceType) provesAbsence(err error) bool {
	refusal, _ := errors.AsType[*transport.APIError](err)
	return rest.IsAmong(err, t.Decl.Absence.Refusals) || t.saysAbsent(err) && (transport.FromAPI(refusal) || t.Decl.Absence.Gone != nil)
}

// saysAbsent reports a status that means absence, whoever sent it.
func (t *ResourceType) saysAbsent(err error) bool {
	if gone := t.Decl.Absence.Gone; gone != nil {
		return transport.HasStatus(err, gone...)
	}
	return transport.HasStatus(err, http.StatusNotFound, http.StatusGone)
}

// provenGone turns a refusal into ErrGone if it proves the object's absence.
func (o *Instance) provenGone(ctx context.Context, values tree.Value, err error) error {
	if rest.IsAmong(err, o.Decl.Absence.Refusals) {
		return transport.ErrGone
	}
	if transport.HasStatus(err, o.Decl.Absence.Confirm...) {
		return explainConfirmation(err, o.confirmAbsence(ctx, values))
	}
	if !o.saysAbsent(err) {
		return err
	}
	refusal, _ := errors.AsType[*transport.APIError](err)
	gone := fmt.Errorf("%w: %v", transport.ErrGone, err) //nolint:errorlint // the absence is the cause
	// Gateways send an empty 404 too, so an object in state is also looked for in its list.
	doubtful := !transport.FromAPI(refusal) || transport.HasNoBody(refusal) && o.Decl.List != nil && o.State.Known()
	if !doubtful || o.Decl.Absence.Gone != nil {
		return gone
	}
	doubt := o.confirmAbsence(ctx, values)
	if doubt == nil || transport.FromAPI(refusal) && !errors.Is(doubt, errStillListed) && !o.listIsOutOfReach(doubt) {
		return gone
	}
	if errors.Is(doubt, errStillListed) {
		return fmt.Errorf("%w\n\nThis was not the API's answer, since %w", err, doubt)
	}
	return fmt.Errorf("%w\n\n%w, and %s, so state is left as it is. If the API does answer so for a missing object, "+
		"the provider's mapping can say `absence: {gone: [%d]}`", err, errUnconfirmed, doubt.Error(), refusal.Status)
}

// listIsOutOfReach reports a list that is not found either, although it has no parent that could be gone.
func (t *ResourceType) listIsOutOfReach(err error) bool {
	return t.saysAbsent(err) && !slices.ContainsFunc(t.Decl.List.Params, func(p decl.Param) bool { return p.In == decl.InPath })
}

func explainConfirmation(refusal, doubt error) error {
	switch {
	case doubt == nil:
		return transport.ErrGone
	case errors.Is(doubt, errStillListed):
		return fmt.Errorf("%w\n\nThe credentials probably lack the right to use it, since %w", refusal, doubt)
	}
	return fmt.Errorf("%w\n\nThis answer may mean that the object is gone, or that the credentials lack the right to read it. "+
		"State is left as it is, because the check failed: %s", refusal, doubt.Error())
}

// confirmAbsence looks for proof in a call that succeeds. It returns nil if it finds one.
func (o *Instance) confirmAbsence(ctx context.Context, values tree.Value) error {
	doubt := errNowhereToLook
	if o.Decl.List != nil {
		doubt = o.absentFromList(ctx, values)
	}
	if doubt == nil || errors.Is(doubt, errStillListed) || o.parent() == nil {
		return doubt
	}
	parent, err := o.sibling(o.parent()).read(ctx, o.parentValues(values))
	switch childID := o.Decl.Parent.ChildID; {
	case errors.Is(err, transport.ErrGone):
		return nil
	case err != nil:
		return err
	case childID == "":
		return doubt
	case respelledID(o.parent().Root.Find(childID), parent.At(childID), values.At(o.idPath())):
		return errStillListed
	}
	return nil
}

func (o *Instance) absentFromList(ctx context.Context, values tree.Value) error {
	items, err := o.listSiblings(ctx, values, nil)
	if err != nil {
		return err
	}
	listed, err := o.decodeItems(items)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(listed, func(item tree.Value) bool { return !item.At(o.idPath()).Known() }):
		return fmt.Errorf("the list does not give %s", o.idPath())
	case slices.ContainsFunc(listed, func(item tree.Value) bool { return o.sameID(item, values) }):
		return errStillListed
	}
	return nil
}

// mayMeanAbsent reports a refusal that some APIs give for what does not exist, though the mapping does not say so.
func mayMeanAbsent(err error) bool {
	return transport.HasStatus(err, http.StatusBadRequest, http.StatusForbidden, http.StatusUnprocessableEntity)
}

// absenceRemedy gives the line that would have a refusal count as an absence, unless the error has it.
func absenceRemedy(err error) string {
	refusal, refused := errors.AsType[*transport.APIError](err)
	if !refused || refusal.FromProxy() || errors.Is(err, errUnconfirmed) || transport.HasStatus(err, http.StatusUnauthorized, http.StatusTooManyRequests) {
		return ""
	}
	return fmt.Sprintf("\n\nCheck that the credentials may read it. If the API answers so for a missing object, the provider's mapping can say "+
		"`absence: {gone: [%d]}`, with 404 too if the API uses that, or `{gone: [{status: %[1]d, message: TEXT}]}` if only that text means it", refusal.Status)
}

// looksGone reports an answer to a read that would mean absence, whether or not anything confirms it.
func (t *ResourceType) looksGone(err error) bool {
	return errors.Is(err, transport.ErrGone) || t.saysAbsent(err) || rest.IsAmong(err, t.Decl.Absence.Refusals) || transport.HasStatus(err, t.Decl.Absence.Confirm...)
}
