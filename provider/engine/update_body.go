package engine

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// clearing is a way to ask an API to clear a value. APIs differ, and few specs say.
type clearing uint8

const (
	clearByOmission clearing = iota
	clearByNull
	clearByZero // the default, or else an empty value
	clearNothing
)

func (u *updating) clearingStyles() []clearing {
	if u.decl.UpdateStyle == MergePatch && u.decl.UpdateMask == nil {
		return []clearing{clearByNull, clearByZero, clearNothing}
	}
	return []clearing{clearByOmission, clearByZero, clearByNull, clearNothing}
}

// body returns the update, and the names of the properties that it changes.
func (u *updating) body(style clearing) (any, []string, error) {
	planned := withWriteOnly(u.root, u.planned, u.config)
	wanted := overlaid(u.root, planned, u.before, style)
	had := overlaid(u.root, u.prior, u.before, clearNothing)
	changed := slices.DeleteFunc(slices.Clone(u.root.children), func(n *node) bool { return !planned.fields[n.Name].hasChange() })

	const kind = OnUpdate | OnEveryUpdate
	changes := encodeObject(u.root, withoutRaw(wanted), kind, changed)
	addNulls(changes, encodeObject(u.root, withoutRaw(had), kind, changed))
	var fields []string
	if members, ok := changes.(Document); ok {
		for name := range members {
			fields = append(fields, name)
		}
	}

	sent := u.root.children
	if u.decl.UpdateStyle == MergePatch {
		wanted, had = withoutRaw(wanted), withoutRaw(had)
		sent = slices.DeleteFunc(slices.Clone(sent), func(n *node) bool { return n.Send&OnEveryUpdate == 0 && !slices.Contains(changed, n) })
	}
	body := encodeObject(u.root, wanted, kind, sent)
	if style == clearByNull {
		addNulls(body, encodeObject(u.root, withoutRaw(had), kind, changed))
	}
	body, err := u.hooked(OnUpdate, body)
	return body, slices.Sorted(slices.Values(fields)), err
}

func withoutRaw(v value) value {
	v.raw = nil
	return v
}

// overlaid is planned, with the API's current values for all that the user does not manage.
func overlaid(n *node, planned, current value, style clearing) value {
	switch {
	case planned.cleared:
		return clearedValue(n, current, style)
	case planned.null() && planned.changed:
		return planned
	case !planned.known() || n.Mode == Computed || n.computed && !planned.configured:
		if n.Unread && !planned.known() {
			return value{}
		}
		if current.masked && planned.known() {
			return planned // a secret that was shown once
		}
		if n.Variant != nil {
			return planned
		}
		return current
	case n.isScalar():
		return planned
	}
	result := planned
	result.raw = current.raw
	switch n.Type {
	case Object:
		current = alignVariant(n, planned, current)
		result.fields = make(map[string]value, len(n.children))
		for _, child := range n.children {
			result.fields[child.Name] = overlaid(child, planned.fields[child.Name], current.fields[child.Name], style)
		}
	case Map:
		result.fields = make(map[string]value, len(planned.fields))
		for key, entry := range current.fields {
			if slices.Contains(planned.extras, fingerprint(n.element, key)) && entry.known() {
				result.fields[key] = entry
			}
		}
		for key, entry := range planned.fields {
			result.fields[key] = overlaid(n.element, entry, current.fields[key], style)
		}
	default:
		result.items = make([]value, len(planned.items))
		for i, partner := range pair(n, planned.items, current.items) {
			result.items[i] = overlaid(n.element, planned.items[i], current.item(partner), style)
		}
	}
	return result
}

func clearedValue(n *node, current value, style clearing) value {
	switch {
	case style == clearNothing:
		return current
	case style != clearByZero:
		return value{}
	case n.APIDefault != "":
		literal, _ := parseJSON([]byte(n.APIDefault))
		return decode(n, literal)
	case n.Type == String && n.Format == "" && n.Limits.OneOf == nil && n.Limits.MinLength == "" && (n.pattern == nil || n.pattern.MatchString("")),
		n.element != nil && n.Limits.MinLength == "":
		return zeroOf(n)
	}
	// A zero number or a false would be a setting of its own, and not the absence of one.
	return value{}
}

// uncleared lists the removed values that the API still has.
func uncleared(n *node, planned, before, actual value, at place) []place {
	if planned.cleared {
		literal, _ := parseJSON([]byte(n.APIDefault))
		if n.returned() && !isZero(n, actual) && sameValue(n, before, actual) && !sameValue(n, actual, decode(n, literal)) {
			return []place{at}
		}
		return nil
	}
	if !planned.known() || n.isScalar() || !planned.hasChange() {
		return nil
	}
	var places []place
	for _, child := range n.children {
		name := child.Name
		places = append(places, uncleared(child, planned.fields[name], before.fields[name], actual.fields[name], at.child(name))...)
	}
	if n.Type == Map {
		for _, key := range actual.sortedKeys() {
			entry, ours := planned.fields[key]
			if old, stayed := before.fields[key]; ours {
				places = append(places, uncleared(n.element, entry, old, actual.fields[key], at.key(key))...)
			} else if stayed && !isExtraEntry(n, planned, key, old) && !n.Normalized {
				places = append(places, at.key(key))
			}
		}
	} else if n.element != nil && !n.element.isScalar() {
		inBefore, inActual := pair(n, planned.items, before.items), pair(n, planned.items, actual.items)
		for i, item := range planned.items {
			places = append(places, uncleared(n.element, item, before.item(inBefore[i]), actual.item(inActual[i]), at.index(i))...)
		}
	}
	return places
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func (m *UpdateMask) addTo(r *request, fields []string) {
	if m == nil {
		return
	}
	mask := strings.Join(fields, ",")
	if m.SnakeCase {
		mask = strings.ToLower(wordStart.ReplaceAllString(mask, "${1}_${2}"))
	}
	if m.Param != "" {
		r.query = url.Values{m.Param: {mask}}
	} else {
		r.body = Path{m.Property}.put(r.body, mask)
	}
}
