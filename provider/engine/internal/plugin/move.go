package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// MoveState serves moved blocks. It goes by the type's name alone, since OpenTofu does not pass on the provider's address.
func (r *resourceAdapter) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: r.move}}
}

func (r *resourceAdapter) move(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	defer recoverInto(&resp.Diagnostics)
	summary := fmt.Sprintf("Cannot move %s to %s", req.SourceTypeName, r.TypeName())
	if sources := append([]string{r.TypeName()}, r.Decl.MovedFrom...); !slices.Contains(sources, req.SourceTypeName) {
		resp.Diagnostics.AddError(summary, fmt.Sprintf("%s takes the state only of %s. If both types stand for the same objects, the provider's mapping can "+
			"say so with moved_from: [%s]. Otherwise remove the object from state and import it.", r.TypeName(), strings.Join(sources, " and "), req.SourceTypeName))
		return
	}
	state, err := r.upgraded(ctx, req.SourceSchemaVersion, req.SourceRawState, resp.TargetState.Schema.Type().TerraformType(ctx))
	if err != nil {
		resp.Diagnostics.AddError(summary, r.explainUpgrade(req.SourceSchemaVersion, err))
		return
	}
	resp.TargetState.Raw = state
	// The marks are written in the names of their own schema version, and so stay as they are.
	private, _ := req.SourcePrivate.GetKey(ctx, stateKey) // fails only for a reserved key
	resp.Diagnostics.Append(resp.TargetPrivate.SetKey(ctx, stateKey, private)...)
	if resp.TargetIdentity != nil {
		resp.TargetIdentity.Raw = r.identityOf(tree.Value{}) // the next read fills it
	}
}
