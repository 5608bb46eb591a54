//go:build bench

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var scale = flag.Int("scale", 1, "multiplies the sizes of TestBenchValues")

// lifeOf measures the create, an empty plan, a change of one member and the destroy of a router whose argument has so many members.
func lifeOf(t *testing.T, binary, argument string, size int, reversed bool) func() usage {
	api := startLab(t)
	api.rewrites = reversed
	w := meteredAt(t, binary, api.url)
	w.Configure(fmt.Sprintf("resource \"lab_router\" \"a\" {\nname = \"a\"\n%s = jsondecode(file(\"value.json\"))\n}", argument))
	configure := func(size int) {
		var value any = numbered(size, `{"port": %[1]d, "source": "s%[1]d"}`)
		if argument == "labels" {
			labels := map[string]string{}
			for i := range size {
				labels[fmt.Sprint("key", i)] = fmt.Sprint("value", i)
			}
			value = labels
		}
		w.WriteFile("value.json", string(must(json.Marshal(value))))
	}
	return func() usage {
		return w.usageOf(func() {
			configure(size)
			w.Converge()
			configure(size + 1)
			acctest.Contains(t, w.Apply(), "1 changed")
			w.Destroy()
		})
	}
}

func TestBenchValues(t *testing.T) {
	binary := labRepo(t).build("lab", ".")
	for _, c := range []struct {
		what, argument string
		size           int
	}{{"set", "rules", 250}, {"map", "labels", 4000}, {"list", "routes", 1500}} {
		t.Run(c.what, func(t *testing.T) {
			size := c.size * *scale
			used := inTurns(rounds, lifeOf(t, binary, c.argument, size, true), lifeOf(t, binary, c.argument, 4*size, true))
			fmt.Printf("    a %s of %d: %s; of %d: %s\n", c.what, size, used[0], 4*size, used[1])
			target(t, fmt.Sprintf("a %s of %d, to one of %d", c.what, 4*size, size), used[1].seconds/used[0].seconds, 4.5)
		})
	}
	t.Run("reordered", func(t *testing.T) {
		used := inTurns(rounds, lifeOf(t, binary, "routes", 1500**scale, false), lifeOf(t, binary, "routes", 1500**scale, true))
		target(t, "a list that the API reverses, to one in order", used[1].seconds/used[0].seconds, 1.3)
	})
}

func TestBenchDataSources(t *testing.T) {
	binary := labRepo(t).build("lab", ".")
	read := func(name string, items int) usage {
		api := startLab(t)
		api.items = items
		w := meteredAt(t, binary, api.url)
		w.Configure(fmt.Sprintf(`data "lab_%[1]s" "all" {}`+"\n"+`output "count" { value = nonsensitive(sensitive(length(data.lab_%[1]s.all.items))) }`, name))
		used := w.usageOf(func() { acctest.Contains(t, w.Run("plan"), fmt.Sprint("count = ", items)) })
		fmt.Printf("    %d %s: %s\n", items, name, used)
		return used
	}
	target(t, "peak megabytes for a data source of 100,000 items", read("hosts", 100_000).megabytes, 300)
	few, many := read("accounts", 1000), read("accounts", 3000)
	target(t, "three times the items with a secret in each", many.seconds/few.seconds, 3.4)
}

// TestBenchLargeSchema plans one new object, for which Terraform asks for every schema.
func TestBenchLargeSchema(t *testing.T) {
	spec := os.Getenv("BENCH_SPEC")
	if spec == "" {
		t.Skip("NOT RUN: give a large OpenAPI file as BENCH_SPEC")
	}
	plan := func(r repo, name string) func() usage {
		w := meteredAt(t, r.build(name, "."), serve(t, http.NotFoundHandler()))
		w.Configure(smallestExample(r))
		return func() usage { return w.usageOf(func() { acctest.Contains(t, w.Run("plan"), "1 to add") }) }
	}
	small, large := newRepo(t, labSpec, "--name", "lab"), newRepo(t, spec, "--name", "large")
	used := inTurns(7, plan(small, "lab"), plan(large, "large"))
	fmt.Printf("    a plan of one object: small schema: %s; large: %s\n", used[0], used[1])
	target(t, "a plan with a large schema, to one with a small", used[1].seconds/used[0].seconds, 3)
}

func smallestExample(r repo) (smallest string) {
	for _, name := range must(filepath.Glob(r.path("examples/resources/*/resource.tf"))) {
		if example := string(must(os.ReadFile(name))); smallest == "" || len(example) < len(smallest) {
			smallest = example
		}
	}
	return smallest
}

func TestBenchRefresh(t *testing.T) {
	const count = 500
	api, r := startLab(t), newRepo(t, labSpec, "--name", "lab", "--skip-docs")
	r.tfsmith("verify", "--endpoint", api.url, "--yes", "--fix")
	r.tfsmith("generate", "--skip-docs")
	w := meteredAt(t, r.build("lab", "."), api.url)
	w.Configure(fmt.Sprintf("resource \"lab_router\" \"many\" {\ncount = %d\nname = \"r${count.index}\"\n}", count)).Apply()
	requestsOf := func(flags ...string) float64 {
		api.requests = 0
		acctest.Contains(t, w.Run(append([]string{"plan"}, flags...)...), "No changes")
		return float64(api.requests)
	}
	target(t, "requests for each of 500 refreshed objects, after init and --fix", requestsOf()/count, 0.05)
	target(t, "requests for one of them", requestsOf("-target=lab_router.many[499]"), 1)
}
