package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
)

// This file decides what follows when the API refuses an update.

func isRefusal(err error) bool {
	return hasStatus(err, http.StatusBadRequest, http.StatusConflict, http.StatusUnprocessableEntity)
}

// deliver sends a plan. A refused request has changed nothing, so it is revised where the refusal may be down to our guess.
func (u *updating) deliver(ctx context.Context, planned value) error {
	var first error
	guessing := u.repeatsUndeclared()
	for declaredOnly := !guessing; ; {
		d := u.draft(planned, declaredOnly)
		if first != nil && !d.changes && len(d.fields) == 0 {
			return nil // it only had values to remove, and none is left to try
		}
		refusal, err := u.send(ctx, d)
		if refusal == nil {
			return err
		}
		first = cmp.Or(first, refusal)
		named := namedIn(refusal, d.removals)
		if d.undeclared && len(named) == 0 && !hasStatus(refusal, http.StatusConflict) {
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
func (t *resourceType) repeatsUndeclared() bool {
	return t.decl.Steps.Update == nil && t.decl.additions.onResponse == nil && t.decl.Update.ContentType != formType
}

func (u *updating) draft(planned value, declaredOnly bool) draft {
	partial := u.decl.UpdateStyle == MergePatch
	d := drafter{partial: partial, merges: partial && u.decl.UpdateMask == nil, declaredOnly: declaredOnly, attempts: u.attempts}.
		build(u.root, versions{prior: u.prior, written: planned, before: u.latest})
	for _, r := range d.removals {
		u.removals[r.at] = r
	}
	return d
}

// namedIn picks the removals whose property a refusal mentions.
func namedIn(refusal error, removals []removal) []removal {
	answer, _ := errors.AsType[*APIError](refusal)
	words := strings.FieldsFunc(answer.Message, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	return slices.DeleteFunc(slices.Clone(removals), func(r removal) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return sameLetters(word, r.node.Wire) })
	})
}

// revise moves on the removals that the refusal is known to concern, and reports whether there were any.
func (u *updating) revise(d draft, named []removal, refusal error) bool {
	suspects := slices.DeleteFunc(slices.Clone(d.removals), func(r removal) bool { return r.way() == leaveAsItIs })
	if len(named) > 0 {
		suspects = named
	} else if len(suspects) > 1 {
		return u.postpone(suspects)
	}
	revised := false
	for _, r := range suspects {
		// A conflict may pass, so it is no reason to give up on a removal.
		if next, found := r.next(); found && (next != leaveAsItIs || !hasStatus(refusal, http.StatusConflict)) {
			u.attempts[r.at]++
			revised = true
		}
	}
	return revised
}

// postpone gives each removal a request of its own, since nothing says which was refused. Only a partial update can.
func (u *updating) postpone(removals []removal) (postponed bool) {
	for _, r := range removals {
		if u.decl.UpdateStyle == MergePatch && slices.Contains(r.ways, leaveAsItIs) && !u.accepted {
			u.attempts[r.at] += len(r.ways)
			u.postponed, postponed = append(u.postponed, r.at), true
		}
	}
	return postponed
}

func explainRefusal(refusal error, d draft) error {
	var places []place
	for _, r := range d.removals {
		places = append(places, r.at)
	}
	if places != nil {
		refusal = fmt.Errorf("%w\n\nThe update removes %s. If the API needs that said in another way, the provider's mapping can give "+
			"it under the attribute's overrides, as in `clear: {PROPERTY: VALUE}`", refusal, listPlaces(places))
	}
	if d.carried != nil {
		slices.Sort(d.carried)
		refusal = fmt.Errorf("%w\n\nThe update repeats %s as the API has it. If the API refuses that, the provider's mapping can drop "+
			"the property with the override `send: never`", refusal, strings.Join(slices.Compact(d.carried), ", "))
	}
	return refusal
}
