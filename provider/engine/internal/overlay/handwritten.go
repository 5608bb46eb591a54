package overlay

import (
	"context"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// Connection is an API's address, and a client that is logged in.
type Connection struct {
	// Endpoint is the base URL, as the provider block would have it: without a path that the mapping appends.
	Endpoint string
	Client   *http.Client
	// Arguments has the provider block's other strings that are set and not secret, by their paths.
	Arguments map[string]string
}

// Handwritten is code for the plugin framework.
type Handwritten struct {
	Resources   []func() resource.Resource
	DataSources []func() datasource.DataSource
	Functions   []func() function.Function
	// ProviderData makes what the Configure methods of Resources and DataSources get. Without it, they get the Connection.
	ProviderData func(context.Context, Connection) (any, error)
}

func Include(p *Provider, code Handwritten) {
	if p.hooks.includes {
		p.hooks.Problems = append(p.hooks.Problems, errors.New("overlays call Include twice; give one call all the hand-written code"))
	}
	p.hooks.Handwritten, p.hooks.includes = code, true
}

// HandwrittenNames asks the hand-written code what it is called.
func HandwrittenNames(p *Provider) (resources, dataSources, functions []string) {
	ctx, code := context.Background(), p.hooks.Handwritten
	for _, newResource := range code.Resources {
		var metadata resource.MetadataResponse
		newResource().Metadata(ctx, resource.MetadataRequest{ProviderTypeName: p.Name}, &metadata)
		resources = append(resources, metadata.TypeName)
	}
	for _, newDataSource := range code.DataSources {
		var metadata datasource.MetadataResponse
		newDataSource().Metadata(ctx, datasource.MetadataRequest{ProviderTypeName: p.Name}, &metadata)
		dataSources = append(dataSources, metadata.TypeName)
	}
	for _, newFunction := range code.Functions {
		var metadata function.MetadataResponse
		newFunction().Metadata(ctx, function.MetadataRequest{}, &metadata)
		functions = append(functions, metadata.Name)
	}
	return resources, dataSources, functions
}
