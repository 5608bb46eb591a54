package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Go runs the go command at the root, and returns what it printed if it fails.
func (l Layout) Go(ctx context.Context, arguments ...string) error {
	command := exec.CommandContext(ctx, "go", arguments...)
	// What is built here also runs here, whatever a release is being built for.
	command.Dir, command.Env = l.Root, append(os.Environ(), "GOOS=", "GOARCH=", "GOWORK=off")
	output, err := command.CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("go is not on PATH; install Go, or use --skip-docs to write the code alone")
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return errors.New(string(bytes.TrimSpace(output)))
	}
	return nil
}

// Build compiles the provider as it would be after changes, without making them.
// It uses the folder scratch, and writes the program to binary.
func (l Layout) Build(ctx context.Context, changes Changes, scratch, binary string) error {
	replace := map[string]string{}
	var staged []string
	stage := func(name string, content []byte) error {
		replace[l.Path(name)] = filepath.Join(scratch, strconv.Itoa(len(replace))+".go")
		staged = append(staged, replace[l.Path(name)], name)
		return os.WriteFile(replace[l.Path(name)], content, 0o600)
	}
	var err error
	for _, name := range append(changes.Missing, changes.Stale...) {
		if strings.HasSuffix(name, ".go") {
			err = errors.Join(err, stage(name, changes.files[name]))
		}
	}
	for _, name := range changes.LeftOver {
		replace[l.Path(name)] = ""
	}
	if sources, _ := filepath.Glob(l.Path(l.Main, "*.go")); sources == nil {
		err = errors.Join(err, stage(l.Main+"/main.go", fmt.Appendf(nil,
			"package main\nimport (\ngenerated %q\n%q\n)\nfunc main() { engine.Serve(generated.Provider(), \"dev\") }\n", l.Import(l.Code), l.Import(l.Engine))))
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always encode
	overlayPath := filepath.Join(scratch, "overlay.json")
	if err = errors.Join(err, os.WriteFile(overlayPath, overlay, 0o600)); err != nil {
		return err
	}
	if err := l.Go(ctx, "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayPath, "-o", binary, "./"+l.Main); err != nil {
		return fmt.Errorf("the provider does not compile, so nothing was written. If an overlay uses what the API no longer has, update the overlay:\n%s",
			strings.NewReplacer(staged...).Replace(err.Error()))
	}
	return nil
}
