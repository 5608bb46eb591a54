package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// scope is the attributes of one resource, data source or other block.
type scope struct {
	*builder
	// owner is such as "resource shelf".
	owner  string
	schema mapping.Schema
	root   *Attribute
	kind   blockKind
	// nouns are what the mapping and the path call the block's object. handsOut is set for an ephemeral resource.
	nouns    []string
	handsOut bool
	// managed is set for a resource, whose attributes have a lifecycle.
	managed bool
	// takesBlocks says that attributes may be written as blocks.
	takesBlocks bool
	// wholeLabel names the attribute for a body that is not an object.
	wholeLabel string
	reserved   []string
	// ignores says of each ignored path whether it has matched.
	ignores    map[string]bool
	exceptions []exception
	applied    []applied
	fileRules  []Rule
	// mappedRules are all rules of the block, once they are built.
	mappedRules []Rule
	// inPath has the attributes that fill a path parameter.
	inPath map[*Attribute]bool
	// split has the property paths that were split, and usedAliases the parameters that an alias has left out.
	split, usedAliases map[string]bool
	// listed is the schema of an item of the block's list, if it has one.
	listed *api.Schema
	// moves are the names that are paths, and loose the objects that they lead into or out of.
	moves []move
	loose []*Attribute
	// shared and sharedIgnores come from the schemas that the block uses. schemaUses has the objects at which their paths start.
	shared        []sharedOverride
	sharedIgnores []mapping.Text
	schemaUses    map[pathUse]*Attribute
}

func (b *builder) newScope(owner string, kind blockKind, schema mapping.Schema) *scope {
	s := &scope{builder: b, owner: owner, kind: kind, schema: schema, root: &Attribute{Attribute: decl.Attribute{Type: decl.Object}}, ignores: map[string]bool{}, reserved: metaArguments}
	s.inPath = map[*Attribute]bool{}
	s.split, s.usedAliases = map[string]bool{}, map[string]bool{}
	s.schemaUses = map[pathUse]*Attribute{}
	for _, path := range schema.Ignores {
		s.ignores[path.Value] = false
	}
	return s
}

func (s *scope) ignored(name string) bool {
	_, ignored := s.ignores[name]
	if ignored {
		s.ignores[name] = true
	}
	return ignored
}

func (s *scope) add(a *Attribute) *Attribute {
	a.parent = s.root
	s.root.Attributes = append(s.root.Attributes, a)
	return a
}

func childNamed(parent *Attribute, name string) *Attribute {
	members := parent.Members()
	for _, has := range []func(*Attribute) bool{
		func(a *Attribute) bool { return a.source == name },
		func(a *Attribute) bool { return a.Name == name },
	} {
		if i := slices.IndexFunc(members, has); i >= 0 {
			return members[i]
		}
	}
	return nil
}

// at follows a property path. If it leads nowhere, last is how far it went.
func (s *scope) at(path []string) (found, last *Attribute) {
	last = s.root
	for _, name := range path {
		found = childNamed(last, name)
		if found == nil {
			return s.movedAt(path), last
		}
		last = found
	}
	return found, last
}

func (s *scope) missing(path mapping.Text, last *Attribute) string {
	var known []string
	for _, a := range last.Members() {
		known = append(known, mapping.JoinPath(a.PropertyPath()))
	}
	return s.owner + " has no property " + path.Value + "; " + cmp.Or(s.vanishedRemedy(path, last), mapping.Suggest(path.Value, known))
}

// ref finds an attribute that the engine reaches by its path, and so through objects only.
func (s *scope) ref(path mapping.Text) Ref {
	if !path.Given() {
		return Ref{}
	}
	a, last := s.at(mapping.SplitPath(path.Value))
	switch {
	case a == nil:
		s.found.Errorf(path.Pos, "%s", s.missing(path, last))
	case a.inCollection():
		s.found.Errorf(path.Pos, "%s is inside a list or a map; name a property that an object has once", path.Value)
	}
	return Ref{a}
}

func (s *scope) scalarRef(path mapping.Text) Ref {
	ref := s.ref(path)
	if ref.Attribute != nil && !ref.Type.Scalar() {
		s.found.Errorf(path.Pos, "%s is not a string, a number or a boolean; name a property that is", path.Value)
	}
	return ref
}

func refs(paths []mapping.Text, find func(mapping.Text) Ref) []Ref {
	var found []Ref
	for _, path := range paths {
		found = append(found, find(path))
	}
	return found
}

// finish names the attributes for good, and reports what is left to report.
func (s *scope) finish() []*Attribute {
	s.name(s.root, true)
	s.settleFallbacks()
	for _, given := range s.applied {
		s.checkSettings(given)
	}
	s.settleMoves()
	s.settleExamples()
	for _, given := range s.applied {
		s.checkForm(given)
	}
	for _, e := range s.exceptions {
		if a := e.attribute; a.Type == decl.JSON || e.reason == OpenObject {
			s.provider.Exceptions = append(s.provider.Exceptions,
				Exception{Pos: a.Schema.Pos, Owner: s.owner, Path: strings.Join(a.PropertyPath(), "."), Reason: e.reason})
		}
	}
	return s.root.Attributes
}
