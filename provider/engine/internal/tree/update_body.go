package tree

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

const anyUpdate = decl.OnUpdate | decl.OnEveryUpdate

// Drafter builds the body of an update: the changes of the plan, and all else as the API has it.
type Drafter struct {
	// Partial leaves out the top-level properties that do not change. With merges the API also
	// merges objects, so that only null removes a member.
	Partial, Merges bool
	// Deep says that the media type promises this at every depth. Many a plain PATCH replaces each property that it has.
	Deep bool
	// Only, if set, has the paths of the attributes that the body carries.
	Only []string
	// DeclaredOnly leaves out what the API returns and the spec does not describe.
	DeclaredOnly bool
	// AttributesOnly also leaves out the ignored properties at the root.
	AttributesOnly bool
	// Refused names those of them that the API has refused.
	Refused []string
	// KeepsSecrets says that the API keeps a secret which the body leaves out.
	KeepsSecrets bool
	// Ignored lists the values that ignore_changes has put into the plan, which may be old.
	Ignored []Place
	// Imported says that the configuration may have been copied from a read.
	Imported bool
	// Attempts says which way each removal has come to.
	Attempts map[Place]int

	Draft
}

// Draft is the body of one attempt at an update.
type Draft struct {
	Body any
	// Fields names the top-level properties that change.
	Fields []string
	// Changes says that the plan does more than remove top-level arguments.
	Changes  bool
	Removals []Removal
	// Carried and Undeclared name the properties without an attribute that the body
	// repeats: those that the spec describes, and those that it does not.
	Carried, Undeclared []string
	// Dropped names the secrets that the API has, and that the body has to leave out.
	Dropped []string
}

// spot is where in the body a value goes.
type spot struct {
	at Place
	// merged is unset inside an array, which every API replaces whole.
	merged bool
	// inArray is set where nothing tells the API which old value an omitted one stands for.
	inArray bool
	// foreign is set inside an element that the configuration does not have.
	foreign bool
	// drifted is set inside a value that has changed at the API since the plan.
	drifted bool
}

// child takes a name in the wire's shape, where what is inside a loose object is named by its whole path.
func (s spot) child(name string) spot {
	if strings.HasPrefix(name, wireSeparator) {
		return s
	}
	s.at = s.at.Child(shownPath(name))
	return s
}

func (s spot) entry(key string) spot {
	s.at = s.at.key(key)
	return s
}

func (s spot) item(index int) spot {
	s.at, s.merged, s.inArray = s.at.index(index), false, true
	return s
}

func (s spot) ofOthers() spot {
	s.foreign = true
	return s
}

func (d Drafter) Build(root *Node, v Versions) Draft {
	wire := root.onWire()
	root, v = wire, root.versionsToWire(wire, v)
	top := spot{merged: d.Merges}
	carried := slices.DeleteFunc(slices.Clone(root.Children), func(n *Node) bool { return d.Only != nil && !n.holdsAny(d.Only) })
	changed := slices.DeleteFunc(slices.Clone(carried), func(n *Node) bool { return !v.Written.Fields[n.Name].HasChange() })
	sent := slices.DeleteFunc(carried, func(n *Node) bool {
		return d.Partial && n.Send&decl.OnEveryUpdate == 0 && !slices.Contains(changed, n)
	})
	d.Changes = slices.ContainsFunc(changed, func(n *Node) bool { return !v.Written.Fields[n.Name].cleared })
	d.Body = d.object(root, v, top, sent, !d.Partial && !d.AttributesOnly)
	for _, n := range changed {
		d.Fields = append(d.Fields, d.changedProperties(n, v.field(n.Name))...)
	}
	slices.Sort(d.Fields)
	d.Fields = slices.DeleteFunc(slices.Compact(d.Fields), func(name string) bool { return name == "" })
	return d.Draft
}

func (d *Drafter) changedProperties(n *Node, v Versions) []string {
	switch {
	case n.Send&anyUpdate == 0:
		return nil
	case n.Variant != nil:
		names := slices.Collect(maps.Keys(jsonv.MembersOf(Encode(n, v.Written, anyUpdate))))
		return slices.AppendSeq(append(names, n.Variant.Property), maps.Keys(jsonv.MembersOf(Encode(n, v.Prior, anyUpdate))))
	case !v.Written.cleared:
		return []string{n.Wire}
	}
	i := slices.IndexFunc(d.Removals, func(r Removal) bool { return r.Node == n })
	if i < 0 || d.Removals[i].Way() == LeaveAsItIs {
		return nil
	}
	return slices.AppendSeq([]string{n.Wire}, maps.Keys(n.clearingProperties()))
}

