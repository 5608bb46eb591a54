package faults

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
)

func alternativeLeavesMembers(l *lab) {
	l.api.On("PATCH", func(r request, _ func() answer) answer {
		return l.api.Save(r.Path, fake.Merged(l.api.Get(r.Path), r.Body))
	})
	l.configure(labBin(`source = {git = {url = "u", options = {depth = "1"}}}`)).Apply()
	l.expectSettles(labBin(`source = {image = {ref = "r", options = {pull = "always"}}}`))
	l.expectHeld("/bins/1", `{"id": "1", "source": {"type": "image", "ref": "r", "options": {"pull": "always"}}}`)
}

func respelledSurvivor(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) { body["doc"].(object)["access"] = "public" }))
	l.configure(labBox(`doc = jsonencode({a = 1, access = "Public"})`)).Apply()
	l.expectError(l.configure(labBox(`doc = jsonencode({a = 1})`)).attemptApply(), "doc")
	l.expectPlanned("lab_box.a")
}

// The server drops a reserved label, and omits the map once it is empty.
func onlyLabelDropped(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) { delete(body, "labels") }))
	l.expectWarning(l.configure(labBox(`name = "a"`, `labels = {reserved = "b"}`)).Apply(), "labels")
}

func firstLabel(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) {
		labels, _ := body["labels"].(object)
		body["labels"] = patched(labels, object{"system": "yes"})
	}))
	l.configure(labBox(`name = "a"`)).Apply()
	l.expectSettles(labBox(`name = "a"`, `labels = {env = "prod"}`))
}

func importedJSONDefault(l *lab) {
	l.api.On("PUT", takes(func(body object) { body["doc"].(object)["schema"] = 2 }))
	l.api.Change("/boxes/1", `{"id": "1", "doc": {"a": 1, "schema": 2}}`)
	// Nothing tells the API's default from a member that it failed to remove.
	l.expectError(l.configure(importBlock("lab_box.a", "1"), labBox(`doc = jsonencode({a = 1})`)).attemptApply(), "doc", "normalized")
	l.expectPlanned("lab_box.a")
}

func stepsIn(body object) []any { return body["doc"].(object)["steps"].([]any) }

func sortByJSON(items []any) {
	slices.SortFunc(items, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
}

func jsonArrayShifts(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) {
		for _, step := range stepsIn(body) {
			step.(object)["enabled"] = true
		}
	}))
	l.configure(labBox(`doc = jsonencode({steps = [{run = "a", enabled = true}, {run = "b"}]})`)).Apply()
	l.expectSettles(labBox(`doc = jsonencode({steps = [{run = "b"}]})`))
}

func jsonArraySorted(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) { sortByJSON(stepsIn(body)) }))
	l.configure(labBox(`doc = jsonencode({steps = [{run = "a", tries = 2}]})`)).Apply()
	l.expectSettles(labBox(`doc = jsonencode({steps = [{run = "b"}, {run = "a", tries = 2}]})`))
}

func repeatRemoved(l *lab) {
	l.api.On("POST|PUT", takes(func(body object) {
		tags := body["tags"].([]any)
		for i, tag := range tags {
			tags[i] = strings.ToLower(tag.(string))
		}
		sortByJSON(tags)
		body["tags"] = slices.Compact(tags)
	}))
	l.configure(labBox(`tags = ["b", "B"]`)).Apply()
	l.expectSettles(labBox(`tags = ["B", "c"]`))
}

func unreturnedChild(l *lab) {
	l.api.On(".", shows(func(shown object) {
		for _, rule := range shown["rules"].([]any) {
			delete(rule.(object), "from")
		}
	}))
	l.configure(labBox(`rules = [{port = 1, from = "a"}]`)).Apply()
	l.expectSettles(labBox(`rules = [{port = 1, from = "a"}, {port = 2, from = "b"}]`))
}

func acceptedAndClamped(l *lab) {
	l.api.On("PUT", takes(func(body object) { body["size"] = 100 }))
	l.api.On("PUT", afterActing(answer{Status: http.StatusAccepted}))
	l.configure(labBox(`size = 1`)).Apply()
	l.expectWarning(l.configure(labBox(`size = 1000`)).Apply(), "size")
	l.expectPlanned("lab_box.a")
}
