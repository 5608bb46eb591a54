package faults

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// secondAPI has the places where hosts, logins, styles and secrets meet.
var secondAPI = map[string]func(*lab){
	"upload":            uploadToSecondAPI,
	"ephemeral":         ephemeralAtSecondAPI,
	"styled-secret":     styledSecretsStayOutOfLogs,
	"secret-object":     secretObjectStaysOutOfLogs,
	"public-server":     publicServerGetsNoCredentials,
	"next-page-by-post": postedBodyStaysAtItsHost,
	"two-credentials":   ownWayJoinsAKey,
	"dot-segment":       dotsBeforeASemicolon,
	"user-cookie":       userCookieJoinsOthers,
	"user-host":         userHostIsSent,
	"stray-client-key":  strayClientKey,
}

func (l *lab) serveStore() (north, south *server) {
	servers := l.serveHosts("store-north.lab.invalid", "store-south.lab.invalid")
	l.withProvider(`zone = "north"`, `project = "shared"`, `token = "the-token"`, `app_key = "the-app"`)
	return servers[0], servers[1]
}

func uploadToSecondAPI(l *lab) {
	north, south := l.serveStore()
	l.WriteFile("blob", "one")
	l.configure(resource("lab_blob.a", `file_path = "blob"`, `zone = "south"`)).Converge()
	l.WriteFile("blob", "two")
	l.Apply()
	acctest.Equal(l.t, "the second upload", south.Requests("POST")[1].Text, "two")
	l.expectList("the south", south.Paths(), []string{"/blobs/2"})
	acctest.Equal(l.t, "the requests to the north", len(north.Requests("")), 0)
}

func ephemeralAtSecondAPI(l *lab) {
	acctest.NeedTerraform(l.t, "1.10.0")
	north, south := l.serveStore()
	south.On("POST", func(request, func() answer) answer { return success(object{"id": "team/made+up/lease"}) })
	l.logToFile()
	l.configure(`ephemeral "lab_lease" "a" { zone = "south" }`).Run("plan")
	acctest.Equal(l.t, "the open", south.Requests("POST")[0].Text, `{"project":"shared"}`)
	acctest.Equal(l.t, "the close", south.Requests("DELETE")[0].Target, "http://store-south.lab.invalid/leases/team/made%2Bup/lease")
	acctest.Equal(l.t, "the requests to the north", len(north.Requests("")), 0)
	l.expectUnlogged("up/lease")
}

func (l *lab) expectUnlogged(text string) {
	l.t.Helper()
	log := l.ReadFile("debug.log")
	acctest.Equal(l.t, "whether the log has requests", strings.Contains(log, "API request"), true)
	acctest.Equal(l.t, "whether the log has "+text, strings.Contains(log, text), false)
}

func (l *lab) unlock(arguments string) (target string) {
	acctest.NeedTerraform(l.t, "1.14.0")
	north, _ := l.serveStore()
	l.logToFile()
	l.configure("action \"lab_unlock\" \"a\" {\nconfig {\n" + arguments + "\n}\n}\n").Apply("-invoke=action.lab_unlock.a")
	return strings.TrimPrefix(north.Requests("POST")[0].Target, "http://store-north.lab.invalid")
}

func styledSecretsStayOutOfLogs(l *lab) {
	acctest.Equal(l.t, "the call", l.unlock(`password = "made+up/password="`), "/unlock?password=made%2Bup/password%3D")
	l.expectUnlogged("up/password")
}

func secretObjectStaysOutOfLogs(l *lab) {
	target := l.unlock("password = \"p\"\n" + `proof = jsonencode({ code = "made-up-code" })`)
	acctest.Equal(l.t, "the call", target, "/unlock?password=p&proof%5Bcode%5D=made-up-code")
	l.expectUnlogged("made-up-code")
}

func publicServerGetsNoCredentials(l *lab) {
	public := l.serveHosts("public.lab.invalid")[0]
	public.Put("/notice", object{"name": "n"})
	l.api.Put("/notice", object{"name": "n"})
	const login = "token = \"the-token\"\nheaders = { X-Tenant = \"the-tenant\" }"
	sent := func(s *server, line string) string {
		l.withProvider(login, line).configure(`data "lab_notice" "a" {}`).Run("plan")
		all := s.Requests("GET")
		return all[len(all)-1].Header.Get("Authorization") + all[len(all)-1].Header.Get("X-Tenant")
	}
	acctest.Equal(l.t, "the secrets at the spec's host", sent(public, ""), "")
	for _, argument := range []string{"endpoint", "public_endpoint"} {
		acctest.Equal(l.t, "the secrets at the user's "+argument, sent(l.api, fmt.Sprintf("%s = %q", argument, l.api.URL)), "Token the-tokenthe-tenant")
	}
}

func postedBodyStaysAtItsHost(l *lab) {
	north, south := l.serveStore()
	north.On("POST", func(request, func() answer) answer {
		return answer{Status: http.StatusOK, Header: http.Header{"Link": {`<http://store-south.lab.invalid/search>; rel="next"`}}, Body: []object{{"name": "a"}}}
	})
	l.expectError(l.configure(`data "lab_found" "a" { password = "made-up" }`).attempt("plan"), "next page", "store-south.lab.invalid")
	acctest.Equal(l.t, "the requests to the other host", len(south.Requests("")), 0)
}

func (l *lab) readCrate(providerLines ...string) {
	l.api.Put("/crate", object{"name": "n"})
	l.Header = l.providerBlock(providerLines...)
	l.configure(`data "lab_crate" "a" { shelf = "top" }`).Run("plan")
}

func ownWayJoinsAKey(l *lab) {
	l.readCrate(`token = "the-token"`, `app_key = "the-app"`)
	acctest.Equal(l.t, "the credentials", l.lastHeader("GET", "Authorization")+" "+l.lastHeader("GET", "X-App"), "Token the-token the-app")
}

func dotsBeforeASemicolon(l *lab) {
	l.expectError(l.configure(`data "lab_doc" "a" { place = "..;x" }`).attempt("plan"), "place must not be")
	l.expectRequests("", 0)
}

func userCookieJoinsOthers(l *lab) {
	l.readCrate(`headers = { cookie = "gate=open" }`)
	acctest.Equal(l.t, "the cookies", l.lastHeader("GET", "Cookie"), "shelf=top; gate=open")
}

func userHostIsSent(l *lab) {
	l.readCrate(`headers = { Host = "inner.lab.invalid" }`)
	acctest.Equal(l.t, "the host", l.lastRequest("GET").Host, "inner.lab.invalid")
}

func strayClientKey(l *lab) {
	l.Env = append(l.Env, "LAB_CLIENT_KEY=for-another-purpose")
	l.readCrate()
	l.expectRequests("GET /crate", 1)
}
