package faults

import (
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func accepted(body object) answer { return answer{Status: http.StatusAccepted, Body: body} }

// serveImageTasks answers a create with the task job-for-ID, which has ended and names the object.
func serveImageTasks(s *server) {
	s.On("POST /images", func(_ request, next func() answer) answer {
		return accepted(object{"jobId": fmt.Sprint("job-for-", next().Body.(object)["id"])})
	})
	s.On("GET /jobs/", func(r request, _ func() answer) answer {
		return success(object{"phase": "done", "objectId": strings.TrimPrefix(r.Path, "/jobs/job-for-")})
	})
}

func createTaskAbandoned(l *lab) {
	const poll = "GET /jobs/job-for-1$"
	running := always(success(object{"phase": "running"}))
	expectResumed := func(l *lab, finish func(), lines ...string) {
		l.expectError(l.configure(resource("lab_image.a", append(lines, `name = "n"`)...)).attemptApply(), "job-for-1")
		l.expectState("lab_image.a tainted")

		finish()
		polls := len(l.api.Requests(poll))
		l.configure(resource("lab_image.a", `name = "n"`)).Apply()
		if len(l.api.Requests(poll)) == polls {
			l.t.Error("the second apply did not ask the task")
		}
		l.expectOnlyObject("/images", "lab_image.a")
	}
	l.part("timeout", func(l *lab) {
		serveImageTasks(l.api)
		expectResumed(l, l.api.On(poll, running), `timeouts { create = "2s" }`)
	})
	l.part("then an apply without a refresh", func(l *lab) {
		serveImageTasks(l.api)
		finish := l.api.On(poll, running)
		expectResumed(l, func() {
			l.expectError(l.attemptApply("-refresh=false"), "with a refresh")
			finish()
		}, `timeouts { create = "2s" }`)
	})
	l.part("Ctrl-C", func(l *lab) {
		serveImageTasks(l.api)
		finish := l.api.On(poll, running)
		l.api.On(poll, first(1, takes(func(object) { l.Interrupt() })))
		expectResumed(l, finish)
	})
}

func newIDAfter202(l *lab) {
	l.part("in the answer", func(l *lab) {
		expectNewIDFollowed(l, "export", func(moved object) object { return moved })
	})
	l.part("in the task", func(l *lab) {
		serveImageTasks(l.api)
		expectNewIDFollowed(l, "image", func(moved object) object { return object{"jobId": fmt.Sprint("job-for-", moved["id"])} })
	})
	l.part("in both", func(l *lab) {
		serveImageTasks(l.api)
		expectNewIDFollowed(l, "image", func(moved object) object {
			return object{"jobId": fmt.Sprint("job-for-", moved["id"]), "id": moved["id"]}
		})
	})
}

// expectNewIDFollowed has each update move the object to another id, and answer 202 with that body.
func expectNewIDFollowed(l *lab, kind string, body func(moved object) object) {
	address, collection := "lab_"+kind+".a", "/"+kind+"s"
	l.api.On("PATCH", func(r request, next func() answer) answer {
		id := path.Base(r.Path) + "-moved"
		moved := patched(next().Body.(object), object{"id": id})
		l.api.Put(r.Path, nil)
		l.api.Put(collection+"/"+id, moved)
		return accepted(body(moved))
	})
	l.limitTime(patiently)
	l.configure(resource(address, `name = "n"`, `text = "a"`)).Apply()

	took := l.api.timeFrom("PATCH")
	l.expectError(l.configure(resource(address, `name = "n"`, `text = "b"`)).attemptApply(), "1-moved")
	l.expectPrompt(took())
	l.expectOnlyObject(collection, address)

	l.Converge()
	l.expectOnlyObject(collection, address)
	l.expectHeld(collection+"/1-moved", `{"id": "1-moved", "name": "n", "text": "b"}`)
}

func patchSentTwice(l *lab) {
	// losesFirstAnswer carries out every call, while a gateway loses the answer to the first.
	losesFirstAnswer := func(s *server, pattern string, act func(body object)) {
		s.On(pattern, func(r request, _ func() answer) answer {
			act(r.Body)
			return done
		})
		s.On(pattern, first(1, afterActing(failure(http.StatusGatewayTimeout, "gateway timeout"))))
	}
	wallet := func(lines ...string) string { return resource("lab_wallet.a", append(lines, `name = "w"`)...) }

	l.part("action", func(l *lab) {
		acctest.NeedTerraform(l.t, "1.14")
		losesFirstAnswer(l.api, "PATCH", func(body object) { l.api.as("POST", "/credits", body) })
		l.configure("action \"lab_credit\" \"a\" {\nconfig {\nid = \"w1\"\namount = 10\n}\n}\n")
		l.expectError(l.attemptApply("-invoke=action.lab_credit.a"), "outcome is unknown")
		l.expectRequests("PATCH /wallets/w1/credit", 1)
		l.expectObjects("/credits/1")
	})
	// A read can show what became of these two, so the apply may succeed or fail.
	l.part("call with a body", func(l *lab) {
		l.use("calls")
		l.configure(wallet("grant = 5")).Apply()
		losesFirstAnswer(l.api, "PATCH .*/credit", func(body object) { l.api.Change("/wallets/1", encode(object{"grant": body["amount"]})) })
		l.configure(wallet("grant = 10")).attemptApply()
		l.expectRequests("PATCH", 1)
		l.expectState("lab_wallet.a")
	})
	l.part("call for each added member", func(l *lab) {
		l.use("calls")
		l.configure(wallet(`holders = ["ann"]`)).Apply()
		losesFirstAnswer(l.api, "PATCH .*/holders", func(body object) {
			l.api.Change("/wallets/1", encode(object{"holders": append(l.api.Get("/wallets/1")["holders"].([]any), body["holder"])}))
		})
		l.configure(wallet(`holders = ["ann", "bob"]`)).attemptApply()
		l.expectHeld("/wallets/1", `{"id": "1", "name": "w", "holders": ["ann", "bob"]}`)
		l.expectState("lab_wallet.a")
	})
}
