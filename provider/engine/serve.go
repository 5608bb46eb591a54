package engine

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	runtimedebug "runtime/debug"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Serve is the whole of a provider's main. With -describe it prints the final
// schema as JSON, and with -debug it waits for a debugger.
func Serve(p *Provider, version string) {
	describe := flag.Bool("describe", false, "print the provider's schema and rules as JSON")
	debug := flag.Bool("debug", false, "run for a debugger, and print how to attach Terraform")
	flag.Parse()
	if os.Getenv("GOGC") == "" {
		runtimedebug.SetGCPercent(400) // the framework makes much garbage, and keeps little
	}
	if types := os.Getenv(typesVariable); types != "" && !*describe {
		p.keepOnly(strings.Split(types, ","))
	}
	c, err := compile(p)
	switch {
	case err != nil:
	case *describe:
		err = json.NewEncoder(os.Stdout).Encode(c.describe())
	default:
		err = providerserver.Serve(context.Background(), func() provider.Provider { return &frameworkProvider{compiled: c, version: version} },
			providerserver.ServeOpts{Address: p.Address, Debug: *debug})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// typesVariable lets tfsmith verify serve a few types of a large provider, whose
// whole schema Terraform would load for each of its many commands.
const typesVariable = "TFSMITH_VERIFY_TYPES"

func (p *Provider) keepOnly(names []string) {
	p.Actions = nil
	p.DataSources = slices.DeleteFunc(p.DataSources, func(d *DataSource) bool { return !slices.Contains(names, d.Name) })
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for count := 0; count != len(names); {
		count = len(names)
		for _, r := range p.Resources {
			if slices.Contains(names, r.Name) {
				names = slices.Compact(slices.Sorted(slices.Values(append(names, r.dependencies()...))))
			}
		}
	}
	p.Resources = slices.DeleteFunc(p.Resources, func(r *Resource) bool { return !slices.Contains(names, r.Name) })
}

// dependencies names the resources that this one reads.
func (r *Resource) dependencies() (names []string) {
	if r.Parent != nil {
		names = append(names, r.Parent.Resource)
	}
	newRoot(r.Attributes, false).each(func(n *node) {
		if n.Reference != nil {
			names = append(names, n.Reference.Resource)
		}
	})
	return names
}

// Factory serves the provider in the same process, for terraform-plugin-testing.
func (p *Provider) Factory(version string) func() (tfprotov6.ProviderServer, error) {
	c, err := compile(p)
	return func() (tfprotov6.ProviderServer, error) {
		if err != nil {
			return nil, err
		}
		return providerserver.NewProtocol6WithError(&frameworkProvider{compiled: c, version: version})()
	}
}
