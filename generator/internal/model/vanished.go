package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Earlier gives the provider as it was last generated, or nil. Only an error needs it.
type Earlier func() *description.Provider

// vanishedRemedy is for a property that the last generation had, and is otherwise empty.
// Only a property that is new since then can have taken its place.
func (s *scope) vanishedRemedy(path mapping.Text, holder *Attribute) string {
	names := mapping.SplitPath(path.Value)
	before := s.earlierMembers(holder)
	formerly := func(property string) int {
		return slices.IndexFunc(before, func(a *description.Attribute) bool { return a.Wire == property })
	}
	if len(names) != len(holder.PropertyPath())+1 || formerly(names[len(names)-1]) < 0 {
		return ""
	}
	var fresh []string
	for _, a := range holder.Members() {
		if a.Wire != "" && formerly(a.Wire) < 0 {
			fresh = append(fresh, mapping.JoinPath(a.PropertyPath()))
		}
	}
	if fresh == nil {
		return "the API has dropped it, and has no new property beside it, so remove it here"
	}
	if near := mapping.Nearest(path.Value, fresh); near != "" {
		fresh = []string{near}
	}
	return fmt.Sprintf("if the API has renamed it to %s, write that here, and give it the override name: %s so that users keep the name; otherwise remove it",
		strings.Join(fresh, " or "), before[formerly(names[len(names)-1])].Name)
}

func (s *scope) earlierMembers(holder *Attribute) description.Attributes {
	end := strings.LastIndex(s.owner, " ")
	if s.earlier() == nil {
		return nil
	}
	block := s.earlier().Find(description.Kind(s.owner[:end]), s.owner[end+1:])
	switch {
	case block == nil:
		return nil
	case holder == s.root:
		return block.Attributes
	}
	if old := block.Attributes.Find(holder.Path()); old != nil {
		return old.Innermost().Attributes
	}
	return nil
}

// HolderSchema is the spec's name for the schema that has the attribute as a property, if it has one. That of reads is shared the most.
func (a *Attribute) HolderSchema() string {
	if a.parent == nil {
		return ""
	}
	if view := cmp.Or(a.parent.views.read, a.parent.views.primary()); view != nil {
		return view.Name
	}
	return ""
}
