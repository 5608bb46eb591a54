package verify

import (
	"os"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// mockSettings has every address that the provider has, and dummy credentials.
func mockSettings(p *description.Provider, endpoint string) map[string]string {
	values := map[string]string{}
	walk(p.Attributes, "", func(path string, a *description.Attribute) {
		if a.Type == description.String && shape.EndsIn(a.Name, []string{"endpoint", "url", "host"}) && !p.IsFallback(path) {
			values[path] = endpoint
		}
	})
	for _, other := range p.Endpoints {
		values[other.Argument] = endpoint + mock.Mount(p.Endpoints[0].Argument, other.Argument)
		if other.Login {
			values[other.Argument] = endpoint + mock.LoginPath
		}
	}
	for _, login := range p.Logins {
		for _, credential := range login.Credentials {
			values[credential.Argument] = "dummy-" + credential.Argument
			if credential.File {
				values[credential.Argument] = dummyTokenFile
			}
		}
	}
	return values
}

// dummyTokenFile lies in each workspace.
const dummyTokenFile = "dummy-token"

// realAddresses sends the calls of a further API to the given endpoint too, unless the environment
// names one. Its default may be a system on which nobody asked for objects to be made.
func realAddresses(p *description.Provider, endpoint string) map[string]string {
	values := map[string]string{}
	for _, other := range p.Endpoints {
		if !other.Login && !other.Follows && os.Getenv(other.Env) == "" {
			values[other.Argument] = endpoint
		}
	}
	return values
}
