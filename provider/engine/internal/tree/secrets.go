package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// SecretsIn lists the texts of every secret inside v.
func SecretsIn(root *Node, v Value) (secrets []string) {
	if !root.Has(func(n *Node) bool { return n.Secret }) {
		return nil
	}
	visit(root, v, func(n *Node, v Value, _ Place) {
		if !n.Secret || !v.Known() || n.Type == decl.Bool || !n.IsScalar() {
			return
		}
		secrets = append(secrets, v.Text, v.Sent())
		if n.Type == decl.JSON {
			secrets = append(append(secrets, jsonv.Text(documentOf(v))), jsonv.StringsIn(documentOf(v))...)
		}
	})
	return secrets
}

// SecretProperties says of each declared property whether it holds a secret. whole is set if the body as such is one.
func SecretProperties(root *Node) (secret map[string]bool, whole bool) {
	secret = map[string]bool{}
	root.Each(func(n *Node) { secret[n.Wire] = secret[n.Wire] || n.Secret || n.Hidden() })
	delete(secret, "")
	return secret, slices.ContainsFunc(root.Children, func(n *Node) bool { return n.Hidden() && n.Whole })
}

// CountSensitive counts the values in one member of a list that Terraform marks, null or not. It marks nothing inside another.
func CountSensitive(list *Node, member Value) (count int) {
	if list.Secret {
		return 0
	}
	Rewrite(list.Elem, member, "", func(n *Node, v Value, _ Place) Value {
		if n.Hidden() {
			count++
			return Value{}
		}
		return v
	})
	return count
}
