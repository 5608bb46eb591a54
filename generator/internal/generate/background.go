package generate

import "context"

// Start begins work that only reads and computes, and returns a function that waits for its result.
// When ctx ends, that function returns at once and leaves the work to end with the process. So an
// interrupt stops even a parser or a library that takes no context.
func Start[T any](ctx context.Context, work func() (T, error)) (wait func() (T, error)) {
	var result T
	var err error
	done := make(chan struct{})
	go func() {
		result, err = work()
		close(done)
	}()
	return func() (T, error) {
		select {
		case <-done:
			return result, err
		case <-ctx.Done():
			var none T
			return none, ctx.Err()
		}
	}
}

// Interruptibly does such work, and waits for it.
func Interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	return Start(ctx, work)()
}
