package verify_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/fix"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// world is a spec, a mapping and a server. verify --fix and a user's applies run on it in this process.
type world struct {
	*testing.T
	api    *fake.Server
	runner *verify.Runner
	folder string
	// drafted is the mapping at the start, and mapping has what --fix has saved since.
	drafted, mapping string
	// before is what the server held when verify started.
	before map[string]fake.Object
	report *verify.Report
	trace  []string
	state  drive.State
	// block has further lines of the user's provider block.
	block string
}

// newWorld infers the mapping if it is given none.
func newWorld(t *testing.T, spec, mapping string) *world {
	w := &world{T: t, api: fake.Start(t), folder: t.TempDir(), state: drive.State{}}
	specPath := w.write("openapi.yaml", spec)
	if w.write("go.mod", "module acme\n"); mapping == "" {
		loaded, err := load.Spec(specPath, load.Options{})
		w.must(err)
		mapping = string(infer.Mapping(loaded, infer.Options{Name: "acme"}).Text)
	}
	w.drafted, w.mapping = mapping, mapping
	w.runner = &verify.Runner{
		Subject: verify.Subject{Real: true, Label: "tfsmith-verify-test"}, Endpoint: w.api.URL, Scratch: t.TempDir(), Budget: 2 * time.Minute, Log: t.Logf,
		Trace: func(format string, arguments ...any) { w.trace = append(w.trace, fmt.Sprintf(format, arguments...)) },
	}
	t.Cleanup(func() {
		if w.api.ForgetRequests(); t.Failed() && w.report != nil {
			t.Logf("%s\n%s\n%s", strings.Join(w.trace, "\n"), w.mapping, w.report)
		}
	})
	return w
}

func (w *world) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w *world) write(name, text string) string {
	path := filepath.Join(w.folder, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// generator loads the mapping as it is now.
func (w *world) generator() *generate.Generator {
	path := w.write("mapping.yaml", w.mapping)
	in, err := generate.Load(path, "", &diag.List{})
	w.must(err)
	g, err := generate.Open(path)
	w.must(err)
	g.Use(in)
	return g
}

// fix verifies the named resources, or else all.
func (w *world) fix(only ...string) { w.fixUntil(w.Context(), only...) }

func (w *world) fixUntil(ctx context.Context, only ...string) {
	g := w.generator()
	described, err := g.Describe()
	w.must(err)
	w.runner.Provider = verify.Provider{Spec: g.Spec, Model: g.Model, Description: described}
	w.runner.Mapping = &fix.Draft{Generator: g, Text: []byte(w.drafted), Given: w.runner.Provider, Scratch: w.runner.Scratch, AllowBreaking: true,
		Save: func(advice []verify.Advice) {
			text, err := fix.Write([]byte(w.drafted), advice)
			if w.mapping = string(text); err != nil {
				w.Error(err)
			}
		}}
	names := only
	for _, r := range described.Resources {
		if only == nil {
			names = append(names, r.Name)
		}
	}
	w.before = w.api.All()
	w.report, err = w.runner.Run(ctx, names, only == nil)
	w.must(err)
}

func (w *world) result(name string) *verify.Result {
	i := slices.IndexFunc(w.report.Resources, func(r *verify.Result) bool { return r.Resource == name })
	if w.Helper(); i < 0 {
		w.Fatalf("there is no resource %s", name)
	}
	return w.report.Resources[i]
}

// lines has each value that --fix has written, as "PATH: JSON". A path lacks the keys that all have.
func (w *world) lines() []string {
	old := w.settings(w.drafted)
	return slices.DeleteFunc(w.settings(w.mapping), func(line string) bool { return slices.Contains(old, line) })
}

func (w *world) settings(mapping string) (all []string) {
	var visit func(at string, value any)
	visit = func(at string, value any) {
		members, _ := value.(fake.Object)
		for name, member := range members {
			visit(at+"."+name, member)
		}
		if len(members) == 0 {
			all = append(all, strings.NewReplacer(".resources.", "", ".schema.attributes.overrides", "").Replace(at)+": "+fake.Encode(value))
		}
	}
	var document any
	w.must(yaml.Unmarshal([]byte(mapping), &document))
	visit("", document)
	slices.Sort(all)
	return all
}

// run is a user's command, with the provider that the mapping gives now.
func (w *world) run(mode drive.Mode, config string) drive.Outcome {
	server, err := w.generator().Model.Declared().FactoryIn(engine.Process{Getenv: func(string) string { return "" }}, "dev")()
	w.must(err)
	provider, problems := drive.Open(w.Context(), server)
	w.must(problems.Err())
	return provider.Run(w.Context(), w.state, drive.Command{Mode: mode, Config: fmt.Sprintf("provider \"acme\" {\nendpoint = %q\n%s\n}\n%s", w.api.URL, w.block, config)})
}

// apply also expects the next plan to be empty.
func (w *world) apply(config string) {
	w.Helper()
	w.must(w.run(drive.Apply, config).Diagnostics.Err())
	w.wantPlan(config, "")
}

// wantPlan takes the actions of the whole plan.
func (w *world) wantPlan(config string, want drive.Action) {
	w.Helper()
	plan := w.run(drive.Plan, config)
	w.must(plan.Diagnostics.Err())
	var got drive.Action
	for _, change := range plan.Changes {
		got += change.Action
	}
	w.want("the plan", got, want)
}

// stored is an attribute in the user's state of the resource called a.
func (w *world) stored(resource, attribute string) any {
	return fake.Decode(string(w.state["acme_"+resource+".a"].Attributes))[attribute]
}

// block is the configuration of a resource called a.
func block(resource string, arguments ...string) string {
	return fmt.Sprintf("resource \"acme_%s\" \"a\" {\n%s\n}\n", resource, strings.Join(arguments, "\n"))
}

// want compares as JSON.
func (w *world) want(what string, got, want any) {
	if w.Helper(); fake.Encode(got) != fake.Encode(want) {
		w.Errorf("%s: got %s, want %s", what, fake.Encode(got), fake.Encode(want))
	}
}

func (w *world) wantText(what, got string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			w.Errorf("%s lacks %q: %s", what, part, got)
		}
	}
}

func (w *world) wantHeld(at, object string) {
	w.Helper()
	w.want("the server's "+at, w.api.Get(at), fake.Decode(object))
}

// wantLines takes all that --fix may have written, in order of their paths.
func (w *world) wantLines(lines ...string) {
	w.Helper()
	w.want("the new lines", strings.Join(w.lines(), "; "), strings.Join(lines, "; "))
}

// blinding has the new lines that make the provider see less.
func (w *world) blinding() (all []string) {
	for _, line := range w.lines() {
		for _, blinding := range []string{".returned: false", ".normalized:", ".equivalent:", `.mode: "computed"`, ".ignores:"} {
			if strings.Contains(line, blinding) {
				all = append(all, line)
			}
		}
	}
	return all
}

// wantNoTrace expects the server to be as it was, and the report to say so.
func (w *world) wantNoTrace() {
	w.Helper()
	w.want("what the server holds", w.api.All(), w.before)
	w.want("the leftovers", w.report.Left, nil)
}

func (w *world) wantPass() {
	if w.Helper(); !w.report.OK() || len(w.report.Resources) == 0 {
		w.Error("it does not pass")
	}
	w.wantNoTrace()
}
