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
