package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (s *Server) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (resp *tfprotov6.ReadResourceResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.ReadResource(ctx, req)
	}
	resp = &tfprotov6.ReadResourceResponse{NewState: req.CurrentState, NewIdentity: req.CurrentIdentity, Private: req.Private, Deferred: s.deferred.Load()}
	if resp.Deferred != nil {
		return resp, nil
	}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	o := s.load(t, req.CurrentState, privateOf(req.Private), report)
	if o == nil {
		return resp, nil
	}
	// The framework, if it serves us, wants an identity even for an object that is gone, and OpenTofu stores none.
	result, id := entry{identity: identityOf(t, t.WithBlankIdentity(o.State)), private: req.Private}, t.ImportID(o.State)
	report.failed("Cannot read "+t.TypeName()+" "+id, o.Read(ctx))
	report.warn(o.Warnings)
	result.store(o)
	resp.NewState, resp.NewIdentity, resp.Private = result.state, result.identity, result.private
	return resp, nil
}

func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (resp *tfprotov6.ImportResourceStateResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.ImportResourceState(ctx, req)
	}
	resp = &tfprotov6.ImportResourceStateResponse{Deferred: s.deferred.Load()}
	if resp.Deferred != nil {
		resp.ImportedResources = []*tfprotov6.ImportedResource{{TypeName: req.TypeName, State: tfschema.Encode(t.Root, tree.Unknown)}}
		return resp, nil
	}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	o := &lifecycle.Instance{ResourceType: t, Session: s.session.Load(), Private: lifecycle.PrivateState{Imported: true, AwaitsFirstRead: true}}
	var err error
	if req.ID == "" && req.Identity != nil && t.IdentityRoot != nil {
		err = parseIdentity(o, req.Identity)
	} else {
		o.State, err = t.Import(ctx, o.Session, req.ID)
	}
	if err != nil {
		report.failed("Cannot import "+t.TypeName(), t.WithoutSecretID(err, req.ID))
		return resp, nil
	}
	o.State = t.WithDefaults(o.State)
	o.CompleteIdentity()
	report.warn(o.Warnings)
	result := entry{identity: req.Identity}
	result.store(o)
	resp.ImportedResources = []*tfprotov6.ImportedResource{{TypeName: req.TypeName, State: result.state, Identity: result.identity, Private: result.private}}
	return resp, nil
}
