package lifecycle

import (
	"context"
	"sync"
	"time"
)

// sharedFetches lets the operations on many objects read one list once.
type sharedFetches[T any] struct {
	byRequest sync.Map
	// life, if set, says for how long a list of some length is shared.
	life func(items int) time.Duration
}

type sharedFetch[T any] struct {
	done  chan struct{}
	ended time.Time
	items []T
	err   error
	// cutShort says that the operation which made the fetch has ended before it.
	cutShort bool
}

// share gives what the first caller has fetched. A failure is shared too, so that a
// failing list is not asked for again and again. Callers must not change the items.
func (s *sharedFetches[T]) share(ctx context.Context, key string, fetch func() ([]T, error)) ([]T, error) {
	for {
		stored, joined := s.byRequest.LoadOrStore(key, &sharedFetch[T]{done: make(chan struct{}), cutShort: true})
		shared := stored.(*sharedFetch[T])
		if !joined {
			defer close(shared.done)
			shared.items, shared.err = fetch()
			shared.ended, shared.cutShort = time.Now(), ctx.Err() != nil
			return shared.items, shared.err
		}
		select {
		case <-shared.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if !shared.cutShort && (s.life == nil || time.Since(shared.ended) < s.life(len(shared.items))) {
			return shared.items, shared.err
		}
		s.byRequest.CompareAndDelete(key, stored)
	}
}

func (s *sharedFetches[T]) forget() { s.byRequest.Clear() }
