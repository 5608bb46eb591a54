package load

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

func withOperation(method, operation string) string {
	return "openapi: 3.2.0\npaths:\n  /a:\n    " + method + ": {" + operation + "}\n"
}

func withContent(content string) string {
	return withOperation("post", "requestBody: {content: {"+content+"}}")
}

func onlyOperation(t *testing.T, text string) *api.Operation {
	spec, err := loadFiles(t, Options{}, "openapi.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	return spec.Operations[0]
}

func TestWhatIsNotSentIsReported(t *testing.T) {
	const object = "{properties: {a: {properties: {b: {type: string}}}}}"
	for want, text := range map[string]string{
		"without a body":      withOperation("get", "requestBody: {content: {application/json: {}}}"),
		"no style":            withOperation("get", "parameters: [{name: a, in: header, style: matrix}]"),
		"no collectionFormat": withOperation("get", "parameters: [{name: a, in: query, type: array, collectionFormat: commas}]"),
		"not encoded as":      withOperation("get", "parameters: [{name: a, in: query, content: {application/xml: {}}}]"),
		"querystring":         withOperation("get", "parameters: [{name: a, in: querystring, content: {application/json: {}}}]"),
		"UTF-8":               withContent(`"application/json; charset=latin1": {}`),
		"one JSON value":      withContent("image/*: {}"),
		"sent as a[key]":      withContent(form + ": {schema: " + object + "}"),
		"without headers":     withContent(multipart + ": {schema: " + object + ", encoding: {a: {headers: {X-A: {}}}}}"),
		"not as text/xml":     withContent(multipart + ": {schema: " + object + ", encoding: {a: {contentType: text/xml}}}"),
		"is no object":        withContent(multipart + ": {schema: {type: string}}"),
		"prefixItems":         withBody("{prefixItems: [{type: string}], items: {type: integer}}"),
		"patternProperties":   withBody("{patternProperties: {^a: {type: string}}, additionalProperties: {type: integer}}"),
		"under a condition":   withBody("{allOf: [" + object + "], then: {properties: {a: {properties: {c: {type: string}}}}}}"),
	} {
		op := onlyOperation(t, text)
		defects := op.Defects
		if op.Body != nil {
			defects = append(defects, op.Body.Schema.Defects...)
		}
		if len(defects) != 1 || !strings.Contains(defects[0].Message, want) || defects[0].Pos.Line < 4 {
			t.Errorf("want one located finding about %q, got %v", want, defects)
		}
	}
}

func TestCollectionFormats(t *testing.T) {
	for format, want := range map[string]string{"": ",", "csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|", "multi": ""} {
		keywords := "name: a, type: array, items: {type: string}"
		if format != "" {
			keywords += ", collectionFormat: " + format
		}
		op := onlyOperation(t, withOperation("post", fmt.Sprintf("parameters: [{in: query, %s}, {in: header, %[1]s}, {in: formData, %[1]s}]", keywords)))
		if got := [3]string{op.Params[0].Separator, op.Params[1].Separator, op.Body.Fields[0].Separator}; got != [3]string{want, want, want} {
			t.Errorf("%q gives the separators %q", format, got)
		}
	}
}

func TestPlaceholdersThatTakeSlashes(t *testing.T) {
	for written, want := range map[string]string{
		"{a}": "", "/:a": "", "{a=*}": "", "{a:[0-9]+}": "", "{a:[a-z=]*}": "", "{a=b/*}": "b/*",
		"{a=**}": "**", "{+a}": "**", "{a+}": "**", "{*a}": "**", "{a*}": "**", "{a:.*}": "**", "{a:path}": "**",
	} {
		if got := segmentsIn(written); got != want {
			t.Errorf("%s has the segments %q, want %q", written, got, want)
		}
	}
}

func TestConditionalProperties(t *testing.T) {
	s := onlyOperation(t, withBody(`{properties: {kind: {type: string}}, dependentSchemas: {kind: {required: [c], properties: {c: {type: boolean}}}},
        allOf: [{then: {properties: {kind: {const: x}, a: {type: integer, maximum: 1}}}, else: {then: {properties: {a: {type: integer}, b: {type: string}}}}}]}`)).Body.Schema
	for name, kind := range map[string]api.Kind{"kind": api.String, "a": api.Integer, "b": api.String, "c": api.Boolean} {
		if p := s.Property(name); p == nil || p.Required || p.Schema.Kind != kind || p.Schema.Max != "" || p.Schema.Enum != nil {
			t.Errorf("%s is %+v", name, p)
		}
	}
	if free := onlyOperation(t, withBody("{type: object, then: {properties: {a: {type: string}}}}")).Body.Schema; len(free.Properties) > 0 {
		t.Error("a free-form object has become a structured one")
	}
}

func TestPatchesReachEveryFile(t *testing.T) {
	for head, want := range map[string][2]api.Kind{"": {api.Integer, api.Integer}, "extends: ../b.yaml": {api.String, api.Integer}} {
		spec, err := loadFiles(t, Options{Patches: []string{"patches/p.yaml"}},
			"openapi.yaml", withBody("{properties: {a: {$ref: a.yaml}, b: {$ref: b.yaml}}}"),
			"a.yaml", "properties: {n: {type: string}}", "b.yaml", "properties: {n: {type: string}}",
			"patches/p.yaml", head+"\noverlay: 1.2.0\ncomponents: {actions: {whole: {fields: {update: {type: integer}}}}}\n"+
				"actions: [{target: $.properties.n, $ref: '#/components/actions/whole'}]")
		if err != nil {
			t.Fatal(err)
		}
		kind := func(i int) api.Kind {
			return spec.Operations[0].Body.Schema.Properties[i].Schema.Properties[0].Schema.Kind
		}
		if got := [2]api.Kind{kind(0), kind(1)}; got != want {
			t.Errorf("with %q the kinds are %v, want %v", head, got, want)
		}
	}
}

func TestPatchesThatTheStandardRefuses(t *testing.T) {
	for want, action := range map[string]string{
		"cannot be merged into a scalar": "{target: $..properties.a, update: {type: [string]}}",
		"cannot be merged into a map":    "{target: $..properties, update: {a: text}}",
		"different shapes":               "{target: '$..properties.a[*]', update: x}",
		"cancel each other":              "{target: $..properties.a, update: {}, copy: $.paths}",
		"true or false":                  "{target: $..properties.a, update: {}, remove: 1}",
		"no key delete":                  "{target: $..properties.a, update: {}, delete: true}",
	} {
		for version, refused := range map[string]bool{"1.0.0": false, "1.1.0": true} {
			spec, err := loadFiles(t, Options{Patches: []string{"p.yaml"}}, "openapi.yaml", withBody("{properties: {a: {type: string, enum: [x]}}}"),
				"p.yaml", "overlay: "+version+"\nactions: ["+action+"]")
			finding := fmt.Sprint(err)
			if err == nil {
				finding = fmt.Sprint(spec.Warnings)
			}
			if (err != nil) != refused || !strings.Contains(finding, want) || !strings.Contains(finding, "p.yaml:2:") {
				t.Errorf("%s in Overlay %s gives %s", action, version, finding)
			}
		}
	}
}
