package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// This file compares with the schema of a provider that is being taken over. What a schema does not say,
// such as limits, defaults and replacement, is taken to be as it is now.

// assumed completes an earlier attribute from the present one.
func (c *comparison) assumed(old, a *description.Attribute, at location) *description.Attribute {
	was := new(*old)
	was.Description, was.Deprecated, was.Replaces, was.ZeroIsUnset = a.Description, a.Deprecated, a.Replaces, a.ZeroIsUnset
	was.Default, was.APIDefault, was.Fallback = a.Default, a.APIDefault, a.Fallback
	if c.kind != description.ResourceKind && c.kind != description.DataSourceKind {
		was.Sensitive = a.Sensitive // no output can have it
	}
	// The older SDK offers every id as an argument, though it takes none.
	if addedByTheSDK := at.path == "id" && old.Filled && !a.Settable(); addedByTheSDK || at.inPlain {
		was.Mode, was.Filled = a.Mode, a.Filled
	}
	return was
}

// assumedTypes gives earlier attributes the present types, where Terraform has those alike.
func assumedTypes(before, after description.Attributes) description.Attributes {
	before = slices.Clone(before)
	for _, a := range after {
		if i := slices.Index(before, predecessor(a, before, after)); i >= 0 {
			before[i] = assumedType(before[i], a)
		}
	}
	return before
}

func assumedType(old, a *description.Attribute) *description.Attribute {
	was := *old
	was.Limits = a.Limits
	switch {
	case isSequence(old) && old.Element.Type == description.Object && a.Type == description.Object:
		// The API has room for one, whatever the schema allowed.
		was.Type, was.Wrapper, was.Attributes, was.Element = description.Object, old.Type, old.Element.Attributes, nil
	case old.Element != nil && a.Element != nil:
		was.Element = assumedType(old.Element, a.Element)
	case old.Type == description.Number && a.Type == description.Integer, old.Type == description.String && a.Type == description.JSON:
		was.Type = a.Type
	}
	was.Attributes = assumedTypes(was.Attributes, a.Attributes)
	return &was
}

// kept finds what only a hand-written provider can have had.
func (c *comparison) kept(old, a *description.Attribute, at location) {
	if old.WriteOnly != a.WriteOnly && c.kind == description.ResourceKind {
		c.breaking(ModeChanged, at.path, "is write-only in only one of the two providers", "Use the override write_only, which adds NAME_wo beside NAME")
	}
	if old.Filled && !old.Block && a.Mode == description.Optional && !a.Filled && !at.inSet && c.kind == description.ResourceKind {
		c.breaking(ModeChanged, at.path, "no longer gets a value where it is unset", "If reads have it, give "+cmp.Or(a.Property, a.Name)+" the override read_at, with its path in their answers")
	}
}

func assumedResource(old, r *description.Resource) *description.Resource {
	was := *r
	was.Block, was.Version, was.FirstVersion, was.OverlayUpgrades, was.MovedFrom = old.Block, old.Version, old.FirstVersion, nil, nil
	was.Attributes = assumedTypes(old.Attributes, r.Attributes) // the upgrade needs them too
	if old.Identity != nil && identityNames(old) != identityNames(r) {
		was.Identity = old.Identity
	}
	return &was
}

func identityNames(r *description.Resource) string {
	var names []string
	for _, part := range r.Identity {
		names = append(names, part.Name)
	}
	slices.Sort(names)
	return cmp.Or(strings.Join(names, ", "), "nothing")
}

// inheritedResource leaves the schema version alone if state only loses attributes, which it does without an upgrade.
func (c *comparison) inheritedResource(before, after *description.Resource) {
	if identityNames(before) != identityNames(after) {
		c.breaking(ImportChanged, "", "has "+identityNames(after)+" as its identity in import blocks, and not "+identityNames(before),
			"Set identity in the mapping, and give its attributes those names")
	}
	if !slices.ContainsFunc(c.steps, func(s description.StateChange) bool { return s.Do != description.Remove }) {
		c.steps = nil
	}
}

// lackRemedy is for an attribute of the earlier provider that nothing here is known to stand for.
func (c *comparison) lackRemedy(old *description.Attribute, at location) string {
	switch {
	case c.kind == "":
		return "If an argument stands for it, rename that under provider.names; otherwise add it under provider.arguments"
	case at.path == "timeouts.read" && c.kind == description.ResourceKind:
		return "Give the resource timeouts: {read: 1h}"
	case strings.HasPrefix(at.path, "timeouts"):
		return "Users have to remove it, since the timeouts block has no such limit"
	case at.path == "id" && c.kind == description.ResourceKind:
		return "Give its form as the resource's id"
	case at.path != old.Name:
		return "If a property stands for it, give that the override name: ." + at.path
	}
	return "If a property stands for it, give that the override name: " + old.Name + ". If it never reaches the API, add it under schema.attributes.add"
}

// functions reports the earlier provider's, since a mapping has none.
func (r *Report) functions(names []string, provider string) {
	for _, name := range names {
		c := &comparison{Report: r, block: "function provider::" + provider + "::" + name}
		c.breaking(Removed, "", "is removed", "Keep serving it with the earlier provider's code")
	}
}

// mendArgumentRemedies replaces the advice about overrides, which the provider block does not have.
func (c *comparison) mendArgumentRemedies() {
	for i, change := range c.Changes {
		if change.Breaking && change.Attribute != "" && change.Kind != Removed {
			c.Changes[i].Remedy = "Change it under provider.arguments or, if tfsmith adds it, give it another name under provider.names"
		}
	}
}
