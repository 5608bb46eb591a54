package engine

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func TestRespelledJSONAndTimes(t *testing.T) {
	f := newFixture(t, input("policy", JSON), edited(input("due", String), func(a *Attribute) { a.Format = "date-time" }), input("text", String))
	f.api.Stores = func(o, _ Document) {
		o["due"], o["text"] = tree.CanonicalTime(jsonv.PlainText(o["due"])), jsonv.Canonical(jsonv.PlainText(o["text"]))
	}
	rest := `due = "2030-01-02T03:04:05+02:00"` + "\n" + `text = "{\"b\": 1, \"a\": 2}"`
	acctest.Lacks(t, f.set(`policy = "{ \"b\": 1.0, \"a\": [] }"`, rest).Converge(), "Warning")
	f.set(`policy = jsonencode({ a = [], b = 1 })`, rest).ExpectEmptyPlan()
	f.set(`policy = "{"`).Fails("validate", "must be JSON")
}

func TestValueIgnoredOnCreateIsSentAgain(t *testing.T) {
	f := newFixture(t, input("wiki", Bool), edited(input("quota", Integer), func(a *Attribute) { a.Send = OnUpdate }), input("name", String))
	f.api.Stores = func(o, old Document) {
		if old == nil {
			o["wiki"] = true
		}
	}
	acctest.Lacks(t, f.set(`wiki = false`, `quota = 5`, `name = "n"`).Converge(), "Warning")
	acctest.Equal(t, "the writes", f.writes(), `[POST /things {"name":"n","wiki":false} PATCH /things/t1 {"quota":5,"wiki":false}]`)
}

func TestWriteThatDidNotTakeShows(t *testing.T) {
	f := newFixture(t, input("role", String))
	f.api.Stores = func(o, _ Document) { o["role"] = "none" }
	acctest.Contains(t, f.set(`role = "write"`).Apply(), "did not take", "role")
	f.ExpectPlan(`"none" -> "write"`)
	acctest.Contains(t, f.Apply(), "did not take", "role")
	f.Attribute("role").Equivalent = [][]string{{"write", "none"}}
	acctest.Lacks(t, f.Converge(), "Warning")
}

func TestWriteThatDropsAValueShows(t *testing.T) {
	f := newFixture(t, input("note", String))
	f.set(`note = "kept"`).Apply()
	f.api.Stores = func(o, _ Document) { delete(o, "note") }
	acctest.Contains(t, f.set(`note = "dropped"`).Apply(), "did not take", "note")
	f.ExpectPlan("+ note")
	acctest.Contains(t, f.Apply(), "did not take", "note")
}

func TestInputThatIsNeverReturnedCanChange(t *testing.T) {
	f := newFixture(t, input("seed", String), collection("hosts", List))
	f.api.Shows = func(o Document) { o["seed"], o["hosts"] = nil, nil }
	for _, text := range []string{"first", "second"} {
		acctest.Lacks(t, f.set(`seed = "`+text+`"`, `hosts = ["`+text+`"]`).Converge(), "Warning")
		acctest.Equal(t, "the seed", f.only(t)["seed"], text)
	}
	f.Reimport(thing, "t1")
	acctest.Lacks(t, f.Converge(), "Warning")
}

func TestServerDefaultsAreNoDiffAndHideNoDrift(t *testing.T) {
	f := newFixture(t, input("tier", String), collection("labels", Map), collection("events", List), collection("rules", List, input("name", String)))
	f.api.Stores = func(o, old Document) {
		o["labels"].(Document)["managed-by"] = "api"
		if old == nil {
			o["tier"], o["events"], o["rules"] = "basic", append(o["events"].([]any), "implied"), append(o["rules"].([]any), Document{"name": "default"})
		}
	}
	acctest.Lacks(t, f.set(`labels = { a = "1" }`, `events = ["push"]`, `rules = [{ name = "mine" }]`).Converge(), "Warning")
	f.Expect(thing, "tier", "basic")
	object := f.only(t)
	object["labels"].(Document)["intruder"], object["events"] = "x", []any{"push", "implied", "other"}
	object["rules"] = append(object["rules"].([]any), Document{"name": "backdoor"})
	f.ExpectPlan("intruder", "other", "backdoor")
}

