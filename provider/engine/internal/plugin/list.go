package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// ListResource serves terraform query.
func (s *Server) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil || t.ListBlock == nil {
		return s.protocol.ListResource(ctx, req)
	}
	o := &lifecycle.Instance{ResourceType: t, Session: s.session.Load()}
	var results []tfprotov6.ListResourceResult
	err := o.Session.Run(ctx, "read", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		arguments, err := tfschema.Decode(t.ListBlock.Root, req.Config)
		if err != nil {
			return err
		}
		objects, err := o.Query(ctx, arguments, req.Limit, req.IncludeResource)
		for _, state := range objects {
			result := tfprotov6.ListResourceResult{DisplayName: t.DisplayName(state), Identity: identityOf(t, state)}
			if req.IncludeResource {
				result.Resource = tfschema.Encode(t.Root, state)
			}
			results = append(results, result)
		}
		return err
	})
	if failure := (tfprotov6.ListResourceResult{}); reportTo(&failure.Diagnostics).failed("Cannot list "+t.TypeName(), err) {
		results = []tfprotov6.ListResourceResult{failure}
	}
	return &tfprotov6.ListResourceServerStream{Results: slices.Values(results)}, nil
}
