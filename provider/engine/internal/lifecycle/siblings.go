package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file sends a refused write again where this apply may itself be the reason: it is writing
// a sibling, or has just deleted one whose name is not free yet.

// siblings are the objects of one collection, with all that is inside the same outermost parent.
type siblings struct {
	mu sync.Mutex
	// writing counts the operations at work, and begun all so far.
	writing, begun     int
	wroteAt, deletedAt time.Time
}

func (o *Instance) siblingsOf(values tree.Value) *siblings {
	key := o.Decl.Name
	if create := o.Decl.Create; create != nil && len(create.Params) > 0 && create.Params[0].In == decl.InPath && create.Params[0].Attribute != o.idPath() {
		key, _, _ = strings.Cut(create.Path, "{")
		key += values.At(create.Params[0].Attribute).Sent()
	}
	found, _ := o.Session.siblings.LoadOrStore(key, &siblings{})
	return found.(*siblings)
}

func (s *siblings) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *siblings) begin() { s.edit(func() { s.writing, s.begun = s.writing+1, s.begun+1 }) }
func (s *siblings) end()   { s.edit(func() { s.writing-- }) }

// watch gives a test of whether another operation has been at work since, or has written just before.
func (s *siblings) watch() (overlapped func() bool) {
	var wasAlone bool
	var begun int
	s.edit(func() { wasAlone, begun = s.writing == 1 && time.Since(s.wroteAt) > transport.Pace.Settle, s.begun })
	return func() (found bool) {
		s.edit(func() { found = !wasAlone || s.begun != begun })
		return found
	}
}

var (
	saysTaken = regexp.MustCompile(`(?i)exist|taken|in use|delet|unique|duplicate|reserved`)
	saysBusy  = regexp.MustCompile(`(?i)another (operation|request|update|change) (is )?(already )?(in progress|running|pending)`)
)

// mayStillBeTaken reports a refusal of a create that a recent delete would explain.
func (s *siblings) mayStillBeTaken(err error) (recent bool) {
	s.edit(func() { recent = time.Since(s.deletedAt) < transport.Pace.NameTaken })
	refusal, _ := errors.AsType[*transport.APIError](err)
	return recent && isRefusal(err) && (refusal.Status == http.StatusConflict || saysTaken.MatchString(refusal.Message))
}

func isPassingConflict(err error, overlapped bool, since time.Time) bool {
	return transport.HasStatus(err, http.StatusConflict, http.StatusLocked) && (overlapped || saysBusy.MatchString(err.Error()) && time.Since(since) < transport.Pace.NotFound)
}

// sendAmongSiblings sends a write. Those that were refused try again one at a time, and do not count as at work meanwhile.
func (o *Instance) sendAmongSiblings(ctx context.Context, r *rest.Request) (transport.Answer, error) {
	s, fresh, release := o.collection, *r, func() {}
	if s == nil {
		return o.Session.api.Send(ctx, r)
	}
	for attempts, began := 0, time.Now(); ; attempts++ {
		overlapped := s.watch()
		a, err := o.Session.api.Send(ctx, r)
		if err == nil {
			s.edit(func() { s.wroteAt = time.Now() })
		}
		mayPass := isPassingConflict(err, overlapped(), began) || o.creates && o.State.Null() && s.mayStillBeTaken(err)
		if !mayPass || r.MayHaveActed {
			release()
			return a, err
		}
		s.end()
		release()
		waitErr := transport.Sleep(ctx, transport.Backoff(attempts, nil))
		if waitErr == nil {
			release, waitErr = o.Session.turns.take(ctx, turn{location: fmt.Sprintf("again %p", s), alone: true})
		}
		if s.begin(); waitErr != nil {
			return a, err
		}
		if *r = fresh; r.Redraft != nil {
			if err := r.Redraft(ctx, r); err != nil {
				release()
				return a, err
			}
		}
	}
}
