package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

// Write puts advice into a mapping's text, each with its evidence as a comment.
func Write(text []byte, all []Advice) ([]byte, error) {
	for _, advice := range all {
		for i, edit := range advice.Edits {
			edit = fitted(text, edit, advice.Argument)
			earlier, replaces := amend.Lookup(text, edit.Path...)
			if i == 0 {
				edit.Comment = "verify: " + strings.TrimSuffix(advice.Evidence, ".") + "."
			}
			if replaces && !edit.Append && earlier != "" && amend.Quote(earlier) != edit.Value && earlier != edit.Value {
				edit.Comment = strings.TrimSpace(fmt.Sprintf("%s Before, %s was %s.", edit.Comment, edit.Path[len(edit.Path)-1], earlier))
			}
			var err error
			if text, err = amend.Apply(text, edit); err != nil {
				return nil, err
			}
		}
	}
	return text, nil
}

// fitted follows the mapping where it has a choice: a step as a list of one, and an override under the attribute's Terraform name.
func fitted(text []byte, edit amend.Edit, argument string) amend.Edit {
	has := func(path ...string) bool { _, found := amend.Lookup(text, path...); return found }
	path := slices.Clone(edit.Path)
	const step, overridden = 3, 5 // resources.NAME.STEP, and resources.NAME.schema.attributes.overrides
	if len(path) == step+1 && path[0] == "resources" && has(append(path[:step:step], "0", "path")...) {
		path = slices.Insert(path, step, "0")
	}
	if len(path) > overridden && argument != "" && !has(path[:overridden+1]...) && has(append(path[:overridden:overridden], argument)...) {
		path[overridden] = argument
	}
	edit.Path = path
	return edit
}

func (l *Loop) load(advice []Advice) (*generate.Inputs, error) {
	text, err := Write(l.Text, advice)
	if err != nil {
		return nil, err
	}
	return generate.LoadDraft(l.Generator.MappingPath, text, &diag.List{})
}

// admit adds to the draft what generates and breaks nothing that it may not, and builds the provider. It returns what it added.
func (l *Loop) admit(ctx context.Context, advice []Advice, stale bool) ([]Advice, error) {
	if len(advice) == 0 && !stale {
		return nil, nil
	}
	before := len(l.taken)
	l.takeIf(advice, func() error { _, err := l.load(l.taken); return err })
	if l.build(ctx) != nil && ctx.Err() == nil {
		loaded := slices.Clone(l.taken[before:])
		l.taken = l.taken[:before]
		l.takeIf(loaded, func() error { return l.build(ctx) })
		stale = true
	} else {
		stale = false
	}
	for {
		if stale {
			if err := l.build(ctx); err != nil {
				return nil, err
			}
		}
		if ctx.Err() != nil {
			l.taken = l.taken[:before] // they have not been through the check
			return nil, nil
		}
		if stale = l.holdBackBreaking(l.taken[before:]); !stale {
			return slices.Clone(l.taken[before:]), nil
		}
	}
}

// takeIf adds as much of the advice as passes a check of the draft.
func (l *Loop) takeIf(advice []Advice, check func() error) {
	if len(advice) == 0 {
		return
	}
	before := len(l.taken)
	l.taken = append(l.taken, advice...)
	err := check()
	if err == nil {
		return
	}
	l.taken = l.taken[:before]
	if located, _ := errors.AsType[diag.Errors](err); len(located) > 0 {
		err = errors.New(located[0].Message) // its position is in a text that nobody will see
	}
	if len(advice) == 1 {
		l.refuse(advice, err.Error(), false)
		return
	}
	l.takeIf(advice[:len(advice)/2], check)
	l.takeIf(advice[len(advice)/2:], check)
}

// build gives the runner the provider of the draft.
func (l *Loop) build(ctx context.Context) (err error) {
	g := *l.Generator
	if g.Inputs, err = l.load(l.taken); err != nil {
		return err
	}
	described, program, err := g.Prepare(ctx, l.Runner.Scratch)
	if err == nil {
		l.Runner.Spec, l.Runner.Model, l.Runner.Description, l.Runner.Program = g.Spec, g.Model, described, program
	}
	return err
}

// holdBackBreaking takes out the advice behind each new breaking change, and reports whether there was any.
func (l *Loop) holdBackBreaking(added []Advice) (held bool) {
	if l.AllowBreaking {
		return false
	}
	added = slices.Clone(added) // refusing changes what it is a part of
	for _, change := range diff.Compare(l.Generator.Snapshot, l.Runner.Description).Breaking() {
		causes := slices.DeleteFunc(l.causesOf(change, added), func(cause Advice) bool { return !isAmong(cause.Advice, l.taken) })
		if len(causes) > 0 && !slices.Contains(l.brokenBefore, change) {
			l.refuse(causes, strings.Join(strings.Fields(change.Block+" "+change.Attribute+" "+change.Message), " "), true)
			held = true
		}
	}
	return held
}

// causesOf blames the advice that lies nearest to a change: that for its attribute, for its resource as a whole, for its resource, or else all.
func (l *Loop) causesOf(change diff.Change, added []Advice) []Advice {
	isOwn := func(a Advice) bool { return strings.HasSuffix(change.Block, " "+l.Runner.Model.Name+"_"+a.Resource) }
	for _, blames := range []func(Advice) bool{
		func(a Advice) bool {
			return isOwn(a) && a.Argument != "" && strings.HasPrefix(change.Attribute+".", a.Argument+".")
		},
		func(a Advice) bool { return isOwn(a) && a.Argument == "" },
		isOwn,
		func(a Advice) bool { return a.Argument == "" },
	} {
		if causes := slices.DeleteFunc(slices.Clone(added), func(a Advice) bool { return !blames(a) }); len(causes) > 0 {
			return causes
		}
	}
	return slices.Clone(added)
}
