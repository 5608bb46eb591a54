package engine

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"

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
