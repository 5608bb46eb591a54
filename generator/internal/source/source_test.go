package source

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestParse(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a: é\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, text, want string }{
		{"empty", "# nothing\n", `null`},
		{"UTF-16", utf16, `{"a":"é"}`},
		{"BOM before JSON", "\ufeff{\"a\":\t[1.50, true, null, {}]}", `{"a":[1.50,true,null,{}]}`},
		{"surrogates", `{"a": "\ud83d\ude00\/\\"}`, `{"a":"😀/\\"}`},
		{"trailing comma", `{"a": 1,}`, `{"a":1}`},
		{"codes and dates", "200: 2024-01-02", `{"200":"2024-01-02"}`},
		{"numbers", "[0x1F, +5, .5, 1., 1_000, 12345678901234567890123, .inf, 1e3]", `[31,5,0.5,1,1000,12345678901234567890123,null,1e3]`},
		{"merge keys", "a: &a {x: 1, z: 1}\nb: {<<: [*a, {w: 2, x: 2}], z: 3}", `{"a":{"x":1,"z":1},"b":{"z":3,"x":1,"w":2}}`},
		{"repeated key", "{a: 1, b: 2, a: 3}", `{"a":3,"b":2}`},
		{"YAML 1.2", "%YAML 1.2\n---\na: &a {x: 0x1F, 'y': [~, \"1\", !!str 2, true]}\nb:\n  <<: *a\n  z: |\n    t\nc:\n", `{"a":{"x":31,"y":[null,"1","2",true]},"b":{"z":"t\n","x":31,"y":[null,"1","2",true]},"c":null}`},
		{"no line breaks in YAML 1.2", "# a\u2028b c\na: x\u0085y\u2029z", `{"a":"x` + "\u0085" + `y\u2029z"}`},
		{"surrogates in YAML", `a: "\ud83d\ude00"`, `{"a":"😀"}`},
		{"empty documents", "---\n---\na: 1\n---\n", `{"a":1}`},
	} {
		root, err := Parse("f.yaml", []byte(c.text))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := string(root.JSON()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestPositions(t *testing.T) {
	for _, text := range []string{"{\r\n \"é\": 1, \"b\": 2}", "{\r\n 'é': 1, 'b': 2}"} {
		root, err := Parse("f", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := root.Get("b").Pos().String(); got != "f:2:15" {
			t.Errorf("%q: b is at %s", text, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	deep := strings.Repeat("[", MaxDepth+2) + strings.Repeat("]", MaxDepth+2)
	for _, c := range []struct{ file, text, want string }{
		{"f.yaml", bomb, "aliases expand this file"},
		{"f.yaml", "a: &a [*a]", "f.yaml:1:8: error: the alias *a is inside"},
		{"f.json", deep, "levels deep"},
		{"f.yaml", "a: " + deep, "levels deep"},
		{"f.yaml", "a: 1\nb: caf\xe9", "f.yaml:2:7: error: byte 0xE9"},
		{"f.yaml", "a: 1\nb: \x01", "f.yaml:2:4: error: this is not valid YAML"},
		{"f.yaml", "a: 1\n b: 2", "f.yaml:2:3: error: this is not valid YAML"},
		{"f.json", "{\"a\": 1\n\"b\": 2}", "f.json:2:1: error: this is not valid JSON"},
		{"f.yaml", "%YAML 1.2\n---\n" + bomb, "aliases expand this file"},
		{"f.yaml", "%YAML 1.2\n---\na: " + deep, "levels deep"},
		{"f.yaml", "%YAML 1.2\n---\na: *b", "f.yaml:3:4: error: this is not valid YAML"},
		{"f.yaml", "%YAML 1.2\n---\na: {b: [c:d]}", "put it in quotes"},
		{"f.yaml", "a: 1\n---\nb: 2", "f.yaml:3:1: error: a second YAML document"},
	} {
		if _, err := Parse(c.file, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := ReadAll(strings.NewReader(""), MaxBytes+1); err == nil {
		t.Error("an oversized file was read")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, "\u00e9", null]}`)
	f.Add("a: &a {b: 0x1}\nc: {<<: *a}")
	f.Add("%YAML 1.2\n---\na: &a {b: !!str 1, ? c}\nd:\n- *a\n- >\n  e")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse("f", []byte(text))
		if err == nil && !json.Valid(root.JSON()) {
			t.Errorf("not JSON: %s", root.JSON())
		}
	})
}
