package drive

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// DataSource is one type of data source.
type DataSource struct{ kind }

// DataSource finds a type by its full name.
func (p *Provider) DataSource(name string) (*DataSource, error) {
	k, err := p.kind(p.Schemas.DataSourceSchemas, "data source", name)
	if err != nil {
		return nil, err
	}
	return &DataSource{k}, nil
}

// Validate takes a configuration that may hold unknown values.
func (d *DataSource) Validate(ctx context.Context, config cty.Value) Diagnostics {
	config, ds := d.configuration(config)
	if ds.Failed() {
		return ds
	}
	var e encoder
	answer, err := send(ctx, &e, d.server.ValidateDataResourceConfig, &tfprotov6.ValidateDataResourceConfigRequest{TypeName: d.name, Config: e.encode(d.Schema, config)})
	if err != nil {
		return callFailed(err)
	}
	return diagnosticsOf(answer.Diagnostics)
}

// Read validates a configuration, which must be wholly known, and reads. The value is null after an error.
func (d *DataSource) Read(ctx context.Context, config cty.Value) (cty.Value, Diagnostics) {
	ds := d.Validate(ctx, config)
	if ds.Failed() {
		return d.null(), ds
	}
	var e encoder
	answer, err := send(ctx, &e, d.server.ReadDataSource, &tfprotov6.ReadDataSourceRequest{TypeName: d.name, Config: e.encodeKnown(d.Schema, config)})
	if err != nil {
		return d.null(), append(ds, callFailed(err)...)
	}
	return d.result(answer.State, append(ds, diagnosticsOf(answer.Diagnostics)...))
}

// result reads the value of a data source or an ephemeral resource, unless the call has failed.
func (k kind) result(given *tfprotov6.DynamicValue, ds Diagnostics) (cty.Value, Diagnostics) {
	if ds.Failed() {
		return k.null(), ds
	}
	v, broken := k.decode(given)
	switch {
	case broken.Failed():
	case v.IsNull():
		broken = ValidObject.check(errors.New("the result is null"))
	default:
		v, broken = settle(v)
	}
	if broken.Failed() {
		v = k.null()
	}
	return v, append(ds, broken...)
}
