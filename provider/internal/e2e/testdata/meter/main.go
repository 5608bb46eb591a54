// Command meter runs the provider in METER_PROGRAM, and appends its processor seconds and peak kilobytes to the file METER_LOG.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	provider := exec.Command(os.Getenv("METER_PROGRAM"), os.Args[1:]...)
	provider.Stdin, provider.Stdout, provider.Stderr = os.Stdin, os.Stdout, os.Stderr
	provider.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := provider.Run(); err != nil {
		log.Fatal(err)
	}
	file, err := os.OpenFile(os.Getenv("METER_LOG"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		used := provider.ProcessState
		_, err = fmt.Fprintln(file, (used.UserTime() + used.SystemTime()).Seconds(), used.SysUsage().(*syscall.Rusage).Maxrss)
	}
	if err != nil {
		log.Fatal(err)
	}
}
