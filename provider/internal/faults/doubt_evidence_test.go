package faults

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func archiveThenPurge(l *lab) {
	l.part("both calls at once", func(l *lab) {
		l.api.On("POST", func(r request, _ func() answer) answer {
			if len(l.api.Paths()) > 0 {
				return failure(http.StatusConflict, "a note of that name exists, perhaps in the archive")
			}
			return l.api.Save("/notes/a", r.Body)
		})
		l.api.On("DELETE /notes/a", func(r request, next func() answer) answer {
			l.api.Put("/archive/a", l.api.Get(r.Path))
			next()
			return answer{Status: http.StatusAccepted}
		})
		l.limitTime(patiently)
		l.configure(resource("lab_note.a", `name = "a"`)).Apply()

		took := l.api.timeFrom("DELETE /notes/a")
		l.expectWrites(l.Destroy, "DELETE /notes/a", "DELETE /archive/a")
		l.expectPrompt(took())
		l.expectObjects()
		l.expectState()

		l.expectNoError(l.attemptApply())
		l.expectObjects("/notes/a")
	})
}

// timeFrom measures from the first request that matches to the latest of any kind, which leaves out the CLI's own time.
func (s *server) timeFrom(pattern string) (took func() time.Duration) {
	var began, latest time.Time
	s.On(pattern, first(1, takes(func(object) { began = time.Now() })))
	s.On("", func(_ request, next func() answer) answer {
		defer func() { latest = time.Now() }()
		return next()
	})
	return func() time.Duration {
		s.Turn.Lock()
		defer s.Turn.Unlock()
		return latest.Sub(began)
	}
}

func (l *lab) expectPrompt(took time.Duration) {
	l.t.Helper()
	if took > 15*time.Second {
		l.t.Errorf("the provider went on for %v, though it had nothing to wait for", took.Round(time.Second))
	}
}

// servePasses reads by a filter on the label, deletes by the secret, and never answers 404.
func servePasses(s *server) {
	s.On("POST", func(r request, _ func() answer) answer {
		a := located(http.StatusCreated, "passes")
		a.Body = s.Save("/passes/secret-1", patched(r.Body, object{"secret": "secret-1"})).Body
		return a
	})
	s.On("GET", func(r request, _ func() answer) answer {
		return success(object{"passes": slices.DeleteFunc(s.List("/passes"), func(pass object) bool {
			return r.Path != "/passes" && pass["passLabel"] != path.Base(r.Path)
		})})
	})
	s.On("DELETE", afterActing(success(nil)))
}

func bareLocationNamesCollection(l *lab) {
	l.part("create and destroy", func(l *lab) {
		servePasses(l.api)
		l.limitTime(briefly)
		output := l.configure(resource("lab_pass.a", `pass_label = "a"`)).attemptApply()
		output += l.attemptDestroy()

		l.expectRequests("POST", 1)
		l.expectRequests("/passes/passes", 0)
		namesCall := func(text string) bool { return strings.Contains(text, "/passes") }
		if l.api.Get("/passes/secret-1") != nil && !slices.ContainsFunc(diagnostics(output, "Error"), namesCall) {
			l.t.Errorf("the pass is still valid, and no error names a call to /passes in:\n%s", output)
		}
	})
}

func failedDeleteForgotten(l *lab) {
	expectKept := func(l *lab, address, at string) {
		l.configure(resource(address, `name = "n"`, `timeouts { delete = "3s" }`)).Apply()
		l.expectError(l.attemptDestroy())
		l.lastRequest("DELETE " + at) // fails if the error came before any delete
		l.expectObjects(at)
		l.expectState(address)
	}
	l.part("task says Failed", func(l *lab) {
		l.api.On("DELETE", always(located(http.StatusAccepted, "/operations/1")))
		l.reply("GET /operations/1", `{"status": "Failed", "error": {"message": "in use"}}`)
		expectKept(l, "lab_export.a", "/exports/1")
	})
	l.part("200 says no success", func(l *lab) {
		l.reply("DELETE", `{"success": false, "errors": [{"message": "in use"}]}`)
		expectKept(l, "lab_note.a", "/notes/1")
	})
}

