package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// checkKeys reports the keys of a finished resource that have no effect, or name what the spec lacks.
func (r *resourceScope) checkKeys() {
	m := r.mapped
	r.checkSearches()
	r.checkWrites()
	r.checkUpdateNeeded()
	r.checkStatus()
	// taskOf vouches for a task that something starts.
	r.refuseUnless(false, taskPos(m.Task), "this describes no task that a write or an action of %s starts; remove it", r.owner)
	if m.Custom.Value {
		r.takeOnly("", "a custom resource", key{"singleton", whenTrue(m.Singleton)}, key{"idempotency_header", m.IdempotencyHeader.Pos},
			key{"suspend", operationPos(m.Lifecycle.Suspend)}, key{"resume", operationPos(m.Lifecycle.Resume)})
		r.checkAliases()
	} else {
		r.inEffect(m.IdempotencyHeader.Pos, m.Singleton.Pos, operationPos(m.Lifecycle.Suspend))
		r.refuseUnless(m.Lifecycle.Adopt.Value, operationPos(m.Lifecycle.Resume), "only an object that is adopted is resumed; add adopt: true, or remove resume")
	}
	if argument := m.Timeouts.Argument; argument.Given() && (!shape.IsSnake(argument.Value) || slices.Contains(metaArguments, argument.Value)) {
		r.found.Errorf(argument.Pos, "%q cannot name an argument; use lower-case letters, digits and underscores, and no name that Terraform reserves", argument.Value)
	}
	if r.List != nil {
		// What fills a parameter of the list is known without its items.
		r.checkListed(r.List, m.List, "the identity", slices.DeleteFunc(slices.Clone(r.Identity), func(part Ref) bool { return r.List.fills(part.Attribute) })...)
	}
	r.checkLookup(r.Lookup, m.Lookup, r.List, m.List)
}

// checkSearches reports the keys that need a way to find objects and have none.
func (r *resourceScope) checkSearches() {
	m := r.mapped
	if m.Lookup != nil && m.Lookup.Read == nil && m.List == nil && !m.Custom.Value {
		r.found.Errorf(m.Lookup.Pos, "a lookup searches a list, or reads by name; add list to %s, or read to the lookup", r.owner)
	}
	r.refuseUnless(m.Custom.Value || m.Delete != nil, m.Lifecycle.DeleteWarning.Pos, "without delete, destroy deletes nothing; remove delete_warning")
	if m.Lifecycle.Adopt.Value && m.Lookup == nil {
		r.found.Errorf(m.Lifecycle.Adopt.Pos, "adoption finds the object by its name; add lookup to %s", r.owner)
	}
	if len(m.Absence.Confirm) > 0 && m.List == nil && m.Parent == nil {
		r.found.Errorf(m.Absence.Confirm[0].Pos, "nothing could confirm an absence; add list or parent to %s", r.owner)
	}
}

func (r *resourceScope) checkWrites() {
	m := r.mapped
	if mask := m.UpdateMask; mask != nil {
		r.refuseUnless(r.Update != nil, mask.Pos, "%s has no update for the mask to go with; add one, or remove update_mask", r.owner)
		if r.Update != nil {
			r.checkDeclared(r.Update, "query", mask.Param)
			r.checkBodyPath(mapping.Text{Value: mapping.JoinPath([]string{mask.Property.Value}), Pos: mask.Property.Pos}, shape.BodySchema(r.Update.API.Body))
		}
	}
	if r.checkHeaderName(m.IdempotencyHeader) && r.Create != nil {
		r.checkDeclared(r.Create, "header", m.IdempotencyHeader)
	}
}

// checkUpdateNeeded only warns, since an overlay can supply the update.
func (r *resourceScope) checkUpdateNeeded() {
	const noUpdate = "%s has no update, so %s has no effect unless an overlay supplies one; add update, or remove it"
	mayUpdate := r.Update != nil || r.mapped.Custom.Value
	r.warnUnless(mayUpdate, r.mapped.UpdateStyle.Pos, noUpdate, r.owner, "update_style")
	if mayUpdate {
		return
	}
	for _, given := range r.applied {
		if given.Trigger.Value {
			r.found.Warnf(given.Trigger.Pos, noUpdate, r.owner, "trigger")
		}
		if given.Send.Value == "update" {
			r.found.Warnf(given.Send.Pos, noUpdate, r.owner, "send: update")
		}
		if !given.Replace.Or(true) {
			r.found.Warnf(given.Replace.Pos, noUpdate, r.owner, "replace: false")
		}
	}
}

func (r *resourceScope) settleAbsence() {
	given := r.mapped.Absence
	r.Absence = decl.Absence{Confirm: mapping.Values(given.Confirm), Empty: given.Empty.Value, Marker: trimmed(bodyPath(given.Marker))}
	r.checkBodyPath(given.Marker, r.views.read)
	for _, op := range []*Operation{r.Read, r.List} {
		if op != nil && op.Listing != nil && r.Absence.Empty {
			op.Listing.OmitsEmpty = true
		}
	}
	for _, status := range given.Confirm {
		r.checkRefusal(status)
	}
	for _, gone := range given.Gone {
		refusal := r.refusal(gone)
		if refusal.Message != "" {
			r.Absence.Refusals = append(r.Absence.Refusals, refusal)
			continue
		}
		r.Absence.Gone = append(r.Absence.Gone, refusal.Status)
		if slices.Contains(r.Absence.Confirm, refusal.Status) {
			r.lenient(gone.Code().Pos, "%d is under confirm too, which wins; keep it in one list", refusal.Status)
		}
	}
}

func (b *builder) refusal(given mapping.Refusal) decl.Refusal {
	b.checkRefusal(given.Code())
	return decl.Refusal{Status: given.Code().Value, Message: given.Message.Value}
}

func (b *builder) checkRefusal(status mapping.Count) {
	if status.Given() && (status.Value < 300 || status.Value > 599) {
		b.lenient(status.Pos, "%d is not the HTTP status of a refusal; use one such as 404. If a read of a deleted object succeeds, "+
			"use absence.empty, absence.marker or status.gone", status.Value)
	}
}

func (r *resourceScope) checkStatus() {
	status := r.mapped.Status
	if status == nil {
		return
	}
	r.checkDisjoint(status.Ready, status.Suspended, status.Failed, status.Gone)
	r.checkStatuses(r.Status, status.Ready, status.Suspended, status.Failed, status.Gone)
	if run := r.mapped.Run; run != nil {
		r.checkStatuses(r.Status, run.Succeeded)
	}
}

// checkStatuses takes a nil status, which an overlay may yet supply.
func (b *builder) checkStatuses(status *Status, lists ...[]mapping.Text) {
	if status != nil && status.Attribute.Attribute != nil {
		b.checkValues(status.Attribute.source, status.Attribute.Limits.OneOf, lists...)
	}
}

// checkListed warns of attributes that the items of a list lack. Plain names are taken as the name or the id.
func (s *scope) checkListed(list *Operation, mapped *mapping.Operation, purpose string, needed ...Ref) {
	item := list.itemSchema()
	for _, part := range needed {
		if shape.Structured(item) && part.Attribute != nil && !holds(item, part.ReadPath()) {
			s.found.Warnf(mapped.Path.Pos, "the items of %s %s lack %s, which %s of %s needs, so no object would be found in them; "+
				"if they have it under another name, give that as its read_at, or else remove list", list.Method, list.Path, part.source, purpose, s.owner)
		}
	}
}
