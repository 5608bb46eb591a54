package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// conditions is what the calls of a resource depend on, by attribute path.
type conditions struct {
	// values has those that the conditions name. No call may lead to any other. "" stands for none.
	values map[string][]string
	// used has the arguments that a call names, though the object's own requests may not.
	used []string
	// again has the arguments that have to change once more: so that a member goes, or under another condition.
	again []string
	// calledFor has the value with which a create or a delete makes a further call.
	calledFor map[string]string
	// unclearable has the arguments that a configuration must keep once it has them.
	unclearable []string
}

func conditionsOf(r *model.Resource) conditions {
	all := conditions{values: map[string][]string{}, calledFor: map[string]string{}}
	if r == nil {
		return all
	}
	for _, op := range r.Update.Calls() {
		all.addUpdate(op)
	}
	for _, top := range r.Attributes {
		top.Each(func(a *model.Attribute) {
			if a.Unclearable {
				all.unclearable = append(all.unclearable, a.Path())
			}
		})
	}
	for _, op := range slices.Concat(r.Create.Calls(), r.Delete.Calls()) {
		all.addOther(op)
	}
	return all
}

func isArgument(ref model.Ref) bool { return ref.Attribute != nil && ref.Input() }

// wanted is nil for a condition that any value meets.
func wanted(c model.Condition) []string {
	if c.Values == nil && c.Attribute.Type == decl.Bool {
		return []string{"true"}
	}
	return c.Values
}

func (all *conditions) addUpdate(op *model.Operation) {
	for _, c := range op.When {
		if !isArgument(c.Attribute) || wanted(c) == nil {
			continue
		}
		if path, value := c.Attribute.Path(), wanted(c)[0]; !slices.Contains(all.values[path], value) {
			all.values[path] = append(all.values[path], value)
		}
	}
	for _, changed := range op.Changed {
		if op.When != nil || op.EachRemoved.Attribute != nil {
			all.again = append(all.again, changed.Path())
		}
	}
}

func (all *conditions) addOther(op *model.Operation) {
	refs := []model.Ref{op.EachAdded, op.EachRemoved}
	for _, part := range op.Body {
		refs = append(refs, part.Attribute)
	}
	for _, c := range op.When {
		refs = append(refs, c.Attribute)
		if isArgument(c.Attribute) && wanted(c) != nil {
			all.calledFor[c.Attribute.Path()] = wanted(c)[0]
		}
	}
	for _, ref := range refs {
		if isArgument(ref) {
			all.used = append(all.used, ref.Path())
		}
	}
}

// isSent reports an argument that some request carries or depends on.
func (all conditions) isSent(path string, a *description.Attribute) bool {
	return a.SentOnCreate || a.SentOnUpdate || a.Replaces || slices.ContainsFunc(all.used, func(outer string) bool { return isWithin(path, outer) })
}

// keeps reports an argument that nothing clears, with what holds it and what it holds.
func (all conditions) keeps(path string) bool {
	return among(all.unclearable...)(path, nil)
}

// inRound gives each argument the next of its values.
func (all conditions) inRound(round int) map[string]string {
	fixed := map[string]string{}
	for path, values := range all.values {
		fixed[path] = values[round%len(values)]
	}
	return fixed
}

// inFull has the values of a new object.
func (all conditions) inFull() map[string]string {
	fixed := all.inRound(0)
	maps.Copy(fixed, all.calledFor)
	return fixed
}

// rounds is how many updates follow the first, so that each value is reached from another.
func (all conditions) rounds() int {
	rounds := min(len(all.again), 1)
	for _, values := range all.values {
		rounds = max(rounds, len(values))
	}
	return rounds
}

// addRounds writes the configurations that make the calls which the first update does not.
func (w writer) addRounds(first variation) {
	l, all := w.lifecycle, w.conditions
	for round := 1; round <= all.rounds(); round++ {
		next := variation{include: first.include, fixed: all.inRound(round), seed: func(path string, a *description.Attribute) int {
			seed := first.seed(path, a)
			if seed > 0 && slices.ContainsFunc(all.again, func(outer string) bool { return isWithin(path, outer) }) {
				return seed + round
			}
			return seed
		}}
		previous := latest(append([]Config{l.Minimal, l.Updated}, l.Rounds...)...)
		if config := w.config(next, previous); !config.IsZero() {
			l.Rounds = append(l.Rounds, config)
		}
	}
}

func isWithin(path, outer string) bool {
	return path == outer || strings.HasPrefix(path, outer+".")
}

// isLasting holds for a state that calls reach, such as power, and for a value that a call of its own has to have.
func isLasting(r *model.Resource, a *model.Attribute) bool {
	if a.Inside(func(outer *model.Attribute) bool { return outer.Unclearable }) || a.Unclearable {
		return true
	}
	if a.Clear != "" || a.Default != "" {
		return false
	}
	holds := func(ref model.Ref) bool { return ref.Attribute != nil && isWithin(a.Path(), ref.Path()) }
	return slices.ContainsFunc(r.Update.Calls(), func(op *model.Operation) bool {
		isReached := slices.ContainsFunc(op.When, func(c model.Condition) bool { return holds(c.Attribute) }) && slices.ContainsFunc(op.Changed, holds)
		isPart := slices.ContainsFunc(op.Body, func(part model.BodyPart) bool { return holds(part.Attribute) }) && op.EachAdded.Attribute == nil && op.EachRemoved.Attribute == nil
		isRequired := slices.ContainsFunc(shape.Properties(shape.At(shape.BodySchema(op.API.Body), op.RequestEnvelope)), func(p api.Property) bool { return p.Required && !p.Schema.Nullable && p.Name == a.Wire })
		return isReached || isPart || isRequired && (op == r.Update || slices.ContainsFunc(op.Changed, holds))
	})
}
