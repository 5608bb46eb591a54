package verify_test

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// The tests in this file are about what a run does to a server, and what it tells its user.

const theirSettings = `{"motto": "theirs", "limit": 77}`

func settingsWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, specHead+`  /settings:
    get: {responses: &one {"200": {description: ok, content: &json {application/json: {schema: {type: object, properties: {
      motto: {type: string}, limit: {type: integer}, banner: {type: string}}}}}}}}
    put: {requestBody: {content: *json}, responses: *one}
`, "").has(holds("/settings", theirSettings))
}

func TestSingletons(t *testing.T) {
	t.Run("are left alone without the flag", func(t *testing.T) {
		w := settingsWorld(t)
		w.fix()
		w.want("the writes", len(w.api.Requests(fake.Writes)), 0)
		w.want("it passes", w.report.OK(), false)
		w.wantText("the report", w.report.String(), "--singletons")
	})
	t.Run("are verified and restored", func(t *testing.T) {
		w := settingsWorld(t)
		w.runner.Singletons = true
		w.fix()
		w.wantPass()
		w.want("the verified arguments", w.report.Resources[0].Verified, 3)
	})
	t.Run("are restored after an interrupt", func(t *testing.T) {
		w := settingsWorld(t)
		w.runner.Singletons = true
		w.fixUntil(w.interruptAfter("PUT", "banner"))
		w.wantNoTrace()
		w.wantText("the report", w.report.String(), "interrupted")
	})
	t.Run("are listed with a value that does not go back", func(t *testing.T) {
		w := settingsWorld(t)
		w.has(refuses("PUT", "that one is no longer allowed", func(o fake.Object) bool { return o["motto"] == "theirs" }))
		w.runner.Singletons = true
		w.fix()
		w.wantText("the leftovers", strings.Join(w.report.Left, "\n"), `has another motto than before, which was "theirs"`)
	})
}

// interruptAfter ends the context while the server answers a request whose body has a text.
func (w *world) interruptAfter(pattern, sent string) context.Context {
	ctx, interrupt := context.WithCancel(w.Context())
	w.Cleanup(interrupt)
	w.api.On(pattern, func(r fake.Request, next next) fake.Answer {
		if strings.Contains(r.Text, sent) {
			defer interrupt()
		}
		return next()
	})
	return ctx
}

// licensed takes only a value that nothing but its author can know.
var licensed = ruleCase{
	thing:  kind{required: "name, edition", properties: "edition: {type: string}"},
	habits: []habit{refuses("", "no", func(o fake.Object) bool { return o["edition"] != "q7-plus" })},
}

func TestValuesFromTheAuthor(t *testing.T) {
	t.Parallel()
	w := worldOf(t, licensed.thing).has(licensed.habits...).has(holds("/things/real", `{"id": "real", "name": "production"}`))
	w.runner.Given = verify.Given{}
	w.must(w.runner.Given.Read("resource.tf", []byte(block("thing", `name = "production"`, `edition = "q7-plus"`, "note = var.note"))))
	w.fix()
	w.wantPass()
	w.wantLines() // the values may be private
	for _, create := range w.api.Requests("POST") {
		w.wantText("the name", text(create.Body["name"]), w.runner.Label)
	}
}

func TestBudgetRunsOut(t *testing.T) {
	const budget = time.Second
	for name, c := range map[string]struct{ rule, slowCall string }{
		"before there is a first object": {"addition", "POST"},
		"among the arguments":            {"leave out", "PATCH"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, ruleCases[c.rule].thing).has(ruleCases[c.rule].habits...)
			calls := 0
			w.api.On(c.slowCall, func(_ fake.Request, next next) fake.Answer {
				if calls++; calls == 2 { // the first is that of the trial, and the second that of the search
					time.Sleep(budget)
				}
				return next()
			})
			w.runner.Budget = budget
			w.fix()
			w.wantNoTrace()
			w.wantLines()
			w.want("it passes", w.report.OK(), false)
			w.wantText("the report", w.report.String(), "ran out of time", "--budget")
		})
	}
}

func TestInterruptKeepsFindingsAndCleansUp(t *testing.T) {
	for name, pattern := range map[string]string{
		"in the next resource's create": "POST /things",
		"in the next resource's update": "PATCH /things",
		"later in the same search":      "PATCH /racks",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, kind{noun: "rack"}, kind{}).has(refuses("/racks", "note is required", needsNote))
			w.fixUntil(w.interruptAfter(pattern, ""))
			w.wantNoTrace()
			w.wantLines(`rack.note.mode: "required"`)
			w.want("the interrupted resource passes", w.result("thing").OK, false)
		})
	}
}

