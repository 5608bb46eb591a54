package load

import (
	"cmp"
	"errors"
	"path/filepath"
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
	files *files
	// early marks a patch that is written for Overlay 1.0.
	early    bool
	findings diag.List
	// plain holds the trees that JSONPath queries run on. Only the parts that an
	// action changed are built again for the next.
	plain map[*source.Node]any
}

func applyPatches(f *files, paths []string) ([]diag.Diagnostic, error) {
	p := patcher{files: f, plain: map[*source.Node]any{}}
	for _, path := range paths {
		patch, err := source.Read(path)
		if errs, failed := errors.AsType[diag.Errors](err); failed {
			p.findings.Add(errs...)
			continue
		}
		p.checkDocument(patch)
		extended := p.extended(path, patch.Get("extends").Scalar())
		for _, written := range patch.Get("actions").Elements() {
			if action := p.expanded(patch, written); action != nil {
				p.checkAction(action)
				p.apply(action, extended)
			}
		}
	}
	return p.findings.Warnings(), p.findings.Err()
}

// referred lists the local files that the main one refers to, directly or not.
func (p *patcher) referred() (docs []*document) {
	p.files.discover()
	for _, name := range p.files.local[1:] {
		if doc := p.files.documents[name]; doc.root != nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

// extended is the file of the spec that a patch names, or nil. A vendor's URL names none.
func (p *patcher) extended(patchPath, location string) *document {
	if location == "" || remote(location) != nil {
		return nil
	}
	named, _ := filepath.Abs(locate(&document{name: patchPath}, location).name) // without a working folder, nothing was read
	isNamed := func(doc *document) bool {
		name, _ := filepath.Abs(doc.name)
		return name == named
	}
	if isNamed(p.files.main) {
		return p.files.main
	}
	docs := p.referred()
	if i := slices.IndexFunc(docs, isNamed); i >= 0 {
		return docs[i]
	}
	return nil
}

// selection is what a query selects in one file.
type selection struct {
	doc   *document
	paths []spec.NormalizedPath
}

// query looks in the file that the patch extends. Without one it looks in the main file and, if nothing matches there, in all others.
func (p *patcher) query(expression *source.Node, extended *document) (found []selection) {
	path, err := jsonpath.Parse(expression.Scalar())
	if err != nil {
		p.findings.Errorf(expression.Pos(), "%v; write an RFC 9535 query, such as $.paths['/things'].get", err)
		return nil
	}
	search := func(docs ...*document) {
		for _, doc := range docs {
			if paths := slices.Collect(path.SelectLocated(p.plainOf(doc.root)).Paths()); len(paths) > 0 {
				found = append(found, selection{doc, paths})
			}
		}
	}
	search(cmp.Or(extended, p.files.main))
	if found == nil && extended == nil {
		search(p.referred()...)
	}
	if found == nil {
		p.findings.Warnf(expression.Pos(), "%s matches nothing in the spec; correct it, or remove the action", expression.Text)
	}
	return found
}

func nodesOf(selections []selection) (nodes []*source.Node) {
	for _, s := range selections {
		rewrite(s.doc.root, s.paths, func(n *source.Node) *source.Node {
			nodes = append(nodes, n)
			return n
		})
	}
	return nodes
}

func (p *patcher) apply(action *source.Node, extended *document) {
	target, update, remove := action.Get("target"), action.Get("update"), isTrue(action.Get("remove"))
	if target == nil || (update == nil && !remove && action.Get("copy") == nil) {
		p.findings.Errorf(action.Pos(), "this action is incomplete; give it a target, and one of update, copy and remove: true")
		return
	}
	selections := p.query(target, extended)
	if remove {
		p.change(target, selections, func(*source.Node) *source.Node { return nil })
		return
	}
	if update == nil {
		copied := nodesOf(p.query(action.Get("copy"), extended))
		if len(copied) != 1 {
			p.findings.Errorf(action.Get("copy").Pos(), "copy matches %d values; make it match one", len(copied))
			return
		}
		update = copied[0]
	}
	targets := nodesOf(selections)
	if slices.ContainsFunc(targets, func(n *source.Node) bool { return shapeOf(n) != shapeOf(targets[0]) }) {
		p.refuse(target, "this target selects values of different shapes; make it select only maps, only lists or only scalars")
	}
	p.change(target, selections, func(n *source.Node) *source.Node { return p.updated(n, update) })
}

func (p *patcher) change(target *source.Node, selections []selection, change func(*source.Node) *source.Node) {
	for _, s := range selections {
		if patched := rewrite(s.doc.root, s.paths, change); patched != nil {
			s.doc.root = patched
		} else {
			p.findings.Errorf(target.Pos(), "this action removes the whole spec; narrow its target")
		}
	}
}

func (p *patcher) updated(n, update *source.Node) *source.Node {
	switch {
	case n.Kind == source.Map && update.Kind != source.Map:
		p.findings.Errorf(update.Pos(), "the target at %s is a map; make the update one too", n.Pos())
		return n
	case n.Kind == source.List && update.Kind != source.List:
		return merged(n, &source.Node{Kind: source.List, Items: []*source.Node{update}})
	}
	p.checkMerge(n, update)
	return merged(n, update)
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
		item = rewrite(item, below[spec.Index(i)], change)
		if item != nil {
			changed.Items = append(changed.Items, item)
		}
	}
	for _, m := range n.Members {
		m.Value = rewrite(m.Value, below[spec.Name(m.Key.Text)], change)
		if m.Value != nil {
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
