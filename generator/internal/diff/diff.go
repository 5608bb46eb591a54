// Package diff says what a new schema means for those who use a provider, and
// how their stored state gets there.
//
// A change is breaking if a configuration or an output that worked may stop
// working, and otherwise safe. A step converts one value of stored state. A value
// is stuck if no step leads from its old type to its new one.
package diff

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Kind names a kind of change in the JSON report.
type Kind string

// The kinds of change.
const (
	Added           Kind = "added"
	Removed         Kind = "removed"
	Renamed         Kind = "renamed"
	TypeChanged     Kind = "type_changed"
	ModeChanged     Kind = "mode_changed"
	Replacement     Kind = "replacement_changed"
	DefaultChanged  Kind = "default_changed"
	Narrowed        Kind = "narrowed"
	Widened         Kind = "widened"
	ImportChanged   Kind = "import_id_changed"
	Sensitivity     Kind = "sensitivity_changed"
	Deprecated      Kind = "deprecated"
	DocsChanged     Kind = "description_changed"
	DestroyChanged  Kind = "destroy_changed"
	CallsChanged    Kind = "calls_changed"
	EndpointChanged Kind = "endpoint_changed"
	CallDropped     Kind = "operation_dropped"
	// RequestChanged is a change in what the API gets for the same configuration.
	RequestChanged Kind = "request_changed"
	// MappingChanged is a Misfit. It is the maintainer's concern, and has no part in the version or the notes.
	MappingChanged Kind = "mapping_changed"
)

// Change is one difference, in Terraform's terms.
type Change struct {
	Kind     Kind `json:"kind"`
	Breaking bool `json:"breaking"`
	// Block is such as "resource acme_shelf", and Attribute a path in it.
	Block     string `json:"block"`
	Attribute string `json:"attribute,omitempty"`
	Message   string `json:"message"`
	// Remedy is how the maintainer can avoid a breaking change.
	Remedy string `json:"remedy,omitempty"`
	// Cause is the ID of the cause, once the report is grouped.
	Cause string `json:"cause,omitempty"`

	origin origin
	fix    fix
	// because is the same for changes of different kinds that have one cause.
	because string
	// misfit is set on the change that stands for one, and follows on those that only come of taking one out.
	misfit, follows *Misfit
	// respelt is the misfit's text after a rename.
	respelt string
	// isOnWire marks a change whose message is of no use to users.
	isOnWire bool
	// loss has the dropped operations that explain the change.
	loss *loss
}

// Report is everything that differs.
type Report struct {
	Changes []Change
	// Unmapped lists the API's new operations that the mapping does not use.
	Unmapped []string
	// Unclassified has a notice for each enum with new values that the mapping gives no meaning.
	Unclassified []string
	// Upgrades has the next upgrade of each resource whose stored shape changes.
	Upgrades map[string]snapshot.Upgrade
	// Unconvertible says where an overlay has to convert the state.
	Unconvertible []string
	// Causes is what Group has made of the changes.
	Causes []*Cause

	// inherited says that the earlier schema is that of another provider.
	inherited bool
}

// Breaking lists the changes that break configurations.
func (r *Report) Breaking() []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return !c.Breaking })
}

// Compare finds no change if there is no snapshot.
func Compare(before *snapshot.Snapshot, after *description.Provider, misfits ...Misfit) *Report {
	r := &Report{Upgrades: map[string]snapshot.Upgrade{}}
	if before == nil {
		return r
	}
	old := before.Provider
	r.inherited = before.Inherited
	provider := &comparison{Report: r, block: "provider " + after.Name}
	if old.Name != after.Name {
		provider.breaking(Renamed, "", "was called "+old.Name, "Restore provider.name")
	}
	if !r.inherited {
		provider.endpoints(old, after)
		provider.variables(old, after)
	}
	provider.blocks(&old.Block, &after.Block)
	provider.mendArgumentRemedies()
	provider.mendLoginRemedies(old)
	for _, kind := range description.Kinds() {
		r.each(kind, old, after)
	}
	r.functions(before.Functions, after.Name)
	r.handwritten(old, after)
	r.addMisfits(misfits)
	if !r.inherited {
		r.suggestRenames(old, after)
	}
	return r
}

// each compares the blocks of one kind.
func (r *Report) each(kind description.Kind, before, after *description.Provider) {
	compare := func(b *description.Block) *comparison {
		return &comparison{Report: r, kind: kind, name: b.Name, block: string(kind) + " " + after.TypeName(b)}
	}
	for _, old := range before.Blocks(kind) {
		switch {
		case after.Find(kind, old.Name) != nil:
		case kind == description.ResourceKind:
			compare(old).removedResource(before.Resource(old.Name), before, after)
		default:
			compare(old).breaking(Removed, "", "is removed", r.keepRemedy())
		}
	}
	for _, block := range after.Blocks(kind) {
		c, old := compare(block), before.Find(kind, block.Name)
		if old == nil {
			c.safe(Added, "", "is new")
		}
		if kind == description.ResourceKind {
			c.resource(earlier(after.Resource(block.Name), before), after.Resource(block.Name))
		} else if old != nil {
			c.blocks(old, block)
		}
	}
}

func (r *Report) keepRemedy() string {
	if r.inherited {
		return "Map it, or keep serving it with the earlier provider's code"
	}
	return "Keep it in the mapping, marked as deprecated, for one more release"
}

