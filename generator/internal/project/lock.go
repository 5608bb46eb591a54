package project

import (
	"context"
	"time"
)

// Lock keeps other runs of tfsmith out of the repository at root until unlock is called or the
// process ends. It leaves no file there. If another run has the lock, it calls waiting once, and waits.
func Lock(ctx context.Context, root string, waiting func()) (unlock func(), err error) {
	for attempt := 0; ; attempt++ {
		unlock, busy := tryLock(root)
		if !busy {
			return unlock, nil
		}
		if attempt == 0 {
			waiting()
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}
