//go:build corpus

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestHistory takes a provider through the versions of a spec in the folder HISTORY. They are named by date, beside a mapping.yaml for the first.
func TestHistory(t *testing.T) {
	history := os.Getenv("HISTORY")
	versions := must(filepath.Glob(filepath.Join(history, "[0-9]*")))
	if history == "" || len(versions) < 2 {
		t.Fatalf("HISTORY=%s has no two versions of a spec", history)
	}
	for _, flags := range []string{"--allow-breaking", "--keep --allow-breaking"} {
		t.Run(flags, func(t *testing.T) {
			r := newRepo(t, versions[0], "--mapping", filepath.Join(history, "mapping.yaml"))
			name := regexp.MustCompile(`NAME +:= (\w+)`).FindStringSubmatch(r.read("Makefile"))[1]
			first := r.build(name, ".")
			w, configs := r.applyEveryResource(first)
			last := r.walk(versions[1:], flags)
			if strings.Contains(r.read("CHANGELOG.md"), "BREAKING CHANGES:") {
				acctest.Contains(t, last, "Suggested version: v2.0.0")
			}
			final := r.build(name, ".")
			after := paths(schemaOf(t, final))
			checkNotes(t, r.read("CHANGELOG.md"), paths(schemaOf(t, first)), after)

			// The users of a removed resource have to let go of it. All else has to plan as it did.
			for address := range configs {
				if kind, _, _ := strings.Cut(address, "."); !after["resource/"+kind+" "] {
					w.Run("state", "rm", address)
					delete(configs, address)
				}
			}
			w.UseBinary(final)
			config := strings.Join(slices.Collect(maps.Values(configs)), "\n")
			if !strings.Contains(flags, "--keep") {
				config = withoutRefused(t, w, config, r.read("CHANGELOG.md"))
			}
			w.Configure(config).ExpectEmptyPlan()
			t.Logf("the state of %d objects from the first version plans no change", len(configs))
		})
	}
}

// walk releases the repository, updates it from each version, and returns the last report.
func (r repo) walk(versions []string, flags string) (report string) {
	var current atomic.Pointer[string]
	vendor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) { http.ServeFile(w, request, *current.Load()) }))
	defer vendor.Close()
	r.write(mappingFile, r.read(mappingFile)+fmt.Sprintf("\nspec: {source: {url: %q}}\n", vendor.URL+"/spec"))
	r.commit("v1.0.0")
	for _, version := range versions {
		current.Store(&version)
		refusal := r.try("make", "update")
		if report = refusal.out; refusal.status != 0 {
			acctest.Contains(r.t, refusal.log, "nothing was written")
			acctest.Equal(r.t, "what a refusal changes", r.exits(0, "git", "status", "--porcelain").out, "")
			report = r.exits(0, "make", "update", "FLAGS="+flags).out
		}
		lines := max(strings.Count(refusal.out, "\n"), strings.Count(report, "\n"), strings.Count(r.tfsmith("diff").out, "\n"))
		r.t.Logf("%s: %d breaks, %d accepted; the longest report has %d lines", filepath.Base(version), len(breakIDs(refusal.out)), len(breakIDs(report)), lines)
		if lines > 200 {
			r.t.Errorf("a report is too long:\n%s", refusal.out)
		}
		r.tfsmith("generate", "--check")
		r.commit()
	}
	return report
}

var resourceBlock = regexp.MustCompile(`(?ms)^resource "(\w+)" "(\w+)" \{(\}|.*?^\})$`)

// applyEveryResource applies verify's least configurations to a mock, and returns them by address.
func (r repo) applyEveryResource(binary string) (*acctest.Workspace, map[string]string) {
	var given struct {
		Provider  string
		Resources []struct{ Minimal string }
	}
	must(0, json.Unmarshal([]byte(r.tfsmith("verify", "--configs-for", r.mock()).out), &given))
	configs := map[string]string{}
	for _, resource := range given.Resources {
		for _, block := range resourceBlock.FindAllStringSubmatch(resource.Minimal, -1) {
			configs[block[1]+"."+block[2]] = block[0]
		}
	}
	if len(configs) == 0 {
		r.t.Fatal("verify has no configuration")
	}
	w := acctest.WithBinary(r.t, binary, given.Provider)
	w.Configure(slices.Collect(maps.Values(configs))...).Converge()
	return w, configs
}

