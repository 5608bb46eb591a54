package faults

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestEveryday has the part of what users expect that only Terraform can show.
func TestEveryday(t *testing.T) {
	runTheme(t, "everyday", map[string]func(*lab){
		"default-labels":   defaultLabels,
		"generated-config": parts(map[string]func(*lab){"query": configOfAQuery, "import": configOfAnImport}),
		"list-filter":      listFilter,
		"identity-import":  identityImport,
	})
}

func defaultLabels(l *lab) {
	l.api.On("GET /monitors$", wraps("items"))
	monitors := []string{resource("lab_monitor.bare", `name = "bare"`), resource("lab_monitor.own", `name = "own"`, `labels = { team = "blue" }`, "depends_on = [lab_monitor.bare]")}
	for _, env := range []string{"test", "live"} {
		l.Header = l.providerBlock(fmt.Sprintf(`default_labels = { env = %q, team = "core" }`, env))
		l.configure(monitors...).ExpectPlan("labels_all", `"`+env+`"`)
		l.Converge()
		l.expectHeld("/monitors/1", `{"id": "1", "name": "bare", "labels": {"env": "`+env+`", "team": "core"}}`)
		l.expectHeld("/monitors/2", `{"id": "2", "name": "own", "labels": {"env": "`+env+`", "team": "blue"}}`)
	}
	l.Reimport("lab_monitor.own", "2")
	l.ExpectEmptyPlan()
	l.api.Change("/monitors/1", `{"labels": {"env": "live"}}`)
	l.expectPlanned("lab_monitor.bare")
}

// withWorkers has reads that give both exclusive arguments, and a zero below the minimum.
func withWorkers(l *lab) {
	if !acctest.HasTerraform("1.14") {
		l.t.Skip("only Terraform asks a provider for the configuration")
	}
	l.api.On("GET /workers$", wraps("items"))
	for i, more := range []string{`"port": 0, "note": ""`, `"port": 80, "note": "web"`} {
		l.api.Change(fmt.Sprint("/workers/", i), fmt.Sprintf(`{"id": "%d", "name": "w%[1]d", "network_id": "net-a", "network_name": "a", "enabled": true, %s}`, i, more))
	}
}

func expectImportWithoutWrites(l *lab, count int) {
	l.Converge()
	acctest.Equal(l.t, "the objects in state", len(l.State()), count)
	acctest.Equal(l.t, "the ports in the configuration", strings.Count(l.ReadFile("generated.tf"), " port "), count-1)
	l.expectRequests("POST|PATCH|DELETE", 0)
}

func configOfAQuery(l *lab) {
	withWorkers(l)
	l.configure().WriteFile("find.tfquery.hcl", "list \"lab_worker\" \"all\" {\nprovider = lab\n}\n")
	l.Run("query", "-generate-config-out=generated.tf")
	expectImportWithoutWrites(l, 2)
}

func configOfAnImport(l *lab) {
	withWorkers(l)
	l.configure(importBlock("lab_worker.a", "0")).Run("plan", "-generate-config-out=generated.tf")
	expectImportWithoutWrites(l, 1)
}

func identityImport(l *lab) {
	if !acctest.HasTerraform("1.12") {
		l.t.Skip("this CLI has no identities")
	}
	l.api.Change("/projects/p/disks/7", `{"id": "7", "name": "n"}`)
	l.Header = l.providerBlock(`project = "p"`)
	l.configure(resource("lab_disk.a", `name = "n"`), "import {\nto = lab_disk.a\nidentity = { id = \"7\" }\n}\n").Converge()
	l.Expect("lab_disk.a", "project", "p")
	l.expectRequests("POST|DELETE", 0)
}

func listFilter(l *lab) {
	l.api.Change("/disks/1", `{"name": "x", "size": 2, "labels": {"a.b": "c"}}`)
	l.api.Change("/disks/2", `{"name": "y", "size": 2, "zones": ["n", "s"]}`)
	for filter, want := range map[string]string{`size = 2, name = "y"`: "y", `"labels.a.b" = "c"`: "x", "size = 2": "xy", `zones = "s"`: "y", "size = 3": ""} {
		l.expectValue(`"[${join("", data.lab_disks.a.items[*].name)}]"`, "["+want+"]", dataSource("lab_disks", "filter = {"+filter+"}"))
	}
	l.expectError(l.configure(dataSource("lab_disks", "filter = { sise = 2 }")).attempt("plan"), `"sise"`, "size")
}
