package faults

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// expectAdvice expects generate to say what the mapping lacked as it was first written, and to find no fault now.
func (l *lab) expectAdvice(words ...string) {
	l.part("released", func(l *lab) {
		l.use("released")
		acctest.Contains(l.t, l.generated().stderr, words...)
	})
	acctest.Lacks(l.t, l.generated().stderr, "warning")
}

func listOnlyRead(l *lab) {
	l.expectAdvice("warning: GET", "answers with a list", "as items")
	l.api.Change("/hooks/0", `{"id": "0", "name": "not ours"}`)
	l.api.On("GET /hooks$", wraps("hooks"))
	l.api.On("GET /hooks/", always(answer{Status: http.StatusMethodNotAllowed}))
	l.configure(noted("lab_hook.a", "one")).Apply()
	l.api.Change("/hooks/1", `{"note": "drift"}`)
	l.applies(noted("lab_hook.a", "one"), `PUT /hooks/1 {"name":"first","note":"one"}`)
	l.api.Put("/hooks/1", nil)
	l.applies(noted("lab_hook.a", "one"), `POST /hooks {"name":"first","note":"one"}`)
	l.Destroy()
	l.expectObjects("/hooks/0")
}

func membershipInList(l *lab) {
	l.expectAdvice("warning: GET", "answers with a list", "as items")
	l.api.Change("/crews/c/members/founder", `{"login": "founder"}`)
	l.api.On("GET", func(r request, _ func() answer) answer { return success(l.api.List(r.Path)) })
	l.api.On("PUT", func(r request, _ func() answer) answer {
		l.api.Put(r.Path, object{"login": path.Base(r.Path)})
		return done
	})
	member := resource("lab_crew_member.a", `crew = "c"`, `login = "ann"`)
	l.applies(member, "PUT /crews/c/members/ann")
	l.expectPlanned()
	l.api.Put("/crews/c/members/ann", nil)
	l.applies(member, "PUT /crews/c/members/ann")
	l.Destroy()
	l.expectObjects("/crews/c/members/founder")
}

func plainNameTaken(l *lab) {
	l.api.On("GET /nicknames", func(request, func() answer) answer { return success([]string{"theirs"}) })
	l.expectError(l.configure(resource("lab_nickname.a", `nickname_name = "theirs"`)).attemptApply(), "it exists already")
	l.expectRequests("POST", 0)
}

func nullWhenGone(l *lab) {
	l.expectAdvice("error", "absence.empty")
	l.api.On("GET /links/", func(r request, _ func() answer) answer { return success(l.api.Get(r.Path)) })
	l.configure(noted("lab_link.a", "one")).Converge()
	l.api.Put("/links/1", nil)
	l.Apply()
	l.expectObjects("/links/2")
}

func softDelete(l *lab) {
	const deleted = `{"deleted_at": "2020-01-02T03:04:05Z"}`
	l.api.On("GET", shows(func(shown object) { shown["deleted_at"] = l.api.Get(fmt.Sprint("/boards/", shown["id"]))["deleted_at"] }))
	l.api.On("DELETE", func(r request, _ func() answer) answer {
		l.api.Change(r.Path, deleted)
		return done
	})
	l.configure(noted("lab_board.a", "one")).Converge()
	l.api.Change("/boards/1", deleted)
	l.applies(noted("lab_board.a", "one"), `POST /boards {"name":"first","note":"one"}`)
	l.expectWrites(l.Destroy, "DELETE /boards/2")
}

func specLinks(l *lab) {
	l.api.On("POST", func(r request, _ func() answer) answer {
		return l.api.Save("/crates/h", patched(r.Body, object{"id": "1", "handle": "h"}))
	})
	l.configure(resource("lab_crate.a", `name = "one"`)).Converge()
	l.expectRequests("GET /crates/1", 0)
	l.expectState("lab_crate.a")
}

