package build_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// testedApart are the keys that act on other inputs or outputs than the survey has, with the test of each.
var testedApart = map[string]string{
	"File.spec": "TestCases/spec-keys", "Spec.file": "TestCases/spec-keys", "Spec.patches": "TestCases/spec-keys",
	"Spec.envelopes": "generate.TestEnvelopes", "Spec.allow_refs": "TestCases/spec-keys", "Options.provider_code_spec": "generate.TestGolden",
	"Attributes.keep": "cli.TestEachRemedy", "NamedSchema.keep": "cli.TestEachRemedy",
	"Spec.source": "cli.TestUpdate", "Source.url": "cli.TestUpdate", "Source.git": "cli.TestUpdate", "Source.ref": "cli.TestUpdate", "Source.path": "cli.TestUpdate",
	"API.spec":     "e2e.TestSeveralAPIs",
	"File.version": "TestCases/hashicorp-only-warns", "Settings.slashes": "faults.TestWire/path-with-slashes",
}

type object = map[string]any

// The verdicts on a key in one place, from the worst to the best.
const (
	ignored = iota
	refused
	warned
	effective
)

var verdictNames = [...]string{ignored: "ignored", refused: "refused", warned: "warned of", effective: "in effect"}

// survey tries every key in every place of one valid mapping.
type survey struct {
	*testing.T
	spec     *api.Spec
	document object
	// samples has the values to try for each key, which is named TYPE.KEY.
	samples  map[string][]any
	baseline string
	// best has each key's best verdict in any place.
	best  map[string]int
	table strings.Builder
}

// TestEveryKeyInEveryPlace takes each key that testdata/keys/mapping.yaml has out of it, and puts in each that it
// lacks. Either must change the model or give a finding, and each key must have an effect in some place.
func TestEveryKeyInEveryPlace(t *testing.T) {
	spec, err := load.Spec("testdata/depot.yaml", load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := &survey{T: t, spec: spec, best: map[string]int{}}
	readYAML(t, "testdata/keys/mapping.yaml", &s.document)
	readYAML(t, "testdata/keys/samples.yaml", &s.samples)
	var found *diag.List
	s.baseline, found = s.build()
	if found.Err() != nil || found.Warnings() != nil {
		t.Fatalf("the mapping to start from has findings: %v %v", found.Err(), found.Warnings())
	}
	s.visit(reflect.TypeFor[mapping.File](), s.document, "")
	for _, name := range allKeys(reflect.TypeFor[mapping.File](), map[reflect.Type]bool{}) {
		if s.best[name] != effective && testedApart[name] == "" {
			t.Errorf("no case shows an effect of %s; add it to mapping.yaml or samples.yaml in testdata/keys", name)
		}
	}
	casetest.Compare(t, "testdata/keys/want.txt", s.table.String())
}

func readYAML(t *testing.T, name string, into any) {
	text, err := os.ReadFile(name)
	if err == nil {
		err = yaml.Unmarshal(text, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (s *survey) build() (string, *diag.List) {
	text, err := json.MarshalIndent(s.document, "", " ")
	if err != nil {
		s.Fatal(err)
	}
	found := &diag.List{}
	provider := build.Provider(model.Inputs{Spec: s.spec}, mapping.Parse("mapping.json", text, found), found)
	if found.Err() != nil {
		return "", found
	}
	return printed(reflect.ValueOf(provider), ""), found
}

// verdict is on the document as it is now.
func (s *survey) verdict() int {
	result, found := s.build()
	errs, _ := errors.AsType[diag.Errors](found.Err())
	for _, finding := range append(errs, found.Warnings()...) {
		if finding.Pos.Line == 0 {
			s.Errorf("this has no position: %s", finding)
		}
	}
	switch {
	case found.Err() != nil:
		return refused
	case found.Warnings() != nil:
		return warned
	case result != s.baseline:
		return effective
	}
	return ignored
}

func (s *survey) try(holder object, key, name string) int {
	if value, given := holder[key]; given {
		delete(holder, key)
		defer func() { holder[key] = value }()
		if s.verdict() == ignored {
			return ignored
		}
		return effective
	}
	defer delete(holder, key)
	best := ignored
	for _, sample := range s.samples[name] {
		holder[key] = sample
		best = max(best, s.verdict())
	}
	return best
}

func (s *survey) visit(t reflect.Type, value any, place string) {
	holder, isObject := value.(object)
	t = pointedAt(t)
	_, isList := value.([]any)
	switch {
	case strings.HasPrefix(t.Name(), "Many[") && !isList:
		s.visit(t.Elem(), value, place)
	case t.Kind() == reflect.Slice && isObject:
		for _, name := range slices.Sorted(maps.Keys(holder)) {
			s.visit(t.Elem().Field(1).Type, holder[name], place+"."+name)
		}
	case t.Kind() == reflect.Slice:
		for i, item := range value.([]any) {
			s.visit(t.Elem(), item, fmt.Sprintf("%s[%d]", place, i))
		}
	case isObject && keysOf(t) != nil:
		s.visitKeys(t, holder, place)
	}
}

func (s *survey) visitKeys(t reflect.Type, holder object, place string) {
	var byVerdict [len(verdictNames)][]string
	for _, k := range keysOf(t) {
		if testedApart[k.name] != "" {
			continue
		}
		verdict := s.try(holder, k.key, k.name)
		if _, opened := holder[k.key].(object); opened && verdict == ignored {
			s.best[k.name] = effective // an empty map is judged by the keys that are tried in it
			continue
		}
		s.best[k.name] = max(s.best[k.name], verdict)
		byVerdict[verdict] = append(byVerdict[verdict], k.key)
	}
	if byVerdict[ignored] != nil {
		s.Errorf("%s accepts and ignores %v, or samples.yaml has no value for it that matters there", place, byVerdict[ignored])
	}
	fmt.Fprintln(&s.table, "mapping"+place)
	for verdict, keys := range slices.Backward(byVerdict[:]) {
		if keys != nil {
			fmt.Fprintf(&s.table, "  %s: %s\n", verdictNames[verdict], strings.Join(keys, " "))
		}
	}
	for _, k := range keysOf(t) {
		if value, given := holder[k.key]; given {
			s.visit(k.holds, value, place+"."+k.key)
		}
	}
}

// keyField is a key, named after the type that declares it.
type keyField struct {
	key, name string
	holds     reflect.Type
}

func keysOf(t reflect.Type) []keyField {
	if t.Kind() != reflect.Struct {
		return nil
	}
	var keys []keyField
	for field := range t.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("key"), ","); key != "" {
			keys = append(keys, keyField{key, t.Name() + "." + key, field.Type})
		} else if field.Anonymous {
			keys = append(keys, keysOf(field.Type)...)
		}
	}
	return keys
}

func pointedAt(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func allKeys(t reflect.Type, seen map[reflect.Type]bool) []string {
	t = pointedAt(t)
	if seen[t] {
		return nil
	}
	seen[t] = true
	var names []string
	switch {
	case t.Kind() == reflect.Slice:
		return allKeys(t.Elem(), seen)
	case strings.HasPrefix(t.Name(), "Entry["):
		return allKeys(t.Field(1).Type, seen)
	}
	for _, k := range keysOf(t) {
		names = append(append(names, k.name), allKeys(k.holds, seen)...)
	}
	return names
}
