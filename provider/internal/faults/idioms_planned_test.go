package faults

import (
	"fmt"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func ignoredVaryingValue(l *lab) {
	count := 0
	l.api.On("POST|PUT", takes(func(body object) {
		count++
		body["size"] = count
	}))
	for _, name := range []string{"a", "b", "c"} {
		l.configure(labBox(fmt.Sprintf("name = %q", name), ignoringChanges("size"))).Apply()
	}
	l.expectHeld("/boxes/1", `{"id": "1", "name": "c", "size": 3}`)
}

// Terraform makes the unset map one that has the ignored key alone, and so plans to remove the others.
func ignoredKeyOfUnsetMap(l *lab) {
	l.configure(labBox(`name = "a"`, ignoringChanges(`labels["x"]`))).Apply()
	l.api.Change("/boxes/1", `{"labels": {"x": "1", "y": "2"}}`)
	l.Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "name": "a", "labels": {"x": "1"}}`)
	l.expectPlanned()
}

func ignoredChildIsClaimed(l *lab) {
	rules, ignore := `rules = [{port = 1}]`, ignoringChanges("rules[0].weight")
	l.configure(labBox(`name = "a"`, rules, ignore)).Apply()
	l.api.Change("/boxes/1", `{"rules": [{"port": 1, "weight": 9}]}`)
	l.configure(labBox(`name = "b"`, rules, ignore)).Apply()
	l.configure(labBox(`name = "b"`, rules)).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "name": "b", "rules": [{"port": 1, "weight": 9}]}`)
}

func ignoredListReordered(l *lab) {
	l.configure(labBox(`name = "a"`, `tags = ["a", "b"]`, ignoringChanges("tags"))).Apply()
	l.api.Change("/boxes/1", `{"tags": ["c", "b", "a"]}`)
	l.configure(labBox(`name = "b"`, `tags = ["a", "b"]`, ignoringChanges("tags"))).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "name": "b", "tags": ["c", "b", "a"]}`)
}

// expectUndeclaredStays lets the update fail, but not drop a setting that the spec does not describe.
func expectUndeclaredStays(l *lab, refuses hook) {
	l.configure(labBox(`name = "a"`)).Apply()
	l.api.Change("/boxes/1", `{"firewall": "on", "createdAt": "today"}`)
	l.api.On("PUT", refuses)
	l.configure(labBox(`name = "b"`)).attemptApply()
	acctest.Contains(l.t, encode(l.api.Get("/boxes/1")), `"firewall":"on"`)
}

func passingRefusal(l *lab) {
	expectUndeclaredStays(l, first(1, always(failure(http.StatusBadRequest, "another operation is in progress"))))
}

func onePropertyRefused(l *lab) {
	hasTime := func(body object) bool { return body["createdAt"] != nil }
	expectUndeclaredStays(l, when(hasTime, always(failure(http.StatusBadRequest, "createdAt is read-only"))))
}

func unmanagedNull(l *lab) {
	l.api.On("PUT", func(r request, _ func() answer) answer {
		if _, sent := r.Body["expiry"]; !sent {
			r.Body["expiry"] = 30
		}
		r.Body["id"] = "1"
		return l.api.Save(r.Path, r.Body)
	})
	l.configure(labBox(`name = "a"`)).Apply()
	l.api.Put("/boxes/1", decode(`{"id": "1", "name": "a", "expiry": null}`))
	l.configure(labBox(`name = "b"`)).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "name": "b", "expiry": null}`)
}

func addedInJSONArray(l *lab) {
	l.api.On("POST", takes(func(body object) { body["doc"] = decode(`{"panels": [{"title": "t", "uid": "p1"}]}`) }))
	doc := `doc = jsonencode({panels = [{title = "t"}]})`
	l.configure(labBox(`name = "a"`, doc)).Apply()
	l.configure(labBox(`name = "b"`, doc)).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "name": "b", "doc": {"panels": [{"title": "t", "uid": "p1"}]}}`)
}

func savedPlanJSON(l *lab) {
	l.configure(labBox(`labels = {a = "1", b = "1"}`, `doc = jsonencode({a = 1, b = 1})`)).Apply()
	l.configure(labBox(`labels = {a = "2", b = "1"}`, `doc = jsonencode({a = 2, b = 1})`)).Run("plan", "-out=saved")
	l.api.Change("/boxes/1", `{"labels": {"a": "1", "b": "9"}, "doc": {"a": 1, "b": 9}}`)
	l.Run("apply", "saved")
	l.expectHeld("/boxes/1", `{"id": "1", "labels": {"a": "2", "b": "9"}, "doc": {"a": 2, "b": 9}}`)
}

func sharedKeyInherits(l *lab) {
	l.configure(labBox(`records = [{name = "www", kind = "A"}, {name = "www", kind = "TXT"}]`)).Apply()
	l.api.Change("/boxes/1", `{"records": [{"name": "www", "kind": "A", "ttl": 5, "proxied": true}, {"name": "www", "kind": "TXT"}]}`)
	l.configure(labBox(`records = [{name = "www", kind = "MX"}, {name = "www", kind = "TXT"}]`)).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "records": [{"name": "www", "kind": "MX"}, {"name": "www", "kind": "TXT"}]}`)
}

func setSubsetInherits(l *lab) {
	l.configure(labBox(`routes = [{port = 1, from = "a"}]`)).Apply()
	l.api.Change("/boxes/1", `{"routes": [{"port": 1, "from": "a", "weight": 9}]}`)
	l.configure(labBox(`routes = [{port = 1}]`)).Apply()
	l.expectHeld("/boxes/1", `{"id": "1", "routes": [{"port": 1}]}`)
}

func repeatedSecretIsLogged(l *lab) {
	l.configure(labBox(`name = "a"`)).Apply()
	l.api.Change("/boxes/1", `{"credentials": {"value": "hunter-one"}, "tokens": ["hunter-two"]}`)
	l.Env = append(l.Env, "TF_LOG_PROVIDER=DEBUG", "LAB_LOG_VALUES=1")
	log := l.configure(labBox(`name = "b"`)).Apply()
	acctest.Contains(l.t, log, "method=PUT")
	acctest.Lacks(l.t, log, "hunter-one", "hunter-two")
}
