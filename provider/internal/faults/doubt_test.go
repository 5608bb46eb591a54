package faults

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"testing"
	"time"
)

// TestDoubt has the inputs on which a provider acted without evidence, and did harm.
func TestDoubt(t *testing.T) {
	runTheme(t, "doubt", map[string]func(*lab){
		"deposed-twin": deposedTwin,
		// Only the object is evidence of the object.
		"archive-then-purge":             archiveThenPurge,
		"bare-location-names-collection": bareLocationNamesCollection,
		"failed-delete-forgotten":        failedDeleteForgotten,
		"incomplete-list":                incompleteList,
		"read-without-the-object":        readWithoutTheObject,

		// A whole write starts from a complete, fresh read.
		"stale-whole-write":           staleWholeWrite,
		"update-echoes-unread-secret": updateEchoesUnreadSecret,
		"whole-write-loses-secrets":   wholeWriteLosesSecrets,

		// Ownership has to be shown.
		"unreadable-address":    unreadableAddress,
		"upsert-takes-stranger": upsertTakesStranger,

		// What is known is kept.
		"create-task-abandoned": createTaskAbandoned,
		"new-id-after-202":      newIDAfter202,
		"patch-sent-twice":      patchSentTwice,

		// An empty plan is true.
		"json-patch-removal-not-sent": jsonPatchRemovalNotSent,
		"reference-goes-stale":        referenceGoesStale,
		"removed-argument-stays":      removedArgumentStays,
		"wrong-alternative":           wrongAlternative,
	})
}

const (
	// briefly cuts short a provider that rightly waits for a better answer.
	briefly = "5s"
	// patiently outlasts the 30 seconds for which a provider waits out a 404, so that a test sees what it does next.
	patiently = "60s"
)

// limitTime sets the time limit of every step, from the next command on.
func (l *lab) limitTime(limit string) { l.Env = append(l.Env, "LAB_TERRAFORM_TIMEOUT="+limit) }

func (l *lab) attemptDestroy() string {
	l.t.Helper()
	return l.attempt("destroy", "-auto-approve")
}

func (l *lab) expectNoError(output string) {
	l.t.Helper()
	l.expectList("the errors", diagnostics(output, "Error"), nil)
}

// expectOnlyObject expects one object in the collection, and that state has it at the address.
func (l *lab) expectOnlyObject(collection, address string) {
	l.t.Helper()
	l.expectState(address)
	l.expectObjects(collection + "/" + l.Value(address, "id"))
}

// pause lets other requests in while a hook waits, until the condition holds or the time is up.
func (s *server) pause(limit time.Duration, until func() bool) {
	for deadline := time.Now().Add(limit); !until() && time.Now().Before(deadline); {
		s.Turn.Unlock()
		time.Sleep(10 * time.Millisecond)
		s.Turn.Lock()
	}
}

// dawdle lets other requests in for that long.
func (s *server) dawdle(span time.Duration) { s.pause(span, func() bool { return false }) }

func offsetOf(r request) int {
	target, _ := url.Parse(r.Target)                        // the server has parsed it before
	offset, _ := strconv.Atoi(target.Query().Get("offset")) // without one, the list starts at its beginning
	return offset
}

func pageOf[T any](all []T, r request, size int) []T {
	rest := all[min(offsetOf(r), len(all)):]
	return rest[:min(size, len(rest))]
}

// servePages lists a collection by offset, with its total.
func (s *server) servePages(collection string, size int) {
	s.On("GET "+collection+"$", func(r request, _ func() answer) answer {
		all := slices.DeleteFunc(s.Paths(), func(at string) bool { return path.Dir(at) != collection })
		items := []object{}
		for _, at := range pageOf(all, r, size) {
			items = append(items, s.Get(at))
		}
		return success(object{"items": items, "total": len(all)})
	})
}

// readings counts the requests for a list's first page.
func (s *server) readings(collection string) int {
	return len(slices.DeleteFunc(s.Requests("GET "+collection+"$"), func(r request) bool { return offsetOf(r) > 0 }))
}

// plant gives a collection an object of someone else's for each name.
func (s *server) plant(collection string, names ...string) {
	for _, name := range names {
		id := s.NextID(collection)
		s.Put(collection+"/"+id, object{"id": id, "name": name, "text": "theirs"})
	}
}
