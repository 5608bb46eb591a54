package verify

import (
	"cmp"
	"maps"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// unwrapped takes the objects that Terraform has as a list of one out of their lists, so that attribute paths lead into them.
func unwrapped(a *description.Attribute, value any) any {
	items, isList := value.([]any)
	if isList && a.Block && !a.Plain && len(items) == 0 {
		return nil
	}
	if isList && a.Wrapper != "" {
		value = append(items, nil)[0]
	}
	switch typed := value.(type) {
	case []any:
		copied := make([]any, len(typed))
		for i, item := range typed {
			copied[i] = unwrapped(cmp.Or(a.Element, a), item)
		}
		return copied
	case map[string]any:
		return unwrappedMembers(a.Attributes, typed)
	}
	return value
}

func unwrappedMembers(attributes description.Attributes, object map[string]any) map[string]any {
	object = maps.Clone(object)
	for _, a := range attributes {
		if value, given := object[a.Name]; given && (a.Block || a.Wrapper != "") {
			object[a.Name] = unwrapped(a, value)
		}
	}
	return object
}
