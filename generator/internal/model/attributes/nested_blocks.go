package attributes

import (
	"reflect"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var blockForms = map[string]decl.BlockForm{"list": decl.ListBlock, "set": decl.SetBlock, "single": decl.SingleBlock, "attribute": decl.AttributeBlock}

func applyForm(a *model.Attribute, settings mapping.Settings) {
	a.ZeroIsUnset = settings.ZeroIsUnset.Or(a.ZeroIsUnset)
	if !settings.Block.Given() {
		return
	}
	a.Block = blockForms[settings.Block.Value]
	if collection, decides := map[decl.BlockForm]decl.Type{decl.ListBlock: decl.List, decl.SetBlock: decl.Set}[a.Block]; isSequence(a) && decides {
		a.Type = collection
	}
}

func isSequence(a *model.Attribute) bool { return a.Type == decl.List || a.Type == decl.Set }

// onlyMakesBlock reports an override that may be for an object which exists only once attributes have moved into it.
func onlyMakesBlock(override mapping.Override) bool {
	given := override.Block.Given()
	override.Block, override.Description = mapping.Text{}, mapping.Text{}
	return given && reflect.ValueOf(override).IsZero()
}

func (s *Scope) applyToMadeObjects(entries mapping.Map[mapping.Override]) {
	for _, entry := range entries {
		if a, last := s.At(mapping.SplitPath(entry.Key.Value)); a == nil {
			s.Lenient(entry.Key.Pos, "%s", s.missing(entry.Key, last))
		} else {
			s.apply(a, entry.Value.Settings)
		}
	}
}

// checkForm runs once moves have settled the modes.
func (s *Scope) checkForm(given applied) {
	a := given.Attribute
	inNested := a.Inside(func(up *model.Attribute) bool { return up.Element != nil && up.Element.Element != nil })
	s.suits(a, "zero_is_unset", keys.WhenTrue(given.ZeroIsUnset), need{s.Managed, "a resource"},
		need{a.Settable() && a.Mode == decl.Optional && a.Default == "", "an optional argument without a default"},
		need{a.Type != decl.Object, "values that are not objects"}, need{!inNested, "a value outside collections of collections"})
	if !given.Block.Given() {
		return
	}
	holders := slices.DeleteFunc(a.Ancestors((*model.Attribute).Holder), func(up *model.Attribute) bool { return up.Name == "" })
	inBlocks := !slices.ContainsFunc(holders, func(up *model.Attribute) bool { return up.Block == decl.NoBlock })
	s.suits(a, "block", given.Block.Pos, need{s.TakesBlocks, "a resource, a data source or the provider"},
		need{a.Type == decl.Object || isSequence(a) && a.Element.Type == decl.Object && a.Block != decl.SingleBlock, "an object or, unless it is single, an array of objects"},
		need{a.Block != decl.SingleBlock || a.Settable(), "an argument, if it is single"},
		need{inBlocks || !a.Settable(), "a value at the top, or inside other blocks"}, need{a.Default == "", "a value without a default"})
	if a.Block == decl.AttributeBlock && a.Settable() {
		s.checkAttributeBlock(given)
	}
}

// checkAttributeBlock follows Terraform, which takes an attribute as blocks only in a schema that the older SDK could have had.
func (s *Scope) checkAttributeBlock(given applied) {
	s.Root.Each(func(other *model.Attribute) {
		if other != s.Root && other.Innermost().Type == decl.Object && (other.Block == decl.NoBlock || other.Block == decl.SingleBlock && other.Inside(isAttributeBlock)) {
			s.Found.Errorf(given.Block.Pos, "Terraform takes block syntax for the attribute %s only if every object beside it is a block too; "+
				"give %s a block, or use block: list here", given.Attribute.Source, other.Source)
		}
		if other.WriteOnly && other.Inside(isAttributeBlock) {
			s.Found.Errorf(given.Block.Pos, "%s is write-only, which nothing in such an attribute can be; use block: list", other.Source)
		}
	})
}

func isAttributeBlock(a *model.Attribute) bool { return a.Block == decl.AttributeBlock }

// CheckIdentityKept refuses a part of the identity that would leave state together with its block, or with the object of a write-only value.
func (s *Scope) CheckIdentityKept(identity []model.Ref) {
	for _, given := range s.Applied {
		holdsPart := slices.ContainsFunc(identity, func(part model.Ref) bool {
			return part.Attribute != nil && slices.Contains(part.Ancestors((*model.Attribute).Holder), given.Attribute)
		})
		s.suits(given.Attribute, "block", given.Block.Pos, need{!holdsPart, "an object that holds no part of the identity"})
		besidePart := slices.ContainsFunc(identity, func(part model.Ref) bool {
			return part.Attribute != nil && given.Attribute.Inside(func(up *model.Attribute) bool {
				return up.Mode == decl.Optional && slices.Contains(part.Ancestors((*model.Attribute).Holder), up)
			})
		})
		s.suits(given.Attribute, "write_only", keys.WhenTrue(given.WriteOnly), need{!besidePart, "a value whose optional object holds no part of the identity"})
	}
}
