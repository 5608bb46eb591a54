package verify

import (
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// mockSettings has every address that the provider has, and dummy credentials.
func mockSettings(p *description.Provider, endpoint, tokenFile string) map[string]string {
	values := map[string]string{}
	walk(p.Attributes, "", func(path string, a *description.Attribute) {
		if a.Type == description.String && shape.EndsIn(a.Name, []string{"endpoint", "url", "host"}) && !p.IsFallback(path) {
			values[path] = endpoint
		}
	})
	// The attributes that fall back to an argument may allow less than it does.
	for _, r := range p.Resources {
		for _, a := range r.Attributes {
			if a.Fallback != "" && a.Limits.OneOf != nil {
				values[a.Fallback] = a.Limits.OneOf[0]
			}
		}
	}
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
				values[credential.Argument] = tokenFile
			}
		}
	}
	return values
}

// dummyToken is also the name of the file that holds it.
const dummyToken = "dummy-token"

// realAddresses sends the calls of a further API to the relay too, unless the environment
// names one. Its default may be a system on which nobody asked for objects to be made.
func realAddresses(p *description.Provider, relay, target string) map[string]string {
	values := map[string]string{}
	for _, other := range p.Endpoints {
		switch {
		case other.Follows || isInEnvironment(p, other):
		case !other.Login:
			values[other.Argument] = relay
		case strings.Contains(other.Default, "://") && sameHost(target, p.Endpoints[0].Default):
			// The provider cannot tell that the relay leads to its default host, with which the default login goes.
			values[other.Argument] = other.Default
		}
	}
	return values
}

func isInEnvironment(p *description.Provider, e description.Endpoint) bool {
	return slices.ContainsFunc(append([]string{e.Env}, p.Env[e.Argument]...), func(variable string) bool { return os.Getenv(variable) != "" })
}

func sameHost(a, b string) bool {
	first, firstErr := url.Parse(a)
	second, secondErr := url.Parse(b)
	return firstErr == nil && secondErr == nil && first.Scheme == second.Scheme && strings.EqualFold(first.Host, second.Host)
}

// ProviderBlock sets the endpoint. For the mock it sets every address that the provider has, and dummy credentials.
func (s Subject) ProviderBlock(endpoint string) string {
	return s.relayedBlock(endpoint, endpoint, dummyToken)
}

// relayedBlock is ProviderBlock for an endpoint that passes its requests on to the target.
func (s Subject) relayedBlock(endpoint, target, tokenFile string) string {
	p := s.Description
	values := realAddresses(p, endpoint, target)
	if !s.Real {
		values = mockSettings(p, endpoint, tokenFile)
	}
	values[p.Endpoints[0].Argument] = endpoint
	config, _ := sample.Arguments(&p.Block, sample.Options{Include: func(path string, _ *description.Attribute) bool {
		for wanted := range values {
			if wanted == path || strings.HasPrefix(wanted, path+".") {
				return true
			}
		}
		return !s.Real && p.IsFallback(path)
	}})
	file := hclwrite.NewEmptyFile()
	sample.Write(file.Body().AppendNewBlock("provider", []string{p.Name}).Body(), p.Attributes, config, func(path string, _ *description.Attribute) hclwrite.Tokens {
		if value, given := values[path]; given {
			return hclwrite.TokensForValue(cty.StringVal(value))
		}
		return nil
	})
	return string(hclwrite.Format(file.Bytes()))
}
