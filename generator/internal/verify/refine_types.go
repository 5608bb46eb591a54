package verify

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// This file finds which arguments go with which value of a type, so that plans refuse the others.

var (
	selectorWords = strings.Fields("type kind mode protocol provider engine driver backend strategy")
	// inapplicable finds a refusal of an argument as such, which no other value would meet.
	inapplicable = regexp.MustCompile(`(?i)\bonly\b|not (be )?(allowed|supported|applicable|permitted|valid for|set|used|available)|cannot (be set|be used|have)|does not (apply|take|support|accept|use)|unexpected|unsupported|unknown|forbidden`)
)

// typed is what the objects of one type have shown.
type typed struct {
	literal string
	// needs has the arguments without which there is none, and lacks those that it does not take.
	needs, lacks []string
}

// namedType is for a refusal that speaks of the object's type. The rules then tell verify too which options to give.
func (s *search) namedType(ctx context.Context, y *symptom) []remedy {
	speaksOfType := slices.ContainsFunc(s.judge.arguments, func(a *argument) bool {
		return a.Attribute == a.top && shape.EndsIn(a.Name, selectorWords) && slices.Contains(y.config.set, a.path) && y.names(a.Wire) &&
			slices.ContainsFunc(a.Limits.OneOf, func(value string) bool { return y.names(value) }) && slices.ContainsFunc(s.optionsBeside(a), func(path string) bool { return s.isNamedBy(y.outcome, path) })
	})
	if s.typesTried || !speaksOfType || !s.resource.Deletes {
		return nil
	}
	found := s.typedOptions(ctx)
	if s.typesTried = true; found == nil {
		return nil
	}
	var edits []amend.Edit
	for _, r := range found {
		edits = append(edits, r.Edits...)
	}
	return []remedy{s.advise("Each type has options of its own: "+y.text, "", edits...)}
}

func (s *search) typedOptions(ctx context.Context) (all []remedy) {
	for _, selector := range s.judge.arguments {
		values := literals(selector.Attribute, selector.Limits.OneOf)
		if s.typesTried || len(values) < 2 || len(values) > mostChoices || selector.Attribute != selector.top || !s.canSelect(selector) || !s.selects(selector) {
			continue
		}
		options := s.optionsBeside(selector)
		var types []typed
		for _, literal := range values {
			if found, works := s.tryType(ctx, selector, literal, options); works {
				types = append(types, found)
			}
		}
		all = append(all, s.typeRules(selector, options, types)...)
	}
	return all
}

func (s *search) selects(a *argument) bool {
	return shape.EndsIn(a.Name, selectorWords) || slices.ContainsFunc(s.remedies, func(r remedy) bool { return len(r.beside) == 1 && r.beside[a.path] != "" })
}

// optionsBeside lists the optional arguments at the top or, where one only groups objects, those objects.
func (s *search) optionsBeside(selector *argument) (paths []string) {
	for _, top := range s.resource.Attributes {
		isGroup := len(top.Attributes) > 1 && !slices.ContainsFunc(top.Attributes, func(a *description.Attribute) bool { return a.Type != description.Object || a.Variant })
		for _, a := range slices.Concat(description.Attributes{top}, top.Attributes) {
			path := top.Name
			if a != top {
				path += "." + a.Name
			}
			if isGroup == (a != top) && a.Mode == description.Optional && !a.Variant && path != selector.path && !isName(s.resource, path) &&
				slices.Contains(s.config(draft{anew: true, added: []string{path}}).set, path) || isGroup == (a != top) && s.isRuledOut(selector, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// isRuledOut holds for an argument that a rule keeps from the minimal object's type.
func (s *search) isRuledOut(selector *argument, path string) bool {
	return slices.ContainsFunc(s.resource.Rules, func(rule description.Rule) bool {
		return rule.When != nil && rule.When[0].Attribute == path && rule.Needs[0].Attribute == selector.path
	})
}

// tryType reports whether an object of the type could be made.
func (s *search) tryType(ctx context.Context, selector *argument, literal string, options []string) (found typed, works bool) {
	create := func(added ...string) outcome {
		added, given := slices.Concat(added, found.needs), map[string]string{selector.path: literal}
		for _, path := range added {
			if s.resource.Attributes.Find(path).Type == description.Bool {
				given[path] = "true" // a false that is dropped shows nothing
			}
		}
		omitted := slices.DeleteFunc(slices.Clone(options), func(path string) bool { return slices.Contains(added, path) })
		return s.try(ctx, draft{anew: true, given: given, added: added, seed: 1, omitted: omitted})
	}
	for o := create(); o.refused(); o = create() {
		isMissed := func(path string) bool { return s.isNamedBy(o, path) && !slices.Contains(found.needs, path) }
		missed := slices.DeleteFunc(slices.Clone(options), func(path string) bool { return !isMissed(path) })
		if len(missed) != 1 { // of several, any one may do
			return found, false
		}
		found.needs = append(found.needs, missed[0])
	}
	found.literal = literal
	together := create(options...)
	for _, path := range options {
		o := together
		if o.refused() {
			o = create(path)
		}
		if o.refused() && !o.hasCrashed() && inapplicable.MatchString(o.prose()) && s.isNamedBy(o, path) || !o.refused() && s.isDropped(o, path) {
			found.lacks = append(found.lacks, path)
		}
	}
	return found, true
}

func (s *search) isNamedBy(o outcome, path string) bool {
	return o.names(s.resource.Attributes.Find(path).Wire) || slices.ContainsFunc(s.within([]string{path}), func(a *argument) bool { return o.names(a.Wire) })
}

// isDropped holds for an option of which the server has kept nothing, though reads would show it.
func (s *search) isDropped(o outcome, path string) bool {
	sent := slices.DeleteFunc(s.within([]string{path}), func(a *argument) bool { return !o.after.sets(a) || !a.returned || a.loose || isZero(o.after.wanted(a)) })
	return len(sent) > 0 && !slices.ContainsFunc(sent, func(a *argument) bool { return o.after.holds(a) || !isZero(o.after.held(a)) })
}

// typeRules allows an option with each type that was not seen to lack it.
func (s *search) typeRules(selector *argument, options []string, types []typed) (all []remedy) {
	add := func(evidence, when, needs string) {
		all = append(all, s.advise(evidence, "", s.appended(fmt.Sprintf("{when: %s, needs: %s}", when, needs), "rules")))
	}
	among := func(values []string) string {
		return fmt.Sprintf("{%s: [%s]}", amend.Quote(s.property(selector.path)), strings.Join(values, ", "))
	}
	for _, path := range options {
		allowed, lacking := literals(selector.Attribute, selector.Limits.OneOf), 0
		var needing []string
		for _, t := range types {
			if slices.Contains(t.lacks, path) {
				allowed, lacking = slices.DeleteFunc(allowed, func(literal string) bool { return literal == t.literal }), lacking+1
			} else if slices.Contains(t.needs, path) {
				needing = append(needing, t.literal)
			}
		}
		if lacking > 0 && lacking < len(types) {
			add(fmt.Sprintf("The server drops or refuses %s beside any other %s.", path, selector.path), amend.Quote(s.property(path)), among(allowed))
		}
		if needing != nil && len(needing) < len(types) && !slices.ContainsFunc(s.resource.Rules, func(rule description.Rule) bool { return rule.Needs != nil && rule.Needs[0].Attribute == path }) {
			add(fmt.Sprintf("The server creates nothing of this %s without %s.", selector.path, path), among(needing), amend.Quote(s.property(path)))
		}
	}
	return all
}
