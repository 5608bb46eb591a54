package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (resp *tfprotov6.ReadDataSourceResponse, _ error) {
	t := s.compiled.DataSources.Find(req.TypeName)
	if t == nil {
		return s.protocol.ReadDataSource(ctx, req)
	}
	resp = &tfprotov6.ReadDataSourceResponse{State: req.Config, Deferred: s.deferred.Load()}
	if resp.Deferred != nil {
		resp.State = tfschema.Encode(t.Root, tree.Unknown)
		return resp, nil
	}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	if config, ok := report.decode(t.Root, req.Config); ok {
		state, warnings, err := t.ReadData(ctx, s.session.Load(), config)
		report.warn(warnings)
		if !report.failed("Cannot read "+t.TypeName(), err) {
			resp.State = tfschema.Encode(t.Root, state)
		}
	}
	return resp, nil
}
