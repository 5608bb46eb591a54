package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// search finds out why a trial failed. A check shows a symptom, rules give remedies for it, and
// the first is kept with which the provider, as it then is, gets through the check.
type search struct {
	*session
	deadline time.Time
	// fresh is the minimal object as it was created, earlier the first of those, and now the object that the state has.
	fresh, now snapshot
	earlier    *snapshot
	// pair has the states of two objects that existed together.
	pair []map[string]any
	// log has the outcomes so far.
	log []outcome
	// seen has the gists of the symptoms, each with the fewest remedies that have led to it, and tried the sets of remedies, since the present check began.
	seen  map[string]int
	tried map[string]bool
	// settled and logged count the remedies and the outcomes from before then.
	settled, logged int
	// deletes is set once a delete has worked, or need not. updated is set once an update has had its effect, and touchable is an argument for which one did.
	deletes, updated bool
	touchable        string
	// abandoned has the objects that may have outlived their delete.
	abandoned []drive.Stored
	// waited has the stages at which the server was given time to catch up.
	waited stage
	// ended is set once nothing more may be concluded.
	ended bool
}

// search stops after the object's create and delete, unless it is to go through all.
func (r *Runner) search(ctx context.Context, resource *description.Resource, deadline time.Time, all bool) {
	s := r.startSearch(ctx, resource, deadline)
	if s == nil {
		return
	}
	defer s.finish(context.WithoutCancel(ctx))
	if s.stuck, s.unmakeable = nil, ""; !all && !resource.Deletes && s.hasOthers(ctx) {
		s.unmakeable = "it could not be deleted, and the server has one"
		return
	}
	defer func() {
		if time.Now().After(deadline) {
			s.stuck = append(s.stuck, &symptom{text: "the search ran out of time; give it more with --budget"})
		}
	}()
	if y := s.settle(ctx, s.life()); y != nil && y.stage < taken {
		s.unmakeable = y.text
		return
	}
	s.deletes = true
	s.require(ctx)
	if all && leavesNothing(resource) { // otherwise every experiment would leave an object
		s.settle(ctx, s.activeLife())
		s.findUpdate(ctx)
		s.narrow(ctx, s.leaves(false), false)
		s.narrow(ctx, s.leaves(true), true)
	}
}

// startSearch gives nil if there can be none.
func (r *Runner) startSearch(ctx context.Context, resource *description.Resource, deadline time.Time) *search {
	s := &search{session: r.newSession(resource), deadline: deadline, deletes: !resource.Deletes || resource.Singleton || resource.Run}
	if s.mapped == nil || s.mapped.Read == nil || s.start(ctx, "", nil) != nil {
		return nil
	}
	// Work that the API has accepted may never end, and must leave time for other experiments.
	const share, margin = 10, 3
	s.w.limit = max(s.Budget/share, margin*s.slowest, 5*time.Second)
	return s
}

func leavesNothing(r *description.Resource) bool {
	return r.Deletes || r.Parent != "" || r.Singleton
}

func (s *search) isOver(ctx context.Context) bool {
	const mostLeft = 3 // of objects that nothing deletes
	s.ended = s.ended || !s.resource.Deletes && len(s.unremoved[s.resource.Name]) >= mostLeft || ctx.Err() != nil || time.Now().After(s.deadline) || s.metStranger != nil
	return s.ended
}

// finish deletes, with the provider as it has become, what an earlier one could not.
func (s *search) finish(ctx context.Context) {
	defer s.w.close()
	s.discard(ctx)
	for _, stored := range s.abandoned {
		if s.reattach(ctx) == nil && s.resource.Deletes {
			_, _ = s.w.runOver(ctx, s.w.direct, drive.State{s.Address: stored}, drive.Command{Mode: drive.Destroy}) // the last look at the collection lists what stays
		}
	}
	s.purgeAll(ctx)
	_ = s.cleanUp(ctx) // it lists what is left
}

// findUpdate settles the calls of the update on the plainest arguments, since nothing can be said of the others until one has worked.
func (s *search) findUpdate(ctx context.Context) {
	const most = 3
	plain := slices.DeleteFunc(s.leaves(false), func(path string) bool {
		a := s.argument(path)
		return a == nil || a.Attribute != a.top || !a.returned || a.loose || a.Element != nil
	})
	slices.SortStableFunc(plain, func(a, b string) int { return plainness(s.argument(b)) - plainness(s.argument(a)) })
	for _, path := range plain[:min(len(plain), most)] {
		c := s.arguments([]string{path}, false)
		if found := c.run(ctx); found != nil {
			s.begin(found[0], len(s.log))
			s.mend(ctx, c, found[0], following|callsOnly)
		}
		if s.updated {
			s.touchable = path
			return
		}
	}
	for _, path := range plain { // each may have only one value so far
		if !s.updated && s.about(path).value != "" && slices.Contains(s.fresh.config.set, path) {
			s.settle(ctx, s.arguments([]string{path}, false))
		}
	}
}

// plainness prefers a description, which is least likely to affect others, to any text, and that to a number.
func plainness(a *argument) int {
	switch {
	case slices.Contains([]string{"description", "note", "comment"}, a.Name):
		return 3
	case a.Type == description.Bool || a.Limits.OneOf != nil || a.addresses || a.Name == "name":
		return 0
	case a.Type == description.String && a.Format == "":
		return 2
	}
	return 1
}

