package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	// metaArguments are what Terraform keeps for itself at the root of a block.
	metaArguments     = strings.Fields("connection count depends_on for_each lifecycle locals provider provisioner timeouts")
	providerArguments = strings.Fields("alias version source count depends_on for_each lifecycle locals")
)

const reservedSuffix = "_value"

// name spells the names of all attributes below parent. A name that the mapping
// chose wins, then one that needs no change; others get a number, in the order
// of their spelling in the spec and not of their place there.
func (s *scope) name(parent *Attribute, report bool) {
	members := slices.Clone(parent.Members())
	rank := func(a *Attribute) int {
		switch {
		case a.namedAt.Line > 0:
			return 0
		case a.namedLast():
			return 4
		case a.Variant != nil:
			return 3
		case s.spell(a) == a.source:
			return 1
		}
		return 2
	}
	ranks := make(map[*Attribute]int, len(members))
	for _, a := range members {
		ranks[a] = rank(a)
	}
	slices.SortStableFunc(members, func(a, b *Attribute) int { return cmp.Or(ranks[a]-ranks[b], strings.Compare(a.source, b.source)) })
	taken := make(map[string]bool, len(members))
	for _, a := range members {
		reserved := func(name string) bool { return parent == s.root && slices.Contains(s.reserved, name) }
		if a.namedAt.Line == 0 {
			a.Name = s.spell(a)
			if reserved(a.Name) {
				a.Name += reservedSuffix
			}
			for stem, n := a.Name, 2; taken[a.Name]; n++ {
				a.Name = stem + "_" + strconv.Itoa(n)
			}
		} else if report && (taken[a.Name] || reserved(a.Name) || !shape.IsSnake(a.Name)) {
			s.found.Errorf(a.namedAt, "%q is taken, reserved, or not made of lower-case letters, digits and underscores; choose another name", a.Name)
		}
		taken[a.Name] = true
		s.name(a, report)
	}
}

var (
	notInHashiCorpName = regexp.MustCompile(`[^A-Za-z0-9_]`)
	hashiCorpWordStart = regexp.MustCompile(`([a-z])([A-Z])`)
)

func (s *scope) spell(a *Attribute) string {
	text := cmp.Or(a.label, a.source)
	if s.file.Options.Names.Value == "hashicorp" {
		bare := strings.TrimLeft(notInHashiCorpName.ReplaceAllString(text, ""), "0123456789")
		if bare != "" {
			return strings.ToLower(hashiCorpWordStart.ReplaceAllString(bare, "${1}_${2}"))
		}
	}
	return shape.Snake(text)
}