func TestClearingFallsBackAndThenFails(t *testing.T) {
	f := newFixture(t, input("note", String), input("size", Integer))
	f.api.Refuses = func(r fake.Request) string {
		return map[bool]string{true: "null is not allowed"}[strings.Contains(jsonv.Text(r.Body), "null")]
	}
	f.set(`note = "a"`, `size = 3`).Apply()
	acctest.Lacks(t, f.set(`size = 3`).Converge(), "Warning")
	acctest.Equal(t, "the note", f.only(t)["note"], "")
	f.set().Fails("apply", "did not clear size")
	f.ExpectPlan("size")
}

func TestPutKeepsWhatTheUserDoesNotManage(t *testing.T) {
	f := newFixture(t, input("name", String), input("tier", String), input("note", String))
	f.usePut()
	f.Carried = []string{"ignored"}
	f.set(`name = "a"`, `note = "n"`).Apply()
	f.only(t)["tier"], f.only(t)["ignored"] = "gold", "kept"
	f.set(`name = "b"`).Converge("-refresh=false")
	acctest.Equal(t, "the object", jsonv.Text(f.only(t)), `{"id":"t1","ignored":"kept","name":"b","tier":"gold"}`)

	f.Reimport(thing, "t1")
	f.set().ExpectEmptyPlan()
}

func TestUpdateMask(t *testing.T) {
	f := newFixture(t, edited(input("displayName", String), func(a *Attribute) { a.Name = "display_name" }), input("note", String), input("same", String))
	f.UpdateMask = &decl.UpdateMask{Param: "updateMask", SnakeCase: true}
	f.api.Stores = func(o, old Document) {
		if old != nil {
			delete(o, "note")
		}
	}
	f.set(`display_name = "a"`, `note = "n"`, `same = "s"`).Apply()
	f.set(`display_name = "b"`, `same = "s"`).Converge()
	acctest.Equal(t, "the write", f.lastWrite(), `PATCH /things/t1?updateMask=display_name%2Cnote {"displayName":"b"}`)
}

func TestWriteOnlySecret(t *testing.T) {
	f := newFixture(t, edited(input("password", String), func(a *Attribute) { a.Mode, a.Sensitive, a.WriteOnly = Required, true, true }))
	f.set().Fails("validate", "needs one of password and password_wo")
	f.set(`password = "stored"`).Apply()
	f.set(`password_wo = "first-secret"`).Converge()
	acctest.Equal(t, "the password", f.only(t)["password"], "first-secret")
	f.set(`password_wo = "first-secret"`, `password_wo_version = 1`).Converge()
	f.set(`password_wo = "second-secret"`, `password_wo_version = 1`).ExpectEmptyPlan()
	f.set(`password_wo = "second-secret"`, `password_wo_version = 2`).Converge()
	acctest.Equal(t, "the password", f.only(t)["password"], "second-secret")
	f.Apply("-refresh-only")

	f.api.On("PATCH", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		return fake.Answer{Status: http.StatusBadRequest, Body: Document{"message": fmt.Sprint("too weak: ", r.Body["password"]), "request_id": "r-1"}}
	})
	failure := f.set(`password_wo = "third-secret"`, `password_wo_version = 3`).Fails("apply", "PATCH /things/t1 answered 400", "too weak: ***", "request id r-1")
	acctest.Lacks(t, failure+f.ReadFile("terraform.tfstate")+f.ReadFile("terraform.tfstate.backup"), "-secret")
	f.Expect(thing, "password_wo_version", 2)
}

