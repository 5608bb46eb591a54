package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Advice is where the server departs from the mapping, and the YAML that mends it.
type Advice struct {
	Evidence string `json:"evidence"`
	Mapping  string `json:"mapping"`
	// Edits are the same lines as changes to the mapping's text.
	Edits []amend.Edit `json:"-"`
	// Argument is the attribute path that the advice is about, if any.
	Argument string `json:"-"`
}

func newAdvice(evidence, argument string, edits ...amend.Edit) Advice {
	shown := slices.Clone(edits)
	for i, edit := range shown {
		shown[i].Path = slices.Clone(edit.Path)
		for depth, key := range edit.Path {
			if index, err := strconv.Atoi(key); err == nil {
				shown[i].Path[depth] = fmt.Sprint("(call ", index+1, ")")
			}
		}
	}
	text, _ := amend.Apply(nil, shown...) // the edits are our own, and an empty text has room for any
	return Advice{evidence, string(text), edits, argument}
}

// line is a change below the resource's entry.
func (s *session) line(value string, keys ...string) amend.Edit {
	return amend.Edit{Path: append([]string{"resources", s.resource.Name}, keys...), Value: value}
}

// callKeys lead to one call of a step, from the resource's entry.
func (s *session) callKeys(step string, first, op *model.Operation) []string {
	if first.Then == nil {
		return []string{step}
	}
	return []string{step, strconv.Itoa(slices.Index(first.Calls(), op))}
}

func (s *session) setting(path, key, value string) amend.Edit {
	return s.line(value, "schema", "attributes", "overrides", s.property(path), key)
}

// property is what the mapping calls an attribute.
func (s *session) property(path string) string {
	return cmp.Or(s.resource.Attributes.Find(path).Property, path)
}

// advise keeps only the first advice for the same lines. The mock shows nothing about a real server, so it gets none.
func (s *session) advise(evidence, argument string, edits ...amend.Edit) {
	advice := newAdvice(evidence, argument, edits...)
	if s.Real && s.mapped != nil && !slices.ContainsFunc(s.advice, func(other Advice) bool { return other.Mapping == advice.Mapping }) {
		s.advice = append(s.advice, advice)
	}
}

func (s *session) override(evidence, path, key, value string) {
	s.advise(evidence, path, s.setting(path, key, value))
}

// adviseOnExamples passes on the values that stood in for invented ones.
func (s *session) adviseOnExamples() {
	examples := s.found.of(s.resource.Name).examples
	for _, path := range slices.Sorted(maps.Keys(examples)) {
		if a := s.resource.Attributes.Find(path); a != nil && jsonv.Text(parse(a.Example)) != examples[path].literal || a != nil && !a.Chosen {
			s.override(examples[path].evidence, path, "example", examples[path].literal)
		}
	}
}

func route(op *model.Operation) string { return op.Method + " " + op.Path }

func bodyPath(path []string) string { return amend.Quote(cmp.Or(mapping.JoinPath(path), ".")) }
