package e2e

import (
	"bytes"
	"net/http"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func mergeYAML(into, from properties) {
	for key, value := range from {
		inner, nested := value.(properties)
		if existing, ok := into[key].(properties); ok && nested {
			mergeYAML(existing, inner)
		} else {
			into[key] = value
		}
	}
}

// followAdvice runs verify and does what it says, until it says no more. It returns all the advice, and the faults that remain.
func (r repo) followAdvice(flags ...string) (advice string, faults []string) {
	r.t.Helper()
	var given []string
	for range 5 {
		report, before := r.verify(flags...), len(given)
		faults = []string{}
		var mapping properties
		acctest.Equal(r.t, "the mapping's error", yaml.Unmarshal([]byte(r.read(mappingFile)), &mapping), nil)
		for _, v := range report.Resources {
			if fault := v.firstFault(); fault != "" {
				faults = append(faults, v.Name+": "+fault)
			}
			for _, advice := range v.Advice {
				var lines properties
				acctest.Equal(r.t, "the advice's error", yaml.Unmarshal([]byte(advice.Mapping), &lines), nil)
				mergeYAML(mapping, lines)
				given = append(given, advice.Evidence+"\n"+advice.Mapping)
			}
		}
		acctest.Equal(r.t, "what is left", report.Left, []string{})
		if len(faults) == 0 || len(given) == before {
			return strings.Join(given, "\n"), faults
		}
		r.write(mappingFile, string(must(yaml.Marshal(mapping))))
	}
	r.t.Fatalf("the advice does not end:\n%s", strings.Join(given, "\n"))
	return "", nil
}

func TestVerify(t *testing.T) {
	t.Parallel()
	base := newRepo(t, librarySpec, "--name", "lib", "--skip-docs")
	inferred := base.read(mappingFile)
	run := func(name string, test func(*testing.T, repo)) {
		t.Run(name, func(t *testing.T) {
			base.write(mappingFile, inferred)
			test(t, repo{t: t, dir: base.dir})
		})
	}

	run("passes against the mock", func(t *testing.T, r repo) {
		r.env = []string{"LIB_ENDPOINT=http://127.0.0.1:1"}
		acctest.Contains(t, r.tfsmith("verify").out, "lib_shelf_book ok ok ok ok ok ok ok ok", "2 of 2 resources and 3 of 3 data sources are ok")
	})

	for name, planted := range map[string]struct{ from, to, want string }{
		"id field":      {"    delete: {path: \"/shelves/{shelfId}\"", "    schema: {attributes: {aliases: {shelfId: name}}}\n    delete: {path: \"/shelves/{shelfId}\"", "create failed"},
		"update method": {`update: {path: "/shelves/{shelfId}", method: PUT, response_envelope: data}`, `update: {path: "/shelves/{shelfId}/dust", method: POST}`, "update failed"},
		"envelope":      {"method: GET, response_envelope: data", "method: GET, response_envelope: meta", "create failed"},
	} {
		run("catches a wrong "+name, func(t *testing.T, r repo) {
			r.edit(mappingFile, planted.from, planted.to)
			verdict := r.verify("--only", "shelf").Resources[0]
			acctest.Contains(t, verdict.firstFault(), planted.want)
			acctest.Equal(t, "ok", verdict.OK, false)
		})
	}

	run("asks before it touches a real API", func(t *testing.T, r repo) {
		api := newLibrary()
		acctest.Contains(t, r.exits(1, "tfsmith", "verify", "--endpoint", serve(t, api)).log, "lib_shelf", "tfsmith-verify-", "nothing was created")
		acctest.Equal(t, "the objects created", len(api.Requests("POST")), 0)
	})

	run("advises", func(t *testing.T, r repo) {
		api := newLibrary()
		api.Change("/shelves/theirs", `{"id": "theirs"}`)
		api.On("", func(r fake.Request, next func() fake.Answer) fake.Answer {
			switch {
			case r.Method == http.MethodPatch:
				r.Body["author"] = fake.Copy(r.Body)["author"] // one that is left out is cleared
			case r.Body["title"] != nil:
				r.Body["status"] = "binding"
			case r.Method == http.MethodPut:
				r.Body["topic"] = api.Get(r.Path)["topic"]
			}
			if a := next(); a.Status != http.StatusNotFound {
				return a
			}
			return fake.Answer{Status: http.StatusForbidden}
		})
		reads := map[any]int{}
		api.Shows = func(object properties) {
			delete(object, "isbn")
			// The create's answer, the read after it and the plan's read see it unfinished.
			if reads[object["id"]]++; object["status"] == "binding" && reads[object["id"]] > 3 {
				object["status"] = "bound"
			}
		}
		advice, faults := r.followAdvice("--endpoint", serve(t, api), "--yes")
		acctest.Equal(t, "the faults that remain", faults, []string{})
		acctest.Contains(t, advice, "update_style: full", "topic: send: create",
			"isbn: returned: false", "absence: confirm: [403]", "absence: gone: [403]", `status: attribute: status ready: ["bound"]`)
		acctest.Equal(t, "the objects that remain", len(api.Paths()), 1)
	})

	run("cleans up after an interrupt, and lists what it cannot", func(t *testing.T, r repo) {
		api := newLibrary()
		faults := fault.New(api)
		command := r.command("tfsmith", "verify", "--yes", "--only", "shelf_book", "--endpoint", serve(t, faults))
		var output bytes.Buffer
		command.Stdout = &output
		var interrupted atomic.Bool
		started := sync.OnceValue(command.Start)
		faults.Once("PATCH", fault.Before(func() { interrupted.Store(true); _, _ = started(), command.Process.Signal(os.Interrupt) }, fault.Hang))
		api.On(`DELETE /shelves/o\d+$`, func(_ fake.Request, next func() fake.Answer) fake.Answer {
			if interrupted.Load() {
				return fake.Answer{Status: http.StatusConflict}
			}
			return next()
		})
		acctest.Equal(t, "the error of starting", started(), nil)
		_ = command.Wait()
		acctest.Equal(t, "the objects that remain", len(api.Paths()), 1)
		acctest.Contains(t, output.String(), "the run was interrupted", "remove them by hand: lib_shelf "+path.Base(api.Paths()[0]))
	})
}

func TestVerifyWithAnOverlay(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib", "--skip-docs")
	r.write("provider/more.go", `package provider

import (
	"os"

	"example.test/provider/generated"
	"example.test/provider/generated/engine"
)

func exitingOnUpdate(p *engine.Provider) *engine.Provider {
	p.Resource(generated.Shelf).OnWrite(func(w engine.Write) error {
		if w.Kind == engine.OnUpdate && os.Getenv("OVERLAY_EXITS") != "" {
			println("the overlay gives up")
			os.Exit(3)
		}
		return nil
	})
	return p
}
`)
	r.edit("provider/provider.go", "generated.Provider()", "exitingOnUpdate(generated.Provider())")
	api := newLibrary()
	flags := []string{"verify", "--endpoint", serve(t, api), "--yes"}
	acctest.Contains(t, r.tfsmith(flags...).out, "2 of 2 resources and 3 of 3 data sources are ok")

	r.env = []string{"OVERLAY_EXITS=1"}
	acctest.Contains(t, r.exits(1, "tfsmith", append(flags, "--only", "shelf")...).out, "the provider has exited: the overlay gives up")
	acctest.Equal(t, "the objects that remain", len(api.Paths()), 0)
}
