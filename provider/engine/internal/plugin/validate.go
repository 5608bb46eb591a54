package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// A check finds faults in a configuration.
type check func(*lifecycle.Block, tree.Value, report)

// Validate applies the declared limits and rules, and then the further checks.
func Validate(ctx context.Context, b *lifecycle.Block, encoded *tfprotov6.DynamicValue, further ...check) (diagnostics []*tfprotov6.Diagnostic) {
	report := reportTo(&diagnostics)
	defer report.recover()
	config, ok := report.decode(b.Root, encoded)
	if !ok {
		return diagnostics
	}
	for _, p := range b.Validate(ctx, config) {
		report.add(tfprotov6.DiagnosticSeverityError, "Invalid configuration", p.Text, tfschema.Path(b.Root, p.At))
	}
	for _, check := range further {
		check(b, config, report)
	}
	return diagnostics
}

// checkFlags enforces what the schema says of each attribute, which the CLI leaves to the provider.
// The summaries are those of other providers, which users' tests expect.
func checkFlags(b *lifecycle.Block, config tree.Value, report report) {
	if b.Deprecated != "" {
		report.add(tfprotov6.DiagnosticSeverityWarning, "Deprecated", b.Deprecated, nil)
	}
	tfschema.EachAttribute(b.Root, config, func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		switch isSet := !v.Null() || v.IsNoBlocks(); {
		case n.Deprecated != "" && v.Known():
			report.add(tfprotov6.DiagnosticSeverityWarning, "Attribute Deprecated", n.Deprecated, tfschema.Path(b.Root, at))
		case n.Mode == decl.Required && !n.IsBlock && !isSet:
			report.add(tfprotov6.DiagnosticSeverityError, "Missing Configuration for Required Attribute", "Must set a configuration value for "+string(at)+", which is required.", tfschema.Path(b.Root, at))
		}
		if n.ShownMode() == decl.Computed && !v.Null() {
			report.add(tfprotov6.DiagnosticSeverityError, "Invalid Configuration for Read-Only Attribute", string(at)+" is read-only. Remove it from the configuration.", tfschema.Path(b.Root, at))
			return tree.Value{}
		}
		return v
	})
}

// refuseWriteOnly is for a CLI that would store such a value.
func refuseWriteOnly(b *lifecycle.Block, config tree.Value, report report) {
	tfschema.EachAttribute(b.Root, config, func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		if tfschema.IsWriteOnly(n) && !v.Null() {
			report.add(tfprotov6.DiagnosticSeverityError, "WriteOnly Attribute Not Allowed", string(at)+" is write-only, which needs version 1.11 of Terraform or OpenTofu.", tfschema.Path(b.Root, at))
		}
		return v
	})
}

func (s *Server) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: req.Config, Diagnostics: Validate(ctx, s.compiled.ProviderBlock, req.Config, checkFlags)}, nil
}

func (s *Server) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		resp, err := s.protocol.ValidateResourceConfig(ctx, req)
		if err == nil {
			hideElements(resp.Diagnostics)
		}
		return resp, err
	}
	checks := []check{checkFlags}
	if req.ClientCapabilities == nil || !req.ClientCapabilities.WriteOnlyAttributesAllowed {
		checks = append(checks, refuseWriteOnly)
	}
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: Validate(ctx, t.Block, req.Config, checks...)}, nil
}

func (s *Server) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	if t := s.compiled.DataSources.Find(req.TypeName); t != nil {
		return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: Validate(ctx, t.Block, req.Config, checkFlags)}, nil
	}
	resp, err := s.protocol.ValidateDataResourceConfig(ctx, req)
	if err == nil {
		hideElements(resp.Diagnostics)
	}
	return resp, err
}

func (s *Server) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	if t := s.compiled.Ephemerals.Find(req.TypeName); t != nil {
		return &tfprotov6.ValidateEphemeralResourceConfigResponse{Diagnostics: Validate(ctx, t.Block, req.Config, checkFlags)}, nil
	}
	return s.protocol.ValidateEphemeralResourceConfig(ctx, req)
}

func (s *Server) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	if t := s.compiled.Actions.Find(req.ActionType); t != nil {
		return &tfprotov6.ValidateActionConfigResponse{Diagnostics: Validate(ctx, t.Block, req.Config, checkFlags)}, nil
	}
	return s.protocol.ValidateActionConfig(ctx, req)
}

func (s *Server) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	if t := s.compiled.Resources.Find(req.TypeName); t != nil && t.ListBlock != nil {
		return &tfprotov6.ValidateListResourceConfigResponse{Diagnostics: Validate(ctx, t.ListBlock, req.Config, checkFlags)}, nil
	}
	return s.protocol.ValidateListResourceConfig(ctx, req)
}
