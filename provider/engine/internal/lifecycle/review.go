package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (o *Instance) planner() tree.Planner {
	return tree.Planner{Rules: o.rules, Imported: o.Private.Imported, Unfinished: len(o.Private.Unfinished) > 0, Unsettled: o.unsettled()}
}

// Plan makes the plan for a configuration, and says now what would go wrong at apply.
func (o *Instance) Plan(ctx context.Context, typed tree.Value) (tree.Proposal, error) {
	config := o.WithDefaultLabels(typed)
	completed, err := o.configWithFallbacks(tree.WithoutZeros(o.Root, config))
	if err = cmp.Or(err, o.checkServers(completed)); err != nil {
		return tree.Proposal{}, err
	}
	plan, err := o.plan(ctx, completed)
	// A create that may meet an existing object does not know its values.
	if o.State.Known() || !o.Decl.Singleton && (!o.Decl.Lifecycle.Adopt || plan.Planned.Fields[adoptFlag].Text == "false") {
		plan = tree.WithUnsetShown(o.Root, plan, completed)
	}
	plan.Planned = o.splitPlan(o.withPlannedID(tree.Shown(o.Root, plan.Planned, config, o.State)), typed, config)
	return plan, err
}

// AgreeWith gives the result of an apply the form that its plan had.
func (o *Instance) AgreeWith(planned tree.Value) {
	o.State = tree.Shown(o.Root, tree.WithUnsetAsShown(o.Root, o.State, planned), planned, tree.Value{})
	if places := tree.Unforeseen(o.Root, o.State, planned); len(places) > 0 {
		o.Warn("The API has other values than the plan showed", fmt.Sprintf("%s of %s %s did not turn out as the provider's mapping foretold. "+
			"Apply again, so that state and whatever refers to it get the API's value.", tree.ListPlaces(places), o.TypeName(), o.ImportID(o.State)))
	}
}

func (o *Instance) plan(ctx context.Context, config tree.Value) (tree.Proposal, error) {
	config, err := rest.WithDigests(o.Root, config, o.State.Null())
	if err != nil {
		return tree.Proposal{}, err
	}
	p := o.planner()
	var failures []error
	if o.Session != nil {
		o.Session.Conceal(o.Root, config)
		p.SameReferent = func(n *tree.Node, name, prior tree.Value, at tree.Place) (string, bool) {
			id, same, err := o.sameReferent(ctx, n, config, name, prior, at)
			// Without a usable provider block nothing can be looked up, which only a replacement has to fear.
			if o.Session.unusable() == nil || n.Replaces {
				failures = append(failures, err)
			}
			return id, same
		}
	}
	plan := o.finishingDestroy(p.Plan(o.Root, config, o.State))
	if err := errors.Join(append(failures, o.reviewEntry(config, plan))...); err != nil || len(plan.Replace) > 0 {
		return plan, err
	}
	if err := tree.CheckOneWay(o.Root, plan.Planned, o.State); err != nil {
		return plan, err
	}
	o.warnOfPlan(plan)
	if o.Session == nil || o.Session.unusable() != nil || o.State.Known() && !plan.Writes {
		return plan, nil
	}
	if o.State.Known() {
		return plan, o.runCheck(ctx, plan.Planned, decl.OnUpdate)
	}
	return plan, o.runCheck(ctx, plan.Planned, decl.OnCreate)
}

// finishingDestroy replaces an object that an earlier destroy has half deleted. Terraform does so only for a value that changes.
func (o *Instance) finishingDestroy(plan tree.Proposal) tree.Proposal {
	for _, n := range o.Root.Children {
		if planned := plan.Planned.Fields[n.Name]; len(o.Private.Undeleted) > 0 && !n.Local && (planned.HasChange() || n.Computed && !planned.Configured) {
			if !planned.HasChange() {
				plan.Planned = plan.Planned.With(n.Name, tree.Unknown)
			}
			plan.Replace = append(plan.Replace, n.Name)
			break
		}
	}
	return plan
}

func (o *Instance) warnOfPlan(plan tree.Proposal) {
	warn := func(places []tree.Place, summary, detail string) {
		if len(places) > 0 {
			o.Warn(summary, fmt.Sprintf(detail, tree.ListPlaces(places)))
		}
	}
	warn(plan.Stuck, "The API cannot clear some values", "%s can be set only at creation, so the object keeps its value. "+
		"To be rid of it, replace the object with -replace.")
	warn(plan.Trusted, "Some values are taken on trust", "The import found no value for %s, which can be set only at creation. The "+
		"configured one goes into state, and is not sent. If the object was made without it, replace it with -replace.")
	warn(plan.Surplus, "The object has more members than are configured", "The object has further members in %s, which can be set only "+
		"at creation. They are taken for the API's own, and stay. To be rid of them, replace the object with -replace.")
	if owed := o.Private.Unfinished; len(owed) > 0 {
		o.Warn("An earlier update was not finished", "The next update of this object also calls "+strings.Join(owed, " and ")+".")
	}
	if tree.Identical(o.Root, plan.Planned, o.State) {
		warn(plan.Unsent, "Some write-only values have not been sent", "The API has never been sent %[1]s. To send it, give %[1]s_version a new value.")
	} else {
		o.warnOfDeletion(plan.Planned)
	}
}

// warnOfDeletion comes before the destroy too, since the arguments that avoid a deletion count only once applied.
func (o *Instance) warnOfDeletion(values tree.Value) {
	if how, _ := o.disposalOf(values); how == deleteObject && o.Decl.Lifecycle.DeleteWarning != "" {
		o.Warn("Destroy deletes this "+o.TypeName(), tree.AsSentence(o.Decl.Lifecycle.DeleteWarning))
	}
}

