package faults

import (
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func isNull(body object, property string) bool {
	value, sent := body[property]
	return sent && value == nil
}

func clear409(l *lab) {
	l.api.On("PATCH", noContent)
	l.api.On("PATCH", when(func(body object) bool { return isNull(body, "lit") }, always(failure(http.StatusConflict, "constraint violated"))))
	l.configure(resource("lab_lamp.a", `lit = false`)).Apply()

	output := l.configure(resource("lab_lamp.a")).Apply()
	l.expectHeld("/lamps/1", `{"id": "1", "lit": true}`)
	l.expectRequests("PATCH", 1)
	l.expectPlanned()
	acctest.Contains(l.t, output, "lit = false -> true")
}

func clearWritesEmpty(l *lab) {
	removeBoth := func(l *lab, lines ...string) string {
		l.api.On("POST|PUT", fills(`{"timezone": "UTC", "members": ["admins"]}`))
		l.configure(resource("lab_box.a", append(lines, `name = "n"`)...)).Apply()
		output := l.configure(resource("lab_box.a", `name = "n"`)).attemptApply()
		l.expectHeld("/boxs/1", `{"id": "1", "name": "n", "timezone": "UTC", "members": ["admins"]}`)
		l.expectRequests("PUT", 1)
		return output
	}
	// Nothing tells such a value from one that the API has kept.
	l.part("values equal to the defaults", func(l *lab) {
		l.expectError(removeBoth(l, `timezone = "UTC"`, `members = ["admins"]`), "timezone, members", "{clear: {}}")
		l.expectPlanned("lab_box.a")
	})
	l.part("values equal to the defaults, which the mapping accepts", func(l *lab) {
		l.use("clear")
		removeBoth(l, `timezone = "UTC"`, `members = ["admins"]`)
		l.expectPlanned()
	})
	l.part("stale read", func(l *lab) {
		l.api.lags("/boxs/1")
		removeBoth(l, `timezone = "CET"`, `members = ["ann"]`)
		l.expectPlanned()
	})
}

func clearingFlipsDefault(l *lab) {
	removeBoth := func(l *lab) string {
		l.api.On("POST", noContent)
		l.api.On("POST", takes(func(body object) {
			if isNull(body, "locked") {
				body["locked"] = false
			}
			if isNull(body, "delay") {
				delete(body, "delay")
			}
		}))
		l.configure(resource("lab_gate.a", `name = "a"`, `locked = true`, `delay = 5`)).Apply()
		return l.configure(resource("lab_gate.a", `name = "a"`)).attemptApply()
	}
	l.part("a value stays", func(l *lab) {
		output := removeBoth(l)
		l.expectHeld("/gates/a", `{"locked": true, "delay": 5}`)
		l.expectRequests("POST", 2)
		l.expectError(output, "delay", "clear")
	})
	l.part("the mapping says how to clear it", func(l *lab) {
		l.use("clear")
		l.expectNoWarning(removeBoth(l))
		l.expectHeld("/gates/a", `{"locked": true, "delay": 0}`)
		l.expectPlanned()
	})
}

func fullUpdateEchoesIgnored(l *lab) {
	partHasID := func(body object) bool { return strings.Contains(encode(body["parts"]), `"id"`) }
	l.api.On("POST", fills(`{"parts": [{"id": "p", "name": "wheel"}]}`))
	l.api.On("PUT", noContent)
	l.api.On("PUT", when(partHasID, always(failure(http.StatusUnprocessableEntity, "parts: unknown property id"))))
	l.configure(resource("lab_cart.a", `note = "one"`)).Apply()

	l.configure(resource("lab_cart.a", `note = "two"`)).Converge()
	l.expectHeld("/carts/1", `{"id": "1", "note": "two", "parts": [{"name": "wheel"}]}`)
}

func ignoreChanges(l *lab) {
	pad := func(note string) string {
		return resource("lab_pad.a", `name = "n"`, `size = 2`, fmt.Sprintf("note = %q", note), `lifecycle { ignore_changes = [size] }`)
	}
	l.configure(pad("a")).Apply()
	l.api.Change("/pads/1", `{"size": 9}`)

	l.configure(pad("b")).Converge()
	l.expectHeld("/pads/1", `{"id": "1", "name": "n", "note": "b", "size": 9}`)
	acctest.Equal(l.t, "the updates", l.api.Requests("PATCH"), `[PATCH /pads/1 {"note":"b"}]`)
}

func ignoredIsSent(l *lab) {
	changeText := func(l *lab) *lab {
		l.api.On("GET", shows(func(tune object) { tune["build"] = "" }))
		l.api.On("POST", noContent)
		l.api.On("POST", when(func(body object) bool { return body["build"] == "" }, always(failure(http.StatusBadRequest, "build may not be empty"))))
		l.configure(resource("lab_tune.a", `name = "a"`, `text = "one"`)).Apply()
		return l.configure(resource("lab_tune.a", `name = "a"`, `text = "two"`))
	}
	l.part("the error names the remedy", func(l *lab) {
		l.expectError(changeText(l).attemptApply(), "400", "send: never")
		l.expectHeld("/tunes/a", `{"text": "one"}`)
	})
	l.part("the remedy works", func(l *lab) {
		l.use("never")
		changeText(l).Converge()
		l.expectHeld("/tunes/a", `{"text": "two"}`)
	})
}

func jsonKeyNull(l *lab) {
	l.api.On("PATCH", noContent)
	l.configure(resource("lab_jar.a", `data = jsonencode({ a = 1, b = 2 })`)).Apply()
	l.configure(resource("lab_jar.a", `data = jsonencode({ a = 1 })`)).Converge()
	l.expectHeld("/jars/1", `{"id": "1", "data": {"a": 1}}`)
}

func newMemberInherits(l *lab) {
	l.configure(resource("lab_box.a", `name = "n"`, `routeset = [{ port = 443, proto = "tcp" }]`)).Apply()
	l.api.Change("/boxs/1", `{"routeset": [{"port": 443, "proto": "tcp", "source": "anywhere"}]}`)

	l.configure(resource("lab_box.a", `name = "n"`, `routeset = [{ port = 5432, proto = "tcp" }]`)).Converge()
	l.expectHeld("/boxs/1", `{"id": "1", "name": "n", "routeset": [{"port": 5432, "proto": "tcp"}]}`)
}

func putDamagesUnmanaged(l *lab) {
	l.api.On("", shows(func(box object) {
		if secret, _ := box["api_secret"].(string); len(secret) >= 4 {
			box["api_secret"] = "..." + secret[len(secret)-4:]
		}
	}))
	l.configure(resource("lab_box.a", `name = "n"`, `note = "a"`)).Apply()
	l.api.Change("/boxs/1", `{"api_secret": "made-up-9876", "store": {"kind": "tape"}, "size": "unlimited"}`)
	// No client can repeat a masked secret, so the API keeps it when a PUT leaves it out.
	l.api.On("PUT", takes(func(body object) {
		if _, sent := body["api_secret"]; !sent {
			body["api_secret"] = l.api.Get("/boxs/1")["api_secret"]
		}
	}))

	l.configure(resource("lab_box.a", `name = "n"`, `note = "b"`)).Converge()
	l.expectHeld("/boxs/1", `{"id": "1", "name": "n", "note": "b", "api_secret": "made-up-9876", "store": {"kind": "tape"}, "size": "unlimited"}`)
}

func putDropsAddedMembers(l *lab) {
	l.api.On("POST", takes(func(body object) { body["members"] = append(body["members"].([]any), "system") }))
	l.configure(resource("lab_box.a", `name = "n"`, `members = ["ann"]`, `note = "a"`)).Apply()
	l.configure(resource("lab_box.a", `name = "n"`, `members = ["ann"]`, `note = "b"`)).Converge()
	l.expectHeld("/boxs/1", `{"id": "1", "name": "n", "note": "b", "members": ["ann", "system"]}`)
}

func unknownInElement(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) {
		for _, element := range body["rules"].([]any) {
			rule := element.(object)
			maps.Copy(rule, patched(object{"weight": 10, "uid": "u1"}, rule))
		}
	}))
	box := resource("lab_box.a", `name = "n"`, `rules = [{ name = terraform_data.x.output, port = 80 }]`)
	l.configure(box, resource("terraform_data.x", `input = "one"`)).Apply()
	l.configure(box, resource("terraform_data.x", `input = "two"`)).Converge()
	l.expectHeld("/boxs/1", `{"id": "1", "name": "n", "rules": [{"name": "two", "port": 80, "weight": 10, "uid": "u1"}]}`)
}
