package attributes

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const ruleForms = "a rule is one of exactly_one_of, at_most_one_of, at_least_one_of and ascending, with two or more paths, selects with cases, or when with needs; write it so"

func (s *Scope) BuildRules(mapped []mapping.Rule) []model.Rule {
	rules := s.FileRules
	for _, m := range mapped {
		given := slices.Concat(s.pathRules(m), s.selectingRules(m), s.needingRules(m))
		if len(given) != 1 {
			s.Found.Errorf(m.Pos, ruleForms)
		} else if isPartial(m) {
			s.Lenient(m.Pos, ruleForms)
		}
		rules = append(rules, given...)
	}
	s.mappedRules = rules
	return rules
}

// isDemanded reports an object that no configuration can leave out, since it holds all of an at_least_one_of.
func (s *Scope) isDemanded(object *model.Attribute) bool {
	outside := func(ref model.Ref) bool {
		return ref.Attribute == nil || !slices.Contains(ref.Ancestors((*model.Attribute).Holder), object)
	}
	return slices.ContainsFunc(s.mappedRules, func(rule model.Rule) bool {
		return rule.Kind == decl.AtLeastOneOf && !slices.ContainsFunc(rule.Attributes, outside)
	})
}

// isPartial reports whether a rule has a key that is too little to make a constraint.
func isPartial(m mapping.Rule) bool {
	return len(m.ExactlyOneOf) == 1 || len(m.AtMostOneOf) == 1 || len(m.AtLeastOneOf) == 1 || len(m.Ascending) == 1 || m.Selects.Given() != (len(m.Cases) > 0) ||
		(m.When.Pos.Line > 0) != (m.Needs.Pos.Line > 0)
}

func (s *Scope) pathRules(m mapping.Rule) []model.Rule {
	var rules []model.Rule
	for _, form := range []struct {
		kind  decl.RuleKind
		paths []mapping.Text
		find  func(mapping.Text) model.Ref
	}{
		{decl.ExactlyOneOf, m.ExactlyOneOf, s.ruleRef}, {decl.AtMostOneOf, m.AtMostOneOf, s.ruleRef},
		{decl.AtLeastOneOf, m.AtLeastOneOf, s.ruleRef}, {decl.Ascending, m.Ascending, s.numberRef},
	} {
		if len(form.paths) > 1 {
			rules = append(rules, model.Rule{Rule: decl.Rule{Kind: form.kind}, Attributes: Refs(form.paths, form.find)})
		}
	}
	return rules
}

func (s *Scope) selectingRules(m mapping.Rule) []model.Rule {
	if !m.Selects.Given() || len(m.Cases) == 0 {
		return nil
	}
	selector := s.ScalarRef(m.Selects)
	s.checkConstrained(selector, m.Selects)
	rule := model.Rule{Rule: decl.Rule{Kind: decl.Selects}, Attributes: []model.Ref{selector}, Cases: map[string]model.Ref{}}
	for _, c := range m.Cases {
		rule.Cases[c.Key.Value] = s.ruleRef(c.Value)
		if selector.Attribute != nil {
			s.CheckValues(selector.Source, selector.Limits.OneOf, []mapping.Text{c.Key})
		}
	}
	return []model.Rule{rule}
}

func (s *Scope) needingRules(m mapping.Rule) []model.Rule {
	rule := model.Rule{Rule: decl.Rule{Kind: decl.Needs}, When: s.Conditions(m.When), Needs: s.Conditions(m.Needs)}
	if rule.When == nil || rule.Needs == nil {
		return nil
	}
	for _, c := range slices.Concat(rule.When, rule.Needs) {
		if rule.Attributes = append(rule.Attributes, c.Attribute); c.Attribute.Attribute != nil {
			s.checkConstrained(c.Attribute, mapping.Text{Value: c.Attribute.Source, Pos: m.Pos})
		}
	}
	return []model.Rule{rule}
}

func (s *Scope) ruleRef(path mapping.Text) model.Ref {
	ref := s.Ref(path)
	s.checkConstrained(ref, path)
	return ref
}

// numberRef takes a string too, since APIs give large numbers as text.
func (s *Scope) numberRef(path mapping.Text) model.Ref {
	ref := s.ruleRef(path)
	if ref.Attribute != nil && (!ref.Type.Scalar() || ref.Type == decl.Bool) {
		s.Lenient(path.Pos, "%s is no number, so it has no order; remove it from the rule", path.Value)
	}
	return ref
}

func (s *Scope) checkConstrained(ref model.Ref, path mapping.Text) {
	s.RefuseUnless(ref.Attribute == nil || ref.Settable(), path.Pos, "%s is computed, and a rule constrains what users set; remove it from the rule", path.Value)
}

func (s *Scope) Conditions(given mapping.When) (all []model.Condition) {
	if given.Property.Given() {
		return []model.Condition{{Attribute: s.Ref(given.Property)}}
	}
	for _, entry := range given.Values {
		if len(entry.Value) == 0 {
			all = append(all, model.Condition{Condition: decl.Condition{Values: []string{""}}, Attribute: s.Ref(entry.Key)})
			continue
		}
		c := model.Condition{Condition: decl.Condition{Values: mapping.Values(entry.Value)}, Attribute: s.ScalarRef(entry.Key)}
		if c.Attribute.Attribute != nil {
			s.CheckValues(entry.Key.Value, possibleValues(c.Attribute.Attribute), entry.Value)
		}
		all = append(all, c)
	}
	return all
}

// possibleValues is nil if the attribute can have any.
func possibleValues(a *model.Attribute) []string {
	if a.Type == decl.Bool {
		return []string{"true", "false"}
	}
	return a.Limits.OneOf
}
