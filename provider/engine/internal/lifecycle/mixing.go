package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/auth"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// handwritten lists the hand-written code, as the description does.
func (c *Provider) handwritten() (names []string) {
	resources, dataSources, functions := overlay.HandwrittenNames(c.Decl)
	for _, name := range resources {
		names = append(names, string(description.ResourceKind)+" "+name)
	}
	for _, name := range dataSources {
		names = append(names, string(description.DataSourceKind)+" "+name)
	}
	for _, name := range functions {
		names = append(names, "function provider::"+c.Decl.Name+"::"+name)
	}
	slices.Sort(names)
	return names
}

// sharedArguments lists the paths that Connection.Arguments may have.
func (c *Provider) sharedArguments() (paths []string) {
	var visit func(parent *tree.Node, at tree.Place)
	visit = func(parent *tree.Node, at tree.Place) {
		for _, n := range parent.Children {
			switch here := at.Child(n.Name); {
			case n.Secret || string(here) == c.Decl.Endpoint.Argument:
			case n.Type == decl.Object:
				visit(n, here)
			case n.Type == decl.String:
				paths = append(paths, string(here))
			}
		}
	}
	visit(c.Arguments, "")
	return paths
}

// Connection lends the login to hand-written code. Where there is no endpoint yet, each request says why.
func (s *Session) Connection() overlay.Connection {
	lent := overlay.Connection{Client: s.api.HTTP.Lend(), Arguments: map[string]string{}}
	for _, path := range s.provider.sharedArguments() {
		if text := s.config.At(path).Text; text != "" {
			lent.Arguments[path] = text
		}
	}
	if s.unusable() != nil {
		return lent
	}
	endpoint := s.provider.Decl.Endpoint
	endpoint.Path = ""
	address, err := s.Endpoint(endpoint)
	if err != nil {
		lent.Client = (&transport.Client{Unusable: err}).Lend()
		return lent
	}
	lent.Endpoint = strings.TrimSuffix(address.String(), "/")
	return lent
}

// BorrowSession makes a session from the connection of a hand-written provider, with no login of its own.
func BorrowSession(provider *Provider, borrowed overlay.Connection) (s *Session, err error) {
	if _, err := provider.timeLimit("read", decl.Timeouts{}, tree.Value{}); err != nil {
		return nil, err
	}
	s = provider.offline()
	if s.block, err = provider.blockOf(borrowed); err != nil {
		return nil, err
	}
	s.config = provider.withEnvironment(s.block)
	settings, err := s.settings("terraform-provider-" + provider.Decl.Name + " tfsmith")
	if err != nil {
		return nil, err
	}
	// The borrowed client may sign whatever it sends, so other hosts are reached without it.
	settings.Identified = transport.Borrow(borrowed.Client, s.secrets)
	if settings.Base, err = transport.BaseTransport(provider.Process.Transport, ""); err != nil {
		return nil, err
	}
	s.api = &rest.Caller{HTTP: transport.NewClient(settings), Route: s.route}
	s.logins, err = auth.Configure(s.api.HTTP, nil, s)
	return s, err
}

// blockOf is the provider block that a connection stands for.
func (c *Provider) blockOf(connection overlay.Connection) (tree.Value, error) {
	if connection.Endpoint == "" || connection.Client == nil {
		return tree.Value{}, errors.New("the Connection is incomplete: give it both an Endpoint and a Client")
	}
	block, known := tree.ObjectOf(nil).With(c.Decl.Endpoint.Argument, tree.ScalarOf(connection.Endpoint)), c.sharedArguments()
	for _, path := range slices.Sorted(maps.Keys(connection.Arguments)) {
		if !slices.Contains(known, path) {
			return tree.Value{}, fmt.Errorf("the Connection has the argument %s, which the mapping lacks; use one of %s", path, strings.Join(known, ", "))
		}
		if text := connection.Arguments[path]; text != "" {
			block = block.With(path, tree.ScalarOf(text))
		}
	}
	return block, nil
}
