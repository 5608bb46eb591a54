package verify_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider/fake"
)

func TestLostObjectIsDeletedBeforeTheNextCreate(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{keys: keys{"list": ""}}).has(wraps("POST", func(o fake.Object) any { return fake.Object{"receipt": fake.Object{"number": o["id"]}} }))
	w.api.On("POST", func(_ fake.Request, next next) fake.Answer {
		if len(w.api.Paths()) > 0 {
			return fake.Failure(http.StatusConflict, "there is room for one")
		}
		return next()
	})
	w.fix()
	w.wantPass()
	w.wantLines(`thing.create.id: "receipt.number"`)
}

func TestExpandedReferenceIsItsID(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: "levels: {type: array, items: {type: integer}}"}).has(shows(func(o fake.Object) {
		levels, _ := o["levels"].([]any)
		for i, id := range levels {
			levels[i] = fake.Object{"id": id, "title": "a level"}
		}
	}))
	w.fix()
	w.wantPass()
	w.wantLines()
}

func TestRefusalIsFollowed(t *testing.T) {
	for name, c := range map[string]struct {
		properties, message string
		isBad               func(fake.Object) bool
	}{
		"to the end of a long name": {"old_run_retention_period: {type: string}", "A valid retention period is not set.",
			func(o fake.Object) bool { return o["name"] != nil && o["old_run_retention_period"] != "604800s" }},
		"into an object that is empty": {"target: {type: object, properties: {mute: {type: boolean}, web: {type: object, properties: {url: {type: string}}}}}", "the target is empty",
			func(o fake.Object) bool { return !strings.Contains(fake.Encode(o), `"url"`) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, kind{properties: c.properties}).has(refuses("POST", c.message, c.isBad))
			w.fix()
			w.want("the create", w.result("thing").Steps[0].Status, verify.Passed)
			w.wantText("the trace", strings.Join(w.trace, "\n"), "named addition")
			w.wantNoTrace()
		})
	}
}

func TestSearchGoesOnAfterADroppedConnection(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{}).has(on("PATCH", func(fake.Request, next) fake.Answer { panic(http.ErrAbortHandler) }))
	w.fix()
	w.wantPass()
	w.wantLines(`thing.update.method: "PUT"`)
}

func TestSearchLeavesFewObjectsThatNothingDeletes(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: "a: {type: string}, b: {type: string}, c: {type: string}, d: {type: string}, e: {type: string}, f: {type: string}, g: {type: string}",
		keys: keys{"delete": ""}}).has(answers("GET /things/", fake.Failure(http.StatusBadRequest, "no")))
	w.fix()
	if left := len(w.api.Paths()); left > 6 || left != len(w.report.Left) {
		t.Errorf("%d objects are left, and the report lists %v", left, w.report.Left)
	}
}
