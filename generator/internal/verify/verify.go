// Package verify takes each resource of a provider through its lifecycle under real Terraform.
//
// The subject is the provider. A lifecycle is the configurations that one
// resource goes through, each a variation of which arguments are set and with
// which seeds. A trial runs them as steps in a workspace, a folder of its own. A
// reading is the configuration of one data source or ephemeral resource. What the steps see is
// evidence, and advice is the lines of mapping that it calls for.
package verify

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// Runner verifies one provider against one API.
type Runner struct {
	Subject
	// CLI is Terraform or OpenTofu. The folder Scratch holds the provider's program.
	CLI, Scratch string
	// Endpoint is the real API. Without one, NewMock starts a fresh mock for each resource.
	Endpoint string
	NewMock  func() (server *mock.Server, endpoint string, stop func(), err error)
	Progress func(done, total int, result *Result)

	mu     sync.Mutex
	report Report
}

// Run ends early, but still cleans up, when the context does.
func (r *Runner) Run(ctx context.Context, lifecycles []*Lifecycle, withDataSources bool) *Report {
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
	for i, l := range lifecycles {
		group.Go(func() error {
			t := &trial{Runner: r, Lifecycle: l, readings: during(l.resource.Name), result: &Result{Name: l.Name}}
			t.run(ctx)
			r.mu.Lock()
			defer r.mu.Unlock()
			done++
			r.report.Resources[i] = t.result
			r.Progress(done, len(lifecycles), t.result)
			return nil
		})
	}
	group.Go(func() error {
		loose := during("")
		w, stop, err := r.open("data sources", nil, loose)
		if err != nil {
			r.skipReadings(loose, err.Error())
			return nil
		}
		defer stop()
		r.read(ctx, w, "", loose)
		return nil
	})
	_ = group.Wait() // results are in the report
	return &r.report
}

func (r *Runner) open(name string, types []string, readings []*reading) (w *workspace, stop func(), err error) {
	endpoint, stop := r.Endpoint, func() {}
	var server *mock.Server
	if !r.Real {
		server, endpoint, stop, err = r.NewMock()
		if err != nil {
			return nil, nil, err
		}
	}
	for _, d := range readings {
		types = append(slices.Clip(types), d.name)
	}
	w, err = r.newWorkspace(name, endpoint, types)
	if err != nil {
		stop()
		return nil, nil, err
	}
	w.mock = server
	return w, stop, nil
}

func (r *Runner) recordReading(d *reading, status Status, reason string) {
	result := &Result{Name: d.typeName, Steps: []Step{{d.step, status, reason}}}
	result.settle()
	r.mu.Lock()
	defer r.mu.Unlock()
	results := d.results(&r.report)
	at, _ := slices.BinarySearchFunc(*results, result, func(a, b *Result) int { return strings.Compare(a.Name, b.Name) })
	*results = slices.Insert(*results, at, result)
}

func (r *Runner) skipReadings(readings []*reading, reason string) {
	for _, d := range readings {
		r.recordReading(d, Skipped, reason)
	}
}

// read plans the data sources beside a configuration, which reads them all.
func (r *Runner) read(ctx context.Context, w *workspace, beside string, readings []*reading) {
	config := beside
	var tried []*reading
	for _, d := range readings {
		if d.skip != "" {
			r.recordReading(d, Skipped, d.skip)
		} else {
			config, tried = config+d.config, append(tried, d)
		}
	}
	if tried == nil {
		return
	}
	var result outcome
	err := w.configure(config)
	if err == nil {
		result, err = w.run(ctx, "plan")
	}
	for _, d := range tried {
		address := d.address()
		i := slices.IndexFunc(result.diagnostics, func(found diagnostic) bool { return found.Severity == "error" && found.Address == address })
		switch {
		case i >= 0:
			r.recordReading(d, Failed, result.diagnostics[i].String())
		case result.completed(address):
			r.recordReading(d, Passed, "")
		case err != nil && len(tried) == 1:
			r.recordReading(d, Failed, err.Error())
		case err != nil && ctx.Err() == nil:
			r.read(ctx, w, beside, []*reading{d}) // another's error ended the plan first
		default:
			r.recordReading(d, Skipped, "Terraform put off reading it, because its object has a change pending")
		}
	}
}

func (r *Runner) leave(what string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Real && !slices.Contains(r.report.Left, what) {
		r.report.Left = append(r.report.Left, what)
	}
}
