package lifecycle

import (
	"cmp"
	"slices"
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
			description += c.variableDocs(path)
			parent.Children = append(parent.Children, tree.LocalNode(decl.Attribute{Name: name, Mode: decl.Optional, Sensitive: sensitive, Description: description}))
		}
	}
	endpoint := func(e decl.Endpoint, description string) {
		if e.Default != "" {
			description += " Defaults to " + tree.Code(e.Default) + "."
		}
		if e.Path != "" {
			description += " The provider appends " + tree.Code(e.Path) + "."
		}
		add(e.Argument, description, false)
	}
	p.Endpoint.Argument = cmp.Or(p.Endpoint.Argument, "endpoint")
	endpoint(p.Endpoint, "The base URL of the API. If it has no scheme, HTTPS is used.")
	for _, other := range p.Endpoints {
		endpoint(other, otherEndpointDocs(other))
	}
	for _, auth := range p.Auth {
		for _, credential := range auth.Credentials {
			add(credential.Argument, credentialDocs(auth, credential), !credential.Public)
		}
		if auth.Login.Argument != "" {
			endpoint(auth.Login, "The URL at which the provider logs in.")
		}
	}
	add(c.named(CAArgument), "Additional certificate authorities to trust, as PEM text or the path of a PEM file.", false)
	for _, n := range tree.ArgumentsRoot(p.Arguments).Children {
		if c.Arguments.Child(n.Name) == nil {
			if c.namesVariables(n.Name) {
				n.Description = tree.AsSentence(n.Description) + c.variableDocs(n.Name)
			}
			c.Arguments.Children = append(c.Arguments.Children, n)
		}
	}
	c.addCommonArguments()
	c.Arguments.Each(func(n *tree.Node) { n.Computed = false })
	c.ProviderBlock = c.newBlock(providerKind, BlockHeader{name: p.Name, Description: p.Description}, c.Arguments, nil)
	c.ProviderBlock.check()
}

func credentialDocs(auth decl.Auth, credential decl.Credential) string {
	if credential.File {
		return "The path of a file that holds a token. It is read again on each renewal."
	}
	switch auth.Kind {
	case decl.Bearer:
		return "The bearer token."
	case decl.APIKey:
		return "The API key."
	}
	public, secret := "The name or id with which the provider logs in.", "The secret with which the provider logs in."
	switch auth.Kind {
	case decl.Basic:
		public, secret = "The user name for basic authentication.", "The password for basic authentication."
	case decl.ClientCredentials:
		public, secret = "The OAuth2 client id.", "The OAuth2 client secret."
	}
	if credential.Public {
		return public
	}
	return secret
}

// The usual names of the arguments that every provider has.
const (
	CAArgument          = "ca_certificate"
	certificateArgument = "client_certificate"
	keyArgument         = "client_key"
	headersArgument     = "headers"
	insecureArgument    = "insecure"
)

// addCommonArguments leaves out each group of which the mapping or an overlay has taken a name or a variable.
func (c *Provider) addCommonArguments() {
	c.common = map[string]string{}
	for _, group := range [][]decl.Attribute{{
		{Name: certificateArgument, Description: "A client certificate for mutual TLS, as PEM text or the path of a PEM file."},
		{Name: keyArgument, Sensitive: true, Description: "The private key of the client certificate, as PEM text or the path of a PEM file."},
	}, {
		{Name: headersArgument, Type: decl.Map, Element: &decl.Attribute{}, Sensitive: true, Description: "Additional headers to send with every request to the API."},
	}, {
		{Name: insecureArgument, Type: decl.Bool, Description: "Accepts any TLS certificate from the API, so that whoever is on the way can read and change requests. Defaults to `false`."},
	}} {
		if slices.ContainsFunc(group, func(a decl.Attribute) bool { return c.isTaken(c.named(a.Name)) }) {
			continue
		}
		for _, a := range group {
			c.common[a.Name] = c.named(a.Name)
			a.Name, a.Mode = c.named(a.Name), decl.Optional
			if a.Type.Scalar() {
				a.Description += c.variableDocs(a.Name)
			}
			c.Arguments.Children = append(c.Arguments.Children, tree.LocalNode(a))
		}
	}
}

// isTaken also looks into objects, whose members have the same variables as arguments of their names.
func (c *Provider) isTaken(name string) bool {
	return c.Arguments.Has(func(n *tree.Node) bool { return n.Name == name })
}

func otherEndpointDocs(e decl.Endpoint) string {
	description := "The base URL of the API " + tree.Code(e.Name) + "."
	if e.Follows != "" {
		description += " Where only " + tree.Code(e.Follows) + " is set, its calls go there."
	}
	return description
}

// named is what the mapping calls one of the arguments that every provider has.
func (c *Provider) named(usual string) string { return cmp.Or(c.Decl.Names[usual], usual) }
