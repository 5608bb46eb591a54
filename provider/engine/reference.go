package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var uuidPattern = regexp.MustCompile(`^(?i:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)

func (r *Reference) isID(text string) bool {
	if r.IDPattern == "" {
		return uuidPattern.MatchString(text)
	}
	matched, _ := regexp.MatchString(r.IDPattern, text) // the generator has compiled it
	return matched
}

// resolved gives each reference by name the id that it stands for.
func (o *instance) resolved(ctx context.Context, planned value) (value, error) {
	var failures []error
	result := rewrite(o.root, planned, "", func(n *node, v value, at place) value {
		if n.Reference != nil && v.known() && v.referent == "" && !n.Reference.isID(v.text) {
			var err error
			if v.referent, err = o.resolve(ctx, n, planned, v.text); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", at, err))
			}
		}
		return v
	})
	return result, errors.Join(failures...)
}

// resolve looks for the target among those that the referring object's own attributes lead to.
func (o *instance) resolve(ctx context.Context, n *node, values value, text string) (string, error) {
	if n.Reference.isID(text) {
		return text, nil
	}
	target := o.other(o.provider.resource(n.Reference.Resource))
	found, err := target.named(ctx, values, text)
	switch {
	case err != nil:
		return "", err
	case len(found) == 1:
		return found[0].at(target.idPath()).text, nil
	case len(found) > 1:
		return "", fmt.Errorf("several objects of %s have that name; use the id of one: %s", target.typeName(), target.candidates(found))
	}
	all, err := target.search(ctx, values, "")
	if err != nil || len(all) == 0 {
		return "", fmt.Errorf("no %s has that name; create it first, or use its id", target.typeName())
	}
	return "", fmt.Errorf("no %s has that name; use one of: %s", target.typeName(), target.candidates(all))
}

func (t *resourceType) candidates(objects []value) string {
	const mostShown = 20
	var names []string
	for _, found := range objects[:min(len(objects), mostShown)] {
		names = append(names, fmt.Sprintf("%s (%s)", found.at(t.decl.Lookup.Attribute).text, found.at(t.idPath()).text))
	}
	if len(objects) > mostShown {
		names = append(names, fmt.Sprintf("and %d more", len(objects)-mostShown))
	}
	return strings.Join(names, ", ")
}

// planner makes one that sees through a swap of a name for its id. A name that
// cannot be resolved yet counts as a change; the apply reports why.
func (o *instance) planner(ctx context.Context, values value) *planner {
	p := &planner{imported: o.memory.Imported}
	if o.session == nil || o.session.unusable != nil {
		return p
	}
	p.sameReferent = func(n *node, config, prior value) (string, bool) {
		id, err := o.resolve(ctx, n, values, config.text)
		if err != nil || !strings.EqualFold(id, prior.referent) && !strings.EqualFold(id, prior.text) {
			return "", false
		}
		if n.Reference.isID(config.text) {
			id = ""
		}
		return id, true
	}
	return p
}
