package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	d "github.com/tfsmith/tfsmith/provider/engine/description"
)

func TestUnclassifiedValues(t *testing.T) {
	after := provider()
	thing := after.Resources[0]
	thing.Attributes.Find("state").Limits.OneOf = []string{"on", "off", "LOST", "done"}
	thing.Attributes.Find("kind").Limits.OneOf = []string{"a", "b", "c", "d"}
	thing.Rules = []d.Rule{{Kind: d.Selects, Attributes: []string{"kind"}, Cases: map[string]string{"a": "size", "d": "rules"}}}
	const rule = "resource demo_thing: kind can now be c. The rule"
	for _, test := range []struct {
		status Status
		want   []string
	}{
		{Status{Classified: []string{"on"}}, []string{"resource demo_thing: state can now be LOST, done. Create", rule}},
		{Status{Classified: []string{"lost"}, Run: true}, []string{"resource demo_thing: state can now be done. A run", rule}},
		{Status{Classified: []string{"lost", "done"}}, []string{rule}},
	} {
		var report Report
		test.status.Resource, test.status.Attribute = "thing", "state"
		report.FindUnclassified(provider(), after, []Status{test.status})
		for i, notice := range report.Unclassified {
			if i < len(test.want) && strings.HasPrefix(notice, test.want[i]) {
				report.Unclassified[i] = test.want[i]
			}
		}
		if got := fmt.Sprint(report.Unclassified); got != fmt.Sprint(test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestSuggestedRenames(t *testing.T) {
	with := func(names string) *d.Provider {
		p := provider()
		for name := range strings.FieldsSeq(names) {
			a := d.Attribute{Name: name, Wire: name, Type: d.String, Mode: d.Required, Schema: "Thing"}
			if strings.HasSuffix(name, "_wo") || name == "local" {
				a.Wire, a.Local = "", true
			}
			edit{thing: p.Resources[0]}.add(a)
		}
		return p
	}
	for _, test := range []struct{ before, after, want string }{
		{"topic", "subject", "topic=topic subject=topic"},
		{"pin pin_wo", "code code_wo", "pin=pin pin_wo=pin code=pin code_wo=pin"},
		{"topic", "local", "topic= local="},
		{"topic theme", "subject", "topic= theme= subject="},
		{"colour theme", "color", "colour=colour theme= color=colour"},
	} {
		var got []string
		for _, change := range Compare(&snapshot.Snapshot{Provider: with(test.before)}, with(test.after)).Breaking() {
			old, _, suggested := strings.Cut(change.Remedy, " looks renamed")
			if !suggested {
				old = ""
			}
			got = append(got, change.Attribute+"="+old)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("from %s to %s, the renames are %s, want %s", test.before, test.after, got, test.want)
		}
	}
}

func TestHandwrittenCode(t *testing.T) {
	generated, written, neither := provider(), provider(), provider()
	written.Resources, written.Handwritten, neither.Resources = nil, []string{"resource demo_thing"}, nil
	for _, test := range []struct {
		before, after *d.Provider
		want          string
	}{
		{neither, written, "minor [resource demo_thing is new]"},
		{written, written, "none []"},
		{written, neither, "major [resource demo_thing is removed]"},
		{generated, written, "minor [resource demo_thing is now served by hand-written code, whose schema is not compared]"},
		{written, generated, "major [resource demo_thing is now generated, and its hand-written schema is not known]"},
	} {
		report := Compare(&snapshot.Snapshot{Provider: test.before}, test.after)
		if got := fmt.Sprint(report.Bump(), " ", report.Changes); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestHandwrittenCodeKeepsWhatAnEarlierProviderHad(t *testing.T) {
	after := provider()
	after.Resources, after.Handwritten = nil, []string{"function provider::demo::slug", "resource demo_thing"}
	if broken := Compare(&snapshot.Snapshot{Inherited: true, Provider: provider(), Functions: []string{"slug"}}, after).Breaking(); len(broken) > 0 {
		t.Errorf("these break: %s", broken)
	}
}

func TestUnclassifiedStates(t *testing.T) {
	old := Task{Poll: "GET /jobs/{id}", State: "phase", States: []string{"running", "done"}, Classified: []string{"done", "lost"}}
	now, other := old, old
	now.States, other.Poll = []string{"running", "done", "LOST", "cancelled"}, "GET /new/{id}"
	var report Report
	report.FindUnclassifiedStates(StatesOf([]Task{old}), []Task{now, now, other})
	if len(report.Unclassified) != 1 || !strings.HasPrefix(report.Unclassified[0], "the task at GET /jobs/{id}: phase can now be cancelled. ") {
		t.Errorf("got %q", report.Unclassified)
	}
}

func TestRenamedIdentityHasNoContraryRemedy(t *testing.T) {
	with := func(identity string, names ...string) *d.Provider {
		p := provider()
		thing := p.Resources[0]
		for _, name := range names {
			edit{thing: thing}.add(d.Attribute{Name: name, Wire: name, Type: d.String, Mode: d.Required})
		}
		thing.Identity, thing.ImportID = []d.Identity{{Name: identity, Attribute: identity}}, strings.ToUpper(identity)
		return p
	}
	for want, after := range map[string]*d.Provider{"code taking the place of key": with("code", "code"), "Set identity": with("code", "key", "code")} {
		report := Compare(&snapshot.Snapshot{Provider: with("key", "key")}, after)
		report.Group()
		summary := report.Summary(false)
		if !strings.Contains(summary, want) || want != "Set identity" && strings.Contains(summary, "Set identity") {
			t.Errorf("want only %q in:\n%s", want, summary)
		}
	}
}
