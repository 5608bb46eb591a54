//go:build bench

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// baseline is the release against which verify is timed.
const baseline = "67841bc"

func buildBaseline(t *testing.T) string {
	source := repo{t: t, dir: t.TempDir()}
	if got := (repo{t: t, dir: checkout}).try("git", "archive", "-o", source.path("source.tar"), baseline); got.status != 0 {
		t.Skip("NOT RUN: the history lacks ", baseline)
	}
	source.exits(0, "tar", "xf", "source.tar")
	source.exits(0, "go", "build", "-o", "bin/", "./cmd/tfsmith")
	return source.path("bin/tfsmith")
}

// timeVerify counts tfsmith and all that it starts. Go's cache is filled first, as after any generate.
func (r repo) timeVerify(flags ...string) (seconds float64, passed int) {
	r.try("tfsmith", "diff")
	before := processorTime(syscall.RUSAGE_CHILDREN)
	for _, v := range r.verify(flags...).Resources {
		if v.OK {
			passed++
		}
	}
	return processorTime(syscall.RUSAGE_CHILDREN) - before, passed
}

// compareVerify has the two releases take turns.
func compareVerify(t *testing.T, what string, times int, most float64, run func(empty repo) (seconds float64, passed int)) {
	earlier := buildBaseline(t)
	var theirs, ours []float64
	for range times {
		old, passedBefore := run(repo{t: t, release: earlier})
		seconds, passed := run(repo{t: t})
		if theirs, ours = append(theirs, old), append(ours, seconds); passed < passedBefore || passed == 0 {
			t.Errorf("%d resources pass, and %d did under %s", passed, passedBefore, baseline)
		}
	}
	fmt.Printf("    processor time: %s %.1fs, today %.1fs\n", baseline, median(theirs), median(ours))
	target(t, what+", to "+baseline, median(ours)/median(theirs), most)
}

func TestBenchVerify(t *testing.T) {
	compareVerify(t, "verify against the mock", rounds, 0.33, func(empty repo) (float64, int) {
		return empty.initialised(cmp.Or(os.Getenv("VERIFY_SPEC"), librarySpec), "--name", "bench", "--skip-docs").timeVerify()
	})
}

func TestBenchFix(t *testing.T) {
	if os.Getenv("GITEA") == "" {
		t.Skip("NOT RUN: GITEA must name the server; make bench installs it with micromamba")
	}
	compareVerify(t, "verify --fix on Gitea", 1, 0.2, func(empty repo) (float64, int) {
		api, spec := startGitea(t)
		r := empty.initialised(spec, "--name", "gitea", "--skip-docs")
		r.edit(mappingFile, "\n  name: gitea\n", "\n  name: gitea\n  auth: "+giteaLogin+"\n")
		r.env = []string{"GITEA_API_KEY=" + strings.TrimPrefix(api.authorization, "token ")}
		return r.timeVerify("--endpoint", api.url, "--yes", "--fix", "--only", giteaKinds)
	})
}
