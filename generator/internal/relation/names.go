package relation

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var (
	nameWords = strings.Fields("name slug")
	// roles may stand before a noun and leave its meaning alone. Other words may not: an external_user is no user.
	roles = strings.Fields("allowed assigned associated attached base default dest destination dst from linked new owner parent primary related secondary source src target to")
)

// mention is what an argument's name says: a noun, and by which of its attributes the object is named, if it says so.
type mention struct {
	noun []string
	by   string
}

func words(name string) []string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
	for i, part := range parts {
		parts[i] = shape.Singular(part)
	}
	return parts
}

func mentionOf(a *model.Attribute) mention {
	parts := words(a.Name)
	if len(parts) == 0 {
		return mention{}
	}
	last := parts[len(parts)-1]
	if !shape.ID(last) && !slices.Contains(nameWords, last) {
		return mention{noun: parts}
	}
	if path := strings.Split(a.Path(), "."); len(parts) == 1 && len(path) > 1 {
		return mention{words(path[len(path)-2]), last}
	}
	return mention{parts[:len(parts)-1], last}
}

// candidate is a resource that an argument of another may name.
type candidate struct {
	resource *model.Resource
	names    [][]string
	// parents and prefix count the parents and the first words that the two resources share.
	parents, prefix int
}

func candidatesFor(p *model.Provider, r *model.Resource, said mention) []candidate {
	var all []candidate
	own := words(r.Name)
	for _, other := range endingIn(p, shape.Last(said.noun)) {
		if !borrowsID(other) {
			all = append(all, candidate{other, namesOf(other), sharedParents(r, other), sharedPrefix(own, words(other.Name))})
		}
	}
	return all
}

// byName finds the one resource that an argument's name fits best. That may be r itself.
func byName(p *model.Provider, r *model.Resource, a *model.Attribute) source {
	if member, found := linked(p, r, a); found {
		return member
	}
	said := mentionOf(a)
	if len(said.noun) == 0 || len(single(a).Limits.OneOf) > 0 || isOwnID(r, a, said) {
		return source{}
	}
	var best source
	var bestRank []int
	for _, c := range candidatesFor(p, r, said) {
		other, rank := c.resource, rankOf(r, c, said)
		if rank == nil {
			continue
		}
		supplier := supplierIn(other, a, said)
		if other != r && (supplier == nil || !fits(a, supplier)) {
			continue
		}
		switch slices.Compare(rank, bestRank) {
		case 1:
			best, bestRank = source{other, supplier}, rank
		case 0:
			best = source{}
		}
	}
	return best
}

// linked finds the second parent of an association that is called after it, as in /groups/{group_id}/robots/{robot_id}.
func linked(p *model.Provider, r *model.Resource, a *model.Attribute) (source, bool) {
	said := mentionOf(a)
	other := p.Resource(strings.Join(said.noun, "_"))
	if a != ownID(r) || ownID(other) == nil || len(other.Identity) >= len(r.Identity) {
		return source{}, false
	}
	supplier := supplierIn(other, a, said)
	// An object with a path of its own may have a name of its own, but nobody chooses an id that the server assigns elsewhere.
	return source{other, supplier}, supplier != nil && fits(a, supplier) && (!hasOwnPath(r) || supplier.Mode == decl.Computed)
}

// borrowsID reports whether a resource is an only child, which has no id but its parent's.
func borrowsID(r *model.Resource) bool {
	id := ownID(r)
	return id != nil && id.Mode == decl.Required && r.Read != nil && !shape.EndsInParam(r.Read.Path) && slices.Contains(pathAttributes(r.Read), id)
}

// isOwnID tells the id that a user chooses for an object from the last parent of an association or of an only child.
func isOwnID(r *model.Resource, a *model.Attribute, said mention) bool {
	if a != ownID(r) {
		return false
	}
	if !hasOwnPath(r) {
		return len(r.Identity) == 1 && endsWith(words(r.Name), said.noun)
	}
	return len(r.Identity) == 1 || endsWith(words(shape.Noun(r.Read.Path)), said.noun)
}

func hasOwnPath(r *model.Resource) bool {
	return r.Read != nil && len(r.Read.Match) == 0 && shape.EndsInParam(r.Read.Path)
}

// rankOf says how well a resource fits a name, or is nil if it does not. Ranks compare from the left.
func rankOf(r *model.Resource, c candidate, said mention) []int {
	matched, isKin := 0, c.parents > 0 || c.prefix > 0
	for _, name := range c.names {
		switch {
		case endsWith(said.noun, name) && onlyRoles(said.noun[:len(said.noun)-len(name)], r):
			matched = max(matched, len(name))
		case endsWith(name, said.noun) && isKin:
			matched = max(matched, len(said.noun))
		}
	}
	if matched == 0 {
		return nil
	}
	return []int{matched, c.parents, c.prefix, count(slices.Equal(words(c.resource.Name), said.noun))}
}

// namesOf lists what a resource's objects are called: by the mapping, by their path, and by an id that the API assigns.
func namesOf(r *model.Resource) [][]string {
	names := [][]string{words(r.Name)}
	if hasOwnPath(r) {
		names = append(names, words(shape.Noun(r.Read.Path)))
	}
	if id := ownID(r); id != nil && id.Mode == decl.Computed {
		if said := mentionOf(id); said.by != "" && id.Path() == id.Name {
			names = append(names, said.noun)
		}
	}
	return slices.DeleteFunc(names, func(name []string) bool { return len(name) == 0 })
}

func onlyRoles(qualifiers []string, r *model.Resource) bool {
	return !slices.ContainsFunc(qualifiers, func(word string) bool {
		return !slices.Contains(roles, word) && !slices.Contains(words(r.Name), word)
	})
}

// sharedParents counts the parents of another resource, if r has them all. It is -1 if r lacks one.
func sharedParents(r, other *model.Resource) int {
	parents := other.Identity[:max(0, len(other.Identity)-1)]
	for _, parent := range parents {
		if !slices.ContainsFunc(r.Attributes, func(a *model.Attribute) bool { return a.Name == parent.Name }) {
			return -1
		}
	}
	return len(parents)
}

// supplierIn finds the attribute by which an argument names an object of a resource.
func supplierIn(other *model.Resource, a *model.Attribute, said mention) *model.Attribute {
	id := ownID(other)
	switch {
	case id == nil:
		return nil
	case said.by == "":
		if takesBareID(a, id) {
			return id
		}
		return nil
	case id.Name == a.Name && id.Name != said.by:
		return id
	}
	for _, name := range []string{said.by, strings.Join(said.noun, "_") + "_" + said.by, other.Name + "_" + said.by} {
		index := slices.IndexFunc(other.Attributes, func(b *model.Attribute) bool { return b.Name == name && !b.WriteOnly })
		if index >= 0 {
			return other.Attributes[index]
		}
	}
	if shape.ID(said.by) == shape.ID(mentionOf(id).by) {
		return id
	}
	return nil
}

// takesBareID judges an argument that is named by a noun alone, such as site or label, and may be any text or number.
func takesBareID(a, id *model.Attribute) bool {
	value := single(a)
	if value.Type != decl.String {
		return value.Limits.Max == "" && id.Mode == decl.Computed
	}
	isChosenName := id.Type == decl.String && id.Mode == decl.Required
	return value.Format == "uuid" || isChosenName && (a.Mode == decl.Required || value != a)
}

func endsWith(whole, end []string) bool {
	return len(end) <= len(whole) && slices.Equal(whole[len(whole)-len(end):], end)
}

func sharedPrefix(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