// reviewEntry checks a plan against the other entries that stand for the same object.
func (o *Instance) reviewEntry(config tree.Value, plan tree.Proposal) error {
	switch {
	case o.Session == nil:
		return nil
	case len(plan.Replace) > 0:
		return o.reviewReplacement(plan)
	case o.State.Known():
		return o.notePlanned(false)
	}
	// Terraform plans for a tainted entry as if it were not there.
	old := &Instance{ResourceType: o.ResourceType, Session: o.Session, State: o.Session.ledger.leftBehind(o.nameOf(config))}
	if !old.State.Known() || !tree.SameScope(o.Root, config, old.State) {
		return nil
	}
	if replace := (tree.Planner{}).Plan(o.Root, config, old.State).Replace; len(replace) > 0 {
		return old.refuseCollision(strings.Join(replace, ", "))
	}
	return nil
}

func (o *Instance) reviewReplacement(plan tree.Proposal) error {
	names := strings.Join(plan.Replace, ", ")
	if reason := o.Decl.Lifecycle.NeverReplace; reason != "" {
		return fmt.Errorf("%s cannot be changed after creation. %s", names, tree.AsSentence(reason))
	}
	how, reason := o.disposalOf(o.State)
	switch {
	case how == deleteObject || !o.collides(plan.Planned):
		return o.PlanDestroy()
	case o.Decl.Lookup != nil && o.Decl.Lookup.Unique:
		return o.refuseCollision(names)
	}
	o.Warn("The replacement will meet the object that it leaves behind", fmt.Sprintf("Changing %s replaces this object, but the old "+
		"one is not deleted, because %s. The new one has the same name, so the API may refuse it, and it cannot adopt the old one. "+
		"Change the name too, or first apply the configuration with that argument switched off.", names, reason))
	return nil
}

func (o *Instance) refuseCollision(names string) error {
	_, reason := o.disposalOf(o.State)
	return fmt.Errorf("%s %s has the same %s and differs in %s, which cannot be changed. Destroy would not delete it, because %s, so the new "+
		"object could not be made. Match the configuration to it, or choose another %[3]s", o.TypeName(), o.ImportID(o.State), o.Decl.Lookup.Attribute, names, reason)
}

func (o *Instance) collides(planned tree.Value) bool {
	if !o.deletes() {
		return false
	}
	if o.Decl.Lookup != nil {
		return hasName(o.Decl.Lookup, o.State, planned.At(o.Decl.Lookup.Attribute).Text) && tree.SameScope(o.Root, planned, o.State)
	}
	return o.idPath() != "" && o.Root.Find(o.idPath()).Mode != decl.Computed && o.joinedID(o.State) == o.joinedID(planned)
}

// nameOf is the same for objects that a unique lookup would take for one another, and otherwise empty.
func (t *ResourceType) nameOf(values tree.Value) string {
	if t.Decl.Lookup == nil || !t.Decl.Lookup.Unique || !values.At(t.Decl.Lookup.Attribute).Known() {
		return ""
	}
	parts := []string{t.Decl.Name, "named", values.At(t.Decl.Lookup.Attribute).Text}
	if t.Decl.Lookup.IgnoreCase {
		parts[2] = strings.ToLower(parts[2])
	}
	if t.Decl.List != nil {
		for _, param := range t.Decl.List.Params {
			if t.needsToList(param) {
				parts = append(parts, values.At(param.Attribute).Text)
			}
		}
	}
	return strings.Join(parts, " ")
}

// noteEntry runs after a refresh, which alone can leave a mark on a deposed entry.
func (o *Instance) noteEntry(ctx context.Context) {
	if typed := o.address(o.asTyped(o.State)); typed != o.address(o.State) {
		o.Session.ledger.edit(typed, func(r *record) { r.respelt = new(o.PrivateStateOf(o.State, o.Private)) })
	}
	if how, _ := o.disposalOf(o.State); how != deleteObject && o.nameOf(o.State) != "" {
		o.Session.ledger.leaveBehind(o.nameOf(o.State), o.State)
	}
	if o.Decl.Lifecycle.Adopt && o.State.Fields[adoptFlag].IsTrue() {
		_ = transport.Sleep(ctx, o.Session.ledger.remainingWait(transport.Pace.Twins)) // if it is cut short, notePlanned still guards the object
	}
	o.Private.Superseded = o.Session.ledger.get(o.address(o.State)).adoptedAt > o.Private.AdoptedAt
}

// PrivateStateOfPlan is for a plan that starts with none. The CLI plans the successor of a tainted
// object from nothing, and destroys that object with this plan's private state.
func (o *Instance) PrivateStateOfPlan(config tree.Value) PrivateState {
	if o.Session != nil && o.State.Null() && o.Addressed(config) {
		if respelt := o.Session.ledger.get(o.address(config)).respelt; respelt != nil {
			return *respelt
		}
	}
	private := o.Private
	private.Successor = o.State.Null()
	return private
}

func (o *Instance) PlanDestroy() error {
	if how, _ := o.disposalOf(o.WithDefaults(o.State)); how == forgetObject || o.Session == nil || o.State.Null() || o.Private.Superseded {
		return nil
	}
	o.warnOfDeletion(o.WithDefaults(o.State))
	return o.notePlanned(true)
}

func (o *Instance) notePlanned(destroys bool) error {
	if !o.Session.ledger.notePlan(o.address(o.State), destroys) {
		return nil
	}
	return fmt.Errorf("two entries of the state stand for %s %s, and destroying one would take the object from the other. One may be a deposed "+
		"entry that a failed apply left. Remove the unwanted one with terraform state rm. That removes a deposed entry together with "+
		"the current one, so then import the object again:\n\n  %s", o.TypeName(), o.ImportID(o.State), o.importCommand(o.State))
}
