package lifecycle

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file lets users pick the items of a list data source by their values.

// itemFilter is the argument that does so, with the attribute path of the items.
type itemFilter struct {
	argument, items string
	list, item      *tree.Node
}

// addFilter gives nil unless the data source has a list of objects, and room for the argument.
func addFilter(root *tree.Node, listing *decl.Listing) *itemFilter {
	if listing == nil {
		return nil
	}
	f, n := &itemFilter{argument: "filter"}, root
	for depth := range max(len(listing.Items), 1) {
		i := slices.IndexFunc(n.Children, func(child *tree.Node) bool {
			return child.Mode == decl.Computed && (len(listing.Items) == 0 && child.Whole || len(listing.Items) > 0 && child.Wire == listing.Items[depth])
		})
		if i < 0 {
			return nil
		}
		n = n.Children[i]
		f.items = string(tree.Place(f.items).Child(n.Name))
	}
	if root.Child(f.argument) != nil { // the API has a filter of its own
		f.argument = "filter_by"
	}
	if f.item = n.Elem; f.item == nil || f.item.Type != decl.Object || root.Child(f.argument) != nil {
		return nil
	}
	f.list, n.Streamed = n, true
	root.Children = append(root.Children, tree.LocalNode(decl.Attribute{Name: f.argument, Type: decl.Map, Element: &decl.Attribute{}, Mode: decl.Optional,
		Description: "Keeps only the " + tree.Code(f.items) + " that have all of these values. Each key names an attribute of theirs, with dots for what is " +
			"inside an object or a map. A list has a value if one of its elements does."}))
	return f
}

// check refuses a key that no item could have, since the list would just be empty.
func (f *itemFilter) check(config tree.Value) error {
	for _, path := range slices.Sorted(maps.Keys(config.Fields[f.argument].Fields)) {
		if !leadsToScalar(f.item, path) {
			names := compileEach(f.item.Children, func(n *tree.Node) string { return n.Name })
			return fmt.Errorf("%s has the key %q, which leads to no plain value of the %s; start it with one of %s", f.argument, path, f.items, strings.Join(names, ", "))
		}
	}
	return nil
}

func leadsToScalar(n *tree.Node, path string) bool {
	name, rest, _ := strings.Cut(path, ".")
	switch {
	case n.Type == decl.Map:
		return path != "" && (n.Elem.IsScalar() || leadsToScalar(n.Elem, rest))
	case n.Elem != nil:
		return leadsToScalar(n.Elem, path)
	case n.IsScalar():
		return path == "" || n.Type == decl.JSON
	}
	return n.Child(name) != nil && leadsToScalar(n.Child(name), rest)
}

// apply gives the items of an answer that the configuration asks for.
func (f *itemFilter) apply(config, actual tree.Value) iter.Seq[tree.Value] {
	isWanted := func(item tree.Value) bool {
		for path, wanted := range config.Fields[f.argument].Fields {
			if wanted.Known() && !hasValue(f.item, item, path, wanted.Text) {
				return false
			}
		}
		return true
	}
	return func(yield func(tree.Value) bool) {
		for item := range tree.Members(f.list, actual.At(f.items)) {
			if isWanted(item) && !yield(item) {
				return
			}
		}
	}
}

// hasValue takes a value that the API leaves out for a zero. The key of a map of plain values may have dots.
func hasValue(n *tree.Node, v tree.Value, path, text string) bool {
	name, rest, _ := strings.Cut(path, ".")
	switch {
	case n.Type == decl.Map && n.Elem.IsScalar():
		return v.Fields[path].Known() && hasValue(n.Elem, v.Fields[path], "", text)
	case n.Type == decl.Map:
		return hasValue(n.Elem, v.Fields[name], rest, text)
	case n.Elem != nil:
		return slices.ContainsFunc(v.Items, func(item tree.Value) bool { return hasValue(n.Elem, item, path, text) })
	case n.Type == decl.Object:
		return hasValue(n.Child(name), v.Fields[name], rest, text)
	case n.Type == decl.JSON:
		document, _ := jsonv.Parse([]byte(v.Text)) // made from an answer
		return jsonv.PlainText(jsonv.Find(document, strings.FieldsFunc(path, func(r rune) bool { return r == '.' }))) == text
	}
	wanted := tree.Decode(n, text)
	return wanted.Known() && (v.Null() && tree.IsZero(n, wanted) || v.Known() && tree.Meaning(n, v.Text) == tree.Meaning(n, wanted.Text))
}
