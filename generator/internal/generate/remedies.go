package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
)

// Remedied gives the inputs whose mapping has the remedies. It writes nothing.
func (in *Inputs) Remedied(remedies ...diff.Remedy) (*Inputs, error) {
	all, found := slices.Concat(in.remedies, remedies), &diag.List{}
	// Such a remedy is about lines that have been taken out, so all start again from the file.
	if slices.ContainsFunc(remedies, diff.Remedy.Restores) {
		if in, remedies = in.followed(all, found), all; found.Err() != nil {
			return nil, found.Err()
		}
	}
	text := in.Text
	for _, remedy := range remedies {
		var err error
		if text, err = amend.Apply(text, remedy.Edits(text)...); err != nil {
			return nil, fmt.Errorf("%s: %w", in.MappingPath, err)
		}
	}
	file := mapping.Parse(in.MappingPath, text, found)
	if file == nil {
		return nil, found.Err()
	}
	next := in.with(file, found)
	next.Text, next.parsed, next.Revised, next.remedies = text, text, true, all
	if errs := next.faults(found.Err()); len(errs) > 0 {
		return nil, errs
	}
	return next, nil
}

// Prove tries the remedies of the breaks, so that the report offers only those that work.
func (g *Generator) Prove(ctx context.Context, c *Comparison) error {
	open := slices.DeleteFunc(slices.Clone(c.Causes), func(cause *diff.Cause) bool { return cause.Candidates() == nil })
	if len(open) == 0 || g.Snapshot.Inherited {
		return nil
	}
	t := &trial{before: g.Snapshot, inputs: g.Inputs}
	_, err := Interruptibly(ctx, func() (struct{}, error) { t.run(ctx, open); return struct{}{}, ctx.Err() })
	return err
}

// trial leaves an overlay out, since that would take a compiler for each attempt.
type trial struct {
	before *snapshot.Snapshot
	// inputs has the remedies that have passed so far.
	inputs *Inputs
	// known has the breaks that are left with them.
	known map[string]diff.Change
}

func (t *trial) run(ctx context.Context, open []*diff.Cause) {
	t.known, _ = t.breaks(t.inputs) // the comparison has described the same inputs
	for _, cause := range open {
		cause.Settle(nil)
	}
	// A block that comes back may bring breaks of its own, which the next comparison shows.
	open = slices.DeleteFunc(open, func(cause *diff.Cause) bool {
		remedy := cause.Candidates()[0]
		if remedy.Moves == nil {
			return false
		}
		if _, err := t.inputs.Remedied(remedy); err == nil {
			cause.Settle(&remedy)
		}
		return true
	})
	for choice := 0; len(open) > 0; choice++ {
		t.try(ctx, open, choice)
		open = slices.DeleteFunc(open, func(c *diff.Cause) bool { return c.Proven != nil || len(c.Candidates()) <= choice+1 })
	}
}

// try takes one candidate of each cause at once, since most work. If some do not, it tries each half.
func (t *trial) try(ctx context.Context, causes []*diff.Cause, choice int) {
	var remedies []diff.Remedy
	for _, c := range causes {
		remedies = append(remedies, c.Candidates()[choice])
	}
	next, err := t.inputs.Remedied(remedies...)
	switch {
	case err == nil && t.ends(next, causes):
		t.inputs = next
		for i, c := range causes {
			c.Settle(&remedies[i])
		}
	case len(causes) > 1 && ctx.Err() == nil:
		t.try(ctx, causes[:len(causes)/2], choice)
		t.try(ctx, causes[len(causes)/2:], choice)
	}
}

// ends reports whether the inputs have none of the causes' breaks, and no new one.
func (t *trial) ends(in *Inputs, causes []*diff.Cause) bool {
	left, err := t.breaks(in)
	for text, change := range left {
		_, isKnown := t.known[text]
		isOwn := slices.ContainsFunc(causes, func(c *diff.Cause) bool {
			return slices.ContainsFunc(c.Changes(), func(own diff.Change) bool { return own.String() == text })
		})
		if isOwn || !isKnown && !slices.ContainsFunc(causes, func(c *diff.Cause) bool { return c.Hides(change) }) {
			return false
		}
	}
	if err == nil {
		t.known = left
	}
	return err == nil
}

func (t *trial) breaks(in *Inputs) (map[string]diff.Change, error) {
	described, err := in.Describe()
	if err != nil {
		return nil, err
	}
	all := map[string]diff.Change{}
	for _, change := range diff.Compare(t.before, described).Breaking() {
		all[change.String()] = change
	}
	return all, nil
}
