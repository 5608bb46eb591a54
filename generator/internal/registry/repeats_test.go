package registry

import (
	"regexp"
	"strings"
	"testing"
)

func TestARepeatedSchemaIsDescribedOnce(t *testing.T) {
	object := func(name string, members ...string) string {
		return `{"name":"` + name + `","type":"object","mode":"optional","attributes":[` + strings.Join(members, ",") + `]}`
	}
	port := func(about string) string {
		return `{"name":"port","type":"integer","mode":"optional","description":"` + about + `"}`
	}
	probe := func(name, about string) string { return object(name, object("tcp", port(about))) }
	page := pagesOf(t, `{"name":"demo","endpoints":[{"argument":"endpoint","default":"https://example.com"}],"resources":[{"name":"pod","attributes":[`+
		probe("alive", "Where to knock.")+","+probe("other", "Differs deep down.")+","+probe("ready", "Where to knock.")+","+
		object("sidecar", probe("started", "Where to knock."))+`]}]}`)["none/docs/resources/pod.md"]

	for text, count := range map[string]int{
		"Where to knock.": 1, "Differs deep down.": 1, "### Nested Schema": 5, "\n## Import\n": 1,
		"### Nested Schema for `alive`\n\nThis is also the schema of `ready` and `sidecar.started`.\n": 1,
		"- `ready` (Attributes) (see [below for nested schema](#nestedatt--alive))\n":                  1,
		"- `started` (Attributes) (see [above for nested schema](#nestedatt--alive))\n":                1,
	} {
		if got := strings.Count(string(page), text); got != count {
			t.Errorf("%q is there %d times, want %d", text, got, count)
		}
	}
	for _, link := range regexp.MustCompile(`\]\(#(.*?)\)`).FindAllSubmatch(page, -1) {
		if !strings.Contains(string(page), `<a id="`+string(link[1])+`">`) {
			t.Errorf("%s leads nowhere", link[1])
		}
	}
	if t.Failed() {
		t.Log(string(page))
	}
}

func TestAnEmptyObjectHasNoSection(t *testing.T) {
	page := string(pagesOf(t, `{"name":"demo","endpoints":[{"argument":"endpoint","default":"https://example.com"}],"resources":[{"name":"pod","attributes":[
		{"name":"local","type":"object","mode":"optional","description":"Runs here."}, {"name":"mark","type":"object","mode":"computed"},
		{"name":"slots","type":"list","mode":"optional","element":{"type":"object"}},
		{"name":"store","type":"object","mode":"optional","attributes":[{"name":"file","type":"object","mode":"optional"}]}]}]}`)["none/docs/resources/pod.md"])

	for _, text := range []string{
		"- `local` (Attributes) Runs here. It has no arguments; write `{}`.\n", "- `mark` (Attributes) It has no attributes.\n",
		"- `slots` (Attributes List) Its elements have no arguments; write each as `{}`.\n", "- `file` (Attributes) It has no arguments; write `{}`.\n", "### Nested Schema",
	} {
		if got := strings.Count(page, text); got != 1 {
			t.Errorf("%q is there %d times in\n%s", text, got, page)
		}
	}
}
