package engine

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func TestMain(m *testing.M) {
	transport.Pace.FirstPoll, transport.Pace.FirstRetry, transport.Pace.Settle, transport.Pace.Search = time.Millisecond, 4*time.Millisecond, 10*time.Millisecond, 50*time.Millisecond
	transport.Pace.NotFound = 2 * time.Second
	acctest.Main(m)
}

const thing = "fake_thing.test"

// fakeAPI keeps objects under /things. Its hooks give it the quirks of a real server.
type fakeAPI struct {
	mu      sync.Mutex
	objects map[string]Document
	nextID  int
	writes  []write
	// store edits an object as it is written; old is nil on create. show edits a copy as it is read.
	store func(object, old Document)
	show  func(object Document)
	// answer edits the answer to a create.
	answer func(object Document)
	// refuse gives a reason to answer 400 to a body.
	refuse func(body Document) string
}

type write struct {
	method, target string
	body           Document
}

func copyOf(object Document) Document {
	copied, _ := jsonv.Parse([]byte(jsonv.Text(object)))
	return copied.(Document)
}

func mergePatch(target, patch Document) {
	for key, member := range patch {
		inner, isObject := member.(Document)
		existing, exists := target[key].(Document)
		switch {
		case member == nil:
			delete(target, key)
		case isObject && exists:
			mergePatch(existing, inner)
		case isObject:
			target[key] = Document{}
			mergePatch(target[key].(Document), inner)
		default:
			target[key] = member
		}
	}
}

func (f *fakeAPI) shown(object Document) Document {
	object = copyOf(object)
	if f.show != nil {
		f.show(object)
	}
	return object
}

func (f *fakeAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	text, _ := io.ReadAll(r.Body)
	parsed, _ := jsonv.Parse(text)
	body, _ := parsed.(Document)
	if r.Method != http.MethodGet {
		f.writes = append(f.writes, write{r.Method, r.URL.RequestURI(), body})
	}
	id, _ := url.PathUnescape(strings.TrimPrefix(r.URL.EscapedPath(), "/things/"))
	status, answer := f.handle(r.Method, id, body)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, jsonv.Text(answer))
}

func (f *fakeAPI) handle(method, id string, body Document) (int, any) {
	old, exists := f.objects[id]
	object := Document{}
	if f.refuse != nil && body != nil && f.refuse(body) != "" {
		return http.StatusBadRequest, Document{"message": f.refuse(body), "request_id": "r-1"}
	}
	switch {
	case method == http.MethodGet && id == "/things":
		items := []any{}
		for _, key := range slices.Sorted(maps.Keys(f.objects)) {
			items = append(items, f.shown(f.objects[key]))
		}
		return http.StatusOK, items
	case method == http.MethodPost:
		f.nextID++
		object["id"] = fmt.Sprint("t", f.nextID)
	case !exists:
		return http.StatusNotFound, Document{"message": "no such thing"}
	case method == http.MethodGet:
		return http.StatusOK, f.shown(old)
	case method == http.MethodDelete:
		delete(f.objects, id)
		return http.StatusOK, Document{}
	case method == http.MethodPatch:
		object = copyOf(old)
	default:
		object["id"] = old["id"]
	}
	mergePatch(object, copyOf(body))
	if f.store != nil {
		f.store(object, old)
	}
	delete(f.objects, id)
	f.objects[jsonv.PlainText(object["id"])] = object
	answer := f.shown(object)
	if f.answer != nil && !exists {
		f.answer(answer)
	}
	return http.StatusOK, answer
}

// only returns the one object, for a test to inspect or to change behind Terraform's back.
func (f *fakeAPI) only(t *testing.T) Document {
	t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	acctest.Equal(t, "the number of objects", len(f.objects), 1)
	return slices.Collect(maps.Values(f.objects))[0]
}

func (f *fakeAPI) lastWrite() write {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.writes[len(f.writes)-1]
}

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
	api      *fakeAPI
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
	f := &fixture{Resource: thingResource(attributes...), api: &fakeAPI{objects: map[string]Document{}}}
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