var refusedLine = regexp.MustCompile(`with (\w+)\.\w+,\n.*\n *\d+: ( *(\w+) +=.*\n)`)

// withoutRefused takes out each argument that Terraform refuses, which the notes have to list as a break of that resource.
func withoutRefused(t *testing.T, w *acctest.Workspace, config, notes string) string {
	breaks, _, _ := strings.Cut(notes, "NOTES:")
	for {
		output, _ := w.Configure(config).Try("validate") // the plan that follows fails on any other error
		refused := refusedLine.FindStringSubmatch(output)
		if refused == nil {
			return config
		}
		if !regexp.MustCompile("resource/" + refused[1] + "[,:].*`" + refused[3] + "`").MatchString(breaks) {
			t.Fatalf("the notes do not announce this:\n%s", output)
		}
		start := strings.Index(config, `resource "`+refused[1]+`"`)
		config = config[:start] + strings.Replace(config[start:], refused[2], "", 1)
	}
}

// paths has "KIND/NAME PATH" for each attribute that Terraform sees, and "KIND/NAME " for each block.
func paths(schema *tfjson.ProviderSchema) map[string]bool {
	all := map[string]bool{}
	var add func(prefix string, attributes map[string]*tfjson.SchemaAttribute)
	add = func(prefix string, attributes map[string]*tfjson.SchemaAttribute) {
		for name, a := range attributes {
			if all[prefix+name] = true; a.AttributeNestedType != nil {
				add(prefix+name+".", a.AttributeNestedType.Attributes)
			}
		}
	}
	for kind, blocks := range map[string]map[string]*tfjson.Schema{"resource": schema.ResourceSchemas, "data-source": schema.DataSourceSchemas} {
		for name, block := range blocks {
			all[kind+"/"+name+" "] = true
			add(kind+"/"+name+" ", block.Block.Attributes)
		}
	}
	return all
}

var (
	noteLine = regexp.MustCompile("(?m)^\\* ([\\w/, -]+): (?:In (.*?`): )?(?:The [a-z ]+?|(`.*?`)) (?:is|are) (new|removed)\\b")
	inCode   = regexp.MustCompile("`([^`]+)`")
)

// checkNotes holds what the notes call new or removed against the schemas, in both directions.
func checkNotes(t *testing.T, notes string, before, after map[string]bool) {
	said := claims(notes)
	for path, word := range said {
		if (strings.HasPrefix(path, "resource/") || strings.HasPrefix(path, "data-source/")) && (before[path] != (word == "removed") || after[path] != (word == "new")) {
			t.Errorf("the notes say falsely that %s is %s", path, word)
		}
	}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		holder := strings.TrimSuffix(path[:strings.LastIndexAny(path, ". ")+1], ".")
		if before[path] != after[path] && said[path] == "" && (before[holder] && after[holder] || holder == path && before[path]) {
			t.Errorf("the notes leave out that %s has come or gone", path)
		}
	}
	acctest.Lacks(t, notes, "no longer has the call")
	t.Logf("the notes have %d lines, with %d claims that something is new or removed", strings.Count(notes, "\n"), len(said))
}

func claims(notes string) map[string]string {
	said := map[string]string{}
	quoted := func(text, suffix string) (all []string) {
		for _, match := range inCode.FindAllStringSubmatch(text, -1) {
			all = append(all, match[1]+suffix)
		}
		if all == nil {
			return []string{""}
		}
		return all
	}
	for _, line := range noteLine.FindAllStringSubmatch(notes, -1) {
		for block := range strings.SplitSeq(line[1], ", ") {
			for _, object := range quoted(line[2], ".") {
				for _, name := range quoted(line[3], "") {
					said[block+" "+object+name] = line[4]
				}
			}
		}
	}
	return said
}
