package transport

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strings"
)

// ReadPEM takes PEM text, or the path of a file.
func ReadPEM(given string) ([]byte, error) {
	if strings.Contains(given, "-----BEGIN") {
		return []byte(given), nil
	}
	text, err := os.ReadFile(given) // the user names the file
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("is neither PEM text nor a readable file: %w", located.Err) // the path may be a mangled key
	}
	return text, err
}

// WithCertificate copies a transport, to show servers a client certificate.
func WithCertificate(base *http.Transport, certificate tls.Certificate) *http.Transport {
	identified := cloneWithTLS(base)
	identified.TLSClientConfig.Certificates = []tls.Certificate{certificate}
	return identified
}

// Trusting copies a transport, to accept any certificate of a server.
func Trusting(base *http.Transport) *http.Transport {
	trusting := cloneWithTLS(base)
	trusting.TLSClientConfig.InsecureSkipVerify = true
	return trusting
}

func cloneWithTLS(base *http.Transport) *http.Transport {
	clone := base.Clone()
	if clone.TLSClientConfig == nil {
		clone.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	return clone
}

// transportFor keeps the client certificate, and the trust in any server, from the hosts that answers lead to.
func (c *Client) transportFor(request *http.Request, state *Attempts) http.RoundTripper {
	if c.Identified != nil && (state.ForLogin || c.isOwn(request)) {
		return c.Identified
	}
	return c.Base
}

func (c *Client) isOwn(request *http.Request) bool {
	return c.Server != nil && SameOrigin(request.URL, c.Server)
}

// refusesCertificate reports a handshake that the server ended, and so before it read any request.
// In TLS 1.3 the client learns of that only after it has sent one.
func refusesCertificate(err error) bool {
	alert, ok := errors.AsType[*net.OpError](err)
	return ok && alert.Op == "remote error" && strings.Contains(alert.Err.Error(), "certificate")
}