func TestVariants(t *testing.T) {
	variant := func(name string, children ...Attribute) Attribute {
		return edited(input(name, Object, children...), func(a *Attribute) {
			a.Wire, a.Variant = "", &decl.Variant{Property: "kind", Value: strings.ToUpper(name)}
		})
	}
	f := newFixture(t, input("drive", Object, variant("motor", input("watts", Integer)), variant("spring", input("turns", Integer))))
	f.set(`drive = { motor = {}, spring = {} }`).Fails("validate", "exactly one of motor, spring")
	f.set(`drive = { motor = { watts = 5 } }`).Converge()
	f.set(`drive = { spring = { turns = 2 } }`).Converge()
	acctest.Equal(t, "the drive", jsonv.Text(f.only(t)["drive"]), `{"kind":"SPRING","turns":2}`)
	f.only(t)["drive"] = Document{"kind": "MOTOR"}
	f.ExpectPlan("- motor", "+ spring")
}

func TestRenameMovesTheIdentity(t *testing.T) {
	f := newFixture(t)
	*f.Attribute("id") = input("id", String)
	f.api.On("POST|PATCH", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		f.api.Put(r.Path, nil)
		return f.api.Save(fmt.Sprint("/things/", r.Body["id"]), r.Body)
	})
	f.set(`id = "a/../b?c"`).Converge()
	f.set(`id = "renamed"`).Converge()
	acctest.Equal(t, "the path", f.lastWrite().Target, "/things/a%2F..%2Fb%3Fc")
	f.Fails("import fake_thing.test ..", "Error")
	f.Workspace.Run("state", "rm", thing)
	f.Fails("import fake_thing.test ..", `must not be empty, "." or ".."`)
}

func TestStateFollowsAnIDThatAnUpdateChanges(t *testing.T) {
	f := newFixture(t, input("name", String))
	f.api.Stores = func(object, _ Document) { object["id"] = fmt.Sprint(object["name"], ".") }
	f.set(`name = "a"`).Converge()
	f.set(`name = "b"`).Fails("apply", "gave it the id b.", "replace: true")
	f.Converge()
	acctest.Equal(t, "the object's id", f.only(t)["id"], "b.")
	acctest.Equal(t, "the objects ever made", len(f.api.Requests("POST")), 1)
}

func TestCreateNeverOverwritesOrClaimsAnotherObject(t *testing.T) {
	f := newFixture(t, input("name", String), input("size", Integer))
	f.useLookup()
	// Someone else makes a namesake with other values while our request is lost.
	f.faults.Once("POST", fault.Before(func() { f.api.Put("/things/theirs", Document{"id": "theirs", "name": "a", "size": 1}) }, fault.Reset))
	f.set(`name = "a"`, `size = 2`).Fails("apply", "may exist")
	acctest.Equal(t, "the objects in state", len(f.State()), 0)

	*f.Attribute("id") = edited(input("id", String), createOnly)
	f.Create = call("PUT", "/things/{id}")
	f.set(`id = "theirs"`).Fails("apply", "exists already", "terraform import fake_thing.NAME 'theirs'")
}

func TestIdempotencyKeyMakesACreateRepeatable(t *testing.T) {
	f := newFixture(t)
	f.IdempotencyHeader = "Idempotency-Key"
	keys := make(chan string, 2)
	for _, outcome := range []fault.Fault{fault.Status(http.StatusBadGateway), fault.None} {
		f.faults.Once("POST", func(w http.ResponseWriter, r *http.Request, api http.Handler) {
			keys <- r.Header.Get("Idempotency-Key")
			outcome(w, r, api)
		})
	}
	f.set().Converge()
	if first := <-keys; first == "" || first != <-keys {
		t.Fatal("the two attempts lack a common key")
	}
}

func TestSerializedWritesDoNotOverlap(t *testing.T) {
	f := newFixture(t, input("shelf", String))
	f.Serialize = []string{"shelf"}
	var active, overlaps atomic.Int32
	f.faults.Always("POST", fault.Before(func() {
		overlaps.Add(active.Add(1) - 1)
		time.Sleep(20 * time.Millisecond)
		active.Add(-1)
	}, fault.None))
	f.set(`count = 6`, `shelf = "one"`).Apply()
	acctest.Equal(t, "the overlaps", overlaps.Load(), 0)
}

