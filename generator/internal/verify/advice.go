package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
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
	Resource string `json:"-"`
	// Optional marks lines that mend no fault, and only make plans say more. They replace none of the author's.
	Optional bool `json:"-"`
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
	return Advice{Evidence: evidence, Mapping: string(text), Edits: edits, Argument: argument}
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

// property is what the mapping calls an attribute.
func (s *session) property(path string) string {
	return cmp.Or(s.resource.Attributes.Find(path).Property, path)
}

func (s *session) advise(evidence, argument string, edits ...amend.Edit) remedy {
	advice := newAdvice(evidence, argument, edits...)
	advice.Resource = s.resource.Name
	return remedy{Advice: advice}
}

// override takes keys and their values in turn.
func (s *session) override(evidence, path string, settings ...string) remedy {
	var edits []amend.Edit
	for pair := range slices.Chunk(settings, 2) {
		edits = append(edits, s.line(pair[1], "schema", "attributes", "overrides", s.property(path), pair[0]))
	}
	return s.advise(evidence, path, edits...)
}

func (s *session) appended(value string, keys ...string) amend.Edit {
	edit := s.line(value, keys...)
	edit.Append = true
	return edit
}

// examples passes on the values that stood in for invented ones.
func (s *session) examples() (all []Advice) {
	for _, r := range s.remedies {
		isOwn := strings.Contains(shape.Fold(r.value), shape.Fold(s.Label))
		if a := s.resource.Attributes.Find(r.Argument); a != nil && s.mapped != nil && r.value != "" && r.value == s.about(r.Argument).value && !r.local && !isOwn &&
			(!a.Chosen || jsonv.Text(parse(a.Example)) != r.value) {
			all = append(all, s.override(r.Evidence, r.Argument, "example", r.value).Advice)
		}
	}
	return all
}

// IsExample reports advice that changes nothing in the provider.
func (a Advice) IsExample() bool {
	return len(a.Edits) == 1 && shape.Last(a.Edits[0].Path) == "example"
}

func route(op *model.Operation) string { return op.Method + " " + op.Path }

func bodyPath(path []string) string { return amend.Quote(cmp.Or(mapping.JoinPath(path), ".")) }
