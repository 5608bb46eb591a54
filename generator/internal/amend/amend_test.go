package amend

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"
)

func set(path, value string) Edit { return Edit{Path: strings.Split(path, "."), Value: value} }

func add(path, value string) Edit {
	return Edit{Path: strings.Split(path, "."), Value: value, Append: true}
}

func noted(edit Edit, comment string) Edit {
	edit.Comment = comment
	return edit
}

func TestApply(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		edit Edit
		want string
	}{
		"a scalar":            {"a:   old  # why\nb: 1\n", set("a", "new"), "a:   new  # why\nb: 1\n"},
		"after wide letters":  {"a: {é: 'ü''}', b: 1}\n", set("a.b", "2"), "a: {é: 'ü''}', b: 2}\n"},
		"parents":             {"a:\n    b: 1 # x\n\n# y\nc: 2\n", set("a.d.e", "3"), "a:\n    b: 1 # x\n    d:\n        e: 3\n\n# y\nc: 2\n"},
		"flow":                {"a: {b: /x, } # x\n", set("a.c.d", "1"), "a: {b: /x, c: {d: 1}, } # x\n"},
		"empty flow":          {"a: {}", set("a.b", "1"), "a: {b: 1}"},
		"blank in flow":       {"a: {b: , c}\n", set("a.c.d", "1"), "a: {b: , c: {d: 1}}\n"},
		"blank parent":        {"a: # x\nb: 1\n", set("a.c", "2"), "a: # x\n  c: 2\nb: 1\n"},
		"null parent":         {"a: ~ # x\n", set("a.c", "2"), "a: # x\n  c: 2\n"},
		"empty file":          {"# x", set("a.b", "1"), "# x\na:\n  b: 1\n"},
		"CRLF and BOM":        {"\ufeffa: 1\r\n", noted(set("b.c", "2"), "why"), "\ufeffa: 1\r\nb:\r\n  # why\r\n  c: 2\r\n"},
		"in a list":           {"a:\n- b: 1\n- b: 2\n", set("a.0.c", "3"), "a:\n- b: 1\n  c: 3\n- b: 2\n"},
		"blank element":       {"a:\n-\n- 2\n", set("a.0", "1"), "a:\n- 1\n- 2\n"},
		"append":              {"a:\n  - 1 # x\nb: 2\n", noted(add("a", "2"), "why"), "a:\n  - 1 # x\n  # why\n  - 2\nb: 2\n"},
		"append in flow":      {"a: [1]\n", add("a", "2"), "a: [1, 2]\n"},
		"append to nothing":   {"a: 1\n", add("b", "{c: 2}"), "a: 1\nb:\n  - {c: 2}\n"},
		"after a block text":  {"a: |+\n  # x\n\nb: |+\n  y\n\n", set("c", "1"), "a: |+\n  # x\n\nb: |+\n  y\n\nc: 1\n"},
		"a block's comments":  {"a: # x\n  # y\n  b: '#' # z\n  c: 1\nd: 2\n", set("a", "3"), "# x\n# y\n# z\na: 3\nd: 2\n"},
		"a comment is text":   {"a: 1\n", noted(set("a", "2"), "x\nb: 1\rc: 2\u2028d\x00"), "# x\n# b: 1 c: 2 d\na: 2\n"},
		"a long comment":      {"a: 1\n", noted(set("a", "2"), strings.Repeat("word ", 24)), "#" + strings.Repeat(" word", 23) + "\n# word\na: 2\n"},
		"the same comment":    {"# x\na: 1\n", noted(set("a", "2"), "x"), "# x\na: 2\n"},
		"not inside a string": {"a: {b: \"x\n  y\", c: 1}\n", noted(set("a.c", "2"), "why"), "# why\na: {b: \"x\n  y\", c: 2}\n"},
		"an alias":            {"a: &x 1\nb: *x\n", set("b", "2"), "a: &x 1\nb: 2\n"},
		"under an alias":      {"a: &x {c: {d: 1}}\nb: *x\n", set("b.c.e", "2"), "a: &x {c: {d: 1}}\nb: {<<: *x, c: {d: 1, e: 2}}\n"},
		"an aliased list":     {"a: &x [1]\nb: *x\n", add("b", "2"), "a: &x [1]\nb: [1, 2]\n"},
		"a merged key":        {"a:\n  <<: &x\n    c: [1]\nb: *x\n", add("a.c", "2"), "a:\n  <<: &x\n    c: [1]\n  c: [1, 2]\nb: *x\n"},
		"an unused anchor":    {"a: &x\n  - 1\n", add("a", "2"), "a: &x\n  - 1\n  - 2\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Apply([]byte(c.text), c.edit)
			if err != nil || string(got) != c.want {
				t.Errorf("got %q, %v\nwant %q", got, err, c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text string
		edit Edit
		want string
	}{
		{"a: &x {c: 1}\nb: *x\n", set("a.c", "2"), "a.c: it would change the anchor &x on line 1, which line 2 uses"},
		{"a: {c: &x 1}\nb: *x\n", set("a", "2"), "anchor &x"},
		{"a: &x {c: 1}\nb: {<<: *x}\n", set("a.d", "2"), "anchor &x"},
		{"a: 1\n", set("a.b", "2"), "a is a single value"},
		{"a: [1]\n", set("a.1", "2"), "a is a list of 1, and has no element 1"},
		{"a: {}\n", add("a", "2"), "a is not a list"},
		{"a: 1\n", set("a", "x\nb: 2"), "not one value"},
		{"a: 1\n", set("a", "x, y"), "not one value"},
		{"a: 1\n", set("a", "x] #"), "not one value"},
		{"a: 1\n", set("a", ""), "not one value"},
		{"a: 1\n", Edit{Value: "1"}, "path is empty"},
		{"a: [\n", set("a", "1"), "cannot be edited"},
		{"a: &x [*x]\n", set("b", "1"), "cannot be edited"},
		{"a: 1\n---\nb: 2\n", set("a", "1"), "more than one"},
	} {
		got, err := Apply([]byte(c.text), c.edit)
		if got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %q, %v; want an error with %q", c.text, got, err, c.want)
		}
	}
}

func TestLookup(t *testing.T) {
	text := []byte("\ufeffa: &x\n  b: ['/{id}', 2]\n  n:\nc: {<<: *x}\n")
	for path, want := range map[string]string{"c.b.0": "/{id}", "c.b": `["/{id}", 2]`, "a.n": ""} {
		if got, found := Lookup(text, strings.Split(path, ".")...); !found || got != want {
			t.Errorf("%s: got %q, %v; want %q", path, got, found, want)
		}
	}
	if got, found := Lookup(text, "c", "b", "2"); found {
		t.Errorf("found %q after the end of a list", got)
	}
}

var texts = rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"a", "b c", "no", "1", "", "# x", "a: b", "x\ny\n", "<<", "é}", "*a", "~"}))

