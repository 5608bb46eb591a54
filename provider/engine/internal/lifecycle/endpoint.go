package lifecycle

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// route gives the client for one call.
func (s *Session) route(operation *decl.Operation, values tree.Value) (*transport.Client, error) {
	e, found := s.provider.endpoint(func(e decl.Endpoint) bool { return e.Name == operation.Endpoint })
	if !found {
		return nil, fmt.Errorf("the provider has no endpoint %s; correct the overlay that names it", operation.Endpoint)
	}
	own := map[string]string{}
	for _, param := range operation.Params {
		if v := values.At(param.Attribute); param.In == decl.InServer && !v.Null() {
			own[param.Name] = v.Text
		}
	}
	server, err := s.resolve(e, own)
	if err != nil {
		return nil, err
	}
	settings := s.api.HTTP.Settings
	settings.Server = server.JoinPath("/")
	if _, follows := s.leaderOf(e); operation.Anonymous && !follows && s.config.At(e.Argument).Text == "" {
		settings.UserHeaders, settings.Identified = nil, nil
		return transport.NewClient(settings), nil
	}
	client := transport.NewClient(settings)
	client.Login, client.MissingCredentials = s.logins.For(operation.Security)
	return client, nil
}

func (c *Provider) endpoint(wanted func(decl.Endpoint) bool) (decl.Endpoint, bool) {
	for _, e := range slices.Concat([]decl.Endpoint{c.Decl.Endpoint}, c.Decl.Endpoints) {
		if wanted(e) {
			return e, true
		}
	}
	return decl.Endpoint{}, false
}

func (s *Session) Server() (*url.URL, error) {
	server, err := s.Endpoint(s.provider.Decl.Endpoint)
	if err != nil {
		return nil, err
	}
	return server.JoinPath("/"), nil
}

func (s *Session) Endpoint(e decl.Endpoint) (*url.URL, error) { return s.resolve(e, nil) }

// resolve makes an endpoint's URL. own has the values that one object gives its placeholders.
func (s *Session) resolve(e decl.Endpoint, own map[string]string) (*url.URL, error) {
	template := strings.TrimSpace(cmp.Or(s.config.At(e.Argument).Text, e.Default))
	leader, follows := s.leaderOf(e)
	var address *url.URL
	var err error
	if follows {
		address, err = s.resolve(leader, own)
		if err == nil && strings.HasPrefix(template, "/") {
			address.RawPath = ""
			address.Path, err = s.fill(template, own)
		}
	} else if err = s.checkDefault(e); err == nil {
		address, err = s.parse(e, template, own)
	}
	if err != nil || e.Path == "" {
		return address, err
	}
	return address.JoinPath("/", e.Path), nil
}

// leaderOf gives the endpoint to which the calls of e go, if they go to another.
func (s *Session) leaderOf(e decl.Endpoint) (decl.Endpoint, bool) {
	if e.Follows == "" || e.Follows == e.Argument || s.config.At(e.Argument).Text != "" {
		return e, false
	}
	leader, found := s.provider.endpoint(func(other decl.Endpoint) bool { return other.Argument == e.Follows })
	given := strings.TrimSuffix(s.config.At(leader.Argument).Text, "/")
	_, leaderFollows := s.leaderOf(leader)
	moved := given != "" && given != leader.Default || leaderFollows
	return leader, found && (moved || e.Default == "" || strings.HasPrefix(e.Default, "/"))
}

func (s *Session) parse(e decl.Endpoint, template string, own map[string]string) (*url.URL, error) {
	remedy := fmt.Sprintf("set %s to a URL such as https://api.example.com", s.Mention(e.Argument))
	if template == "" {
		return nil, errors.New("the API has no default address: " + remedy)
	}
	text, err := s.fill(template, own)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(withScheme(text))
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http" || address.User != nil {
		return nil, errors.New("the endpoint is not an HTTP address without a password: " + remedy)
	}
	return address, nil
}

func withScheme(address string) string {
	if strings.Contains(address, "://") {
		return address
	}
	return "https://" + address
}

var (
	serverPlaceholder = regexp.MustCompile(`\{[a-z_][a-z0-9_]*\}`)
	// An object's value is one label of a host's name. The provider block, which can set the whole endpoint, may give several.
	oneLabel = regexp.MustCompile(`^[\w-]+$`)
	labels   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)
)

// unfilledError is a placeholder without a value.
type unfilledError struct{ error }

// failsOnlyCalls reports a fault of one endpoint, which leaves the provider usable for the others.
func failsOnlyCalls(err error) bool {
	return errors.As(err, new(unfilledError)) || errors.As(err, new(movedError))
}

func (s *Session) fill(template string, own map[string]string) (string, error) {
	var failure error
	text := serverPlaceholder.ReplaceAllStringFunc(template, func(placeholder string) string {
		value, err := s.placeholderValue(strings.Trim(placeholder, "{}"), own)
		failure = cmp.Or(failure, err)
		return value
	})
	return text, failure
}

// placeholderValue refuses a value that could lead to a host, or a path, outside the template.
func (s *Session) placeholderValue(name string, own map[string]string) (string, error) {
	argument := s.provider.Arguments.Child(name)
	if argument == nil || argument.Secret {
		return "", fmt.Errorf("the endpoint has {%s}, and the provider has no such argument that is public; write the value in its place", name)
	}
	value, isOwn := own[name]
	if !isOwn {
		value = s.config.At(name).Text
	}
	byAuthor := value == argument.DefaultValue.Text || slices.Contains(argument.Limits.OneOf, value)
	switch {
	case value == "" && !isOwn && !argument.DefaultValue.Known():
		return "", unfilledError{fmt.Errorf("the API's address depends on %s; set %s in the provider block", name, s.Mention(name))}
	case byAuthor && (value != "" || !isOwn), oneLabel.MatchString(value), labels.MatchString(value) && value == s.config.At(name).Text:
		return value, nil
	}
	return "", fmt.Errorf("%s is %q, which cannot be part of the API's address; use only letters, digits, hyphens and underscores, or set the whole endpoint", name, value)
}
