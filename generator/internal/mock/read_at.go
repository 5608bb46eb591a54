package mock

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// echo stores each value that has a read_at in that place too, and takes it from there once it has been cleared.
func (st *store) echo(o *stored) {
	overrides := st.mapped.Schema.Attributes.Overrides
	for _, entry := range overrides {
		path := mapping.SplitPath(entry.Key.Value)
		if len(path) == 0 || !entry.Value.ReadAt.Given() || strings.HasPrefix(entry.Value.ReadAt.Value, ".") {
			continue
		}
		for _, other := range overrides {
			if other.Value.Split.Value == path[0] {
				path[0] = other.Key.Value
			}
		}
		place := slices.Concat(path[:len(path)-1], mapping.SplitPath(entry.Value.ReadAt.Value))
		given, i := jsonv.At(o.value, path), slices.Index(o.echoed, entry.Key.Value)
		if given != nil || i >= 0 {
			o.set(place, given)
		}
		if given != nil && i < 0 {
			o.echoed = append(o.echoed, entry.Key.Value)
		}
	}
}

// asRead copies the written values to where the mapping says that answers hold them. The stored
// object stays as it is, since such a place may be that of the object that was written.
func asRead(attributes []*model.Attribute, stored any) any {
	shown := stored
	for _, a := range model.ReadElsewhere(attributes) {
		if given := jsonv.At(stored, a.Written); given != nil {
			shown = jsonv.Put(jsonv.Copy(shown), a.Read, given)
		}
	}
	return shown
}
