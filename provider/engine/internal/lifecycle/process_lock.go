package lifecycle

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// lockAcrossProcesses waits until no other provider of this user holds the key. The system ends the lock with its process.
func lockAcrossProcesses(ctx context.Context, key string) (unlock func(), err error) {
	name := filepath.Join(os.TempDir(), fmt.Sprintf("tfsmith-%d-%x.lock", os.Getuid(), sha256.Sum256([]byte(key))))
	for {
		file, err := tryLock(name)
		if err != nil {
			return nil, fmt.Errorf("queueing with other providers that write the same array: %w. Give the provider a folder for temporary files that it can write", err)
		}
		if file != nil {
			return func() { _ = file.Close() }, nil // nothing was written
		}
		if err := transport.Sleep(ctx, transport.Pace.FirstPoll); err != nil {
			return nil, fmt.Errorf("waiting for another provider's write to the same array: %w", err)
		}
	}
}
