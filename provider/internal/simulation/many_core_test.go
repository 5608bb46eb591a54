package simulation

import (
	"slices"
	"sync"
	"time"
)

// Terraform's walk over several instances.

type outcome string

const (
	succeeded outcome = "succeeded"
	failed    outcome = "failed"
	skipped   outcome = "skipped"
)

// step is the part of a plan that is about one instance.
type step struct {
	*instance
	plan plan
	// delay is how long it takes to start once it may, which decides who goes first.
	delay   time.Duration
	mayFail bool
	outcome outcome
}

func (s *step) isIdle() bool { return s.plan.action == noOp && len(s.plan.prior.deposed) == 0 }

func (s *step) creates() bool { return s.plan.action == create || s.plan.action == replace }

func allIdle(steps []*step) bool {
	return !slices.ContainsFunc(steps, func(s *step) bool { return !s.isIdle() })
}

// walk does each step after the one that it needs, which comes earlier in the list, and skips it if that has not succeeded.
// No two steps start at the same instant of the fake clock, so their order is the same in each run.
func walk(p *plugin, steps []*step, parallelism int, do func(*step, *plugin) bool) {
	done := map[*instance]chan struct{}{}
	for _, s := range steps {
		done[s.instance] = make(chan struct{})
	}
	var all sync.WaitGroup
	running := make(chan struct{}, parallelism)
	for i, s := range steps {
		all.Go(func() {
			defer close(done[s.instance])
			s.outcome = skipped
			if needed := slices.IndexFunc(steps, func(other *step) bool { return other.instance == s.needs }); needed >= 0 {
				if <-done[s.needs]; steps[needed].outcome != succeeded {
					return
				}
			}
			time.Sleep(s.delay + time.Duration(i+1)*101*time.Microsecond)
			running <- struct{}{}
			defer func() { <-running }()
			s.outcome = map[bool]outcome{true: succeeded, false: failed}[do(s, p.of(s.address, "sim_"+string(s.kind)))]
		})
	}
	all.Wait()
}

func planAll(p *plugin, instances []*instance, skipRefresh bool, parallelism int) (steps []*step, ok bool) {
	for _, i := range instances {
		if i.arguments != nil || len(i.state.entries()) > 0 {
			steps = append(steps, &step{instance: i})
		}
	}
	walk(p, steps, parallelism, func(s *step, p *plugin) (ok bool) {
		s.plan, ok = p.makePlan(s.state, s.block, options{skipRefresh: skipRefresh, destroy: s.arguments == nil})
		return ok
	})
	return steps, !slices.ContainsFunc(steps, func(s *step) bool { return s.outcome != succeeded })
}

// applyAll stores what the refresh found even for the steps that it skips.
func applyAll(p *plugin, steps []*step, parallelism int, watch func(s *step, old, live entry, destroy func() bool)) {
	for _, s := range steps {
		s.state = s.plan.prior
	}
	walk(p, steps, parallelism, func(s *step, p *plugin) bool {
		a := &applying{plugin: p, saved: s.plan, watch: func(old, live entry, destroy func() bool) { watch(s, old, live, destroy) }}
		ok := a.run()
		s.state, s.plan = a.state, a.saved
		return ok
	})
}
