package registry

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

const described = `{"name":"demo","address":"example.com/demo/demo","endpoints":[{"argument":"endpoint","default":"https://example.com"}],
	"actions":[{"name":"ring","attributes":[{"name":"id","type":"string","mode":"required"}]}],
	"resources":[{"name":"bell","description":"a bell in a tower","import_id":"TOWER/ID","deletes":true,"timeouts":{"create":"1h30m","update":"1m","delete":"0s"},
		"identity":[{"name":"tower","attribute":"tower"},{"name":"id","attribute":"id"}],
		"rules":[{"kind":"ascending","attributes":["low","high"]}],
		"attributes":[{"name":"id","type":"string","mode":"computed"},{"name":"tower","type":"string","mode":"required"},
			{"name":"low","type":"integer","mode":"optional","api_default":"1"},{"name":"high","type":"integer","mode":"optional","api_default":"1"}]}]}`

func pagesOf(t *testing.T, described string) project.Files {
	t.Helper()
	var p description.Provider
	if err := json.Unmarshal([]byte(described), &p); err != nil {
		t.Fatal(err)
	}
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	sources, err := Gather(project.Layout{Root: root, Registry: "none", Handwritten: "none"}, &p, &model.Provider{})
	if err != nil {
		t.Fatal(err)
	}
	files, err := sources.Render(t.Context(), cache.Cache{}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestPages(t *testing.T) {
	files := pagesOf(t, described)
	for name, c := range map[string]struct{ page, want string }{
		"id-argument-read-only": {"actions/ring", "### Required\n\n- `id` (String)"},
		"how to run":            {"actions/ring", "```\n\nRun the action with `terraform apply -invoke=action.demo_ring.example`"},
		"description":           {"resources/bell", "\nA bell in a tower.\n"},
		"rule":                  {"resources/bell", "- `low` must not be greater than `high`.\n"},
		"import":                {"resources/bell", "the values of `tower` and `id` in the form `TOWER/ID`. If `tower` contains a slash"},
		"timeouts":              {"resources/bell", "| 1 hour 30 minutes | 1 minute | None |"},
		"full example":          {"resources/bell", "  low   = 1\n  high  = 1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if page := string(files["none/docs/"+c.page+".md"]); !strings.Contains(page, c.want) {
				t.Errorf("no %q in\n%s", c.want, page)
			}
		})
	}
}
