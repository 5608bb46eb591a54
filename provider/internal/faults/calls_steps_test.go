package faults

import (
	"fmt"
	"net/http"
	"path"
	"slices"
)

func resizeReplaces(l *lab) {
	l.api.On("POST /drives/1/resize", func(r request, _ func() answer) answer {
		l.api.Change("/drives/1", r.Text)
		return answer{Status: http.StatusAccepted}
	})
	l.configure(resource("lab_drive.a", `name = "one"`, "size = 10")).Apply()
	l.applies(resource("lab_drive.a", `name = "one"`, "size = 20"), `POST /drives/1/resize {"size":20}`)
	l.applies(resource("lab_drive.a", `name = "two"`, "size = 20"), `PATCH /drives/1 {"name":"two"}`)
	l.expectHeld("/drives/1", `{"id": "1", "name": "two", "size": 20}`)
}

// servesVolume resizes in a task, during which the volume takes no write. It does not delete one that is attached.
func servesVolume(s *server) {
	const at = "/volumes/1"
	var resize object
	s.On("PUT .*/backup-policy", func(r request, _ func() answer) answer { return s.Save(r.Path, r.Body) })
	s.On("POST .*/actions", func(r request, _ func() answer) answer {
		resize = object{"size": r.Body["sizeGb"]}
		s.On("GET /actions/a", first(1, always(success(object{"state": "busy"}))))
		return answer{Status: http.StatusAccepted, Body: object{"actionId": "a"}}
	})
	s.On("GET /actions/a", func(request, func() answer) answer {
		s.Change(at, encode(resize))
		resize = nil
		return success(object{"state": "done"})
	})
	s.On("/tags/", func(r request, _ func() answer) answer {
		tags, _ := s.Get(at)["tags"].([]any)
		tags = slices.DeleteFunc(tags, func(tag any) bool { return tag == path.Base(r.Path) })
		if r.Method == http.MethodPut {
			tags = append(tags, path.Base(r.Path))
		}
		s.Change(at, encode(object{"tags": tags}))
		return done
	})
	s.On("POST .*/detach", func(request, func() answer) answer {
		s.Change(at, `{"serverId": null}`)
		return done
	})
	s.On(writes, func(r request, next func() answer) answer {
		if resize != nil || r.Line() == "DELETE "+at && s.Get(at)["serverId"] != nil {
			return failure(http.StatusConflict, "the volume is in use")
		}
		return next()
	})
}

func volume(l *lab) {
	const resize = `POST /volumes/1/actions {"sizeGb":20,"type":"resize"}`
	small := resource("lab_volume.a", `name = "one"`, "size = 10", `tags = ["a", "b"]`, `backup_policy = { schedule = "daily", keep = 1 }`)
	large := resource("lab_volume.a", `name = "two"`, "size = 20", `tags = ["b", "c"]`, `backup_policy = { schedule = "daily", keep = 2 }`)
	l.part("life", func(l *lab) {
		servesVolume(l.api)
		l.applies(small, `POST /volumes {"name":"one","size":10}`, `PUT /volumes/1/backup-policy {"keep":1,"schedule":"daily"}`,
			"PUT /volumes/1/tags/a", "PUT /volumes/1/tags/b")
		l.applies(large, `PATCH /volumes/1 {"name":"two"}`, `PUT /volumes/1/backup-policy {"keep":2,"schedule":"daily"}`, resize,
			"PUT /volumes/1/tags/c", "DELETE /volumes/1/tags/a")
		l.expectHeld("/volumes/1", `{"id": "1", "name": "two", "size": 20, "tags": ["b", "c"]}`)

		l.api.Put("/volumes/1/backup-policy", nil)
		l.api.Change("/volumes/1", `{"tags": ["c", "stray"]}`)
		l.applies(large, `PUT /volumes/1/backup-policy {"keep":2,"schedule":"daily"}`, "PUT /volumes/1/tags/b", "DELETE /volumes/1/tags/stray")
		l.Reimport("lab_volume.a", "1")
		l.applies(large)
		l.applies(resource("lab_volume.a", `name = "two"`, "size = 20", `backup_policy = { schedule = "daily", keep = 2 }`, "tags = []"),
			"DELETE /volumes/1/tags/b", "DELETE /volumes/1/tags/c")

		l.api.Change("/volumes/1", `{"serverId": "s"}`)
		l.expectWrites(func() string { return l.Apply("-destroy", "-refresh=false") }, "POST /volumes/1/detach", "DELETE /volumes/1")
	})
	l.part("arguments-removed", func(l *lab) {
		servesVolume(l.api)
		l.configure(small).Apply()
		l.applies(resource("lab_volume.a", `name = "one"`, "size = 10", `backup_policy = { schedule = "daily" }`),
			`PUT /volumes/1/backup-policy {"schedule":"daily"}`, "DELETE /volumes/1/tags/a", "DELETE /volumes/1/tags/b")
		// No call can remove the policy.
		l.expectError(l.expectWrites(func() string {
			return l.configure(resource("lab_volume.a", `name = "one"`, "size = 10")).attemptApply()
		}), "backup_policy")
		l.expectPlanned("lab_volume.a")
	})
	l.part("third-call-fails", func(l *lab) {
		servesVolume(l.api)
		l.configure(small).Apply()
		off := l.api.On("POST .*/actions", always(answer{Status: http.StatusAccepted, Body: object{"actionId": "bad"}}))
		l.api.On("GET /actions/bad", always(success(object{"state": "error", "reason": "no room"})))
		l.expectError(l.configure(large).attemptApply(), "no room")
		for at, want := range map[string]string{"name": "two", "backup_policy.keep": "2", "size": "10", "tags.0": "a"} {
			l.Expect("lab_volume.a", at, want)
		}
		off()
		l.expectWrites(func() string { return l.Apply("-refresh=false") }, resize, "PUT /volumes/1/tags/c", "DELETE /volumes/1/tags/a")
		l.expectWrites(l.Destroy, "DELETE /volumes/1")
	})
}

