//go:build unix

package verify

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate keeps Ctrl-C from reaching Terraform a second time, which would make it quit without saving its state.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
}
