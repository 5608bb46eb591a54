//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// patience only ends a test that would hang.
const patience = 3 * time.Minute

// withGo returns the repository with a go that is a shell script, in which $GO is the real one.
func (r repo) withGo(script string) repo {
	folder := r.t.TempDir()
	must(0, os.WriteFile(filepath.Join(folder, "go"), fmt.Appendf(nil, "#!/bin/sh\nGO=%q\n%s\nexec \"$GO\" \"$@\"\n", must(exec.LookPath("go")), script), 0o700))
	r.env = append([]string{"PATH=" + folder + string(os.PathListSeparator) + os.Getenv("PATH")}, r.env...)
	return r
}

// heldAt returns the repository with a go that stands still at a subcommand, until release is called or the test ends.
// As with a compiler, what stands still is a process of its own. As go does, it leaves a temporary folder.
func (r repo) heldAt(subcommand string) (held repo, reached func() bool, release func()) {
	gate := repo{t: r.t, dir: r.t.TempDir()}
	gate.write("closed", "")
	script := fmt.Sprintf(`if [ "$1" = %s ]; then (mkdir -p "${GOTMPDIR:-${TMPDIR:-.}}/go-build"; touch %q; while [ -e %q ]; do sleep 0.1; done); fi`,
		subcommand, gate.path("reached"), gate.path("closed"))
	return r.withGo(script), func() bool { return gate.has("reached") }, func() { must(0, os.Remove(gate.path("closed"))) }
}

// running is a tfsmith that has been started.
type running struct {
	*exec.Cmd
	t     *testing.T
	logs  repo
	ended chan struct{}
}

func (r repo) start(arguments ...string) running {
	run := running{Cmd: r.command("tfsmith", arguments...), t: r.t, logs: repo{t: r.t, dir: r.t.TempDir()}, ended: make(chan struct{})}
	log := must(os.Create(run.logs.path("log")))
	run.Stderr = log
	must(0, run.Start())
	must(0, log.Close())
	go func() {
		_ = run.Wait() // exits looks at the status
		close(run.ended)
	}()
	r.t.Cleanup(func() { _ = run.Process.Kill() })
	return run
}

func (run running) hasEnded() bool {
	select {
	case <-run.ended:
		return true
	default:
		return false
	}
}

func (run running) waitsForAnother() bool {
	return strings.Contains(run.logs.read("log"), "waiting for another run")
}

func (run running) until(condition func() bool) running {
	run.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		ended := run.hasEnded()
		if condition() {
			return run
		}
		if ended || time.Now().After(deadline) {
			run.t.Fatalf("%v did not get there:\n%s", run.Args[1:], run.logs.read("log"))
		}
	}
}

func (run running) exits(status int) {
	run.t.Helper()
	if got := run.until(run.hasEnded).ProcessState.ExitCode(); got != status {
		run.t.Fatalf("status %d, want %d\n%s", got, status, run.logs.read("log"))
	}
}

func (run running) interrupt() {
	run.t.Helper()
	must(0, run.Process.Signal(os.Interrupt))
	run.exits(1)
	acctest.Contains(run.t, run.logs.read("log"), "tfsmith: interrupted")
}

func TestTwoRunsAtOnceDoNotCollide(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib", "--skip-docs")
	held, reached, release := r.heldAt("tool")
	first := held.start("generate").until(reached)
	second, third := r.start("generate"), r.start("generate", "--skip-docs")
	second.until(second.waitsForAnother)
	third.until(third.waitsForAnother).interrupt()
	r.edit(specFile, "What it is about.", "Newer than the first run.")
	release()
	first.exits(0)
	second.exits(0)
	acctest.Contains(t, r.read("docs/resources/shelf.md"), "Newer than the first run.")
	r.tfsmith("generate", "--check")
}

func TestOneInterruptStopsARun(t *testing.T) {
	t.Parallel()
	r, scratch := newRepo(t, librarySpec, "--name", "lib", "--skip-docs"), t.TempDir()
	r.env = []string{"TMPDIR=" + scratch, "TFSMITH_CACHE=off"}
	r.edit(specFile, "What it is about.", "Not generated yet.")
	stops := func(stage string, in repo, reached func() bool, arguments ...string) {
		t.Helper()
		before := r.files()
		in.start(arguments...).until(reached).interrupt()
		acctest.Equal(t, "whether the files are the same after an interrupt while "+stage, maps.Equal(before, r.files()), true)
		acctest.Equal(t, "the temporary files after an interrupt while "+stage, len(must(os.ReadDir(scratch))), 0)
	}

	// A pipe that nobody writes to stands for an input that takes long.
	for _, command := range []string{"generate --mapping", "infer", "init new --spec", "mock --mapping"} {
		pipe := filepath.Join(t.TempDir(), "slow.yaml")
		must(0, syscall.Mkfifo(pipe, 0o600))
		stops("reading", r, func() bool {
			writer, err := os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0) // fails until there is a reader
			t.Cleanup(func() { _ = writer.Close() })
			return err == nil
		}, append(strings.Fields(command), pipe)...)
	}
	held, reached, _ := r.heldAt("tool")
	stops("rendering", held, reached, "generate")
	held, reached, _ = r.heldAt("tool")
	stops("rendering a new repository", held, reached, "init", "new", "--spec", specFile)
	r.addOverlay()
	held, reached, _ = r.heldAt("build")
	stops("compiling", held, reached, "generate")

	signs := repo{t: t, dir: t.TempDir()}
	r.write("slow.go", fmt.Sprintf("package main\nimport (\"os\"; \"time\")\nfunc init() { os.Create(%q); time.Sleep(time.Hour) }\n", signs.path("started")))
	stops("describing", r, func() bool { return signs.has("started") }, "generate")
}
