package drive

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	testing "github.com/mitchellh/go-testing-interface"
)

// Server is the part of [tfprotov6.ProviderServer] that drive calls.
type Server interface {
	GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error)
	GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error)
	ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error)
	ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error)
	ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error)
	UpgradeResourceState(context.Context, *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error)
	ReadResource(context.Context, *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error)
	PlanResourceChange(context.Context, *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error)
	ApplyResourceChange(context.Context, *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error)
	ImportResourceState(context.Context, *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error)
	tfprotov6.DataSourceServer
	tfprotov6.EphemeralResourceServer
}

// Attachment says where a provider that is already running listens.
type Attachment struct {
	Protocol        string
	ProtocolVersion int
	Pid             int
	Test            bool
	Addr            struct{ Network, String string }
}

// Variable is the entry of the environment with which Terraform uses that provider for a source address, and starts none.
func (a Attachment) Variable(address string) string {
	text, _ := json.Marshal(map[string]Attachment{address: a}) // plain data always encodes
	return "TF_REATTACH_PROVIDERS=" + string(text)
}

// Serve offers a provider of this process to Terraform. It logs only as TF_LOG asks.
func Serve(address string, server tfprotov6.ProviderServer) (at Attachment, stop func(), err error) {
	ctx, cancel := context.WithCancel(context.Background())
	ready, closed := make(chan *plugin.ReattachConfig, 1), make(chan struct{})
	go func() {
		_ = tf6server.Serve(address, func() tfprotov6.ProviderServer { return server }, tf6server.WithDebug(ctx, ready, closed), // only an option can fail
			tf6server.WithGoPluginLogger(hclog.NewNullLogger()), tf6server.WithLoggingSink(&testing.RuntimeT{}), tf6server.WithoutLogStderrOverride())
	}()
	select {
	case config := <-ready:
		at = Attachment{Protocol: string(config.Protocol), ProtocolVersion: config.ProtocolVersion, Pid: config.Pid, Test: true}
		at.Addr.Network, at.Addr.String = config.Addr.Network(), config.Addr.String()
		return at, func() { cancel(); <-closed }, nil
	case <-closed:
		cancel()
		return at, nil, errors.New("the provider cannot listen on a socket in the temporary folder; set TMPDIR to a short path that can be written to")
	}
}
