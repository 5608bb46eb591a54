package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"
)

// library is a hand-written server for testdata/library.yaml. It stores whatever it is sent.
type library struct {
	mu      sync.Mutex
	objects map[string]properties
	created int
	// write, if set, edits an object as it is stored, and show a copy as it is read.
	write func(method string, object, old, sent properties)
	show  func(object properties)
	// missing is the status for an object that does not exist.
	missing int
}

func newLibrary() *library {
	return &library{objects: map[string]properties{}, missing: http.StatusNotFound}
}

func (l *library) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.objects)
}

func (l *library) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var sent properties
	_ = json.NewDecoder(r.Body).Decode(&sent)
	at, old := r.URL.Path, l.objects[r.URL.Path]
	object := properties{}
	switch {
	case r.Method == http.MethodGet && at == "/shelves":
		shelves := []properties{}
		for key, shelf := range l.objects {
			if path.Dir(key) == at && r.FormValue("page") == "1" {
				shelves = append(shelves, shelf)
			}
		}
		_ = json.NewEncoder(w).Encode(shelves)
		return
	case r.Method == http.MethodPost:
		l.created++
		at = fmt.Sprint(at, "/o", l.created)
	case old == nil:
		w.WriteHeader(l.missing)
		return
	case r.Method == http.MethodDelete:
		delete(l.objects, at)
		return
	case r.Method != http.MethodPut:
		maps.Copy(object, old)
	}
	if maps.Copy(object, sent); r.Method != http.MethodGet {
		maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
		if object["id"] = path.Base(at); l.write != nil {
			l.write(r.Method, object, old, sent)
		}
		l.objects[at] = maps.Clone(object)
	}
	if l.show != nil {
		l.show(object)
	}
	if strings.Contains(at, "/books/") {
		_ = json.NewEncoder(w).Encode(object)
	} else {
		_ = json.NewEncoder(w).Encode(properties{"data": object})
	}
}
