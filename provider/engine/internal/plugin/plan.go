package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// PlanResourceChange plans from the configuration and the state alone, and has no use for the CLI's proposal.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (resp *tfprotov6.PlanResourceChangeResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.PlanResourceChange(ctx, req)
	}
	resp = &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedIdentity: req.PriorIdentity, PlannedPrivate: req.PriorPrivate, Deferred: s.deferred.Load()}
	if resp.Deferred != nil {
		return resp, nil
	}
	report, private := reportTo(&resp.Diagnostics), privateOf(req.PriorPrivate)
	defer report.recover()
	o := s.load(t, req.PriorState, private, report)
	config, ok := report.decode(t.Root, req.Config)
	if o == nil || !ok {
		return resp, nil
	}
	// Every plan has our key, so that a tainted object's destroy does not take its state for another provider's.
	if private.State == nil {
		private.State = packed(o.PrivateStateOfPlan(config))
	}
	if config.Null() {
		report.failed("Cannot destroy "+t.TypeName(), o.PlanDestroy())
	} else {
		report.failed("Cannot make this change", s.compiled.WhilePlanning(ctx, o.Session, func(ctx context.Context) error {
			plan, err := o.Plan(ctx, config)
			if err != nil {
				return err
			}
			resp.PlannedState = tfschema.Encode(t.Root, plan.Planned)
			for _, name := range slices.Compact(slices.Sorted(slices.Values(plan.Replace))) {
				resp.RequiresReplace = append(resp.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(name))
			}
			if o.State.Known() {
				private.Note = packed(plan.Note)
			}
			return nil
		}))
	}
	report.warn(o.Warnings)
	resp.PlannedPrivate = private.Bytes()
	return resp, nil
}
