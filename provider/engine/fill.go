package engine

// filled completes a plan after a write: only its unknowns come from the API.
// The write's own answer supplies what reads do not return.
func filled(n *node, planned, actual, answer value) value {
	switch {
	case planned.unknown():
		if n.Unread || n.identity && actual.null() {
			return answer
		}
		if len(planned.fields)+len(planned.items) > 0 {
			// The plan carries the prior value along, with any secret that was shown once.
			answer = planned
			answer.kind = knownKind
		}
		return refreshed(n, onlyHidden(n, answer), actual)
	case !planned.hasUnknown():
		return planned
	case n.Type == Object || n.Type == Map:
		actual, answer = alignVariant(n, planned, actual), alignVariant(n, planned, answer)
		fields := make(map[string]value, len(planned.fields))
		for name, field := range planned.fields {
			member := n.element
			if member == nil {
				member = n.child(name)
			}
			fields[name] = filled(member, field, actual.fields[name], answer.fields[name])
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

// onlyHidden keeps a write's answer if a read may lack a part of it.
func onlyHidden(n *node, answer value) value {
	if n.has(func(below *node) bool { return below.secret || below.Unread }) {
		return answer
	}
	return value{}
}
