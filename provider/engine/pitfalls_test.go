package engine

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

// Each test here is one fault that users of other generated providers have reported.

func omitZeros(object Document) {
	for key, member := range object {
		if inner, ok := member.(Document); ok {
			omitZeros(inner)
		}
		if slices.Contains([]string{`""`, "0", "false", "[]", "{}"}, jsonv.Text(member)) {
			delete(object, key)
		}
	}
}

func TestNullAndEmptyKeepTheUsersForm(t *testing.T) {
	f := newFixture(t, collection("omitted", List), collection("empty", List), collection("labels", Map))
	f.api.Shows = func(o Document) { o["omitted"], o["empty"], o["labels"] = []any{}, nil, nil }
	f.set(`empty = []`, `labels = {}`).Converge()
}

func TestAbsentMatchesAConfiguredZero(t *testing.T) {
	f := newFixture(t, input("size", Integer), input("note", String), input("on", Bool), input("limits", Object, input("cpu", Integer)))
	f.api.Shows = omitZeros
	acctest.Lacks(t, f.set(`size = 0`, `note = ""`, `on = false`, `limits = { cpu = 0 }`).Converge(), "Warning")
	acctest.Equal(t, "the writes", jsonv.Text(f.lastWrite().Body), `{"limits":{"cpu":0},"note":"","on":false,"size":0}`)
	f.Reimport(thing, "t1")
	f.api.Shows = nil
	f.ExpectEmptyPlan()
}

func TestNoUnknownIsLeftInsideASet(t *testing.T) {
	f := newFixture(t, collection("rules", Set, input("port", Integer), input("note", String), output("uid"), output("never")))
	f.api.Stores = func(o, _ Document) {
		for _, rule := range o["rules"].([]any) {
			rule.(Document)["uid"], rule.(Document)["note"] = "u"+jsonv.PlainText(rule.(Document)["port"]), "filled in"
		}
	}
	f.set(`rules = [{ port = 80 }, { port = 443 }]`).Converge()
	f.set(`rules = [{ port = 80 }, { port = 22 }]`).Converge()
	f.Expect(thing, "rules.0.uid", "u22")
	f.Expect(thing, "rules.0.never", nil)
}

func TestComputedChildrenStayWithTheirElement(t *testing.T) {
	f := newFixture(t, collection("rules", List, input("port", Integer), input("weight", Integer), output("uid")))
	f.api.Shows = func(o Document) {
		for _, rule := range o["rules"].([]any) {
			rule.(Document)["uid"] = "u" + jsonv.PlainText(rule.(Document)["port"])
		}
		slices.Reverse(o["rules"].([]any))
	}
	f.set(`rules = [{ port = 80, weight = 1 }, { port = 443 }]`).Converge()
	f.Expect(thing, "rules.0.uid", "u80")
	f.set(`rules = [{ port = 22 }, { port = 80, weight = 1 }, { port = 443 }]`).Converge()
	f.Expect(thing, "rules.0.uid", "u22")
	f.Expect(thing, "rules.0.weight", nil)
}

func TestListsKeepThePriorOrder(t *testing.T) {
	f := newFixture(t, collection("hosts", List), edited(collection("steps", List), func(a *Attribute) { a.Ordered = true }))
	f.set(`hosts = ["b", "c", "a"]`, `steps = ["x", "y"]`).Converge()
	f.only(t)["hosts"] = []any{"a", "b", "c"}
	f.ExpectEmptyPlan()
	f.only(t)["steps"] = []any{"y", "x"}
	f.ExpectPlan("~ steps", "1 to change")
}

func TestNormalisedValueIsRemembered(t *testing.T) {
	f := newFixture(t, input("host", String))
	f.api.Stores = func(o, _ Document) { o["host"] = strings.ToLower(strings.TrimSuffix(jsonv.PlainText(o["host"]), ".")) }
	f.set(`host = "Example.com."`).Converge()
	acctest.Lacks(t, f.set(`host = "EXAMPLE.com"`).Converge(), "Warning")
	f.only(t)["host"] = "example.org"
	f.ExpectPlan(`"example.org" -> "EXAMPLE.com"`)
}

