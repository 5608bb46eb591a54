package engine

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func TestMain(m *testing.M) {
	transport.Pace.FirstPoll, transport.Pace.FirstRetry, transport.Pace.Settle, transport.Pace.Search = time.Millisecond, 4*time.Millisecond, 10*time.Millisecond, 50*time.Millisecond
	transport.Pace.NotFound = 2 * time.Second
	acctest.Main(m)
}

const thing = "fake_thing.test"

// only returns the one object, for a test to inspect or to change behind Terraform's back.
func (f *fixture) only(t *testing.T) Document {
	t.Helper()
	paths := f.api.Paths()
	acctest.Equal(t, "the number of objects", len(paths), 1)
	return f.api.Held(paths[0])
}

func (f *fixture) writes() []fake.Request { return f.api.Requests(fake.Writes) }

func (f *fixture) lastWrite() fake.Request { return f.writes()[len(f.writes())-1] }

func call(method, path string, params ...Param) *Operation {
	op := &Operation{Method: method, Path: path, Params: params}
	if strings.Contains(path, "{id}") {
		op.Params = append([]Param{{Name: "id", Attribute: "id"}}, params...)
	}
	if method != http.MethodGet && method != http.MethodDelete {
		op.ContentType = "application/json"
	}
	return op
}

func input(name string, t decl.Type, children ...Attribute) Attribute {
	return Attribute{Name: name, Wire: name, Type: t, Mode: Optional, Send: OnWrite, Attributes: children}
}

func output(name string) Attribute { return Attribute{Name: name, Wire: name} }

func collection(name string, t decl.Type, children ...Attribute) Attribute {
	a := input(name, t)
	if a.Element = (&Attribute{}); children != nil {
		a.Element = &Attribute{Type: Object, Attributes: children}
	}
	return a
}

func edited(a Attribute, change func(*Attribute)) Attribute {
	change(&a)
	return a
}

func createOnly(a *Attribute) { a.Send, a.Replace = OnCreate, true }
func secret(a *Attribute)     { a.Sensitive = true }

// fixture is a provider with the one resource fake_thing, its API, and a workspace.
type fixture struct {
	*acctest.Workspace
	*Resource
	api      *fake.Server
	faults   *fault.Injector
	provider *Provider
	url      string
}

func thingResource(attributes ...Attribute) *Resource {
	return &Resource{
		Name: "thing", Identity: []string{"id"}, UpdateStyle: MergePatch, Attributes: append(attributes, output("id")),
		Create: call("POST", "/things"), Read: call("GET", "/things/{id}"), Update: call("PATCH", "/things/{id}"), Delete: call("DELETE", "/things/{id}"),
	}
}

func newFixture(t *testing.T, attributes ...Attribute) *fixture {
	t.Parallel()
	f := &fixture{Resource: thingResource(attributes...), api: fake.New()}
	f.api.IDPrefix, f.api.Deep = "t", true
	f.faults = fault.New(f.api)
	server := httptest.NewServer(f.faults)
	t.Cleanup(server.Close)
	f.url = server.URL
	f.provider = &Provider{Name: "fake", Endpoint: decl.Endpoint{Default: server.URL}, Resources: []*Resource{f.Resource}}
	// Compiled for each command, so that a test can change the declarations in between.
	f.Workspace = acctest.InProcess(t, "fake", func() (tfprotov6.ProviderServer, error) { return f.provider.Factory("test")() }, "")
	return f
}

func (f *fixture) usePut() {
	f.Update, f.UpdateStyle = call("PUT", "/things/{id}"), FullUpdate
}

func (f *fixture) useLookup() {
	f.List, f.Lookup = call("GET", "/things"), &Lookup{Attribute: "name"}
	f.List.Listing = &Listing{}
}

func (f *fixture) set(lines ...string) *acctest.Workspace {
	return f.Configure("resource \"fake_thing\" \"test\" {\n" + strings.Join(lines, "\n") + "\n}")
}