func TestQuote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		var got map[string][]any
		err := yaml.Unmarshal([]byte("a: ["+Quote(text)+"]"), &got)
		if err != nil || !reflect.DeepEqual(got["a"], []any{text}) {
			t.Fatalf("%s reads as %#v, %v", Quote(text), got, err)
		}
	})
}

// writer draws YAML in mixed styles, with numbered comments.
type writer struct {
	t        *rapid.T
	step     int
	comments []string
}

func (w *writer) draw(below int) int { return rapid.IntRange(0, below-1).Draw(w.t, "choice") }

func (w *writer) lineEnd() string {
	if w.draw(2) == 0 {
		return "\n"
	}
	w.comments = append(w.comments, fmt.Sprintf("# note %d: ']}.", len(w.comments)))
	return []string{" ", "\n", "\n\n"}[w.draw(3)] + w.comments[len(w.comments)-1] + "\n"
}

func (w *writer) flow(depth int, pad string) string {
	kind := w.draw(3)
	if depth == 0 || kind == 0 {
		return []string{"1", "é x", "null", "'it''s #'", `"a\"]"`, "two\n" + pad + "lines"}[w.draw(6)]
	}
	var entries []string
	for i := range w.draw(3) {
		key := []string{"", "", fmt.Sprintf("k%d: ", i)}[kind]
		entry := key + w.flow(depth-1, pad)
		if w.draw(4) == 0 {
			entry += w.lineEnd() + pad
		}
		entries = append(entries, entry)
	}
	return " [{"[kind:kind+1] + strings.Join(entries, ", ") + " ]}"[kind:kind+1]
}