func incompleteList(l *lab) {
	l.part("array shifts once", arrayShiftsOnce)
	l.part("array keeps shifting", arrayKeepsShifting)
	l.part("shift hides a namesake", shiftHidesNamesake)
	l.part("own delete hides a namesake", ownDeleteHidesNamesake)
	l.part("shift hides an unreadable object", shiftHidesUnreadable)
	l.part("data source shifts once", dataSourceShiftsOnce)
	l.part("data source ends early", dataSourceEndsEarly)
	l.part("element lies past an early end", elementPastEarlyEnd)
}

// laterPages limits a hook to the pages from that offset on.
func laterPages(offset int, h hook) hook {
	return func(r request, next func() answer) answer {
		if offsetOf(r) >= offset {
			return h(r, next)
		}
		return next()
	}
}

// shiftsOnce has another client delete the first object between two pages, so that the fourth is on neither.
func (s *server) shiftsOnce(collection string) {
	s.On("GET "+collection+"$", laterPages(1, first(1, takes(func(object) { s.Put(collection+"/1", nil) }))))
}

// endsAfterSix leaves the later pages empty, and their total as it is.
func (s *server) endsAfterSix(collection string) {
	s.On("GET "+collection+"$", laterPages(6, shows(func(page object) { page["items"] = []any{} })))
}

// records is the body of a PUT with these names.
func records(names string) string {
	var items []object
	for name := range strings.FieldsSeq(names) {
		items = append(items, object{"name": name})
	}
	return encode(object{"items": items})
}

// serveRecords has an array of six, which is read in pages of three and written whole.
func serveRecords(l *lab) *lab {
	l.api.Change("/records", records("r0 r1 r2 r3 r4 r5"))
	l.api.On("GET /records", func(r request, _ func() answer) answer {
		all := l.api.Get("/records")["items"].([]any)
		return success(object{"items": pageOf(all, r, 3), "total": len(all)})
	})
	l.api.On("PUT", noContent)
	return l.configure(resource("lab_record.a", `name = "ours"`))
}

func arrayShiftsOnce(l *lab) {
	serveRecords(l)
	// The first reading looks for the name. The second is the one that the write is made of.
	l.api.On("GET", laterPages(1, takes(func(object) {
		if l.api.readings("/records") == 2 {
			l.api.Change("/records", records("r1 r2 r3 r4 r5"))
		}
	})))
	l.Apply()
	l.expectHeld("/records", records("r1 r2 r3 r4 r5 ours"))
	l.expectState("lab_record.a")
}

func arrayKeepsShifting(l *lab) {
	serveRecords(l)
	off := l.api.On("GET", func(r request, next func() answer) answer {
		l.api.Change("/records", records("r0 r1 r2 r3 r4 r5"))
		if offsetOf(r) > 0 {
			l.api.Change("/records", records("r1 r2 r3 r4 r5"))
		}
		return next()
	})
	l.api.On("PUT", takes(func(object) { off() }))
	l.limitTime(briefly)
	l.expectError(l.attemptApply(), "total")
	l.expectRequests(writes, 0)
	l.expectState()
}

func elementPastEarlyEnd(l *lab) {
	serveRecords(l).Apply()
	l.api.endsAfterSix("/records")
	l.limitTime(briefly)
	output := l.attempt("plan")
	l.expectError(output, "total")
	acctest.Lacks(l.t, output, "will be created")
}

// expectTeamRefused applies a team whose namesake is the first of the second page.
func expectTeamRefused(l *lab) {
	l.api.overwritesNamesakes("/teams")
	l.expectError(l.configure(resource("lab_team.a", `name = "n"`, `text = "ours"`)).attemptApply(), "terraform import")
	l.expectHeld("/teams/4", `{"id": "4", "name": "n", "text": "theirs"}`)
	l.expectObjects("/teams/2", "/teams/3", "/teams/4")
	l.expectState()
}

func shiftHidesNamesake(l *lab) {
	l.api.plant("/teams", "a", "b", "c", "n")
	l.api.servePages("/teams", 3)
	l.api.shiftsOnce("/teams")
	expectTeamRefused(l)
}

