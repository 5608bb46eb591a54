package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file decides what follows when the API refuses an update.

func isRefusal(err error) bool {
	return transport.HasStatus(err, http.StatusBadRequest, http.StatusConflict, http.StatusUnprocessableEntity)
}

// deliver sends a plan. A refused request has changed nothing, so it is revised where the refusal may be down to our guess.
func (u *updateRun) deliver(ctx context.Context, operation *decl.Operation, planned tree.Value) error {
	if u.isStale(u.addressed()) {
		if err := u.readLatest(ctx); err != nil {
			return err
		}
	}
	var first error
	repeats := undeclaredPolicy{none: !u.repeatsUndeclared(operation)}
	for {
		d := u.draft(operation, planned, repeats)
		if first != nil && !d.Changes && len(d.Fields) == 0 {
			return nil // it only had values to remove, and none is left to try
		}
		refusal, err := u.send(ctx, operation, d, func() tree.Draft { return u.draft(operation, planned, repeats) })
		if refusal == nil {
			u.dropped = append(u.dropped, repeats.dropped...)
			return err
		}
		first = cmp.Or(first, refusal)
		named := slices.DeleteFunc(slices.Clone(d.Removals), func(r tree.Removal) bool { return !mentions(refusal, r.Node.Wire) })
		if len(named) == 0 && repeats.narrow(d.Undeclared, refusal) {
			continue
		}
		if !u.revise(operation, d, named, refusal) {
			return explainRefusal(first, d)
		}
		repeats = undeclaredPolicy{none: !u.repeatsUndeclared(operation)}
	}
}

// undeclaredPolicy says which of the properties that the spec does not describe an update repeats.
type undeclaredPolicy struct {
	none    bool
	dropped []string
	// refusedOnce is set by a refusal that names none of them.
	refusedOnce bool
}

// serverOwned matches the names of what no client sets.
var serverOwned = regexp.MustCompile(`^_|(?i:^(id|uid|uuid|url|href|self|links|etag|revision|generation|status)$|^(created|updated|modified|last_?modified)|_(at|count|url)$)|[a-z](At|Count|Url)$`)

// narrow drops those that a refusal names. One that names none may pass, so it has to come twice. Even
// then only the one suspect is dropped, or what the server owns: any other might be lost for nothing.
func (p *undeclaredPolicy) narrow(sent []string, refusal error) (tryAgain bool) {
	if len(sent) == 0 || transport.HasStatus(refusal, http.StatusConflict) {
		return false
	}
	named := slices.DeleteFunc(slices.Clone(sent), func(name string) bool { return !mentions(refusal, name) })
	switch {
	case len(named) > 0:
		p.dropped = append(p.dropped, named...)
	case p.refusedOnce:
		suspects := slices.Compact(slices.Sorted(slices.Values(sent)))
		if len(suspects) > 1 {
			suspects = slices.DeleteFunc(suspects, func(name string) bool { return !serverOwned.MatchString(name) })
		}
		p.dropped = append(p.dropped, suspects...)
		return len(suspects) > 0
	default:
		p.refusedOnce = true
	}
	return true
}

// repeatsUndeclared is false where the API's object is not what the request describes.
func (t *ResourceType) repeatsUndeclared(operation *decl.Operation) bool {
	return t.steps.update.custom == nil && t.hooks.OnResponse == nil && rest.SendsJSON(operation)
}

func (u *updateRun) draft(operation *decl.Operation, planned tree.Value, repeats undeclaredPolicy) tree.Draft {
	partial, isFirst := u.styleOf(operation) != decl.FullUpdate, operation == u.Decl.Update
	drafter := tree.Drafter{Partial: partial, Merges: partial && (u.Decl.UpdateMask == nil || !isFirst), AttributesOnly: !isFirst,
		DeclaredOnly: repeats.none, Refused: repeats.dropped, Attempts: u.attempts,
		KeepsSecrets: u.Decl.KeepsSecrets, Ignored: u.ignored, Imported: u.Private.Imported}
	if operation != nil {
		drafter.Only, drafter.Deep = operation.Carries, strings.Contains(operation.ContentType, "patch") || u.styleOf(operation) == decl.JSONPatch
	}
	d := drafter.Build(u.Root, tree.Versions{Prior: u.prior, Written: planned, Before: u.latest})
	for _, r := range d.Removals {
		u.removals[r.At] = sentRemoval{r, operation}
	}
	return d
}

// mentions reports whether a refusal names a property.
func mentions(refusal error, property string) bool {
	answer, _ := errors.AsType[*transport.APIError](refusal)
	words := strings.FieldsFunc(answer.Message, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
	return slices.ContainsFunc(words, func(word string) bool { return jsonv.SameLetters(word, property) })
}

// revise moves on the removals that the refusal is known to concern, and reports whether there were any.
func (u *updateRun) revise(operation *decl.Operation, d tree.Draft, named []tree.Removal, refusal error) bool {
	suspects := slices.DeleteFunc(slices.Clone(d.Removals), func(r tree.Removal) bool { return r.Way() == tree.LeaveAsItIs })
	if len(named) > 0 {
		suspects = named
	} else if len(suspects) > 1 {
		return u.styleOf(operation) != decl.FullUpdate && u.postpone(suspects)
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
		if slices.Contains(r.Ways, tree.LeaveAsItIs) && !u.wasPostponed[r.At] {
			u.attempts[r.At], u.wasPostponed[r.At] = u.attempts[r.At]+len(r.Ways), true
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
	if d.Undeclared != nil {
		slices.Sort(d.Undeclared)
		refusal = fmt.Errorf("%w\n\nThe update repeats %s, which the spec does not describe. If the API refuses those, a spec patch can "+
			"declare them as readOnly", refusal, strings.Join(slices.Compact(d.Undeclared), ", "))
	}
	return refusal
}
