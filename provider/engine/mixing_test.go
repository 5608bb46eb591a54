package engine_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// store takes only the latest token that it has given out.
type store struct {
	*fake.Server
	token string
	// expireOn is a method on whose next use the token expires.
	expireOn string
}

func newStore(t *testing.T) *store {
	s := &store{Server: fake.Start(t), token: "first-token"}
	s.IDPrefix = "t"
	s.Change("/account", `{"name": "kim"}`)
	s.Change("/motto", `{"text": "onward"}`)
	s.On("", func(r fake.Request, next func() fake.Answer) fake.Answer {
		if r.Method == s.expireOn {
			s.token, s.expireOn = "expired", ""
		}
		switch token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
		case r.Path == "/login" && strings.Contains(r.Text, "open-sesame"):
			s.token = "token-" + s.NextID("/login")
			return fake.Success(fake.Object{"access_token": s.token})
		case r.Header.Get("Authorization") != "Bearer "+s.token:
			return fake.Failure(http.StatusUnauthorized, "we do not know "+token)
		}
		return next()
	})
	return s
}

func (s *store) holds(t *testing.T, at, want string) {
	t.Helper()
	acctest.Equal(t, at, s.Get(at), fake.Decode(want))
}

// declared stands for generated code.
func declared() *engine.Provider {
	byID := []engine.Param{{Name: "id", Attribute: "id"}}
	return &engine.Provider{
		Name:      "acme",
		Auth:      []decl.Auth{{Kind: decl.TokenExchange, LoginPath: "/login", Credentials: []decl.Credential{{Argument: "password", Wire: "password"}}}},
		Arguments: []engine.Attribute{{Name: "project", Mode: engine.Optional}},
		Resources: []*engine.Resource{{
			Name: "thing", Identity: []string{"id"},
			Attributes: []engine.Attribute{
				{Name: "id", Wire: "id"},
				{Name: "name", Wire: "name", Mode: engine.Required, Send: engine.OnCreate, Replace: true},
				{Name: "project", Wire: "project", Mode: engine.Required, Send: engine.OnCreate, Replace: true, Fallback: "project"},
			},
			Create: &engine.Operation{Method: "POST", Path: "/things", ContentType: "application/json"},
			Read:   &engine.Operation{Method: "GET", Path: "/things/{id}", Params: byID},
			Delete: &engine.Operation{Method: "DELETE", Path: "/things/{id}", Params: byID},
		}},
		DataSources: []*engine.DataSource{{Name: "motto", Attributes: []engine.Attribute{{Name: "text", Wire: "text"}}, Read: &engine.Operation{Method: "GET", Path: "/motto"}}},
	}
}

func embedding(t *testing.T, endpoint, key string) *acctest.Workspace {
	return acctest.InProcess(t, "acme", func() (tfprotov6.ProviderServer, error) {
		host, err := newProvider(declared())
		return providerserver.NewProtocol6(host)(), err
	}, fmt.Sprintf("provider \"acme\" {\nurl = %q\nkey = %q\nteam = \"blue\"\n}", endpoint, key))
}

func including(t *testing.T, endpoint string) *acctest.Workspace {
	p := declared()
	includeHandwritten(p)
	return acctest.InProcess(t, "acme", p.Factory("test"), fmt.Sprintf("provider \"acme\" {\nendpoint = %q\npassword = \"open-sesame\"\nproject = \"blue\"\n}", endpoint))
}

const bothKinds = `
data "acme_account" "a" {}
data "acme_motto" "a" {}
resource "acme_thing" "a" { name = data.acme_account.a.name }
resource "acme_note" "a" { text = %s }`

func TestBorrowedConnectionKeepsOffDefaultHosts(t *testing.T) {
	t.Parallel()
	api, usual := newStore(t), newStore(t)
	w := acctest.InProcess(t, "acme", func() (tfprotov6.ProviderServer, error) {
		p := declared()
		p.Endpoint.Default = usual.URL
		p.Endpoints = []decl.Endpoint{{Name: "mottos", Argument: "mottos_endpoint", Default: usual.URL}}
		p.DataSources[0].Read.Endpoint = "mottos"
		host, err := newProvider(p)
		return providerserver.NewProtocol6(host)(), err
	}, fmt.Sprintf("provider \"acme\" {\nurl = %q\nkey = %q\nteam = \"blue\"\n}", api.URL, api.token))
	w.Configure(`data "acme_motto" "a" {}`).Fails("plan", "ACME_MOTTOS_ENDPOINT")
}

func TestHandwrittenProviderServesGeneratedCode(t *testing.T) {
	t.Parallel()
	api := newStore(t)
	w := embedding(t, api.URL, api.token).Configure(fmt.Sprintf(bothKinds, `"${data.acme_motto.a.text} ${acme_thing.a.id}"`))
	w.Converge()
	api.holds(t, "/things/t1", `{"id":"t1","name":"kim","project":"blue"}`)
	api.holds(t, "/note", `{"text": "onward t1"}`)
	w.Destroy()
	api.holds(t, "/things/t1", "")

	refused := embedding(t, api.URL, "mistyped-key").Configure(`data "acme_motto" "a" {}`).Fails("plan", "we do not know ***")
	acctest.Lacks(t, strings.ReplaceAll(refused, `"mistyped-key"`, ""), "mistyped-key")
}

