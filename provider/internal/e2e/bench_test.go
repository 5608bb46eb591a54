//go:build bench

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const (
	rounds          = 3
	generatorRounds = 5
)

// target prints a ratio, and fails the benchmark if it is missed.
func target(t *testing.T, what string, got, most float64) {
	t.Helper()
	fmt.Printf("    %-58s %6.2f  (at most %g)\n", what, got, most)
	if got > most {
		t.Errorf("%s misses its target", what)
	}
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func TestBenchEngine(t *testing.T) {
	const count = 500
	arguments := `name = "spark-${count.index}", project_id = "p", cluster_id = "c", log_group_id = "l", enabled_external_host = false, ` +
		`compute_configuration = { flavor_id = "f"; min_nodes = 1; max_nodes = 2 }, network_configuration = { subnet_id = "s"; zone_id = "z" }, ` +
		`user = { username = "u"; password_secret_id = "s" }`
	arguments = strings.NewReplacer(", ", "\n", ";", ",").Replace(arguments)
	binary := acctest.Build(t, "terraform-provider-cloudru")
	applyAndPlan := func(w *acctest.Workspace, between func()) float64 {
		started := time.Now()
		w.Apply()
		between()
		w.ExpectEmptyPlan()
		return time.Since(started).Seconds()
	}
	var ours, baseline []float64
	var reads, logins int
	for range rounds {
		api := must(emulator.New(emulator.Options{}))
		w := acctest.WithBinary(t, binary, sparkProvider(serve(t, api)))
		ours = append(ours, applyAndPlan(w.Configure(fmt.Sprintf("resource \"cloudru_evolution_spark_spark\" \"many\" {\ncount = %d\n%s\n}", count, arguments)), api.ResetRequests))
		logins, reads = api.Logins(), len(api.Requests())-api.Logins()

		w = acctest.WithBinary(t, binary, "")
		w.WriteFile("main.tf", fmt.Sprintf("resource \"terraform_data\" \"many\" {\ncount = %d\ninput = {\n%s\n}\n}", count, arguments))
		baseline = append(baseline, applyAndPlan(w, func() {}))
	}
	fmt.Printf("    apply and plan of %d: provider %.1fs, terraform_data %.1fs\n", count, median(ours), median(baseline))
	target(t, "time against terraform_data", median(ours)/median(baseline), 2)
	target(t, "requests for each refreshed resource", float64(reads)/count, 1)
	target(t, "logins of the plan's provider process", float64(logins), 1)
}

// cost is wall seconds and peak megabytes, the latter of the largest process.
type cost struct{ seconds, megabytes float64 }

func (r repo) measure(times int, program string, arguments ...string) cost {
	r.t.Helper()
	var costs []cost
	for range times {
		command, started := r.command(program, arguments...), time.Now()
		if output, err := command.CombinedOutput(); err != nil {
			r.t.Fatalf("%s: %v\n%s", program, err, output)
		}
		costs = append(costs, cost{time.Since(started).Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024})
	}
	return medianCost(costs)
}

func medianCost(costs []cost) cost {
	var seconds, megabytes []float64
	for _, c := range costs {
		seconds, megabytes = append(seconds, c.seconds), append(megabytes, c.megabytes)
	}
	return cost{median(seconds), median(megabytes)}
}

// addProperty adds an optional string to the schema that creates the first resource, in a spec in
// block YAML. Its name is new, so that Go's build cache has never seen the code.
func (r repo) addProperty() string {
	r.t.Helper()
	spec := r.read(specFile)
	find := func(text, pattern string) (group string, end int) {
		found := regexp.MustCompile(pattern).FindStringSubmatchIndex(text)
		if found == nil {
			r.t.Fatalf("found no place for a new property: nothing matches %s", pattern)
		}
		return text[found[2]:found[3]], found[1]
	}
	path, _ := find(r.read(mappingFile), `(?s)\nresources:.*?create:\s+\{?path: "?([^",\n]+)`)
	schema, _ := find(spec, `(?s)\n +["']?`+regexp.QuoteMeta(path)+`["']?:\n.*? post:.*?requestBody:.*?#/components/schemas/(\w+)`)
	indent, at := find(spec, `(?s)\n +`+schema+`:\n.*?\n( +)properties:\n`)
	name := fmt.Sprint("added", time.Now().UnixNano())
	r.write(specFile, spec[:at]+indent+"  "+name+": {type: string}\n"+spec[at:])
	return name
}

func TestBenchGenerator(t *testing.T) {
	spec := os.Getenv("BENCH_SPEC")
	if spec == "" {
		t.Skip("NOT RUN: give a large OpenAPI file as BENCH_SPEC")
	}
	r, peer := newRepo(t, spec, "--name", "bench", "--skip-docs"), filepath.Join(t.TempDir(), "oapi-codegen")
	repo{t: t, dir: checkout}.exits(0, "go", "build", "-o", peer, "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen")
	r.env = []string{"TFSMITH_CACHE=" + t.TempDir()}
	r.tfsmith("generate")
	// The measures take turns, so that a slow spell of the machine falls on all of them.
	overlaid := newRepo(t, spec, "--name", "bench", "--skip-docs")
	overlaid.env = r.env
	overlaid.addOverlay()
	overlaid.tfsmith("generate")
	var peers, codes, idles, changes, compiles []cost
	for range generatorRounds {
		peers = append(peers, r.measure(1, peer, "-generate", "types,client", "-package", "peer", "-o", filepath.Join(t.TempDir(), "peer.go"), spec))
		codes = append(codes, r.measure(1, "tfsmith", "generate", "--skip-docs"))
		idles = append(idles, r.measure(1, "tfsmith", "generate"))
		property := r.addProperty()
		changes = append(changes, r.measure(1, "tfsmith", "generate"))
		acctest.Contains(t, r.read("generated/client/client.go"), property)
		acctest.Contains(t, r.exits(0, "grep", "-rl", property, "docs").out, "docs/resources/")
		overlaid.addProperty()
		compiles = append(compiles, overlaid.measure(1, "tfsmith", "generate"))
	}
	r.tfsmith("generate", "--check")
	theirs, code, idle, changed := medianCost(peers), medianCost(codes), medianCost(idles), medianCost(changes)
	fmt.Printf("    oapi-codegen %.2fs %.0f MB, --skip-docs %.2fs %.0f MB, nothing to do %.2fs, one new property %.2fs, with an overlay %.2fs\n",
		theirs.seconds, theirs.megabytes, code.seconds, code.megabytes, idle.seconds, changed.seconds, medianCost(compiles).seconds)
	target(t, "generate --skip-docs against oapi-codegen", code.seconds/theirs.seconds, 0.4)
	target(t, "its peak memory against the same", code.megabytes/theirs.megabytes, 0.6)
	target(t, "a whole generate with nothing to do", idle.seconds/theirs.seconds, 0.4)
	target(t, "a whole generate after one new property", changed.seconds/theirs.seconds, 0.7)
	target(t, "the same with an overlay", medianCost(compiles).seconds/theirs.seconds, 1.2)

	var declarations string
	for _, name := range must(filepath.Glob(r.path("generated/*.go"))) {
		declarations += string(must(os.ReadFile(name)))
	}
	attributes := 0
	for line := range strings.Lines(declarations) {
		// Parameters have a Name too, and name their Attribute.
		if strings.HasPrefix(strings.TrimSpace(line), "{Name: ") && !strings.Contains(line, " Attribute: ") {
			attributes++
		}
	}
	target(t, "lines of declarations for each attribute", float64(strings.Count(declarations, "\n"))/float64(attributes), 6)
	target(t, "gigabytes to compile the provider", r.measure(1, "go", "build", "-o", os.DevNull, ".").megabytes/1024, 2)
}

// repeatedSpec has a spec's paths and schemas many times over, under other names.
func repeatedSpec(t *testing.T, times int) string {
	head, rest, _ := strings.Cut(string(must(os.ReadFile(librarySpec))), "paths:\n")
	paths, rest, _ := strings.Cut(rest, "components:\n")
	security, rest, _ := strings.Cut(rest, "  responses:\n")
	responses, schemas, _ := strings.Cut(rest, "  schemas:\n")
	repeat := func(section string) (all string) {
		for i := range times {
			all += strings.NewReplacer("/shelves", fmt.Sprintf("/area%d/shelves", i), "Shelf", fmt.Sprint("Shelf", i), "Book", fmt.Sprint("Book", i)).Replace(section)
		}
		return all
	}
	name := filepath.Join(t.TempDir(), "openapi.yaml")
	must(0, os.WriteFile(name, []byte(head+"paths:\n"+repeat(paths)+"components:\n"+security+"  responses:\n"+repeat(responses)+"  schemas:\n"+repeat(schemas)), 0o600))
	return name
}

func TestBenchScaling(t *testing.T) {
	seconds := func(times int) float64 {
		return newRepo(t, repeatedSpec(t, times), "--name", "bench", "--skip-docs").measure(5, "tfsmith", "generate", "--skip-docs").seconds
	}
	small, large := seconds(50), seconds(500)
	fmt.Printf("    100 resources %.2fs, 1000 resources %.2fs\n", small, large)
	target(t, "time for ten times the resources", large/small, 12)

	inference := func(times int) float64 {
		return repo{t: t, dir: t.TempDir()}.measure(5, "tfsmith", "infer", scopedSpec(t, times)).seconds
	}
	small, large = inference(50), inference(500)
	fmt.Printf("    infer: 100 resources %.2fs, 1000 resources %.2fs\n", small, large)
	target(t, "time of infer for ten times the resources", large/small, 12)
}

// scopedSpec puts all the paths of repeatedSpec into a project, so that each is named with regard to the others.
func scopedSpec(t *testing.T, times int) string {
	name := repeatedSpec(t, times)
	must(0, os.WriteFile(name, []byte(strings.ReplaceAll(string(must(os.ReadFile(name))), "/area", "/projects/{project}/area")), 0o600))
	return name
}
