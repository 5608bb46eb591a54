package simulation

import (
	"hash/crc32"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// manyServer holds the items, strikes with the faults, and notes each change for the judge. Its service gives the answers.
type manyServer struct {
	*record
	service service
	mutex   sync.Mutex
	items   items
	serial  int
	tasks   []*task

	// The rest is about the phase that is running.
	faults    []fault
	interrupt func()
	changes   []change
	// previous is what there was before the latest write, and stale what the next staleReads reads show.
	previous, stale items
	staleReads      int
	// listings has the list that each instance is reading.
	listings map[string]*listing
	// misled says that a list has shifted with no sign of that in its pages.
	misled bool
}

// change is what one request did, or started to do, to one item. before is nil if it made the item, and after if it deleted it.
type change struct {
	who string
	// item is as the request found it.
	item          item
	before, after object
	renumbers     bool
}

// attempt is a request with the fault that strikes it, and the items that it writes.
type attempt struct {
	request
	fault   fault
	written items
}

func newManyServer(r *record) *manyServer {
	s := &manyServer{record: r}
	listen(s.serve)
	return s
}

func (s *manyServer) begin(faults []fault, interrupt func()) {
	s.faults, s.interrupt, s.changes, s.listings = slices.Clone(faults), interrupt, nil, map[string]*listing{}
	s.previous, s.staleReads = nil, 0
}

func (s *manyServer) end() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.endDueTasks()
}

// serve takes a little time each way, so that requests overlap. It differs between instances, so that no two arrive at once.
func (s *manyServer) serve(r request, reply func(answer) bool) {
	latency := 2*time.Millisecond + time.Duration(crc32.ChecksumIEEE([]byte(r.who))%100_000)
	time.Sleep(latency)
	s.mutex.Lock()
	s.endDueTasks()
	a, c := &attempt{request: r}, s.service.callOf(r)
	given := s.disturb(a, c)
	s.tellRequest(r, given.status, a.fault.mishap)
	if a.fault.mishap == overtaken {
		a.fault.meanwhile()
	}
	s.mutex.Unlock()
	time.Sleep(latency)
	if !reply(given) || a.fault.mishap.replacesAnswer() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		for _, it := range a.written {
			it.unanswered = c
		}
	}
}

func (s *manyServer) disturb(a *attempt, c call) answer {
	for i := range s.faults {
		if a.fault.mishap == "" && s.faults[i].strikes(a.who, c) {
			a.fault = s.faults[i]
		}
	}
	switch m := a.fault.mishap; {
	case m == interrupted:
		time.AfterFunc(150*time.Millisecond, s.interrupt)
	case m == staleOnce && s.previous != nil:
		s.stale, s.staleReads = s.previous, 1
	case m.replacesAnswer():
		if a.fault.afterActing {
			if usual := s.service.act(a); usual.status >= http.StatusBadRequest {
				return usual
			}
		}
		return m.answer(a.request, "")
	}
	return s.service.act(a)
}

// shown is what one read finds.
func (s *manyServer) shown() items {
	if s.staleReads == 0 {
		return s.items
	}
	count("stale read")
	s.staleReads--
	return s.stale
}

// beforeWrite keeps what stale reads will show.
func (s *manyServer) beforeWrite(a *attempt) {
	s.previous = s.items.snapshot()
	if a.fault.lag > 0 {
		s.stale, s.staleReads = s.previous, a.fault.lag
	}
}

func (s *manyServer) note(a *attempt, it *item, after object, renumbers bool) {
	s.changes = append(s.changes, change{a.who, *it, it.values, after, renumbers})
	a.written, it.unanswered = append(a.written, it), ""
}

func (s *manyServer) renumbered(who string) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool { return c.who == who && c.renumbers })
}

func (s *manyServer) next(prefix string) string {
	s.serial++
	return prefix + strconv.Itoa(s.serial)
}

// add puts an item at the end of its list.
func (s *manyServer) add(it item) *item {
	s.serial++
	it.position = s.serial
	s.items = append(s.items, &it)
	return &it
}

// set removes the item for nil.
func (s *manyServer) set(it *item, values object) {
	if it.values = values; values == nil {
		s.items = s.items.where(func(other *item) bool { return other != it })
	}
}

func (s *manyServer) addStranger(k resourceKind, id string, values object) {
	count("somebody else's object")
	s.tell("somebody makes %s %s", s.add(item{kind: k, id: id, values: values}), show(values))
}

// setOutside leaves alone an item that a task is at work on, or has removed.
func (s *manyServer) setOutside(it *item, edit func(values object) object) {
	if it.busy || it.values == nil {
		return
	}
	if s.set(it, edit(it.values)); it.values == nil {
		count("outside: delete")
		s.tell("somebody deletes %s", it)
		return
	}
	count("outside: change")
	s.tell("somebody changes %s to %s", it, show(it.values))
}

func setting(name string, value any) func(object) object {
	return func(values object) object { return with(values, name, value) }
}

func deleting(object) object { return nil }
