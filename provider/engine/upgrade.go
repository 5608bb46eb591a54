package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Upgrade turns stored state of version From into version From+1.
type Upgrade struct {
	From  int64
	Steps []description.Step

	convert func(state map[string]any) error
}

// UpgradeState converts stored state of schema version from, for a change that
// tfsmith cannot convert by itself. The next generate raises the schema version
// past from. convert runs after the generated steps of that version, and edits
// the state's JSON in place; numbers are json.Number.
func (r *Resource) UpgradeState(from int64, convert func(state map[string]any) error) {
	r.Upgrades = append(r.Upgrades, Upgrade{From: from, convert: convert})
}

// upgraders has an entry for every earlier version, since Terraform does not chain them.
func (t *resourceType) upgraders() map[int64]resource.StateUpgrader {
	upgraders := map[int64]resource.StateUpgrader{}
	for from := range t.decl.Version {
		upgraders[from] = resource.StateUpgrader{
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				var upgraded tftypes.Value
				err := t.provider.whilePlanning(ctx, nil, func(ctx context.Context) error {
					return untilDone(ctx, func() (err error) {
						upgraded, err = t.decl.upgradedValue(from, req.RawState, resp.State.Schema.Type().TerraformType(ctx))
						return err
					})
				})
				if err != nil {
					resp.Diagnostics.AddError("Cannot upgrade the stored state", fmt.Sprintf(
						"This %s was stored with schema version %d, and the provider now has version %d: %v.\n\n"+
							"The state is unchanged. Correct the value with the earlier release of the provider, "+
							"or remove the object from state and import it.", t.decl.Name, from, t.decl.Version, err))
					return
				}
				resp.State.Raw = upgraded
			},
		}
	}
	return upgraders
}

func (r *Resource) upgradedValue(from int64, raw *tfprotov6.RawState, current tftypes.Type) (tftypes.Value, error) {
	if raw == nil || raw.JSON == nil {
		return tftypes.Value{}, errors.New("it was written by Terraform 0.11 or earlier")
	}
	text, err := r.upgradedJSON(from, raw.JSON)
	if err != nil {
		return tftypes.Value{}, err
	}
	return tftypes.ValueFromJSONWithOpts(text, current, tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true})
}

func (r *Resource) upgradedJSON(from int64, stored []byte) ([]byte, error) {
	var state map[string]any
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		return nil, err
	}
	for _, upgrade := range r.upgradesSince(from) {
		if err := upgrade.apply(state); err != nil {
			return nil, err
		}
	}
	return json.Marshal(state)
}

// upgradesSince orders the upgrades by version, each overlay's after the generated one.
func (r *Resource) upgradesSince(from int64) []Upgrade {
	var upgrades []Upgrade
	for version := from; version < r.Version; version++ {
		for _, upgrade := range r.Upgrades {
			if upgrade.From == version {
				upgrades = append(upgrades, upgrade)
			}
		}
	}
	return upgrades
}

func (u Upgrade) apply(state map[string]any) (err error) {
	for _, step := range u.Steps {
		if err := applyStep(state, step); err != nil {
			return err
		}
	}
	if u.convert == nil {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the provider's upgrade from version %d panicked: %v", u.From, p)
		}
	}()
	return u.convert(state)
}

// upgradePath translates a path such as rules[0].name from version from to the
// current one. It returns "" for a path that no longer exists.
func (t *resourceType) upgradePath(from int64, path string) string {
	parts := splitStoredPath(path)
	for _, upgrade := range t.decl.upgradesSince(from) {
		for _, step := range upgrade.Steps {
			parts = parts.after(step)
		}
	}
	return parts.String()
}
