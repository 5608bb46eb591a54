package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// GenerateResourceConfig serves -generate-config-out.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (resp *tfprotov6.GenerateResourceConfigResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.GenerateResourceConfig(ctx, req)
	}
	resp = &tfprotov6.GenerateResourceConfigResponse{}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	if state, ok := report.decode(t.Root, req.State); ok {
		resp.Config = tfschema.Encode(t.Root, t.Configurable(tfschema.EachAttribute(t.Root, state, asWritten)))
	}
	return resp, nil
}

// asWritten leaves out what nobody would put into a configuration.
func asWritten(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
	isBlank := n.Mode == decl.Optional && n.IsScalar() && v.Text == ""
	if isBlank || n.Deprecated != "" || n.ShownMode() == decl.Computed || at == "id" && n.ShownComputed() {
		return tree.Value{}
	}
	return v
}
