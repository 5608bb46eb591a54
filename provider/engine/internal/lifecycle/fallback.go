package lifecycle

import (
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// fallback is the provider's value for an attribute. It is null if there is none.
func (s *Session) fallback(n *tree.Node) tree.Value {
	switch {
	case n.Fallback == "" || n.Elem != nil:
		return tree.Value{}
	case s == nil || s.config.At(n.Fallback).Unknown():
		return tree.Unknown
	case s.config.At(n.Fallback).Text == "":
		return tree.Value{}
	}
	return tree.ScalarOf(s.config.At(n.Fallback).Text)
}

// withFallbacks gives the arguments that a configuration leaves unset the provider's values.
func (s *Session) withFallbacks(root *tree.Node, config tree.Value) (tree.Value, error) {
	for _, n := range root.Children {
		if n.Fallback == "" || !config.Fields[n.Name].Null() {
			continue
		}
		value := s.fallback(n)
		if value.Null() && n.NeedsFallback {
			return config, fmt.Errorf("%s is not set; set it here, or %s in the provider block", n.Name, s.Mention(n.Fallback))
		}
		config = config.With(n.Name, value)
	}
	return config, nil
}

// configWithFallbacks leaves an object where it is when the provider's value changes.
func (o *Instance) configWithFallbacks(config tree.Value) (tree.Value, error) {
	root := *o.Root
	root.Children = nil
	for _, n := range o.Root.Children {
		if !n.Replaces || n.Fallback == "" || o.State.Null() || !config.Fields[n.Name].Null() {
			root.Children = append(root.Children, n)
			continue
		}
		prior, now := o.State.Fields[n.Name], o.Session.fallback(n)
		if !prior.Known() {
			continue
		}
		config = config.With(n.Name, tree.ScalarOf(prior.Text))
		if now.Known() && now.Text != prior.Text {
			o.Warn("An object keeps its "+n.Name, fmt.Sprintf("%s %s has the %s %q, and the provider's is now %q. To keep it so, set %[3]s on the resource. "+
				"To move it, replace it with -replace.", o.TypeName(), o.ImportID(o.State), n.Name, prior.Text, now.Text))
		}
	}
	return o.Session.withFallbacks(&root, config)
}

// CompleteIdentity takes from the provider block what an import id, or state from before there was such an attribute, lacks.
func (o *Instance) CompleteIdentity() {
	for _, n := range o.Root.Children {
		if value := o.Session.fallback(n); n.InIdentity && o.State.Fields[n.Name].Null() && value.Known() {
			o.State = o.State.With(n.Name, value)
		}
	}
}

// checkServers refuses, while planning, a value that cannot be part of the API's address.
func (o *Instance) checkServers(config tree.Value) error {
	if o.Session == nil || o.Decl.Read == nil {
		return nil
	}
	for _, param := range o.Decl.Read.Params {
		if value := config.At(param.Attribute); param.In == decl.InServer && value.Known() {
			if _, err := o.Session.placeholderValue(param.Name, map[string]string{param.Name: value.Text}); err != nil {
				return err
			}
		}
	}
	return nil
}
