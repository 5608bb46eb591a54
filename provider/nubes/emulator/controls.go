package emulator

import (
	"maps"
	"net/http"
	"slices"

	"github.com/google/uuid"
)

// Instances returns copies of all instances, deleted ones too, oldest first.
func (s *Server) Instances() []Instance {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.advance()
	copies := make([]Instance, len(s.instances))
	for i, instance := range s.instances {
		copies[i] = *instance
		copies[i].Params = maps.Clone(instance.Params)
	}
	return copies
}

// Plant adds an instance without a request, even a second one of a name, and returns its id.
func (s *Server) Plant(instance Instance) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	instance.UID = uuid.NewString()
	s.instances = append(s.instances, &instance)
	return instance.UID
}

// Change edits an instance behind its owner's back.
func (s *Server) Change(uid string, change func(*Instance)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.find(uid))
}

// FailNext makes the next operation to end report a failure inside a 200. With
// effect it does its work all the same, as a delete has been seen to.
func (s *Server) FailNext(reason string, effect bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = append(s.failures, failure{reason, effect})
}

// Ran names the operations that have been run since Forget.
func (s *Server) Ran() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.ran)
}

// Writes counts the POSTs since Forget.
func (s *Server) Writes() (count int) {
	for _, entry := range s.log.Entries() {
		if entry.Method == http.MethodPost {
			count++
		}
	}
	return count
}

// Forget restarts Ran and Writes.
func (s *Server) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ran = nil
	s.log.Reset()
}
