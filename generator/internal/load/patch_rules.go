package load

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// This file has what the Overlay standard demands of a spec patch.

func (p *patcher) checkDocument(patch *source.Node) {
	version := patch.Get("overlay")
	p.early = version == nil || strings.HasPrefix(version.Scalar()+".", "1.0.")
	if version != nil && !strings.HasPrefix(version.Scalar()+".", "1.") {
		p.findings.Errorf(version.Pos(), "only Overlay 1 is read; write a version such as 1.1.0")
	}
	if actions := patch.Get("actions"); !actions.Is(source.List) {
		p.findings.Errorf(patch.Pos(), "a spec patch is an OpenAPI Overlay document; give it a list of actions")
	} else if len(actions.Items) == 0 {
		p.refuse(actions, "this patch has no action; add one, or remove the patch")
	}
}

// refuse reports what is an error since Overlay 1.1. Version 1.0 does not say what then happens, so its patches still apply.
func (p *patcher) refuse(at *source.Node, message string) {
	p.findings.Add(diag.Diagnostic{Pos: at.Pos(), Message: message, Warning: p.early})
}

// expanded puts the fields of a reusable action in place of a reference to it. It is nil if there is none.
func (p *patcher) expanded(patch, action *source.Node) *source.Node {
	ref := refOf(action)
	if ref == nil {
		return action
	}
	var fields *source.Node
	if name, local := strings.CutPrefix(ref.Text, "#/components/actions/"); local && name != "" {
		fields = patch.Get("components").Get("actions").Get(strings.Join(pointer(name), "/")).Get("fields")
	}
	if !fields.Is(source.Map) {
		p.findings.Errorf(ref.Pos(), "this patch has no such action with fields; point at one under #/components/actions/")
		return nil
	}
	return withSiblings(fields, action)
}

func (p *patcher) checkAction(action *source.Node) {
	for _, m := range action.Entries() {
		if !slices.Contains([]string{"target", "description", "update", "copy", "remove"}, m.Key.Text) && !strings.HasPrefix(m.Key.Text, "x-") {
			p.refuse(m.Key, "an action has no key "+m.Key.Text+"; use target, description, update, copy or remove")
		}
	}
	if remove := action.Get("remove"); remove != nil && !remove.Is(source.Bool) {
		p.refuse(remove, "remove takes true or false; write one of them")
	}
	if action.Get("update") != nil && action.Get("copy") != nil && !isTrue(action.Get("remove")) {
		p.refuse(action.Get("copy"), "update and copy cancel each other; make two actions of them")
	}
}

func shapeOf(n *source.Node) string {
	switch n.Kind {
	case source.Map:
		return "a map"
	case source.List:
		return "a list"
	}
	return "a scalar"
}

// checkMerge reports each place at which an update has another shape than what it is merged into.
func (p *patcher) checkMerge(n, update *source.Node) {
	if shapeOf(n) != shapeOf(update) {
		p.refuse(update, "this is "+shapeOf(update)+", and cannot be merged into "+shapeOf(n)+" at "+n.Pos().String()+"; remove that in an action before this one")
		return
	}
	for _, m := range update.Entries() {
		if old := n.Get(m.Key.Text); old != nil {
			p.checkMerge(old, m.Value)
		}
	}
}
