//go:build bench

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// processorTime is that of this process, or of the children that have ended.
func processorTime(who int) float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(who, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// metered is a workspace whose provider's processes are measured apart from Terraform's.
type metered struct{ *acctest.Workspace }

// meter puts testdata/meter between the CLI and the provider.
func meter(t *testing.T, w *acctest.Workspace, binary string) metered {
	wrapper := filepath.Join(t.TempDir(), filepath.Base(binary))
	repo{t: t, dir: "."}.exits(0, "go", "build", "-o", wrapper, "./testdata/meter")
	w.UseBinary(wrapper)
	w.Env = append(w.Env, "METER_PROGRAM="+binary, "METER_LOG="+filepath.Join(w.Dir, "meter.log"), "GOGC=")
	return metered{w}
}

// usage has the provider's processor seconds over all its processes, and the peak megabytes of the largest.
type usage struct {
	cost
	terraform float64
}

func (u usage) String() string {
	return fmt.Sprintf("provider %.2fs %.0f MB, Terraform %.2fs", u.seconds, u.megabytes, u.terraform)
}

func (m metered) usageOf(commands func()) (u usage) {
	m.WriteFile("meter.log", "")
	before := processorTime(syscall.RUSAGE_CHILDREN)
	commands()
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(m.Dir, "meter.log"))))) {
		var seconds, kilobytes float64
		must(fmt.Sscan(line, &seconds, &kilobytes))
		u.seconds, u.megabytes = u.seconds+seconds, max(u.megabytes, kilobytes/1024)
	}
	if u.seconds == 0 {
		panic("no process of the provider was measured")
	}
	u.terraform = processorTime(syscall.RUSAGE_CHILDREN) - before - u.seconds
	return u
}

// inTurns gives the median of each measure. They take turns, so that a slow spell of the machine falls on all.
func inTurns(times int, measures ...func() usage) []usage {
	costs, terraform := make([][]cost, len(measures)), make([][]float64, len(measures))
	for range times {
		for i, measure := range measures {
			u := measure()
			costs[i], terraform[i] = append(costs[i], u.cost), append(terraform[i], u.terraform)
		}
	}
	medians := make([]usage, len(measures))
	for i := range medians {
		medians[i] = usage{medianCost(costs[i]), median(terraform[i])}
	}
	return medians
}
