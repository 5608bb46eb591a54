package e2e

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestEveryExampleApplies(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/campus.yaml", "--name", "demo")
	binary := r.build("demo", ".")
	r.checkDocs(binary, ".")
	got := r.applyExamples(binary)
	want := map[string]applied{"resources": {7, 7}, "data-sources": {7, 7}, "ephemeral-resources": {2, 2}}
	if acctest.HasTerraform("1.14") {
		want["actions"] = applied{1, 1}
	}
	acctest.Equal(t, "the examples", got, want)

	// The mock answers these whatever they name. A real API has no such user yet when the plan opens the first.
	acctest.Lacks(t, r.read("examples/ephemeral-resources/demo_user_credentials/ephemeral-resource.tf"), `resource "`)
	acctest.Contains(t, r.read("examples/ephemeral-resources/demo_network_host_credentials/ephemeral-resource.tf"), "= demo_network_host.example.network_id")
}

// applied counts the examples of one kind.
type applied struct{ passed, all int }

// applyExamples gives each example a mock of its own, and counts them by their kind's folder. It leaves out the
// queries, which cannot make the objects that they name.
func (r repo) applyExamples(binary string) map[string]applied {
	var snapshot struct{ Provider *description.Provider }
	must(0, json.Unmarshal([]byte(r.read("spec/snapshot.json")), &snapshot))
	counts := map[string]applied{}
	for _, file := range append(must(filepath.Glob(r.path("examples/*/*/*.tf"))), must(filepath.Glob(r.path("examples/*/*/full/*.tf")))...) {
		name := filepath.ToSlash(must(filepath.Rel(r.path("examples"), filepath.Dir(file))))
		kind, typeName, _ := strings.Cut(name, "/")
		if kind == "actions" && !acctest.HasTerraform("1.14") {
			continue
		}
		r.t.Run(name, func(t *testing.T) {
			count := counts[kind]
			defer func() { counts[kind] = count }()
			count.all++
			w := repo{t: t, dir: r.dir, release: r.release}.besideMock(binary, snapshot.Provider, string(must(os.ReadFile(file))))
			switch w.Apply(); kind {
			case "resources":
				w.ExpectEmptyPlan()
			case "actions":
				w.Apply("-invoke=action." + typeName + ".example")
			}
			count.passed++
		})
	}
	return counts
}

var (
	variableLine = regexp.MustCompile(`(?m)^variable "(\w+)"`)
	settingLine  = regexp.MustCompile(`^  (\S+) = "(.*)"$`)
)

// besideMock configures an example, with the provider's own, so that every request goes to a new mock.
func (r repo) besideMock(binary string, p *description.Provider, example string) *acctest.Workspace {
	command := r.command("tfsmith", "mock")
	log := bufio.NewScanner(must(command.StderrPipe()))
	must(0, command.Start())
	r.t.Cleanup(func() {
		_ = command.Process.Kill() // it has nothing to save
		_ = command.Wait()
	})
	settings := map[string]string{}
	for len(settings) < len(p.Endpoints) && log.Scan() {
		if found := settingLine.FindStringSubmatch(log.Text()); found != nil {
			settings[found[1]] = found[2]
		}
	}
	go func() {
		for log.Scan() { // a full pipe would stop the mock
		}
	}()

	_, provider, _ := strings.Cut(r.read("examples/provider/provider.tf"), "\n}\n")
	w := acctest.WithBinary(r.t, binary, provider).Configure(example)
	for _, variable := range variableLine.FindAllStringSubmatch(provider+example, -1) {
		value := "Examp1ePassw0rdExamp1ePassw0rd32" // base64 too
		if p.IsFallback(variable[1]) {
			value = fallbackValue(p, variable[1])
		}
		w.Env = append(w.Env, "TF_VAR_"+variable[1]+"="+value)
	}
	for _, endpoint := range p.Endpoints {
		address := settings[endpoint.Argument]
		if address == "" {
			r.t.Fatalf("the mock gives no %s", endpoint.Argument)
		}
		w.Env = append(w.Env, endpoint.Env+"="+address, "TF_VAR_"+strings.ReplaceAll(endpoint.Argument, ".", "_")+"="+address)
	}
	mock := settings[p.Endpoints[0].Argument]
	w.Env = append(w.Env, "HTTP_PROXY="+mock, "HTTPS_PROXY="+mock, "NO_PROXY=", "no_proxy=")
	return w
}

// fallbackValue suits the arguments that fall back to one of the provider's.
func fallbackValue(p *description.Provider, argument string) string {
	for _, r := range p.Resources {
		for _, a := range r.Attributes {
			if a.Fallback == argument && a.Limits.OneOf != nil {
				return a.Limits.OneOf[0]
			}
		}
	}
	return "00000000-0000-4000-8000-000000000001"
}
