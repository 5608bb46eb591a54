package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// isUnremoved holds for the failure of an apply that made all of its update but some removals.
func isUnremoved(err error) bool { return failureOf(err).Kind == description.NotCleared }

func (t *trial) removeOptional(ctx context.Context) error {
	if t.Reduced.IsZero() {
		return notApplicable("the API can update no optional value")
	}
	configs := []Config{t.now.config}
	// A switch that stood at its default has shown nothing, and one that is on by default has to go from both sides.
	if slices.ContainsFunc(t.judge.arguments, func(a *argument) bool {
		return a.returned && t.now.sets(a) && !slices.Contains(t.Reduced.set, a.path) && (same(t.now.held(a), t.fresh.held(a)) || t.fresh.held(a) == true)
	}) {
		configs = append(configs, t.writer.config(t.writer.shifted(t.now.config.variation)))
	}
	defaults := map[string]any{}
	for i, config := range configs {
		if i > 0 { // an argument counts as configured only once an apply has changed something
			_ = t.apply(ctx, t.w.direct, configs[0].text) // it has just worked
		}
		before, err := t.write(ctx, t.w.direct, config)
		if err != nil && !isUnremoved(err) {
			return err
		}
		if err := t.reduce(ctx, t.driverOf(i), before, defaults); err != nil {
			return err
		}
	}
	if !t.Real || len(defaults) == 0 { // the mock invents a value wherever an answer requires one
		return nil
	}
	return t.hintAtDefaults(defaults)
}

func (t *trial) hintAtDefaults(defaults map[string]any) error {
	for _, path := range slices.Sorted(maps.Keys(defaults)) {
		if a := t.resource.Attributes.Find(path); a.Limits.OneOf != nil || a.Type == description.Bool { // any other may be made up
			t.hints = append(t.hints, t.override("The server has a default for "+path+" that the spec lacks.", path, "clear", jsonv.Text(map[string]any{a.Wire: defaults[path]})))
		}
	}
	return fmt.Errorf("the provider fails to remove %s at the server's default, which the spec does not give", strings.Join(slices.Sorted(maps.Keys(defaults)), ", "))
}

// reduce removes the optional values. It adds to defaults those that the provider could not see go, since a new object has them too.
func (t *trial) reduce(ctx context.Context, by driver, before snapshot, defaults map[string]any) error {
	t.now = before
	failure := t.converge(ctx, by, t.Reduced)
	if failure != nil && !isUnremoved(failure) {
		return failure
	}
	if err := asError(t.survivors(t.fresh, before, t.now)); err != nil {
		return err
	}
	for _, path := range failureOf(failure).Places {
		inside := slices.DeleteFunc(slices.Clone(t.judge.arguments), func(a *argument) bool { return !isWithin(a.path, path) })
		// The provider is right to fail for what nothing clears, and the report lists that as not verified.
		if slices.ContainsFunc(inside, func(a *argument) bool { return a.lasting || t.about(a.path).madeUp }) {
			continue
		}
		if len(inside) == 0 || !inside[0].returned || inside[0].Sensitive {
			return failure
		}
		a := inside[0]
		place := a.place[:max(len(a.place)-strings.Count(a.path[len(path):], "."), 1)]
		if defaults[path] = jsonv.Find(t.fresh.object, place); !same(defaults[path], jsonv.Find(t.now.object, place)) {
			return failure
		}
	}
	return nil
}

func (s *session) survivors(fresh, before, after snapshot) []fault {
	return slices.DeleteFunc(s.judge.removal(fresh, before, after), func(f fault) bool { return s.about(f.path).madeUp })
}
