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
		l.api.On("PATCH", takes(func(body object) { body["members"] = held }))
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
	l.api.On("", shows(func(source object) { source["configuration"].(object)["api_key"] = "**********" }))
	apply("key-one", "one")
	apply("key-two", "one")
	apply("key-two", "two")

	for _, at := range l.api.Paths() {
		l.api.Change(at, `{"configuration": {"host": "b.test", "api_key": "key-two"}}`)
	}
	l.expectPlanned(addresses...)
	apply("key-two", "two")
}

func otherValueLearned(l *lab) {
	l.configure(resource("lab_pad.a", `name = "n"`, `level = "team"`)).Apply()
	stopOtherClient := l.api.On("PATCH", func(r request, next func() answer) answer {
		defer l.api.Change(r.Path, `{"level": "open"}`)
		return next()
	})
	l.configure(resource("lab_pad.a", `name = "n"`, `level = "closed"`)).Apply()
	l.expectPlanned("lab_pad.a")

	stopOtherClient()
	l.Converge()
	l.expectHeld("/pads/1", `{"id": "1", "name": "n", "level": "closed"}`)
	l.api.Change("/pads/1", `{"level": "open"}`)
	l.expectPlanned("lab_pad.a")
}

func requestStringResponseNumber(l *lab) {
	duration := regexp.MustCompile(`^PT(\d+)S$`)
	l.api.On("PUT", noContent)
	l.api.On("POST|PUT", fills(`{"pause": 0}`))
	l.api.On("POST|PUT", func(r request, next func() answer) answer {
		for _, property := range []string{"every", "pause"} {
			value, sent := r.Body[property]
			if !sent {
				continue
			}
			seconds := duration.FindStringSubmatch(fmt.Sprint(value))
			if seconds == nil {
				return failure(http.StatusUnprocessableEntity, property+" is not a duration")
			}
			r.Body[property] = json.Number(seconds[1])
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
		l.api.On("", shows(func(shown object) {
			maps.DeleteFunc(shown, func(name string, _ any) bool { return name != "id" && name != "name" })
		}))
		l.api.On("GET /vaults$", wraps("items"))
		delivered := func() bool {
			return slices.ContainsFunc(l.api.Paths(), func(at string) bool { return l.api.Get(at)[property] == "made-up-word" })
		}
		l.configure(resource(address, append(lines, `name = "n"`)...)).attemptApply()
		if !delivered() {
			l.expectPlanned(address)
			l.Apply()
		}
		acctest.Equal(l.t, "whether the server has "+property, delivered(), true)
		acctest.Equal(l.t, "the number of objects", len(l.api.Paths()), 1)
		l.expectPlanned()
	}
	l.part("only the update takes it", func(l *lab) {
		expectDelivery(l, "lab_pad.a", "door_secret", `door_secret_wo = "made-up-word"`, `door_secret_wo_version = 1`)
	})
	l.part("the first update fails", func(l *lab) {
		l.api.On("PATCH", first(1, always(failure(http.StatusInternalServerError, "broken"))))
		expectDelivery(l, "lab_pad.a", "pin", `pin = "made-up-word"`)
	})
	l.part("adoption", func(l *lab) {
		l.api.Change("/vaults/1", `{"id": "1", "name": "n"}`)
		expectDelivery(l, "lab_vault.a", "password", `adopt_existing_on_create = true`, `password_wo = "made-up-word"`, `password_wo_version = 1`)
	})
}

func staleReadMasksLabel(l *lab) {
	l.part("a label after an update", func(l *lab) {
		l.api.lags("/pads/1")
		l.configure(resource("lab_pad.a", `name = "n"`, `labels = { a = "1" }`)).Apply()
		l.configure(resource("lab_pad.a", `name = "n"`, `labels = { a = "1", backup = "daily" }`)).Apply()
		l.Apply("-refresh-only")
		l.api.Change("/pads/1", `{"labels": {"a": "1"}}`)
		l.expectPlanned("lab_pad.a")
	})
	l.part("a string after the create", func(l *lab) {
		catchUp := l.api.On("", shows(func(pad object) { delete(pad, "name") }))
		l.configure(resource("lab_pad.a", `name = "n"`)).Apply()
		catchUp()
		l.Apply("-refresh-only")
		l.api.Change("/pads/1", `{"name": null}`)
		l.expectPlanned("lab_pad.a")
	})
}

func undeclaredEnvelope(l *lab) {
	l.api.On("POST", noContent)
	l.api.On("GET", wraps("data"))
	l.expectError(l.configure(resource("lab_note.a", `name = "a"`, `text = "one"`)).attemptApply(), "response_envelope")
	l.expectState("lab_note.a tainted")
	l.expectHeld("/wrapped/a", `{"text": "one"}`)
}

func versionTextAsNumber(l *lab) {
	l.part("update", func(l *lab) {
		l.api.On("PATCH", takes(func(body object) { delete(body, "release") }))
		l.configure(resource("lab_pad.a", `name = "n"`, `release = "1.1"`)).Apply()
		l.expectWarning(l.configure(resource("lab_pad.a", `name = "n"`, `release = "1.10"`)).Apply(), "release")
		l.expectPlanned("lab_pad.a")
	})
	l.part("import", func(l *lab) {
		l.api.Change("/pads/1", `{"id": "1", "name": "n", "zone": "1.1"}`)
		l.configure(resource("lab_pad.a", `name = "n"`, `zone = "1.10"`)).Run("import", "lab_pad.a", "1")
		l.Apply()
		acctest.Equal(l.t, "the zone", l.api.List("/pads")[0]["zone"], "1.10")
	})
}

func writeOnlyHidesDrift(l *lab) {
	l.api.On("POST", noContent)
	l.configure(resource("lab_safe.a", `name = "a"`, `phrase = "one"`), resource("lab_safe_control.b", `name = "b"`, `phrase = "one"`)).Converge()
	l.api.Change("/vaults/a", `{"phrase": "two"}`)
	l.api.Change("/vaults/b", `{"phrase": "two"}`)
	l.expectPlanned("lab_safe.a", "lab_safe_control.b")
	l.Apply()
	l.expectHeld("/vaults/a", `{"phrase": "one"}`)
}
