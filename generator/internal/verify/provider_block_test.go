package verify

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

func TestDefaultLoginGoesOnlyWithTheDefaultHost(t *testing.T) {
	const login = "https://login.example.invalid/token"
	p := &description.Provider{Endpoints: []description.Endpoint{
		{Argument: "endpoint", Default: "https://api.example.invalid/v1"},
		{Argument: "token_url", Env: "ACME_TOKEN_URL", Default: login, Login: true},
	}}
	for _, c := range []struct{ target, variable, want string }{
		{"https://api.example.invalid/v1", "", login},
		{"https://staging.example.invalid/v1", "", ""},
		{"https://api.example.invalid/v1", "https://own.example.invalid", ""},
	} {
		t.Setenv("ACME_TOKEN_URL", c.variable)
		if got := realAddresses(p, "http://relay.invalid", c.target)["token_url"]; got != c.want {
			t.Errorf("for %s and the variable %q, token_url is %q, want %q", c.target, c.variable, got, c.want)
		}
	}
}
