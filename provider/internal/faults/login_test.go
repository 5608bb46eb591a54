package faults

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestLogin has the provider block: its arguments, its hosts and its ways to log in.
func TestLogin(t *testing.T) {
	runTheme(t, "login", map[string]func(*lab){
		"named-arguments": namedArguments,
		"own-server":      ownServer,
		"second-api":      parts(secondAPI),
		"zones":           zones,
	})
}

const crateData = `data "lab_crate" "a" {}` + "\n"

// lastHeader is what the latest request that matches the pattern had in a header.
func (l *lab) lastHeader(pattern, name string) string {
	l.t.Helper()
	sent := l.api.Requests(pattern)
	if len(sent) == 0 {
		l.t.Fatalf("no request matches %q: %v", pattern, l.api.Requests(""))
	}
	return sent[len(sent)-1].Header.Get(name)
}

func namedArguments(l *lab) {
	l.api.Put("/v1/crate", object{"name": "n"})
	l.Env = append(l.Env, "LAB_URL="+l.api.URL, "SAFE_TOKEN=named-variable", "LAB_TOKEN=usual-variable")
	l.Header = "provider \"lab\" {\nskip_child_token = true\n}\n"
	l.configure(crateData).Run("plan")
	acctest.Equal(l.t, "the token", l.lastHeader("GET /v1/crate", "X-Lab-Token"), "named-variable")

	l.Header = "provider \"lab\" {\nuser = \"a\"\npassword = \"b\"\n}\n"
	l.configure(crateData).Run("plan")
	acctest.Equal(l.t, "the login", l.lastHeader("GET /v1/crate", "Authorization"), "Basic YTpi")

	l.Header = "provider \"lab\" {\nca_file = \"missing.pem\"\n}\n"
	l.expectError(l.configure(crateData).attempt("plan"), "ca_file is neither PEM text")
}
