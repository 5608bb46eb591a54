package release

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/nubes"
)

// user has the state of a release, the server as that release left it, and today's provider.
type user struct {
	*acctest.Workspace
	t      *testing.T
	api    server
	config string
	// want is what the server has to hold.
	want contents
}

func recorded(folder string) (held contents) {
	check(json.Unmarshal([]byte(read(folder, serverFile)), &held))
	return held
}

// resume expects an empty plan, and leaves the state as the release wrote it.
func resume(t *testing.T, w *acctest.Workspace, api server, config, folder string) *user {
	t.Helper()
	u := &user{w, t, api, config, recorded(folder)}
	w.WriteFile(stateFile, read(folder, stateFile))
	w.Configure(config).Run("plan", "-detailed-exitcode", "-refresh=false")
	w.ExpectEmptyPlan()
	u.expect(nil)
	return u
}

func (u *user) update(summary string, edits ...string) {
	u.t.Helper()
	u.config = edited(u.t, u.config, edits...)
	acctest.Contains(u.t, u.Configure(u.config).Converge(), summary)
}

// expect fails unless these values, by dotted path, are all that has changed at the server. nil is a removal.
func (u *user) expect(changes object) {
	u.t.Helper()
	for path, value := range changes {
		names := strings.Split(path, ".")
		parent, last := u.want[names[0]], names[len(names)-1]
		for _, name := range names[1 : len(names)-1] {
			parent = parent[name].(object)
		}
		parent[last] = value
		if value == nil {
			delete(parent, last)
		}
	}
	acctest.Equal(u.t, "what the server holds", indented(u.api.contents()), indented(u.want))
}

func TestCloudRuState(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		folder := filepath.Join(release, "cloudru")
		api := serveCloudRu(t, recorded(folder))
		u := resume(t, acctest.InProcess(t, "cloudru", cloudru.New().Factory("test"), api.header), api, read(folder, configFile), folder)

		u.update("0 added, 1 changed, 0 destroyed", "max_nodes = 2", "max_nodes = 3", "description ", "# ")
		u.expect(object{"instance.computeConfiguration.maxNodes": 3, "instance.description": ""})

		// Alone, since deleting the instance would take it along.
		u.Run("destroy", "-auto-approve", "-target=cloudru_evolution_spark_spark_connect.test")
		delete(u.want, "connect")
		u.expect(object{"instance.sparkConnectId": nil})

		u.Destroy()
		acctest.Equal(t, "what the server holds", api.contents(), contents{})
	})
}

// The API answers 403 for what is gone. Only private state says which list can prove it for a child.
func TestCloudRuStateOfDeletedObjects(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		w := acctest.InProcess(t, "cloudru", cloudru.New().Factory("test"), serveCloudRu(t, nil).header)
		w.WriteFile(stateFile, read(release, "cloudru", stateFile))
		w.Configure(read(release, "cloudru", configFile)).Apply("-refresh-only")
		acctest.Equal(t, "the objects in state", len(w.State()), 0)
	})
}

func TestNubesState(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		folder := filepath.Join(release, "nubes")
		api := serveNubes(t, recorded(folder))
		u := resume(t, acctest.InProcess(t, "nubes", nubes.New().Factory("test"), api.header), api, read(folder, configFile), folder)

		u.update("0 added, 2 changed, 0 destroyed", "= 100", "= 200", "max_buckets_per_user", "# ", "resource_cpu", "# ", "2048", "512")
		u.expect(object{
			"files.Params.maxSizeGbPerUser": 200, "files.Params.maxBucketsPerUser": 25,
			"web.Params.clusterConfiguration.cpu": 500, "web.Params.clusterConfiguration.memory": 512,
		})

		u.Destroy()
		u.expect(object{"files.Status": "deleted", "logs.Status": "deleted", "web.Status": "suspended"})
	})
}

func TestStandaloneRepository(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		binary := buildDepot(t, regenerated(t, filepath.Join(release, "repository")))
		for name, folder := range map[string]string{"state": "depot", "state of schema version 0": "depot/version0"} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				folder := filepath.Join(release, folder)
				api := serveDepot(t, recorded(folder))
				useDepot(resume(t, acctest.WithBinary(t, binary, api.header), api, read(release, "depot", configFile), folder))
			})
		}
	})
}

// regenerated runs today's tfsmith, which refuses a breaking change, in a copy of the repository. It raises the modules that tfsmith names.
func regenerated(t *testing.T, repository string) string {
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS(repository)))
	first := exec.Command(acctest.Build(t, "tfsmith"), "generate", "--skip-docs")
	first.Dir = dir
	output, _ := first.CombinedOutput() // any other failure comes again below
	if _, modules, isBehind := strings.Cut(string(output), "run: go get "); isBehind {
		run(t, dir, "go", append([]string{"get"}, strings.Fields(modules)...)...)
	}
	acctest.Lacks(t, run(t, dir, acctest.Build(t, "tfsmith"), "generate"), "moves to schema version")
	for _, name := range []string{"spec/mapping.yaml", "provider/provider.go"} {
		acctest.Equal(t, name, read(dir, name), read(repository, name))
	}
	return dir
}

func useDepot(u *user) {
	// Only private state says that the removed arguments were configured, that the imported note was not,
	// and that a create-only value which reads lack is no reason to replace the imported crate.
	u.update("0 added, 3 changed, 0 destroyed", "capacity = 10", "capacity = 11", "note ", "# ", "subject ", "# ", `, stage = "test"`, "",
		"capacity = 20", "capacity = 21\nserial = \"s1\"", "first text", "second text")
	u.expect(object{
		"/crates/c1.capacity": 11, "/crates/c1.note": nil, "/crates/c1.topic": nil, "/crates/c1.labels.stage": nil, "/crates/c1.lastWrite": "update",
		"/crates/found.capacity": 21, "/crates/found.lastWrite": "update", "/tickets/t1.text": "second text",
	})
	u.Expect("depot_crate.rich", "url", "https://depot.example.test/c1")

	u.update("0 added, 1 changed, 0 destroyed", "-secret", "-rotated", "_wo_version = 1", "_wo_version = 2")
	u.expect(object{
		"/crates/c1.password": "masked-rotated", "/crates/c1.pin": "hashed-rotated", "/crates/c1.apiKey": "returned-rotated",
		"/crates/c1.licence": "unreturned-rotated", "/crates/c1.signingKey": "write-only-rotated",
	})

	u.Configure(edited(u.t, u.config, `name     = "found"`, "name = \"anvil\"\nfragile = true")).Fails("validate", "an anvil is not fragile")
	u.Configure(u.config).Destroy()
	acctest.Equal(u.t, "what the server holds", u.api.contents(), contents{})
}
