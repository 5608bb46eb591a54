package verify

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file finds the computed values that updates leave alone, so that plans keep them known and nothing that refers to them is replaced.

// fleeting matches the names of what changes with time, with use or with every write.
var fleeting = regexp.MustCompile(`(^|_)(count|num|total|usage|used|last|latest|next|version|revision|etag|generation|status|state|phase|health|updated|modified|time|timestamp|at|date)(_|$)`)

// lasting is what single updates have shown of one resource.
type lasting struct {
	*search
	// updates are outcomes that have each changed the arguments that they added, and varied has those arguments.
	updates []outcome
	varied  map[string]bool
	// partly has the enums of which some value was not tried.
	partly []string
}

func (s *search) lastingValues(ctx context.Context) []remedy {
	l, paths := lasting{search: s, varied: map[string]bool{}}, s.leaves(false)
	if s.mapped.Update == nil || l.settings(s.mapped.Attributes, true) == nil || !l.vary(ctx, paths) {
		return nil
	}
	if !slices.ContainsFunc(l.settings(s.mapped.Attributes, true), func(setting [3]string) bool { return setting[1] != "stable" }) {
		return l.advice()
	}
	// Something has changed, so one argument after another tells with which.
	l.updates, l.varied = nil, map[string]bool{}
	for _, path := range paths {
		if s.renew(ctx).refused() || !l.vary(ctx, []string{path}) {
			return nil
		}
	}
	return l.advice()
}

func (l *lasting) advice() []remedy {
	return l.joined("Updates of the other arguments leave these as they are, so plans keep them known.", l.settings(l.mapped.Attributes, false))
}

// vary gives arguments two values, and an enum each of its own. One that cannot have them all counts as not varied.
func (l *lasting) vary(ctx context.Context, paths []string) bool {
	if !l.update(ctx, draft{added: paths, seed: 1}) || !l.update(ctx, draft{added: paths, seed: 2}) {
		return false
	}
	for _, a := range l.within(paths) {
		values := literals(a.Attribute, a.Limits.OneOf)
		if len(values) > mostChoices || len(values) > 2 && slices.ContainsFunc(values, func(value string) bool {
			return !l.update(ctx, draft{added: paths, seed: 2, given: map[string]string{a.path: value}})
		}) {
			l.partly = append(l.partly, a.path)
		}
	}
	return true
}

// update reports whether the server has taken it.
func (l *lasting) update(ctx context.Context, d draft) bool {
	o := l.try(ctx, d)
	for _, a := range l.within(d.added) {
		l.varied[a.path] = l.varied[a.path] || o.kept(a) || !a.returned && o.after.sets(a)
	}
	l.updates = append(l.updates, o)
	return !o.refused() && o.after.known
}

// settings has a line for each outermost computed value that some update leaves alone. With onlySeen, it goes only by
// the updates that were made, and has a line for every value.
func (l *lasting) settings(attributes []*model.Attribute, onlySeen bool) (all [][3]string) {
	for _, a := range attributes {
		if !l.isOpen(a) {
			continue
		}
		causes := l.causesOf(a, onlySeen)
		switch {
		case a.Input() || a.Loose || a.Type == decl.Object && (isFleeting(a) || l.causesOf(a, true) != nil):
			all = append(all, l.settings(a.Attributes, onlySeen)...)
		case isFleeting(a) || slices.Contains(l.mapped.Identity, model.Ref{Attribute: a}) || a.Type == decl.Bool:
		case causes == nil:
			all = append(all, [3]string{a.Path(), "stable", "true"})
		case onlySeen || len(causes) < len(l.changeable()):
			all = append(all, [3]string{a.Path(), "changes_with", "[" + strings.Join(causes, ", ") + "]"})
		}
	}
	return all
}

// isOpen holds for a value that a new object has, and of which the mapping says nothing yet.
func (l *lasting) isOpen(a *model.Attribute) bool {
	return !a.Stable && a.ChangesWith == nil && !a.Unread && len(a.ReadPath()) > 0 && !isZero(jsonv.Find(l.fresh.object, a.ReadPath()))
}

func isFleeting(a *model.Attribute) bool {
	isOwn := fleeting.MatchString(a.Name) && !shape.CreationStamp(a.Source) || shape.ChangeStamp(a.Source)
	return isOwn || slices.ContainsFunc(a.Members(), isFleeting)
}

// changeable lists the attributes at the top whose change makes an update.
func (l *lasting) changeable() []*model.Attribute {
	return slices.DeleteFunc(slices.Clone(l.mapped.Attributes), func(a *model.Attribute) bool {
		return !a.Input() || !a.Trigger && !updatable(l.resource.Attributes.Find(a.Name))
	})
}

// causesOf names the arguments with which a value has changed. One that no update has varied might be a cause too.
func (l *lasting) causesOf(a *model.Attribute, onlySeen bool) (names []string) {
	for _, top := range l.changeable() {
		isCause := slices.ContainsFunc(l.updates, func(o outcome) bool {
			return !o.refused() && among(o.added...)(top.Name, nil) && !same(jsonv.Find(o.before.object, a.ReadPath()), jsonv.Find(o.after.object, a.ReadPath()))
		})
		inside := slices.DeleteFunc(l.within([]string{top.Name}), func(other *argument) bool { return !updatable(other.Attribute) })
		isUntried := len(inside) == 0 || slices.ContainsFunc(inside, func(other *argument) bool { return !l.varied[other.path] || slices.Contains(l.partly, other.path) })
		if isCause || isUntried && !onlySeen {
			names = append(names, amend.Quote(l.property(top.Name)))
		}
	}
	return names
}
