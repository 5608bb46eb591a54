package drive

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Invoke validates the configuration of an action block, which must be wholly known, and runs the action to its end.
func (p *Provider) Invoke(ctx context.Context, name string, config cty.Value) Diagnostics {
	server, ok := p.server.(tfprotov6.ActionServer)
	if !ok || p.Schemas.ActionSchemas[name] == nil {
		return failure("Invalid action type", fmt.Errorf("the provider has no action %q", name))
	}
	schema := newSchema(p.Schemas.ActionSchemas[name].Schema)
	config, ds := schema.configuration(config)
	if ds.Failed() {
		return ds
	}
	var e encoder
	encoded := e.encodeKnown(schema, config)
	valid, err := send(ctx, &e, server.ValidateActionConfig, &tfprotov6.ValidateActionConfigRequest{ActionType: name, Config: encoded})
	if err != nil {
		return callFailed(err)
	}
	if ds = diagnosticsOf(valid.Diagnostics); ds.Failed() {
		return ds
	}
	stream, err := send(ctx, &e, server.InvokeAction, &tfprotov6.InvokeActionRequest{ActionType: name, Config: encoded})
	if err != nil {
		return append(ds, callFailed(err)...)
	}
	for event := range stream.Events {
		if end, completed := event.Type.(tfprotov6.CompletedInvokeActionEventType); completed {
			return append(ds, diagnosticsOf(end.Diagnostics)...)
		}
	}
	return append(ds, callFailed(errors.New("the action did not complete"))...)
}
