package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var (
	recipeBlock = regexp.MustCompile("(?ms)^(?:#|###) ([^\n]+)\n.*?^```yaml\n(.*?)^```")
	notInName   = regexp.MustCompile(`[^a-z0-9]+`)
)

// recipesMapping has a resource for each recipe, named after its heading. The page's first block is what they start from.
func recipesMapping(t *testing.T) string {
	page := string(must(os.ReadFile(checkout + "/docs/recipes.md")))
	blocks := recipeBlock.FindAllStringSubmatch(page, -1)
	acctest.Equal(t, "the recipes found", len(blocks), strings.Count(page, "```yaml"))
	resources, file := properties{}, properties{"version": 1, "provider": properties{"name": "habits"}}
	var base properties
	for _, block := range blocks {
		var keys properties
		acctest.Equal(t, "the error of "+block[1], yaml.Unmarshal([]byte(block[2]), &keys), nil)
		switch {
		case base == nil:
			base = keys
		case keys["provider"] != nil, keys["schemas"] != nil:
			mergeYAML(file, keys)
		default:
			resource := maps.Clone(base)
			maps.Copy(resource, keys)
			resources[strings.Trim(notInName.ReplaceAllString(strings.ToLower(block[1]), "_"), "_")] = resource
		}
	}
	mergeYAML(file, properties{"resources": resources})
	return string(must(yaml.Marshal(file)))
}

func TestRecipes(t *testing.T) {
	t.Parallel()
	r := repo{t: t, dir: t.TempDir()}
	r.write("recipes.yaml", recipesMapping(t))
	made := r.tfsmith("init", "habits", "--spec", must(filepath.Abs(checkout+"/docs/examples/recipes/openapi.yaml")), "--mapping", "recipes.yaml")
	if strings.Contains(made.log, "warning") {
		t.Errorf("the recipes give warnings:\n%s", made.log)
	}
	r.dir = r.path("habits")
	acctest.Contains(t, r.read("docs/resources/a_set_changes_by_add_and_remove_calls.md"), "| update | `PUT /servers/{id}/tags/{tag}` | For each member added to `tags` |")
	acctest.Contains(t, r.read("docs/resources/a_state_is_reached_by_calls_and_a_resize_needs_a_stop.md"), "If `state` or `size` changes, and `state` is running")
	acctest.Contains(t, r.read("docs/resources/refreshes_meet_a_rate_limit.md"), "`name=NAME`")
	acctest.Contains(t, r.read("docs/resources/destroy_resets_a_setting.md"), "destroying the resource resets it")
}