func association(l *lab) {
	l.part("in-the-parent", func(l *lab) {
		l.api.Change("/grants/theirs", `{"key": "theirs", "role": "owner"}`)
		l.api.On("GET /buckets/b$", func(request, func() answer) answer {
			return success(object{"id": "b", "grants": l.api.List("/grants")})
		})
		l.api.On("POST /grants/", func(r request, _ func() answer) answer {
			var grant object
			if r.Path == "/grants/add" {
				grant = object{"key": r.Body["keyId"], "role": r.Body["role"]}
			}
			l.api.Put(fmt.Sprint("/grants/", r.Body["keyId"]), grant)
			return done
		})
		grant := func(key string) string {
			return resource("lab_grant.a", `bucket_id = "b"`, `role = "reader"`, "key_id = "+key)
		}
		l.expectError(l.configure(grant(`"theirs"`)).attemptApply(), "exists already", "b/theirs")
		l.applies(grant(`"k"`), `POST /grants/add {"bucketId":"b","keyId":"k","role":"reader"}`)
		l.Reimport("lab_grant.a", "b/k")
		l.expectPlanned()
		l.expectWrites(l.Destroy, `POST /grants/remove {"bucketId":"b","keyId":"k"}`)
		l.expectObjects("/grants/theirs")
	})
	l.part("read-without-a-body", func(l *lab) {
		const at = "/users/u/stars/go"
		l.api.On("GET", noContent)
		l.api.On("PUT", func(r request, _ func() answer) answer {
			l.api.Put(r.Path, object{})
			return done
		})
		star := resource("lab_star.a", `user = "u"`, `topic = "go"`)
		l.applies(star, "PUT "+at)
		l.applies(star)
		l.api.Put(at, nil)
		l.applies(star, "PUT "+at)
		l.Destroy()
		l.expectObjects()
	})
}

func parentArray(l *lab) {
	l.part("ten-at-once", tenRulesAtOnce)
	l.part("another-client", func(l *lab) {
		rule := func(name string, port int) string {
			return resource("lab_rule.a", `firewall = "f"`, fmt.Sprintf("name = %q", name), fmt.Sprint("port = ", port))
		}
		l.api.Change("/firewalls/f", `{"id": "f"}`)
		l.api.usesETags()
		l.api.meanwhile(`{"rules": [{"name": "x"}]}`)
		l.expectError(l.configure(rule("x", 1)).attemptApply(), "exists already")
		l.expectState()

		l.api.meanwhile(`{"rules": [{"name": "x"}, {"name": "y"}]}`)
		l.configure(rule("a", 1)).Apply()
		l.expectHeld("/firewalls/f", `{"id": "f", "rules": [{"name": "x"}, {"name": "y"}, {"name": "a", "port": 1}]}`)
		l.api.meanwhile(`{"rules": [{"name": "y"}, {"name": "a", "port": 1}]}`)
		l.configure(rule("a", 2)).Apply()
		l.expectHeld("/firewalls/f", `{"id": "f", "rules": [{"name": "y"}, {"name": "a", "port": 2}]}`)
		l.api.meanwhile(`{"rules": [{"name": "a", "port": 2}, {"name": "z"}]}`)
		l.Destroy()
		l.expectHeld("/firewalls/f", `{"id": "f", "rules": [{"name": "z"}]}`)
	})
}

func tenRulesAtOnce(l *lab) {
	const theirs = `{"name":"theirs","port":1,"undeclared":true}`
	l.api.Change("/firewalls/f", `{"id": "f", "title": "kept", "rules": [`+theirs+`]}`)
	applyRules := func(count, firstPort int) {
		l.t.Helper()
		l.configure(resource("lab_rule.a", fmt.Sprint("count = ", count), `firewall = "f"`, `name = "r${count.index}"`, fmt.Sprint("port = count.index + ", firstPort))).Apply()
		var got, want []string
		for i := range count {
			want = append(want, fmt.Sprintf(`{"name":"r%d","port":%d}`, i, firstPort+i))
		}
		for _, rule := range l.api.Get("/firewalls/f")["rules"].([]any) {
			got = append(got, encode(rule))
		}
		slices.Sort(got)
		l.expectList("the rules", got, append(want, theirs))
	}
	applyRules(10, 100)
	reads := len(l.api.Requests("GET"))
	l.expectPlanned()
	l.expectRequests("GET", reads+1)
	applyRules(5, 200)
	l.Destroy()
	l.expectHeld("/firewalls/f", `{"id": "f", "title": "kept", "rules": [`+theirs+`]}`)
}

