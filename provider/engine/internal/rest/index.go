package rest

import (
	"strconv"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Index keeps the objects of one list from each being compared with all its items.
type Index struct {
	Operation *decl.Operation
	Root      *tree.Node
	byKey     map[string][]any
}

func (x *Index) Add(items []any) {
	if x.byKey == nil {
		x.byKey = map[string][]any{}
	}
	for _, item := range items {
		key := x.keyOf(func(m decl.Match) string { return jsonv.PlainText(jsonv.Find(item, m.At)) })
		x.byKey[key] = append(x.byKey[key], item)
	}
}

// Matching gives the items that Pick would choose from.
func (x *Index) Matching(values tree.Value) []any {
	return x.byKey[x.keyOf(func(m decl.Match) string { return values.At(m.Attribute).Sent() })]
}

func (x *Index) keyOf(textOf func(decl.Match) string) (key string) {
	for _, m := range x.Operation.Match {
		key += strconv.Quote(matchKey(x.Root.Find(m.Attribute), textOf(m)))
	}
	return key
}

// matchKey is the same for all the texts that stand for one value.
func matchKey(n *tree.Node, text string) string {
	if n.Normalized {
		return jsonv.Spelling(tree.Meaning(n, text))
	}
	return tree.Meaning(n, text)
}
