package verify

import (
	"context"
	"slices"
)

// narrow sets some arguments together, and mends the fewest of them that show each symptom. It reports whether there was any.
func (s *search) narrow(ctx context.Context, paths []string, anew bool) (wasBad bool) {
	for known := -1; known < s.learnt() && !s.isOver(ctx); wasBad = true {
		known = s.learnt()
		leaves := s.leaves(anew)
		if paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !slices.Contains(leaves, path) }); len(paths) < 2 {
			return len(paths) == 1 && (s.settle(ctx, s.arguments(paths, anew)) != nil || known < s.learnt()) || wasBad
		}
		since := len(s.log)
		found := s.arguments(paths, anew).run(ctx)
		if found == nil || found[0].stage == lacking {
			return wasBad
		}
		writes := slices.Clone(s.log[since:])
		if s.settleSuspects(ctx, found, anew); known < s.learnt() {
			continue
		}
		first, second := paths[:len(paths)/2], paths[len(paths)/2:]
		if one, other := s.narrow(ctx, first, anew), s.narrow(ctx, second, anew); !one && !other {
			s.settle(ctx, s.arguments(smallest(nil, first, second, func(some []string) bool { return s.showsAgain(ctx, found[0], writes, some, anew) }), anew))
		}
	}
	return wasBad
}

func (s *search) learnt() int { return len(s.remedies) + len(s.stuck) }

func (s *search) settleSuspects(ctx context.Context, found []*symptom, anew bool) {
	if s.clearTogether(ctx, found, anew) {
		return
	}
	var done []string
	for _, y := range found {
		for _, path := range s.suspects(y) {
			if slices.Contains(s.leaves(anew), path) && !slices.Contains(done, path) {
				done = append(done, path)
				s.settle(ctx, s.arguments([]string{path}, anew))
			}
		}
	}
}

// clearTogether tries the likeliest clearing of each value that has stayed, in one check, and keeps those that work.
func (s *search) clearTogether(ctx context.Context, found []*symptom, anew bool) (hasKept bool) {
	const fewest = 3
	var more []remedy
	for _, y := range found {
		if y.stage != stays || y.argument == nil || y.argument.Attribute != y.argument.top || len(found) < fewest {
			continue
		}
		alone := *y
		alone.paths = []string{y.argument.path}
		if ways := s.clearings(ctx, &alone); ways != nil && !isAmong(ways[0].Advice, lines(s.remedies)) {
			more = append(more, ways[0])
		}
	}
	start := slices.Clip(s.remedies)
	if len(more) < fewest || !s.use(ctx, slices.Concat(start, more)) {
		return false
	}
	for _, y := range s.arguments(found[0].paths, anew).run(ctx) {
		more = slices.DeleteFunc(more, func(r remedy) bool { return y.stage != stays || y.argument == nil || y.argument.top.Name == r.Argument })
	}
	if s.ended || !s.use(ctx, slices.Concat(start, more)) {
		s.use(ctx, start)
		return false
	}
	s.tell(more)
	return len(more) > 0
}

// showsAgain repeats only the writes that led to a symptom, with fewer arguments.
func (s *search) showsAgain(ctx context.Context, y *symptom, writes []outcome, some []string, anew bool) bool {
	if y.stage == stays || s.renew(ctx).refused() {
		return s.arguments(some, anew).run(ctx) != nil
	}
	var drafts []draft
	for _, o := range writes {
		if o.added != nil {
			o.added = some
			drafts = append(drafts, o.draft)
		}
	}
	return s.inTurn(ctx, drafts...) != nil
}

// suspects are the fewest of a check's arguments that a symptom points to.
func (s *search) suspects(y *symptom) []string {
	return slices.DeleteFunc(slices.Clone(y.paths), func(path string) bool {
		if y.argument != nil {
			inside := slices.ContainsFunc(y.pending, func(d difference) bool { return d.path != y.argument.path && isWithin(d.path, y.argument.path) })
			return !isWithin(path, y.argument.path) || inside && !hasPath(y.pending, path)
		}
		a := s.resource.Attributes.Find(path)
		return a == nil || !y.names(a.Wire)
	})
}

// smallest narrows two groups, which are bad only together and beside those in kept, to some of which none can be spared.
func smallest(kept, first, second []string, isBad func([]string) bool) []string {
	within := func(kept, candidates []string) []string {
		for len(candidates) > 1 {
			one, other := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
			switch {
			case isBad(slices.Concat(kept, one)):
				candidates = one
			case isBad(slices.Concat(kept, other)):
				candidates = other
			default:
				return smallest(kept, one, other, isBad)
			}
		}
		return candidates
	}
	ofSecond := within(slices.Concat(kept, first), second)
	return slices.Concat(within(slices.Concat(kept, ofSecond), first), ofSecond)
}
