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
	case len(found) == 1 && !found[0].at(target.idPath()).known():
		return "", fmt.Errorf("the list of %s gives no %s for that name; use the id", target.typeName(), target.idPath())
	case len(found) == 1:
		return found[0].at(target.idPath()).text, nil
	case len(found) > 1:
		return "", fmt.Errorf("several objects of %s have that name; use the id of one: %s", target.typeName(), target.candidates(found))
	}
	all, err := target.search(ctx, values, "")
	if err != nil || len(all) == 0 {
		return "", &unknownNameError{fmt.Sprintf("no %s has that name; create it first, or use its id", target.typeName())}
	}
	return "", &unknownNameError{fmt.Sprintf("no %s has that name; use one of: %s", target.typeName(), target.candidates(all))}
}

// unknownNameError is a search that succeeded, and found nothing.
type unknownNameError struct{ text string }

func (e *unknownNameError) Error() string { return e.text }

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

// sameReferent sees through a swap of a name for its id. A name that nothing has counts as a
// change, since this apply may create its object. A search that fails says nothing either way.
func (o *instance) sameReferent(ctx context.Context, n *node, values, config, prior value, at place) (id string, same bool, err error) {
	id, err = o.resolve(ctx, n, values, config.text)
	_, unknownName := errors.AsType[*unknownNameError](err)
	switch {
	case unknownName && n.replaces:
		o.warn("The replacement refers to an object that does not exist yet", fmt.Sprintf("%s: %v. Unless this apply creates it, "+
			"the new object cannot be made.", at, err))
		return "", false, nil
	case unknownName || errors.Is(err, errCannotList) && values.hasUnknown():
		return "", false, nil
	case err != nil:
		return "", false, fmt.Errorf("%s: looking up the name: %w", at, err)
	case !strings.EqualFold(id, prior.referent) && !strings.EqualFold(id, prior.text):
		return "", false, nil
	case n.Reference.isID(config.text):
		return "", true, nil
	}
	return id, true, nil
}
