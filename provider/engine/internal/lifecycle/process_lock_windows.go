package lifecycle

import (
	"errors"
	"os"
	"syscall"
)

// tryLock is nil while another has the lock, which here is a file that is open and not shared.
func tryLock(name string) (*os.File, error) {
	const sharingViolation = syscall.Errno(32)
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(wide, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, sharingViolation) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), name), nil
}
