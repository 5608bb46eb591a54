package verify

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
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
		isReached := !slices.ContainsFunc(holders(path), func(holder string) bool { return !slices.Contains(t.Full.set, holder) })
		if t.Real && isReached && !a.Variant && a.Mode == description.Optional && !isListed && !slices.Contains(t.Full.set, path) && !b.avoids(path, a) && b.whyNot(path, a) != "" {
			how := map[bool]string{true: "beside the others: ", false: "left out: "}[t.proved[path]]
			all = append(all, Untested{path, how + b.whyNot(path, a)})
		}
	})
	for _, a := range t.judge.arguments {
		if reason := t.gap(a); reason != "" {
			all = append(all, Untested{a.path, reason})
		}
	}
	return all
}

// gap says what the steps could not show of an argument that they did set.
func (t *trial) gap(a *argument) string {
	known := t.about(a.path)
	switch {
	case a.addresses, !t.Real && !a.lasting:
	case known.leftOut != "" && slices.Contains(t.Full.set, a.path):
		return "its update: " + known.leftOut
	case known.madeUp:
		return "its removal: the server makes up a value for each object, and keeps the one that it was given"
	case a.Mode == description.Required && updatable(a.Attribute) && t.hasOneValue(a):
		return "its update: it is required, and has only its example"
	case a.lasting && a.top.Mode == description.Optional:
		return "its removal: the spec and the mapping have no request that takes the value back"
	case (!a.returned || a.Sensitive && !t.proved[a.path]) && slices.Contains(t.Full.set, a.path):
		return neverReturned
	}
	return ""
}

func (t *trial) hasOneValue(a *argument) bool {
	known := t.about(a.path)
	return (a.Chosen || known.value != "") && known.second == ""
}

// count says how much a pass is worth. The plain alternatives of one value count once.
func (t *trial) count() {
	t.result.Untested = append(t.untested(), t.gaps...)
	verified := map[string]bool{}
	for _, a := range t.judge.arguments {
		path := a.path
		if a.Variant && len(a.Innermost().Attributes) == 0 {
			path = shape.Last(holders(path)) + "."
		}
		verified[path] = verified[path] || t.proved[a.path]
	}
	if position := t.position(); position != "" {
		verified[position] = t.proved[position]
	}
	t.result.Arguments = len(verified)
	maps.DeleteFunc(verified, func(_ string, isVerified bool) bool { return !isVerified })
	t.result.Verified = len(verified)
}
