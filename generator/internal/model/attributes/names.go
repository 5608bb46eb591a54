package attributes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	// MetaArguments are what Terraform keeps for itself at the root of a block.
	MetaArguments     = strings.Fields("connection count depends_on for_each lifecycle locals provider provisioner timeouts")
	ProviderArguments = strings.Fields("alias version source count depends_on for_each lifecycle locals")
)

const reservedSuffix = "_value"

// NameMembers spells the names of all attributes below parent. A name that the mapping
// chose wins, then one that needs no change; others get a number, in the order
// of their spelling in the spec and not of their place there.
func (s *Scope) NameMembers(parent *model.Attribute, report bool) {
	members := slices.Clone(parent.Members())
	rank := func(a *model.Attribute) int {
		switch {
		case a.NamedAt.Line > 0:
			return 0
		case namedLast(a):
			return 4
		case a.Variant != nil:
			return 3
		case s.spell(a) == a.Source:
			return 1
		}
		return 2
	}
	ranks := make(map[*model.Attribute]int, len(members))
	for _, a := range members {
		ranks[a] = rank(a)
	}
	slices.SortStableFunc(members, func(a, b *model.Attribute) int { return cmp.Or(ranks[a]-ranks[b], strings.Compare(a.Source, b.Source)) })
	taken := make(map[string]bool, len(members))
	for _, a := range members {
		reserved := func(name string) bool { return parent == s.Root && slices.Contains(s.Reserved, name) }
		if a.NamedAt.Line == 0 {
			a.Name = s.spell(a)
			if reserved(a.Name) {
				a.Name += reservedSuffix
			}
			for stem, n := a.Name, 2; taken[a.Name]; n++ {
				a.Name = stem + "_" + strconv.Itoa(n)
			}
		} else if report && (taken[a.Name] || reserved(a.Name) || !shape.IsSnake(a.Name)) {
			s.Found.Errorf(a.NamedAt, "%q is taken, reserved, or not made of lower-case letters, digits and underscores; choose another name", a.Name)
		}
		taken[a.Name] = true
		s.NameMembers(a, report)
	}
}

var (
	notInHashiCorpName = regexp.MustCompile(`[^A-Za-z0-9_]`)
	hashiCorpWordStart = regexp.MustCompile(`([a-z])([A-Z])`)
)

func (s *Scope) spell(a *model.Attribute) string {
	text := cmp.Or(a.Label, a.Source)
	if s.File.Options.Names.Value == "hashicorp" {
		bare := strings.TrimLeft(notInHashiCorpName.ReplaceAllString(text, ""), "0123456789")
		if bare != "" {
			return strings.ToLower(hashiCorpWordStart.ReplaceAllString(bare, "${1}_${2}"))
		}
	}
	return shape.Snake(text)
}

// namedLast reports whether the attribute is for a property that its object has only under a condition.
func namedLast(a *model.Attribute) (found bool) {
	for _, view := range a.Parent.Views.All() {
		if p := shape.Property(view, a.Wire); p != nil && !p.Conditional {
			return false
		} else if p != nil {
			found = true
		}
	}
	return found
}
