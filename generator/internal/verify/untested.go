package verify

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// untested lists the arguments about which a pass says nothing.
func (t *trial) untested() (all []Untested) {
	if t.Skip != "" {
		return nil
	}
	b := t.writer.newBlock(t.resource, t.Full.variation)
	walk(t.resource.Attributes, "", func(path string, a *description.Attribute) {
		isListed := slices.ContainsFunc(all, func(u Untested) bool { return isWithin(path, u.Argument) })
		if t.Real && a.Mode == description.Optional && !isListed && !slices.Contains(t.Full.set, path) && !b.avoids(path, a) && b.whyNot(path, a) != "" {
			all = append(all, Untested{path, "left out: " + b.whyNot(path, a)})
		}
	})
	for _, a := range t.judge.arguments {
		if reason := t.gap(a, b.findings); reason != "" {
			all = append(all, Untested{a.path, reason})
		}
	}
	return all
}

// gap says what the steps could not show of an argument that they did set.
func (t *trial) gap(a *argument, learnt *findings) string {
	isFixed := a.Chosen || learnt.examples[a.path].literal != ""
	switch {
	case a.addresses, !t.Real && !a.lasting:
	case learnt.assigned[a.path]:
		return "its removal: the server makes up a value for each object, and keeps the one that it was given"
	case a.Mode == description.Required && updatable(a.Attribute) && isFixed:
		return "its update: it is required, and has only its example"
	case a.lasting && a.top.Mode == description.Optional:
		return "its removal: the spec and the mapping have no request that takes the value back"
	case !a.returned && !a.Sensitive && slices.Contains(t.Full.set, a.path):
		return neverReturned
	}
	return ""
}
