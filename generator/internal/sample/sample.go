// Package sample invents values that satisfy an attribute's type, limits, format
// and pattern. It prefers the spec's examples, and its output is deterministic.
//
// A seed picks among the values that fit, so that two seeds give two values
// where the limits allow it. A chosen example is one that the mapping gives.
package sample

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Options choose among the valid values.
type Options struct {
	// Seed 0 gives the spec's examples. Other seeds give other values, as far as
	// the limits leave any.
	Seed int
	// Include says which optional attributes to set, by attribute path. It is
	// overruled where a rule or a choice of variants demands. Nil includes none.
	Include func(path string, a *description.Attribute) bool
	// Shun, if given, marks the variants to set only if there is no other.
	Shun func(path string, a *description.Attribute) bool
	// MayBeEmpty, if given, marks the objects that mean something without a member.
	MayBeEmpty func(a *description.Attribute) bool
	// Harmless is for a real server, and passes the spec's examples through [Harmless].
	Harmless bool
	// Readable is for docs. It prefers what a person would write to what is safe to send or easy to vary.
	Readable bool
	// SeedOf, if given, chooses the seed of each attribute, from that of its surroundings.
	SeedOf func(path string, a *description.Attribute, seed int) int
	// TextOf, if given, has the plain values that the caller puts in place of invented ones. Rules go by those.
	TextOf func(path string) string
	// Members, if given, gives each collection one member for each of its numbers. Equal numbers give equal members.
	Members []int
}

// Arguments invents a configuration of a block that also obeys its rules. The
// result is an object that has only the attributes to set. Collections come as
// tuples and objects, and JSON as a string.
//
// An error names the attributes for which no valid value was found. The result
// is then still complete, with a stand-in for each.
func Arguments(b *description.Block, options Options) (cty.Value, error) {
	g := newInventor(options)
	value := g.arguments(b)
	return value, g.err()
}

func (g *inventor) arguments(b *description.Block) cty.Value {
	g.block = b.Name
	g.obey(b)
	value := g.object(b.Attributes, "", b.Example, true, g.Seed)
	for rounds := len(b.Rules); rounds > 0 && g.meetsNeed(b, value); rounds-- {
		g.failed = nil
		value = g.object(b.Attributes, "", b.Example, true, g.Seed)
	}
	return g.sorted(b, value)
}

// Value invents a value for one attribute, whatever its mode. See Arguments.
func Value(a *description.Attribute, options Options) (cty.Value, error) {
	g := newInventor(options)
	value := g.value(a, a.Name, nil, options.Seed)
	return value, g.err()
}

type inventor struct {
	Options
	block string
	// decided holds the paths that rules force in or out, and fixed their values.
	decided map[string]bool
	fixed   map[string]cty.Value
	failed  []string
	// telling and ranges are the paths that have got a telling value, and an address range.
	telling map[string]bool
	ranges  []string
}

func newInventor(options Options) *inventor {
	return &inventor{Options: options, decided: map[string]bool{}, fixed: map[string]cty.Value{}, telling: map[string]bool{}}
}

func (g *inventor) err() error {
	if len(g.failed) == 0 {
		return nil
	}
	slices.Sort(g.failed)
	return fmt.Errorf("found no value within the limits of %s; give an `example` in the mapping",
		strings.Join(slices.Compact(g.failed), ", "))
}

func (g *inventor) wanted(path string, a *description.Attribute) bool {
	if set, decided := g.decided[path]; decided {
		return set
	}
	return a.Mode == description.Required || a.Needed || a.Mode == description.Optional && g.Include != nil && g.Include(path, a)
}

// value takes the example of the enclosing value as inherited.
func (g *inventor) value(a *description.Attribute, path string, inherited json.RawMessage, seed int) cty.Value {
	if value, ok := g.fixed[path]; ok {
		return value
	}
	if g.SeedOf != nil && a.Name != "" {
		seed = g.SeedOf(path, a, seed)
	}
	if a.Chosen {
		return g.chosen(a, path, a.Example, seed)
	}
	example := a.Example
	if len(example) == 0 {
		example = inherited
	}
	if g.Harmless {
		example = Harmless(example)
	}
	switch a.Type {
	case description.Object:
		return g.object(a.Attributes, path, example, g.MayBeEmpty != nil && g.MayBeEmpty(a), seed)
	case description.List, description.Set:
		return g.list(a, path, example, seed)
	case description.Map:
		return g.entries(a, path, example, seed)
	}
	return g.scalar(a, path, example, false, seed)
}

func (g *inventor) scalar(a *description.Attribute, path string, example json.RawMessage, chosen bool, seed int) cty.Value {
	name := lastName(path)
	if !chosen && isPastExpiry(name, example) {
		example = nil
	}
	if g.Readable && !chosen && seed == 0 {
		if value, tells := g.readable(a, path, example); value.Type() != cty.NilType {
			g.telling[path] = tells
			return value
		}
	}
	value, ok := scalar(a, name, example, seed)
	if !ok {
		g.failed = append(g.failed, path)
	}
	return value
}

func (g *inventor) object(attributes description.Attributes, path string, example json.RawMessage, mayBeEmpty bool, seed int) cty.Value {
	examples := decode[map[string]json.RawMessage](example)
	variant := g.variant(attributes, path)
	values := map[string]cty.Value{}
	for _, a := range attributes {
		at := join(path, a.Name)
		switch {
		case a == variant:
			values[a.Name] = g.value(a, at, example, seed)
		case !a.Variant && g.wanted(at, a):
			values[a.Name] = g.value(a, at, examples[a.Wire], seed)
		}
	}
	// An empty object shows nothing, and many APIs take it for an absent one.
	if len(values) == 0 && !mayBeEmpty {
		if a := g.soleMember(attributes, path); a != nil {
			values[a.Name] = g.value(a, join(path, a.Name), examples[a.Wire], seed)
		}
	}
	return cty.ObjectVal(values)
}

