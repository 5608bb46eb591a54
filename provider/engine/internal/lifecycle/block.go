package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Kind is a kind of Block, as messages call it.
type Kind = description.Kind

const providerKind Kind = "provider"

// Block is what the provider block and blocks of every Kind have in common.
type Block struct {
	BlockHeader
	Provider *Provider
	Kind     Kind
	Root     *tree.Node
	hooks    *overlay.Hooks
	problems []error
}

type BlockHeader struct {
	name, Description, Deprecated string
	rules                         []decl.Rule
}

// newBlock also adds to root the attributes that overlays compute. added may be nil.
func (c *Provider) newBlock(kind Kind, header BlockHeader, root *tree.Node, added *overlay.Hooks) *Block {
	b := &Block{BlockHeader: header, Provider: c, Kind: kind, Root: root, hooks: cmp.Or(added, &overlay.Hooks{})}
	for _, err := range b.hooks.Problems {
		b.fail("%v", err)
	}
	for _, derived := range b.hooks.Derived {
		n := tree.LocalNode(derived.Attribute)
		n.Derive = func(object tree.Value) string { return derived.Compute(overlay.ValuesOf(object)) }
		root.Children = append(root.Children, n)
	}
	return b
}

func (b *Block) TypeName() string { return b.Provider.Decl.Name + "_" + b.name }

func (b *Block) fail(format string, arguments ...any) {
	b.problems = append(b.problems, fmt.Errorf("%s %s: %s", b.Kind, b.name, fmt.Sprintf(format, arguments...)))
}

// isValidName is asked of every attribute, for which a regular expression is too slow.
func isValidName(name string) bool {
	return name != "" && name[0] > '9' && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// check finds bad names, and paths that lead nowhere.
func (b *Block) check(operations ...*decl.Operation) {
	b.Root.Each(func(n *tree.Node) {
		b.checkPaths(b.Root, n.ChangesWith...)
		for _, child := range n.Children {
			if !isValidName(child.Name) {
				b.fail("%q is not a valid attribute name", child.Name)
			} else if n.Child(child.Name) != child {
				b.fail("two attributes are named %s; rename one in the mapping or the overlay", child.Name)
			}
		}
	})
	for _, rule := range b.rules {
		b.checkPaths(b.Root, slices.AppendSeq(slices.Clone(rule.Attributes), maps.Values(rule.Cases))...)
	}
	for _, operation := range operations {
		if operation != nil {
			b.checkOperation(operation)
		}
	}
}

func (b *Block) checkOperation(operation *decl.Operation) {
	each := cmp.Or(operation.EachAdded, operation.EachRemoved)
	b.checkPaths(b.Root, append([]string{each}, operation.Changed...)...)
	root := tree.ForMember(b.Root, each)
	for _, param := range operation.Params {
		b.checkPaths(root, param.Attribute)
	}
	for _, part := range operation.Body {
		b.checkPaths(root, part.Attribute)
	}
	for _, condition := range operation.When {
		b.checkPaths(b.Root, condition.Attribute)
	}
	for _, match := range operation.Match {
		b.checkPaths(b.Root, match.Attribute)
	}
	for _, name := range rest.PlaceholdersOf(operation.Path) {
		if !slices.ContainsFunc(operation.Params, func(p decl.Param) bool { return p.In == decl.InPath && p.Name == name }) {
			b.fail("nothing fills {%s} in %s; add it to the operation's Params in the overlay", name, rest.RouteOf(operation))
		}
	}
	for _, further := range callsOf(operation)[1:] {
		b.checkOperation(further)
	}
}

func (b *Block) checkPaths(root *tree.Node, paths ...string) {
	for _, path := range paths {
		if path != "" && root.Find(path) == nil {
			b.fail("there is no attribute %s; update the overlay or the mapping that names it", path)
		}
	}
}

// Validate checks a configuration. The overlays' checks get the time limit of a read.
func (b *Block) Validate(ctx context.Context, config tree.Value) []tree.Problem {
	problems := tree.Validate(b.Root, b.rules, config)
	for _, check := range b.hooks.Validators {
		s := b.Provider.offline()
		s.Conceal(b.Root, config)
		err := s.Run(ctx, planning, decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
			return transport.UntilDone(ctx, func() error { return check(overlay.ValuesOf(config)) })
		})
		if err != nil {
			problems = append(problems, tree.Problem{Text: err.Error()})
		}
	}
	return problems
}

// Configurable is the part of a state that validates as a configuration.
func (b *Block) Configurable(state tree.Value) tree.Value {
	return tree.Configurable(b.Root, b.rules, state)
}

// applyRequestHooks passes a request body through the overlay.
func (b *Block) applyRequestHooks(kind decl.Send, body any, plan, state tree.Value) error {
	members, isObject := body.(jsonv.Document)
	for _, change := range b.hooks.OnRequest {
		if !isObject {
			break
		}
		if err := change(overlay.Write{Kind: kind, Body: members, Plan: overlay.ValuesOf(plan), State: overlay.ValuesOf(state)}); err != nil {
			return err
		}
	}
	return nil
}

// applyResponseHooks passes an object of an answer through the overlay.
func (b *Block) applyResponseHooks(object any) error {
	members, isObject := object.(jsonv.Document)
	if !isObject {
		return nil
	}
	for _, change := range b.hooks.OnResponse {
		if err := change(members); err != nil {
			return err
		}
	}
	return nil
}

// withDerived computes the attributes that an overlay added. After a write only unknown ones may change.
func (b *Block) withDerived(state tree.Value, onlyUnknown bool) tree.Value {
	for _, n := range b.Root.Children {
		if n.Derive == nil || onlyUnknown && !state.Fields[n.Name].Unknown() {
			continue
		}
		var derived tree.Value
		if text := n.Derive(state); text != "" {
			derived = tree.Decode(n, text)
		}
		state = state.With(n.Name, derived)
	}
	return state
}
