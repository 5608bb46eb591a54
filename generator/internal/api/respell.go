package api

import (
	"regexp"
	"slices"
	"strings"
)

var placeholders = regexp.MustCompile(`\{[^}]*\}`)

// Route is a text without the names of its path parameters, which no request has.
func Route(text string) string { return placeholders.ReplaceAllString(text, "{}") }

// Respell gives the parameters of the one operation with that route the names that they have in path.
// It does nothing if an operation has that very path.
func (s *Spec) Respell(method, path string) {
	if s.Operation(method, path) != nil {
		return
	}
	same := slices.DeleteFunc(slices.Clone(s.Operations), func(op *Operation) bool {
		return !strings.EqualFold(op.Method, method) || Route(op.Path) != Route(path)
	})
	names := placeholders.FindAllString(path, -1)
	// A path with a pattern, as in {name=shelves/*}, says more than its route.
	if len(same) != 1 || same[0].Path != same[0].WrittenPath || same[0].Respelt != nil || strings.Contains(strings.Join(names, ""), "=") ||
		len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(same[0].PathParams()) {
		return
	}
	op := same[0]
	op.Path, op.Params, op.Respelt = path, slices.Clone(op.Params), map[string]string{}
	for i, p := range op.PathParams() {
		op.Params[i].Name = strings.Trim(names[i], "{}")
		op.Respelt[p.Name] = op.Params[i].Name
	}
	s.byPath[path] = append(s.byPath[path], op)
}

// NameOf is the name that a parameter has here, given that in the file.
func (op *Operation) NameOf(written string) string {
	if name, is := op.Respelt[written]; is {
		return name
	}
	return written
}
