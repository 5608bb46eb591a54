package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const sharingViolation = syscall.Errno(32)

// tryLock holds a temporary file open without sharing it, since a folder cannot be locked.
// If there can be no such file, the run goes on without a lock.
func tryLock(root string) (unlock func(), busy bool) {
	name, err := syscall.UTF16PtrFromString(filepath.Join(os.TempDir(), "tfsmith-lock-"+hash([]byte(strings.ToLower(root)))))
	if err != nil {
		return func() {}, false
	}
	file, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return func() {}, errors.Is(err, sharingViolation)
	}
	return func() { _ = syscall.CloseHandle(file) }, false
}
