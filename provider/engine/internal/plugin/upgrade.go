package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
)

// UpgradeResourceState is called for each object in state, whatever its version.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (resp *tfprotov6.UpgradeResourceStateResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.UpgradeResourceState(ctx, req)
	}
	resp = &tfprotov6.UpgradeResourceStateResponse{}
	report := reportTo(&resp.Diagnostics)
	defer report.recover()
	resp.UpgradedState = upgraded(ctx, t, req.Version, req.RawState, "Cannot upgrade the stored state", report)
	return resp, nil
}

// upgraded is nil after an error.
func upgraded(ctx context.Context, t *lifecycle.ResourceType, from int64, raw *tfprotov6.RawState, summary string, report report) (state *tfprotov6.DynamicValue) {
	text, err := upgradedJSON(ctx, t, from, raw)
	if err == nil {
		state, err = tfschema.FromStored(t.Root, text)
	}
	if err == nil {
		return state
	}
	circumstance := fmt.Sprintf("was stored with schema version %d, and the provider now has version %d", from, t.Decl.Version)
	if from == t.Decl.Version {
		circumstance = "does not fit the provider's schema"
	}
	report.add(tfprotov6.DiagnosticSeverityError, summary, fmt.Sprintf("This %s %s: %v.\n\nThe state is unchanged. Correct the value with the earlier release of the provider, "+
		"or remove the object from state and import it.", t.Decl.Name, circumstance, err), nil)
	return nil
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

func upgradedJSON(ctx context.Context, t *lifecycle.ResourceType, from int64, raw *tfprotov6.RawState) ([]byte, error) {
	if raw == nil || raw.JSON == nil {
		return nil, errors.New("it was written by Terraform 0.11 or earlier")
	}
	if err := checkVersion(t.Decl, from); err != nil || from == t.Decl.Version {
		return raw.JSON, err
	}
	var text []byte
	if err := t.Provider.WhilePlanning(ctx, nil, func(ctx context.Context) error {
		return transport.UntilDone(ctx, func() (err error) {
			text, err = upgrade.State(upgrade.Between(t.Decl.Upgrades, from, t.Decl.Version), raw.JSON)
			return err
		})
	}); err != nil {
		return nil, err
	}
	return text, nil
}
