package simulation

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// inspected judges every plan and state that a provider gives, even one that Terraform goes on to discard.
type inspected struct {
	tfprotov6.ProviderServer
	record   *record
	provider *drive.Provider
}

func (s *inspected) judge(typeName string, value *tfprotov6.DynamicValue, private []byte) {
	s.record.judgeText("private state", string(private))
	if value != nil {
		resource := must(s.provider.Resource(typeName))
		s.record.judgeExposure(resource.Declared.Block.Attributes, form.JSON(must(msgpack.Unmarshal(value.MsgPack, resource.Type()))))
	}
}

func (s *inspected) ReadResource(ctx context.Context, q *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	r := must(s.ProviderServer.ReadResource(ctx, q))
	s.judge(q.TypeName, r.NewState, r.Private)
	return r, nil
}

func (s *inspected) PlanResourceChange(ctx context.Context, q *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	r := must(s.ProviderServer.PlanResourceChange(ctx, q))
	s.judge(q.TypeName, r.PlannedState, r.PlannedPrivate)
	return r, nil
}

func (s *inspected) ApplyResourceChange(ctx context.Context, q *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	r := must(s.ProviderServer.ApplyResourceChange(ctx, q))
	s.judge(q.TypeName, r.NewState, r.Private)
	return r, nil
}

func (s *inspected) ImportResourceState(ctx context.Context, q *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	r := must(s.ProviderServer.ImportResourceState(ctx, q))
	for _, stub := range r.ImportedResources {
		s.judge(q.TypeName, stub.State, stub.Private)
	}
	return r, nil
}

// judgeExposure looks for secrets in a plan or a state, outside the attributes that Terraform hides.
func (r *record) judgeExposure(attributes []*tfprotov6.SchemaAttribute, value any) {
	for _, a := range attributes {
		v := members(value)[a.Name]
		switch {
		case v == nil, a.Sensitive && !a.WriteOnly:
		case a.NestedType != nil:
			for _, nested := range append([]any{v}, elements(v)...) {
				r.judgeExposure(a.NestedType.Attributes, nested)
			}
		default:
			r.judgeText("a plan or a state", show(v))
		}
	}
}
