package sample

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

func parse[T any](t *testing.T, text string) *T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return &value
}

func asJSON(t *testing.T, value cty.Value) string {
	t.Helper()
	text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestValue(t *testing.T) {
	for name, c := range map[string]struct{ attribute, example, first, second string }{
		"plain string":       {`{"name":"title","type":"string"}`, ``, `"example"`, `"example-2"`},
		"id":                 {`{"name":"shelf_id","type":"string"}`, ``, `"example-shelf-id"`, `"example-shelf-id-2"`},
		"example":            {`{"type":"string"}`, `"eu-01"`, `"eu-01"`, `"eu-02"`},
		"example too long":   {`{"type":"string","limits":{"max_length":"3"}}`, `"lengthy"`, `"ple"`, `"lea"`},
		"example not a date": {`{"type":"string","format":"date"}`, `"soon"`, `"2030-01-01"`, `"2030-01-02"`},
		"implied format":     {`{"name":"owner_email","type":"string"}`, ``, `"user@example.com"`, `"user2@example.com"`},
		"url by description": {`{"name":"target","type":"string","description":"The URL to call."}`, ``, `"https://example.com/path"`, `"https://example.com/path-2"`},
		"no url":             {`{"name":"secret","type":"string","description":"Signs calls of the URL."}`, ``, `"example"`, `"example-2"`},
		"url by pattern":     {`{"type":"string","limits":{"pattern":"^https?://.+"}}`, ``, `"https://example.com/path"`, `"https://example.com/path-2"`},
		"another's url":      {`{"type":"string"}`, `"amqp://mq1.acme.io"`, `"amqp://mq1.acme.io"`, `"amqp://example.com/path-2"`},
		"another's address":  {`{"type":"string"}`, `"8.8.8.8"`, `"8.8.8.8"`, `"127.0.0.2"`},
		"colour":             {`{"name":"color","type":"string"}`, ``, `"#1f6feb"`, `"#5a8cf2"`},
		"bare colour":        {`{"name":"color","type":"string","limits":{"max_length":"6"}}`, ``, `"1f6feb"`, `"5a8cf2"`},
		"duration":           {`{"name":"token_ttl","type":"string"}`, ``, `"5m"`, `"10m"`},
		"iso duration":       {`{"name":"period","type":"string","description":"In ISO 8601."}`, ``, `"PT1M"`, `"PT2M"`},
		"ranges":             {`{"name":"sources","type":"list","description":"CIDR blocks to admit.","element":{"type":"string"}}`, ``, `["192.0.2.0/28"]`, `["192.0.2.16/28"]`},
		"cron":               {`{"name":"schedule","type":"string","description":"A cron expression."}`, ``, `"0 3 * * *"`, `"0 4 * * *"`},
		"time zone":          {`{"name":"time_zone","type":"string"}`, `"Asia/Tokyo"`, `"Asia/Tokyo"`, `"Europe/Berlin"`},
		"past expiry":        {`{"name":"expires_at","type":"string"}`, `"2020-01-01T00:00:00Z"`, `"2035-01-01T12:00:00Z"`, `"2035-01-02T12:00:00Z"`},
		"expiry in seconds":  {`{"name":"expires_at","type":"integer"}`, ``, `2051265600`, `2051352000`},
		"enum":               {`{"type":"string","limits":{"one_of":["KIND_UNSPECIFIED","KIND_A","KIND_B"]}}`, ``, `"KIND_A"`, `"KIND_B"`},
		"enum default":       {`{"type":"string","api_default":"\"b\"","limits":{"one_of":["a","b"]}}`, ``, `"b"`, `"a"`},
		"bool":               {`{"type":"bool"}`, `false`, `false`, `true`},
		"minimum":            {`{"type":"integer","limits":{"min":"512"}}`, `7`, `512`, `513`},
		"at the maximum":     {`{"type":"integer","limits":{"max":"9"}}`, `9`, `9`, `8`},
		"exclusive":          {`{"type":"integer","limits":{"above":"4","below":"7"}}`, ``, `5`, `6`},
		"negative":           {`{"type":"integer","limits":{"below":"-2.5"}}`, ``, `-3`, `-4`},
		"fraction":           {`{"type":"number","limits":{"above":"0","below":"1"}}`, ``, `0.5`, `0.25`},
		"beyond float64":     {`{"type":"integer"}`, `9007199254740993`, `9007199254740993`, `9007199254740994`},
		"json":               {`{"type":"json"}`, `{"a": [1]}`, `"{\"a\":[1]}"`, `"{\"a\":[1]}"`},
		"json default":       {`{"type":"json","default":"[1]","api_default":"[2]"}`, ``, `"[1]"`, `"[1]"`},
		"json API default":   {`{"type":"json","api_default":"[2]"}`, `null`, `"[2]"`, `"[2]"`},
		"json empty default": {`{"type":"json","default":"{}"}`, ``, `"{}"`, `"{\"key\":\"value-2\"}"`},
		"set":                {`{"type":"set","limits":{"min_length":"2"},"element":{"type":"integer"}}`, `[4,4]`, `[4,5]`, `[5,6]`},
		"map":                {`{"type":"map","element":{"type":"string"}}`, `{"env":"prod"}`, `{"env":"prod"}`, `{"env":"proda"}`},
		"object by wire name": {
			`{"name":"o","type":"object","attributes":[{"name":"max_size","wire":"maxSize","type":"integer","mode":"required"},{"name":"x","type":"bool","mode":"optional"}]}`,
			`{"maxSize":40}`, `{"max_size":40}`, `{"max_size":41}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := parse[description.Attribute](t, c.attribute)
			a.Example = []byte(c.example)
			for seed, want := range []string{c.first, c.second} {
				value, err := Value(a, Options{Seed: seed})
				if got := asJSON(t, value); err != nil || got != want {
					t.Errorf("seed %d gave %s, %v; want %s", seed, got, err, want)
				}
			}
		})
	}
}

func TestPatternsAreMatchedWithinTheirLengths(t *testing.T) {
	for _, pattern := range []string{
		`^[a-z]([-a-z0-9]*[a-z0-9])?$`, `^\d+(Mi|Gi)$`, `^[A-Z]{2}-\d{4,}$`, `^arn:[^:]+:\w+$`, `^#?[0-9a-f]{12}$`,
		`^(a|[б-я]{10,12})$`, `\.json$`, `^(\d{1,3}\.){3}\d{1,3}/\d+$`, `^(x*)*y[0-9]$`, `(?i)^v\d+\.\d+$`,
	} {
		a := &description.Attribute{Type: description.String, Limits: description.Limits{Pattern: pattern, MinLength: "10", MaxLength: "14"}}
		seen := map[string]bool{}
		for seed := range 3 {
			value, err := Value(a, Options{Seed: seed})
			text := value.AsString()
			length := utf8.RuneCountInString(text)
			if err != nil || !regexp.MustCompile(pattern).MatchString(text) || length < 10 || length > 14 {
				t.Errorf("%s, seed %d: got %q, %v", pattern, seed, text, err)
			}
			seen[text] = true
		}
		if len(seen) < 3 && !strings.HasSuffix(pattern, "json$") {
			t.Errorf("%s: three seeds gave %v", pattern, seen)
		}
	}
}

func TestImpossibleLimitsAreNamed(t *testing.T) {
	block := parse[description.Block](t, `{"attributes":[
		{"name":"code","type":"string","mode":"required","limits":{"pattern":"^a$","min_length":"2"}},
		{"name":"size","type":"integer","mode":"required","limits":{"above":"1","below":"2"}},
		{"name":"flags","type":"set","mode":"required","limits":{"min_length":"3"},"element":{"type":"bool"}}]}`)
	config, err := Arguments(block, Options{})
	if err == nil || !strings.Contains(err.Error(), "code, flags, size") || config.LengthInt() != 3 {
		t.Errorf("got %#v, %v", config, err)
	}
}

func TestRulesAndVariants(t *testing.T) {
	block := parse[description.Block](t, `{
		"attributes":[
			{"name":"kind","type":"string","mode":"required","limits":{"one_of":["Z","Y"]}},
			{"name":"z","type":"bool","mode":"optional"}, {"name":"y","type":"bool","mode":"optional"},
			{"name":"p","type":"bool","mode":"optional"}, {"name":"q","type":"bool","mode":"optional"},
			{"name":"low","type":"integer","mode":"required","api_default":"8"},
			{"name":"high","type":"integer","mode":"required","limits":{"max":"5"}},
			{"name":"cat","type":"bool","mode":"optional","variant":true}, {"name":"dog","type":"bool","mode":"optional","variant":true},
			{"name":"id","type":"string","mode":"computed"}],
		"rules":[
			{"kind":"exactly_one_of","attributes":["z","y"]}, {"kind":"at_most_one_of","attributes":["p","q"]},
			{"kind":"selects","attributes":["kind"],"cases":{"Z":"z","Y":"y"}}, {"kind":"ascending","attributes":["low","high"]}]}`)
	for want, options := range map[string]Options{
		`{"cat":true,"high":5,"kind":"Y","low":5,"y":true}`:          {},
		`{"cat":true,"high":5,"kind":"Y","low":5,"p":true,"y":true}`: {Include: func(string, *description.Attribute) bool { return true }},
	} {
		config, err := Arguments(block, options)
		if got := asJSON(t, config); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestShunnedVariantIsTheLastChoice(t *testing.T) {
	block := parse[description.Block](t, `{"attributes":[
		{"name":"cat","type":"bool","mode":"optional","variant":true}, {"name":"dog","type":"bool","mode":"optional","variant":true}]}`)
	for shunned, want := range map[string]string{"cat": `{"dog":true}`, "cat dog": `{"cat":true}`} {
		config, err := Arguments(block, Options{Shun: func(path string, _ *description.Attribute) bool { return strings.Contains(shunned, path) }})
		if got := asJSON(t, config); err != nil || got != want {
			t.Errorf("without %s: got %s, %v; want %s", shunned, got, err, want)
		}
	}
}

func TestTextStaysTextInHCL(t *testing.T) {
	const awkward = "${owner} says \"hi\" %{ if x }\n\\ привет $${y}"
	block := parse[description.Block](t, `{"attributes":[{"name":"labels","wire":"labels","type":"map","mode":"required","element":{"type":"string"}}]}`)
	example, err := json.Marshal(map[string]map[string]string{"labels": {"for": awkward, "z ${k}": "v"}})
	if err != nil {
		t.Fatal(err)
	}
	block.Example = example
	config, _ := Arguments(block, Options{})
	file := hclwrite.NewEmptyFile()
	Write(file.Body(), block.Attributes, config, nil)
	parsed, diagnostics := hclsyntax.ParseConfig(file.Bytes(), "example.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%s\n%v", file.Bytes(), diagnostics)
	}
	attributes, _ := parsed.Body.JustAttributes()
	got, diagnostics := attributes["labels"].Expr.Value(nil)
	want := cty.ObjectVal(map[string]cty.Value{"for": cty.StringVal(awkward), "z ${k}": cty.StringVal("v")})
	if diagnostics.HasErrors() || !got.RawEquals(want) {
		t.Errorf("%s\ngives %#v, %v", file.Bytes(), got, diagnostics)
	}
}
