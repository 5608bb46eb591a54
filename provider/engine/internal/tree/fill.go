package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Filled completes a plan after a write: only its unknowns come from the API.
// The write's own answer supplies what reads do not return.
func Filled(n *Node, planned, actual, answer Value) Value {
	switch {
	case planned.Unknown():
		return filledUnknown(n, planned, actual, answer)
	case !planned.HasUnknown():
		return planned
	case n.Type == decl.Object || n.Type == decl.Map:
		actual, answer = alignVariant(n, planned, actual), alignVariant(n, planned, answer)
		fields := make(map[string]Value, len(planned.Fields))
		for name, field := range planned.Fields {
			key := apiKeyOf(name, field)
			fields[name] = Filled(n.Member(name), field, actual.Fields[key], answer.Fields[key])
		}
		planned.Fields = fields
	default:
		inActual := pair(n, planned.Items, actual.Items).completed(len(actual.Items))
		inAnswer := pair(n, planned.Items, answer.Items).completed(len(answer.Items))
		items := make([]Value, len(planned.Items))
		for i, item := range planned.Items {
			items[i] = Filled(n.Elem, item, actual.item(inActual[i]), answer.item(inAnswer[i]))
		}
		planned.Items = items
	}
	return planned
}

func filledUnknown(n *Node, planned, actual, answer Value) Value {
	if n.InIdentity && actual.Null() {
		return answer
	}
	// What a read may lack comes from the answer, or else stays as it was.
	var hidden Value
	if n.Has(func(below *Node) bool { return below.Secret || below.Unread }) {
		hidden = withGapsFrom(n, answer, planned.previous())
	}
	merged := Refreshed(n, hidden, actual)
	merged.Varies = planned.Varies
	if planned.was != nil {
		return merged
	}
	return withDefaultsMarked(n, merged)
}

func withGapsFrom(n *Node, v, older Value) Value {
	if IsZero(n, v) && older.Known() {
		return older
	}
	if n.Type == decl.Object && v.Known() {
		return v.withChildren(n, func(child *Node) Value {
			if child.Variant != nil {
				return v.Fields[child.Name]
			}
			return withGapsFrom(child, v.Fields[child.Name], older.Fields[child.Name])
		})
	}
	if n.Type == decl.List && older.Known() {
		return older // its secrets may have been shown once
	}
	return v
}

// WithLaterSecrets is the first answer to an update's writes, with the secrets that a later one has made.
func WithLaterSecrets(n *Node, first, later Value) Value {
	if first.Null() || n.Secret && n.Mode == decl.Computed && !IsZero(n, later) {
		return later
	}
	for _, child := range n.Children {
		if later.Known() && child.Has(func(below *Node) bool { return below.Secret && below.Mode == decl.Computed }) {
			first = first.With(child.Name, WithLaterSecrets(child, first.Fields[child.Name], later.Fields[child.Name]))
		}
	}
	return first
}

// Unrotated lists the secrets that change only with triggers, if one of those has changed and no answer has any of the secrets.
func Unrotated(root *Node, planned, actual, answer Value) (places []Place) {
	var isIssued bool
	visit(root, planned, func(n *Node, v Value, at Place) {
		isArgument := func(path string) bool { return !root.Find(path).Trigger }
		if !n.Secret || n.ChangesWith == nil || !v.Unknown() || !v.previous().Known() || slices.ContainsFunc(n.ChangesWith, isArgument) {
			return
		}
		isShown := func(in Value) bool { return !IsZero(n, in.At(string(at))) && !in.At(string(at)).masked }
		places, isIssued = append(places, at), isIssued || isShown(actual) || isShown(answer)
	})
	if isIssued {
		return nil
	}
	return places
}
