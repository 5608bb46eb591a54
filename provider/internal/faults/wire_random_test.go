package faults

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var wireSeed = flag.Uint64("wire.seed", 1, "chooses the operations and values of TestRandomRequests")

// spelling is one way in which a spec can ask for a value to be written.
type spelling struct {
	in, style string
	explode   bool
	// kinds are those of the values that both the standard and the validator allow for it.
	kinds string
}

const anyKind = "string integer boolean array object"

var (
	parameterSpellings = []spelling{
		{"path", "simple", false, anyKind}, {"path", "simple", true, anyKind},
		{"path", "label", false, anyKind}, {"path", "label", true, anyKind},
		{"path", "matrix", false, anyKind}, {"path", "matrix", true, anyKind},
		{"query", "form", false, anyKind}, {"query", "form", true, anyKind},
		{"query", "spaceDelimited", false, "array"}, {"query", "pipeDelimited", false, "array"},
		{"query", "deepObject", true, "object"}, {"query", "json", false, anyKind}, {"query", "reserved", true, "string array"},
		{"header", "simple", false, anyKind}, {"header", "simple", true, anyKind}, {"header", "json", false, "array object"},
		{"cookie", "form", false, anyKind}, {"cookie", "form", true, "string integer boolean"},
	}
	formSpellings = map[string][]spelling{
		"application/x-www-form-urlencoded": {
			{"", "", false, "string integer boolean array"}, {"", "form", true, "string array"}, {"", "form", false, "string array"},
			{"", "spaceDelimited", false, "array"}, {"", "pipeDelimited", false, "array"},
		},
		"multipart/form-data": {{"", "", false, "string array object"}},
	}
)

// randomValue is a value with two schemas: that of the spec, and the same one narrowed to the value alone.
type randomValue struct {
	value         any
	schema, exact object
}

type dice struct{ *rand.Rand }

func pick[T any](d dice, all []T) T { return all[d.IntN(len(all))] }

// text leaves out the style's delimiters in a member: the validator unescapes a value before it splits it.
func (d dice) text(s spelling, isMember bool) string {
	alphabet := `ab7-_~ !"#&'()*+,./:;<=>?@[\]^|é世`
	switch s.in {
	case "cookie":
		alphabet = "ab7-_~" // the validator does not unescape cookies
	case "header":
		alphabet = strings.TrimSuffix(alphabet, "é世")
	}
	repeated := s.style == "" || s.style == "json" || s.explode && s.in != "path" && s.in != "header"
	letters := slices.DeleteFunc([]rune(alphabet), func(r rune) bool { return isMember && !repeated && strings.ContainsRune(" ,.;=|", r) })
	text := "x"
	for range d.IntN(6) {
		text += string(pick(d, letters))
	}
	return text + "y"
}

func (d dice) value(kind, name string, s spelling, isMember bool) randomValue {
	v := randomValue{schema: object{"type": kind}, exact: object{"type": kind}}
	switch kind {
	case "string":
		v.value = d.text(s, isMember)
	case "boolean":
		v.value = d.IntN(2) == 0
	case "integer":
		v.value = d.IntN(2000) - 1000
		v.exact["minimum"], v.exact["maximum"] = v.value, v.value
		return v
	case "array":
		v.value = []string{d.text(s, true), d.text(s, true), d.text(s, true)}[d.IntN(3):]
		v.schema["items"], v.exact["items"] = object{"type": "string"}, object{"type": "string"}
	default:
		members := map[string]randomValue{}
		for i, kind := range []string{"string", "integer", "boolean"}[:1+d.IntN(3)] {
			members[fmt.Sprint(name, "_", i)] = d.value(kind, name, s, true)
		}
		return objectOf(members)
	}
	v.exact["enum"] = []any{v.value}
	return v
}

func objectOf(members map[string]randomValue) randomValue {
	values, schemas, exact, names := object{}, object{}, object{}, slices.Sorted(maps.Keys(members))
	for name, member := range members {
		values[name], schemas[name], exact[name] = member.value, member.schema, member.exact
	}
	return randomValue{values, object{"type": "object", "required": names, "properties": schemas}, object{"type": "object", "required": names, "properties": exact}}
}

// randomCall is an operation, and the arguments of a data source that calls it.
type randomCall struct {
	path             string
	operation, exact object
	arguments        []string
}

func (s spelling) parameter(name string, schema object) object {
	p := object{"name": name, "in": s.in, "required": true}
	switch s.style {
	case "json":
		p["content"] = object{"application/json": object{"schema": schema}}
	case "reserved":
		p["schema"], p["allowReserved"] = schema, true
	default:
		p["schema"], p["style"], p["explode"] = schema, s.style, s.explode
	}
	return p
}

