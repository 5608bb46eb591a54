package plugin

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

type protocol interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
}

// Server is a provider as the CLI sees it.
type Server struct {
	// protocol serves the hand-written code, and so answers for every name that the declarations lack.
	protocol
	compiled *lifecycle.Provider
	version  string
	schemas  func() schemas
	// session is nil until the CLI configures the provider.
	session atomic.Pointer[lifecycle.Session]
	// deferred is set if the provider block is not known yet, and the CLI can wait for it.
	deferred atomic.Pointer[tfprotov6.Deferred]
}

func New(compiled *lifecycle.Provider, version string) *Server {
	quietFramework(compiled)
	s := &Server{compiled: compiled, version: version, schemas: sync.OnceValue(func() schemas { return schemasOf(compiled) })}
	s.protocol = serveHandwritten(s)
	return s
}

// Connect takes the place of ConfigureProvider.
func (s *Server) Connect(session *lifecycle.Session) { s.session.Store(session) }

func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (resp *tfprotov6.ConfigureProviderResponse, _ error) {
	resp = &tfprotov6.ConfigureProviderResponse{}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	var session *lifecycle.Session
	config, err := tfschema.Decode(s.compiled.Arguments, req.Config)
	if err == nil {
		userAgent := fmt.Sprintf("terraform-provider-%s/%s Terraform/%s tfsmith", s.compiled.Decl.Name, s.version, req.TerraformVersion)
		session, err = lifecycle.NewSession(s.compiled, config, userAgent)
	}
	if report.failed("Cannot configure the provider", err) {
		return resp, nil
	}
	s.Connect(session)
	if req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed && config.HasUnknown() {
		s.deferred.Store(&tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonProviderConfigUnknown})
	}
	return s.protocol.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{TerraformVersion: req.TerraformVersion, ClientCapabilities: req.ClientCapabilities})
}
