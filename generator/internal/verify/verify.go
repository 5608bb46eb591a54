// Package verify takes each resource of a provider through its lifecycle, and judges it by what the server holds.
//
// The subject is the provider. A lifecycle is the configurations that one
// resource goes through, each a variation of which arguments are set and with
// which seeds. A trial runs them as steps in a workspace: Terraform takes the
// object through its life, and drive stands in for other clients and makes repeats. A reading is the
// configuration of one data source or ephemeral resource.
//
// An observer asks the server what it holds, and a judge compares that with the
// configuration. When a trial fails on a real API, a survey experiments to find out
// why. It yields findings, about the values that verify itself should use, and advice,
// which is lines of mapping.
package verify

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/provider/drive"
)

// Runner verifies one provider against one API.
type Runner struct {
	Subject
	// CLI is Terraform or OpenTofu. Without it, drive runs every command.
	CLI string
	// Program is the provider with its overlay. Without it, the model runs in this process.
	Program string
	// Scratch is a folder for the workspaces.
	Scratch string
	// Endpoint is the real API. Without one, NewMock starts a fresh mock for each resource.
	Endpoint string
	NewMock  func() (server *mock.Server, endpoint string, stop func(), err error)
	Progress func(done, total int, result *Result)
	// Fixing says that the advice will be followed, so that a resource which has some need not be tried again before that.
	Fixing bool
	// Confirming says that the surveys have been made.
	Confirming bool

	// onlyTerraform gives it every command, so that a test can hold drive against it.
	onlyTerraform bool

	mu     sync.Mutex
	report Report
	// collections go by the address of a create.
	collections map[string]collection
}

// Run ends early, but still cleans up, when the context does.
func (r *Runner) Run(ctx context.Context, lifecycles []*Lifecycle, withDataSources bool) *Report {
	if r.Real && r.found == nil {
		r.found, r.collections = findingsByResource{}, map[string]collection{}
	}
	var readings []*reading
	for _, d := range r.readings() {
		if withDataSources || slices.ContainsFunc(lifecycles, func(l *Lifecycle) bool { return l.resource.Name == d.during }) {
			readings = append(readings, d)
		}
	}
	during := func(name string) []*reading {
		return slices.DeleteFunc(slices.Clone(readings), func(d *reading) bool { return d.during != name })
	}
	r.report = Report{Resources: make([]*Result, len(lifecycles)), DataSources: []*Result{}}
	var group errgroup.Group
	group.SetLimit(1)
	if !r.Real {
		group.SetLimit(runtime.NumCPU() + 1)
	}
	done := 0
	// What is learnt about an object helps those that need it.
	ordered := slices.SortedStableFunc(slices.Values(lifecycles), func(a, b *Lifecycle) int { return len(a.types) - len(b.types) })
	for _, l := range ordered {
		group.Go(func() error {
			result := r.verify(ctx, l.resource, during(l.resource.Name))
			r.mu.Lock()
			defer r.mu.Unlock()
			done++
			r.report.Resources[slices.Index(lifecycles, l)] = result
			r.Progress(done, len(lifecycles), result)
			return nil
		})
	}
	group.Go(func() error {
		loose := during("")
		if len(loose) == 0 {
			return nil
		}
		w, err := r.open(ctx, r.CLI, withReadings(nil, loose))
		if err != nil {
			r.skipReadings(loose, err.Error())
			return nil
		}
		defer w.close()
		_, _ = r.read(ctx, w, w.terraform, "", loose) // the results are in the report
		return nil
	})
	_ = group.Wait() // results are in the report
	report := r.report
	return &report
}

func withReadings(names []string, readings []*reading) []string {
	for _, d := range readings {
		names = append(slices.Clip(names), d.name)
	}
	return names
}

func (r *Runner) recordReading(d *reading, status Status, reason string, advice ...Advice) {
	result := &Result{Name: d.typeName, Steps: []Step{{d.step, status, reason}}, Advice: advice, Resource: d.during}
	result.settle()
	r.mu.Lock()
	defer r.mu.Unlock()
	results := d.results(&r.report)
	*results = replaced(*results, result)
}

func (r *Runner) skipReadings(readings []*reading, reason string) {
	for _, d := range readings {
		r.recordReading(d, Skipped, reason)
	}
}

// read plans the data sources beside a configuration, which reads them all. It gives the plan of that configuration.
func (r *Runner) read(ctx context.Context, w *workspace, by driver, beside string, readings []*reading) (transcript, error) {
	config := beside
	var tried []*reading
	for _, d := range readings {
		if d.skip != "" {
			r.recordReading(d, Skipped, d.skip)
		} else {
			config, tried = config+d.config, append(tried, d)
		}
	}
	w.tap.Take()
	result, err := w.run(ctx, by, drive.Command{Config: config})
	exchanges := w.tap.Take()
	for _, d := range tried {
		address, advice := d.address(), r.adviseOnReading(d, w, exchanges)
		i := slices.IndexFunc(result.diagnostics, func(found diagnostic) bool { return !found.Warning && found.Address == address })
		switch {
		case i >= 0:
			r.recordReading(d, Failed, result.diagnostics[i].Error(), advice...)
		case advice != nil:
			r.recordReading(d, Failed, "it finds none of its values in the answer", advice...)
		case slices.Contains(result.Read, address):
			r.recordReading(d, Passed, "")
		case err != nil && len(tried) == 1:
			r.recordReading(d, Failed, err.Error())
		case err != nil && ctx.Err() == nil:
			_, _ = r.read(ctx, w, by, beside, []*reading{d}) // another's error ended the plan first
		default:
			r.recordReading(d, Skipped, "Terraform put off reading it, because its object has a change pending")
		}
	}
	if err != nil && tried != nil && beside != "" {
		return w.run(ctx, w.direct, drive.Command{Config: beside}) // the error may be one of theirs
	}
	return result, err
}

func (r *Runner) leave(what string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Real && !slices.Contains(r.report.Left, what) {
		r.report.Left = append(r.report.Left, what)
	}
}

// regain takes back what leave was told.
func (r *Runner) regain(what string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Left = slices.DeleteFunc(r.report.Left, func(other string) bool { return other == what })
}
