package plugin

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// OpenEphemeralResource has its result as the private data too, for the renewals and the close. The CLI keeps that in memory only.
func (s *Server) OpenEphemeralResource(ctx context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (resp *tfprotov6.OpenEphemeralResourceResponse, _ error) {
	t := s.compiled.Ephemerals.Find(req.TypeName)
	if t == nil {
		return s.protocol.OpenEphemeralResource(ctx, req)
	}
	resp = &tfprotov6.OpenEphemeralResourceResponse{Result: req.Config, Deferred: s.deferred.Load()}
	if resp.Deferred != nil {
		resp.Result = tfschema.Encode(t.Root, tree.Unknown)
		return resp, nil
	}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	if config, ok := report.decode(t.Root, req.Config); ok {
		result, renewIn, err := t.Open(ctx, s.session.Load(), config)
		if !report.failed("Cannot open "+t.TypeName(), err) {
			resp.Result, resp.RenewAt = tfschema.Encode(t.Root, result), timeAfter(renewIn)
			resp.Private = resp.Result.MsgPack
		}
	}
	return resp, nil
}

func (s *Server) RenewEphemeralResource(ctx context.Context, req *tfprotov6.RenewEphemeralResourceRequest) (resp *tfprotov6.RenewEphemeralResourceResponse, _ error) {
	t := s.compiled.Ephemerals.Find(req.TypeName)
	if t == nil {
		return s.protocol.RenewEphemeralResource(ctx, req)
	}
	resp = &tfprotov6.RenewEphemeralResourceResponse{Private: req.Private}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	if opened, ok := report.decode(t.Root, &tfprotov6.DynamicValue{MsgPack: req.Private}); ok {
		renewIn, err := t.Renew(ctx, s.session.Load(), opened)
		resp.RenewAt = timeAfter(renewIn)
		report.failed("Cannot renew "+t.TypeName(), err)
	}
	return resp, nil
}

func (s *Server) CloseEphemeralResource(ctx context.Context, req *tfprotov6.CloseEphemeralResourceRequest) (resp *tfprotov6.CloseEphemeralResourceResponse, _ error) {
	t := s.compiled.Ephemerals.Find(req.TypeName)
	if t == nil {
		return s.protocol.CloseEphemeralResource(ctx, req)
	}
	resp = &tfprotov6.CloseEphemeralResourceResponse{}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	if opened, ok := report.decode(t.Root, &tfprotov6.DynamicValue{MsgPack: req.Private}); ok {
		report.failed("Cannot close "+t.TypeName(), t.Close(ctx, s.session.Load(), opened))
	}
	return resp, nil
}

// timeAfter is the zero time, which Terraform takes for never, for no duration.
func timeAfter(d time.Duration) time.Time {
	if d <= 0 {
		return time.Time{}
	}
	return time.Now().Add(d)
}
