package verify

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// transport reaches the API as the provider would, with the certificates that its variables name.
func (s Subject) transport() (http.RoundTripper, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if !s.Real {
		return transport, nil
	}
	transport.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	authority, authorityErr := s.pem("ca_certificate")
	certificate, certificateErr := s.pem("client_certificate")
	key, keyErr := s.pem("client_key")
	if err := errors.Join(authorityErr, certificateErr, keyErr); err != nil {
		return nil, err
	}
	if authority != nil {
		pool, _ := x509.SystemCertPool() // a system may have none
		transport.TLSClientConfig.RootCAs = cmp.Or(pool, x509.NewCertPool())
		transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(authority)
	}
	// The provider reports a pair that does not fit.
	if pair, err := tls.X509KeyPair(certificate, key); err == nil {
		transport.TLSClientConfig.Certificates = []tls.Certificate{pair}
	}
	return transport, nil
}

// pem is the text in the variable of one of the arguments that every provider has, or in the file that this names.
func (s Subject) pem(usual string) ([]byte, error) {
	argument := cmp.Or(s.Model.Names[usual], usual)
	variables, named := s.Description.Env[argument]
	if !named {
		variables = []string{strings.ToUpper(s.Description.Name + "_" + argument)}
	}
	for _, variable := range variables {
		given := os.Getenv(variable)
		if strings.Contains(given, "-----BEGIN") {
			return []byte(given), nil
		}
		if text, err := os.ReadFile(given); err == nil {
			return text, nil
		} else if given != "" {
			return nil, fmt.Errorf("%s is neither PEM text nor a readable file", variable) // the path may be a mangled key
		}
	}
	return nil, nil
}

// credentials are the secrets in the provider's variables.
func (s Subject) credentials() (secrets []string) {
	for _, login := range s.Description.Logins {
		for _, c := range login.Credentials {
			for _, variable := range append([]string{c.Env}, s.Description.Env[c.Argument]...) {
				if s.Real && !c.Public && !c.File {
					secrets = append(secrets, strings.TrimSpace(os.Getenv(variable)))
				}
			}
		}
	}
	return secrets
}

// bases are the paths at which the provider's APIs start.
func (s Subject) bases(endpoint string) (bases []string) {
	address, _ := url.Parse(endpoint) // the tap has parsed it
	for _, e := range s.Description.Endpoints {
		base := strings.TrimSuffix(address.EscapedPath(), "/")
		if !s.Real {
			base += mock.Mount(s.Description.Endpoints[0].Argument, e.Argument)
		}
		bases = append(bases, base+e.Path, base)
	}
	return bases
}