// placesOfIDs has a kind of object for each place. A task makes its object at the second poll.
func placesOfIDs(l *lab) {
	accepted := func(body any) answer { return answer{Status: http.StatusAccepted, Body: body} }
	answers := map[string]answer{
		"header":      {Status: http.StatusCreated, Header: http.Header{"X-Id": {"7"}}},
		"text":        {Status: http.StatusCreated, Body: fake.PlainText("7\n")},
		"url":         {Status: http.StatusCreated, Body: object{"self": l.api.URL + "/urls/7"}},
		"header-task": {Status: http.StatusAccepted, Header: http.Header{"X-Job": {"header-task"}}},
		"text-task":   accepted(fake.PlainText("text-task")),
		"url-task":    accepted(object{"job": l.api.URL + "/jobs/url-task"}),
		"link-task":   accepted(object{"id": "request-1", "ticket": "link-task"}),
		"bare-task":   located(http.StatusAccepted, "/progress/bare-task"),
	}
	var blocks, paths []string
	for kind, a := range answers {
		at := "/" + kind + "s/7"
		making := func(a answer) hook {
			return func(request, func() answer) answer {
				l.api.Change(at, `{"id": "7", "name": "n"}`)
				return a
			}
		}
		if a.Status == http.StatusAccepted {
			l.api.On("POST /"+kind+"s$", always(a))
		} else {
			l.api.On("POST /"+kind+"s$", making(a))
		}
		l.api.On("GET /jobs/"+kind+"$", making(success(object{"state": "done", "made": "7"})))
		l.api.On("GET /jobs/"+kind+"$", first(1, always(success(object{"state": "busy"}))))
		l.api.On("GET /progress/"+kind+"$", making(located(http.StatusSeeOther, at)))
		l.api.On("GET /progress/"+kind+"$", first(1, always(accepted(nil))))
		blocks, paths = append(blocks, resource("lab_"+strings.ReplaceAll(kind, "-", "_")+".a", `name = "n"`)), append(paths, at)
	}
	l.configure(blocks...).Converge()
	l.expectObjects(slices.Sorted(slices.Values(paths))...)
	for address := range l.State() {
		l.Expect(address, "id", "7")
	}
	l.expectRequests("POST", len(answers))
}

func listed(l *lab) {
	queues := resource("lab_queue.a", "count = 4", `name = "q${count.index}"`, `note = "ours"`)
	l.part("shared-fetch", func(l *lab) {
		l.configure(queues).Apply("-parallelism=1")
		lists, reads := len(l.api.Requests("GET /queues$")), len(l.api.Requests("GET /queues/"))
		l.expectPlanned()
		l.expectRequests("GET /queues$", lists+1)
		l.expectRequests("GET /queues/", reads+2) // until then, the list might not pay

		// The list lags behind 1, while 2 is gone and 3 has drifted.
		l.api.On("GET /queues$", func(request, func() answer) answer { return success(l.api.List("/queues")[1:]) })
		l.api.Put("/queues/2", nil)
		l.api.Change("/queues/3", `{"note": "drift"}`)
		l.ExpectPlan("1 to add, 1 to change, 0 to destroy")
		l.expectRequests("GET /queues$", lists+2)
	})
	l.part("absence-with-a-message", func(l *lab) {
		l.configure(noted("lab_queue.a", "one")).Apply()
		l.api.On("GET /queues$", always(success([]object{})))
		l.api.On("GET /queues/1", always(failure(http.StatusBadRequest, "the request is malformed")))
		l.expectError(l.attempt("plan"), "malformed")
		l.api.On("GET /queues/1", always(failure(http.StatusBadRequest, "There is no such queue: 1")))
		l.ExpectPlan("1 to add")
	})
	l.part("import-by-name", func(l *lab) {
		for id, name := range []string{"other", "first", "twin", "twin"} {
			l.api.Put(fmt.Sprint("/queues/", id), object{"id": fmt.Sprint(id), "name": name, "note": "one"})
		}
		importing := func(id string) *lab { return l.configure(noted("lab_queue.a", "one"), importBlock("lab_queue.a", id)) }
		l.expectError(importing("name=twin").attempt("plan"), "twin", "2, 3")
		l.expectError(importing("name=missing").attempt("plan"), "missing")
		importing("name=first").Apply()
		l.Expect("lab_queue.a", "id", "1")
		l.expectRequests(writes, 0)
	})
}