func (d dice) call(index int) randomCall {
	c := randomCall{path: fmt.Sprint("/call", index)}
	var parameters, exact []object
	for i := range 4 {
		name, s := fmt.Sprint("p", i), pick(d, parameterSpellings)
		kind := pick(d, strings.Fields(s.kinds))
		v := d.value(kind, name, s, false)
		parameters, exact = append(parameters, s.parameter(name, v.schema)), append(exact, s.parameter(name, v.exact))
		if s.in == "path" {
			c.path += "/{" + name + "}"
		}
		if kind == "object" {
			v.value = encode(v.value)
		}
		c.arguments = append(c.arguments, name+" = "+encode(v.value))
	}
	mediaType, fields, encoding := pick(d, slices.Sorted(maps.Keys(formSpellings))), map[string]randomValue{}, object{}
	for i := range 3 {
		name, s := fmt.Sprint("f", i), pick(d, formSpellings[mediaType])
		fields[name] = d.value(pick(d, strings.Fields(s.kinds)), name, s, false)
		if s.style != "" {
			encoding[name] = object{"style": s.style, "explode": s.explode}
		}
		c.arguments = append(c.arguments, name+" = "+encode(fields[name].value))
	}
	operation := func(parameters []object, schema object) object {
		return object{"post": object{
			"parameters": parameters, "responses": object{"200": object{"description": "ok"}},
			"requestBody": object{"required": true, "content": object{mediaType: object{"schema": schema, "encoding": encoding}}},
		}}
	}
	form := objectOf(fields)
	c.operation, c.exact = operation(parameters, form.schema), operation(exact, form.exact)
	return c
}

// validate has kin-openapi decode a request. Its schemas allow only the values that were meant.
func (c randomCall) validate(spec *openapi3.T, r request) error {
	incoming := httptest.NewRequest(r.Method, r.Target, strings.NewReader(r.Text))
	incoming.Header = r.Header
	input := &openapi3filter.RequestValidationInput{Request: incoming, PathParams: map[string]string{}, Options: &openapi3filter.Options{MultiError: true}}
	input.Route = &routers.Route{Spec: spec, PathItem: spec.Paths.Value(c.path), Operation: spec.Paths.Value(c.path).Post}
	router := http.NewServeMux()
	router.HandleFunc(c.path, func(_ http.ResponseWriter, routed *http.Request) {
		for _, p := range input.Route.Operation.Parameters {
			input.PathParams[p.Value.Name] = routed.PathValue(p.Value.Name)
		}
	})
	router.ServeHTTP(httptest.NewRecorder(), incoming)
	return openapi3filter.ValidateRequest(incoming.Context(), input)
}

// TestRandomRequests generates a provider for random parameters and forms, and has an independent reader of the spec decode its requests.
func TestRandomRequests(t *testing.T) {
	t.Parallel()
	d, calls := dice{rand.New(rand.NewPCG(*wireSeed, 0))}, make([]randomCall, 150)
	paths, exactPaths, mapped := object{}, object{}, object{}
	var blocks []string
	for i := range calls {
		calls[i] = d.call(i)
		c, name := calls[i], fmt.Sprint("call", i)
		paths[c.path], exactPaths[c.path], mapped[name] = c.operation, c.exact, object{"read": object{"path": c.path, "method": "POST"}}
		blocks = append(blocks, dataSource("lab_"+name, c.arguments...))
	}
	specOf := func(paths object) []byte {
		return []byte(encode(object{"openapi": "3.0.3", "info": object{"title": "Lab", "version": "1"}, "paths": paths}))
	}
	folder := filepath.Join(t.TempDir(), "random")
	mapping := object{"version": 1, "provider": object{"name": "lab"}, "data_sources": mapped}
	acctest.Equal(t, "the error", writeFile(filepath.Join(folder, "openapi.yaml"), specOf(paths)), nil)
	acctest.Equal(t, "the error", writeFile(filepath.Join(folder, "mapping.yaml"), []byte(encode(mapping))), nil)
	built, err := buildProgram(acctest.Build(t, "tfsmith"), t.TempDir(), []string{folder})
	if err != nil {
		t.Fatal(err)
	}
	exact, err := openapi3.NewLoader().LoadFromData(specOf(exactPaths))
	if err != nil {
		t.Fatal(err)
	}
	l := newLab(t, built, folder)
	l.reply("POST", "{}")
	l.configure(blocks...).Run("plan")
	for i, c := range calls {
		sent := l.lastRequest(fmt.Sprintf("^POST /call%d(/|$)", i))
		if err := c.validate(exact, sent); err != nil {
			t.Errorf("%s\nis sent as %s %v %q: %v", strings.Join(c.arguments, "\n"), sent.Target, sent.Header, sent.Text, err)
		}
	}
}