func TestEmbeddedStateIsImportedUpgradedAndMoved(t *testing.T) {
	t.Parallel()
	api, edit := newStore(t), func(*engine.Resource) {}
	w := acctest.InProcess(t, "acme", func() (tfprotov6.ProviderServer, error) {
		p := declared()
		edit(p.Resources[0])
		host, err := newProvider(p)
		return providerserver.NewProtocol6(host)(), err
	}, fmt.Sprintf("provider \"acme\" {\nurl = %q\nkey = %q\nteam = \"blue\"\n}", api.URL, api.token))
	w.Configure(`resource "acme_thing" "a" { name = "kim" }`).Converge()
	w.Reimport("acme_thing.a", "t1")

	rename := func(r *engine.Resource) {
		r.Attributes[1].Name, r.Version = "title", 1
		r.Upgrades = []engine.Upgrade{{Steps: []description.StateChange{{At: "name", Do: description.Rename, To: "title"}}}}
	}
	edit = rename
	w.Configure(`resource "acme_thing" "a" { title = "kim" }`).ExpectEmptyPlan()

	edit = func(r *engine.Resource) {
		rename(r)
		r.Name, r.MovedFrom = "item", []string{"acme_thing"}
	}
	w.Configure(`resource "acme_item" "a" { title = "kim" }`, "moved {\nfrom = acme_thing.a\nto = acme_item.a\n}")
	acctest.Contains(t, w.Converge(), "0 added, 0 changed, 0 destroyed")
	w.Expect("acme_item.a", "title", "kim")

	acctest.Contains(t, w.Configure(`resource "acme_item" "a" { title = "lee" }`).Converge(), "1 added, 0 changed, 1 destroyed")
	w.Destroy()
	acctest.Equal(t, "the things left", len(api.List("/things")), 0)
}

func TestGeneratedProviderServesHandwrittenCode(t *testing.T) {
	t.Parallel()
	api := newStore(t)
	api.expireOn = http.MethodPut // only the note sends one
	w := including(t, api.URL).Configure(fmt.Sprintf(bothKinds, `provider::acme::shout("${data.acme_motto.a.text} ${acme_thing.a.id}")`))
	w.Converge()
	api.holds(t, "/things/t1", `{"id":"t1","name":"kim","project":"blue"}`)
	api.holds(t, "/note", `{"text": "ONWARD T1"}`)

	// The hand-written read sees the 404 as an answer, and forgets the note.
	api.Put("/note", nil)
	acctest.Contains(t, w.Destroy(), "1 destroyed")
	api.holds(t, "/things/t1", "")
}

func TestSharedLoginStaysWithItsHost(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"name": "saw [%s]", "text": "saw [%[1]s]"}`, r.Header.Get("Authorization"))
	}))
	t.Cleanup(other.Close)
	api := http.NewServeMux()
	api.Handle("/login", newStore(t))
	api.Handle("/", http.RedirectHandler(other.URL, http.StatusFound))
	own := httptest.NewServer(api)
	t.Cleanup(own.Close)

	embedding(t, own.URL, "a-key").Configure(`data "acme_motto" "a" {}`, `output "o" { value = data.acme_motto.a.text }`).ExpectPlan("saw []")
	including(t, own.URL).Configure(`data "acme_account" "a" {}`, `output "o" { value = data.acme_account.a.name }`).ExpectPlan("saw []")
}

func TestBorrowedClientRepeatsNoCreate(t *testing.T) {
	t.Parallel()
	creates := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		creates <- r.Method
		panic(http.ErrAbortHandler)
	}))
	t.Cleanup(server.Close)
	embedding(t, server.URL, "a-key").Configure(`resource "acme_thing" "a" { name = "a" }`).Fails("apply", "Cannot create acme_thing")
	acctest.Equal(t, "the number of creates", len(creates), 1)
}

func TestMixingNamesItsFaults(t *testing.T) {
	p := declared()
	p.Resources[0].Name = "note"
	includeHandwritten(p)
	includeHandwritten(p)
	_, err := p.Embed()
	acctest.Contains(t, fmt.Sprint(err), "hand-written code has the name acme_note too", "Include twice")

	embedded, _ := declared().Embed()
	for want, connection := range map[string]engine.Connection{
		"both an Endpoint and a Client":            {Client: &http.Client{}},
		"not an HTTP address":                      {Client: &http.Client{}, Endpoint: "ftp://api.invalid"},
		"argument projet, which the mapping lacks": {Client: &http.Client{}, Endpoint: "api.invalid", Arguments: map[string]string{"projet": "a"}},
	} {
		acctest.Contains(t, fmt.Sprint(embedded.Connect(connection)), want)
	}
}

func TestTheManualQuotesCodeThatCompiles(t *testing.T) {
	page, _ := os.ReadFile("../../docs/mixing.md")
	code, _ := os.ReadFile("mixing_code_test.go")
	examples := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	acctest.Equal(t, "the number of examples", len(examples), 3)
	for _, example := range examples {
		acctest.Contains(t, string(code), example[1])
	}
}