func (w *writer) block(depth, indent int, list bool) string {
	var text string
	pad := strings.Repeat(" ", indent+w.step)
	for i := range 1 + w.draw(3) {
		head := fmt.Sprintf("k%d:", i)
		if list {
			head = "-"
		}
		text += strings.Repeat(" ", indent) + head
		switch kind := w.draw(5); {
		case kind == 0:
			text += w.lineEnd()
		case kind == 1:
			text += " " + []string{"|", ">-", "|+"}[w.draw(3)] + "\n" + pad + "text\n" + pad + "# more\n\n"
		case kind == 2 || depth == 0:
			text += " " + w.flow(2, pad) + w.lineEnd()
		default:
			text += w.lineEnd() + w.block(depth-1, indent+w.step, kind == 3)
		}
	}
	return text
}

// edit draws an edit below a decoded value, and returns the value as it should be afterwards.
func (w *writer) edit(value any, edit *Edit, text string) any {
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	deeper := len(edit.Path) == 0 || w.draw(4) > 0 && len(edit.Path) < 6
	switch {
	case deeper && len(list) > 0:
		index := w.draw(len(list))
		edit.Path = append(edit.Path, strconv.Itoa(index))
		list[index] = w.edit(list[index], edit, text)
		return list
	case deeper && (isObject || value == nil):
		if object == nil {
			object = map[string]any{}
		}
		key := rapid.SampledFrom(append(slices.Sorted(maps.Keys(object)), "new", "a: b")).Draw(w.t, "key")
		edit.Path = append(edit.Path, key)
		object[key] = w.edit(object[key], edit, text)
		return object
	case (isList || value == nil) && w.draw(2) == 0:
		edit.Append = true
		return append(list, text)
	}
	return text
}

func TestEditsChangeOneValueAndKeepEveryComment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &writer{t: t, step: rapid.IntRange(1, 5).Draw(t, "step")}
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		before := strings.ReplaceAll(w.block(3, 0, false), "\n", newline)
		var want, got any
		if err := yaml.Unmarshal([]byte(before), &want); err != nil {
			t.Fatalf("the test wrote %q: %v", before, err)
		}
		text := texts.Draw(t, "value")
		edit := Edit{Value: Quote(text), Comment: texts.Draw(t, "comment")}
		want = w.edit(want, &edit, text)
		_, existed := Lookup([]byte(before), edit.Path...)
		after, err := Apply([]byte(before), edit)
		if err == nil {
			err = yaml.Unmarshal(after, &got)
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v in\n%s\ngave %v\n%s", edit, before, err, after)
		}
		for _, comment := range w.comments {
			if strings.Count(string(after), comment+newline) != 1 {
				t.Fatalf("%+v lost %q of\n%s\nin\n%s", edit, comment, before, after)
			}
		}
		if strings.Count(string(after), "\n") != strings.Count(string(after), newline) {
			t.Fatalf("mixed line ends in %q", after)
		}
		if !existed && !strings.Contains(before, "null") && !isSubsequence(before, after) {
			t.Fatalf("%+v removed text of\n%s\nin\n%s", edit, before, after)
		}
	})
}

func isSubsequence(part string, whole []byte) bool {
	for _, b := range whole {
		if part != "" && part[0] == b {
			part = part[1:]
		}
	}
	return part == ""
}
