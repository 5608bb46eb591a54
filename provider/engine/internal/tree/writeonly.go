package tree

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const (
	writeOnlySuffix = "_wo"
	versionSuffix   = "_version"
)

// AddWriteOnly gives each secret that asks for it NAME_wo and NAME_wo_version.
func AddWriteOnly(parent *Node) {
	for _, n := range parent.Children {
		if n.Type == decl.Object && n.Mode != decl.Computed {
			AddWriteOnly(n)
			// Terraform allows nothing write-only in a value that the provider may fill in.
			n.holdsWriteOnly = n.Has((*Node).IsWriteOnly)
			n.Computed = n.Computed && !n.holdsWriteOnly
		}
		if !n.WriteOnly || n.Mode == decl.Computed || !n.IsScalar() {
			continue
		}
		twin := LocalNode(decl.Attribute{Name: n.Name + writeOnlySuffix, Type: n.Type, Mode: decl.Optional, Sensitive: true, Limits: n.Limits,
			Description: "`" + n.Name + "` as a write-only argument, which never reaches the plan or the state. It needs Terraform or OpenTofu 1.11 or later."})
		twin.WriteOnlyTwin, twin.Needed = true, n.Mode == decl.Required
		version := LocalNode(decl.Attribute{Name: twin.Name + versionSuffix, Type: decl.Integer, Mode: decl.Optional, Replace: n.Replaces, Trigger: true,
			Description: "Change this number to send `" + twin.Name + "` again."})
		version.ReplaceDocs, version.sendsSecret = n.ReplaceDocs, n.Updatable()
		n.Mode, n.Computed = decl.Optional, false
		parent.Children = append(parent.Children, twin, version)
	}
}

// WithWriteOnly puts the write-only values of a configuration where requests take them from.
// unsent lists those that go out even if their version stays.
func WithWriteOnly(root *Node, planned, config Value, unsent []Place) Value {
	visit(root, config, func(n *Node, given Value, at Place) {
		if !n.WriteOnlyTwin || !given.Known() {
			return
		}
		stored := strings.TrimSuffix(string(at), writeOnlySuffix)
		given.Configured, given.writeOnly, given.was = true, true, new(planned.At(stored))
		given.Changed = planned.At(string(at)+versionSuffix).Changed || planned.At(stored).Changed || slices.Contains(unsent, at)
		planned = planned.With(stored, given)
	})
	return planned
}

// WithoutWriteOnly leaves of each write-only value only whether it was sent.
func WithoutWriteOnly(root *Node, v Value) Value {
	return Rewrite(root, v, "", func(_ *Node, v Value, _ Place) Value {
		switch {
		case !v.writeOnly:
			return v
		case v.was.Known():
			return withMark(*v.was, readSent) // ignore_changes has kept the plain argument
		case v.ReadBack == readUnsent:
			return withMark(Value{}, readUnsent)
		}
		return withMark(Value{}, readSent)
	})
}

// HasSentWriteOnly reports state that stands for a value which no later run can know.
func HasSentWriteOnly(state Value) bool {
	return state.any(func(v Value) bool { return v.ReadBack == readSent })
}

// unsentSecrets lists the write-only values of a configuration that an update could carry, and that none has.
func unsentSecrets(n *Node, config, prior Value, at Place) (unsent []Place) {
	for _, child := range n.Children {
		stored := strings.TrimSuffix(child.Name, writeOnlySuffix)
		switch given := config.Fields[child.Name]; {
		case given.Null():
		case child.WriteOnlyTwin && n.Child(stored).Updatable() && prior.Fields[stored].ReadBack != readSent:
			unsent = append(unsent, at.Child(child.Name))
		case child.holdsWriteOnly:
			unsent = append(unsent, unsentSecrets(child, given, prior.Fields[child.Name], at.Child(child.Name))...)
		}
	}
	return unsent
}

// IsWriteOnly is Terraform's flag: the value may be ephemeral, and reaches neither plan nor state.
func (n *Node) IsWriteOnly() bool { return n.WriteOnlyTwin || n.SecretArgument }

// MarkSecretArguments makes an action's secrets write-only, since none of its arguments can be marked as sensitive.
func MarkSecretArguments(root *Node) {
	root.Each(func(n *Node) {
		n.SecretArgument = n.Secret || n.Hidden()
		// A set can neither be write-only nor hold anything that is. Users write a list in the same way.
		if n.Type == decl.Set && n.Has(func(below *Node) bool { return below.Secret }) {
			n.Type, n.wasSet, n.Limits.Unique = decl.List, true, false
		}
	})
	root.Each(func(n *Node) { n.Sensitive = false })
}

// WithoutRepeats does for an action's lists that stand for sets what Terraform does for a set.
func WithoutRepeats(root *Node, config Value) Value {
	return Rewrite(root, config, "", func(n *Node, v Value, _ Place) Value {
		if !n.wasSet {
			return v
		}
		var items []Value
		for _, item := range v.Items {
			if !slices.ContainsFunc(items, func(other Value) bool { return Identical(n.Elem, item, other) }) {
				items = append(items, item)
			}
		}
		v.Items = items
		return v
	})
}
