package project

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Go runs the go command at the root, and returns what it printed, as the error if it fails.
func (l Layout) Go(ctx context.Context, arguments ...string) ([]byte, error) {
	// An interrupted go leaves its temporary files behind.
	temporary, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), "tfsmith-go-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temporary) }() // what stays is only litter
	command := exec.CommandContext(ctx, "go", arguments...)
	// What is built here also runs here, whatever a release is being built for.
	// The compiler spends a quarter of its time collecting garbage, unless it is given room.
	command.Dir, command.Env = l.Root, append(os.Environ(), "GOOS=", "GOARCH=", "GOWORK=off", "GOTMPDIR="+temporary, "GOGC="+cmp.Or(os.Getenv("GOGC"), "300"))
	// A compiler that go has started is not waited for.
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, time.Second
	output, err := command.CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("go is not on PATH; install Go, or use --skip-docs to write the code alone")
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, errors.New(cmp.Or(string(bytes.TrimSpace(output)), err.Error()))
	}
	return output, nil
}

// unoptimised halves the time to compile the two large packages, which hold little that is worth optimising.
const unoptimised = "=-N -l -dwarf=false"

// Build compiles the provider as it would be after changes, without making them.
// It uses the folder scratch, and writes the program to binary. Go does not link again if that is up to date.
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
	if !l.mentions("NewClient") {
		replace[l.Path(l.Code+"/new_client.go")] = "" // the client is a third of the build
	}
	if l.goFiles(l.Main) == nil {
		err = errors.Join(err, stage(l.Main+"/main.go", fmt.Appendf(nil,
			"package main\nimport (\ngenerated %q\n%q\n)\nfunc main() { engine.Serve(generated.Provider(), \"dev\") }\n", l.Import(l.Code), l.Import(l.Engine))))
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always encode
	overlayPath := filepath.Join(scratch, "overlay.json")
	if err = errors.Join(err, os.WriteFile(overlayPath, overlay, 0o600)); err != nil {
		return err
	}
	// Only this build, which is never released, lets verify narrow the provider to a few types.
	linking := "-ldflags=-s -w -X " + l.Import(l.Engine) + ".typesVariable=TFSMITH_VERIFY_TYPES"
	_, err = l.Go(ctx, "build", "-buildvcs=false", linking, "-gcflags="+l.Import(l.Code)+unoptimised, "-gcflags="+l.Import(l.Code+"/client")+unoptimised,
		"-overlay", overlayPath, "-o", binary, "./"+l.Main)
	if err != nil {
		return fmt.Errorf("the provider does not compile, so nothing was written. If an overlay uses what the API no longer has, update the overlay:\n%s",
			strings.NewReplacer(staged...).Replace(err.Error()))
	}
	return nil
}
