package transport

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestPollThatIsCutShortKeepsTheEarlierFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		polls := 0
		err := Poll(ctx, func() (bool, error) {
			polls++
			if polls == 1 {
				return false, errors.New("answered 500")
			}
			<-ctx.Done()
			return false, ctx.Err()
		})
		if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "answered 500") {
			t.Errorf("got %v, want the deadline and the 500", err)
		}
	})
}
