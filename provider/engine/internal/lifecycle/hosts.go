package lifecycle

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// The default hosts belong together. Once users have moved one endpoint, their credentials
// and their data are for another installation of the API, so no other default is used.

// movedError refuses a call to a default host.
type movedError struct{ error }

// checkDefault is nil if calls may go to an endpoint.
func (s *Session) checkDefault(e decl.Endpoint) error {
	if s.config.At(e.Argument).Text != "" || !hasHost(e.Default) || s.isMoved(e, "") {
		return nil
	}
	for _, other := range s.provider.allEndpoints() {
		if other.Argument != e.Argument && s.isMoved(other, e.Default) {
			return movedError{fmt.Errorf("%s leads to another host than its default, so nothing is sent to %s; set %s to the address that goes with it, "+
				"or to that default if it is right", other.Argument, e.Default, s.Mention(e.Argument))}
		}
	}
	return nil
}

// allEndpoints has those of the logins too.
func (c *Provider) allEndpoints() []decl.Endpoint {
	all := slices.Concat([]decl.Endpoint{c.Decl.Endpoint}, c.Decl.Endpoints)
	for _, auth := range c.Decl.Auth {
		if auth.Login.Argument != "" {
			all = append(all, auth.Login)
		}
	}
	return all
}

func hasHost(template string) bool { return template != "" && !strings.HasPrefix(template, "/") }

// isMoved reports whether an endpoint has left its default host, as seen from another default. A region that this one has too must be the same in both.
func (s *Session) isMoved(e decl.Endpoint, seenFrom string) bool {
	template := strings.TrimSpace(cmp.Or(s.config.At(e.Argument).Text, e.Default))
	if !hasHost(template) {
		return false
	}
	home := e.Default
	if !hasHost(home) {
		home = s.provider.Decl.Endpoint.Default
	}
	chosen := func(name string) string { return s.config.At(name).Text }
	usual := originOf(home, func(name string) string {
		switch {
		case !s.provider.isRegion(name, home):
			return s.provider.defaultOf(name)
		case strings.Contains(seenFrom, "{"+name+"}") && chosen(name) != "":
			return chosen(name)
		}
		return "*"
	})
	actual := originOf(template, chosen)
	matches, _ := path.Match(usual, actual) // a bad pattern matches nothing
	return !matches
}

var (
	regionName = regexp.MustCompile(`zone|region|location`)
	stageName  = regexp.MustCompile(`(^|_)(env|environment|stage|staging|tier|realm)($|_)`)
)

// isRegion reports a placeholder that chooses among the hosts of one installation. One with a default may as well choose
// a test system, unless its name says otherwise, and so may one that is named for that.
func (c *Provider) isRegion(name, template string) bool {
	_, rest, _ := strings.Cut(template, "{"+name+"}")
	return fixedDomain.MatchString(rest) && (c.defaultOf(name) == "" && !stageName.MatchString(name) || regionName.MatchString(name))
}

var fixedDomain = regexp.MustCompile(`^[^/:]*\.[\w-]+\.[\w-]+([:/]|$)`)

func (c *Provider) defaultOf(argument string) string {
	if n := c.Arguments.Child(argument); n != nil {
		return n.DefaultValue.Text
	}
	return ""
}

// originOf is the scheme, host and port of a template, in one spelling.
func originOf(template string, valueOf func(name string) string) string {
	text := serverPlaceholder.ReplaceAllStringFunc(template, func(placeholder string) string { return valueOf(strings.Trim(placeholder, "{}")) })
	address, err := url.Parse(withScheme(text))
	if err != nil {
		return text
	}
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + ":" + strings.ToLower(strings.TrimSuffix(address.Hostname(), ".")) + ":" + port
}
