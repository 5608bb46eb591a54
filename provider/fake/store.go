package fake

import (
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
)

// Store holds objects by path.
//
// A POST to /KIND makes /KIND/1, /KIND/2 and so on, and a GET of a plural /KIND lists them. A POST to
// a longer path makes or patches that object. PUT replaces an object, or makes the singleton
// /KIND. PATCH replaces the top-level properties that it carries, and null removes one.
type Store struct {
	// IDPrefix goes before the number in each id.
	IDPrefix string
	// Deep makes a write a merge patch of RFC 7386, at every depth.
	Deep bool
	// Refuses gives a reason to answer 400 to a write.
	Refuses func(r Request) string
	// Stores edits an object as a request writes it; old is nil for a new one. The object moves with its id.
	Stores func(object, old Object)
	// Shows edits a copy of an object as it goes into an answer.
	Shows func(object Object)

	mu      sync.Mutex
	objects map[string]Object
	counts  map[string]int
}

// Get returns a copy of an object, or nil.
func (s *Store) Get(at string) Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Copy(s.objects[at])
}

// Held returns the object itself, for a test to edit while no request runs.
func (s *Store) Held(at string) Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.objects[at]
}

// Put stores a copy of an object without a request; nil removes it.
func (s *Store) Put(at string, held Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.objects[at] = Copy(held); held == nil {
		delete(s.objects, at)
	}
}

// Change patches or makes an object as another client would, without a request.
func (s *Store) Change(at, properties string) { s.Put(at, s.merged(s.Get(at), Decode(properties))) }

// All returns a copy of every object, by path.
func (s *Store) All() map[string]Object {
	all := map[string]Object{}
	for _, at := range s.Paths() {
		all[at] = s.Get(at)
	}
	return all
}

// Paths is sorted.
func (s *Store) Paths() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.objects))
}

// List returns copies of a collection's objects.
func (s *Store) List(collection string) []Object {
	members := []Object{}
	for _, at := range s.Paths() {
		if path.Dir(at) == collection {
			members = append(members, s.Get(at))
		}
	}
	return members
}

// Act is what the server does when no hook steps in.
func (s *Store) Act(r Request) Answer {
	held, topLevel := s.Get(r.Path), path.Dir(r.Path) == "/"
	switch {
	case s.Refuses != nil && r.Body != nil && s.Refuses(r) != "":
		return Failure(http.StatusBadRequest, s.Refuses(r))
	case r.Method == http.MethodPost && topLevel:
		return s.Create(r)
	case r.Method == http.MethodPost:
		return s.Save(r.Path, s.merged(held, r.Body))
	case r.Method == http.MethodPut && topLevel:
		return s.Save(r.Path, s.merged(nil, r.Body))
	case held == nil:
		return s.listOrMissing(r, topLevel)
	case r.Method == http.MethodPut:
		return s.Save(r.Path, Patched(s.merged(nil, r.Body), Object{"id": held["id"]}))
	case r.Method == http.MethodPatch:
		return s.Save(r.Path, s.merged(held, r.Body))
	case r.Method == http.MethodDelete:
		s.Put(r.Path, nil)
		return Answer{Status: http.StatusNoContent}
	}
	return Success(s.shown(held))
}

func (s *Store) listOrMissing(r Request, topLevel bool) Answer {
	if r.Method != http.MethodGet || !topLevel || !strings.HasSuffix(r.Path, "s") {
		return Failure(http.StatusNotFound, "not found")
	}
	members := s.List(r.Path)
	for _, member := range members {
		s.shown(member)
	}
	return Success(members)
}

// Create makes an object in the collection that the request names.
func (s *Store) Create(r Request) Answer {
	id := s.NextID(r.Path)
	return s.Save(r.Path+"/"+id, Patched(s.merged(nil, r.Body), Object{"id": id}))
}

// NextID gives an id that the collection has never given, and that is free.
func (s *Store) NextID(collection string) string {
	for {
		s.counts[collection]++
		if id := fmt.Sprint(s.IDPrefix, s.counts[collection]); s.Get(collection+"/"+id) == nil {
			return id
		}
	}
}

// Save stores an object as a write does, and answers with it.
func (s *Store) Save(at string, object Object) Answer {
	if id := object["id"]; s.Stores != nil {
		if s.Stores(object, s.Get(at)); object["id"] != id {
			s.Put(at, nil)
			at = fmt.Sprint(path.Dir(at), "/", object["id"])
		}
	}
	s.Put(at, object)
	return Success(s.shown(s.Get(at)))
}

func (s *Store) shown(object Object) Object {
	if s.Shows != nil {
		s.Shows(object)
	}
	return object
}

func (s *Store) merged(held, patch Object) Object {
	if s.Deep {
		return Merged(held, patch)
	}
	return Patched(held, patch)
}
