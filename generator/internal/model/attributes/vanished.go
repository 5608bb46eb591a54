package attributes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// vanishedRemedy is for a property that the last generation had, and is otherwise empty.
// Only a property that is new since then can have taken its place.
func (s *Scope) vanishedRemedy(path mapping.Text, holder *model.Attribute) string {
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

// earlierBlock is nil for one that the snapshot lacks, and for the provider block.
func (s *Scope) earlierBlock() *description.Block {
	end := strings.LastIndex(s.Owner, " ")
	if end < 0 || s.earlier == nil || s.earlier() == nil {
		return nil
	}
	return s.earlier().Find(description.Kind(s.Owner[:end]), s.Owner[end+1:])
}

func (s *Scope) earlierMembers(holder *model.Attribute) description.Attributes {
	block := s.earlierBlock()
	switch {
	case block == nil:
		return nil
	case holder == s.Root:
		return block.Attributes
	}
	if old := block.Attributes.Find(holder.Path()); old != nil {
		return old.Innermost().Attributes
	}
	return nil
}
