package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// pacing holds every interval of the engine.
type pacing struct {
	firstPoll, steadyPoll    time.Duration
	firstRetry, longestRetry time.Duration
	readAttempt, unreachable time.Duration
	// notFound and outage are how long polls may be refused, and may fail.
	notFound, outage time.Duration
	// settle is how long a write may take to show in reads, and search how long
	// an object whose create had no answer may take to show in a list.
	settle, search time.Duration
	// lag is settle for a write whose own answer shows that it took, and accepted for one that was answered with 202.
	lag, accepted time.Duration
	// twins is how long a refresh allows for another entry of the same object to be read.
	twins time.Duration
	// adoption is how long a destroy leaves a create that runs beside it to adopt the object.
	adoption time.Duration
	// detached limits what is still done after a timeout or an interrupt.
	detached time.Duration
}

// Only tests change the pace.
var pace = pacing{
	firstPoll: 50 * time.Millisecond, steadyPoll: 900 * time.Millisecond,
	firstRetry: 250 * time.Millisecond, longestRetry: 15 * time.Second,
	readAttempt: time.Minute, unreachable: 5 * time.Second,
	notFound: 30 * time.Second, outage: 2 * time.Minute,
	settle: 700 * time.Millisecond, search: 3 * time.Second,
	lag: 5 * time.Second, accepted: 10 * time.Minute, twins: time.Second,
	adoption: 2 * time.Second, detached: 15 * time.Second,
}

// pollInterval doubles up to just under a second, and then stays just under a
// tenth of the time waited so far.
func (p pacing) pollInterval(elapsed time.Duration) time.Duration {
	return max(min(elapsed+p.firstPoll, p.steadyPoll), elapsed*9/100)
}

func sleep(ctx context.Context, length time.Duration) error {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// poll calls check until it is done, and returns the error that it gave then.
// An error before that is a failed poll, which is tolerated for a while.
func poll(ctx context.Context, check func() (done bool, err error)) error {
	started := time.Now()
	var failingSince time.Time
	for {
		done, err := check()
		if done {
			return err
		}
		if err == nil {
			failingSince = time.Time{}
		} else if failingSince.IsZero() {
			failingSince = time.Now()
		} else if time.Since(failingSince) > patienceFor(err) && ctx.Err() == nil {
			return err
		}
		if stop := sleep(ctx, pace.pollInterval(time.Since(started))); stop != nil {
			if err == nil || errors.Is(err, stop) {
				return stop
			}
			return fmt.Errorf("%w; the last poll: %v", stop, err) //nolint:errorlint // a stale status must not count as the answer
		}
		if err != nil {
			tflog.Debug(ctx, "A poll failed, and is repeated")
		}
	}
}

func patienceFor(err error) time.Duration {
	if answer := (*APIError)(nil); errors.Is(err, ErrGone) || errors.As(err, &answer) && answer.Status/100 == 4 {
		return pace.notFound
	}
	return pace.outage
}

// briefly repeats check until it holds or the time is up.
func repeatFor(ctx context.Context, limit time.Duration, check func() bool) {
	for started := time.Now(); !check() && time.Since(started) < limit; {
		if sleep(ctx, pace.pollInterval(time.Since(started))) != nil {
			return
		}
	}
}

// detach gives a little more time, even if the context has ended.
func detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), pace.detached)
}
