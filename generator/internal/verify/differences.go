package verify

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/tfsmith/tfsmith/provider/drive/jsonform"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// difference is an argument that the API does not have as it is wanted.
type difference struct {
	path        string
	attribute   *description.Attribute
	api, wanted any
}

// unknown stands for a value that is known only after the apply.
type unknown struct{}

var planForm = jsonform.Form{Unknown: unknown{}, Number: func(number *big.Float) any { return json.Number(number.Text('f', -1)) }}

// differences compares a plan's two sides, less what is unknown.
func differences(attributes description.Attributes, at string, before, after any) []difference {
	var found []difference
	for _, a := range attributes {
		if a.Settable() {
			found = append(found, differenceOf(a, a, at+a.Name, valueAt(before, a.Name), valueAt(after, a.Name))...)
		}
	}
	return found
}

func differenceOf(named, a *description.Attribute, path string, before, after any) []difference {
	had, _ := before.([]any)
	wanted, isList := after.([]any)
	entries, isMap := after.(map[string]any)
	var found []difference
	holdsObjects := a.Element != nil && a.Innermost().Type == description.Object
	switch {
	case after == unknown{} || reflect.DeepEqual(before, after):
	case len(a.Attributes) > 0 && after != nil && !named.Unread:
		return differences(a.Attributes, path+".", before, after)
	case isList && len(had) == len(wanted) && holdsObjects:
		for i := range wanted {
			found = append(found, differenceOf(named, a.Element, path, had[i], wanted[i])...)
		}
	case isMap && before != nil && holdsObjects:
		for key, entry := range entries {
			found = append(found, differenceOf(named, a.Element, path, before.(map[string]any)[key], entry)...)
		}
	default:
		found = []difference{{path, named, before, after}}
	}
	return found
}

func (d difference) String() string {
	if d.attribute.Sensitive || d.attribute.Innermost().Type == description.Object && d.api != nil {
		return d.path + " differs"
	}
	if d.attribute.Innermost().Type == description.Object {
		return d.path + " is missing"
	}
	return fmt.Sprintf("%s was sent as %s and reads back as %s", d.path, printed(d.wanted), printed(d.api))
}

func hasPath(found []difference, path string) bool {
	return slices.ContainsFunc(found, func(d difference) bool { return isWithin(d.path, path) || isWithin(path, d.path) })
}
