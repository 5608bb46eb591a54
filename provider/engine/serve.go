package engine

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Serve is the whole of a provider's main. With -describe it prints the final
// schema as JSON, and with -debug it waits for a debugger.
func Serve(p *Provider, version string) {
	describe := flag.Bool("describe", false, "print the provider's schema and rules as JSON")
	debug := flag.Bool("debug", false, "run for a debugger, and print how to attach Terraform")
	flag.Parse()
	process := Process{Quiet: (!*debug || typesVariable != "") && os.Getenv("TF_LOG")+os.Getenv("TF_LOG_PROVIDER")+os.Getenv("TF_LOG_SDK") == ""}
	if process.Quiet {
		// HashiCorp's libraries would spend a quarter of the provider's time on trace lines that the CLI drops.
		_, _ = os.Setenv("TF_LOG_SDK", "off"), os.Setenv("TF_LOG_SDK_PROTO", "off")
	}
	if types := os.Getenv(typesVariable); typesVariable != "" && types != "" && !*describe {
		process.Verified, process.Hurried = strings.Split(types, ","), os.Getenv(typesVariable+"_HURRIED") == "true"
	}
	var err error
	c := p.prepareIn(process)
	server := func() tfprotov6.ProviderServer { return plugin.New(c, version) }
	switch {
	case *describe:
		err = printDescription(c)
	case *debug && process.Verified != nil:
		err = tf6server.Serve(p.Address, server, tf6server.WithManagedDebug(), lastAsLongAsVerify())
	case *debug:
		err = tf6server.Serve(p.Address, server, tf6server.WithManagedDebug())
	default:
		plugin.Serve(p.Address, server)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printDescription(c *lifecycle.Provider) error {
	described, err := plugin.Describe(c)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(described)
}

// typesVariable names the variable with a program's Process.Verified. Only verify's
// own build has the linker set it, so the environment cannot alter a release.
var typesVariable string

// lastAsLongAsVerify has the program outlive Ctrl-C, after which verify cleans up, and end with its input.
func lastAsLongAsVerify() tf6server.ServeOpt {
	signal.Ignore(os.Interrupt)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it too
		os.Exit(0)
	}()
	return tf6server.WithManagedDebugStopSignals([]os.Signal{syscall.SIGTERM})
}

func (p *Provider) prepareIn(process Process) *lifecycle.Provider {
	if process.Verified != nil {
		transport.Hurry(process.Hurried)
		p.keepOnly(process.Verified)
	}
	c := lifecycle.Prepare(p.declared())
	c.Process = process
	return c
}

// keepOnly spares Terraform the whole schema of a large provider, which it would load for each command.
func (p *Provider) keepOnly(names []string) {
	overlay.KeepReadings(p.declared(), names)
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for count := 0; count != len(names); {
		count = len(names)
		for _, r := range p.Resources {
			if slices.Contains(names, r.Name) {
				names = slices.Compact(slices.Sorted(slices.Values(append(names, dependenciesOf(r)...))))
			}
		}
	}
	p.Resources = slices.DeleteFunc(p.Resources, func(r *Resource) bool { return !slices.Contains(names, r.Name) })
}

// dependenciesOf names the resources that this one reads.
func dependenciesOf(r *Resource) (names []string) {
	if r.Parent != nil {
		names = append(names, r.Parent.Resource)
	}
	tree.NewRoot(r.Attributes, false).Each(func(n *tree.Node) {
		if n.Reference != nil {
			names = append(names, n.Reference.Resource)
		}
	})
	return names
}

// Factory serves the provider in the same process, for terraform-plugin-testing.
func (p *Provider) Factory(version string) func() (tfprotov6.ProviderServer, error) {
	return p.FactoryIn(Process{}, version)
}

// Process is what a provider takes from the process that it runs in: its variables and its network.
type Process = lifecycle.Process

// FactoryIn is Factory for a provider that shares the process with others.
func (p *Provider) FactoryIn(process Process, version string) func() (tfprotov6.ProviderServer, error) {
	c := p.prepareIn(process)
	err := c.Survey(func(*lifecycle.Block, *lifecycle.ResourceType) {})
	return func() (tfprotov6.ProviderServer, error) {
		if err != nil {
			return nil, err
		}
		return plugin.New(c, version), nil
	}
}

// Describe gives what -describe prints. Its error is that of [Provider.Check].
func (p *Provider) Describe() (*description.Provider, error) {
	return plugin.Describe(lifecycle.Prepare(p.declared()))
}
