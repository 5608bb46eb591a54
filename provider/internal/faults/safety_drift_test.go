package faults

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func listRemovalMasked(l *lab) {
	// The server ends up with the members in held, whatever the update asks for.
	expectDifference := func(l *lab, severity, wanted string, held ...string) {
		l.api.on("PATCH", takes(func(body object) { body["members"] = held }))
		l.configure(resource("lab_pad.a", `name = "n"`, `members = ["ann", "bob"]`)).Apply()
		l.expectDiagnostic(l.configure(resource("lab_pad.a", `name = "n"`, "members = "+wanted)).attemptApply(), severity, []string{"members"})
		l.expectPlanned("lab_pad.a")
	}
	l.part("a removed member stays", func(l *lab) { expectDifference(l, "Error", `["ann", "cy"]`, "ann", "bob", "cy") })
	l.part("a new member is dropped", func(l *lab) { expectDifference(l, "Warning", `["ann", "bob", "cy", "di"]`, "ann", "bob", "cy") })
}

func maskedInJSON(l *lab) {
	// The mapping has a resource for each choice of sensitive and normalized.
	addresses := []string{"lab_both.a", "lab_neither.a", "lab_normalized.a", "lab_sensitive.a"}
	apply := func(key, note string) {
		l.t.Helper()
		var blocks []string
		for _, address := range addresses {
			blocks = append(blocks, resource(address, `name = "n"`, fmt.Sprintf("note = %q", note),
				fmt.Sprintf(`configuration = jsonencode({ host = "a.test", api_key = %q })`, key)))
		}
		l.configure(blocks...).Apply()
		for i := range addresses {
			l.expectHeld(fmt.Sprint("/sources/", i+1),
				fmt.Sprintf(`{"id": "%d", "name": "n", "note": %q, "configuration": {"host": "a.test", "api_key": %q}}`, i+1, note, key))
		}
		l.expectPlanned()
	}
	l.api.on("", shows(func(source object) { source["configuration"].(object)["api_key"] = "**********" }))
	apply("key-one", "one")
	apply("key-two", "one")
	apply("key-two", "two")

	for _, at := range l.api.paths() {
		l.api.change(at, `{"configuration": {"host": "b.test", "api_key": "key-two"}}`)
	}
	l.expectPlanned(addresses...)
	apply("key-two", "two")
}

func otherValueLearned(l *lab) {
	l.configure(resource("lab_pad.a", `name = "n"`, `level = "team"`)).Apply()
	stopOtherClient := l.api.on("PATCH", func(r request, next func() answer) answer {
		defer l.api.change(r.path, `{"level": "open"}`)
		return next()
	})
	l.configure(resource("lab_pad.a", `name = "n"`, `level = "closed"`)).Apply()
	l.expectPlanned("lab_pad.a")

	stopOtherClient()
	l.Converge()
	l.expectHeld("/pads/1", `{"id": "1", "name": "n", "level": "closed"}`)
	l.api.change("/pads/1", `{"level": "open"}`)
	l.expectPlanned("lab_pad.a")
}

func requestStringResponseNumber(l *lab) {
	duration := regexp.MustCompile(`^PT(\d+)S$`)
	l.api.on("PUT", noContent)
	l.api.on("POST|PUT", fills(`{"pause": 0}`))
	l.api.on("POST|PUT", func(r request, next func() answer) answer {
		for _, property := range []string{"every", "pause"} {
			value, sent := r.body[property]
			if !sent {
				continue
			}
			seconds := duration.FindStringSubmatch(fmt.Sprint(value))
			if seconds == nil {
				return failure(http.StatusUnprocessableEntity, property+" is not a duration")
			}
			r.body[property] = json.Number(seconds[1])
		}
		return next()
	})
	if stderr := l.generated().stderr; !regexp.MustCompile(`warning.*every`).MatchString(stderr) {
		l.t.Errorf("generate does not warn of the two types of every:\n%s", stderr)
	}
	l.configure(resource("lab_timer.a", `every = "PT30S"`)).Apply()
	l.expectPlanned()

	l.configure(resource("lab_timer.a", `every = "PT45S"`)).Converge()
	l.expectHeld("/timers/1", `{"id": "1", "every": 45, "pause": 0}`)
}

