package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	d "github.com/tfsmith/tfsmith/provider/engine/description"
)

func provider() *d.Provider {
	return &d.Provider{Block: d.Block{Name: "demo"}, Endpoints: []d.Endpoint{{Default: "https://a.invalid"}}, DataSources: []*d.Block{{Name: "things"}},
		Resources: []*d.Resource{{ImportID: "ID", Deletes: true, Block: d.Block{Name: "thing", Attributes: d.Attributes{
			{Name: "size", Type: d.Integer, Mode: d.Optional, APIDefault: "1", Limits: d.Limits{Min: "1", Max: "9"}},
			{Name: "kind", Type: d.String, Mode: d.Required, Replaces: true, Limits: d.Limits{OneOf: []string{"a", "b"}}},
			{Name: "rules", Type: d.List, Mode: d.Optional, Element: &d.Attribute{Type: d.Object, Attributes: d.Attributes{{Name: "port", Type: d.String, Mode: d.Optional}}}},
			{Name: "state", Type: d.String, Mode: d.Computed, Limits: d.Limits{OneOf: []string{"on", "off"}}},
		}}}}}
}

// edit is the next release of provider.
type edit struct {
	*d.Provider
	before, thing            *d.Resource
	size, kind, rules, state *d.Attribute
}

func (e edit) add(a d.Attribute) { e.thing.Attributes = append(e.thing.Attributes, &a) }

func compare(change func(edit)) *Report {
	before, after := provider(), provider()
	a := after.Resources[0].Attributes
	change(edit{after, before.Resources[0], after.Resources[0], a[0], a[1], a[2], a[3]})
	return Compare(&snapshot.Snapshot{Provider: before}, after)
}

func TestEachKindOfChange(t *testing.T) {
	for want, change := range map[string]func(edit){
		"major: resource demo_thing is removed":     func(e edit) { e.Resources = nil },
		"major: data source demo_things is removed": func(e edit) { e.DataSources = nil },
		"major: rules.port is removed":              func(e edit) { e.rules.Element.Attributes = nil },
		"major: size changes type":                  func(e edit) { e.size.Type = d.String },
		"major: zone is new and required":           func(e edit) { e.add(d.Attribute{Name: "zone", Mode: d.Required}) },
		"major: size is now required":               func(e edit) { e.size.Mode = d.Required },
		"major: size can no longer be set":          func(e edit) { e.size.Mode = d.Computed },
		"major: size now forces replacement":        func(e edit) { e.size.Replaces = true },
		"major: size now defaults to 2":             func(e edit) { e.size.APIDefault = "2" },
		"major: size now defaults to 3":             func(e edit) { e.size.Default = "3" },
		"major: kind no longer takes b":             func(e edit) { e.kind.Limits.OneOf = []string{"a"} },
		"major: size now has the maximum 8":         func(e edit) { e.size.Limits.Max = "8" },
		"major: size now has the minimum 2":         func(e edit) { e.size.Limits.Min = "2" },
		"major: size can now only grow":             func(e edit) { e.size.Limits.OnlyGrows = true },
		"major: kind now has the pattern":           func(e edit) { e.kind.Limits.Pattern = "^a" },
		"major: is now imported as ZONE/ID":         func(e edit) { e.thing.ImportID = "ZONE/ID" },
		"major: state is now sensitive":             func(e edit) { e.state.Sensitive = true },
		"major: is no longer deleted":               func(e edit) { e.thing.Deletes = false },
		"major: now calls POST /detach on delete": func(e edit) {
			e.thing.Calls = []d.Call{{Step: "delete", Route: "POST /detach"}, {Step: "delete", Route: "DELETE /things"}}
		},
		"minor: calls POST /resize on update (If size changes)": func(e edit) {
			e.thing.Calls = []d.Call{{Step: "update", Route: "POST /resize", When: "If size changes"}}
		},
		"major: now calls":                                                   func(e edit) { e.Endpoints[0].Default = "https://b.invalid" },
		"major: has the new rule":                                            func(e edit) { e.thing.Rules = []d.Rule{{Kind: d.AtMostOneOf, Attributes: []string{"size", "rules"}}} },
		"major: count_value was called size":                                 func(e edit) { e.size.Name, e.size.RenamedFrom = "count_value", "size" },
		"major: kind no longer takes `\"*\"`":                                func(e edit) { e.before.Attributes[1].Limits.OneOf = []string{"a", "b", "*"} },
		"major: rules now has the maximum member length 3":                   func(e edit) { e.rules.Element.Limits.MaxLength = "3" },
		"major: size now has the exclusive maximum 9, and not the maximum 9": func(e edit) { e.size.Limits.Max, e.size.Limits.Below = "", "9" },
		"none: ":                                     func(e edit) { e.size.Limits.Min, e.size.Limits.Above, e.state.Limits.OneOf = "", "0", []string{"on"} },
		"patch: size is now sent as 1":               func(e edit) { e.size.Default = "1" },
		"minor: action demo_stop is new":             func(e edit) { e.Actions = []*d.Block{{Name: "stop"}} },
		"minor: zone is new":                         func(e edit) { e.add(d.Attribute{Name: "zone", Mode: d.Optional, Replaces: true}) },
		"minor: kind is now optional":                func(e edit) { e.kind.Mode = d.Optional },
		"minor: state can now be set":                func(e edit) { e.state.Mode = d.Optional },
		"minor: kind is now updated in place":        func(e edit) { e.kind.Replaces = false },
		"minor: kind now also takes c":               func(e edit) { e.kind.Limits.OneOf = []string{"a", "b", "c"} },
		"minor: size now has the maximum 10":         func(e edit) { e.size.Limits.Max = "10" },
		"minor: size no longer has a minimum":        func(e edit) { e.size.Limits.Min = "" },
		"minor: size changes type from integer to n": func(e edit) { e.size.Type = d.Number },
		"minor: size is deprecated":                  func(e edit) { e.size.Deprecated = "Soon." },
		"patch: size has a new description":          func(e edit) { e.size.Description = "How big." },
	} {
		report := compare(change)
		bump, message, _ := strings.Cut(want, ": ")
		if report.Bump() != bump || len(report.Changes) != min(1, len(message)) || !strings.Contains(fmt.Sprint(report.Changes), message) {
			t.Errorf("want %s, got %s: %v", want, report.Bump(), report.Changes)
		}
		for _, c := range report.Breaking() {
			if c.Remedy == "" || !strings.Contains(report.ReleaseNotes(), "BREAKING CHANGES:") {
				t.Errorf("%s lacks a remedy or a release note", c)
			}
		}
	}
}

