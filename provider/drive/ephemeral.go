package drive

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Ephemeral is one type of ephemeral resource.
type Ephemeral struct{ kind }

// Lease is an ephemeral resource that is open.
type Lease struct {
	Value   cty.Value
	Private []byte
	// RenewAt is zero if it needs no renewal.
	RenewAt time.Time
}

// Ephemeral finds a type by its full name.
func (p *Provider) Ephemeral(name string) (*Ephemeral, error) {
	k, err := p.kind(p.Schemas.EphemeralResourceSchemas, "ephemeral resource", name)
	if err != nil {
		return nil, err
	}
	return &Ephemeral{k}, nil
}

// Validate takes a configuration that may hold unknown values.
func (r *Ephemeral) Validate(ctx context.Context, config cty.Value) Diagnostics {
	config, ds := r.configuration(config)
	if ds.Failed() {
		return ds
	}
	var e encoder
	answer, err := send(ctx, &e, r.server.ValidateEphemeralResourceConfig, &tfprotov6.ValidateEphemeralResourceConfigRequest{
		TypeName: r.name, Config: e.encode(r.Schema, config),
	})
	if err != nil {
		return callFailed(err)
	}
	return diagnosticsOf(answer.Diagnostics)
}

// Open validates a configuration, which must be wholly known, and opens the resource. Its value must keep what is configured.
func (r *Ephemeral) Open(ctx context.Context, config cty.Value) (Lease, Diagnostics) {
	ds := r.Validate(ctx, config)
	if ds.Failed() {
		return Lease{}, ds
	}
	var e encoder
	answer, err := send(ctx, &e, r.server.OpenEphemeralResource, &tfprotov6.OpenEphemeralResourceRequest{TypeName: r.name, Config: e.encodeKnown(r.Schema, config)})
	if err != nil {
		return Lease{}, append(ds, callFailed(err)...)
	}
	value, ds := r.result(answer.Result, append(ds, diagnosticsOf(answer.Diagnostics)...))
	if !ds.Failed() {
		config, _ = r.Conform(config) // it has passed validation
		ds = append(ds, ValidObject.check(r.root.validPlan(r.null(), config, value))...)
	}
	return Lease{value, answer.Private, answer.RenewAt}, ds
}

// Renew gives the lease as it was after an error.
func (r *Ephemeral) Renew(ctx context.Context, l Lease) (Lease, Diagnostics) {
	answer, err := send(ctx, &encoder{}, r.server.RenewEphemeralResource, &tfprotov6.RenewEphemeralResourceRequest{TypeName: r.name, Private: l.Private})
	if err != nil {
		return l, callFailed(err)
	}
	ds := diagnosticsOf(answer.Diagnostics)
	if !ds.Failed() {
		l.Private, l.RenewAt = answer.Private, answer.RenewAt
	}
	return l, ds
}

// Close ends the lease.
func (r *Ephemeral) Close(ctx context.Context, l Lease) Diagnostics {
	answer, err := send(ctx, &encoder{}, r.server.CloseEphemeralResource, &tfprotov6.CloseEphemeralResourceRequest{TypeName: r.name, Private: l.Private})
	if err != nil {
		return callFailed(err)
	}
	return diagnosticsOf(answer.Diagnostics)
}