// settle runs a check, and mends what it shows. It returns the symptom that remains.
func (s *search) settle(ctx context.Context, c check) *symptom {
	since := len(s.log)
	found := c.run(ctx)
	if found == nil || s.isOver(ctx) {
		return first(found)
	}
	s.begin(found[0], since)
	y := s.mend(ctx, c, found[0], 0)
	if y != nil && !s.ended {
		s.stuck = append(s.stuck, y)
	}
	s.trim(ctx, c, y)
	if s.breaksUpdate(ctx) {
		s.use(ctx, slices.Clip(s.remedies[:s.settled]))
		y, s.stuck = found[0], append(s.stuck, found[0])
	}
	s.tell(s.remedies[s.settled:])
	return y
}

func (s *search) tell(remedies []remedy) {
	for _, r := range remedies {
		s.Log("%s: %s", s.Name, r.summary())
	}
}

func (s *search) begin(y *symptom, logged int) {
	s.seen, s.tried, s.settled, s.logged = map[string]int{y.gist(): 1}, map[string]bool{}, len(s.remedies), logged
}

func first(found []*symptom) *symptom { return append(found, nil)[0] }

// reach limits the rules that mend may use.
type reach int

const (
	// following takes only the remedies that a symptom points to, and further all but the last resorts.
	following reach = 1 << iota
	further
	callsOnly
)

// mend tries remedies in turn. One that leads to a new symptom is followed up, and taken back if that leads nowhere.
func (s *search) mend(ctx context.Context, c check, y *symptom, limit reach) *symptom {
	start := slices.Clip(s.remedies)
	for _, rule := range rules {
		if rule.stages&y.stage == 0 || rule.barredBy&limit != 0 || !s.use(ctx, start) {
			continue
		}
		for _, r := range rule.remedies(s, ctx, y) {
			more := r.more
			r.more = nil
			all := slices.Concat(start, more, []remedy{r})
			key := keyOf(all)
			if s.tried[key] || key == keyOf(start) || s.hasTriedEnough(c) && rule.barredBy&further == 0 || s.isOver(ctx) || !s.use(ctx, all) {
				continue
			}
			s.tried[key] = true
			next := first(c.run(ctx))
			s.Trace("%s: %s: %s: %v", s.Name, rule.name, r.summary(), next)
			if next = s.followUp(ctx, c, y, next, limit); !s.ended && (next == nil || c.isFirm(y, next)) {
				return next
			}
		}
	}
	s.use(ctx, start)
	return y
}

// hasTriedEnough is soon true of an optional value on which the server fails, since that may harm it.
func (s *search) hasTriedEnough(c check) bool {
	const mostFailures = 3
	failures := slices.DeleteFunc(slices.Clone(s.log[s.logged:]), func(o outcome) bool { return o.added == nil || !o.hasCrashed() })
	return len(s.tried) > c.mostTries || len(failures) >= mostFailures
}

func (s *search) followUp(ctx context.Context, c check, y, next *symptom, limit reach) *symptom {
	switch {
	case next == nil:
		return nil
	case c.isFirm(y, next):
		return s.mend(ctx, c, next, limit&callsOnly)
	case next.stage > y.stage:
		return s.mend(ctx, c, next, further|limit&callsOnly)
	case next.stage == y.stage && len(s.remedies) < cmp.Or(s.seen[next.gist()], math.MaxInt):
		s.seen[next.gist()] = len(s.remedies)
		return s.mend(ctx, c, next, following|limit&callsOnly)
	}
	return next
}

func (y *symptom) String() string {
	if y == nil {
		return "ok"
	}
	return y.text
}

// keyOf is the same for remedies that do the same, in any order.
func keyOf(remedies []remedy) string {
	var parts []string
	for _, r := range remedies {
		r.Evidence, r.Edits = "", nil
		parts = append(parts, fmt.Sprint(r))
	}
	return fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(parts))))
}

// trim takes back each of the latest remedies that turns out not to be needed.
func (s *search) trim(ctx context.Context, c check, remaining *symptom) {
	deletes := s.deletes
	for i := len(s.remedies) - 2; i >= s.settled && !s.isOver(ctx); i-- {
		all := s.remedies
		s.deletes = deletes && (all[i].Argument != "" || c.firm != lost)
		if !s.use(ctx, slices.Delete(slices.Clone(all), i, i+1)) {
			continue
		}
		if y := first(c.run(ctx)); s.ended || y != nil && (remaining == nil || y.stage < remaining.stage) {
			s.use(ctx, all)
		}
	}
	s.deletes = deletes
}

// use makes the provider that the remedies give, and reports whether there is one.
func (s *search) use(ctx context.Context, remedies []remedy) bool {
	if keyOf(remedies) == keyOf(s.remedies) {
		return true
	}
	if advice := lines(remedies); !slices.EqualFunc(advice, lines(s.remedies), func(a, b Advice) bool { return a.Mapping == b.Mapping }) {
		built, err := s.Mapping.With(context.WithoutCancel(ctx), slices.Concat(s.advice, advice), s.resource.Name)
		if err != nil {
			s.Trace("%s: %v", s.Name, err)
			return false
		}
		s.discard(ctx)
		s.Provider = built
	}
	s.remedies = remedies
	s.rebind()
	return true
}

func (s *search) argument(path string) *argument {
	for _, a := range s.judge.arguments {
		if a.path == path {
			return a
		}
	}
	return nil
}

// breaksUpdate holds if the latest lines have broken the plainest update, for which every further argument would get the blame.
func (s *search) breaksUpdate(ctx context.Context) bool {
	isHarmless := func(a Advice) bool { return slices.Contains([]string{"clear", "example"}, shape.Last(a.Edits[0].Path)) }
	if s.touchable == "" || len(slices.DeleteFunc(lines(s.remedies[s.settled:]), isHarmless)) == 0 || s.renew(ctx).refused() {
		return false
	}
	return s.try(ctx, draft{touched: s.touchable}).refused() && !s.ended
}