// servesMachine takes each action only in the state that suits it. A start or a stop lasts for one read.
func servesMachine(s *server) {
	const at = "/machines/1"
	s.On("POST /machines$", fills(`{"state": "starting", "locked": false}`))
	s.On("GET "+at, func(_ request, next func() answer) answer {
		a := next()
		if settled := map[any]string{"starting": "running", "stopping": "stopped"}[s.Get(at)["state"]]; settled != "" {
			s.Change(at, encode(object{"state": settled}))
		}
		return a
	})
	s.On("DELETE "+at+"$", func(_ request, next func() answer) answer {
		if s.Get(at)["state"] != "stopped" {
			return failure(http.StatusConflict, "stop it first")
		}
		return next()
	})
	s.On("/lock", func(r request, _ func() answer) answer {
		s.Change(at, encode(object{"locked": r.Method == http.MethodPut}))
		return done
	})
	s.On("/actions", func(r request, _ func() answer) answer {
		asked := fmt.Sprint(r.Body["type"], " while ", s.Get(at)["state"])
		effect, suits := map[string]object{
			"start while stopped":  {"state": "starting"},
			"stop while running":   {"state": "stopping"},
			"resize while stopped": {"size": r.Body["size"]},
		}[asked]
		if !suits {
			return failure(http.StatusConflict, "cannot "+asked)
		}
		s.Change(at, encode(effect))
		return done
	})
}

