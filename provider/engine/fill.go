package engine

// filled completes a plan after a write: only its unknowns come from the API.
// The write's own answer supplies what reads do not return.
func filled(n *node, planned, actual, answer value) value {
	switch {
	case planned.unknown():
		return filledUnknown(n, planned, actual, answer)
	case !planned.hasUnknown():
		return planned
	case n.Type == Object || n.Type == Map:
		actual, answer = alignVariant(n, planned, actual), alignVariant(n, planned, answer)
		fields := make(map[string]value, len(planned.fields))
		for name, field := range planned.fields {
			key := apiKeyOf(name, field)
			fields[name] = filled(n.member(name), field, actual.fields[key], answer.fields[key])
		}
		planned.fields = fields
	default:
		inActual := pair(n, planned.items, actual.items).completed(len(actual.items))
		inAnswer := pair(n, planned.items, answer.items).completed(len(answer.items))
		items := make([]value, len(planned.items))
		for i, item := range planned.items {
			items[i] = filled(n.element, item, actual.item(inActual[i]), answer.item(inAnswer[i]))
		}
		planned.items = items
	}
	return planned
}

func filledUnknown(n *node, planned, actual, answer value) value {
	if n.identity && actual.null() {
		return answer
	}
	// What a read may lack comes from the answer, or else stays as it was.
	var hidden value
	if n.has(func(below *node) bool { return below.secret || below.Unread }) {
		hidden = withGapsFrom(n, answer, planned.previous())
	}
	merged := refreshed(n, hidden, actual)
	merged.varies = planned.varies
	return merged
}

func withGapsFrom(n *node, v, older value) value {
	if isZero(n, v) && older.known() {
		return older
	}
	for _, child := range n.children {
		if v.known() && child.Variant == nil {
			v = v.with(child.Name, withGapsFrom(child, v.fields[child.Name], older.fields[child.Name]))
		}
	}
	if n.Type == List && older.known() {
		return older // its secrets may have been shown once
	}
	return v
}