// comparison is that of one block.
type comparison struct {
	*Report
	// kind is empty for the provider block.
	kind description.Kind
	// name is the block's key in the mapping, and block what messages call it.
	name, block string
	steps       []description.StateChange
	// stuck says what no step can convert.
	stuck []string
}

func (c *comparison) safe(kind Kind, attribute, message string) {
	c.Changes = append(c.Changes, Change{Kind: kind, Block: c.block, Attribute: attribute, Message: message})
}

func (c *comparison) breaking(kind Kind, attribute, message, remedy string) {
	c.Changes = append(c.Changes, Change{Kind: kind, Breaking: true, Block: c.block, Attribute: attribute, Message: message, Remedy: remedy})
}

func (c *comparison) blocks(before, after *description.Block) {
	defer c.locate(len(c.Changes), after)
	if c.inherited {
		c.attributes(assumedTypes(before.Attributes, after.Attributes), after.Attributes, location{})
		return
	}
	c.headers(before, after)
	c.attributes(before.Attributes, after.Attributes, location{})
}

func (c *comparison) headers(before, after *description.Block) {
	if after.Deprecated != "" && before.Deprecated == "" {
		c.safe(Deprecated, "", "is deprecated: "+after.Deprecated)
	} else if after.Deprecated == "" && before.Deprecated != "" {
		c.safe(Widened, "", undeprecated)
	} else if before.Description != after.Description {
		c.safe(DocsChanged, "", "has a new description")
	}
	has := func(rules []description.Rule, rule description.Rule) bool {
		return slices.ContainsFunc(rules, func(other description.Rule) bool { return reflect.DeepEqual(rule, other) })
	}
	for _, rule := range after.Rules {
		if !has(before.Rules, rule) && !slices.ContainsFunc(before.Rules, func(old description.Rule) bool { return extends(rule, old, before) }) {
			c.breaking(Narrowed, "", fmt.Sprintf("has the new rule %s: %s", rule.Kind, strings.Join(rule.Attributes, ", ")), "Remove the rule from the mapping, if it comes from there. Otherwise accept the break")
		}
	}
	for _, rule := range before.Rules {
		if !has(after.Rules, rule) {
			c.safe(Widened, "", fmt.Sprintf("no longer has the rule %s: %s", rule.Kind, strings.Join(rule.Attributes, ", ")))
		}
	}
}

// extends reports whether a rule is an old one with further, new, alternatives.
func extends(rule, old description.Rule, before *description.Block) bool {
	for value, path := range rule.Cases {
		if old.Cases[value] != path && before.Attributes.Find(path) != nil {
			return false
		}
	}
	kept := slices.DeleteFunc(slices.Clone(rule.Attributes), func(path string) bool { return before.Attributes.Find(path) == nil })
	return rule.Kind == old.Kind && slices.Equal(slices.Sorted(slices.Values(kept)), slices.Sorted(slices.Values(old.Attributes)))
}

func (c *comparison) resource(before, after *description.Resource) {
	if before == nil {
		return
	}
	c.blocks(&before.Block, &after.Block)
	if c.inherited {
		before = assumedResource(before, after)
		c.inheritedResource(before, after)
	}
	c.ids(before, after)
	c.versions(before, after)
	if after.Deletes && !before.Deletes {
		c.breaking(DestroyChanged, "", "is now deleted on destroy", "Remove delete from the mapping")
	} else if before.Deletes && !after.Deletes {
		c.breaking(DestroyChanged, "", "is no longer deleted on destroy", "Restore delete in the mapping")
	}
	c.calls(before.Calls, after.Calls)
	c.upgrade(before, after)
}

func (c *comparison) upgrade(before, after *description.Resource) {
	c.steps = aroundBlocks(before.Attributes, after.Attributes, c.steps)
	overlay := slices.Contains(after.OverlayUpgrades, before.Version)
	if c.stuck != nil && !overlay {
		c.Unconvertible = append(c.Unconvertible, fmt.Sprintf("%s: stored state cannot be converted for %s. Convert it in the overlay, with "+
			"p.Resource(%q).UpgradeState(%d, func(state map[string]any) error { ... }), or keep the old type with the override type",
			c.block, strings.Join(c.stuck, ", "), after.Name, before.Version))
	}
	for _, from := range before.OverlayUpgrades {
		if !slices.Contains(after.OverlayUpgrades, from) {
			c.Unconvertible = append(c.Unconvertible, fmt.Sprintf("%s: the overlay no longer has UpgradeState(%d, ...); restore it, since users may still have such state", c.block, from))
		}
	}
	// Terraform stores the identity too, under the same version.
	if c.steps != nil || overlay || !slices.Equal(before.Identity, after.Identity) {
		c.Upgrades[after.Name] = snapshot.Upgrade{From: before.Version, Steps: c.steps, Overlay: overlay}
	}
}

// Add merges in the report of one provider.
func (r *Report) Add(provider string, other *Report) {
	r.Changes, r.Unmapped = append(r.Changes, other.Changes...), append(r.Unmapped, other.Unmapped...)
	r.Unconvertible = append(r.Unconvertible, other.Unconvertible...)
	r.Unclassified, r.Causes = append(r.Unclassified, other.Unclassified...), append(r.Causes, other.Causes...)
	for name, upgrade := range other.Upgrades {
		if r.Upgrades == nil {
			r.Upgrades = map[string]snapshot.Upgrade{}
		}
		r.Upgrades[provider+"_"+name] = upgrade
	}
}
