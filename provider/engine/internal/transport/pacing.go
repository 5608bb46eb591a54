package transport

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"
)

// pacer has the moment before which the API has asked an operation not to poll.
type pacer struct{ notBefore atomic.Pointer[time.Time] }

type pacerKey struct{}

// Paced has the polls of one operation obey the Retry-After of its successful answers.
func Paced(ctx context.Context) context.Context { return context.WithValue(ctx, pacerKey{}, &pacer{}) }

func notePace(ctx context.Context, response *http.Response) {
	p, isPaced := ctx.Value(pacerKey{}).(*pacer)
	if wait, given := RetryAfter(response); isPaced && given && response.StatusCode/100 == 2 {
		p.notBefore.Store(new(time.Now().Add(wait)))
	}
}

// takePace gives what is left of the wait, once.
func takePace(ctx context.Context) time.Duration {
	if p, isPaced := ctx.Value(pacerKey{}).(*pacer); isPaced {
		if moment := p.notBefore.Swap(nil); moment != nil {
			return time.Until(*moment)
		}
	}
	return 0
}

// Pause waits between two polls of what began at started.
func Pause(ctx context.Context, started time.Time) error {
	return Sleep(ctx, max(takePace(ctx), Pace.PollInterval(time.Since(started))))
}
