package cli

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

type verifyOptions struct {
	endpoint, configsFor string
	only                 []string
	asJSON, yes          bool
	fix, allowBreaking   bool
	singletons, trace    bool
	budget               time.Duration
}

func (a *App) verifyCommand() *cobra.Command {
	var options verifyOptions
	command := a.withMapping(&cobra.Command{
		Use: "verify", Short: "Run every resource's lifecycle under real Terraform",
		Long: "Run every resource's lifecycle under real Terraform or OpenTofu, against a mock of the API or, with --endpoint, a real one.",
		RunE: run(func(ctx context.Context, _ []string) error { return a.verify(ctx, options) }),
	})
	command.Flags().StringVar(&options.endpoint, "endpoint", "", "the `URL` of a real API; credentials come from the provider's variables")
	command.Flags().BoolVar(&options.yes, "yes", false, "with --endpoint, do not ask first")
	command.Flags().BoolVar(&options.fix, "fix", false, "with --endpoint, write what the API shows into the mapping")
	command.Flags().BoolVar(&options.allowBreaking, "allow-breaking", false, "with --fix, also write lines that break the provider's users")
	command.Flags().BoolVar(&options.singletons, "singletons", false, "with --endpoint, also write to objects that always exist, and restore them")
	command.Flags().DurationVar(&options.budget, "budget", 3*time.Minute, "with --endpoint, the `time` for finding out why one resource fails")
	command.Flags().BoolVar(&options.trace, "trace", false, "with --endpoint, print each experiment")
	command.Flags().BoolVar(&options.asJSON, "json", false, "print JSON")
	command.Flags().StringSliceVar(&options.only, "only", nil, "verify only these `resources`")
	command.Flags().StringVar(&options.configsFor, "configs-for", "", "run nothing, and print as JSON the configurations for the mock at this `URL`")
	command.MarkFlagsMutuallyExclusive("endpoint", "configs-for")
	return command
}