// soleMember picks what to set in an object that requires nothing. It may be nil.
func (g *inventor) soleMember(attributes description.Attributes, path string) *description.Attribute {
	free := slices.DeleteFunc(slices.Clone(attributes), func(a *description.Attribute) bool {
		_, decided := g.decided[join(path, a.Name)]
		return decided || !a.Settable() || a.Deprecated != "" || a.WriteOnly
	})
	plain := slices.DeleteFunc(slices.Clone(free), func(a *description.Attribute) bool { return a.Innermost().Type == description.Object })
	if !g.Readable {
		return cmp.Or(plain...)
	}
	telling := slices.DeleteFunc(slices.Clone(plain), func(a *description.Attribute) bool { return !g.tells(a, join(path, a.Name)) })
	return cmp.Or(plain.Find("id"), plain.Find("name"), cmp.Or(telling...), cmp.Or(plain...), cmp.Or(free...))
}

// variant picks the one alternative to set, if the object has any.
func (g *inventor) variant(attributes description.Attributes, path string) *description.Attribute {
	for _, a := range attributes {
		if a.Variant && HoldsChosen(a) {
			return a
		}
	}
	var first, shunned *description.Attribute
	for _, a := range attributes {
		if !a.Variant || !a.Settable() {
			continue
		}
		if g.wanted(join(path, a.Name), a) {
			return a
		}
		if g.Shun != nil && g.Shun(join(path, a.Name), a) {
			shunned = cmp.Or(shunned, a)
		} else {
			first = cmp.Or(first, a)
		}
	}
	return cmp.Or(first, shunned)
}

// maxMembers bounds what a hostile or mistaken minimum can make us allocate.
const maxMembers = 1 << 16

// size is the number of members nearest to wish that the limits allow.
func size(limits description.Limits, wish int) int {
	if least, err := strconv.Atoi(limits.MinLength); err == nil {
		wish = max(wish, least)
	}
	if most, err := strconv.Atoi(limits.MaxLength); err == nil {
		wish = min(wish, most)
	}
	return min(max(wish, 0), maxMembers)
}

func (g *inventor) hasMembers(a *description.Attribute) bool {
	return g.Members != nil && size(a.Limits, len(g.Members)) == len(g.Members)
}

// shownMembers keeps a long example of a collection short.
const shownMembers = 3

func (g *inventor) list(a *description.Attribute, path string, example json.RawMessage, seed int) cty.Value {
	examples := decode[[]json.RawMessage](example)
	if g.hasMembers(a) {
		var members []cty.Value
		for _, number := range g.Members {
			element := *a.Element
			if element.Description = a.Description; len(examples) > 0 {
				element.Example = examples[0]
			}
			members = append(members, g.value(&element, path, nil, seed+number))
		}
		return cty.TupleVal(slices.CompactFunc(members, cty.Value.RawEquals))
	}
	// Several examples are often all the values that there are, so another seed picks others among them.
	if len(examples) > 2 && seed > 0 && a.Innermost().Type != description.Object {
		first := seed % len(examples)
		examples, seed = slices.Concat(examples[first:], examples[:first])[:len(examples)-1], 0
	}
	members := make([]cty.Value, size(a.Limits, min(max(len(examples), 1), shownMembers)))
	seen := map[string]bool{}
	for i := range members {
		element, memberSeed := *a.Element, seed+i
		element.Description = a.Description
		if i < len(examples) {
			element.Example, memberSeed = examples[i], seed
		}
		members[i] = g.value(&element, path, nil, memberSeed)
		for retry := 1; seen[members[i].GoString()] && retry <= min(len(members), 16); retry++ {
			members[i] = g.value(&element, path, nil, memberSeed+retry)
		}
		if seen[members[i].GoString()] && (a.Type == description.Set || a.Limits.Unique) {
			g.failed = append(g.failed, path)
		}
		seen[members[i].GoString()] = true
	}
	return cty.TupleVal(members)
}

func (g *inventor) entries(a *description.Attribute, path string, example json.RawMessage, seed int) cty.Value {
	examples := decode[map[string]json.RawMessage](example)
	keys := slices.Sorted(maps.Keys(examples))
	count := size(a.Limits, min(max(len(keys), 1), shownMembers))
	if g.hasMembers(a) {
		count = len(g.Members)
	}
	for n := 0; len(keys) < count; n++ {
		if key := numbered("key", "", n); examples[key] == nil {
			keys = append(keys, key)
		}
	}
	members := map[string]cty.Value{}
	for _, key := range keys[:count] {
		element := *a.Element
		if examples[key] != nil {
			element.Example = examples[key]
		}
		members[key] = g.value(&element, path, nil, seed)
	}
	return cty.ObjectVal(members)
}

// decode gives the zero value for an example of another shape.
func decode[T any](example json.RawMessage) T {
	var value, none T
	if json.Unmarshal(example, &value) != nil {
		return none
	}
	return value
}

func lastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// Possible reports whether a value can be invented for an attribute and for all that it requires.
func Possible(a *description.Attribute) bool {
	_, err := Value(a, Options{})
	return err == nil
}
