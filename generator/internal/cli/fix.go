package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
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

func (a *App) fix(ctx context.Context, g *generate.Generator, runner *verify.Runner, lifecycles []*verify.Lifecycle, options verifyOptions) error {
	text, err := source.ReadBytes(g.MappingPath)
	if err != nil {
		return fmt.Errorf("%s: %w", g.MappingPath, err)
	}
	loop := &fix.Loop{Runner: runner, Generator: g, Text: text, AllowBreaking: options.allowBreaking, Log: a.logf}
	outcome, err := loop.Run(ctx, lifecycles, options.only == nil)
	output := fixOutput{Report: outcome.Last, OKBefore: outcome.First.Passed()}
	for _, refused := range outcome.Refused {
		output.NotWritten = append(output.NotWritten, fixRefusal{refused.Advice.Advice, refused.Reason, refused.Breaking})
	}
	if len(outcome.Taken) > 0 && err == nil {
		output.Diff, err = a.writeMapping(ctx, g, outcome.Taken, options.allowBreaking)
	}
	if options.asJSON {
		err = errors.Join(err, a.printJSON(output))
	} else {
		a.printFix(output, len(outcome.First.Resources))
	}
	if err == nil && !output.OK() {
		return errReported
	}
	return err
}

// writeMapping reads the file anew, since the user may have edited it meanwhile, and regenerates the provider.
func (a *App) writeMapping(ctx context.Context, g *generate.Generator, advice []fix.Advice, allowBreaking bool) (diff string, err error) {
	before, err := source.ReadBytes(g.MappingPath)
	if err != nil {
		return "", fmt.Errorf("%s: %w", g.MappingPath, err)
	}
	after, err := fix.Write(before, advice)
	if err == nil {
		err = project.Replace(g.MappingPath, after)
	}
	if err != nil {
		return "", err
	}
	name := filepath.ToSlash(g.MappingPath)
	diff = string(textdiff.Diff(name, before, name, after))
	if ctx.Err() != nil {
		a.logf("%s has what was found before the interrupt; run tfsmith generate", name)
		return diff, nil
	}
	next, err := a.generator(ctx, g.MappingPath)
	if err != nil {
		return diff, err
	}
	// A provider without a snapshot has been generated without docs.
	return diff, a.generate(ctx, []*generate.Generator{next}, generateOptions{allowBreaking: allowBreaking, skipDocs: next.Snapshot == nil})
}

func (a *App) printFix(output fixOutput, triedFirst int) {
	a.printf("%s\n%s", cmp.Or(output.Diff, "The mapping is unchanged.\n"), output.Report)
	a.printf("Before, %d of %d resources were ok.\n", output.OKBefore, triedFirst)
	breaking := 0
	for _, refusal := range output.NotWritten {
		why := refusal.Reason
		if refusal.Breaking {
			breaking, why = breaking+1, "it is a breaking change: "+why
		}
		a.printf("\nNot written; %s. The evidence: %s\n\n    %s\n", why, refusal.Evidence, strings.ReplaceAll(strings.TrimSpace(refusal.Mapping), "\n", "\n    "))
	}
	if breaking > 0 {
		a.printf("\n%s would break the provider's users. If it has none yet, or for a new major version, run again with --allow-breaking.\n", count(breaking, "finding"))
	}
}