func secretNeverSent(l *lab) {
	// A secret that the first apply does not deliver must show in the plan, and arrive with the next.
	expectDelivery := func(l *lab, address, property string, lines ...string) {
		l.api.on("", shows(func(shown object) {
			maps.DeleteFunc(shown, func(name string, _ any) bool { return name != "id" && name != "name" })
		}))
		l.api.on("GET /vaults$", wraps("items"))
		delivered := func() bool {
			return slices.ContainsFunc(l.api.paths(), func(at string) bool { return l.api.get(at)[property] == "made-up-word" })
		}
		l.configure(resource(address, append(lines, `name = "n"`)...)).attemptApply()
		if !delivered() {
			l.expectPlanned(address)
			l.Apply()
		}
		acctest.Equal(l.t, "whether the server has "+property, delivered(), true)
		acctest.Equal(l.t, "the number of objects", len(l.api.paths()), 1)
		l.expectPlanned()
	}
	l.part("only the update takes it", func(l *lab) {
		expectDelivery(l, "lab_pad.a", "door_secret", `door_secret_wo = "made-up-word"`, `door_secret_wo_version = 1`)
	})
	l.part("the first update fails", func(l *lab) {
		l.api.on("PATCH", first(1, always(failure(http.StatusInternalServerError, "broken"))))
		expectDelivery(l, "lab_pad.a", "pin", `pin = "made-up-word"`)
	})
	l.part("adoption", func(l *lab) {
		l.api.change("/vaults/1", `{"id": "1", "name": "n"}`)
		expectDelivery(l, "lab_vault.a", "password", `adopt_existing_on_create = true`, `password_wo = "made-up-word"`, `password_wo_version = 1`)
	})
}

func staleReadMasksLabel(l *lab) {
	l.part("a label after an update", func(l *lab) {
		l.api.lags("/pads/1")
		l.configure(resource("lab_pad.a", `name = "n"`, `labels = { a = "1" }`)).Apply()
		l.configure(resource("lab_pad.a", `name = "n"`, `labels = { a = "1", backup = "daily" }`)).Apply()
		l.Apply("-refresh-only")
		l.api.change("/pads/1", `{"labels": {"a": "1"}}`)
		l.expectPlanned("lab_pad.a")
	})
	l.part("a string after the create", func(l *lab) {
		catchUp := l.api.on("", shows(func(pad object) { delete(pad, "name") }))
		l.configure(resource("lab_pad.a", `name = "n"`)).Apply()
		catchUp()
		l.Apply("-refresh-only")
		l.api.change("/pads/1", `{"name": null}`)
		l.expectPlanned("lab_pad.a")
	})
}

func undeclaredEnvelope(l *lab) {
	l.api.on("POST", noContent)
	l.api.on("GET", wraps("data"))
	l.expectError(l.configure(resource("lab_note.a", `name = "a"`, `text = "one"`)).attemptApply(), "response_envelope")
	l.expectState("lab_note.a tainted")
	l.expectHeld("/wrapped/a", `{"text": "one"}`)
}

func versionTextAsNumber(l *lab) {
	l.part("update", func(l *lab) {
		l.api.on("PATCH", takes(func(body object) { delete(body, "release") }))
		l.configure(resource("lab_pad.a", `name = "n"`, `release = "1.1"`)).Apply()
		l.expectWarning(l.configure(resource("lab_pad.a", `name = "n"`, `release = "1.10"`)).Apply(), "release")
		l.expectPlanned("lab_pad.a")
	})
	l.part("import", func(l *lab) {
		l.api.change("/pads/1", `{"id": "1", "name": "n", "zone": "1.1"}`)
		l.configure(resource("lab_pad.a", `name = "n"`, `zone = "1.10"`)).Run("import", "lab_pad.a", "1")
		l.Apply()
		acctest.Equal(l.t, "the zone", l.api.list("/pads")[0]["zone"], "1.10")
	})
}

func writeOnlyHidesDrift(l *lab) {
	l.api.on("POST", noContent)
	l.configure(resource("lab_safe.a", `name = "a"`, `phrase = "one"`), resource("lab_safe_control.b", `name = "b"`, `phrase = "one"`)).Converge()
	l.api.change("/vaults/a", `{"phrase": "two"}`)
	l.api.change("/vaults/b", `{"phrase": "two"}`)
	l.expectPlanned("lab_safe.a", "lab_safe_control.b")
	l.Apply()
	l.expectHeld("/vaults/a", `{"phrase": "one"}`)
}
