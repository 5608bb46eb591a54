// Package generator is the tfsmith command.
package generator

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/tfsmith/tfsmith/generator/internal/cli"
)

// Main runs the command line and returns the exit status. engine is the source
// that stand-alone repositories get a copy of.
func Main(version string, engine fs.FS) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	app := &cli.App{Version: version, Engine: engine, In: os.Stdin, Out: os.Stdout, Log: os.Stderr}
	return app.Run(ctx, os.Args[1:])
}
