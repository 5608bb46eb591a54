package engine

import "strings"

const (
	writeOnlySuffix = "_wo"
	versionSuffix   = "_version"
)

// addWriteOnly gives each secret that asks for it NAME_wo and NAME_wo_version.
func addWriteOnly(parent *node) {
	for _, n := range parent.children {
		if n.Type == Object && n.Mode == Required {
			addWriteOnly(n)
		}
		if !n.WriteOnly || n.Mode == Computed || !n.isScalar() {
			continue
		}
		twin := localNode(Attribute{Name: n.Name + writeOnlySuffix, Type: n.Type, Mode: Optional, Sensitive: true, Limits: n.Limits,
			Description: "`" + n.Name + "` as a write-only argument, which never reaches the plan or the state. It needs Terraform or OpenTofu 1.11."})
		twin.writeOnly, twin.needed = true, n.Mode == Required
		version := localNode(Attribute{Name: twin.Name + versionSuffix, Type: Integer, Mode: Optional, Replace: n.replaces, Trigger: true,
			Description: "Change this number to send `" + twin.Name + "` again."})
		version.replaceDocs, version.sendsSecret = n.replaceDocs, n.updatable()
		n.Mode, n.computed = Optional, false
		parent.children = append(parent.children, twin, version)
	}
}

// withWriteOnly puts the write-only values of a configuration where requests take them from.
// unsent lists those that go out even if their version stays.
func withWriteOnly(root *node, planned, config value, unsent []place) value {
	visit(root, config, func(n *node, given value, at place) {
		if !n.writeOnly || !given.known() {
			return
		}
		stored := strings.TrimSuffix(string(at), writeOnlySuffix)
		given.configured, given.writeOnly = true, true
		given.changed = planned.at(string(at)+versionSuffix).changed || planned.at(stored).changed || containsPlace(unsent, at)
		planned = planned.with(stored, given)
	})
	return planned
}

// withoutWriteOnly leaves of each write-only value only whether it was sent.
func withoutWriteOnly(root *node, v value) value {
	return rewrite(root, v, "", func(_ *node, v value, _ place) value {
		switch {
		case !v.writeOnly:
			return v
		case v.readBack == readUnsent:
			return withMark(value{}, readUnsent)
		}
		return withMark(value{}, readSent)
	})
}

// unsentSecrets lists the write-only values of a configuration that an update could carry, and that none has.
func unsentSecrets(n *node, config, prior value, at place) (unsent []place) {
	for _, child := range n.children {
		stored := strings.TrimSuffix(child.Name, writeOnlySuffix)
		switch given := config.fields[child.Name]; {
		case given.null():
		case child.writeOnly && n.child(stored).updatable() && prior.fields[stored].readBack != readSent:
			unsent = append(unsent, at.child(child.Name))
		case child.Type == Object && child.Mode == Required:
			unsent = append(unsent, unsentSecrets(child, given, prior.fields[child.Name], at.child(child.Name))...)
		}
	}
	return unsent
}
