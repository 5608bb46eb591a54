package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

const (
	timeoutsBlock  = "timeouts"
	defaultTimeout = time.Hour
	// planning stands for the work before an operation: to validate, to upgrade and to plan.
	planning = "plan"
)

func (c *Provider) timeoutVariable() string { return c.variable("terraform_timeout") }

func timeoutOf(t decl.Timeouts, operation string) time.Duration {
	return cmp.Or(map[string]time.Duration{"create": t.Create, "update": t.Update, "delete": t.Delete, "read": t.Read}[operation], defaultTimeout)
}

// shortDuration prints 1h in place of 1h0m0s.
func shortDuration(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}

func (c *Provider) timeoutsNode(defaults decl.Timeouts, operations ...string) *tree.Node {
	block := decl.Attribute{Name: timeoutsBlock, Type: decl.Object, Mode: decl.Optional, Block: decl.SingleBlock, Description: "Time limits for the operations."}
	for _, operation := range operations {
		block.Attributes = append(block.Attributes, decl.Attribute{
			Name: operation, Mode: decl.Optional, Format: tree.DurationFormat,
			Description: fmt.Sprintf("How long each %s may take, such as `30m`; `0s` means no limit. Defaults to the environment variable `%s`, or else to `%s`.",
				operation, c.timeoutVariable(), shortDuration(timeoutOf(defaults, operation))),
		})
	}
	return tree.LocalNode(block)
}

// timeLimit is the deadline of one operation.
type timeLimit struct {
	length time.Duration
	remedy string
	logged bool
}

// timeLimit resolves an operation's limit from the configuration, the environment and the default, in that order.
func (c *Provider) timeLimit(operation string, defaults decl.Timeouts, values tree.Value) (timeLimit, error) {
	attribute := timeoutsBlock + "." + operation
	limit := timeLimit{timeoutOf(defaults, operation), "Raise " + c.timeoutVariable(), operation != planning && !c.Process.Quiet}
	if _, hasBlock := values.Fields[timeoutsBlock]; hasBlock {
		limit.remedy = "Raise " + attribute
	}
	text, source := c.getenv(c.timeoutVariable()), c.timeoutVariable()
	for _, path := range []string{defaults.Argument, attribute} {
		if given := values.At(path); given.Known() {
			text, source = given.Text, path
		}
	}
	if text == "" {
		return limit, nil
	}
	var err error
	if limit.length, err = tree.ParseTimeout(text); err != nil {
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

// Run does work within the operation's time limit. It turns a panic into an
// error, because a crash would lose the state that work has saved.
func (s *Session) Run(ctx context.Context, operation string, defaults decl.Timeouts, values tree.Value, do func(context.Context) error) (err error) {
	if s == nil {
		return errors.New("the provider is not configured")
	}
	limit, err := s.provider.timeLimit(operation, defaults, values)
	if err != nil {
		return err
	}
	if operation != "read" && operation != planning {
		defer s.lists.Clear() // it may write
		defer s.fetches.forget()
		defer s.names.forget()
	}
	ctx, cancel := limit.start(ctx)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = transport.PanicError(cause)
		}
		if err != nil {
			err = errors.New(s.secrets.Conceal(limit.explain(ctx, err).Error()) + s.markOf(err))
		}
	}()
	return do(transport.Paced(ctx))
}

// WhilePlanning is Run for work that needs no configured provider. s may be nil.
func (c *Provider) WhilePlanning(ctx context.Context, s *Session, do func(context.Context) error) error {
	if s == nil {
		s = c.offline()
	}
	return s.Run(ctx, planning, decl.Timeouts{}, tree.Value{}, do)
}
