package lifecycle

import (
	"context"
	"sync"
)

// sharedFetches lets the refreshes of many objects read one list once.
type sharedFetches struct{ byRequest sync.Map }

type sharedFetch struct {
	done  chan struct{}
	items []any
}

// share is nil if the fetch fails. That too is shared, so that a failing list is not asked for again and again.
func (s *sharedFetches) share(ctx context.Context, key string, fetch func() ([]any, error)) []any {
	stored, joined := s.byRequest.LoadOrStore(key, &sharedFetch{done: make(chan struct{})})
	shared := stored.(*sharedFetch)
	if !joined {
		defer close(shared.done)
		if items, err := fetch(); err == nil {
			shared.items = items
		}
		return shared.items
	}
	select {
	case <-shared.done:
		return shared.items
	case <-ctx.Done():
		return nil
	}
}

func (s *sharedFetches) forget() { s.byRequest.Clear() }
