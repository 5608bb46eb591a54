package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// This file is a hand-written provider. docs/mixing.md quotes it.

type apiClient struct {
	endpoint string
	http     *http.Client
}

func (c *apiClient) call(ctx context.Context, method, path, body string) (answer map[string]string, status int, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.endpoint+path, strings.NewReader(body))
	if err != nil {
		return nil, 0, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNoContent {
		return nil, response.StatusCode, nil
	}
	if response.StatusCode != http.StatusOK {
		return nil, response.StatusCode, fmt.Errorf("the status is %d", response.StatusCode)
	}
	return answer, response.StatusCode, json.NewDecoder(response.Body).Decode(&answer)
}

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	// Without the context, as some clients do, nothing tells the engine of a connection.
	request = request.Clone(context.Background())
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(request)
}

type acmeProvider struct {
	generated *engine.Embedded
}

func newProvider(declared *engine.Provider) (provider.Provider, error) {
	embedded, err := declared.Embed()
	return &acmeProvider{generated: embedded}, err
}

func (p *acmeProvider) Resources(ctx context.Context) []func() resource.Resource {
	return append(p.generated.Resources(ctx), newNoteResource)
}

func (p *acmeProvider) DataSources(ctx context.Context) []func() datasource.DataSource {
	return append(p.generated.DataSources(ctx), newAccountDataSource)
}

func (p *acmeProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (p *acmeProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := providerschema.StringAttribute{Required: true}
	resp.Schema.Attributes = map[string]providerschema.Attribute{"url": text, "key": text, "team": text}
}

func (p *acmeProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var config struct {
		URL  string `tfsdk:"url"`
		Key  string `tfsdk:"key"`
		Team string `tfsdk:"team"`
	}
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	client := &apiClient{config.URL, &http.Client{Transport: bearer(config.Key)}}
	resp.ResourceData, resp.DataSourceData = client, client
	err := p.generated.Connect(engine.Connection{
		Endpoint:  client.endpoint,
		Client:    client.http,
		Arguments: map[string]string{"project": config.Team},
	})
	if err != nil {
		resp.Diagnostics.AddError("Cannot configure the provider", err.Error())
	}
}

func includeHandwritten(p *engine.Provider) {
	p.Include(engine.Handwritten{
		Resources:   []func() resource.Resource{newNoteResource},
		DataSources: []func() datasource.DataSource{newAccountDataSource},
		Functions:   []func() function.Function{newShoutFunction},
		ProviderData: func(_ context.Context, c engine.Connection) (any, error) {
			return &apiClient{endpoint: c.Endpoint, http: c.Client}, nil
		},
	})
}

// noteResource is the one object at /note.
type noteResource struct{ api *apiClient }

type note struct {
	Text string `tfsdk:"text"`
}

func newNoteResource() resource.Resource { return &noteResource{} }

func (r *noteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_note"
}

func (r *noteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"text": schema.StringAttribute{Required: true}}
}

func (r *noteResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.api, _ = req.ProviderData.(*apiClient)
}

func (r *noteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var planned note
	resp.Diagnostics.Append(req.Plan.Get(ctx, &planned)...)
	if _, _, err := r.api.call(ctx, http.MethodPut, "/note", fmt.Sprintf(`{"text": %q}`, planned.Text)); err != nil {
		resp.Diagnostics.AddError("Cannot write the note", err.Error())
		return
	}
	resp.State.Raw = req.Plan.Raw
}

func (r *noteResource) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	switch answer, status, err := r.api.call(ctx, http.MethodGet, "/note", ""); {
	case status == http.StatusNotFound:
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot read the note", err.Error())
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, note{answer["text"]})...)
	}
}

func (r *noteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	written := resource.CreateResponse{State: resp.State}
	r.Create(ctx, resource.CreateRequest{Plan: req.Plan}, &written)
	resp.State, resp.Diagnostics = written.State, written.Diagnostics
}

func (r *noteResource) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	if _, _, err := r.api.call(ctx, http.MethodDelete, "/note", ""); err != nil {
		resp.Diagnostics.AddError("Cannot delete the note", err.Error())
	}
}

type accountDataSource struct{ api *apiClient }

func newAccountDataSource() datasource.DataSource { return &accountDataSource{} }

func (d *accountDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_account"
}

func (d *accountDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]datasourceschema.Attribute{"name": datasourceschema.StringAttribute{Computed: true}}
}

func (d *accountDataSource) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.api, _ = req.ProviderData.(*apiClient)
}

func (d *accountDataSource) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	answer, _, err := d.api.call(ctx, http.MethodGet, "/account", "")
	if err != nil {
		resp.Diagnostics.AddError("Cannot read the account", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("name"), answer["name"])...)
}

type shoutFunction struct{}

func newShoutFunction() function.Function { return shoutFunction{} }

func (shoutFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "shout"
}

func (shoutFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{Parameters: []function.Parameter{function.StringParameter{Name: "text"}}, Return: function.StringReturn{}}
}

func (shoutFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	if resp.Error = req.Arguments.Get(ctx, &text); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.ToUpper(text))
	}
}
