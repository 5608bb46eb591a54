package transport

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// Pacing holds every interval of the engine.
type Pacing struct {
	FirstPoll, steadyPoll    time.Duration
	FirstRetry, longestRetry time.Duration
	readAttempt, unreachable time.Duration
	// NotFound and outage are how long polls may be refused, and may fail.
	NotFound, outage time.Duration
	// Settle is how long a write may take to show in reads, and Search how long
	// an object whose create had no answer may take to show in a list.
	Settle, Search time.Duration
	// Lag replaces Settle for a write whose own answer shows the change, and Accepted for one that was answered with 202.
	Lag, Accepted time.Duration
	// Twins is how long a refresh allows for another entry of the same object to be read.
	Twins time.Duration
	// Adoption is how long a destroy leaves a create that runs beside it to adopt the object.
	Adoption time.Duration
	// NameTaken is how long a name may stay in use after its object's delete.
	NameTaken time.Duration
	// detached limits what is still done after a timeout or an interrupt.
	detached time.Duration
}

// Pace changes only in tests, and under tfsmith verify.
var Pace = usualPace

// Hurry shortens the waits for a write to show, or gives them their usual length.
func Hurry(hurried bool) {
	p := usualPace
	if hurried {
		p.NotFound, p.Lag, p.outage, p.Search = 400*time.Millisecond, 400*time.Millisecond, 3*time.Second, 100*time.Millisecond
		p.Settle, p.Twins, p.Adoption, p.FirstPoll, p.FirstRetry = time.Millisecond, time.Millisecond, time.Millisecond, 10*time.Millisecond, 10*time.Millisecond
	}
	if p != Pace { // the providers of the mock start side by side
		Pace = p
	}
}

var usualPace = Pacing{
	FirstPoll: 50 * time.Millisecond, steadyPoll: 900 * time.Millisecond,
	FirstRetry: 250 * time.Millisecond, longestRetry: 15 * time.Second,
	readAttempt: time.Minute, unreachable: 5 * time.Second,
	NotFound: 30 * time.Second, outage: 2 * time.Minute,
	Settle: 700 * time.Millisecond, Search: 3 * time.Second,
	Lag: 5 * time.Second, Accepted: 10 * time.Minute, Twins: time.Second,
	Adoption: 2 * time.Second, NameTaken: 2 * time.Minute, detached: 15 * time.Second,
}

// PollInterval doubles up to just under a second, and then stays just under a
// tenth of the time waited so far.
func (p Pacing) PollInterval(elapsed time.Duration) time.Duration {
	return max(min(elapsed+p.FirstPoll, p.steadyPoll), elapsed*9/100)
}

// LookLife is how long creates share one search for namesakes. The shorter the list, the cheaper is a fresh one.
func (p Pacing) LookLife(items int) time.Duration {
	const perItem = 15 * time.Millisecond
	return min(max(time.Duration(items)*perItem, 2*p.FirstPoll), p.NotFound)
}

func Sleep(ctx context.Context, length time.Duration) error {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Poll calls check until it is done, and returns the error that it gave then.
// An error before that is a failed poll, which is tolerated for a while.
func Poll(ctx context.Context, check func() (done bool, err error)) error {
	if wait := takePace(ctx); wait > 0 {
		_ = Sleep(ctx, wait) // the check reports an end of the context, with what it knows
	}
	defer takePace(ctx) // what the last answer asks is not about the next wait
	started := time.Now()
	var failingSince time.Time
	var previous error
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
		if stop := Pause(ctx, started); stop != nil {
			return interrupted(stop, err, previous)
		}
		previous = err
		if err != nil {
			tflog.Debug(ctx, "A poll failed, and is repeated")
		}
	}
}

func patienceFor(err error) time.Duration {
	if answer := (*APIError)(nil); errors.Is(err, ErrGone) || IsDoubt(err) || errors.As(err, &answer) && answer.Status/100 == 4 {
		return Pace.NotFound
	}
	return Pace.outage
}

// RepeatFor repeats check until it holds or the time is up.
func RepeatFor(ctx context.Context, limit time.Duration, check func() bool) {
	for started := time.Now(); !check() && time.Since(started) < limit; {
		if Sleep(ctx, Pace.PollInterval(time.Since(started))) != nil {
			return
		}
	}
}

// Detach gives a little more time, even if the context has ended.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), Pace.detached)
}

func PanicError(cause any) error {
	return fmt.Errorf("the provider panicked, which is a bug in it: %v", cause)
}

// UntilDone gives a deadline to an overlay's function that takes no context.
func UntilDone(ctx context.Context, do func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- PanicError(cause)
			}
		}()
		done <- do()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// interrupted tells why polls were failing. The last one may have been cut short, and then the one before it knows more.
func interrupted(stop, last, previous error) error {
	switch cutShort := errors.Is(last, stop); {
	case last == nil:
		return stop
	case cutShort && previous == nil:
		return last
	case cutShort:
		last = previous
	}
	return fmt.Errorf("%w; the last poll: %v", stop, last) //nolint:errorlint // a stale status must not count as the answer
}