func TestSecretsSurviveARefresh(t *testing.T) {
	f := newFixture(t, edited(output("token"), secret), edited(input("password", String), secret), edited(input("pin", String), secret), input("note", String))
	f.api.Shows = func(o Document) {
		o["password"], o["pin"] = "********", "$2a$"+strings.Repeat("x", len(jsonv.PlainText(o["pin"])))
	}
	f.api.On("POST", func(_ fake.Request, next func() fake.Answer) fake.Answer {
		return fake.Success(fake.Patched(next().Body.(Document), Document{"token": "shown-once"}))
	})
	f.set(`password = "hunter22"`, `pin = "4711"`).Converge()
	f.set(`password = "hunter22"`, `pin = "4711"`, `note = "updated"`).Converge()
	f.Apply("-refresh-only")
	f.Expect(thing, "token", "shown-once")
	var private struct{ Tfsmith []byte }
	if err := json.Unmarshal(f.State()[thing][0].Private, &private); err != nil {
		t.Fatal(err)
	}
	acctest.Contains(t, string(private.Tfsmith), `"echoes":{"pin":"opaque"}`)
}

func TestRemovedValueIsDrift(t *testing.T) {
	f := newFixture(t, input("host", String), edited(input("password", String), secret), collection("labels", Map), input("retries", Integer))
	f.set(`host = "a"`, `password = "hunter22"`, `labels = { team = "x" }`, `retries = 0`).Converge()
	for _, name := range []string{"host", "password", "labels", "retries"} {
		delete(f.only(t), name)
		f.ExpectPlan("+ " + name)
		f.Converge()
	}
}

func TestRemovedArgumentIsCleared(t *testing.T) {
	f := newFixture(t, input("note", String), input("tier", String), input("limits", Object, input("cpu", Integer), input("disk", Integer)), collection("labels", Map))
	f.set(`note = "a"`, `limits = { cpu = 1, disk = 2 }`, `labels = { a = "1", b = "2" }`).Apply()
	f.only(t)["tier"] = "set elsewhere"
	f.set(`limits = { cpu = 1 }`, `labels = { a = "1" }`).Converge()
	acctest.Equal(t, "the object", jsonv.Text(f.only(t)), `{"id":"t1","labels":{"a":"1"},"limits":{"cpu":1},"tier":"set elsewhere"}`)
}

func TestFalseIsSent(t *testing.T) {
	f := newFixture(t, input("on", Bool), input("note", String))
	f.set(`on = true`, `note = "same"`).Apply()
	f.set(`on = false`, `note = "same"`).Converge()
	acctest.Equal(t, "the patch", jsonv.Text(f.lastWrite().Body), `{"on":false}`)
}

func TestUnsetCreateOnlyValueNeverReplaces(t *testing.T) {
	f := newFixture(t, edited(input("zone", String), createOnly), edited(input("image", String), createOnly), input("note", String))
	f.set(`image = "a"`).Apply()
	acctest.Contains(t, f.set(`note = "x"`).Converge(), "0 added, 1 changed, 0 destroyed", "image can be set only at creation")
	f.set(`note = "x"`, `zone = "z"`).ExpectPlan("must be replaced")
}

func TestUnreadValueIsAdoptedAfterImport(t *testing.T) {
	f := newFixture(t, edited(edited(input("seed", String), createOnly), func(a *Attribute) { a.Unread = true }), edited(input("hidden", String), createOnly))
	f.api.Shows = func(o Document) { o["seed"], o["hidden"] = nil, nil }
	f.set(`seed = "a"`, `hidden = "b"`).Converge()
	f.Reimport(thing, "t1")
	acctest.Contains(t, f.Converge(), "0 added, 1 changed, 0 destroyed", "taken on trust")
	acctest.Equal(t, "the writes", len(f.writes()), 1)
	f.set(`seed = "other"`, `hidden = "b"`).ExpectPlan("must be replaced")
}

