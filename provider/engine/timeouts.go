package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const (
	timeoutsBlock  = "timeouts"
	durationFormat = "go-duration"
	defaultTimeout = time.Hour
	// planning stands for the work before an operation: to validate, to upgrade and to plan.
	planning = "plan"
)

func parseTimeout(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New(`must be a duration that is not negative, such as "90s", "30m" or "2h", or "0s" for no limit`)
	}
	return limit, nil
}

func (c *compiled) timeoutVariable() string { return c.variable("terraform_timeout") }

func (t Timeouts) of(operation string) time.Duration {
	return cmp.Or(map[string]time.Duration{"create": t.Create, "update": t.Update, "delete": t.Delete}[operation], defaultTimeout)
}

// shortDuration prints 1h in place of 1h0m0s.
func shortDuration(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}

func (c *compiled) timeoutsNode(defaults Timeouts, operations ...string) *node {
	block := Attribute{Name: timeoutsBlock, Type: Object, Mode: Optional, Description: "Time limits for the operations."}
	for _, operation := range operations {
		block.Attributes = append(block.Attributes, Attribute{
			Name: operation, Mode: Optional, Format: durationFormat,
			Description: fmt.Sprintf("The time limit to %s, such as `30m`; `0s` means none. Defaults to `%s`, or else `%s`.",
				operation, c.timeoutVariable(), shortDuration(defaults.of(operation))),
		})
	}
	n := localNode(block)
	n.block = true
	return n
}

// timeLimit is the deadline of one operation.
type timeLimit struct {
	length time.Duration
	remedy string
	logged bool
}

// timeLimit resolves an operation's limit from the configuration, the environment and the default, in that order.
func (c *compiled) timeLimit(operation string, defaults Timeouts, values value) (timeLimit, error) {
	attribute := timeoutsBlock + "." + operation
	limit := timeLimit{defaults.of(operation), "Raise " + c.timeoutVariable(), operation != planning}
	if _, hasBlock := values.fields[timeoutsBlock]; hasBlock {
		limit.remedy = "Raise " + attribute
	}
	text, source := os.Getenv(c.timeoutVariable()), c.timeoutVariable()
	for _, path := range []string{defaults.Argument, attribute} {
		if given := values.at(path); given.known() {
			text, source = given.text, path
		}
	}
	if text == "" {
		return limit, nil
	}
	var err error
	if limit.length, err = parseTimeout(text); err != nil {
		return limit, fmt.Errorf("%s is %q, but %w", source, text, err)
	}
	return limit, nil
}

// start logs the limit, in words that users search their logs for.
func (l timeLimit) start(ctx context.Context) (context.Context, context.CancelFunc) {
	if l.logged {
		tflog.Debug(ctx, "Timeout value is: "+strconv.FormatFloat(l.length.Seconds(), 'f', -1, 64)+"s")
	}
	if l.length == 0 {
		if l.logged {
			tflog.Debug(ctx, "timeout: Deadline wasn't set")
		}
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, l.length)
}

// explain says so when the end of the context is what caused err.
func (l timeLimit) explain(ctx context.Context, err error) error {
	switch {
	case err == nil || ctx.Err() == nil:
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("timed out after %s: %w\n\n%s to wait longer", shortDuration(l.length), err, l.remedy)
	}
	return fmt.Errorf("interrupted: %w", err)
}

// run does work within the operation's time limit. It turns a panic into an
// error, because a crash would lose the state that work has saved.
func (s *session) run(ctx context.Context, operation string, defaults Timeouts, values value, work func(context.Context) error) (err error) {
	if s == nil {
		return errors.New("the provider is not configured")
	}
	limit, err := s.provider.timeLimit(operation, defaults, values)
	if err != nil {
		return err
	}
	ctx, cancel := limit.start(ctx)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError(cause)
		}
		if err != nil {
			err = errors.New(s.secrets.conceal(limit.explain(ctx, err).Error()))
		}
	}()
	return work(ctx)
}

// whilePlanning is run for work that needs no configured provider. s may be nil.
func (c *compiled) whilePlanning(ctx context.Context, s *session, work func(context.Context) error) error {
	if s == nil {
		s = &session{provider: c}
	}
	return s.run(ctx, planning, Timeouts{}, value{}, work)
}

func panicError(cause any) error {
	return fmt.Errorf("the provider panicked, which is a bug in it: %v", cause)
}

// untilDone gives a deadline to an overlay's function that takes no context.
func untilDone(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- panicError(cause)
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
