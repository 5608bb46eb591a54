package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	d "github.com/tfsmith/tfsmith/provider/engine/description"
)

func withLid(block bool, wrapper d.Type, child d.Attribute) *d.Provider {
	p := provider()
	child.Mode = d.Optional
	edit{thing: p.Resources[0]}.add(d.Attribute{Name: "lid", Type: d.Object, Mode: d.Optional, Block: block, Wrapper: wrapper, Attributes: d.Attributes{&child}})
	return p
}

func TestChangesOfBlocks(t *testing.T) {
	colour := d.Attribute{Name: "colour", Type: d.String}
	plain, single, listed := withLid(false, "", colour), withLid(true, "", colour), withLid(true, d.List, colour)
	for _, c := range []struct {
		before, after  *d.Provider
		message, steps string
	}{
		{plain, listed, "[resource demo_thing: lid is now written as a block]", "[{lid to_block }]"},
		{listed, plain, "[resource demo_thing: lid is no longer written as a block]", "[{lid from_block }]"},
		{listed, single, "[resource demo_thing: lid changes from a list of one object to an object]", "[{lid from_block }]"},
		{listed, listed, "[]", "[]"},
		{provider(), listed, "[]", "[]"},
		{listed, withLid(true, d.List, d.Attribute{Name: "tint", Type: d.String, RenamedFrom: "colour"}),
			"[resource demo_thing: lid.tint was called colour; state is carried over]", "[{lid from_block } {lid.colour rename tint} {lid to_block }]"},
	} {
		report := Compare(&snapshot.Snapshot{Provider: c.before}, c.after)
		if message, steps := fmt.Sprint(report.Breaking()), fmt.Sprint(report.Upgrades["thing"].Steps); message != c.message || steps != c.steps {
			t.Errorf("got %s with %s, want %s with %s", message, steps, c.message, c.steps)
		}
	}
}

func TestChangesOfWholeResources(t *testing.T) {
	for want, change := range map[string]func(edit){
		"Under resources.item, add moved_from: [demo_thing]": func(e edit) { e.thing.Name = "item" },
		"demo_thing is now called demo_item":                 func(e edit) { e.thing.Name, e.thing.MovedFrom = "item", []string{"demo_thing"} },
		"Keep it in the mapping":                             func(e edit) { e.thing.Name, e.thing.Attributes = "item", e.thing.Attributes[:1] },
		"no longer opens state of schema version 0":          func(e edit) { e.thing.FirstVersion = 1 },
		"item moves to schema version 1": func(e edit) {
			e.thing.Name, e.thing.MovedFrom, e.size.Type = "item", []string{"demo_thing"}, d.String
		},
	} {
		report := compare(change)
		report.Group()
		if summary := report.Summary(false); !strings.Contains(summary, want) {
			t.Errorf("%q is not in:\n%s", want, summary)
		}
	}
}

func TestAnotherProvidersIdentityRaisesTheVersion(t *testing.T) {
	old := provider()
	old.Resources[0].Identity = []d.Identity{{Name: "key"}}
	if report := Compare(&snapshot.Snapshot{Inherited: true, Provider: old}, provider()); len(report.Upgrades) != 1 {
		t.Errorf("the upgrades are %v", report.Upgrades)
	}
}

func TestWhatOnlyAnInheritedSchemaHas(t *testing.T) {
	for want, change := range map[string]func(edit){
		"[]": func(e edit) {
			e.size.Type, e.size.Limits, e.size.APIDefault, e.kind.Replaces, e.thing.ImportID, e.thing.Deletes = d.Number, d.Limits{}, "", false, "", false
		},
		"[resource demo_thing: size no longer gets a value where it is unset]":       func(e edit) { e.size.Filled = true },
		"[resource demo_thing: kind is write-only in only one of the two providers]": func(e edit) { e.kind.WriteOnly = true },
		"[resource demo_thing: rules is no longer written as a block]":               func(e edit) { e.rules.Block = true },
		"[resource demo_thing has nothing as its identity in import blocks, and not key]": func(e edit) {
			e.thing.Identity = []d.Identity{{Name: "key"}}
		},
	} {
		old := provider()
		a := old.Resources[0].Attributes
		change(edit{old, nil, old.Resources[0], a[0], a[1], a[2], a[3]})
		if got := fmt.Sprint(Compare(&snapshot.Snapshot{Inherited: true, Provider: old}, provider()).Changes); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
