package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// Random schemas, configurations and servers for the property tests.

func drawAttributes(t *rapid.T, depth int, send Send) []Attribute {
	attributes := make([]Attribute, rapid.IntRange(1, 4).Draw(t, "attributes"))
	for i := range attributes {
		a := Attribute{Name: fmt.Sprintf("a%d%d", depth, i), Mode: rapid.SampledFrom([]Mode{Optional, Optional, Required, Computed}).Draw(t, "mode")}
		a.Wire = a.Name
		if a.Mode != Computed {
			if a.Send = send; depth == 0 && rapid.IntRange(0, 4).Draw(t, "create only") == 0 {
				createOnly(&a)
			}
			types := []Type{String, String, Integer, Number, Bool, JSON, List, Set, Map, Object}
			a.Type = rapid.SampledFrom(types[:len(types)-depth/2]).Draw(t, "type")
		}
		switch {
		case a.Type == Object:
			a.Attributes = drawAttributes(t, depth+1, a.Send)
		case a.Type > Object && depth < 2 && rapid.Bool().Draw(t, "of objects"):
			key := input("name", String).with(func(key *Attribute) { key.Mode, key.Send = Required, a.Send })
			a.Element = &Attribute{Type: Object, Attributes: append(drawAttributes(t, depth+1, a.Send), key)}
			if rapid.Bool().Draw(t, "without a key") {
				a.Element.Attributes[len(a.Element.Attributes)-1].Name, a.Element.Attributes[len(a.Element.Attributes)-1].Wire = "label", "label"
			}
		case a.Type > Object:
			a.Element = &Attribute{}
		}
		attributes[i] = a
	}
	return attributes
}

var literals = map[Type][]string{
	String: {"", "a", "b", "Mixed", "dot."}, Integer: {"0", "1", "9007199254740993"}, Number: {"0", "0.1", "2.5"}, Bool: {"true", "false"},
	JSON: {`{}`, `{"b": 1, "a": [1.0]}`, `{"c":{"d":true}}`},
}

func drawConfig(t *rapid.T, n *node) value {
	if n.Mode == Computed || n.local || n.Mode == Optional && rapid.IntRange(0, 2).Draw(t, "unset "+n.Name) == 0 {
		return value{}
	}
	fields := map[string]value{}
	var items []value
	switch n.Type {
	case Object:
		for _, child := range n.children {
			fields[child.Name] = drawConfig(t, child)
		}
	case Map, List, Set:
		for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"k1", "k2", "K3"}), 0, 3, rapid.ID).Draw(t, "keys of "+n.Name) {
			member := scalar(key)
			if n.element.Type == Object {
				member = drawConfig(t, n.element).with(n.element.children[len(n.element.children)-1].Name, member)
			} else if n.Type != Set {
				member = drawConfig(t, n.element)
			}
			fields[key], items = member, append(items, member)
		}
		if n.Type != Map {
			return sequence(items)
		}
	default:
		return scalar(rapid.SampledFrom(literals[n.Type]).Draw(t, n.Name))
	}
	return object(fields)
}

// quirks are the liberties that a server takes.
type quirks struct {
	OmitsZeros, SendsEmpty, Reverses, Normalises, QuotesIntegers, FillsDefaults, Put bool
}

// eachMember calls edit for every property of every object that the schema describes.
func eachMember(n *node, raw any, edit func(n *node, holder Document)) {
	switch typed := raw.(type) {
	case []any:
		for _, item := range typed {
			if n.element != nil {
				eachMember(n.element, item, edit)
			}
		}
	case Document:
		for _, child := range n.children {
			if !child.local && child.Name != "id" {
				eachMember(child, typed[child.Wire], edit)
				edit(child, typed)
			}
		}
		for _, member := range typed {
			if n.Type == Map {
				eachMember(n.element, member, edit)
			}
		}
	}
}

func (q quirks) api(root *node) *fakeAPI {
	api, writes := &fakeAPI{objects: map[string]Document{}}, 0
	api.store = func(object, old Document) {
		writes++
		for _, n := range root.children {
			if kept, exists := old[n.Wire]; exists && n.Replace {
				object[n.Wire] = kept
			}
		}
		eachMember(root, object, func(n *node, holder Document) {
			switch text, isText := holder[n.Wire].(string); {
			case n.Mode == Computed:
				holder[n.Wire] = fmt.Sprint("write ", writes)
			case q.Normalises && isText && n.Type == String:
				holder[n.Wire] = strings.ToLower(strings.TrimSuffix(text, "."))
			case q.FillsDefaults && holder[n.Wire] == nil && n.Type == String:
				holder[n.Wire] = "default"
			}
		})
	}
	api.show = func(object Document) {
		eachMember(root, object, func(n *node, holder Document) {
			member := holder[n.Wire]
			if items, isList := member.([]any); isList && q.Reverses && n.Type != JSON {
				slices.Reverse(items)
			}
			if number, isNumber := member.(json.Number); isNumber && q.QuotesIntegers && n.Type == Integer {
				holder[n.Wire] = string(number)
			}
			if q.OmitsZeros && slices.Contains([]string{`""`, "0", "false", "[]", "{}"}, jsonText(member)) {
				delete(holder, n.Wire)
			} else if q.SendsEmpty && member == nil && n.Type > Object {
				holder[n.Wire] = map[bool]any{true: Document{}, false: []any{}}[n.Type == Map]
			}
		})
	}
	return api
}

// drift changes or removes one value that the configuration sets, and returns whether it found one.
func drift(t *rapid.T, root *node, config value, object Document) bool {
	var changes []func()
	var find func(n *node, wanted value, raw any)
	find = func(n *node, wanted value, raw any) {
		holder, _ := raw.(Document)
		for _, child := range n.children {
			switch field := wanted.fields[child.Name]; {
			case !field.known() || holder == nil:
			case child.Type == Object:
				find(child, field, holder[child.Wire])
			case child.isScalar():
				other := map[Type]any{String: "drifted", Integer: 77, Number: 7.5, Bool: !field.isTrue(), JSON: Document{"drifted": 1}}[child.Type]
				changes = append(changes, func() { holder[child.Wire] = other })
				fallthrough
			default:
				if !isZero(child, field) {
					changes = append(changes, func() { delete(holder, child.Wire) })
				}
				if items, _ := holder[child.Wire].([]any); len(items) > 0 && child.element != nil {
					changes = append(changes, func() { holder[child.Wire] = items[1:] })
					if key := len(child.element.children) - 1; key >= 0 {
						changes = append(changes, func() { items[0].(Document)[child.element.children[key].Wire] = "drifted" })
					}
				}
			}
		}
	}
	if find(root, config, object); changes != nil {
		changes[rapid.IntRange(0, len(changes)-1).Draw(t, "drift")]()
	}
	return changes != nil
}
