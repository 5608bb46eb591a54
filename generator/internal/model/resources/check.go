package resources

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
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
	r.RefuseUnless(false, keys.TaskPos(m.Task), "this describes no task that a write or an action of %s starts; remove it", r.Owner)
	if m.Custom.Value {
		r.TakeOnly("", "a custom resource", map[string]diag.Pos{"singleton": keys.WhenTrue(m.Singleton), "idempotency_header": m.IdempotencyHeader.Pos,
			"suspend": keys.OperationPos(m.Lifecycle.Suspend), "resume": keys.OperationPos(m.Lifecycle.Resume)})
		r.CheckAliases()
	} else {
		r.InEffect(m.IdempotencyHeader.Pos, m.Singleton.Pos, keys.OperationPos(m.Lifecycle.Suspend))
		r.RefuseUnless(m.Lifecycle.Adopt.Value, keys.OperationPos(m.Lifecycle.Resume), "only an object that is adopted is resumed; add adopt: true, or remove resume")
	}
	if argument := m.Timeouts.Argument; argument.Given() && (!shape.IsSnake(argument.Value) || slices.Contains(attributes.MetaArguments, argument.Value)) {
		r.Found.Errorf(argument.Pos, "%q cannot name an argument; use lower-case letters, digits and underscores, and no name that Terraform reserves", argument.Value)
	}
	if r.List != nil {
		// What fills a parameter of the list is known without its items.
		r.CheckListed(r.List, m.List, "the identity", slices.DeleteFunc(slices.Clone(r.Identity), func(part model.Ref) bool { return r.List.Fills(part.Attribute) })...)
	}
	r.CheckLookup(r.Lookup, m.Lookup, r.List, m.List)
}

// checkSearches reports the keys that need a way to find objects and have none.
func (r *resourceScope) checkSearches() {
	m := r.mapped
	if m.Lookup != nil && m.Lookup.Read == nil && m.List == nil && !m.Custom.Value {
		r.Found.Errorf(m.Lookup.Pos, "a lookup searches a list, or reads by name; add list to %s, or read to the lookup", r.Owner)
	}
	r.RefuseUnless(m.Custom.Value || m.Delete != nil, m.Lifecycle.DeleteWarning.Pos, "without delete, destroy deletes nothing; remove delete_warning")
	if m.Lifecycle.Adopt.Value && m.Lookup == nil {
		r.Found.Errorf(m.Lifecycle.Adopt.Pos, "adoption finds the object by its name; add lookup to %s", r.Owner)
	}
	if len(m.Absence.Confirm) > 0 && m.List == nil && m.Parent == nil {
		r.Found.Errorf(m.Absence.Confirm[0].Pos, "nothing could confirm an absence; add list or parent to %s", r.Owner)
	}
}

func (r *resourceScope) checkWrites() {
	m := r.mapped
	if mask := m.UpdateMask; mask != nil {
		r.RefuseUnless(r.Update != nil, mask.Pos, "%s has no update for the mask to go with; add one, or remove update_mask", r.Owner)
		if r.Update != nil {
			r.CheckDeclared(r.Update, "query", mask.Param)
			r.CheckBodyPath(mapping.Text{Value: mapping.JoinPath([]string{mask.Property.Value}), Pos: mask.Property.Pos}, shape.BodySchema(r.Update.API.Body))
		}
	}
	if r.CheckHeaderName(m.IdempotencyHeader) && r.Create != nil {
		r.CheckDeclared(r.Create, "header", m.IdempotencyHeader)
	}
}

// checkUpdateNeeded only warns, since an overlay can supply the update.
func (r *resourceScope) checkUpdateNeeded() {
	const noUpdate = "%s has no update, so %s has no effect unless an overlay supplies one; add update, or remove it"
	mayUpdate := r.Update != nil || r.mapped.Custom.Value
	r.WarnUnless(mayUpdate, r.mapped.UpdateStyle.Pos, noUpdate, r.Owner, "update_style")
	if mayUpdate {
		return
	}
	for _, given := range r.Applied {
		if given.Trigger.Value {
			r.Found.Warnf(given.Trigger.Pos, noUpdate, r.Owner, "trigger")
		}
		if given.Send.Value == "update" {
			r.Found.Warnf(given.Send.Pos, noUpdate, r.Owner, "send: update")
		}
		if !given.Replace.Or(true) {
			r.Found.Warnf(given.Replace.Pos, noUpdate, r.Owner, "replace: false")
		}
	}
}

func (r *resourceScope) settleAbsence() {
	given := r.mapped.Absence
	r.Absence = decl.Absence{Confirm: mapping.Values(given.Confirm), Empty: given.Empty.Value, Marker: keys.Trimmed(keys.BodyPath(given.Marker))}
	r.CheckBodyPath(given.Marker, r.views.Read)
	for _, op := range []*model.Operation{r.Read, r.List} {
		if op != nil && op.Listing != nil && r.Absence.Empty {
			op.Listing.OmitsEmpty = true
		}
	}
	for _, status := range given.Confirm {
		r.CheckRefusal(status)
	}
	for _, gone := range given.Gone {
		refusal := r.Refusal(gone)
		if refusal.Message != "" {
			r.Absence.Refusals = append(r.Absence.Refusals, refusal)
			continue
		}
		r.Absence.Gone = append(r.Absence.Gone, refusal.Status)
		if slices.Contains(r.Absence.Confirm, refusal.Status) {
			r.Lenient(gone.Code().Pos, "%d is under confirm too, which wins; keep it in one list", refusal.Status)
		}
	}
}

func (r *resourceScope) checkStatus() {
	status := r.mapped.Status
	if status == nil {
		return
	}
	r.CheckDisjoint(status.Ready, status.Suspended, status.Failed, status.Gone)
	r.CheckStatuses(r.Status, status.Ready, status.Suspended, status.Failed, status.Gone)
	if run := r.mapped.Run; run != nil {
		r.CheckStatuses(r.Status, run.Succeeded)
	}
}

// checkNamedWhole refuses a call that names an object whose attributes are no longer its properties.
func (r *resourceScope) checkNamedWhole() {
	for _, c := range slices.Concat(r.creates, r.reads, r.updates, r.deletes) {
		for _, a := range slices.Concat(c.Named(), c.concerns) {
			if a.Loose {
				r.Found.Errorf(c.mapped.Path.Pos, "this call names %s, which attributes have moved into or out of; name each of its properties instead", a.Source)
			}
		}
	}
}

func (r *resourceScope) warnOfConversions() {
	r.Root.Each(func(a *model.Attribute) {
		inner := a.Innermost()
		if inner.Converted && a.Input() && !a.Normalized && a.Equivalent == nil {
			r.Found.Warnf(inner.Views.Read.Pos, "%s: requests and answers give %s different types. Plans compare their text, and take a duration "+
				"for its seconds; if the API converts it in another way, set equivalent or normalized on it", r.Owner, mapping.JoinPath(a.PropertyPath()))
		}
	})
}
