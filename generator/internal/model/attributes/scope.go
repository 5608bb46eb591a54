package attributes

import (
	"cmp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Scope is the attributes of one resource, data source or other block.
type Scope struct {
	*keys.Checker
	Provider *model.Provider
	earlier  func() *description.Provider
	// Owner is such as "resource shelf".
	Owner  string
	Schema mapping.Schema
	Root   *model.Attribute
	kind   BlockKind
	// Nouns are what the mapping and the path call the block's object. handsOut is set for an ephemeral resource.
	Nouns    []string
	HandsOut bool
	// Managed is set for a resource, whose attributes have a lifecycle.
	Managed bool
	// TakesBlocks says that attributes may be written as blocks.
	TakesBlocks bool
	// WholeLabel names the attribute for a body that is not an object.
	WholeLabel string
	Reserved   []string
	// Ignores says of each ignored path whether it has matched.
	Ignores    map[string]bool
	exceptions []exception
	Applied    []applied
	FileRules  []model.Rule
	// mappedRules are all rules of the block, once they are built.
	mappedRules []model.Rule
	// InPath has the attributes that fill a path parameter.
	InPath map[*model.Attribute]bool
	// split has the property paths that were split.
	split map[string]bool
	// Listed is the schema of an item of the block's list, if it has one.
	Listed *api.Schema
	// moves are the names that are paths, and loose the objects that they lead into or out of.
	moves []move
	loose []*model.Attribute
	// shared and sharedIgnores come from the schemas that the block uses. schemaUses has the objects at which their paths start.
	shared        []sharedOverride
	sharedIgnores []mapping.Text
	schemaUses    map[pathUse]*model.Attribute
}

// NewScope takes the provider as far as it is built, and as it was last generated.
func NewScope(c *keys.Checker, provider *model.Provider, earlier func() *description.Provider, owner string, kind BlockKind, schema mapping.Schema) *Scope {
	s := &Scope{Checker: c, Provider: provider, earlier: earlier, Owner: owner, kind: kind, Schema: schema, Root: &model.Attribute{Attribute: decl.Attribute{Type: decl.Object}}, Ignores: map[string]bool{}, Reserved: MetaArguments}
	s.InPath = map[*model.Attribute]bool{}
	s.split = map[string]bool{}
	s.schemaUses = map[pathUse]*model.Attribute{}
	for _, path := range schema.Ignores {
		s.Ignores[path.Value] = false
	}
	return s
}

func (s *Scope) Ignored(name string) bool {
	_, ignored := s.Ignores[name]
	if ignored {
		s.Ignores[name] = true
	}
	return ignored
}

func (s *Scope) Add(a *model.Attribute) *model.Attribute {
	a.Parent = s.Root
	s.Root.Attributes = append(s.Root.Attributes, a)
	return a
}

// At follows a property path. If it leads nowhere, last is how far it went.
func (s *Scope) At(path []string) (found, last *model.Attribute) {
	last = s.Root
	for _, name := range path {
		found = last.ChildNamed(name)
		if found == nil {
			return s.movedAt(path), last
		}
		last = found
	}
	return found, last
}

func (s *Scope) missing(path mapping.Text, last *model.Attribute) string {
	var known []string
	for _, a := range last.Members() {
		known = append(known, mapping.JoinPath(a.PropertyPath()))
	}
	return s.Owner + " has no property " + path.Value + "; " + cmp.Or(s.vanishedRemedy(path, last), mapping.Suggest(path.Value, known))
}

// Ref finds an attribute that the engine reaches by its path, and so through objects only.
func (s *Scope) Ref(path mapping.Text) model.Ref {
	if !path.Given() {
		return model.Ref{}
	}
	a, last := s.At(mapping.SplitPath(path.Value))
	switch {
	case a == nil:
		s.Found.Errorf(path.Pos, "%s", s.missing(path, last))
	case a.InCollection():
		s.Found.Errorf(path.Pos, "%s is inside a list or a map; name a property that an object has once", path.Value)
	}
	return model.Ref{Attribute: a}
}

func (s *Scope) ScalarRef(path mapping.Text) model.Ref {
	ref := s.Ref(path)
	if ref.Attribute != nil && !ref.Type.Scalar() {
		s.Found.Errorf(path.Pos, "%s is not a string, a number or a boolean; name a property that is", path.Value)
	}
	return ref
}

func Refs(paths []mapping.Text, find func(mapping.Text) model.Ref) []model.Ref {
	var found []model.Ref
	for _, path := range paths {
		found = append(found, find(path))
	}
	return found
}

// Finish names the attributes for good, and reports what is left to report.
func (s *Scope) Finish() []*model.Attribute {
	s.NameMembers(s.Root, true)
	s.settleFallbacks()
	for _, given := range s.Applied {
		s.checkSettings(given)
	}
	s.settleMoves()
	s.keepDropped()
	s.settleExamples()
	for _, given := range s.Applied {
		s.checkForm(given)
	}
	for _, e := range s.exceptions {
		if a := e.attribute; a.Type == decl.JSON || e.reason == model.OpenObject {
			s.Provider.Exceptions = append(s.Provider.Exceptions,
				model.Exception{Pos: a.Schema.Pos, Owner: s.Owner, Path: strings.Join(a.PropertyPath(), "."), Reason: e.reason})
		}
	}
	return s.Root.Attributes
}
