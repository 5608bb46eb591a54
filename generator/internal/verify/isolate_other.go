//go:build !unix

package verify

import "os/exec"

// isolate leaves Terraform to the console's own Ctrl-C, since killing it would lose its state.
func isolate(command *exec.Cmd) {
	command.Cancel = func() error { return nil }
}
