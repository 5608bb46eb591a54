package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
)

func (s *Server) PlanAction(ctx context.Context, req *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	if s.compiled.Actions.Find(req.ActionType) == nil {
		return s.protocol.PlanAction(ctx, req)
	}
	return &tfprotov6.PlanActionResponse{Deferred: s.deferred.Load()}, nil
}

func (s *Server) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	t := s.compiled.Actions.Find(req.ActionType)
	if t == nil {
		return s.protocol.InvokeAction(ctx, req)
	}
	var completed tfprotov6.CompletedInvokeActionEventType
	s.invoke(ctx, t, req.Config, reportTo(&completed.Diagnostics))
	return &tfprotov6.InvokeActionServerStream{Events: slices.Values([]tfprotov6.InvokeActionEvent{{Type: completed}})}, nil
}

func (s *Server) invoke(ctx context.Context, t *lifecycle.ActionType, encoded *tfprotov6.DynamicValue, report report) {
	defer report.recover()
	if config, ok := report.decode(t.Root, encoded); ok {
		report.failed("Cannot run "+t.TypeName(), t.InvokeAction(ctx, s.session.Load(), config))
	}
}
