package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// findParents gives each resource the nearest one that it is read or created under.
func (in *inferrer) findParents() {
	byItem := map[string]*resource{}
	for _, r := range in.resources {
		if item := r.item(); strings.HasSuffix(item, "{}") && len(r.built.Identity) == strings.Count(item, "{}") {
			byItem[item] = cmp.Or(byItem[item], r)
		}
	}
	nearest := func(r *resource, path string) *resource {
		for template := shape.Template(path); template != ""; template, _ = cutLast(template) {
			if other := byItem[template]; other != nil && other != r && !other.descendsFrom(r) {
				return other
			}
		}
		return nil
	}
	for _, r := range in.resources {
		if r.parent != nil {
			continue
		}
		if parent := nearest(r, r.read.Path); parent != nil {
			r.setParent(parent, r.built.Read)
		} else if parent := nearest(r, r.create.Path); parent != nil && r.livesUnderCreate() {
			in.readParent(r, parent)
			r.setParent(parent, r.built.Create)
		}
	}
}

func (r *resource) descendsFrom(other *resource) bool {
	return r.parent != nil && (r.parent == other || r.parent.descendsFrom(other))
}

// livesUnderCreate is false for a copy or a snapshot, which outlives what it was made from.
func (r *resource) livesUnderCreate() bool { return shape.Noun(r.create.Path) == shape.Noun(r.place) }

// setParent takes the parent's identity from the first parameters of a call's path.
func (r *resource) setParent(parent *resource, under *model.Operation) {
	var holders []model.Ref
	for _, p := range under.Params[:len(parent.built.Identity)] {
		if p.Attribute.Attribute == nil {
			return
		}
		holders = append(holders, p.Attribute)
	}
	r.parent = parent
	if len(r.built.Identity) >= len(holders) && slices.Equal(holders, r.built.Identity[:len(holders)]) {
		return
	}
	for _, holder := range holders {
		r.parentAttributes = append(r.parentAttributes, mapping.JoinPath(holder.PropertyPath()))
	}
}

// readParent finds the parent's id in the object, where only the create's path has it. An import would lack it otherwise.
func (in *inferrer) readParent(r, parent *resource) {
	holder, id := r.built.Create.Params[len(parent.built.Identity)-1].Attribute.Attribute, parent.ownID()
	if holder == nil || id == nil || holder.Wire != "" || r.identifies(holder) || parent.object() == nil {
		return
	}
	for _, p := range shape.Properties(r.object()) {
		if p.Schema.Origin == parent.object().Origin && shape.At(p.Schema, id.PropertyPath()) != nil {
			in.attempt(r, func(r *resource) {
				r.override(holder.PropertyPath(), fill("read_at", append([]string{p.Name}, id.PropertyPath()...)...))
			})
			return
		}
	}
}
