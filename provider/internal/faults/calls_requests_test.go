package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

var done = answer{Status: http.StatusNoContent}

func noted(address, note string) string {
	return resource(address, `name = "first"`, fmt.Sprintf("note = %q", note))
}

// as has the store act on another method and path.
func (s *server) as(method, path string, body object) answer {
	return s.Act(request{Method: method, Path: path, Body: body})
}

func batchCreate(l *lab) {
	l.api.On("POST", func(r request, _ func() answer) answer {
		var made []any
		for _, item := range r.Body["items"].([]any) {
			made = append(made, l.api.as("POST", "/ways", item.(object)).Body)
		}
		return success(object{"items": made})
	})
	l.applies(resource("lab_way.a", `to = "a"`, `via = "b"`), `POST /ways {"items":[{"to":"a","via":"b"}]}`)
	l.Expect("lab_way.a", "id", "1")
	l.expectPlanned()
}

func deleteBody(l *lab) {
	l.api.On("DELETE /grants$", func(r request, _ func() answer) answer {
		return l.api.as("DELETE", fmt.Sprint("/grants/", r.Body["id"]), nil)
	})
	l.configure(noted("lab_grant.a", "one")).Apply()
	l.expectWrites(l.Destroy, `DELETE /grants {"id":"1"}`)
	l.expectObjects()
}

func deleteCannotReset(l *lab) {
	l.api.Change("/gate", `{"allowed": []}`)
	l.api.On("PUT", noContent)
	l.applies(resource("lab_gate.a", `allowed = ["x"]`), `PUT /gate {"allowed":["x"]}`)
	l.expectNoWarning(l.Destroy())
	l.expectHeld("/gate", `{"allowed": []}`)
}

func deleteInUse(l *lab) {
	l.configure(noted("lab_subnet.a", "one")).Apply()
	off := l.api.On("DELETE", always(failure(http.StatusConflict, "it is protected")))
	l.expectError(l.attemptApply("-destroy"), "it is protected")
	l.expectRequests("DELETE", 1)
	off()

	l.api.On("DELETE", first(2, always(failure(http.StatusConflict, "still in use; try again"))))
	l.Destroy()
	l.expectObjects()
}

func idInRPCBody(l *lab) {
	l.api.On("POST /parsers/", func(r request, _ func() answer) answer {
		method, addressed := map[string]string{"/parsers/get": "GET", "/parsers/update": "PUT", "/parsers/delete": "DELETE"}[r.Path]
		switch {
		case !addressed:
			return l.api.as("POST", "/parsers", r.Body)
		case r.Body["id"] == nil:
			return failure(http.StatusBadRequest, "id is needed")
		}
		return l.api.as(method, fmt.Sprint("/parsers/", r.Body["id"]), r.Body)
	})
	l.configure(noted("lab_parser.a", "one")).Apply()
	l.configure(noted("lab_parser.a", "two")).Apply()
	l.expectHeld("/parsers/1", `{"id": "1", "name": "first", "note": "two"}`)
	l.Destroy()
	l.expectObjects()
}

func jsonPatch(l *lab) {
	l.api.On("PATCH", func(r request, _ func() answer) answer {
		var steps []struct {
			Op, Path string
			Value    any
		}
		if r.Header.Get("Content-Type") != "application/json-patch+json" || json.Unmarshal([]byte(r.Text), &steps) != nil {
			return failure(http.StatusUnsupportedMediaType, "send a JSON Patch")
		}
		held := l.api.Get(r.Path)
		for _, step := range steps {
			name := strings.TrimPrefix(step.Path, "/")
			if step.Op != "add" && held[name] == nil {
				return failure(http.StatusUnprocessableEntity, "nothing is at "+step.Path)
			}
			held = patched(held, object{name: step.Value})
		}
		return l.api.Save(r.Path, held)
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
		switch r.Header.Get("If-Match") {
		case "":
			return failure(http.StatusPreconditionRequired, "If-Match is needed")
		case tagOf(r.Path):
			return next()
		}
		return failure(http.StatusPreconditionFailed, "stale tag")
	}
}

// meanwhile has another client change the object just before the next write arrives.
func (s *server) meanwhile(properties string) {
	s.On(writes, first(1, func(r request, next func() answer) answer {
		s.Change(r.Path, properties)
		return next()
	}))
}

func etagInBody(l *lab) {
	version := 0
	l.api.On("POST|PUT", takes(func(body object) {
		version++
		body["etag"] = fmt.Sprint("t", version)
	}))
	l.api.On("PUT|DELETE", demandsTag(func(path string) string { return l.api.Get(path)["etag"].(string) }))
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
	tagOf := func(path string) string { return fmt.Sprintf(`"%x"`, encode(s.Get(path))) }
	s.On("GET", func(r request, next func() answer) answer {
		a := next()
		a.Header = http.Header{"Etag": {tagOf(r.Path)}}
		return a
	})
	s.On("PUT", demandsTag(tagOf))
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
