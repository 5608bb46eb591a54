// Package faults replays inputs on which tfsmith once went wrong, under real
// Terraform, and judges each by what a fake server holds and was sent.
//
// A case is a function in its theme's table, and a folder testdata/THEME/NAME
// with openapi.yaml and mapping.yaml for a provider named lab. The folder may
// also hold variants: mapping-VARIANT.yaml and, if needed, openapi-VARIANT.yaml.
// In a folder without mapping.yaml, each spec that lacks its mapping gets the inferred one.
package faults

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// runTheme builds one program for the cases that -run selects, and runs them.
func runTheme(t *testing.T, theme string, cases map[string]func(*lab)) {
	folders, err := os.ReadDir(filepath.Join("testdata", theme))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if cases[folder.Name()] == nil {
			t.Errorf("testdata/%s/%s has no function in the table", theme, folder.Name())
		}
	}
	tfsmith, scratch := acctest.Build(t, "tfsmith"), t.TempDir()
	var selected []string
	build := sync.OnceValues(func() (*program, error) { return buildProgram(tfsmith, scratch, selected) })
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join("testdata", theme, name)
			selected = append(selected, folder)
			t.Parallel() // returns once every selected case has got this far
			built, err := build()
			if err != nil {
				t.Fatal(err)
			}
			cases[name](newLab(t, built, folder))
		})
	}
}

// lab is a workspace with a case's provider, and the server that it talks to.
type lab struct {
	*acctest.Workspace
	t       *testing.T
	api     *server
	program *program
	folder  string
	// mapping is the path of the mapping in use.
	mapping string
}

func newLab(t *testing.T, built *program, folder string) *lab {
	l := &lab{Workspace: acctest.WithBinary(t, built.binary, ""), t: t, api: newServer(t), program: built, folder: folder}
	l.mapping = filepath.Join(folder, "mapping.yaml")
	l.Header = l.providerBlock()
	// The time limit ends a provider that would wait for an hour. Making TLS keys is most of the cost of starting one.
	l.Env = append(l.Env, "LAB_TERRAFORM_TIMEOUT=20s")
	return l
}

// part runs a subtest with a workspace and a server of its own.
func (l *lab) part(name string, test func(*lab)) {
	l.t.Run(name, func(t *testing.T) {
		t.Parallel()
		test(newLab(t, l.program, l.folder))
	})
}

// use switches to a variant of the mapping, from the next configure on.
func (l *lab) use(variant string) { l.mapping = filepath.Join(l.folder, "mapping-"+variant+".yaml") }

// generated is the outcome of tfsmith generate for the mapping in use.
func (l *lab) generated() generation {
	l.t.Helper()
	made, found := l.program.generations[l.mapping]
	if !found {
		l.t.Fatalf("%s does not exist", l.mapping)
	}
	return made
}

// configure replaces the configuration, and fails if the mapping in use did not generate.
func (l *lab) configure(blocks ...string) *lab {
	l.t.Helper()
	made := l.generated()
	if made.err != nil {
		l.t.Fatalf("generating from %s: %v\n%s", l.mapping, made.err, made.stderr)
	}
	l.Env = append(l.Env, providerVariable+"="+made.name)
	l.Configure(blocks...)
	return l
}

func (l *lab) providerBlock(lines ...string) string {
	return fmt.Sprintf("provider \"lab\" {\nendpoint = %q\n%s\n}\n", l.api.URL, strings.Join(lines, "\n"))
}

func resource(address string, lines ...string) string { return acctest.Resource(address, nil, lines) }

func importBlock(address, id string) string {
	return fmt.Sprintf("import {\nto = %s\nid = %q\n}\n", address, id)
}

// attempt runs a command that may fail, though not by breaking Terraform's rules.
func (l *lab) attempt(arguments ...string) string {
	l.t.Helper()
	output, _ := l.Try(arguments...) // callers look for the error in the output
	acctest.Lacks(l.t, output, "Provider produced", "Provider returned invalid", "panicked", "Plugin did not respond")
	return output
}

