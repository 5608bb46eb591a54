package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
)

// UpgradeState has an entry for every earlier version, since Terraform does not chain them.
func (t *resourceAdapter) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgraders := map[int64]resource.StateUpgrader{}
	for from := range t.Decl.Version {
		upgraders[from] = resource.StateUpgrader{
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				var upgraded tftypes.Value
				err := t.Provider.WhilePlanning(ctx, nil, func(ctx context.Context) error {
					return transport.UntilDone(ctx, func() (err error) {
						upgraded, err = upgradedValue(t.Decl, from, req.RawState, resp.State.Schema.Type().TerraformType(ctx))
						return err
					})
				})
				if err != nil {
					resp.Diagnostics.AddError("Cannot upgrade the stored state", fmt.Sprintf(
						"This %s was stored with schema version %d, and the provider now has version %d: %v.\n\n"+
							"The state is unchanged. Correct the value with the earlier release of the provider, "+
							"or remove the object from state and import it.", t.Decl.Name, from, t.Decl.Version, err))
					return
				}
				resp.State.Raw = upgraded
			},
		}
	}
	return upgraders
}

func upgradedValue(r *overlay.Resource, from int64, raw *tfprotov6.RawState, current tftypes.Type) (tftypes.Value, error) {
	if raw == nil || raw.JSON == nil {
		return tftypes.Value{}, errors.New("it was written by Terraform 0.11 or earlier")
	}
	text, err := upgrade.State(upgrade.Between(r.Upgrades, from, r.Version), raw.JSON)
	if err != nil {
		return tftypes.Value{}, err
	}
	return tftypes.ValueFromJSONWithOpts(text, current, tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true})
}
