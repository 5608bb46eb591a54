package faults

import (
	"fmt"
	"net/http"
	"path"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const createFirst = `lifecycle { create_before_destroy = true }`

func acceptedLocation(l *lab) {
	l.api.Change("/jobs/j77", `{"id": "j77", "status": "running"}`)
	l.api.On("POST", afterActing(located(http.StatusAccepted, "/jobs/j77")))

	output := l.configure(resource("lab_crate.a", `name = "one"`, `timeouts { create = "3s" }`)).attemptApply()
	l.expectRequests("/crates/j77", 0)
	l.expectObjects("/crates/1", "/jobs/j77")
	l.expectState()
	l.expectError(output, "import")
}

func taskIDTaken(l *lab) {
	const theirs = `{"id": "1", "name": "somebody else's", "note": "keep"}`
	l.api.Change("/clusters/1", theirs)
	l.api.Change("/operations/1", `{"id": "1", "status": "succeeded", "resourceId": "2"}`)
	l.api.On(writes, afterActing(located(http.StatusAccepted, l.api.URL+"/operations/1")))

	l.expectError(l.configure(resource("lab_cluster.a", `name = "first"`, `note = "one"`)).attemptApply(), "import")
	l.expectState()
	l.Destroy()
	l.expectHeld("/clusters/1", theirs)
	l.expectRequests(writes, 1)
}

func cbdDeletesNewObject(l *lab) {
	l.part("singleton", func(l *lab) {
		l.configure(resource("lab_banner.a", `name = "n"`, createFirst)).Apply()
		l.Apply("-replace=lab_banner.a")
		l.expectHeld("/banner", `{"name": "n"}`)
		l.expectState("lab_banner.a")
		l.Destroy()
		l.expectObjects()
	})
	l.part("chosen name", func(l *lab) {
		l.api.On("POST /slots", func(r request, _ func() answer) answer {
			return l.api.Save(fmt.Sprint("/slots/", r.Body["name"]), r.Body)
		})
		l.configure(resource("lab_slot.a", `name = "n"`, `zone = "a"`, createFirst)).Apply()
		output := l.configure(resource("lab_slot.a", `name = "n"`, `zone = "b"`, createFirst)).attemptApply()
		l.expectHeld("/slots/n", `{"name": "n", "zone": "a"}`)
		l.expectState("lab_slot.a")
		l.expectError(output, "exists")
	})
}

func deposedDeletesAdopted(l *lab) {
	l.api.On("GET /vaults$", wraps("items"))
	vault := resource("lab_vault.a", `name = "n"`, `adopt_existing_on_create = true`, createFirst)
	l.configure(vault, resource("lab_pad.b", `name = "n"`, `note = lab_vault.a.id`, `size = 1`)).Apply()

	mend := l.api.On("PATCH /pads/", always(failure(http.StatusInternalServerError, "broken")))
	l.configure(vault, resource("lab_pad.b", `name = "n"`, `note = lab_vault.a.id`, `size = 2`))
	l.expectError(l.attemptApply("-replace=lab_vault.a"), "500")
	l.expectState("lab_pad.b", "lab_vault.a", "lab_vault.a")

	mend()
	l.Apply()
	l.expectRequests("DELETE", 0)
	l.expectState("lab_pad.b", "lab_vault.a")
	l.expectObjects("/pads/1", "/vaults/1")
	l.Destroy()
	l.expectObjects()
}

// importTree leaves the grove's id in state and its name in the configuration, so a plan has to look it up.
func importTree(l *lab) {
	l.api.Change("/groves/g1", `{"id": "g1", "name": "north"}`)
	l.api.Change("/trees/t1", `{"id": "t1", "grove": "g1"}`)
	l.configure(resource("lab_tree.a", `grove = "north"`)).Run("import", "lab_tree.a", "t1")
}

func failedLookupDestroys(l *lab) {
	importTree(l)
	l.api.On("GET /groves$", always(failure(http.StatusInternalServerError, "broken")))
	l.expectError(l.attemptApply(), "500")
	l.expectRequests(writes, 0)
	l.expectState("lab_tree.a")
}

func planLookupHasNoDeadline(l *lab) {
	importTree(l)
	// The server relents after the limit, so a plan that ignores the limit succeeds and does not hang.
	l.api.On("GET /groves$", first(6, always(retryAfter(http.StatusTooManyRequests, "1"))))
	l.Env = append(l.Env, "LAB_TERRAFORM_TIMEOUT=3s")
	l.expectError(l.attempt("plan"), "timed out")
}

func importExtraLabelReplaces(l *lab) {
	l.api.Change("/pins/7", `{"id": "7", "labels": {"team": "a", "system.origin": "x"}}`)
	output := l.configure(importBlock("lab_pin.a", "7"), resource("lab_pin.a", `labels = { team = "a" }`)).Converge()
	l.expectRequests(writes, 0)
	acctest.Contains(l.t, output, "1 imported, 0 added, 0 changed, 0 destroyed")
}

// serveJobs makes a POST overwrite the job of the same name and team, and finds a job by its name.
func serveJobs(api *server) {
	api.On("POST /jobs", func(r request, next func() answer) answer {
		for _, job := range api.List("/jobs") {
			if job["name"] == r.Body["name"] && job["team"] == r.Body["team"] {
				return api.Save(fmt.Sprint("/jobs/", job["id"]), patched(job, r.Body))
			}
		}
		return next()
	})
	api.On("GET /jobs/by-name/", func(r request, next func() answer) answer {
		for _, job := range api.List("/jobs") {
			if job["name"] == path.Base(r.Path) {
				return success(job)
			}
		}
		return next()
	})
}

func postCreateOverwrites(l *lab) {
	job := resource("lab_job.a", `name = "shared"`, `team = "red"`, `note = "first"`)
	namesake := resource("lab_job.b", `name = "shared"`, `team = "red"`, `note = "second"`, `depends_on = [lab_job.a]`)
	expectRefusal := func(l *lab, other string) {
		serveJobs(l.api)
		l.configure(job).Apply()
		l.expectError(l.configure(job, namesake, other).attemptApply(), "import")
		l.expectHeld("/jobs/1", `{"id": "1", "name": "shared", "team": "red", "note": "first"}`)
		l.expectObjects("/jobs/1", "/jobs/2")
		l.expectState("lab_job.a", "lab_job.other")
	}
	l.part("no lookup", func(l *lab) {
		serveJobs(l.api)
		l.expectError(l.configure(job, namesake).attemptApply(), "lookup")
		l.expectState("lab_job.a")
		l.expectObjects("/jobs/1")
	})
	l.part("unique within a team", func(l *lab) {
		l.use("within")
		expectRefusal(l, resource("lab_job.other", `name = "shared"`, `team = "blue"`))
	})
	l.part("read by name", func(l *lab) {
		l.use("read")
		expectRefusal(l, resource("lab_job.other", `name = "free"`, `team = "red"`))
	})
}

func postUpsert(l *lab) {
	expectRefusal := func(l *lab) {
		l.api.Change("/rules/taken", `{"text": "theirs"}`)
		l.api.On("POST", noContent)
		l.api.On("GET /rules$", func(request, func() answer) answer {
			names := []string{}
			for _, at := range l.api.Paths() {
				names = append(names, path.Base(at))
			}
			return success(object{"names": names})
		})
		l.configure(resource("lab_rule.taken", `name = "taken"`, `text = "mine"`), resource("lab_rule.free", `name = "free"`, `text = "mine"`))
		l.expectError(l.attemptApply(), "import", "taken")
		l.expectState("lab_rule.free")
		l.Destroy()
		l.expectObjects("/rules/taken")
		l.expectHeld("/rules/taken", `{"text": "theirs"}`)
	}
	l.part("list of names", expectRefusal)
	l.part("no lookup", func(l *lab) {
		l.use("bare")
		expectRefusal(l)
	})
}

func requiredDefaultReplaces(l *lab) {
	kiln := resource("lab_kiln.a", `heat = 1`)
	l.configure(kiln).Apply()
	l.use("next")
	l.configure(kiln).expectPlanned()

	// The API may also start to report a value of its own for the objects that it had.
	l.api.Change("/kilns/1", `{"fuel": "coal"}`)
	l.configure(kiln, resource("lab_kiln.b", `heat = 2`)).Converge()
	l.expectHeld("/kilns/1", `{"id": "1", "heat": 1, "fuel": "coal"}`)
	l.expectHeld("/kilns/2", `{"id": "2", "heat": 2, "fuel": "wood"}`)
}
