package faults

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// serveHosts gives each host a server, behind a proxy that refuses all other hosts.
func (l *lab) serveHosts(names ...string) []*server {
	servers, byName := make([]*server, len(names)), map[string]*server{}
	for i, name := range names {
		servers[i] = newServer(l.t)
		byName[name] = servers[i]
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if byName[r.Host] == nil {
			l.t.Errorf("a request went to %s", r.Host)
			failure(http.StatusForbidden, "no such host").Send(w)
			return
		}
		byName[r.Host].ServeHTTP(w, r)
	}))
	l.t.Cleanup(proxy.Close)
	l.Env = append(l.Env, "HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL, "NO_PROXY=localhost")
	return servers
}

// withProvider sets a provider block that has no endpoint, for use with serveHosts.
func (l *lab) withProvider(lines ...string) *lab {
	l.Header = fmt.Sprintf("provider \"lab\" {\n%s\n}\n", strings.Join(lines, "\n"))
	return l
}

func (l *lab) serveZones() (north, south *server) {
	servers := l.serveHosts("api-north.lab.invalid", "api-south.lab.invalid")
	return servers[0], servers[1]
}

func zones(l *lab) {
	l.part("an object stays where it is", objectStaysInItsZone)
	l.part("lists and actions", listsAndActionsTakeTheZone)
	l.part("import", importTakesTheZone)
	l.part("a value reaches no other host", zoneReachesNoOtherHost)
	l.part("a released mapping keeps its arguments", func(l *lab) {
		north, south := l.serveZones()
		l.use("released")
		l.Env = append(l.Env, "LAB_ZONE=south", "LAB_SERVER_ZONE=south")
		l.withProvider(`zone = "south"`, `headers = "text"`).configure(resource("lab_disk.a", `name = "a"`)).Apply()
		l.expectList("the north", north.Paths(), []string{"/disks/1"})
		l.withProvider(`server_zone = "south"`).configure(resource("lab_disk.b", `name = "b"`)).Apply("-target=lab_disk.b")
		l.expectList("the south", south.Paths(), []string{"/disks/1"})
	})
	l.part("a template without a fixed domain", func(l *lab) {
		l.use("anywhere")
		acctest.Contains(l.t, l.generated().stderr, "mapping.yaml:5:", "zone could lead an object to any host")
	})
}

func objectStaysInItsZone(l *lab) {
	north, south := l.serveZones()
	a, b := resource("lab_disk.a", `name = "a"`), resource("lab_disk.b", `name = "b"`, `zone = "south"`, `project = "own"`)
	l.withProvider(`project = "shared"`).configure(a, b).ExpectPlan(`zone = "north"`, `project = "shared"`)
	l.Converge()
	acctest.Equal(l.t, "the north", encode(north.Get("/disks/1")), `{"id":"1","name":"a","project":"shared"}`)
	acctest.Equal(l.t, "the south", encode(south.Get("/disks/1")), `{"id":"1","name":"b","project":"own"}`)

	l.withProvider(`project = "shared"`, `zone = "south"`).configure(a, b, `data "lab_disk" "b" { id = "1" }`)
	l.expectPlanned()
	l.expectWarning(l.Apply(), "north/1", `is now "south"`)
	l.Expect("data.lab_disk.b", "name", "b")

	l.withProvider(`project = "next"`, `zone = "south"`).configure(a, b).Converge()
	acctest.Equal(l.t, "the north", encode(north.Get("/disks/1")), `{"id":"1","name":"a","project":"next"}`)

	l.configure(resource("lab_disk.a", `name = "a"`, `zone = "south"`), b).Converge()
	l.expectList("the north", north.Paths(), nil)
	l.expectList("the south", south.Paths(), []string{"/disks/1", "/disks/2"})
}