func ownDeleteHidesNamesake(l *lab) {
	l.api.servePages("/teams", 3)
	l.configure(resource("lab_team.old", `name = "a"`)).Apply()
	l.api.plant("/teams", "b", "c", "n")

	// The delete falls between the pages, unless the provider keeps the two apart.
	earlier := l.api.readings("/teams")
	l.api.On("DELETE", takes(func(object) {
		l.api.pause(2*time.Second, func() bool { return l.api.readings("/teams") > earlier })
	}))
	l.api.On("GET /teams$", laterPages(1, first(1, takes(func(object) {
		l.api.pause(2*time.Second, func() bool { return l.api.Get("/teams/1") == nil })
	}))))
	expectTeamRefused(l)
}

func shiftHidesUnreadable(l *lab) {
	l.api.plant("/guardeds", "a", "b", "c")
	l.api.servePages("/guardeds", 3)
	l.configure(resource("lab_guarded.a", `name = "ours"`)).Apply()

	l.api.On("GET /guardeds/4", always(failure(http.StatusForbidden, "denied")))
	l.api.shiftsOnce("/guardeds")
	l.expectError(l.attemptApply(), "403")
	l.expectObjects("/guardeds/2", "/guardeds/3", "/guardeds/4")
	l.expectState("lab_guarded.a")
	l.Expect("lab_guarded.a", "id", "4")
}

func dataSourceShiftsOnce(l *lab) {
	l.api.plant("/users", "a", "b", "c", "d", "e")
	l.api.servePages("/users", 3)
	l.api.shiftsOnce("/users")
	l.expectValue(`join(" ", data.lab_users.a.items[*].name)`, "b c d e", dataSource("lab_users"))
}

func dataSourceEndsEarly(l *lab) {
	l.api.plant("/users", strings.Fields("a b c d e f g h i")...)
	l.api.servePages("/users", 3)
	l.api.endsAfterSix("/users")
	l.limitTime(briefly)
	l.expectError(l.configure(dataSource("lab_users")).attemptApply(), "total")
	l.expectState()
	if readings := l.api.readings("/users"); readings < 2 {
		l.t.Errorf("the list was read %d times, want it read again", readings)
	}
}

const (
	// theirProject is a parent with a value of its own, and an element of someone else's in each array.
	theirProject = `{"title": "t", "rules": [{"port": 22}], "hooks": [{"name": "theirs"}]}`
	noSuccess    = `{"success": false, "errors": [{"code": 10000, "message": "backend unavailable"}]}`
)

func projectRule(name string, port int, lines ...string) string {
	return resource("lab_rule."+name, append(lines, `project = "p"`, fmt.Sprint("port = ", port))...)
}

// expectNoWrite applies while reads give that answer. A write mends them, so a provider that writes gets no error by luck.
func (l *lab) expectNoWrite(reads answer, flags ...string) {
	l.t.Helper()
	off := l.api.On("GET", always(reads))
	l.api.On(writes, takes(func(object) { off() }))
	l.limitTime(briefly)
	l.expectError(l.expectWrites(func() string { return l.attemptApply(flags...) }))
}

func readWithoutTheObject(l *lab) {
	for name, reads := range map[string]answer{
		"200 with errors":       success(decode(noSuccess)),
		"200 of another object": success(object{"uptime": 7}),
		"200 without a body":    success(nil),
		"202":                   failure(http.StatusAccepted, "being computed, try again"),
		"204":                   done,
	} {
		l.part("new element after "+name, func(l *lab) {
			l.api.Change("/projects/p", theirProject)
			l.configure(projectRule("a", 80)).Run("plan", "-out=plan")
			l.expectNoWrite(reads, "plan")
			l.expectState()
			l.expectHeld("/projects/p", theirProject)
		})
	}
	l.part("refresh of an element", func(l *lab) {
		l.api.Change("/projects/p", theirProject)
		l.configure(projectRule("a", 80)).Apply()
		l.expectNoWrite(success(decode(noSuccess)), "-refresh-only")
		l.expectState("lab_rule.a")
	})
	l.part("full update", func(l *lab) {
		l.configure(account("a")).Apply()
		l.api.Change("/accounts/1", `{"webhook": "https://host/x"}`)
		l.configure(account("b")).Run("plan", "-out=plan")
		l.expectNoWrite(success(decode(noSuccess)), "plan")
		l.expectHeld("/accounts/1", `{"id": "1", "name": "n", "text": "a", "webhook": "https://host/x"}`)
		l.expectState("lab_account.a")
		l.Expect("lab_account.a", "text", "a")
	})
}
