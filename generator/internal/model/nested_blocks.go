package model

import (
	"reflect"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var blockForms = map[string]decl.BlockForm{"list": decl.ListBlock, "set": decl.SetBlock, "single": decl.SingleBlock, "attribute": decl.AttributeBlock}

func (a *Attribute) applyForm(settings mapping.Settings) {
	a.ZeroIsUnset = settings.ZeroIsUnset.Or(a.ZeroIsUnset)
	if !settings.Block.Given() {
		return
	}
	a.Block = blockForms[settings.Block.Value]
	if collection, decides := map[decl.BlockForm]decl.Type{decl.ListBlock: decl.List, decl.SetBlock: decl.Set}[a.Block]; a.isSequence() && decides {
		a.Type = collection
	}
}

func (a *Attribute) isSequence() bool { return a.Type == decl.List || a.Type == decl.Set }

// onlyMakesBlock reports an override that may be for an object which exists only once attributes have moved into it.
func onlyMakesBlock(override mapping.Override) bool {
	given := override.Block.Given()
	override.Block, override.Description = mapping.Text{}, mapping.Text{}
	return given && reflect.ValueOf(override).IsZero()
}

func (s *scope) applyToMadeObjects(entries mapping.Map[mapping.Override]) {
	for _, entry := range entries {
		if a, last := s.at(mapping.SplitPath(entry.Key.Value)); a == nil {
			s.lenient(entry.Key.Pos, "%s", s.missing(entry.Key, last))
		} else {
			s.apply(a, entry.Value.Settings)
		}
	}
}

// checkForm runs once moves have settled the modes.
func (s *scope) checkForm(given applied) {
	a := given.attribute
	inNested := a.inside(func(up *Attribute) bool { return up.Element != nil && up.Element.Element != nil })
	s.suits(a, "zero_is_unset", whenTrue(given.ZeroIsUnset), need{s.managed, "a resource"},
		need{a.settable() && a.Mode == decl.Optional && a.Default == "", "an optional argument without a default"},
		need{a.Type != decl.Object, "values that are not objects"}, need{!inNested, "a value outside collections of collections"})
	if !given.Block.Given() {
		return
	}
	holders := slices.DeleteFunc(a.ancestors((*Attribute).holder), func(up *Attribute) bool { return up.Name == "" })
	inBlocks := !slices.ContainsFunc(holders, func(up *Attribute) bool { return up.Block == decl.NoBlock })
	s.suits(a, "block", given.Block.Pos, need{s.takesBlocks, "a resource, a data source or the provider"},
		need{a.Type == decl.Object || a.isSequence() && a.Element.Type == decl.Object && a.Block != decl.SingleBlock, "an object or, unless it is single, an array of objects"},
		need{a.Block != decl.SingleBlock || a.settable(), "an argument, if it is single"},
		need{inBlocks || !a.settable(), "a value at the top, or inside other blocks"}, need{a.Default == "", "a value without a default"})
	if a.Block == decl.AttributeBlock && a.settable() {
		s.checkAttributeBlock(given)
	}
}

// checkAttributeBlock follows Terraform, which takes an attribute as blocks only in a schema that the older SDK could have had.
func (s *scope) checkAttributeBlock(given applied) {
	s.root.each(func(other *Attribute) {
		if other != s.root && other.innermost().Type == decl.Object && (other.Block == decl.NoBlock || other.Block == decl.SingleBlock && other.inside(isAttributeBlock)) {
			s.found.Errorf(given.Block.Pos, "Terraform takes block syntax for the attribute %s only if every object beside it is a block too; "+
				"give %s a block, or use block: list here", given.attribute.source, other.source)
		}
		if other.WriteOnly && other.inside(isAttributeBlock) {
			s.found.Errorf(given.Block.Pos, "%s is write-only, which nothing in such an attribute can be; use block: list", other.source)
		}
	})
}

func isAttributeBlock(a *Attribute) bool { return a.Block == decl.AttributeBlock }

// checkIdentityKept refuses a part of the identity that would leave state together with its block, or with the object of a write-only value.
func (r *resourceScope) checkIdentityKept() {
	for _, given := range r.applied {
		holdsPart := slices.ContainsFunc(r.Identity, func(part Ref) bool {
			return part.Attribute != nil && slices.Contains(part.ancestors((*Attribute).holder), given.attribute)
		})
		r.suits(given.attribute, "block", given.Block.Pos, need{!holdsPart, "an object that holds no part of the identity"})
		besidePart := slices.ContainsFunc(r.Identity, func(part Ref) bool {
			return part.Attribute != nil && given.attribute.inside(func(up *Attribute) bool {
				return up.Mode == decl.Optional && slices.Contains(part.ancestors((*Attribute).holder), up)
			})
		})
		r.suits(given.attribute, "write_only", whenTrue(given.WriteOnly), need{!besidePart, "a value whose optional object holds no part of the identity"})
	}
}
