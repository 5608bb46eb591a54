package verify_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/fake"
)

func TestTheIDOfAJobDeletesNoStranger(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{keys: keys{"list": ""}}).has(holds("/things/j1", `{"id": "j1", "name": "theirs"}`), answers("GET /things$", fake.Failure(http.StatusForbidden, "no")),
		wraps("POST", func(fake.Object) any { return fake.Object{"id": "j1"} }))
	w.fix()
	w.want("the stranger", fake.Encode(w.api.Get("/things/j1")), `{"id":"j1","name":"theirs"}`)
	w.want("it passes", w.report.OK(), false)
	w.wantText("the leftovers", fmt.Sprint(w.report.Left), "acme_thing")
}

func TestAMentionOfTheLabelIsNoName(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{}).has(func(api *fake.Server) {
		api.On("POST", func(r fake.Request, next next) fake.Answer {
			api.Put("/things/log", fake.Object{"id": "log", "name": "theirs", "note": "added " + text(r.Body["name"])})
			return next()
		})
	})
	w.fix()
	w.want("what the server holds", w.api.Paths(), []string{"/things/log"})
}

func TestNoOtherObjectLosesItsRole(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: "is_default: {type: boolean}"})
	w.fix()
	w.wantPass()
	w.want("a request has it", strings.Contains(fmt.Sprint(w.api.Requests(fake.Writes)), "is_default"), false)
}

func TestAListThatOnlyGrowsIsNotPinnedToOneValue(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: "members: {type: array, items: {type: string}}"}).has(stores(func(o, old fake.Object) {
		earlier, _ := old["members"].([]any)
		members, _ := o["members"].([]any)
		for _, member := range earlier {
			if len(members) > 0 && !slices.Contains(members, member) {
				members = append(members, member)
				o["members"] = members
			}
		}
	}))
	w.fix()
	w.wantLines(`thing.members.send: "create"`)
}

func TestTheIDOfAJobChangesNoStrangerWithoutAName(t *testing.T) {
	t.Parallel()
	const theirs = `{"id": "j1", "port": 22, "note": "theirs"}`
	w := worldOf(t, kind{required: "port", properties: "port: {type: integer}", keys: keys{"list": "", "schema": "{ignores: [name]}"}})
	w.has(holds("/things/j1", theirs), answers("GET /things$", fake.Failure(http.StatusForbidden, "no")), wraps("POST", func(fake.Object) any { return fake.Object{"id": "j1"} }))
	w.fix()
	w.wantHeld("/things/j1", theirs)
	w.want("the stranger is listed for removal", slices.Contains(w.report.Left, "acme_thing j1"), false)
	w.wantText("the leftovers", fmt.Sprint(w.report.Left), "acme_thing")
}

func TestAStrangersKeyIsNotTaken(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{required: "name, ref", properties: "ref: {type: string}"})
	w.has(holds("/things/old", `{"id": "old", "name": "theirs", "ref": "CRM-0042"}`), on("POST", func(r fake.Request, next next) fake.Answer {
		for _, held := range w.api.List("/things") {
			if held["ref"] == r.Body["ref"] {
				return w.api.Save("/things/"+text(held["id"]), fake.Patched(held, r.Body))
			}
		}
		return next()
	}), refuses("", "no", func(o fake.Object) bool { return !strings.HasPrefix(text(o["ref"]), "CRM-") }))
	w.fix()
	w.wantPass()
}

func TestAnObjectThatNoReadFindsIsListed(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{keys: keys{"list": "", "schema": "{ignores: [id], attributes: {aliases: {id: name}}}"}})
	w.has(answers("GET /things$", fake.Failure(http.StatusForbidden, "no")), answers("DELETE", fake.Answer{Status: http.StatusNoContent}), on("POST", func(r fake.Request, _ next) fake.Answer {
		w.api.Put("/things/account."+text(r.Body["name"]), r.Body)
		return fake.Success(fake.Object{"ok": true})
	}))
	w.fix()
	w.wantText("the leftovers", fmt.Sprint(w.report.Left), "acme_thing")
}

func TestObjectsThatWereOnlyPutAsideArePurged(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{paths: `"/things/{id}/purge": {parameters: *id, delete: *done}`, keys: keys{"schema": "{ignores: [id], attributes: {aliases: {id: name}}}"}})
	w.has(byName, on("POST|DELETE", func(r fake.Request, next next) fake.Answer {
		switch at, purges := strings.CutSuffix(r.Path, "/purge"); {
		case purges:
			w.api.Put("/trash"+at, nil)
			return fake.Answer{Status: http.StatusNoContent}
		case r.Method == http.MethodDelete:
			w.api.Put("/trash"+at, w.api.Get(at))
		case w.api.Get("/trash/things/"+text(r.Body["name"])) != nil:
			return fake.Failure(http.StatusConflict, "the name is taken")
		}
		return next()
	}))
	w.fix()
	w.wantPass()
}