func TestMissingOperations(t *testing.T) {
	f := newFixture(t, input("name", String))
	f.Update, f.Delete = nil, nil
	f.set(`name = "a"`).Apply()
	f.set(`name = "b"`).ExpectPlan("must be replaced")
	acctest.Contains(t, f.Destroy(), "The object still exists", "no way to delete")
}

func TestOverlayHooks(t *testing.T) {
	f := newFixture(t, input("name", String))
	name := f.Text("name")
	f.Validate(func(config Values) error {
		return map[bool]error{true: errors.New("that name is reserved")}[name.Of(config) == "admin"]
	})
	f.OnRequest(func(_ Send, body Document) error {
		body["name"] = "team/" + jsonv.PlainText(body["name"])
		return nil
	})
	f.OnResponse(func(object Document) error {
		object["name"] = strings.TrimPrefix(jsonv.PlainText(object["name"]), "team/")
		return nil
	})
	f.AddComputed(Attribute{Name: "shout"}, func(v Values) string {
		if name.Of(v) == "crash" {
			panic("a bug in the overlay")
		}
		return strings.ToUpper(name.Of(v))
	})
	f.set(`name = "admin"`).Fails("validate", "that name is reserved")
	f.set(`name = "a"`).Converge()
	f.Expect(thing, "shout", "A")
	acctest.Equal(t, "the name", f.only(t)["name"], "team/a")

	f.Destroy()
	output, _ := f.set(`name = "crash"`).Try("apply", "-auto-approve")
	acctest.Contains(t, output, "a bug in the overlay")
	f.Expect(thing, "id", "t2")

	f.Bool("name")
	f.Text("gone")
	f.provider.Resource("other")
	acctest.Contains(t, f.provider.Check().Error(), "attribute name for another type", "attribute gone", "resource other")
}

func TestLimitsAreCheckedAtPlan(t *testing.T) {
	limited := func(a Attribute, limits Limits) Attribute { return edited(a, func(a *Attribute) { a.Limits = limits }) }
	f := newFixture(t, limited(input("size", Integer), Limits{Min: "1", Below: "10"}), input("whole", Integer),
		limited(input("kind", String), Limits{OneOf: []string{"a", "b"}}), limited(input("code", String), Limits{Pattern: "^[a-z]+$", MaxLength: "3"}),
		limited(input("odd", String), Limits{Pattern: `^(?!x)`}), limited(collection("tags", List), Limits{Unique: true, MinLength: "3"}))
	f.set(`size = 10`, `whole = 1.5`, `kind = "c"`, `code = "ABCD"`, `odd = "x"`, `tags = ["a", "a"]`).Fails("validate", "size must be below 10",
		"whole must be a whole number", `kind must be one of "a", "b"`, "code must match", "at most 3 characters", "same member twice", "at least 3 members")
	f.set(`size = 1`, `kind = "b"`, `code = "abc"`, `odd = "x"`).Run("validate")
}

func TestCollectionsOfCollectionsArePlannedAsWritten(t *testing.T) {
	grid := input("grid", Map)
	grid.Element = new(collection("", List, input("x", Integer), input("y", Integer), output("uid")))
	documents := edited(input("documents", Map), func(a *Attribute) { a.Element = &Attribute{Type: JSON} })
	f := newFixture(t, grid, documents)
	f.api.Shows = func(o Document) { o["grid"] = Document{"a": []any{Document{"x": 1, "y": 2, "uid": "u"}}} }
	f.set(`grid = { a = [{ x = 1, y = null }] }`, `documents = { a = "[1]", b = "1" }`).Converge()
	f.set(`grid = { a = [{ x = 1, y = null }] }`, `documents = { a = "[ 1 ]", b = "2" }`).Converge()
}
