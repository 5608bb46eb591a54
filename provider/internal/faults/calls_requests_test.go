package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

var done = answer{status: http.StatusNoContent}

func noted(address, note string) string {
	return resource(address, `name = "first"`, fmt.Sprintf("note = %q", note))
}

// as has the store act on another method and path.
func (s *server) as(method, path string, body object) answer {
	return s.act(request{method: method, path: path, body: body})
}

func batchCreate(l *lab) {
	l.api.on("POST", func(r request, _ func() answer) answer {
		var made []any
		for _, item := range r.body["items"].([]any) {
			made = append(made, l.api.as("POST", "/ways", item.(object)).body)
		}
		return success(object{"items": made})
	})
	l.applies(resource("lab_way.a", `to = "a"`, `via = "b"`), `POST /ways {"items":[{"to":"a","via":"b"}]}`)
	l.Expect("lab_way.a", "id", "1")
	l.expectPlanned()
}

func deleteBody(l *lab) {
	l.api.on("DELETE /grants$", func(r request, _ func() answer) answer {
		return l.api.as("DELETE", fmt.Sprint("/grants/", r.body["id"]), nil)
	})
	l.configure(noted("lab_grant.a", "one")).Apply()
	l.expectWrites(l.Destroy, `DELETE /grants {"id":"1"}`)
	l.expectObjects()
}

func deleteCannotReset(l *lab) {
	l.api.change("/gate", `{"allowed": []}`)
	l.api.on("PUT", noContent)
	l.applies(resource("lab_gate.a", `allowed = ["x"]`), `PUT /gate {"allowed":["x"]}`)
	l.expectNoWarning(l.Destroy())
	l.expectHeld("/gate", `{"allowed": []}`)
}

func deleteInUse(l *lab) {
	l.configure(noted("lab_subnet.a", "one")).Apply()
	off := l.api.on("DELETE", always(failure(http.StatusConflict, "it is protected")))
	l.expectError(l.attemptApply("-destroy"), "it is protected")
	l.expectRequests("DELETE", 1)
	off()

	l.api.on("DELETE", first(2, always(failure(http.StatusConflict, "still in use; try again"))))
	l.Destroy()
	l.expectObjects()
}

func idInRPCBody(l *lab) {
	l.api.on("POST /parsers/", func(r request, _ func() answer) answer {
		method, addressed := map[string]string{"/parsers/get": "GET", "/parsers/update": "PUT", "/parsers/delete": "DELETE"}[r.path]
		switch {
		case !addressed:
			return l.api.as("POST", "/parsers", r.body)
		case r.body["id"] == nil:
			return failure(http.StatusBadRequest, "id is needed")
		}
		return l.api.as(method, fmt.Sprint("/parsers/", r.body["id"]), r.body)
	})
	l.configure(noted("lab_parser.a", "one")).Apply()
	l.configure(noted("lab_parser.a", "two")).Apply()
	l.expectHeld("/parsers/1", `{"id": "1", "name": "first", "note": "two"}`)
	l.Destroy()
	l.expectObjects()
}

func jsonPatch(l *lab) {
	l.api.on("PATCH", func(r request, _ func() answer) answer {
		var steps []struct {
			Op, Path string
			Value    any
		}
		if r.header.Get("Content-Type") != "application/json-patch+json" || json.Unmarshal([]byte(r.text), &steps) != nil {
			return failure(http.StatusUnsupportedMediaType, "send a JSON Patch")
		}
		held := l.api.get(r.path)
		for _, step := range steps {
			name := strings.TrimPrefix(step.Path, "/")
			if step.Op != "add" && held[name] == nil {
				return failure(http.StatusUnprocessableEntity, "nothing is at "+step.Path)
			}
			held = patched(held, object{name: step.Value})
		}
		return l.api.store(r.path, held)
	})
	l.configure(noted("lab_profile.a", "one")).Apply()
	l.applies(noted("lab_profile.a", "two"), `PATCH /profiles/1[{"op":"replace","path":"/note","value":"two"}]`)
	l.applies(resource("lab_profile.a", `name = "first"`), `PATCH /profiles/1[{"op":"remove","path":"/note"}]`)
	l.configure(noted("lab_profile.a", "three")).Apply()
	l.expectHeld("/profiles/1", `{"id": "1", "name": "first", "note": "three"}`)
}

// demandsTag refuses a write whose If-Match is not the object's tag.
func demandsTag(tagOf func(path string) string) hook {
	return func(r request, next func() answer) answer {
		switch r.header.Get("If-Match") {
		case "":
			return failure(http.StatusPreconditionRequired, "If-Match is needed")
		case tagOf(r.path):
			return next()
		}
		return failure(http.StatusPreconditionFailed, "stale tag")
	}
}

// meanwhile has another client change the object just before the next write arrives.
func (s *server) meanwhile(properties string) {
	s.on(writes, first(1, func(r request, next func() answer) answer {
		s.change(r.path, properties)
		return next()
	}))
}

func etagInBody(l *lab) {
	version := 0
	l.api.on("POST|PUT", takes(func(body object) {
		version++
		body["etag"] = fmt.Sprint("t", version)
	}))
	l.api.on("PUT|DELETE", demandsTag(func(path string) string { return l.api.get(path)["etag"].(string) }))
	l.configure(resource("lab_locker.a", `name = "one"`)).Apply()
	l.configure(resource("lab_locker.a", `name = "two"`)).Apply()
	l.Expect("lab_locker.a", "etag", "t2")

	l.api.meanwhile(`{"note": "theirs", "etag": "other"}`)
	l.configure(resource("lab_locker.a", `name = "three"`)).Apply()
	l.expectHeld("/lockers/1", `{"id": "1", "name": "three", "note": "theirs", "etag": "t3"}`)

	// A full update repeats the name, which this plan does not change.
	l.api.meanwhile(`{"name": "theirs", "etag": "another"}`)
	l.configure(resource("lab_locker.a", `name = "three"`, `note = "ours"`)).Apply()
	l.expectHeld("/lockers/1", `{"id": "1", "name": "theirs", "note": "ours", "etag": "t4"}`)

	l.api.meanwhile(`{"etag": "last"}`)
	l.Destroy()
	l.expectObjects()
}

// usesETags gives each read a tag that stands for the object's content, and demands it of a PUT.
func (s *server) usesETags() {
	tagOf := func(path string) string { return fmt.Sprintf(`"%x"`, encode(s.get(path))) }
	s.on("GET", func(r request, next func() answer) answer {
		a := next()
		a.header = http.Header{"Etag": {tagOf(r.path)}}
		return a
	})
	s.on("PUT", demandsTag(tagOf))
}

func ifMatch(l *lab) {
	l.api.usesETags()
	l.configure(resource("lab_crate.a", `name = "one"`)).Apply()
	l.applies(resource("lab_crate.a", `name = "two"`), `PUT /crates/1 {"name":"two"}`)

	l.api.meanwhile(`{"name": "theirs"}`)
	l.expectError(l.configure(resource("lab_crate.a", `name = "three"`)).attemptApply(), "someone else", "name")
	l.expectHeld("/crates/1", `{"id": "1", "name": "theirs"}`)
	l.Expect("lab_crate.a", "name", "theirs")
}
