package lifecycle

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (c *Provider) compileArguments() {
	p := c.Decl
	c.Arguments = tree.ArgumentsRoot(nil)
	add := func(path, description string, sensitive bool) {
		parent, name := c.Arguments, path
		if group, member, nested := strings.Cut(path, "."); nested {
			if parent.Child(group) == nil {
				parent.Children = append(parent.Children, tree.LocalNode(decl.Attribute{Name: group, Type: decl.Object, Mode: decl.Optional,
					Description: "Addresses of the services. Other keys are accepted and ignored."}))
			}
			parent, name = parent.Child(group), member
		}
		if parent.Child(name) == nil {
			description += fmt.Sprintf(" Falls back to `%s`.", c.variable(path))
			parent.Children = append(parent.Children, tree.LocalNode(decl.Attribute{Name: name, Mode: decl.Optional, Sensitive: sensitive, Description: description}))
		}
	}
	endpoint := func(e decl.Endpoint, description string) {
		if e.Default != "" {
			description += " Defaults to " + tree.Code(e.Default) + "."
		}
		add(e.Argument, description, false)
	}
	p.Endpoint.Argument = cmp.Or(p.Endpoint.Argument, "endpoint")
	endpoint(p.Endpoint, "The base URL of the API. Without a scheme it is HTTPS.")
	for _, auth := range p.Auth {
		for _, credential := range auth.Credentials {
			add(credential.Argument, credentialDocs(auth, credential), !credential.Public)
		}
		if auth.Login.Argument != "" {
			endpoint(auth.Login, "Where to log in.")
		}
	}
	add(CAArgument, "Further certificate authorities to trust, as PEM text or the path of a PEM file.", false)
	for _, n := range tree.ArgumentsRoot(p.Arguments).Children {
		if c.Arguments.Child(n.Name) == nil {
			c.Arguments.Children = append(c.Arguments.Children, n)
		}
	}
	c.Arguments.Each(func(n *tree.Node) { n.Computed = false })
	c.ProviderBlock = c.newBlock(providerKind, BlockHeader{name: p.Name, Description: p.Description}, c.Arguments, nil)
	c.ProviderBlock.check()
}

func credentialDocs(auth decl.Auth, credential decl.Credential) string {
	switch auth.Kind {
	case decl.Bearer:
		return "The bearer token."
	case decl.APIKey:
		return "The API key."
	}
	part := "secret"
	if credential.Public {
		part = "public"
	}
	return "The " + part + " part of the credentials for " +
		map[decl.AuthKind]string{decl.Basic: "basic authentication.", decl.ClientCredentials: "OAuth2.", decl.TokenExchange: "logging in."}[auth.Kind]
}

const CAArgument = "ca_certificate"

// variable is the environment variable that an argument falls back to.
func (c *Provider) variable(argument string) string {
	return strings.ToUpper(c.Decl.Name + "_" + argument[strings.LastIndex(argument, ".")+1:])
}

// withEnvironment fills the string arguments that the provider block leaves unset.
func (c *Provider) withEnvironment(config tree.Value) tree.Value {
	var fill func(parent *tree.Node, at tree.Place)
	fill = func(parent *tree.Node, at tree.Place) {
		for _, n := range parent.Children {
			path := string(at.Child(n.Name))
			given := config.At(path)
			switch text := os.Getenv(c.variable(path)); {
			case n.Type == decl.Object && at == "":
				fill(n, tree.Place(n.Name))
			case n.Type == decl.String && text != "" && !given.Unknown() && given.Text == "":
				config = config.With(path, tree.ScalarOf(text))
			case given.Null() && n.DefaultValue.Known():
				config = config.With(path, n.DefaultValue)
			}
		}
	}
	fill(c.Arguments, "")
	return config
}
