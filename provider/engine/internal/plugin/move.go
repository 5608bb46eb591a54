package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// MoveResourceState serves moved blocks. It goes by the type's name alone, since OpenTofu does not pass on the provider's address.
func (s *Server) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (resp *tfprotov6.MoveResourceStateResponse, _ error) {
	t := s.compiled.Resources.Find(req.TargetTypeName)
	if t == nil {
		return s.protocol.MoveResourceState(ctx, req)
	}
	resp = &tfprotov6.MoveResourceStateResponse{}
	report, summary := reportTo(&resp.Diagnostics), fmt.Sprintf("Cannot move %s to %s", req.SourceTypeName, t.TypeName())
	defer report.recover()
	if sources := append([]string{t.TypeName()}, t.Decl.MovedFrom...); !slices.Contains(sources, req.SourceTypeName) {
		report.add(tfprotov6.DiagnosticSeverityError, summary, fmt.Sprintf("%s takes the state only of %s. If both types stand for the same objects, the provider's mapping can "+
			"say so with moved_from: [%s]. Otherwise remove the object from state and import it.", t.TypeName(), strings.Join(sources, " and "), req.SourceTypeName), nil)
		return resp, nil
	}
	if resp.TargetState = upgraded(ctx, t, req.SourceSchemaVersion, req.SourceState, summary, report); resp.TargetState != nil {
		// The marks are written in the names of their own schema version, and so stay as they are. The next read fills the identity.
		resp.TargetPrivate, resp.TargetIdentity = Private{State: ParsePrivate(req.SourcePrivate).State}.Bytes(), identityOf(t, tree.Value{})
	}
	return resp, nil
}
