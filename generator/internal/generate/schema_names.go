package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// This file follows a schema that the API has renamed. No request has its name, so it is known by the places that use it.

// schemasByPlace names the schema of each object in each of its messages, by a digest of that place.
func (in *Inputs) schemasByPlace() map[string]string {
	names := map[string]string{}
	if in.Model == nil || len(in.Mapping.Schemas) == 0 {
		return names
	}
	for _, block := range in.Model.Blocks() {
		if len(block.Attributes) == 0 {
			continue
		}
		root := block.Attributes[0]
		for root.Parent != nil {
			root = root.Parent
		}
		root.Each(func(a *model.Attribute) {
			for i, view := range a.Innermost().Views.All() {
				if view != nil && view.Name != "" {
					names[digest(fmt.Sprintln(block.Kind, block.Name, a.PropertyPath(), i))[:8]] = view.Name
				}
			}
		})
	}
	return names
}

// schemaPlaces is what a snapshot keeps of the schemas that the mapping names.
func (in *Inputs) schemaPlaces() map[string]string {
	places := map[string][]string{}
	for place, name := range in.schemasByPlace() {
		if _, isMapped := in.Mapping.Schemas.Get(name); isMapped {
			places[name] = append(places[name], place)
		}
	}
	return joined(places)
}

// followSchemas renames each entry whose schema has no use left, where one other schema has taken its places. It reports whether there was any.
func (in *Inputs) followSchemas(d *draft, built *Inputs) (hasChanged bool) {
	if in.last() == nil || in.last().Schemas == nil || !in.specHasChanged() {
		return false
	}
	now, used := built.schemasByPlace(), built.schemaPlaces()
	for _, entry := range built.Mapping.Schemas {
		old, heirs := entry.Key.Value, []string{}
		for place := range strings.FieldsSeq(in.last().Schemas[old]) {
			if name := now[place]; name != "" && !slices.Contains(heirs, name) {
				heirs = append(heirs, name)
			}
		}
		if keys := []string{"schemas", old}; used[old] == "" && len(heirs) == 1 && in.renameEntry(d, keys, heirs[0]) {
			hasChanged, in.misfits = true, append(in.misfits, diff.Misfit{Keys: keys, Name: old, Becomes: heirs[0], Block: in.blockAt(keys),
				Problem: "the API has renamed a schema, so schemas." + old + " becomes schemas." + heirs[0] + " in the mapping"})
		}
	}
	return hasChanged
}

// renameEntry lets the words in the entry keep their past.
func (in *Inputs) renameEntry(d *draft, keys []string, name string) bool {
	before := wordsOf(in.MappingPath, d.blanked)
	if d.respell(word{keys: keys, isKey: true}, name) != nil {
		return false
	}
	for i, w := range wordsOf(in.MappingPath, d.blanked) {
		if w.id != before[i].id && in.hadWord(before[i]) {
			in.carried = append(in.carried, w.id)
		}
	}
	return true
}
