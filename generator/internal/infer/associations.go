package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file finds links that a pair of verbs makes and undoes, such as /AddTeamMember and /RemoveTeamMember.

// link is what a request says of an association: whose it is, and which element of that one's array.
type link struct {
	owner           *resource
	ownerID, member api.Property
	shown           array
}

func (in *inferrer) association(add *api.Operation) *resource {
	name := verbPathOf(add)
	if linkVerbs[name.verb] == "" || !takesObject(add) || !takesValues(add) || len(add.PathParams()) > 0 {
		return nil
	}
	remove := in.sibling(name, []string{linkVerbs[name.verb], "remove", "delete"}, func(op *api.Operation) bool { return in.free(op) && takesObject(op) })
	if remove == nil {
		return nil
	}
	bodies := []*api.Schema{add.Body.Schema}
	if variants := add.Body.Schema.Variants; variants != nil {
		bodies = nil
		for _, v := range variants {
			bodies = append(bodies, v.Schema)
		}
		slices.SortStableFunc(bodies, func(a, b *api.Schema) int { return len(a.Properties) - len(b.Properties) })
	}
	for _, body := range bodies {
		if found := in.linkIn(body, name.noun); found != nil {
			return in.associate(&resource{place: name.place, create: add, delete: remove}, found, body)
		}
	}
	in.reasons[add] = "no read shows the link that it makes"
	return nil
}

// linkIn finds the resource whose id a request takes, and whose read has an array of what else it takes.
func (in *inferrer) linkIn(body *api.Schema, noun string) *link {
	for _, owner := range in.resources {
		ownerNoun := shape.Noun(owner.place)
		if owner.picked || owner.ownID() == nil || len(owner.built.Identity) != 1 || !strings.Contains("_"+noun+"_", "_"+ownerNoun+"_") {
			continue
		}
		ownerID := shape.Find(body, shape.Scalar, ownerNoun+"id", ownerNoun+"name", ownerNoun, mapping.JoinPath(owner.ownID().PropertyPath()))
		if ownerID == nil {
			continue
		}
		for _, shown := range arraysIn(owner.read) {
			if i := slices.IndexFunc(body.Properties, func(p api.Property) bool { return p.Name != ownerID.Name && shown.placeOf(p) != "" }); i >= 0 {
				return &link{owner, *ownerID, body.Properties[i], shown}
			}
		}
	}
	return nil
}

// placeOf is the body path at which an element has a property that names it, or empty.
func (a array) placeOf(p api.Property) string {
	words, name := shape.Words(p.Name), a.path[len(a.path)-1]
	if !shape.Scalar(p.Schema) || len(words) == 0 {
		return ""
	}
	lead, last := strings.Join(words[:len(words)-1], "_"), words[len(words)-1]
	named := sameNoun(name, p.Name) || shape.Generic(last) && sameNoun(name, lead)
	switch {
	case shape.Scalar(a.element) && named:
		return "."
	case shape.Generic(last) && shape.At(a.element, []string{p.Name}) != nil:
		return mapping.JoinPath([]string{p.Name})
	case named && shape.At(a.element, []string{last}) != nil:
		return last
	}
	return ""
}

func (in *inferrer) associate(r *resource, l *link, body *api.Schema) *resource {
	owner, member := l.ownerID.Name, l.member.Name
	r.read, r.picked, r.parent = l.owner.read, true, l.owner
	// An attribute that the mapping adds goes by its Terraform name.
	ownerName, memberName := owner, member
	if body != r.create.Body.Schema {
		in.keepAlternative(r, body)
		ownerName, memberName = shape.Snake(owner), shape.Snake(member)
	}
	r.identity = []string{mapping.JoinPath([]string{ownerName}), mapping.JoinPath([]string{memberName})}
	input, place := idInput(r.read, shape.Noun(l.owner.place)), "body"
	if paramNamed(r.read, input) != nil {
		place = "params"
	}
	r.readKeys = slices.Concat(flow(place, fill(input, ownerName)), itemKeys(r.read, l.shown.path), flow("match", fill(l.shown.placeOf(l.member), memberName)))
	undo := slices.Concat(fill(owner, ownerName), fill(member, memberName))
	if flags := flagsIn(body, l.shown.element); flags != nil {
		undo = append(undo, r.grantFlags(flags, undo)...)
	}
	r.deleteKeys = flow("body", undo)
	return r
}

// keepAlternative makes the properties of one alternative of the request the arguments, and ignores all alternatives.
func (in *inferrer) keepAlternative(r *resource, body *api.Schema) {
	provider, _, reason := in.try(alone("actions", callOf("call", r.create)))
	if reason != "" {
		return
	}
	atTop := map[string]bool{}
	for _, a := range provider.Actions[0].Attributes {
		path := mapping.JoinPath(a.PropertyPath())
		if a.Variant != nil && !slices.Contains(r.ignores, path) {
			r.ignores = append(r.ignores, path)
		}
		atTop[a.Wire] = true
	}
	types := map[api.Kind]string{api.String: "string", api.Integer: "integer", api.Number: "number", api.Boolean: "bool"}
	for _, p := range body.Properties {
		if !atTop[p.Name] && p.Required {
			r.added = r.added.with(shape.Snake(p.Name), text("type", cmp.Or(types[p.Schema.Kind], "json")), text("wire", p.Name), text("mode", "required"))
		}
	}
	r.doubts = append(r.doubts, "the request has alternatives, and this is the one that the read shows. Each other needs an entry of its own.")
}

// flagsIn lists the paths of the booleans that both a request and an element have, at the top or in an object.
func flagsIn(body, element *api.Schema) (flags [][]string) {
	for _, p := range body.Properties {
		paths := [][]string{{p.Name}}
		for _, inner := range p.Schema.Properties {
			paths = append(paths, []string{p.Name, inner.Name})
		}
		for _, path := range paths {
			if shape.At(body, path).Kind == api.Boolean && shape.At(element, path) != nil {
				flags = append(flags, path)
			}
		}
	}
	return flags
}

// grantFlags is for a pair of calls of which one only switches flags on and the other only off. It returns the parts that switch all off.
func (r *resource) grantFlags(flags [][]string, address keys) (all keys) {
	for _, flag := range flags {
		if shape.At(r.delete.Body.Schema, flag) == nil {
			return nil
		}
	}
	// Granting comes first, so that the link is never without a flag.
	r.update = r.create
	for _, flag := range flags {
		path := mapping.JoinPath(flag)
		part := flow(path, literal("value", true))
		all = append(all, part...)
		r.furtherUpdates = append(r.furtherUpdates, call{op: r.delete, keys: flow("body", address, part).with("when", literal(path, false))})
		r.override(flag, literal("default", false))
	}
	r.override(flags[0], literal("example", true))
	r.doubts = append(r.doubts, "the first call is taken to switch on the flags that are true, and the other to switch them off. The API may drop a link that has none.")
	return all
}
