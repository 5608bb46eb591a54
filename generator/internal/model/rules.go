package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const ruleForms = "a rule is one of exactly_one_of, at_most_one_of, at_least_one_of and ascending, with two or more paths, or selects with cases; write it so"

func (s *scope) rules(mapped []mapping.Rule) []Rule {
	rules := s.fileRules
	for _, m := range mapped {
		given := append(s.pathRules(m), s.selectingRules(m)...)
		if len(given) != 1 {
			s.found.Errorf(m.Pos, ruleForms)
		} else if isPartial(m) {
			s.lenient(m.Pos, ruleForms)
		}
		rules = append(rules, given...)
	}
	s.mappedRules = rules
	return rules
}

// isDemanded reports an object that no configuration can leave out, since it holds all of an at_least_one_of.
func (s *scope) isDemanded(object *Attribute) bool {
	outside := func(ref Ref) bool {
		return ref.Attribute == nil || !slices.Contains(ref.ancestors((*Attribute).holder), object)
	}
	return slices.ContainsFunc(s.mappedRules, func(rule Rule) bool {
		return rule.Kind == decl.AtLeastOneOf && !slices.ContainsFunc(rule.Attributes, outside)
	})
}

// isPartial reports whether a rule has a key that is too little to make a constraint.
func isPartial(m mapping.Rule) bool {
	return len(m.ExactlyOneOf) == 1 || len(m.AtMostOneOf) == 1 || len(m.AtLeastOneOf) == 1 || len(m.Ascending) == 1 || m.Selects.Given() != (len(m.Cases) > 0)
}

func (s *scope) pathRules(m mapping.Rule) []Rule {
	var rules []Rule
	for _, form := range []struct {
		kind  decl.RuleKind
		paths []mapping.Text
		find  func(mapping.Text) Ref
	}{
		{decl.ExactlyOneOf, m.ExactlyOneOf, s.ruleRef}, {decl.AtMostOneOf, m.AtMostOneOf, s.ruleRef},
		{decl.AtLeastOneOf, m.AtLeastOneOf, s.ruleRef}, {decl.Ascending, m.Ascending, s.numberRef},
	} {
		if len(form.paths) > 1 {
			rules = append(rules, Rule{Rule: decl.Rule{Kind: form.kind}, Attributes: refs(form.paths, form.find)})
		}
	}
	return rules
}

func (s *scope) selectingRules(m mapping.Rule) []Rule {
	if !m.Selects.Given() || len(m.Cases) == 0 {
		return nil
	}
	selector := s.scalarRef(m.Selects)
	s.checkConstrained(selector, m.Selects)
	rule := Rule{Rule: decl.Rule{Kind: decl.Selects}, Attributes: []Ref{selector}, Cases: map[string]Ref{}}
	for _, c := range m.Cases {
		rule.Cases[c.Key.Value] = s.ruleRef(c.Value)
		if selector.Attribute != nil {
			s.checkValues(selector.source, selector.Limits.OneOf, []mapping.Text{c.Key})
		}
	}
	return []Rule{rule}
}

func (s *scope) ruleRef(path mapping.Text) Ref {
	ref := s.ref(path)
	s.checkConstrained(ref, path)
	return ref
}

// numberRef takes a string too, since APIs give large numbers as text.
func (s *scope) numberRef(path mapping.Text) Ref {
	ref := s.ruleRef(path)
	if ref.Attribute != nil && (!ref.Type.Scalar() || ref.Type == decl.Bool) {
		s.lenient(path.Pos, "%s is no number, so it has no order; remove it from the rule", path.Value)
	}
	return ref
}

func (s *scope) checkConstrained(ref Ref, path mapping.Text) {
	s.refuseUnless(ref.Attribute == nil || ref.settable(), path.Pos, "%s is computed, and a rule constrains what users set; remove it from the rule", path.Value)
}