func (l *lab) attemptApply(flags ...string) string {
	l.t.Helper()
	return l.attempt(append([]string{"apply", "-auto-approve"}, flags...)...)
}

var (
	plannedChange = regexp.MustCompile(`(?m)^  # (\S+) .*(?:will|must) be `)
	// diagnostic ends where the next one, or a summary, starts.
	diagnosticEdge = regexp.MustCompile(`(?m)^(Warning: |Error: |Apply complete|No changes|Plan: |(Terraform|OpenTofu) (used|will) |\S+: (Refreshing|Creating|Modifying))`)
	// sourceQuote is what the CLI adds to a diagnostic. Its words are not the provider's.
	sourceQuote = regexp.MustCompile(`(?m)^ +(with \S+,|on \S+ line .*|\d+: .*)$`)
)

// planned lists the addresses that a plan would change.
func (l *lab) planned() []string {
	l.t.Helper()
	var addresses []string
	for _, match := range plannedChange.FindAllStringSubmatch(l.Run("plan"), -1) {
		addresses = append(addresses, match[1])
	}
	return addresses
}

// diagnostics returns each Warning or each Error of the output, on one line.
func diagnostics(output, severity string) []string {
	var found []string
	for block := range strings.SplitSeq(diagnosticEdge.ReplaceAllString(output, "\x00$0"), "\x00") {
		if strings.HasPrefix(block, severity+": ") && !strings.Contains(block, "development overrides") {
			found = append(found, strings.Join(strings.Fields(sourceQuote.ReplaceAllString(block, "")), " "))
		}
	}
	return found
}

// The checks below let the test go on, so that one run shows all the harm.

func (l *lab) expectDiagnostic(output, severity string, words []string) {
	l.t.Helper()
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	if !slices.ContainsFunc(diagnostics(output, severity), hasAll) {
		l.t.Errorf("no %s has the words %q in:\n%s", severity, words, output)
	}
}

func (l *lab) expectError(output string, words ...string) {
	l.t.Helper()
	l.expectDiagnostic(output, "Error", words)
}

func (l *lab) expectWarning(output string, words ...string) {
	l.t.Helper()
	l.expectDiagnostic(output, "Warning", words)
}

func (l *lab) expectNoWarning(output string) {
	l.t.Helper()
	l.expectList("the warnings", diagnostics(output, "Warning"), nil)
}

// expectPlanned takes the addresses that a plan must change; none means an empty plan.
func (l *lab) expectPlanned(addresses ...string) {
	l.t.Helper()
	l.expectList("the planned changes", l.planned(), addresses)
}

// expectState takes an address for each object in state. A tainted one does not match.
func (l *lab) expectState(addresses ...string) {
	l.t.Helper()
	var stored []string
	for address, objects := range l.State() {
		for _, object := range objects {
			stored = append(stored, strings.TrimSpace(address+" "+object.Status))
		}
	}
	slices.Sort(stored)
	l.expectList("the objects in state", stored, addresses)
}

// expectObjects takes the path of each object on the server.
func (l *lab) expectObjects(paths ...string) {
	l.t.Helper()
	l.expectList("the server's objects", l.api.Paths(), paths)
}

// expectHeld compares a whole object on the server with JSON.
func (l *lab) expectHeld(path, want string) {
	l.t.Helper()
	if got := encode(l.api.Get(path)); got != encode(decode(want)) {
		l.t.Errorf("the server holds %s at %s, want %s", got, path, want)
	}
}

// expectRequests counts the logged requests whose "METHOD PATH" matches the pattern.
func (l *lab) expectRequests(pattern string, want int) {
	l.t.Helper()
	if got := l.api.Requests(pattern); len(got) != want {
		l.t.Errorf("%d requests match %q, want %d: %v", len(got), pattern, want, got)
	}
}

func (l *lab) expectList(what string, got, want []string) {
	l.t.Helper()
	if !slices.Equal(got, want) {
		l.t.Errorf("%s are %q, want %q", what, got, want)
	}
}
