package drive

import (
	"context"
	"net"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// remote is a provider in another process.
type remote struct{ connection *grpc.ClientConn }

// Dial connects to a provider that is running.
func Dial(at Attachment) (server Server, hangUp func(), err error) {
	const largestMessage = 256 << 20
	connection, err := grpc.NewClient("passthrough:///provider", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestMessage)),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, at.Addr.Network, at.Addr.String)
		}))
	return remote{connection}, func() { _ = connection.Close() }, err // nothing is in flight by then
}

// invoke finds the protocol's messages in the registry, since terraform-plugin-go keeps their package to itself.
func (r remote) invoke(ctx context.Context, name string, fill func(request proto.Message)) (proto.Message, error) {
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName("tfplugin6.Provider." + name))
	if err != nil {
		return nil, err
	}
	message := func(of protoreflect.MessageDescriptor) proto.Message {
		t, _ := protoregistry.GlobalTypes.FindMessageByName(of.FullName()) // it was registered with its method
		return t.New().Interface()
	}
	method := found.(protoreflect.MethodDescriptor)
	request, response := message(method.Input()), message(method.Output())
	fill(request)
	return response, r.connection.Invoke(context.WithoutCancel(ctx), "/tfplugin6.Provider/"+name, request, response)
}

// call asks the provider to stop when the context ends, and still waits for its answer, which may hold a new object.
func call[Response, Request any](ctx context.Context, r remote, name string, request *Request) (response *Response, err error) {
	defer context.AfterFunc(ctx, func() { _, _ = r.invoke(ctx, "StopProvider", func(proto.Message) {}) })() // the call itself reports a provider that has gone
	answer, err := r.invoke(ctx, name, func(message proto.Message) {
		copyFields(reflect.ValueOf(message).Elem(), reflect.ValueOf(request).Elem())
	})
	if err == nil {
		copyValue(reflect.ValueOf(&response).Elem(), reflect.ValueOf(answer))
	}
	return response, err
}

func (r remote) GetProviderSchema(ctx context.Context, request *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return call[tfprotov6.GetProviderSchemaResponse](ctx, r, "GetProviderSchema", request)
}

func (r remote) GetResourceIdentitySchemas(ctx context.Context, request *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return call[tfprotov6.GetResourceIdentitySchemasResponse](ctx, r, "GetResourceIdentitySchemas", request)
}

func (r remote) ValidateProviderConfig(ctx context.Context, request *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return call[tfprotov6.ValidateProviderConfigResponse](ctx, r, "ValidateProviderConfig", request)
}

func (r remote) ConfigureProvider(ctx context.Context, request *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return call[tfprotov6.ConfigureProviderResponse](ctx, r, "ConfigureProvider", request)
}

func (r remote) ValidateResourceConfig(ctx context.Context, request *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return call[tfprotov6.ValidateResourceConfigResponse](ctx, r, "ValidateResourceConfig", request)
}

func (r remote) UpgradeResourceState(ctx context.Context, request *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return call[tfprotov6.UpgradeResourceStateResponse](ctx, r, "UpgradeResourceState", request)
}

func (r remote) ReadResource(ctx context.Context, request *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return call[tfprotov6.ReadResourceResponse](ctx, r, "ReadResource", request)
}

func (r remote) PlanResourceChange(ctx context.Context, request *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return call[tfprotov6.PlanResourceChangeResponse](ctx, r, "PlanResourceChange", request)
}

func (r remote) ApplyResourceChange(ctx context.Context, request *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return call[tfprotov6.ApplyResourceChangeResponse](ctx, r, "ApplyResourceChange", request)
}

func (r remote) ImportResourceState(ctx context.Context, request *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return call[tfprotov6.ImportResourceStateResponse](ctx, r, "ImportResourceState", request)
}

func (r remote) ValidateDataResourceConfig(ctx context.Context, request *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return call[tfprotov6.ValidateDataResourceConfigResponse](ctx, r, "ValidateDataResourceConfig", request)
}

func (r remote) ReadDataSource(ctx context.Context, request *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return call[tfprotov6.ReadDataSourceResponse](ctx, r, "ReadDataSource", request)
}

func (r remote) ValidateEphemeralResourceConfig(ctx context.Context, request *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return call[tfprotov6.ValidateEphemeralResourceConfigResponse](ctx, r, "ValidateEphemeralResourceConfig", request)
}

func (r remote) OpenEphemeralResource(ctx context.Context, request *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return call[tfprotov6.OpenEphemeralResourceResponse](ctx, r, "OpenEphemeralResource", request)
}

func (r remote) RenewEphemeralResource(ctx context.Context, request *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	return call[tfprotov6.RenewEphemeralResourceResponse](ctx, r, "RenewEphemeralResource", request)
}

func (r remote) CloseEphemeralResource(ctx context.Context, request *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	return call[tfprotov6.CloseEphemeralResourceResponse](ctx, r, "CloseEphemeralResource", request)
}
