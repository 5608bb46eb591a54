package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file decides what follows when the API refuses an update.

func isRefusal(err error) bool {
	return transport.HasStatus(err, http.StatusBadRequest, http.StatusConflict, http.StatusUnprocessableEntity)
}

// deliver sends a plan. A refused request has changed nothing, so it is revised where the refusal may be down to our guess.
func (u *updateRun) deliver(ctx context.Context, planned tree.Value) error {
	var first error
	guessing := u.repeatsUndeclared()
	for declaredOnly := !guessing; ; {
		d := u.draft(planned, declaredOnly)
		if first != nil && !d.Changes && len(d.Fields) == 0 {
			return nil // it only had values to remove, and none is left to try
		}
		refusal, err := u.send(ctx, d)
		if refusal == nil {
			return err
		}
		first = cmp.Or(first, refusal)
		named := namedIn(refusal, d.Removals)
		if d.Undeclared && len(named) == 0 && !transport.HasStatus(refusal, http.StatusConflict) {
			declaredOnly = true
			continue
		}
		if !u.revise(d, named, refusal) {
			return explainRefusal(first, d)
		}
		declaredOnly = !guessing
	}
}

// repeatsUndeclared is false where the API's object is not what the request describes.
func (t *ResourceType) repeatsUndeclared() bool {
	return t.steps.update.custom == nil && t.hooks.OnResponse == nil && t.Decl.Update.ContentType != rest.FormType
}

func (u *updateRun) draft(planned tree.Value, declaredOnly bool) tree.Draft {
	partial := u.Decl.UpdateStyle == decl.MergePatch
	d := tree.Drafter{Partial: partial, Merges: partial && u.Decl.UpdateMask == nil, DeclaredOnly: declaredOnly, Attempts: u.attempts}.
		Build(u.Root, tree.Versions{Prior: u.prior, Written: planned, Before: u.latest})
	for _, r := range d.Removals {
		u.removals[r.At] = r
	}
	return d
}

// namedIn picks the removals whose property a refusal mentions.
func namedIn(refusal error, removals []tree.Removal) []tree.Removal {
	answer, _ := errors.AsType[*transport.APIError](refusal)
	words := strings.FieldsFunc(answer.Message, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	return slices.DeleteFunc(slices.Clone(removals), func(r tree.Removal) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return jsonv.SameLetters(word, r.Node.Wire) })
	})
}

// revise moves on the removals that the refusal is known to concern, and reports whether there were any.
func (u *updateRun) revise(d tree.Draft, named []tree.Removal, refusal error) bool {
	suspects := slices.DeleteFunc(slices.Clone(d.Removals), func(r tree.Removal) bool { return r.Way() == tree.LeaveAsItIs })
	if len(named) > 0 {
		suspects = named
	} else if len(suspects) > 1 {
		return u.postpone(suspects)
	}
	revised := false
	for _, r := range suspects {
		// A conflict may pass, so it is no reason to give up on a removal.
		if next, found := r.Next(); found && (next != tree.LeaveAsItIs || !transport.HasStatus(refusal, http.StatusConflict)) {
			u.attempts[r.At]++
			revised = true
		}
	}
	return revised
}

// postpone gives each removal a request of its own, since nothing says which was refused. Only a partial update can.
func (u *updateRun) postpone(removals []tree.Removal) (postponed bool) {
	for _, r := range removals {
		if u.Decl.UpdateStyle == decl.MergePatch && slices.Contains(r.Ways, tree.LeaveAsItIs) && !u.accepted {
			u.attempts[r.At] += len(r.Ways)
			u.postponed, postponed = append(u.postponed, r.At), true
		}
	}
	return postponed
}

func explainRefusal(refusal error, d tree.Draft) error {
	var places []tree.Place
	for _, r := range d.Removals {
		places = append(places, r.At)
	}
	if places != nil {
		refusal = fmt.Errorf("%w\n\nThe update removes %s. If the API needs that said in another way, the provider's mapping can give "+
			"it under the attribute's overrides, as in `clear: {PROPERTY: VALUE}`", refusal, tree.ListPlaces(places))
	}
	if d.Carried != nil {
		slices.Sort(d.Carried)
		refusal = fmt.Errorf("%w\n\nThe update repeats %s as the API has it. If the API refuses that, the provider's mapping can drop "+
			"the property with the override `send: never`", refusal, strings.Join(slices.Compact(d.Carried), ", "))
	}
	return refusal
}