func TestDocumentedImportIDIsTheParsedOne(t *testing.T) {
	f := newFixture(t, Attribute{Name: "shelf", Mode: Required, Replace: true})
	f.Identity = []string{"shelf", "id"}
	c, _ := f.provider.Describe()
	form := c.Resources[0].ImportID
	f.api.Put("/things/a/b", Document{"id": "a/b"})
	f.set(`shelf = "x/y"`).Fails("import "+thing+" one-part", form)
	f.Workspace.Run("import", thing, strings.NewReplacer("SHELF", "x%2Fy", "ID", "a/b").Replace(form))
	f.ExpectEmptyPlan()
}

func TestLargeIntegersStayExact(t *testing.T) {
	f := newFixture(t, input("size", Integer), input("ratio", Number), input("quoted", Integer))
	f.Attribute("id").Type = Integer
	f.api.Stores = func(o, _ Document) {
		o["id"], o["quoted"] = json.Number("9007199254740993000000"), jsonv.PlainText(o["quoted"])
	}
	f.set(`size = 9007199254740993`, `ratio = 0.1`, `quoted = 9223372036854775807`).Converge()
	f.set(`size = 9007199254740992`, `ratio = 0.1`, `quoted = 9223372036854775807`).Converge()
	acctest.Equal(t, "the write", f.lastWrite(), `PATCH /things/9007199254740993000000 {"size":9007199254740992}`)
}

func TestIDIsSavedBeforeWaiting(t *testing.T) {
	f := newFixture(t)
	for range 3 {
		f.faults.Once("GET", fault.Status(http.StatusInternalServerError))
	}
	f.set().Converge()
	f.Destroy()
	f.faults.Always("GET", fault.Status(http.StatusInternalServerError))
	f.set(`timeouts { create = "3s" }`).Fails("apply", "timed out", "500")
	f.Expect(thing, "id", "t2")
}

func TestCreateOfUnknownOutcomeIsNotRepeated(t *testing.T) {
	f := newFixture(t, input("name", String))
	for i, failure := range []fault.Fault{fault.Reset, fault.Status(500), fault.Status(502), fault.Status(504)} {
		f.faults.Once("POST", fault.AfterActing(failure))
		f.set(`name = "a"`).Fails("apply", "may exist", "terraform import fake_thing.NAME 'ID'")
		acctest.Equal(t, "the creates", len(f.writes()), i+1)
	}
	f.useLookup()
	f.faults.Once("POST", fault.AfterActing(fault.Reset))
	f.Converge()
	f.Expect(thing, "id", "t5")
}

func TestNotFoundJustAfterCreateIsTolerated(t *testing.T) {
	f := newFixture(t)
	for range 4 {
		f.faults.Once("GET", fault.Status(http.StatusNotFound))
	}
	f.set().Converge()
}

func TestOldStateIsUpgraded(t *testing.T) {
	f := newFixture(t, input("host", String), input("port", Integer))
	f.api.Stores = func(o, _ Document) { o["host"] = strings.ToLower(jsonv.PlainText(o["host"])) }
	f.set(`host = "A"`, `port = 80`).Apply()

	f.Attributes = []Attribute{edited(input("server", String), func(a *Attribute) { a.Wire = "host" }), collection("port", List), output("id")}
	f.only(t)["port"] = []any{"80"}
	f.Version, f.Upgrades = 2, []Upgrade{
		{From: 0, Steps: []description.StateChange{{At: "host", Do: description.Rename, To: "server"}, {At: "port", Do: description.ToString}}},
		{From: 1, Steps: []description.StateChange{{At: "port", Do: description.Wrap}}},
	}
	f.set(`server = "A"`, `port = ["80"]`).ExpectEmptyPlan()

	f.Upgrades[0].Steps[1] = description.StateChange{At: "server", Do: description.ToNumber}
	f.Fails("plan", "Cannot upgrade the stored state", "server")
}
