package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

func (o *instance) planner() planner {
	return planner{imported: o.memory.Imported, tracksSecrets: o.memory.TracksSecrets}
}

// plan makes the plan for a configuration, and says now what would go wrong at apply.
func (o *instance) plan(ctx context.Context, config value) (change, error) {
	p := o.planner()
	var failures []error
	if o.session != nil {
		o.session.secrets.addAll(o.root, config)
		p.sameReferent = func(n *node, name, prior value, at place) (string, bool) {
			id, same, err := o.sameReferent(ctx, n, config, name, prior, at)
			// Without a usable provider block nothing can be looked up, which only a replacement has to fear.
			if o.session.unusable == nil || n.replaces {
				failures = append(failures, err)
			}
			return id, same
		}
	}
	plan := p.plan(o.root, config, o.state)
	if err := errors.Join(append(failures, o.reviewEntry(config, plan))...); err != nil || len(plan.replace) > 0 {
		return plan, err
	}
	o.warnOfPlan(plan)
	if o.session == nil || o.session.unusable != nil || o.state.known() && !plan.writes {
		return plan, nil
	}
	if o.state.known() {
		return plan, o.check(ctx, plan.planned, OnUpdate)
	}
	return plan, o.check(ctx, plan.planned, OnCreate)
}

func (o *instance) warnOfPlan(plan change) {
	warn := func(places []place, summary, detail string) {
		if len(places) > 0 {
			o.warn(summary, fmt.Sprintf(detail, listPlaces(places)))
		}
	}
	warn(plan.stuck, "The API cannot clear some values", "%s can be set only at creation, so the object keeps its value. "+
		"To be rid of it, replace the object with -replace.")
	warn(plan.trusted, "Some values are taken on trust", "The import found no value for %s, which can be set only at creation. The "+
		"configured one goes into state, and is not sent. If the object was made without it, replace it with -replace.")
	warn(plan.surplus, "The object has more members than are configured", "The import found further members in %s, which can be set only "+
		"at creation. They are taken for the API's own, and stay. To be rid of them, replace the object with -replace.")
	if identical(o.root, plan.planned, o.state) {
		warn(plan.unsent, "Some write-only values have not been sent", "The API has never been sent %[1]s. To send it, give %[1]s_version a new value.")
	}
}

// reviewEntry checks a plan against the other entries that stand for the same object.
func (o *instance) reviewEntry(config value, plan change) error {
	switch {
	case o.session == nil:
		return nil
	case len(plan.replace) > 0:
		return o.reviewReplacement(plan)
	case o.state.known():
		return o.notePlanned(false)
	}
	// Terraform plans for a tainted entry as if it were not there.
	old := &instance{resourceType: o.resourceType, session: o.session, state: o.session.ledger.leftBehind(o.nameOf(config))}
	if !old.state.known() || !sameScope(o.root, config, old.state) {
		return nil
	}
	if replace := (planner{}).plan(o.root, config, old.state).replace; len(replace) > 0 {
		return old.refuseCollision(strings.Join(replace, ", "))
	}
	return nil
}

func (o *instance) reviewReplacement(plan change) error {
	names := strings.Join(plan.replace, ", ")
	if reason := o.decl.Lifecycle.NeverReplace; reason != "" {
		return fmt.Errorf("%s cannot be changed after creation. %s", names, asSentence(reason))
	}
	how, reason := o.disposalOf(o.state)
	switch {
	case how == deleteObject || !o.collides(plan.planned):
		return o.planDestroy()
	case o.decl.Lookup != nil && o.decl.Lookup.Unique:
		return o.refuseCollision(names)
	}
	o.warn("The replacement will meet the object that it leaves behind", fmt.Sprintf("Changing %s replaces this object, but the old "+
		"one is not deleted, because %s. The new one has the same name, so the API may refuse it, and it cannot adopt the old one. "+
		"Change the name too, or first apply the configuration with that argument switched off.", names, reason))
	return nil
}

func (o *instance) refuseCollision(names string) error {
	_, reason := o.disposalOf(o.state)
	return fmt.Errorf("%s %s has the same %s and differs in %s, which cannot be changed. Destroy would not delete it, because %s, so the new "+
		"object could not be made. Match the configuration to it, or choose another %[3]s", o.typeName(), o.importID(o.state), o.decl.Lookup.Attribute, names, reason)
}

func (o *instance) collides(planned value) bool {
	if !o.deletes() {
		return false
	}
	if o.decl.Lookup != nil {
		return o.decl.Lookup.matches(o.state, planned.at(o.decl.Lookup.Attribute).text) && sameScope(o.root, planned, o.state)
	}
	return o.idPath() != "" && o.root.find(o.idPath()).Mode != Computed && o.importID(o.state) == o.importID(planned)
}

// nameOf is the same for objects that a unique lookup would take for one another, and otherwise empty.
func (t *resourceType) nameOf(values value) string {
	if t.decl.Lookup == nil || !t.decl.Lookup.Unique || !values.at(t.decl.Lookup.Attribute).known() {
		return ""
	}
	parts := []string{t.decl.Name, "named", values.at(t.decl.Lookup.Attribute).text}
	if t.decl.Lookup.IgnoreCase {
		parts[2] = strings.ToLower(parts[2])
	}
	if t.decl.List != nil {
		for _, param := range t.decl.List.Params {
			if t.needsToList(param) {
				parts = append(parts, values.at(param.Attribute).text)
			}
		}
	}
	return strings.Join(parts, " ")
}

// noteEntry runs after a refresh, which alone can leave a mark on a deposed entry.
func (o *instance) noteEntry(ctx context.Context) {
	if how, _ := o.disposalOf(o.state); how != deleteObject && o.nameOf(o.state) != "" {
		o.session.ledger.leaveBehind(o.nameOf(o.state), o.state)
	}
	if o.decl.Lifecycle.Adopt && o.state.fields[adoptFlag].isTrue() {
		_ = sleep(ctx, o.session.ledger.remainingWait(pace.twins)) // if it is cut short, notePlanned still guards the object
	}
	o.memory.Superseded = o.session.ledger.get(o.address(o.state)).adoptedAt > o.memory.AdoptedAt
}

func (o *instance) planDestroy() error {
	if how, _ := o.disposalOf(o.withDefaults(o.state)); how == forgetObject || o.session == nil || o.state.null() || o.memory.Superseded {
		return nil
	}
	return o.notePlanned(true)
}

func (o *instance) notePlanned(destroys bool) error {
	if !o.session.ledger.notePlan(o.address(o.state), destroys) {
		return nil
	}
	return fmt.Errorf("two entries of the state stand for %s %s, and destroying one would take the object from the other. One may be a deposed "+
		"entry that a failed apply left. Remove the unwanted one with terraform state rm. That removes a deposed entry together with "+
		"the current one, so then import the object again:\n\n  %s", o.typeName(), o.importID(o.state), o.importCommand(o.state))
}