func TestLeftoversAreExact(t *testing.T) {
	stranger := holds("/things/old", `{"id": "old", "name": "theirs"}`)
	for name, c := range map[string]struct {
		habit habit
		stays bool
	}{
		"a delete is refused":    {answers("DELETE", fake.Failure(http.StatusForbidden, "no")), true},
		"a delete does nothing":  {answers("DELETE", fake.Answer{Status: http.StatusNoContent}), true},
		"a create makes nothing": {answers("POST", fake.Success(fake.Object{"id": "none"})), false},
		"a refused create makes its object": {on("POST", func(_ fake.Request, next next) fake.Answer {
			next()
			return fake.Failure(http.StatusBadRequest, "no")
		}), false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, kind{}).has(stranger, c.habit)
			w.fix()
			var left []string
			for _, o := range w.api.List("/things") {
				if o["id"] != "old" {
					left = append(left, "acme_thing "+text(o["id"]))
				}
			}
			slices.Sort(left)
			w.want("the leftovers", w.report.Left, left)
			w.want("something stays", left != nil, c.stays)
			w.want("the writes to the stranger", len(w.api.Requests("(PUT|PATCH|DELETE) /things/old")), 0)
		})
	}
}

// The fake only stores the addresses. A real server may send mail to them, or call them.
func TestInventedAddressesAreReserved(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{required: "name, email, hook", properties: `email: {type: string, format: email, example: ann@acme-corp.com},
        hook: {type: string, example: "https://hooks.acme-corp.com/a"}, host: {type: string, format: hostname, example: db.acme-corp.com},
        peers: {type: array, items: {type: string}, example: ["https://peer.acme-corp.com"]}, ip: {type: string, format: ipv4, example: 10.1.2.3},
        contact: {type: string, format: email}, site: {type: string, format: uri}, relay: {type: string}`})
	// The search for a relay meets the addresses of a refusal and of another object.
	w.has(holds("/things/old", `{"id": "old", "name": "theirs", "relay": "https://relay.acme-corp.com"}`),
		refuses("", "relay must be a URL such as 'https://docs.acme-corp.com'", func(o fake.Object) bool { return o["relay"] != nil && !strings.HasPrefix(text(o["relay"]), "http") }))
	w.fix()
	w.wantPass()
	hosts, reserved := regexp.MustCompile(`[\w-]+(\.[\w-]+)+`), regexp.MustCompile(`(^|\.)(example\.(com|net|org)|example|test|invalid)$|^(192\.0\.2|198\.51\.100|203\.0\.113|127\.0\.0)\.\d+$`)
	sent := map[string]bool{}
	for _, write := range w.api.Requests(fake.Writes) {
		for property, value := range write.Body {
			for _, host := range hosts.FindAllString(text(value), -1) {
				if sent[property] = true; !reserved.MatchString(host) {
					t.Errorf("%s was sent as %s", host, property)
				}
			}
		}
	}
	w.want("the properties that were sent an address", len(sent), 8)
}

func TestFailureShowsTheExchangeWithoutSecrets(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{required: "name, password", properties: "password: {type: string, format: password}"})
	w.api.On("POST", func(r fake.Request, _ next) fake.Answer {
		return fake.Answer{Status: http.StatusUnprocessableEntity, Body: fake.Object{"message": "the plan has no room for " + text(r.Body["password"]), "session_token": "the-servers-own"}}
	})
	w.fix()
	impasse := w.result("thing").Impasse
	if impasse == nil {
		t.Fatal("it is not explained")
	}
	w.wantText("the request", impasse.Request, "POST /things", w.runner.Label, `"password":"***"`)
	w.wantText("the answer", impasse.Answer, "422", "the plan has no room for ***")
	w.wantText("what to supply", impasse.Supply, "examples/resources/acme_thing/resource.tf")
	w.wantText("the report", w.report.String(), impasse.Request, impasse.Answer, impasse.Supply)
	secrets := []string{"the-servers-own"}
	for _, create := range w.api.Requests("POST") {
		if password := text(create.Body["password"]); !strings.HasPrefix(password, w.runner.Label) { // a name starts so too
			secrets = append(secrets, password)
		}
	}
	shown := w.report.String() + fake.Encode(w.report) + strings.Join(w.trace, "\n") + w.mapping
	for _, secret := range slices.Compact(secrets) {
		if regexp.MustCompile(`[" ]` + regexp.QuoteMeta(secret) + `("|\\"|$|\n)`).MatchString(shown) {
			t.Errorf("%s is shown", secret)
		}
	}
}

func TestThinPassSaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		properties, count string
		isThin            bool
	}{
		"most arguments name other objects": {"a_id: {type: string}, b_id: {type: string}, c_id: {type: string}", "2 of 5", true},
		"one does":                          {"a_id: {type: string}", "2 of 3", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, kind{properties: c.properties})
			w.fix()
			w.wantPass()
			w.wantText("the report", w.report.String(), c.count, "a_id is not verified")
			w.want("it is called thin", strings.Contains(w.report.String(), "thin pass"), c.isThin)
		})
	}
}
