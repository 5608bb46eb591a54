package mapping

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// Read reads the mapping at path, and adds all that is wrong with it to found.
// The File has whatever could be read, and is nil if nothing could.
func Read(path string, found *diag.List) *File {
	data, err := source.ReadBytes(path)
	if err != nil {
		found.Errorf(diag.Pos{File: path}, "%v", err)
		return nil
	}
	return Parse(path, data, found)
}

// Parse is Read for a file's content.
func Parse(path string, data []byte, found *diag.List) *File {
	root, err := source.Parse(path, data)
	if errs, ok := errors.AsType[diag.Errors](err); ok {
		found.Add(errs...)
		return nil
	}
	switch {
	case !root.Is(source.Map):
		found.Errorf(diag.Pos{File: path, Line: 1, Column: 1}, "this is not a mapping, which has the keys provider and resources; tfsmith infer SPEC prints one")
		return nil
	case root.Get("openapi") != nil || root.Get("swagger") != nil:
		found.Errorf(root.Pos(), "this is an OpenAPI description, not a mapping; tfsmith infer SPEC prints a mapping for it")
		return nil
	}
	file := &File{}
	r := reader{found: found, strict: root.Get("version") != nil}
	r.value(root, reflect.ValueOf(file).Elem(), place{"the mapping", root.Pos()})
	inheritAPI(reflect.ValueOf(file), Text{})
	return file
}

type reader struct {
	found  *diag.List
	strict bool
}

// place is the key that a value stands under.
type place struct {
	name string
	pos  diag.Pos
}

func (r reader) value(n *source.Node, out reflect.Value, at place) {
	t := out.Type()
	switch {
	case isLeaf(t):
		r.leaf(n, out.Addr().Interface(), at)
	case t.Kind() == reflect.Pointer:
		if n.Kind != source.Null {
			out.Set(reflect.New(t.Elem()))
			r.value(n, out.Elem(), at)
		}
	case t.Kind() == reflect.Struct:
		r.fields(n, out, at)
	case n.Kind == source.Null:
	case isMap(t):
		r.entries(n, out, at)
	case isMany(t) && n.Kind != source.List:
		out.Set(reflect.MakeSlice(t, 1, 1))
		r.value(n, out.Index(0), at)
	default:
		r.list(n, out, at)
	}
}

func (r reader) mismatch(n *source.Node, at place, want string) {
	got := map[source.Kind]string{source.Map: "a map", source.List: "a list", source.Null: "empty"}[n.Kind]
	if got == "" {
		got = fmt.Sprintf("%.60q", n.Text)
	}
	r.found.Errorf(n.Pos(), "%s is %s; write %s", at.name, got, want)
}

func (r reader) leaf(n *source.Node, out any, at place) {
	if v, ok := out.(*JSON); ok {
		*v = JSON{n.JSON(), n.Pos()}
		return
	}
	if n.Kind == source.Null {
		return
	}
	switch v := out.(type) {
	case *Text:
		if n.Kind == source.Map || n.Kind == source.List {
			r.mismatch(n, at, "one value, in quotes if it starts with a brace or a bracket")
			return
		}
		*v = Text{n.Text, n.Pos()}
	case *Flag:
		value, ok := n.Bool()
		store(r, v, value, ok, n, at, "true or false")
	case *Count:
		value, err := strconv.ParseUint(n.Text, 10, 31)
		store(r, v, int(value), err == nil, n, at, "a whole number that is not negative")
	case *Number:
		value, ok := n.Number()
		store(r, v, json.Number(value), ok, n, at, "a number")
	case *Bound:
		value, ok := n.Number()
		store(r, v, boundText(value), ok || n.Text == "none", n, at, "a number, or none")
	case *Length:
		value, ok := lengthOf(n.Text)
		store(r, v, value, ok, n, at, "a whole number that is not negative, or none")
	case *Duration:
		value, err := time.ParseDuration(n.Text)
		store(r, v, value, err == nil && value > 0, n, at, "a duration above zero, such as 90s, 30m or 2h")
	}
}

func lengthOf(text string) (lengthText, bool) {
	if text == "none" {
		return "", true
	}
	value, err := strconv.ParseUint(text, 10, 31)
	return lengthText(strconv.FormatUint(value, 10)), err == nil
}

func store[T any](r reader, out *Value[T], value T, ok bool, n *source.Node, at place, want string) {
	if ok {
		*out = Value[T]{value, n.Pos()}
	} else {
		r.mismatch(n, at, want)
	}
}

