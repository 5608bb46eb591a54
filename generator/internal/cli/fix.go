package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	textdiff "github.com/rogpeppe/go-internal/diff"

	"github.com/tfsmith/tfsmith/generator/internal/fix"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/source"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

// fixOutput is verify's report, with what became of the advice.
type fixOutput struct {
	*verify.Report
	OKBefore   int          `json:"ok_before"`
	Diff       string       `json:"diff"`
	NotWritten []fixRefusal `json:"not_written,omitempty"`
}

type fixRefusal struct {
	verify.Advice
	Reason   string `json:"reason"`
	Breaking bool   `json:"breaking"`
}

// verifyReal searches for the causes of failures in a draft of the mapping. With --fix it saves each resource's lines as they come.
func (a *App) verifyReal(ctx context.Context, g *generate.Generator, runner *verify.Runner, lifecycles []*verify.Lifecycle, options verifyOptions) error {
	text, err := source.ReadBytes(g.MappingPath)
	if err != nil {
		return fmt.Errorf("%s: %w", g.MappingPath, err)
	}
	runner.Given = verify.Given{}
	examples := g.Layout.OwnExamples()
	for _, name := range slices.Sorted(maps.Keys(examples)) {
		if err := runner.Given.Read(name, examples[name]); err != nil {
			return err
		}
	}
	draft := &fix.Draft{Generator: g, Text: text, Given: runner.Provider, Scratch: runner.Scratch, AllowBreaking: options.allowBreaking || g.Layout.IsNew()}
	var saved int
	var unsaved error
	if runner.Mapping = draft; options.fix {
		draft.Save = func(advice []verify.Advice) {
			if unsaved = saveAdvice(g.MappingPath, advice[saved:]); unsaved == nil {
				saved = len(advice)
			}
		}
	}
	report, err := runner.Run(ctx, resourcesOf(lifecycles), options.only == nil)
	if err != nil {
		return err
	}
	if !options.fix {
		return a.report(report, options.asJSON)
	}
	output := newFixOutput(report, draft)
	if saved > 0 {
		output.Diff, err = a.regenerate(ctx, g.MappingPath, text, draft.AllowBreaking)
	}
	if err = errors.Join(unsaved, err); options.asJSON {
		err = errors.Join(err, a.printJSON(output))
	} else {
		a.printFix(output)
	}
	if err == nil && (!output.OK() || slices.ContainsFunc(output.NotWritten, func(r fixRefusal) bool { return !r.Optional })) {
		return errReported
	}
	return err
}

func newFixOutput(report *verify.Report, draft *fix.Draft) fixOutput {
	output := fixOutput{Report: report}
	for _, result := range report.Resources {
		if result.Advice = nil; result.WasOK {
			output.OKBefore++
		}
	}
	for _, held := range draft.HeldBack {
		output.NotWritten = append(output.NotWritten, fixRefusal{held.Advice, held.Change, true})
	}
	return output
}

// saveAdvice reads the file anew, since the user may have edited it meanwhile.
func saveAdvice(path string, advice []verify.Advice) error {
	text, err := source.ReadBytes(path)
	if err == nil {
		text, err = fix.Write(text, advice)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return project.Replace(path, text)
}

func (a *App) regenerate(ctx context.Context, path string, before []byte, allowBreaking bool) (diff string, err error) {
	after, err := source.ReadBytes(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	name := filepath.ToSlash(path)
	diff = string(textdiff.Diff(name, before, name, after))
	if ctx.Err() != nil {
		a.logf("%s has what was found before the interrupt; run tfsmith generate", name)
		return diff, nil
	}
	next, err := a.generator(ctx, path)
	if err != nil {
		return diff, err
	}
	// A provider without a snapshot has been generated without docs.
	return diff, a.generate(ctx, []*generate.Generator{next}, generateOptions{allowBreaking: allowBreaking, skipDocs: next.Snapshot == nil})
}

func (a *App) printFix(output fixOutput) {
	a.printf("%s\n%s", cmp.Or(output.Diff, "The mapping is unchanged.\n"), output.Report)
	a.printf("Before, %d of %d resources were ok.\n", output.OKBefore, len(output.Resources))
	for _, refusal := range output.NotWritten {
		a.printf("\nNot written; it is a breaking change: %s. The evidence: %s\n\n    %s\n", refusal.Reason, refusal.Evidence, strings.ReplaceAll(strings.TrimSpace(refusal.Mapping), "\n", "\n    "))
	}
	if n := len(output.NotWritten); n > 0 {
		a.printf("\n%s would break the provider's users. If it has none yet, or for a new major version, run again with --allow-breaking.\n", count(n, "finding"))
	}
}
