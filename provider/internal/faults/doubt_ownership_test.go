package faults

import (
	"fmt"
	"net/http"
	"path"

	"github.com/tfsmith/tfsmith/provider/fake"
)

func unreadableAddress(l *lab) {
	refusals := map[string]answer{
		"b400": failure(http.StatusBadRequest, "bad request"),
		"b403": failure(http.StatusForbidden, "denied"),
		"b404": {Status: http.StatusNotFound, Body: fake.PlainText("404 page not found")},
	}
	bucket := func(name string) string {
		return resource("lab_bucket."+name, fmt.Sprintf("name = %q", name), `text = "ours"`)
	}
	// refusesOthers lets the provider read only what it has written.
	refusesOthers := func(s *server) {
		s.On("PUT", func(r request, _ func() answer) answer { return s.Save(r.Path, r.Body) })
		s.On("GET", func(r request, next func() answer) answer {
			if s.Get(r.Path)["text"] == "ours" {
				return next()
			}
			return refusals[path.Base(r.Path)]
		})
	}
	expectRefusal := func(l *lab, name string) {
		l.api.Change("/buckets/"+name, `{"text": "theirs"}`)
		l.expectError(l.configure(bucket(name)).attemptApply(), "absence")
		l.expectRequests(writes, 0)
		l.expectHeld("/buckets/"+name, `{"text": "theirs"}`)
		l.expectState()
	}

	for name := range refusals {
		l.part(name, func(l *lab) {
			refusesOthers(l.api)
			expectRefusal(l, name)
		})
	}
	l.part("403 even after a write", func(l *lab) {
		l.api.On("GET", always(refusals["b403"]))
		expectRefusal(l, "b403")
	})
	l.part("absence says that they are missing", func(l *lab) {
		l.use("gone")
		refusesOthers(l.api)
		l.expectSettles(bucket("b400"), bucket("b403"), bucket("b404"))
		l.expectObjects("/buckets/b400", "/buckets/b403", "/buckets/b404")
		l.expectState("lab_bucket.b400", "lab_bucket.b403", "lab_bucket.b404")
	})
}

// overwritesNamesakes turns a create with a name that is taken into an update, which it answers with 200.
func (s *server) overwritesNamesakes(collection string) {
	s.On("POST "+collection+"$", func(r request, next func() answer) answer {
		for _, old := range s.List(collection) {
			if old["name"] == r.Body["name"] {
				return s.Save(fmt.Sprint(collection, "/", old["id"]), patched(old, r.Body))
			}
		}
		return next()
	})
}

// serveNamed lists a collection in pages of a hundred, and answers a create with the 201 that the spec declares.
func (s *server) serveNamed(collection string) {
	s.servePages(collection, 100)
	s.On("POST", func(_ request, next func() answer) answer {
		return answer{Status: http.StatusCreated, Body: next().Body}
	})
}

func upsertTakesStranger(l *lab) {
	const theirs = `{"id": "1", "name": "n", "text": "theirs"}`
	ours := func(kind string) string { return resource("lab_"+kind+".a", `name = "n"`, `text = "ours"`) }
	expectRefusal := func(l *lab, kind string, words ...string) {
		collection := "/" + kind + "s"
		l.api.plant(collection, "n")
		l.api.serveNamed(collection)
		l.api.overwritesNamesakes(collection)
		l.expectError(l.configure(ours(kind)).attemptApply(), words...)
		l.expectState()
		l.Destroy()
		l.expectRequests(writes, 0)
		l.expectHeld(collection+"/1", theirs)
	}

	for name, kind := range map[string]string{"list": "user", "lookup": "member"} {
		l.part(name, func(l *lab) { expectRefusal(l, kind, "terraform import", "unique: false") })
		l.part("50 creates share a "+name, func(l *lab) { expectSharedLook(l, kind) })
	}
	l.part("unique is true", func(l *lab) {
		l.use("unique")
		expectRefusal(l, "user", "terraform import")
	})
	l.part("unique is false", func(l *lab) {
		l.use("namesakes")
		l.api.plant("/users", "n")
		l.api.serveNamed("/users")
		l.expectSettles(ours("user"))
		l.expectHeld("/users/1", theirs)
		l.expectHeld("/users/2", `{"id": "2", "name": "n", "text": "ours"}`)
		l.Expect("lab_user.a", "id", "2")
	})
	l.part("declared conflict", func(l *lab) {
		l.use("conflict")
		l.api.serveNamed("/users")
		l.configure(ours("user")).Apply()
		l.expectOnlyObject("/users", "lab_user.a")
		l.expectRequests("GET /users$", 0)
	})
}

func expectSharedLook(l *lab, kind string) {
	collection := "/" + kind + "s"
	for i := range 2000 {
		id := fmt.Sprintf("%05d", i) // so that new objects are listed after these
		l.api.Put(collection+"/"+id, object{"id": id, "name": "theirs-" + id})
	}
	l.api.serveNamed(collection)
	l.configure(resource("lab_"+kind+".a", "count = 50", `name = "ours-${count.index}"`)).Apply()
	if made, stored := len(l.api.Paths())-2000, len(l.State()["lab_"+kind+".a"]); made != 50 || stored != 50 {
		l.t.Errorf("%d objects were made and %d are in state, want 50", made, stored)
	}
	if readings := l.api.readings(collection); readings < 1 || readings > 3 {
		l.t.Errorf("the list was read %d times, want 1 to 3", readings)
	}
}

// deposedTwin has the state that a failed create_before_destroy leaves, if the successor got the same address.
func deposedTwin(l *lab) {
	l.configure(resource("lab_disk.a", `name = "n"`)).Apply()
	state := decode(l.ReadFile("terraform.tfstate"))
	entry := state["resources"].([]any)[0].(object)
	live := entry["instances"].([]any)[0].(object)
	entry["instances"] = []any{live, patched(live, object{"deposed": "00000001"})}
	l.WriteFile("terraform.tfstate", encode(state))
	l.expectError(l.attemptApply(), "two entries of the state")
	l.expectObjects("/disks/1")
}
