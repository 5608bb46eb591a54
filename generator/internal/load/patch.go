package load

import (
	"errors"
	"slices"
	"strconv"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// patcher applies OpenAPI Overlay documents. It copies what it changes, so a
// value shared through an alias changes only where it was targeted, and every
// value keeps the position at which it was written, in the spec or in the patch.
type patcher struct {
	root     *source.Node
	findings diag.List
	// plain holds the trees that JSONPath queries run on. Only the parts that an
	// action changed are built again for the next.
	plain map[*source.Node]any
}

func applyPatches(root *source.Node, paths []string) (*source.Node, []diag.Diagnostic, error) {
	p := patcher{root: root, plain: map[*source.Node]any{}}
	for _, path := range paths {
		patch, err := source.Read(path)
		if errs, failed := errors.AsType[diag.Errors](err); failed {
			p.findings.Add(errs...)
			continue
		}
		if !patch.Get("actions").Is(source.List) {
			p.findings.Errorf(patch.Pos(), "a spec patch is an OpenAPI Overlay document; give it a list of actions")
		}
		for _, action := range patch.Get("actions").Elements() {
			p.apply(action)
		}
	}
	return p.root, p.findings.Warnings(), p.findings.Err()
}

func (p *patcher) apply(action *source.Node) {
	target, update, remove := action.Get("target"), action.Get("update"), isTrue(action.Get("remove"))
	if target == nil || (update == nil && !remove && action.Get("copy") == nil) {
		p.findings.Errorf(action.Pos(), "this action is incomplete; give it a target, and one of update, copy and remove: true")
		return
	}
	paths := p.query(target)
	if from := action.Get("copy"); from != nil && update == nil && !remove {
		if update = p.only(from); update == nil {
			return
		}
	}
	patched := rewrite(p.root, paths, func(n *source.Node) *source.Node {
		switch {
		case remove:
			return nil
		case n.Kind == source.Map && update.Kind != source.Map:
			p.findings.Errorf(update.Pos(), "the target at %s is a map; make the update one too", n.Pos())
			return n
		case n.Kind == source.List && update.Kind != source.List:
			return merged(n, &source.Node{Kind: source.List, Items: []*source.Node{update}})
		}
		return merged(n, update)
	})
	if patched == nil {
		p.findings.Errorf(target.Pos(), "this action removes the whole spec; narrow its target")
		return
	}
	p.root = patched
}

func (p *patcher) query(expression *source.Node) []spec.NormalizedPath {
	path, err := jsonpath.Parse(expression.Scalar())
	if err != nil {
		p.findings.Errorf(expression.Pos(), "%v; write an RFC 9535 query, such as $.paths['/things'].get", err)
		return nil
	}
	paths := slices.Collect(path.SelectLocated(p.plainOf(p.root)).Paths())
	if len(paths) == 0 {
		p.findings.Warnf(expression.Pos(), "%s matches nothing in the spec's main file; correct it, or remove the action", expression.Text)
	}
	return paths
}

// only returns the one value that an expression selects.
func (p *patcher) only(expression *source.Node) (found *source.Node) {
	paths := p.query(expression)
	if len(paths) != 1 {
		p.findings.Errorf(expression.Pos(), "copy matches %d values; make it match one", len(paths))
		return nil
	}
	rewrite(p.root, paths, func(n *source.Node) *source.Node {
		found = n
		return n
	})
	return found
}

func (p *patcher) plainOf(n *source.Node) any {
	switch n.Kind {
	case source.Null:
		return nil
	case source.String:
		return n.Text
	case source.Bool:
		return isTrue(n)
	case source.Number:
		number, _ := strconv.ParseFloat(string(n.JSON()), 64) // only filters compare it
		return number
	}
	if known, ok := p.plain[n]; ok {
		return known
	}
	if n.Kind == source.List {
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = p.plainOf(item)
		}
		p.plain[n] = items
		return items
	}
	members := make(map[string]any, len(n.Members))
	for _, m := range n.Members {
		members[m.Key.Text] = p.plainOf(m.Value)
	}
	p.plain[n] = members
	return members
}

// rewrite returns n with change applied at each path. A nil result removes the value.
func rewrite(n *source.Node, paths []spec.NormalizedPath, change func(*source.Node) *source.Node) *source.Node {
	if len(paths) == 0 {
		return n
	}
	below, here := map[spec.NormalSelector][]spec.NormalizedPath{}, false
	for _, path := range paths {
		if len(path) == 0 {
			here = true
		} else {
			below[path[0]] = append(below[path[0]], path[1:])
		}
	}
	changed := *n
	changed.Items, changed.Members = nil, nil
	for i, item := range n.Items {
		if item = rewrite(item, below[spec.Index(i)], change); item != nil {
			changed.Items = append(changed.Items, item)
		}
	}
	for _, m := range n.Members {
		if m.Value = rewrite(m.Value, below[spec.Name(m.Key.Text)], change); m.Value != nil {
			changed.Members = append(changed.Members, m)
		}
	}
	if here {
		return change(&changed)
	}
	return &changed
}

// merged merges maps member by member and joins lists. Any other update replaces n.
func merged(n, update *source.Node) *source.Node {
	if n.Kind != update.Kind || (n.Kind != source.Map && n.Kind != source.List) {
		return update
	}
	result := *n
	result.Items, result.Members = slices.Concat(n.Items, update.Items), slices.Clone(n.Members)
	for _, m := range update.Members {
		if i := slices.IndexFunc(n.Members, func(old source.Member) bool { return old.Key.Text == m.Key.Text }); i >= 0 {
			result.Members[i].Value = merged(n.Members[i].Value, m.Value)
		} else {
			result.Members = append(result.Members, m)
		}
	}
	return &result
}