func power(l *lab) {
	const start, stop = `POST /machines/1/actions {"type":"start"}`, `POST /machines/1/actions {"type":"stop"}`
	resize := func(size int) string {
		return fmt.Sprintf(`POST /machines/1/actions {"size":%d,"type":"resize"}`, size)
	}
	machine := func(size int, lines ...string) string {
		return resource("lab_machine.a", append(lines, fmt.Sprint("size = ", size))...)
	}
	const running, stopped = `state = "running"`, `state = "stopped"`
	l.part("states", func(l *lab) {
		servesMachine(l.api)
		l.applies(machine(1, stopped), `POST /machines {"size":1}`, stop)
		l.applies(machine(2, stopped), resize(2))
		l.applies(machine(3, running), resize(3), start)
		l.applies(machine(4, running), stop, resize(4), start)
		l.applies(machine(5, stopped), stop, resize(5))
		l.applies(machine(5, running), start)
		l.expectHeld("/machines/1", `{"id": "1", "size": 5, "state": "running", "locked": false}`)
	})
	l.part("status-lags", func(l *lab) {
		servesMachine(l.api)
		l.configure(machine(1)).Apply()
		// A machine counts as running until its guest has shut down, which takes two reads.
		l.api.On("/actions", when(func(body object) bool { return body["type"] != "resize" }, func(_ request, next func() answer) answer {
			l.api.On("GET", first(1, func(_ request, read func() answer) answer { next(); return read() }))
			l.api.On("GET", first(2, always(success(l.api.Get("/machines/1")))))
			return answer{Status: http.StatusAccepted}
		}))
		l.applies(machine(2), stop, resize(2), start)
		l.expectHeld("/machines/1", `{"id": "1", "size": 2, "state": "running", "locked": false}`)
		l.expectWrites(l.Destroy, stop, "DELETE /machines/1")
		l.expectObjects()
	})
	l.part("flag", func(l *lab) {
		servesMachine(l.api)
		l.applies(machine(1, "locked = true", running), `POST /machines {"size":1}`, "PUT /machines/1/lock")
		l.applies(machine(1, "locked = false", running), "DELETE /machines/1/lock")
		l.api.Change("/machines/1", `{"locked": true}`)
		l.applies(machine(1, "locked = false", running), "DELETE /machines/1/lock")
	})
	failsAt := func(l *lab, action, state string) {
		servesMachine(l.api)
		l.configure(machine(1, state)).Apply()
		isAction := func(body object) bool { return body["type"] == action }
		l.api.On("/actions", when(isAction, first(1, always(failure(http.StatusForbidden, "over quota")))))
		l.expectError(l.configure(machine(2, state)).attemptApply(), "over quota")
		l.Expect("lab_machine.a", "state", "stopped")
	}
	finishes := func(l *lab, rest ...string) {
		l.expectWrites(func() string { return l.Apply() }, rest...)
		l.expectHeld("/machines/1", `{"id": "1", "size": 2, "state": "running", "locked": false}`)
		l.Expect("lab_machine.a", "state", "running")
		l.expectPlanned()
	}
	l.part("resize-fails", func(l *lab) {
		failsAt(l, "resize", running)
		finishes(l, resize(2), start)
	})
	l.part("resize-fails-with-state-unset", func(l *lab) {
		failsAt(l, "resize", "")
		finishes(l, resize(2), start)
	})
	l.part("start-fails-with-state-unset", func(l *lab) {
		failsAt(l, "start", "")
		finishes(l, start)
	})
	l.part("someone-else-starts-it", func(l *lab) {
		failsAt(l, "start", "")
		l.api.Change("/machines/1", `{"state": "running"}`)
		finishes(l, start)
	})
	l.part("it-is-to-stay-stopped", func(l *lab) {
		failsAt(l, "resize", "")
		l.expectWrites(func() string { return l.configure(machine(2, stopped)).Apply() }, resize(2))
		l.applies(machine(2, stopped))
	})
}

// servesSite takes no write until its health, which has a read of its own, has been asked for twice.
func servesSite(s *server) {
	polls := 0
	s.On("POST /sites/", func(r request, _ func() answer) answer {
		at := path.Dir(r.Path)
		domains, _ := s.Get(at)["domains"].([]any)
		if polls < 2 {
			return failure(http.StatusForbidden, "the site is not up")
		}
		s.Change(at, encode(map[string]object{
			"quota": r.Body, "domains": {"domains": append(domains, r.Body["domain"])}, "publish": {"public": true},
		}[path.Base(r.Path)]))
		return done
	})
	s.On("GET .*/health", func(request, func() answer) answer {
		polls++
		if polls < 2 {
			return success(object{"phase": "booting"})
		}
		return success(object{"phase": "up"})
	})
}

func afterCreate(l *lab) {
	site := resource("lab_site.a", `name = "n"`, "limit = 5", `domains = ["a", "b"]`)
	l.part("unset", func(l *lab) {
		servesSite(l.api)
		l.applies(resource("lab_site.a", `name = "n"`), `POST /sites {"name":"n"}`, "POST /sites/1/publish")
		l.Expect("lab_site.a", "health.phase", "up")
	})
	l.part("one-fails", func(l *lab) {
		servesSite(l.api)
		off := l.api.On("/domains", always(failure(http.StatusForbidden, "not your domain")))
		l.expectError(l.configure(site).attemptApply(), "not your domain")
		l.expectState("lab_site.a tainted")
		off()
		l.applies(site, "DELETE /sites/1", `POST /sites {"name":"n"}`, `POST /sites/2/quota {"limit":5}`,
			`POST /sites/2/domains {"domain":"a"}`, `POST /sites/2/domains {"domain":"b"}`, "POST /sites/2/publish")
		l.expectObjects("/sites/2")
		l.expectPlanned()
	})
}
