package drive

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Object is one object in state, or the plan for one. The zero Object is none.
type Object struct {
	Value, Identity cty.Value
	Private         []byte
	// Tainted marks an object whose create failed. The next plan replaces it.
	Tainted bool
}

// Exists reports whether there is an object.
func (o Object) Exists() bool { return !o.Value.IsNull() }

// Resource is one type of managed resource.
type Resource struct {
	kind
	identity *Schema
}

// Resource finds a type by its full name.
func (p *Provider) Resource(name string) (*Resource, error) {
	k, err := p.kind(p.Schemas.ResourceSchemas, "resource", name)
	if err != nil {
		return nil, err
	}
	schema := &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}
	if identity := p.identities[name]; identity != nil {
		schema.Version = identity.Version
		for _, a := range identity.IdentityAttributes {
			schema.Block.Attributes = append(schema.Block.Attributes, &tfprotov6.SchemaAttribute{
				Name: a.Name, Type: a.Type, Required: a.RequiredForImport, Optional: !a.RequiredForImport,
			})
		}
	}
	return &Resource{k, newSchema(schema)}, nil
}

func (r *Resource) encodeIdentity(e *encoder, identity cty.Value) *tfprotov6.ResourceIdentityData {
	if identity.IsNull() {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: e.encode(r.identity, identity)}
}

// object reads a plan or a state from an answer.
func (r *Resource) object(value *tfprotov6.DynamicValue, private []byte, identity *tfprotov6.ResourceIdentityData) (o Object, ds Diagnostics) {
	o.Private = private
	o.Value, ds = r.decode(value)
	if identity != nil {
		var more Diagnostics
		o.Identity, more = r.identity.decode(identity.IdentityData)
		ds = append(ds, more...)
	}
	return o, append(ds, r.checkWriteOnly(o.Value)...)
}

// state is an object that has to be wholly known.
func (r *Resource) state(value *tfprotov6.DynamicValue, private []byte, identity *tfprotov6.ResourceIdentityData) (Object, Diagnostics) {
	o, ds := r.object(value, private, identity)
	var unknowns Diagnostics
	if o.Value, unknowns = settle(o.Value); !o.Exists() {
		o = Object{}
	}
	return o, append(ds, unknowns...)
}

// Validate is terraform validate for one block. It needs no configured provider.
func (r *Resource) Validate(ctx context.Context, config cty.Value) Diagnostics {
	config, ds := r.configuration(config)
	if ds.Failed() {
		return ds
	}
	return r.validate(ctx, config)
}

func (r *Resource) validate(ctx context.Context, config cty.Value) Diagnostics {
	var e encoder
	answer, err := send(ctx, &e, r.server.ValidateResourceConfig, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: r.name, Config: e.encode(r.Schema, config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return callFailed(err)
	}
	return diagnosticsOf(answer.Diagnostics)
}

// Upgrade reads the attributes of a state file, which were stored under a version of the schema.
func (r *Resource) Upgrade(ctx context.Context, version int64, attributes []byte) (cty.Value, Diagnostics) {
	if version > r.Declared.Version {
		return r.null(), failure("Resource instance managed by newer provider version",
			fmt.Errorf("the state has version %d of the schema, and the provider %d", version, r.Declared.Version))
	}
	answer, err := send(ctx, &encoder{}, r.server.UpgradeResourceState, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.name, Version: version, RawState: &tfprotov6.RawState{JSON: attributes},
	})
	if err != nil {
		return r.null(), callFailed(err)
	}
	o, ds := r.state(answer.UpgradedState, nil, nil)
	return o.Value, append(diagnosticsOf(answer.Diagnostics), ds...)
}

// Refresh gives no object for one that is gone, and the prior one after an error.
func (r *Resource) Refresh(ctx context.Context, prior Object) (Object, Diagnostics) {
	if !prior.Exists() {
		return Object{}, nil
	}
	var e encoder
	answer, err := send(ctx, &e, r.server.ReadResource, &tfprotov6.ReadResourceRequest{
		TypeName: r.name, CurrentState: e.encode(r.Schema, prior.Value), Private: prior.Private, CurrentIdentity: r.encodeIdentity(&e, prior.Identity),
	})
	if err != nil {
		return prior, callFailed(err)
	}
	fresh, ds := r.state(answer.NewState, answer.Private, answer.NewIdentity)
	if ds = append(diagnosticsOf(answer.Diagnostics), ds...); ds.Failed() {
		return prior, ds
	}
	fresh.Tainted = prior.Tainted && fresh.Exists()
	return fresh, ds
}

// Import is terraform import: it asks for the object by its id, and refreshes it. It gives no object after an error.
func (r *Resource) Import(ctx context.Context, id string) (Object, Diagnostics) {
	return r.importObject(ctx, id, cty.NilVal)
}

// ImportByIdentity is [Resource.Import] for an import block with an identity.
func (r *Resource) ImportByIdentity(ctx context.Context, identity cty.Value) (Object, Diagnostics) {
	identity, ds := r.identity.configuration(identity)
	if ds.Failed() {
		return Object{}, ds
	}
	return r.importObject(ctx, "", identity)
}

func (r *Resource) importObject(ctx context.Context, id string, identity cty.Value) (Object, Diagnostics) {
	var e encoder
	answer, err := send(ctx, &e, r.server.ImportResourceState, &tfprotov6.ImportResourceStateRequest{
		TypeName: r.name, ID: id, Identity: r.encodeIdentity(&e, identity),
	})
	if err != nil {
		return Object{}, callFailed(err)
	}
	ds := diagnosticsOf(answer.Diagnostics)
	if ds.Failed() {
		return Object{}, ds
	}
	if len(answer.ImportedResources) != 1 {
		return Object{}, append(ds, ValidObject.check(fmt.Errorf("the import gave %d objects", len(answer.ImportedResources)))...)
	}
	given := answer.ImportedResources[0]
	stub, broken := r.state(given.State, given.Private, given.Identity)
	if broken.Failed() {
		return Object{}, append(ds, broken...)
	}
	o, read := r.Refresh(ctx, stub)
	if !read.Failed() && !o.Exists() {
		read = append(read, failure("Cannot import non-existent remote object", errors.New("the provider found no such object"))...)
	}
	if read.Failed() {
		o = Object{}
	}
	return o, slices.Concat(ds, read)
}
