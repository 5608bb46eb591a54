package tree

import (
	"regexp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file makes a configuration out of state, for -generate-config-out.

// bookkeeping matches the names of what a server notes by itself, though its spec may let requests have it.
var bookkeeping = regexp.MustCompile(`^(etag|generation|resource_version|self_link|(date|time)_(created|updated|modified)|(created|updated|modified|last_modified|last_updated)(_(at|on|by|date|time))?|(create|update)_time)$`)

// isRefusedZero reports what an API gives for an unset argument, and no configuration could have.
func isRefusedZero(n *Node, v Value) bool {
	return n.Mode == decl.Optional && v.Known() && IsZero(n, v) && isRefused(n, v)
}

func isRefused(n *Node, v Value) bool {
	return checkType(n, v)+checkRange(n, v)+checkLength(n, v) != ""
}

// withoutRefusedZeros is for the CLIs that write an imported state out as it is.
func withoutRefusedZeros(root *Node, state Value) Value {
	return Rewrite(root, state, "", func(n *Node, v Value, _ Place) Value {
		if isRefusedZero(n, v) {
			return Value{}
		}
		return v
	})
}

// Configurable leaves out the optional values that validation would refuse, that the server owns, or that it has anyway.
func Configurable(root *Node, rules []decl.Rule, state Value) Value {
	config := Rewrite(root, state, "", func(n *Node, v Value, _ Place) Value {
		// What the provider cannot fill in has to be written as it is in state, or the plan would not be empty.
		isOwned := n.Computed && (bookkeeping.MatchString(n.Name) || n.inert() || n.Unset != "" && n.isAsUnset(v))
		if n.Mode == decl.Optional && v.Known() && (isOwned || isRefused(n, v)) {
			return Value{}
		}
		return v
	})
	for _, rule := range rules {
		for _, path := range spareFirst(root, rule, config) {
			if config.At(path).Known() && root.Find(path).Mode == decl.Optional && checkRule(root, rule, config) != "" {
				config = config.With(path, Value{})
			}
		}
	}
	return config
}

// spareFirst orders the attributes that could go to meet a rule: the empty ones, and then the others from the last.
func spareFirst(root *Node, rule decl.Rule, config Value) (paths []string) {
	switch rule.Kind {
	case decl.ExactlyOneOf, decl.AtMostOneOf, decl.Ascending:
		paths = slices.Clone(rule.Attributes)
	case decl.Needs:
		for _, c := range rule.When {
			paths = append(paths, c.Attribute)
		}
	}
	slices.Reverse(paths)
	isSet := func(path string) bool { return !IsZero(root.Find(path), config.At(path)) }
	return append(slices.DeleteFunc(slices.Clone(paths), isSet), paths...)
}