// value gives the JSON for one value, if the body has it.
func (d *Drafter) value(n *Node, v Versions, where spot) (document any, sent bool) {
	if v.Written.Configured && !v.Written.HasChange() {
		// The plan showed no change, so whatever has happened to the value since stays.
		latest := Refreshed(n, WithoutUnknowns(n, v.Written), v.Before)
		if d.leavesOut(n, Versions{Prior: v.Written, Written: latest, Before: v.Before}, where) {
			return d.drop(n, where)
		}
		where.drifted = where.drifted || !sameValue(n, v.Written, latest)
		v.Written, v.Prior = latest, latest
	}
	if !v.Written.Known() || !v.Written.Configured {
		return d.repeated(n, v, where)
	}
	switch n.Type {
	case decl.Object:
		return d.object(n, v, where, n.Children, true), true
	case decl.Map:
		return d.entries(n, v, where), true
	case decl.List, decl.Set:
		return d.items(n, v, where), true
	case decl.JSON:
		return d.document(n, v, where), true
	}
	return Encode(n, v.Written, anyUpdate), true
}

// repeated gives a value that the user does not manage exactly as the API has it, but never a mask.
func (d *Drafter) repeated(n *Node, v Versions, where spot) (document any, sent bool) {
	current := v.Before
	switch {
	case isHiddenIn(n, current):
		return d.shownOnce(n, v.Written.previous(), where)
	case current.Raw == nil && n.Secret && n.Unread && where.foreign:
		return d.drop(n, where)
	case current.Raw == nil:
		return nil, false
	case current.Known() && n.Converted:
		return inRequestType(n, current), true
	case current.Null() || n.IsScalar():
		return d.unmasked(n.Wire, jsonv.WithoutPaths(current.Raw, n.Unsent), n.Secret && n.Type != decl.JSON, where)
	case n.Type == decl.Object:
		return d.object(n, Versions{Before: current, Written: v.Written.previous()}, where, n.Children, true), true
	case n.Type == decl.Map:
		return d.entries(n, Versions{Before: current}, where), true
	}
	items := d.items(n, Versions{Before: current}, where)
	return items, len(items) == len(current.Items)
}

func inRequestType(n *Node, current Value) any {
	if _, isNumber := jsonv.CanonicalNumber(current.Text); isNumber && n.Format == "duration" {
		return "PT" + current.Text + "S"
	}
	return Encode(n, current, anyUpdate)
}

func (d *Drafter) object(n *Node, v Versions, where spot, children []*Node, whole bool) any {
	if wire := n.onWire(); wire != n {
		return d.object(wire, n.versionsToWire(wire, v), where, wire.Children, whole)
	}
	// Until a switch is made, the API has the old alternative, and nothing of that carries over.
	v.Before = alignVariant(n, inState(n, v), v.Before)
	planned := plannedVariant(n, v)
	variant := cmp.Or(planned, variantOf(n, v.Before))
	if current := variantOf(n, v.Before); planned != nil && current != nil && current != planned {
		v.Written = v.Written.With(planned.Name, AllChanged(planned, v.Written.Fields[planned.Name])) // the API has nothing of it to keep
	}
	members := jsonv.Document{}
	if whole {
		members = d.withoutAttribute(n, v.Before, planned, where)
	}
	for _, child := range children {
		field, inner := v.field(child.Name), where.child(child.Name)
		switch {
		case child.Send&anyUpdate == 0:
		case child.Variant != nil && child != variant:
		case child.Variant != nil:
			if document, replaces := d.variant(child, field, inner, members); replaces {
				return document
			}
		case child.Whole:
			document, _ := d.value(child, field, inner)
			return document
		case child.Wire != "":
			d.property(child, field, inner, v.Before, members)
		}
	}
	// Last, since the way to clear one value may set a sibling.
	for _, child := range children {
		d.remove(child, v.field(child.Name), where.child(child.Name), members)
	}
	return members
}

// inState is the value whose alternative the API is expected to have.
func inState(n *Node, v Versions) Value {
	if variantOf(n, v.Prior) != nil {
		return v.Prior
	}
	return v.Written
}

// plannedVariant is nil unless the user's alternative is to be sent in place of the API's.
func plannedVariant(n *Node, v Versions) *Node {
	variant := variantOf(n, v.Written)
	if variant == nil {
		return nil
	}
	field := v.field(variant.Name)
	if field.Written.HasChange() || field.Written.Configured && (field.Before.Known() || stillHolds(variant, field.Written, field.Before)) {
		return variant
	}
	return nil
}

func (d *Drafter) property(n *Node, v Versions, where spot, enclosing Value, members jsonv.Document) {
	if v.Written.cleared {
		return
	}
	document, sent := d.value(n, v, where)
	// Leaving out a null would bring the default back.
	member, answered := jsonv.MembersOf(enclosing.Raw)[n.Wire]
	keepsNull := answered && member == nil && (n.Nullable || n.APIDefault != "")
	if sent || keepsNull || n.SendNull&anyUpdate != 0 && v.Before.Raw == nil {
		members[n.Wire] = document
	}
}

// variant adds an alternative's properties to members, unless it takes the place of the whole object.
func (d *Drafter) variant(n *Node, v Versions, where spot, members jsonv.Document) (document any, replaces bool) {
	if n.Type != decl.Object {
		document, _ = d.value(n, v, where)
	} else {
		document = d.object(n, v, where, n.Children, false)
	}
	inner, isObject := document.(jsonv.Document)
	if !isObject {
		return document, true
	}
	maps.Copy(members, inner)
	if n.Variant.Property != "" {
		members[n.Variant.Property] = n.Variant.Value
	}
	return nil, false
}
