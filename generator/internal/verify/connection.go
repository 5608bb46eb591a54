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
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// transport reaches the API as the provider would, with the certificates that its variables name.
func (s Subject) transport() (http.RoundTripper, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if !s.Real {
		return transport, nil
	}
	_, insecure := s.variable("insecure")
	skipsCheck, _ := strconv.ParseBool(insecure) // the provider reports any other text
	transport.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: skipsCheck}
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

// variable is the first that is set for one of the arguments that every provider has.
func (s Subject) variable(usual string) (name, value string) {
	argument := cmp.Or(s.Model.Names[usual], usual)
	variables, named := s.Description.Env[argument]
	if !named {
		variables = []string{strings.ToUpper(s.Description.Name + "_" + argument)}
	}
	for _, name := range variables {
		if value := os.Getenv(name); value != "" {
			return name, value
		}
	}
	return "", ""
}

// pem is the text in such a variable, or in the file that it names.
func (s Subject) pem(usual string) ([]byte, error) {
	variable, given := s.variable(usual)
	switch {
	case given == "":
		return nil, nil
	case strings.Contains(given, "-----BEGIN"):
		return []byte(given), nil
	}
	text, err := os.ReadFile(given)
	if err != nil {
		return nil, fmt.Errorf("%s is neither PEM text nor a readable file", variable) // the path may be a mangled key
	}
	return text, nil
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
