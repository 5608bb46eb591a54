package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
				upgraded, err := t.upgraded(ctx, from, req.RawState, resp.State.Schema.Type().TerraformType(ctx))
				if err != nil {
					resp.Diagnostics.AddError("Cannot upgrade the stored state", t.explainUpgrade(from, err))
					return
				}
				resp.State.Raw = upgraded
			},
		}
	}
	return upgraders
}

func (t *resourceAdapter) upgraded(ctx context.Context, from int64, raw *tfprotov6.RawState, current tftypes.Type) (upgraded tftypes.Value, err error) {
	err = t.Provider.WhilePlanning(ctx, nil, func(ctx context.Context) error {
		return transport.UntilDone(ctx, func() (err error) {
			upgraded, err = upgradedValue(t.Decl, from, raw, current)
			return err
		})
	})
	return upgraded, err
}

func (t *resourceAdapter) explainUpgrade(from int64, err error) string {
	return fmt.Sprintf("This %s was stored with schema version %d, and the provider now has version %d: %v.\n\n"+
		"The state is unchanged. Correct the value with the earlier release of the provider, "+
		"or remove the object from state and import it.", t.Decl.Name, from, t.Decl.Version, err)
}

// checkVersion refuses state whose shape nothing describes.
func checkVersion(r *overlay.Resource, from int64) error {
	if from > r.Version {
		return fmt.Errorf("the provider's mapping would need schema_version: %d to read it", from)
	}
	for version := from; version < r.FirstVersion; version++ {
		if !slices.ContainsFunc(upgrade.Between(r.Upgrades, version, version+1), upgrade.IsByOverlay) {
			return fmt.Errorf("only the earlier provider can bring it to version %d, which an apply with its last release does", r.FirstVersion)
		}
	}
	return nil
}

func upgradedValue(r *overlay.Resource, from int64, raw *tfprotov6.RawState, current tftypes.Type) (tftypes.Value, error) {
	if raw == nil || raw.JSON == nil {
		return tftypes.Value{}, errors.New("it was written by Terraform 0.11 or earlier")
	}
	if err := checkVersion(r, from); err != nil {
		return tftypes.Value{}, err
	}
	text, err := upgrade.State(upgrade.Between(r.Upgrades, from, r.Version), raw.JSON)
	if err != nil {
		return tftypes.Value{}, err
	}
	return tftypes.ValueFromJSONWithOpts(text, current, tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true})
}