func (a *App) verify(ctx context.Context, options verifyOptions) (err error) {
	if err := options.check(); err != nil {
		return usageError{err}
	}
	g, unlock, err := a.onlyGenerator(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	runner := a.newRunner(g.Inputs, options)
	if runner.CLI, err = verify.FindCLI(); err != nil && options.configsFor == "" {
		return err
	}
	if runner.Scratch, err = os.MkdirTemp("", "tfsmith-verify-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(runner.Scratch)) }()
	if runner.Description, runner.Program, err = g.Prepare(ctx, runner.Scratch); err != nil {
		return err
	}
	if !runner.Real {
		unlock() // the rest may take long, and does not read the repository
	}
	lifecycles, err := chosen(runner, options.only)
	switch {
	case err != nil:
		return err
	case options.configsFor != "":
		return a.printJSON(map[string]any{"provider": runner.ProviderBlock(options.configsFor), "resources": lifecycles})
	case runner.Real && !a.confirm(ctx, runner, lifecycles, options.yes):
		return errors.New("nothing was created; answer yes, or give --yes")
	case runner.Real:
		return a.verifyReal(ctx, g, runner, lifecycles, options)
	}
	report, err := runner.Run(ctx, resourcesOf(lifecycles), options.only == nil)
	if err != nil {
		return err
	}
	return a.report(report, options.asJSON)
}

func (a *App) newRunner(in *generate.Inputs, options verifyOptions) *verify.Runner {
	runner := &verify.Runner{
		Subject:  verify.Subject{Provider: verify.Provider{Spec: in.Spec, Model: in.Model}, Singletons: options.singletons, Real: options.endpoint != "", Label: "tfsmith-verify-" + strings.ToLower(rand.Text()[:4])},
		Endpoint: options.endpoint,
		NewMock: func() (*mock.Server, string, func(), error) {
			server := mock.New(in.Spec, in.Mapping, in.Model)
			endpoint, stop, err := serveMock(server, anyLoopbackPort)
			return server, endpoint, stop, err
		},
		Budget: options.budget, Refines: options.fix && options.budget > 0, Log: a.logf, Trace: func(string, ...any) {},
	}
	if options.trace {
		runner.Trace = a.logf
	}
	return runner
}

func resourcesOf(lifecycles []*verify.Lifecycle) (names []string) {
	for _, l := range lifecycles {
		names = append(names, l.Resource())
	}
	return names
}

func (o verifyOptions) check() error {
	switch {
	case o.endpoint != "" && !isWholeURL(o.endpoint):
		return errors.New("--endpoint: give a whole URL, such as https://api.example.com/v1")
	case o.fix && o.endpoint == "":
		return errors.New("--fix needs --endpoint: the mock follows the mapping, so only a real API can correct it")
	case o.singletons && o.endpoint == "":
		return errors.New("--singletons goes with --endpoint")
	case o.budget < 0:
		return errors.New("--budget: give a time such as 90s, or 0 for no search")
	case o.allowBreaking && !o.fix:
		return errors.New("--allow-breaking goes with --fix")
	}
	return nil
}

func isWholeURL(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && strings.HasPrefix(address.Scheme, "http")
}

// onlyGenerator holds the repository's lock until the first call of unlock.
func (a *App) onlyGenerator(ctx context.Context) (g *generate.Generator, unlock func(), err error) {
	path, err := a.onlyMapping()
	if err != nil {
		return nil, nil, err
	}
	if unlock, err = a.lock(ctx, path); err != nil {
		return nil, nil, err
	}
	if g, err = a.generator(ctx, path); err != nil {
		unlock()
		return nil, nil, err
	}
	return g, sync.OnceFunc(unlock), nil
}

func (a *App) report(report *verify.Report, asJSON bool) error {
	if !asJSON {
		a.printf("%s", report)
	} else if err := a.printJSON(report); err != nil {
		return err
	}
	if !report.OK() {
		return errReported
	}
	return nil
}

func (a *App) printJSON(document any) error {
	encoder := json.NewEncoder(a.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

func chosen(runner *verify.Runner, only []string) ([]*verify.Lifecycle, error) {
	all := runner.Description.Resources
	var names []string
	for _, r := range all {
		names = append(names, runner.Description.TypeName(&r.Block))
	}
	var some []*verify.Lifecycle
	if only == nil {
		for _, r := range all {
			some = append(some, runner.LifecycleOf(r))
		}
	}
	for _, name := range only {
		i := max(slices.Index(names, name), slices.Index(names, runner.Model.Name+"_"+name))
		if i < 0 {
			return nil, usageError{fmt.Errorf("--only: there is no resource %s; %s", name, mapping.Suggest(name, names))}
		}
		if !slices.ContainsFunc(some, func(l *verify.Lifecycle) bool { return l.Name == names[i] }) {
			some = append(some, runner.LifecycleOf(all[i]))
		}
	}
	return some, nil
}

func (a *App) confirm(ctx context.Context, runner *verify.Runner, lifecycles []*verify.Lifecycle, yes bool) bool {
	address, _ := url.Parse(runner.Endpoint) // it has been checked
	a.logf("At %s, verify will create, change and delete objects of these resources, and of those that they need:", address.Redacted())
	for _, l := range lifecycles {
		switch {
		case l.Overwrites() && runner.Singletons:
			a.logf("  %s (it always exists, and is restored afterwards)", l.Name)
		case l.Overwrites():
		case l.Deletes():
			a.logf("  %s", l.Name)
		default:
			a.logf("  %s (the API cannot delete them, so they will be left)", l.Name)
		}
	}
	a.logf("Their names start with %s where the API allows it.", runner.Label)
	if len(runner.Model.EphemeralResources) > 0 {
		a.logf("It will also open and close the ephemeral resources.")
	}
	if yes {
		return true
	}
	a.logf("Go on? Only yes is accepted:")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.In).ReadString('\n') // no answer is a no
		answer <- strings.TrimSpace(line)
	}()
	select {
	case line := <-answer:
		return line == "yes"
	case <-ctx.Done():
		return false
	}
}
