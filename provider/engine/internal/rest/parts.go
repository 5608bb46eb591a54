package rest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// fillBody puts the operation's parts into the body. One whose attribute is null is left out.
func (r *Request) fillBody() {
	for _, part := range r.Operation.Body {
		member, _ := jsonv.Parse([]byte(part.Value)) // made by the generator
		if part.Attribute != "" {
			member = tree.EncodePart(r.Root.Find(part.Attribute), r.Values.At(part.Attribute))
		}
		if member == nil && part.Attribute != "" {
			continue
		}
		r.Body = jsonv.Put(jsonv.Copy(r.Body), part.At, member)
	}
}

// IsAmong reports whether err is one of the API's own refusals.
func IsAmong(err error, refusals []decl.Refusal) bool {
	answer, _ := errors.AsType[*transport.APIError](err)
	return slices.ContainsFunc(refusals, func(r decl.Refusal) bool {
		return transport.HasStatus(err, r.Status) && strings.Contains(strings.ToLower(answer.Message), strings.ToLower(r.Message))
	})
}

// Key is the same for requests that ask the same.
func (r *Request) Key() string {
	parts := []any{r.Operation.Endpoint, RouteOf(r.Operation), r.Operation.Listing}
	for _, param := range r.Operation.Params {
		parts = append(parts, r.paramValues(param))
	}
	filled := *r
	filled.fillBody()
	return jsonv.Text(append(parts, filled.Body))
}

// Pick finds the element of an array that values stand for. It is -1 if there is none.
func Pick(operation *decl.Operation, root *tree.Node, values tree.Value, items []any) (index int, err error) {
	index = -1
	for i, item := range items {
		if slices.ContainsFunc(operation.Match, func(m decl.Match) bool {
			return !matches(root.Find(m.Attribute), values.At(m.Attribute), jsonv.Find(item, m.At))
		}) {
			continue
		}
		if index >= 0 && !jsonv.Same(item, items[index]) {
			return -1, fmt.Errorf("%s has several elements that match this object; the provider's mapping needs more values under `match`", RouteOf(operation))
		}
		index = i
	}
	return index, nil
}

func matches(n *tree.Node, ours tree.Value, theirs any) bool {
	return matchKey(n, ours.Sent()) == matchKey(n, jsonv.PlainText(theirs))
}
