package faults

import (
	"fmt"

	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func rootVariants(l *lab) {
	l.api.On("POST|GET", func(_ request, next func() answer) answer {
		a := next()
		if held, isObject := a.Body.(object); isObject {
			held["area"] = object{"slug": held["area"]}
		}
		return a
	})
	l.expectSettles(resource("lab_shelf.x", `name = "a"`, `area = "n"`, `tags = ["a"]`, `pine = {}`))
	l.expectHeld("/shelves/1", `{"id": "1", "name": "a", "area": "n", "tags": ["a"]}`)
	l.api.Change("/shelves/1", `{"area": "s"}`)
	l.expectPlanned("lab_shelf.x")
}

func movedInFullUpdate(l *lab) {
	people := `owner = {handle = "o", city = "x"}` + "\n" + `guests = [{user = "g", city = "y"}]`
	l.expectSettles(labBox(`name = "a"`, `zone = {id = "z", note = "n"}`, `read = true`, `most = 2`, `limits = {size = 1, tier = "gold"}`, people))
	const held = `"id": "1", "name": "a", "owner": {"login": "o", "address": {"city": "x"}}, "guests": [{"login": "g", "address": {"city": "y"}}]`
	l.expectHeld("/boxes/1", `{`+held+`, "zoneId": "z", "zoneNote": "n", "tier": "gold", "permissions": {"read": true}, "limits": {"size": 1, "count": 2}}`)

	l.api.Change("/boxes/1", `{"extra": 1, "permissions": {"read": true, "write": true, "audit": "on", "other": 2}}`)
	l.expectPlanned()
	l.expectSettles(labBox(`name = "a"`, `zone = {id = "y"}`, `read = false`, `most = 2`, people))
	l.expectHeld("/boxes/1", `{`+held+`, "zoneId": "y", "zoneNote": "none", "tier": "basic", "extra": 1, "limits": {"count": 2},
		"permissions": {"read": false, "write": true, "audit": "on", "other": 2}}`)

	for _, drift := range []string{`{"zoneId": "other"}`, `{"limits": null}`, `{"guests": [{"login": "g", "address": {"city": "other"}}]}`} {
		before := l.api.Get("/boxes/1")
		l.api.Change("/boxes/1", drift)
		l.expectPlanned("lab_box.a")
		l.Apply()
		l.expectHeld("/boxes/1", encode(before))
	}
	l.Run("destroy", "-auto-approve")
	l.expectObjects()
}

func (l *lab) expectLastPatch(want string) {
	l.t.Helper()
	patches := l.api.Requests("PATCH")
	if len(patches) == 0 || encode(patches[len(patches)-1].Body) != encode(decode(want)) {
		l.t.Errorf("the patches are %v, want the last to be %s", patches, want)
	}
}

func movedInMergePatch(l *lab) {
	l.api.On("PATCH", func(r request, _ func() answer) answer {
		return l.api.Save(r.Path, fake.Merged(l.api.Get(r.Path), r.Body))
	})
	l.expectSettles(labBin(`name = "a"`, `zone = {id = "z"}`, `read = true`, `write = true`))
	l.api.Change("/boxes/1", `{"zoneNote": "theirs"}`)
	l.expectSettles(labBin(`name = "a"`, `zone = {id = "y"}`, `read = true`, `write = true`))
	l.expectLastPatch(`{"name": "a", "zoneId": "y"}`)
	l.expectSettles(labBin(`name = "a"`, `read = true`))
	l.expectLastPatch(`{"name": "a", "zoneId": null, "permissions": {"read": true, "write": null}}`)
	l.expectHeld("/boxes/1", `{"id": "1", "name": "a", "zoneNote": "theirs", "permissions": {"read": true}}`)

	// A way to clear that does not work is followed by the next.
	l.expectSettles(labBin(`name = "a"`, `zone = {id = "x"}`, `read = true`))
	l.api.On("PATCH", func(r request, next func() answer) answer {
		if r.Body["zoneId"] == nil {
			delete(r.Body, "zoneId")
		}
		return next()
	})
	l.expectSettles(labBin(`name = "a"`, `read = true`))
	l.expectLastPatch(`{"name": "a", "zoneId": ""}`)
}

func movedInUpdateMask(l *lab) {
	l.api.On("PATCH", takes(func(body object) { delete(body, "mask") }))
	l.expectSettles(resource("lab_crate.a", `name = "a"`, `zone = {id = "z", note = "n"}`, `read = true`, `write = true`))
	l.expectSettles(resource("lab_crate.a", `name = "a"`, `zone = {id = "y", note = "n"}`, `read = false`, `write = true`))
	l.expectLastPatch(`{"mask": "permissions,zoneId", "name": "a", "zoneId": "y", "permissions": {"read": false, "write": true}}`)
}

// The API's limits replace the object, which the tier that has moved in beside them does not.
func movedDefaultAndReplacement(l *lab) {
	labCase := func(lines ...string) string { return resource("lab_case.a", append(lines, `name = "a"`)...) }
	l.expectSettles(labCase(`zone = {id = "z"}`))
	l.expectHeld("/boxes/1", `{"id": "1", "name": "a", "zoneId": "z", "tier": "plus"}`)
	l.api.Change("/boxes/1", `{"tier": "other"}`)
	l.expectSettles(labCase(`zone = {id = "z", remark = "r"}`))
	l.expectHeld("/boxes/1", `{"id": "1", "name": "a", "zoneId": "z", "zoneNote": "r", "tier": "plus"}`)
	l.expectSettles(labCase(`zone = {id = "y"}`, `most = 1`))
	l.expectSettles(labCase(`zone = {id = "y"}`, `most = 2`))
	l.expectObjects("/boxes/3")
	l.expectHeld("/boxes/3", `{"id": "3", "name": "a", "zoneId": "y", "tier": "plus", "limits": {"count": 2}}`)
}

// One object has attributes of two calls, and each call gets only its own.
func movedInSeveralCalls(l *lab) {
	labChest := func(lines ...string) string { return resource("lab_chest.a", append(lines, `name = "a"`)...) }
	l.api.Put("/boxes/1/access", object{})
	l.api.On("PUT .*/access", func(r request, _ func() answer) answer { return l.api.Save(r.Path, r.Body) })
	l.expectSettles(labChest(`zone = {id = "z", access = "n"}`, `list = true`, `rights = {copy = true}`))
	l.expectHeld("/boxes/1/access", `{"accessNote": "n", "rights": {"list": true, "copy": true}}`)
	l.expectSettles(labChest(`zone = {id = "z", access = "m"}`, `list = false`, `rights = {copy = true}`))
	l.expectHeld("/boxes/1/access", `{"accessNote": "m", "rights": {"list": false, "copy": true}}`)
	l.expectRequests("PATCH", 0)
	l.expectSettles(labChest(`zone = {id = "y", access = "m"}`, `list = false`, `rights = {copy = true}`))
	l.expectHeld("/boxes/1", `{"id": "1", "name": "a", "zoneId": "y"}`)
	l.expectRequests("PUT", 2)
}

func movedAndImported(l *lab) {
	const held = `{"id": "7", "name": "a", "zoneId": "z", "permissions": {"read": true}, "owner": {"login": "o", "address": {"city": "x"}}}`
	l.api.Change("/boxes/7", held)
	l.expectSettles(importBlock("lab_box.a", "7"), labBox(`name = "a"`, `zone = {id = "z"}`, `read = true`),
		`data "lab_box" "a" { meta = {id = lab_box.a.meta.id} }`,
		`output "read" { value = "${data.lab_box.a.zone.id} ${data.lab_box.a.read} ${data.lab_box.a.owner.user} ${lab_box.a.owner.city}" }`)
	l.expectList("the output", []string{l.Run("output", "-raw", "read")}, []string{"z true o x"})
	l.expectRequests(writes, 0)
}

func movedAndShownOnce(l *lab) {
	l.api.On("POST", func(_ request, next func() answer) answer {
		return success(patched(next().Body.(object), object{"token": "once"}))
	})
	for _, name := range []string{"a", "b"} {
		l.expectSettles(labBox(fmt.Sprintf("name = %q", name)), "output \"token\" {\nvalue = lab_box.a.meta.token\nsensitive = true\n}")
		l.expectList("the token", []string{l.Run("output", "-raw", "token")}, []string{"once"})
		l.expectHeld("/boxes/1", fmt.Sprintf(`{"id": "1", "name": %q}`, name))
	}
}

func readFromTop(l *lab) {
	l.api.On("POST|PATCH", takes(func(body object) {
		if website, given := body["websiteAccess"].(object); given {
			body["websiteAccess"], body["websiteConfig"] = website["enabled"], nil
			if website["enabled"] == true {
				body["websiteConfig"] = object{"indexDocument": website["indexDocument"]}
			}
		}
		if allow, given := body["allow"]; given {
			body["permissions"] = allow
			delete(body, "allow")
		}
	}))
	l.expectSettles(resource("lab_bucket.a", `create_bucket = true`, `website = {enabled = true, index_document = "i"}`))
	const held = `{"id": "1", "permissions": {"createBucket": true}, "websiteAccess": true, "websiteConfig": {"indexDocument": "i"}}`
	l.expectHeld("/buckets/1", held)
	for _, drift := range []string{`{"websiteConfig": {"indexDocument": "other"}}`, `{"websiteAccess": false, "websiteConfig": null}`, `{"permissions": {"createBucket": false}}`} {
		l.api.Change("/buckets/1", drift)
		l.expectPlanned("lab_bucket.a")
		l.Apply()
		l.expectHeld("/buckets/1", held)
	}
	l.expectSettles(resource("lab_bucket.a", `create_bucket = true`))
	l.expectHeld("/buckets/1", `{"id": "1", "permissions": {"createBucket": true}, "websiteAccess": false}`)
}

func movedRuleAndSecret(l *lab) {
	l.expectError(l.configure(labBox(`name = "a"`, `write = true`, `zone = {password = "hunter2-x"}`)).attemptApply(), "write", "zone.password")
	l.api.On("GET|POST|PUT", func(_ request, next func() answer) answer {
		a := next()
		delete(a.Body.(object), "zonePassword")
		return a
	})
	l.Env = append(l.Env, "TF_LOG_PROVIDER=DEBUG", "LAB_LOG_VALUES=1")
	for _, name := range []string{"a", "b"} {
		acctest.Lacks(l.t, l.configure(labBox(fmt.Sprintf("name = %q", name), `zone = {password = "hunter2-x"}`)).Apply(), "hunter2-x")
		l.expectHeld("/boxes/1", fmt.Sprintf(`{"id": "1", "name": %q, "zonePassword": "hunter2-x"}`, name))
	}
	l.expectPlanned()
}