func (r reader) list(n *source.Node, out reflect.Value, at place) {
	if n.Kind != source.List {
		r.mismatch(n, at, "a list, such as [a, b]")
		return
	}
	out.Set(reflect.MakeSlice(out.Type(), len(n.Items), len(n.Items)))
	for i, item := range n.Items {
		entry := place{"an entry of " + at.name, item.Pos()}
		if item.Kind == source.Null {
			r.mismatch(item, entry, "a value, or remove the entry")
			continue
		}
		r.value(item, out.Index(i), entry)
	}
}

func (r reader) entries(n *source.Node, out reflect.Value, at place) {
	if n.Kind != source.Map {
		r.mismatch(n, at, "a map, with NAME: before each entry")
		return
	}
	out.Set(reflect.MakeSlice(out.Type(), len(n.Members), len(n.Members)))
	for i, m := range n.Members {
		r.once(m)
		out.Index(i).Field(0).Set(reflect.ValueOf(Text{m.Key.Text, m.Key.Pos()}))
		r.value(m.Value, out.Index(i).Field(1), place{m.Key.Text, m.Key.Pos()})
	}
}

func (r reader) once(m source.Member) {
	if m.Repeated {
		r.found.Errorf(m.Key.Pos(), "%s is given more than once; keep one", m.Key.Text)
	}
}

func (r reader) fields(n *source.Node, out reflect.Value, at place) {
	l := layoutOf(out.Type())
	if first := out.Field(0); first.Type() == posType {
		first.Set(reflect.ValueOf(at.pos))
	}
	if n.Kind != source.Null && (n.Kind != source.Map || len(l.keyed) == 0) {
		r.short(n, out, l, at)
		return
	}
	var meant []string
	for _, m := range n.Members {
		r.once(m)
		i := slices.IndexFunc(l.keyed, func(f field) bool { return f.key == m.Key.Text })
		if i < 0 {
			meant = append(meant, r.unknown(m, l, at))
			continue
		}
		f := l.keyed[i]
		if text := m.Value.Scalar(); f.enum != nil && text != "" && !slices.Contains(f.enum, text) {
			r.found.Errorf(m.Value.Pos(), "%s cannot be %.60q; %s", f.key, text, Suggest(text, f.enum))
			continue
		}
		r.value(m.Value, out.FieldByIndex(f.Index), place{f.key, m.Key.Pos()})
	}
	r.missing(n, l, at, meant)
}

// missing reports the required keys that a map lacks, other than those whose misspelling is an error already.
func (r reader) missing(n *source.Node, l layout, at place, meant []string) {
	for _, f := range l.keyed {
		absent := n.Get(f.key) == nil || n.Get(f.key).Is(source.Null)
		if f.required && absent && (!r.strict || !slices.Contains(meant, f.key)) {
			r.found.Errorf(at.pos, "%s has no %s; add that key", at.name, f.key)
		}
	}
}

// unknown reports a key that a struct lacks, and returns the one that was probably meant.
func (r reader) unknown(m source.Member, l layout, at place) string {
	if strings.HasPrefix(m.Key.Text, "x-") { // a place for anchors and notes
		return ""
	}
	remedy := Suggest(m.Key.Text, l.keys())
	if r.strict {
		r.found.Errorf(m.Key.Pos(), "unknown key %.60q in %s; %s", m.Key.Text, at.name, remedy)
	} else {
		r.found.Warnf(m.Key.Pos(), "unknown key %.60q in %s is ignored; %s", m.Key.Text, at.name, remedy)
	}
	return Nearest(m.Key.Text, l.keys())
}

func (r reader) short(n *source.Node, out reflect.Value, l layout, at place) {
	for _, f := range l.short {
		if isMap(f.Type) == (n.Kind == source.Map) && isLeaf(f.Type) == (n.Kind != source.List && n.Kind != source.Map) {
			r.value(n, out.FieldByIndex(f.Index), at)
			return
		}
	}
	if len(l.keyed) == 0 {
		r.mismatch(n, at, map[bool]string{false: "true, false or a list", true: "a property, or a map of properties to values"}[out.Type() == reflect.TypeFor[When]()])
		return
	}
	keys := l.keys()
	r.mismatch(n, at, "a map with keys such as "+strings.Join(keys[:min(len(keys), 2)], " and "))
}
