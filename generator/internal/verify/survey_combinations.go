package verify

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// studyCombinations finds the arguments that work alone and not together.
func (s *survey) studyCombinations(ctx context.Context) {
	// A trial's updates have the first two seeds, and its full object the second.
	for _, d := range []draft{{seed: 1}, {seed: 2}, {seed: 2, anew: true}} {
		for d.added = s.optionalNames(d); len(d.added) > 0 && !s.ended; {
			if !s.isBad(s.tryFresh(ctx, d, d.added)) {
				break
			}
			culprits := smallest(nil, d.added, func(names []string) bool { return s.isBad(s.tryFresh(ctx, d, names)) })
			settled := s.size() + len(s.advice)
			aside := s.settle(ctx, d, culprits)
			if s.size()+len(s.advice) == settled {
				return
			}
			d.added = slices.DeleteFunc(d.added, func(name string) bool { return name == aside })
		}
		if len(s.advice) > 0 {
			return
		}
	}
}

// optionalNames lists the attributes of the root that make a difference to a draft.
func (s *survey) optionalNames(d draft) (names []string) {
	bare := s.config(draft{})
	for _, a := range s.resource.Attributes {
		d.added = []string{a.Name}
		if s.config(d).text != bare.text {
			names = append(names, a.Name)
		}
	}
	return names
}

func (s *survey) tryFresh(ctx context.Context, d draft, names []string) outcome {
	d.added = names
	o := s.try(ctx, d)
	s.used = true
	return o
}

func (s *survey) isBad(o outcome) bool { return o.refused() || len(s.notKept(o)) > 0 }

func (s *survey) notKept(o outcome) []*argument {
	return slices.DeleteFunc(slices.Clone(s.judge.arguments), func(a *argument) bool {
		effect := s.effectOn(a, o)
		return effect != ignored && effect != altered || a.loose
	})
}

// smallest narrows candidates, which are bad together with those in kept, to some of which none can be spared.
func smallest(kept, candidates []string, isBad func([]string) bool) []string {
	if len(candidates) == 1 {
		return candidates
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	for _, half := range [][]string{first, second} {
		if isBad(slices.Concat(kept, half)) {
			return smallest(kept, half, isBad)
		}
	}
	ofSecond := smallest(slices.Concat(kept, first), second, isBad)
	return slices.Concat(smallest(slices.Concat(kept, ofSecond), first, isBad), ofSecond)
}

// settle deals with attributes that fail together, and returns one to do without until the mapping has changed.
func (s *survey) settle(ctx context.Context, d draft, culprits []string) (aside string) {
	o := s.tryFresh(ctx, d, culprits)
	notKept := s.notKept(o)
	if !s.isBad(o) {
		return ""
	}
	problem := o.refusal
	if !o.refused() {
		problem = o.fault(notKept[0]).String()
	}
	last := s.resource.Attributes.Find(culprits[len(culprits)-1])
	switch {
	case len(culprits) == 1:
		s.settleAlone(o, last, problem)
	case !o.refused() && s.holdSwitch(ctx, o, problem):
		return ""
	case s.unproven(culprits) != nil:
		return s.settleValue(ctx, o, s.unproven(culprits), problem)
	case len(culprits) == 2 && !o.crashed() && !slices.ContainsFunc(culprits, func(name string) bool { return slices.Contains(s.Minimal.set, name) }):
		s.addRule(fmt.Sprintf("%s and %s each work alone, and not together: %s", culprits[0], last.Name, problem), "at_most_one_of", culprits[0], last.Name)
	default:
		s.leaveOut(last.Name, fmt.Sprintf("it does not work beside %s: %s", strings.Join(culprits[:len(culprits)-1], " and "), problem))
	}
	return last.Name
}

// unproven finds an invented value among the culprits that no read has shown to be a good one. The others may only have made the server look at it.
func (s *survey) unproven(culprits []string) *argument {
	for _, a := range s.judge.arguments {
		isInvented := a.Type != description.Bool && a.Innermost().Limits.OneOf == nil && !a.Chosen && s.examples[a.path].literal == ""
		if a.Attribute == a.top && slices.Contains(culprits, a.path) && isInvented && s.worked[a.path] == "" {
			return a
		}
	}
	return nil
}

func (s *survey) settleValue(ctx context.Context, failed outcome, a *argument, problem string) (aside string) {
	if failed.refused() {
		if found, accepted := s.negotiate(ctx, failed, []*argument{a}, nil); accepted && !s.isBad(found) {
			s.learnFrom(found, failed)
			return ""
		}
	}
	s.leaveOut(a.path, "no value was found that works beside the other arguments: "+problem)
	return a.path
}

// settleAlone is for an attribute that has worked before: with another value, or in an update.
func (s *survey) settleAlone(o outcome, top *description.Attribute, problem string) {
	_, pinned := s.examples[top.Name]
	switch {
	case o.anew && o.refused() && s.worked[top.Name] != "" && updatable(top) && top.SentOnCreate && top.Mode == description.Optional:
		s.override(fmt.Sprintf("The update takes %s, and the create refuses it: %s", top.Name, problem), top.Name, "send", "update")
	case s.worked[top.Name] != "" && !pinned && top.Type != description.Bool && top.Innermost().Type != description.Object:
		s.pin(top.Name, s.worked[top.Name], "The server takes this value, and not every other: "+problem)
	case s.worked[top.Name] == "":
		s.leaveOut(top.Name, "no value was found that works on its own: "+problem)
	}
}

// holdSwitch looks for a switch among the culprits whose other position lets the rest work, and keeps it there.
func (s *survey) holdSwitch(ctx context.Context, o outcome, problem string) bool {
	notKept := s.notKept(o)
	for _, a := range s.judge.arguments {
		if a.Type != description.Bool || !slices.Contains(o.added, a.top.Name) || slices.Contains(notKept, a) || s.examples[a.path].literal != "" {
			continue
		}
		other := strconv.FormatBool(valueAt(o.after.state, a.path) != true)
		if !s.isBad(s.tryFresh(ctx, o.with(a.path, other), o.added)) {
			s.pin(a.path, other, fmt.Sprintf("With %s the other way, %s.", a.path, problem))
			return true
		}
	}
	return false
}
