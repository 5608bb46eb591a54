package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Clearing is a way to ask an API to remove a value.
type Clearing uint8

const (
	clearAsMapped Clearing = iota
	ClearToDefault
	clearByNull
	clearByOmission
	clearToEmpty
	clearEachMember
	LeaveAsItIs
)

// Removal is an argument, or a member of one, that an update takes away.
type Removal struct {
	At   Place
	Node *Node
	// Ways are those that have not failed yet. The first is in the body.
	Ways []Clearing
}

func (r Removal) Way() Clearing { return r.Ways[0] }

// Next is the way to try when this one has failed.
func (r Removal) Next() (way Clearing, found bool) {
	if len(r.Ways) < 2 {
		return 0, false
	}
	return r.Ways[1], true
}

// waysToClear starts with what the mapping or the spec says. A zero number or a false would
// be a setting of its own, and not the absence of one, so neither is ever tried.
func waysToClear(n *Node, merged, keepsOmitted bool) []Clearing {
	if n.Clear != "" {
		return []Clearing{clearAsMapped}
	}
	var ways []Clearing
	if n.APIDefault != "" {
		ways = append(ways, ClearToDefault)
	}
	if !merged && !keepsOmitted && n.SendNull&anyUpdate == 0 {
		ways = append(ways, clearByOmission)
	}
	ways = append(ways, clearByNull)
	if n.APIDefault == "" && mayBeEmpty(n) {
		ways = append(ways, clearToEmpty)
	}
	if n.APIDefault == "" && merged && (n.Type == decl.Map || n.Type == decl.JSON) {
		ways = append(ways, clearEachMember)
	}
	return append(ways, LeaveAsItIs)
}

func mayBeEmpty(n *Node) bool {
	plainText := n.Type == decl.String && n.Format == "" && n.Limits.OneOf == nil && n.fitsPattern("")
	return n.Limits.MinLength == "" && (plainText || n.Elem != nil)
}

func (n *Node) clearingProperties() jsonv.Document {
	document, _ := jsonv.Parse([]byte(n.Clear)) // made by the generator
	properties, _ := document.(jsonv.Document)
	return properties
}

// clearedTo is the value that the API has once the argument is removed, if the mapping or the spec says.
func (n *Node) clearedTo() Value {
	literal := n.clearingProperties()[n.Wire]
	if n.Clear == "" {
		literal, _ = jsonv.Parse([]byte(n.APIDefault))
	}
	return Decode(n, literal)
}

func (d *Drafter) attempt(n *Node, where spot, ways []Clearing) Removal {
	r := Removal{At: where.at, Node: n, Ways: ways[min(d.Attempts[where.at], len(ways)-1):]}
	d.Removals = append(d.Removals, r)
	return r
}

// removesByNull records that members of n are removed, and reports whether the body has null for them.
func (d *Drafter) removesByNull(n *Node, where spot) bool {
	return where.merged && d.attempt(n, where, []Clearing{clearByNull, clearByOmission}).Way() == clearByNull
}

// clear puts into members what removes an argument.
func (d *Drafter) clear(n *Node, v Versions, where spot, members jsonv.Document) {
	switch d.attempt(n, where, waysToClear(n, where.merged, d.KeepsSecrets && n.Secret)).Way() {
	case clearAsMapped:
		maps.Copy(members, n.clearingProperties())
	case ClearToDefault:
		members[n.Wire], _ = jsonv.Parse([]byte(n.APIDefault))
		if where.merged {
			jsonv.AddNulls(members[n.Wire], Encode(n, v.Prior, anyUpdate))
		}
	case clearByNull:
		members[n.Wire] = nil
	case clearToEmpty:
		members[n.Wire] = Encode(n, zeroOf(n), anyUpdate)
	case clearEachMember:
		members[n.Wire] = nil
		if nulls := (jsonv.Document{}); jsonv.AddNulls(nulls, Encode(n, v.Prior, anyUpdate)) {
			members[n.Wire] = nulls
		}
	case LeaveAsItIs:
		if document, sent := d.repeated(n, Versions{Before: v.Before}, where); sent && !where.merged {
			members[n.Wire] = document
		}
	}
}

// OnlyRemoving narrows a plan to the root attribute that has one of its removals, less the others that have a request of their own.
// What else the plan changes there, or in a value that every update repeats, goes out again: the latest read may be stale.
func OnlyRemoving(root *Node, planned Value, only Place, others []Place) Value {
	for _, n := range root.Children {
		field := Rewrite(n, planned.Fields[n.Name], Place(n.Name), func(_ *Node, v Value, at Place) Value {
			if at != only && v.cleared && slices.Contains(others, at) {
				return Unknown
			}
			v.Changed = v.Changed || at == only
			return v
		})
		if name, _, _ := strings.Cut(only.Attribute(), "."); name != n.Name && n.Send&decl.OnEveryUpdate == 0 {
			field = withoutChanges(n, field)
		}
		planned = planned.With(n.Name, field)
	}
	return planned
}

func withoutChanges(n *Node, planned Value) Value {
	return Rewrite(n, planned, "", func(_ *Node, v Value, _ Place) Value {
		if v.cleared {
			return Unknown
		}
		v.Changed = false
		return v
	})
}

// Removed lists the arguments that a plan removes, at or below an attribute path.
func Removed(root *Node, planned Value, path string) (places []Place) {
	Rewrite(root.Find(path), planned.At(path), Place(path), func(_ *Node, v Value, at Place) Value {
		if v.cleared {
			places = append(places, at)
		}
		return v
	})
	return places
}

// Unseen is the JSON of the values in state that reads leave out.
func Unseen(root *Node, state Value) any {
	var keep func(n *Node, v Value) Value
	keep = func(n *Node, v Value) Value {
		if !n.Returned() || v.ReadBack == readAbsent || !v.Known() {
			return v
		}
		var kept Value
		for name, field := range v.Fields {
			if field = keep(n.Member(name), field); field.Known() {
				kept = kept.With(name, field)
			}
		}
		return kept
	}
	return Encode(root, keep(root, state), decl.OnUpdate)
}

// remove takes an argument, or an alternative, out of members if the plan removes it.
func (d *Drafter) remove(n *Node, v Versions, where spot, members jsonv.Document) {
	switch {
	case n.Send&anyUpdate == 0:
	case v.Written.cleared && n.Wire != "":
		d.clear(n, v, where, members)
	case n.Variant != nil && v.Prior.Known() && v.Written.Null() && v.Written.Changed && d.removesByNull(n, where):
		jsonv.AddNulls(members, Encode(n, v.Prior, anyUpdate))
	}
}
