package faults

import "testing"

// TestEchoes has APIs that hold a value in another way than it was written.
func TestEchoes(t *testing.T) {
	runTheme(t, "echoes", map[string]func(*lab){
		"moved-in-calls":       movedInCalls,
		"null-blanks-entry":    nullBlanksEntry,
		"one-of-several-names": oneOfSeveralNames,
	})
}

// allow only grants, and deny only revokes.
func movedInCalls(l *lab) {
	l.api.On("PATCH", takes(func(body object) {
		if allow, _ := body["allow"].(object); allow["read"] != true {
			delete(body, "allow")
		}
		if body["deny"] != nil {
			body["allow"] = object{"read": false}
			delete(body, "deny")
		}
	}))
	l.expectSettles(resource("lab_box.a", `zone = {id = "x"}`))
	l.expectSettles(resource("lab_box.a", `zone = {id = "y"}`, `read = true`))
	l.expectHeld("/boxes/1", `{"id": "1", "zoneId": "y", "allow": {"read": true}}`)
	l.expectSettles(resource("lab_box.a", `zone = {id = "y"}`))
	l.expectHeld("/boxes/1", `{"id": "1", "zoneId": "y", "allow": {"read": false}}`)
}

// The API replaces the map whole, and takes null for an empty text.
func nullBlanksEntry(l *lab) {
	l.api.On("PATCH", takes(func(body object) {
		labels, _ := body["labels"].(object)
		for key, label := range labels {
			if label == nil {
				labels[key] = ""
			}
		}
	}))
	l.expectSettles(resource("lab_box.a", `labels = {a = "1", b = "2"}`))
	l.expectSettles(resource("lab_box.a", `labels = {a = "1"}`))
	l.expectHeld("/boxes/1", `{"id": "1", "labels": {"a": "1"}}`)
}

func oneOfSeveralNames(l *lab) {
	l.api.On("POST", takes(func(body object) {
		body["aliases"] = []any{"automatic", body["alias"]}
		delete(body, "alias")
	}))
	box := resource("lab_box.a", `alias = "ours"`)
	l.expectSettles(box)
	l.api.Change("/boxes/1", `{"aliases": ["a", "z"]}`)
	l.expectPlanned("lab_box.a")

	// An import cannot tell which of several names is meant. The first apply looks for the configured one.
	l.Reimport("lab_box.a", "1")
	l.expectWarning(l.attemptApply(), "on trust")
	l.expectPlanned("lab_box.a")
	l.api.Change("/boxes/1", `{"aliases": ["ours"]}`)
	l.expectPlanned()
}
