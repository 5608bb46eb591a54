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

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestHistory takes a provider through the versions of a spec in the folder HISTORY. They are named by date, beside a mapping.yaml for the first.
func TestHistory(t *testing.T) {
	history := os.Getenv("HISTORY")
	versions := must(filepath.Glob(filepath.Join(history, "[0-9]*")))
	if history == "" || len(versions) < 2 {
		t.Fatalf("HISTORY=%s has no two versions of a spec", history)
	}
	acctest.NeedTerraform(t, "1.15.0")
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
			after := releaseOf(name, schemaOf(t, final), versions[len(versions)-1])
			checkNotes(t, r.read("CHANGELOG.md"), releaseOf(name, schemaOf(t, first), versions[0]), after)

			// The users of a removed resource have to let go of it. All else has to plan as it did.
			for address := range configs {
				if kind, _, _ := strings.Cut(address, "."); after.schema["resource/"+kind+" "] == nil {
					w.Run("state", "rm", address)
					delete(configs, address)
				}
			}
			w.UseBinary(final)
			withoutRefused(t, w, configs, r.read("CHANGELOG.md"), after).ExpectEmptyPlan()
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

var refusedLine = regexp.MustCompile(`Error: .*\n\s*(?:with \S+\n *)?on .* in resource "(\w+)" "(\w+)":\n *\d+: ( *(\w+) +=.*\n)`)

// withoutRefused takes out each argument that Terraform refuses, which the notes have to list as a break of that resource.
// If it is required, only a user could choose another value, so the object is let go.
func withoutRefused(t *testing.T, w *acctest.Workspace, configs map[string]string, notes string, final release) *acctest.Workspace {
	breaks, _, _ := strings.Cut(notes, "NOTES:")
	for {
		output, _ := w.Configure(slices.Collect(maps.Values(configs))...).Try("validate") // the plan that follows fails on any other error
		refused := refusedLine.FindStringSubmatch(output)
		if refused == nil {
			return w
		}
		kind, address, line, name := refused[1], refused[1]+"."+refused[2], refused[3], refused[4]
		if !regexp.MustCompile("resource/"+kind+"[,:].*`"+name+"`").MatchString(breaks) || !strings.Contains(configs[address], line) {
			t.Fatalf("the notes do not announce this:\n%s", output)
		}
		configs[address] = strings.Replace(configs[address], line, "", 1)
		if a := final.schema["resource/"+kind+" "+name]; a != nil && a.Required {
			w.Run("state", "rm", address)
			delete(configs, address)
		}
	}
}