func TestNotesHaveEachChangeOnOneLine(t *testing.T) {
	notes := compare(func(e edit) { e.kind.Limits.OneOf, e.size.Deprecated = []string{"a", "c"}, "Soon.\n\n## Why\n" }).ReleaseNotes()
	for _, line := range []string{"`kind` no longer takes b.\n", "`kind` now also takes c.\n", "`size` is deprecated: Soon. ## Why.\n"} {
		if !strings.Contains(notes, line) {
			t.Errorf("%q is not in:\n%s", line, notes)
		}
	}
}

func TestADroppedAlternativeIsNotKept(t *testing.T) {
	report := compare(func(e edit) {
		e.before.Attributes[2].Variant, e.thing.Attributes = true, d.Attributes{e.size, e.kind, e.state}
	})
	if report.Group(); report.Causes[0].Candidates() != nil || !report.Causes[0].Breaking {
		t.Error(report.Summary(true))
	}
}

func TestUpgradeSteps(t *testing.T) {
	for want, change := range map[string]func(edit){
		"[{rules.*.port to_integer }]":       func(e edit) { e.rules.Element.Attributes[0].Type = d.Integer },
		"[{size wrap } {size.* to_string }]": func(e edit) { e.size.Type, e.size.Element = d.List, &d.Attribute{Type: d.String} },
		"[{rules unwrap }]": func(e edit) {
			e.rules.Type, e.rules.Attributes, e.rules.Element = d.Object, e.rules.Element.Attributes, nil
		},
		"[{rules to_set }]":    func(e edit) { e.rules.Type = d.Set },
		"[{kind rename sort}]": func(e edit) { e.kind.Name, e.kind.RenamedFrom = "sort", "kind" },
		"[{size move limits.size}]": func(e edit) {
			e.size.RenamedFrom = ".size"
			e.thing.Attributes[0] = &d.Attribute{Name: "limits", Type: d.Object, Mode: d.Optional, Attributes: d.Attributes{e.size}}
		},
		"[{rules.*.port move port.from} {rules.*.port.from to_integer }]": func(e edit) {
			port := e.rules.Element.Attributes[0]
			port.Type, port.Attributes = d.Object, d.Attributes{{Name: "from", Type: d.Integer, Mode: d.Optional, RenamedFrom: ".port"}}
		},
		"[]": func(e edit) { e.size.Type = d.Number },
	} {
		if got := fmt.Sprint(compare(change).Upgrades["thing"].Steps); got != want {
			t.Errorf("the steps are %s, want %s", got, want)
		}
	}
	if report := compare(func(e edit) { e.thing.Identity = []d.Identity{{Name: "kind", Attribute: "kind"}} }); len(report.Upgrades) != 1 {
		t.Error("a new identity leaves the schema version as it is")
	}
	if report := compare(func(e edit) { e.size.Type = d.Object }); len(report.Unconvertible) != 1 {
		t.Errorf("a number that becomes an object needs no overlay: %+v", report)
	}
}

func TestNextVersion(t *testing.T) {
	breaking, additive := compare(func(e edit) { e.Resources = nil }), compare(func(e edit) { e.kind.Mode = d.Optional })
	if got := fmt.Sprintln(breaking.NextVersion("v1.2.3"), breaking.NextVersion("v0.2.3"), additive.NextVersion("v1.2.3"), additive.NextVersion("")); got != "v2.0.0 v0.3.0 v1.3.0 \n" {
		t.Error(got)
	}
}

func TestASetThatBecomesAListToHideASecretBreaksNothing(t *testing.T) {
	with := func(sequence d.Type, writeOnly bool) *d.Provider {
		user := &d.Attribute{Type: d.Object, Attributes: d.Attributes{{Name: "password", Type: d.String, Mode: d.Optional, WriteOnly: writeOnly}}}
		return &d.Provider{Actions: []*d.Block{{Name: "reset", Attributes: d.Attributes{{Name: "users", Type: sequence, Mode: d.Optional, Element: user}}}}}
	}
	for writeOnly, want := range map[bool]string{true: "minor", false: "major"} {
		if report := Compare(&snapshot.Snapshot{Provider: with(d.Set, false)}, with(d.List, writeOnly)); report.Bump() != want {
			t.Errorf("want %s, got %s: %v", want, report.Bump(), report.Changes)
		}
	}
}
