//go:build unix

package project

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks the folder itself. Where the file system has no locks, the run goes on without one.
func tryLock(root string) (unlock func(), busy bool) {
	folder, err := os.Open(root)
	if err != nil {
		return func() {}, false
	}
	unlock = func() { _ = folder.Close() }
	err = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		unlock()
		return nil, true
	}
	return unlock, false
}
