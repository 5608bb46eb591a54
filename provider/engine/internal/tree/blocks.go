package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file holds what follows from block syntax, and from zeros that stand for unset. The rest of
// the package plans them as any other value, and Shown gives the result the form that Terraform demands.

// NoBlocks is the null that Terraform has as an empty list.
var NoBlocks = Value{noBlocks: true}

func (v Value) IsNoBlocks() bool { return v.Null() && v.noBlocks }

// Wrapped reports an object that Terraform has as a list, or a set, of one.
func (n *Node) Wrapped() bool {
	return n.Type == decl.Object && n.Block != decl.NoBlock && n.Block != decl.SingleBlock
}

// settleBlock makes an attribute of what Terraform does not allow to be a block.
func (n *Node) settleBlock(parent *Node) {
	inPlain := parent != nil && parent.Plain
	mustBePlain := inPlain || n.Block == decl.AttributeBlock || n.Mode == decl.Computed
	n.IsBlock = n.Block != decl.NoBlock && !mustBePlain
	n.Plain = inPlain || n.Block != decl.NoBlock && mustBePlain
	n.reshown = n.Block != decl.NoBlock || n.ZeroIsUnset
	if parent != nil && (parent.IsBlock || parent.blockMember) {
		n.blockMember = parent.Element != nil
		n.Sensitive = n.Sensitive || parent.Sensitive // a block has no such flag
	}
}

// ShownComputed is Computed, widened to the arguments whose plan may keep a zero that the configuration lacks.
func (n *Node) ShownComputed() bool {
	return !n.IsBlock && (n.Computed || n.ZeroIsUnset && !n.asWritten)
}

// standsForUnset leaves out false, since a switch that is on by default could otherwise not be turned off.
func (n *Node) standsForUnset(v Value) bool {
	return n.ZeroIsUnset && n.Type != decl.Bool && v.Known() && IsZero(n, v)
}

// keepsZero reports a zero in state that an unset argument leaves as it is.
func (n *Node) keepsZero(prior Value) bool {
	return n.standsForUnset(prior) || n.ZeroIsUnset && prior.Known() && IsZero(n, prior) && !prior.Configured
}

// WithoutZeros takes the zeros that stand for unset out of a configuration.
func WithoutZeros(root *Node, config Value) Value {
	if !root.reshown {
		return config
	}
	return Rewrite(root, config, "", func(n *Node, v Value, _ Place) Value {
		if n.standsForUnset(v) {
			return Value{}
		}
		return v
	})
}

// Shown makes a plan agree with its configuration, or the result of an apply with its plan, which then has no prior.
func Shown(n *Node, v, written, prior Value) Value {
	switch {
	case !n.reshown || written.Unknown():
		return v
	case n.IsBlock && written.Null():
		return Value{}
	case n.Plain && written.Null() && !written.noBlocks:
		return v
	case n.Plain || n.standsForUnset(written):
		// Terraform takes such a value only as it is written, or as it was.
		if prior.Known() && !v.Null() && !v.HasChange() {
			return prior
		}
		return exactly(n, v, written)
	case !v.Known():
		return v
	}
	return shownMembers(n, v, written, prior)
}

func shownMembers(n *Node, v, written, prior Value) Value {
	if n.Type == decl.Set {
		prior = Value{} // its members have no positions
	}
	v.Fields, v.Items = maps.Clone(v.Fields), slices.Clone(v.Items)
	for name, field := range v.Fields {
		v.Fields[name] = Shown(n.Member(name), field, written.Fields[name], prior.Fields[name])
	}
	for i, item := range v.Items {
		v.Items[i] = Shown(n.Elem, item, written.item(i), prior.item(i))
	}
	return v
}

// exactly is written with the marks of v, and with v's values in place of its unknowns.
func exactly(n *Node, v, written Value) Value {
	if written.Unknown() {
		return v
	}
	if !written.Known() {
		return written
	}
	written.Marks, written.Fields, written.Items = v.Marks, maps.Clone(written.Fields), slices.Clone(written.Items)
	for name, field := range written.Fields {
		written.Fields[name] = exactly(n.Member(name), v.Fields[name], field)
	}
	for i, item := range written.Items {
		written.Items[i] = exactly(n.Elem, v.item(i), item)
	}
	return written
}

// asConfigured marks a block that an import or another provider has put into state. The plan has to show
// that it goes once the configuration lacks it, and so the apply has to remove it.
func asConfigured(n *Node, prior Value) Value {
	return Rewrite(n, prior, "", func(n *Node, v Value, _ Place) Value {
		v.Configured = n.Mode != decl.Computed && !IsZero(n, v)
		return v
	})
}

// checkBlocks does what Terraform does only for attributes with a schema of their own.
func checkBlocks(n *Node, v Value) string {
	if n.Wrapped() && len(v.Items) > 1 {
		return "may be given only once"
	}
	for _, child := range n.Children {
		if (child.IsBlock || n.Plain) && child.Mode == decl.Required && v.Fields[child.Name].Null() {
			return "needs " + child.Name
		}
	}
	return ""
}

// Repeated finds the objects of which Terraform has several where there is room for one.
func Repeated(root *Node, v Value) (places []Place) {
	if root.reshown {
		visit(root, v, func(n *Node, v Value, at Place) {
			if n.Wrapped() && len(v.Items) > 1 {
				places = append(places, at)
			}
		})
	}
	return places
}