func listsAndActionsTakeTheZone(l *lab) {
	acctest.NeedTerraform(l.t, "1.14.0")
	north, south := l.serveZones()
	north.Put("/disks/7", object{"id": "7", "name": "up-north"})
	south.Put("/disks/7", object{"id": "7", "name": "down-south"})
	south.Put("/tasks/1", object{})
	south.On("POST", func(request, func() answer) answer {
		return answer{Status: http.StatusAccepted, Header: http.Header{"Location": {"/tasks/1"}}}
	})
	l.withProvider(`token = "the-token"`).configure("action \"lab_wipe\" \"a\" {\nconfig {\nid = \"7\"\nzone = \"south\"\n}\n}\n").Apply("-invoke=action.lab_wipe.a")
	acctest.Equal(l.t, "the login of the task's poll", south.Requests("GET /tasks/1")[0].Header.Get("Authorization"), "Bearer the-token")

	l.WriteFile("all.tfquery.hcl", "list \"lab_disk\" \"all\" {\nprovider = lab\n}\n")
	output := l.withProvider(`zone = "south"`).configure().Run("query")
	acctest.Contains(l.t, output, "down-south", "zone=south")
	acctest.Equal(l.t, "the requests to the north", len(north.Requests("")), 0)
}

func importTakesTheZone(l *lab) {
	north, south := l.serveZones()
	north.Put("/disks/7", object{"id": "7", "name": "a"})
	south.Put("/disks/7", object{"id": "7", "name": "b"})
	l.withProvider().configure(
		resource("lab_disk.a", `name = "a"`), importBlock("lab_disk.a", "7"),
		resource("lab_disk.b", `name = "b"`, `zone = "south"`), importBlock("lab_disk.b", "south/7"),
	).Converge()
	l.Expect("lab_disk.a", "zone", "north")
	acctest.Equal(l.t, "the writes", len(north.Requests(writes))+len(south.Requests(writes)), 0)
}

func zoneReachesNoOtherHost(l *lab) {
	north, south := l.serveZones()
	l.withProvider(`token = "made-up-token"`, `headers = { X-Tenant = "made-up-tenant" }`)
	for _, zone := range []string{"x.other.invalid/", "x@other.invalid#", "a.b", ""} {
		l.expectError(l.configure(resource("lab_disk.a", `name = "a"`, fmt.Sprintf("zone = %q", zone))).attempt("plan"), "cannot be part of the API's address")
	}
	l.expectError(l.configure(resource("lab_disk.a", `name = "a"`), importBlock("lab_disk.a", "x.other.invalid%2F/7")).attempt("plan"), "cannot be part of the API's address")

	north.On("GET", func(request, func() answer) answer {
		return answer{Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {"http://api-south.lab.invalid/disks/1"}}}
	})
	south.On("GET", func(request, func() answer) answer { return failure(http.StatusBadRequest, "not for made-up-tenant") })
	output := l.configure(`data "lab_disk" "a" { id = "1" }`).attempt("plan")
	l.expectError(output, "not for ***")
	sent := func(s *server) string {
		header := s.Requests("GET")[0].Header
		return header.Get("Authorization") + header.Get("X-Tenant")
	}
	acctest.Equal(l.t, "the secrets at the call's host", sent(north), "Bearer made-up-tokenmade-up-tenant")
	acctest.Equal(l.t, "the secrets after a redirect", sent(south), "")
}

func ownServer(l *lab) {
	servers := l.serveHosts("api.lab.invalid", "files.lab.invalid")
	main, files := servers[0], servers[1]
	main.Put("/crate", object{"name": "n"})
	files.Put("/file", object{"name": "n"})
	const fileData = `data "lab_file" "a" {}`
	l.withProvider(`token = "the-token"`, `api_key = "the-key"`).configure(crateData, fileData).Run("plan")
	for want, s := range map[string]*server{"Bearer the-token": main, "the-key": files} {
		header := s.Requests("GET")[0].Header
		acctest.Equal(l.t, "an operation's credentials", header.Get("Authorization")+header.Get("X-Key"), want)
	}

	l.api.Put("/file", object{"name": "n"})
	l.Header = l.providerBlock()
	l.configure(fileData).Run("plan")
	l.expectRequests("GET /file", 1)

	l.Header = l.providerBlock(fmt.Sprintf("files_endpoint = %q", files.URL))
	l.configure(fileData).Run("plan")
	acctest.Equal(l.t, "the requests to the files", len(files.Requests("GET")), 2)

	l.Env = append(l.Env, "LAB_API_KEY=the-key")
	files.On("GET", func(request, func() answer) answer { return failure(http.StatusUnauthorized, "no key") })
	l.expectError(l.withProvider(`token = "the-token"`).configure(fileData).attempt("plan"), "set api_key in the provider block")
}
