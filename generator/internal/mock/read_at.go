package mock

import (
	"maps"

	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// asRead copies the written values to where the mapping says that answers hold them. The stored
// object stays as it is, since such a place may be that of the object that was written.
func asRead(attributes []*model.Attribute, stored any) any {
	shown := stored
	for _, a := range model.ReadElsewhere(attributes) {
		if given := at(stored, a.Written); given != nil {
			shown = withCopied(shown, a.Read, given)
		}
	}
	return shown
}

// withCopied is put for a document that has to stay as it is.
func withCopied(document any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	members, _ := document.(object)
	changed := object{}
	maps.Copy(changed, members)
	changed[path[0]] = withCopied(members[path[0]], path[1:], value)
	return changed
}
