package tfschema

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// FromStored gives the JSON of a state file the type of root. Attributes that root lacks are dropped, and those that the JSON lacks are null.
// It makes no tree.Value, which would keep only the first of several blocks where there is room for one.
func FromStored(root *tree.Node, text []byte) (state *tfprotov6.DynamicValue, err error) {
	document, err := jsonv.Parse(text)
	if err != nil {
		return nil, err
	}
	if document == nil {
		return nil, errors.New("it is empty")
	}
	state = encoded(func(e encoder) { err = e.stored(root, document, "") })
	return state, err
}

func (e encoder) stored(n *tree.Node, raw any, at tree.Place) error {
	members, isObject := raw.(jsonv.Document)
	items, isArray := raw.([]any)
	switch wantsArray := n.Wrapped() || n.Type == decl.List || n.Type == decl.Set; {
	case raw == nil || IsWriteOnly(n):
		e.null(n)
		return nil
	case wantsArray && isArray:
		return e.storedItems(n, items, at)
	case !wantsArray && !n.IsScalar() && isObject:
		return e.storedMembers(n, members, at)
	case n.IsScalar() && !jsonv.IsContainer(raw) && e.storedScalar(n, jsonv.PlainText(raw)):
		return nil
	}
	return fmt.Errorf("%s is not of the type that the schema has", at)
}

func (e encoder) storedItems(n *tree.Node, items []any, at tree.Place) error {
	_ = e.EncodeArrayLen(len(items))
	element := elementOf(n)
	for _, item := range items {
		if err := e.stored(element, item, at); err != nil {
			return err
		}
	}
	return nil
}

func (e encoder) storedMembers(n *tree.Node, members jsonv.Document, at tree.Place) error {
	if n.Type == decl.Map {
		_ = e.EncodeMapLen(len(members))
		for _, key := range slices.Sorted(maps.Keys(members)) {
			_ = e.EncodeString(key)
			if err := e.stored(n.Elem, members[key], at); err != nil {
				return err
			}
		}
		return nil
	}
	_ = e.EncodeMapLen(len(n.Children))
	for _, child := range n.Children {
		_ = e.EncodeString(child.Name)
		if err := e.stored(child, members[child.Name], at.Child(child.Name)); err != nil {
			return err
		}
	}
	return nil
}

// storedScalar takes any spelling that Terraform converts, such as "1" for a number.
func (e encoder) storedScalar(n *tree.Node, text string) (fits bool) {
	switch n.Type {
	case decl.Bool:
		flag, err := strconv.ParseBool(text)
		text, fits = strconv.FormatBool(flag), err == nil
	case decl.Integer, decl.Number:
		_, fits = jsonv.CanonicalNumber(text)
	default:
		fits = true
	}
	e.scalar(n, text)
	return fits
}
