// Package verify takes each resource of a provider through its lifecycle, and judges it by what the server holds.
//
// The subject is the provider. A lifecycle is the configurations that one
// resource goes through, each a variation of which arguments are set and with
// which seeds. A trial runs them as steps in a workspace: Terraform takes the
// object through its life, and drive stands in for other clients and makes repeats. A reading is the
// configuration of one data source or ephemeral resource.
//
// An observer asks the server what it holds, and a judge compares that with the
// configuration. When a trial fails on a real API, a search finds out why. Its checks show
// symptoms, and rules give remedies for those: choices of the values that verify itself uses,
// and advice, which is lines of mapping. The provider has run with each line that is kept.
package verify

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/drive"
)

// Runner verifies one provider against one API.
type Runner struct {
	Subject
	// CLI is Terraform or OpenTofu. Without it, drive runs every command.
	CLI string
	// Scratch is a folder for the workspaces.
	Scratch string
	// Endpoint is the real API. Without one, NewMock starts a fresh mock for each resource.
	Endpoint string
	NewMock  func() (server *mock.Server, endpoint string, stop func(), err error)
	// Log tells of progress, and Trace of each experiment.
	Log, Trace func(format string, arguments ...any)
	// These are for a real API. Budget limits the search for each resource.
	Mapping Mapping
	Given   Given
	Budget  time.Duration
	// Refines also looks for the optional advice, for each resource that works.
	Refines bool

	// onlyTerraform gives it every command, so that a test can hold drive against it.
	onlyTerraform bool

	mu     sync.Mutex
	report Report
	// chosen has the resources to verify, and begun those that have been taken up, also as the needs of others.
	chosen []string
	begun  map[string]bool
	// advice has the lines of the resources that are done.
	advice []Advice
	// patient is set once reads have been seen to lag.
	patient bool

	// wire sends verify's own requests, with the login of the provider's latest.
	wire   *tap.Tap
	latest tap.Exchange
	// collections go by resource and address, in the order of visited.
	collections map[string]*collection
	visited     []string
	// made has the resource and the id of each object that a state has had, and unremoved describes those that may still exist, by resource.
	made      map[string]bool
	unremoved map[string][]string
	lost      []lostObject
	// confirmed has those of made that were seen to be no stranger's, until their delete.
	confirmed map[string]bool
	// misnamed has the resources whose create has answered with the id of a stranger.
	misnamed map[string]bool
	// unanswered describes the creates that an interrupt has cut off. Their objects may yet appear.
	unanswered []string
}

// Mapping makes the providers that advice leads to.
type Mapping interface {
	// With may leave all but one resource as they were in its last provider, if it is given that name.
	With(ctx context.Context, advice []Advice, changed string) (Provider, error)
	// Admit is told all the advice so far, and returns that which the verdict may rest on.
	Admit(ctx context.Context, advice []Advice) []Advice
}

// Run verifies the named resources. It ends early, but still cleans up, when the context does.
func (r *Runner) Run(ctx context.Context, names []string, withDataSources bool) (*Report, error) {
	r.chosen, r.report = names, Report{Resources: make([]*Result, len(names)), DataSources: []*Result{}}
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU() + 1)
	if r.Real {
		if err := r.startReal(); err != nil {
			return nil, err
		}
		defer r.wire.Close()
		group.SetLimit(1)
	}
	for _, name := range names {
		group.Go(func() error {
			if !r.begun[name] {
				r.record(r.verify(ctx, name))
			}
			return nil
		})
	}
	if withDataSources {
		group.Go(func() error { r.readLoose(ctx); return nil })
	}
	_ = group.Wait() // results are in the report
	if r.Real {
		r.report.Left = r.leftovers(context.WithoutCancel(ctx))
	}
	return new(r.report), nil
}

func (r *Runner) startReal() error {
	r.found, r.begun, r.collections, r.made, r.unremoved = findingsByResource{}, map[string]bool{}, map[string]*collection{}, map[string]bool{}, map[string][]string{}
	r.confirmed, r.misnamed = map[string]bool{}, map[string]bool{}
	transport, err := r.transport()
	if err == nil {
		r.wire, err = tap.Open(r.Endpoint, transport)
	}
	if err == nil {
		r.wire.Secrets = r.credentials()
	}
	return err
}

func (r *Runner) record(result *Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Resources[slices.Index(r.chosen, result.Resource)] = result
	done := len(slices.DeleteFunc(slices.Clone(r.report.Resources), func(other *Result) bool { return other == nil }))
	r.Log("[%d/%d] %s: %s", done, len(r.chosen), result.Name, map[bool]string{true: "ok", false: "not ok"}[result.OK])
}

// readLoose tries the blocks that belong to no resource, and again with the advice that they give.
func (r *Runner) readLoose(ctx context.Context) {
	for round := range 2 {
		loose := r.readingsDuring("")
		if len(loose) == 0 {
			return
		}
		w, err := r.open(ctx, r.CLI, withReadings(nil, loose))
		if err != nil {
			r.skipReadings(loose, err.Error())
			return
		}
		_, _ = r.read(ctx, w, w.terraform, "", loose) // the results are in the report
		w.close()
		hints := lines(r.readingHints(loose))
		if round > 0 || hints == nil || !r.rebuild(ctx, hints) {
			return
		}
		if r.advice = append(r.advice, hints...); !isAmong(hints[0], r.Mapping.Admit(ctx, r.advice)) {
			return
		}
	}
}

func (r *Runner) readingHints(readings []*reading) (hints []remedy) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, result := range slices.Concat(r.report.DataSources, r.report.EphemeralResources) {
		for _, advice := range result.Advice {
			if slices.ContainsFunc(readings, func(d *reading) bool { return d.typeName == result.Name }) {
				hints = append(hints, remedy{Advice: advice})
			}
		}
	}
	return hints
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
