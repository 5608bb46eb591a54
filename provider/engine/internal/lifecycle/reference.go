package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func isID(r *decl.Reference, text string) bool {
	if r.IDPattern == "" {
		return tree.UUIDPattern.MatchString(text)
	}
	matched, _ := regexp.MatchString(r.IDPattern, text) // the generator has compiled it
	return matched
}

// resolved gives each reference by name the id that it stands for.
func (o *Instance) resolved(ctx context.Context, planned tree.Value) (tree.Value, error) {
	var failures []error
	result := tree.Rewrite(o.Root, planned, "", func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		if n.Reference != nil && v.Known() && v.Referent == "" && !isID(n.Reference, v.Text) {
			var err error
			if v.Referent, err = o.resolve(ctx, n, planned, v.Text); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", at, err))
			}
		}
		return v
	})
	return result, errors.Join(failures...)
}

// resolve looks for the target among those that the referring object's own attributes lead to.
func (o *Instance) resolve(ctx context.Context, n *tree.Node, values tree.Value, text string) (string, error) {
	if isID(n.Reference, text) {
		return text, nil
	}
	target := o.sibling(o.Provider.resource(n.Reference.Resource))
	found, err := target.lookUp(ctx, values, text)
	switch {
	case err != nil:
		return "", err
	case len(found) == 1 && !found[0].At(target.idPath()).Known():
		return "", fmt.Errorf("the list of %s gives no %s for that name; use the id", target.TypeName(), target.idPath())
	case len(found) == 1:
		return found[0].At(target.idPath()).Text, nil
	case len(found) > 1:
		return "", fmt.Errorf("several objects of %s have that name; use the id of one: %s", target.TypeName(), target.candidates(found))
	}
	all, err := target.search(ctx, values, "")
	if err != nil || len(all) == 0 {
		return "", &unknownNameError{fmt.Sprintf("no %s has that name; create it first, or use its id", target.TypeName())}
	}
	return "", &unknownNameError{fmt.Sprintf("no %s has that name; use one of: %s", target.TypeName(), target.candidates(all))}
}

// unknownNameError is a search that succeeded, and found nothing.
type unknownNameError struct{ text string }

func (e *unknownNameError) Error() string { return e.text }

func (t *ResourceType) candidates(objects []tree.Value) string {
	const mostShown = 20
	var names []string
	for _, found := range objects[:min(len(objects), mostShown)] {
		names = append(names, fmt.Sprintf("%s (%s)", found.At(t.Decl.Lookup.Attribute).Text, found.At(t.idPath()).Text))
	}
	if len(objects) > mostShown {
		names = append(names, fmt.Sprintf("and %d more", len(objects)-mostShown))
	}
	return strings.Join(names, ", ")
}

// sameReferent sees through a swap of a name for its id. A name that nothing has counts as a
// change, since this apply may create its object. A search that fails says nothing either way.
func (o *Instance) sameReferent(ctx context.Context, n *tree.Node, values, config, prior tree.Value, at tree.Place) (id string, same bool, err error) {
	id, err = o.resolve(ctx, n, values, config.Text)
	_, unknownName := errors.AsType[*unknownNameError](err)
	switch {
	case unknownName && n.Replaces:
		o.Warn("The replacement refers to an object that does not exist yet", fmt.Sprintf("%s: %v. Unless this apply creates it, "+
			"the new object cannot be made.", at, err))
		return "", false, nil
	case unknownName || errors.Is(err, errCannotList) && values.HasUnknown():
		return "", false, nil
	case err != nil:
		return "", false, fmt.Errorf("%s: looking up the name: %w", at, err)
	case !strings.EqualFold(id, prior.Referent) && !strings.EqualFold(id, prior.Text):
		return "", false, nil
	case isID(n.Reference, config.Text):
		return "", true, nil
	}
	return id, true, nil
}

// withCurrentReferents puts the id in place of each name that no longer stands for it, so that the plan shows a change.
func (o *Instance) withCurrentReferents(ctx context.Context, state tree.Value) (tree.Value, error) {
	var failures []error
	result := tree.Rewrite(o.Root, state, "", func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		if n.Reference == nil || !v.Known() || v.Referent == "" || isID(n.Reference, v.Text) {
			return v
		}
		holds, err := o.stillNames(ctx, n, state, v, at)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: looking up the name again: %w\n\nTry again later, or configure the id in place of the name "+
				"and apply that with -refresh=false", at, err))
		}
		if holds || err != nil {
			return v
		}
		return tree.ScalarOf(v.Referent).WithMarks(tree.Marks{Configured: v.Configured})
	})
	return result, errors.Join(failures...)
}

func (o *Instance) stillNames(ctx context.Context, n *tree.Node, values, reference tree.Value, at tree.Place) (bool, error) {
	target := o.sibling(o.Provider.resource(n.Reference.Resource))
	target.searches = &o.Session.names
	found, err := target.named(ctx, values, reference.Text)
	if err != nil || len(found) > 0 || !n.Replaces {
		return slices.ContainsFunc(found, func(item tree.Value) bool {
			return strings.EqualFold(item.At(target.idPath()).Text, reference.Referent)
		}), err
	}
	// A replacement would destroy the object, and then find nothing to refer to.
	o.Warn("A name stands for no object", fmt.Sprintf("%s: no %s has that name any more. %s %s still refers to %s, and is replaced once another object has the name.",
		at, target.TypeName(), o.TypeName(), o.ImportID(values), reference.Referent))
	return true, nil
}
