package emulator

import (
	"slices"
	"sort"
	"time"
)

// activity is a class of events that a test can hold back together.
type activity int

const (
	operationEnd activity = iota
	jobEnd
	jobPurge
)

// event is something that happens once the clock passes due.
type event struct {
	due      time.Time
	activity activity
	happen   func()
}

// schedule adds an event to the agenda, which stays sorted by time.
func (s *Server) schedule(after time.Duration, a activity, happen func()) {
	due := s.now.Add(after)
	i := sort.Search(len(s.agenda), func(i int) bool { return s.agenda[i].due.After(due) })
	s.agenda = slices.Insert(s.agenda, i, event{due: due, activity: a, happen: happen})
}

// advance runs the events that are due. Each runs at its own time, so that a chain of events
// takes as long when nobody is polling as when somebody is.
func (s *Server) advance() {
	present := s.now
	for i := 0; i < len(s.agenda) && !s.agenda[i].due.After(present); {
		next := s.agenda[i]
		if s.held[next.activity] {
			i++
			continue
		}
		s.agenda = slices.Delete(s.agenda, i, i+1)
		s.now = next.due
		next.happen()
	}
	s.now = present
}

// release lets held events happen, now and not in the past.
func (s *Server) release() {
	for i := range s.agenda {
		if s.agenda[i].due.Before(s.now) {
			s.agenda[i].due = s.now
		}
	}
	clear(s.held)
}
