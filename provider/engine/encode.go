package engine

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
)

// encode gives the JSON of the parts of v that a request of the given kind
// carries. It is nil for a value that is null or unknown.
func encode(n *node, v value, kind Send) any {
	if !v.known() {
		return nil
	}
	switch n.Type {
	case Object:
		return encodeObject(n, v, kind)
	case Map:
		members := make(Document, len(v.fields))
		for key, field := range v.fields {
			members[key] = encode(n.element, field, kind)
		}
		return members
	case List, Set:
		members := make([]any, len(v.items))
		for i, item := range v.items {
			members[i] = encode(n.element, item, kind)
		}
		return members
	case Integer, Number:
		return json.Number(v.text)
	case Bool:
		return v.isTrue()
	case JSON:
		document, _ := parseJSON([]byte(v.text)) // checked by validation
		return document
	}
	return v.sent()
}

func encodeObject(n *node, v value, kind Send) any {
	members := Document{}
	for _, child := range n.children {
		field := v.fields[child.Name]
		if child.Send&kind == 0 || !field.known() && child.SendNull&kind == 0 {
			continue
		}
		encoded := encode(child, field, kind)
		inner, isObject := encoded.(Document)
		switch {
		case child.Variant != nil && isObject:
			maps.Copy(members, inner)
			if child.Variant.Property != "" {
				members[child.Variant.Property] = child.Variant.Value
			}
		case child.Variant != nil || child.Whole:
			return encoded
		case child.Wire != "":
			members[child.Wire] = encoded
		}
	}
	return members
}

// encodeForm uses brackets for nested values, and repeats a name for a list of scalars.
func encodeForm(document any) string {
	form := url.Values{}
	var add func(name string, member any)
	add = func(name string, member any) {
		switch typed := member.(type) {
		case Document:
			for _, key := range slices.Sorted(maps.Keys(typed)) {
				if name == "" {
					add(key, typed[key])
				} else {
					add(name+"["+key+"]", typed[key])
				}
			}
		case []any:
			for i, item := range typed {
				if _, nested := item.(Document); nested {
					add(string(place(name).index(i)), item)
				} else {
					add(name, item)
				}
			}
		default:
			form.Add(name, plainText(member))
		}
	}
	add("", document)
	return form.Encode()
}
