package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// compiled is a provider whose declarations have been checked and completed.
type compiled struct {
	decl        *Provider
	arguments   *node
	resources   []*resourceType
	dataSources []*dataSourceType
	actions     []*actionType

	problems []error
}

type dataSourceType struct {
	decl *DataSource
	root *node
}

type actionType struct {
	decl     *Action
	root     *node
	resource *resourceType
}

// Check reports every fault in the declarations and the overlays.
func (p *Provider) Check() error {
	_, err := compile(p)
	return err
}

func compile(p *Provider) (*compiled, error) {
	c := &compiled{decl: p, problems: slices.Clone(p.additions.problems)}
	c.compileArguments()
	for _, r := range p.Resources {
		c.resources = append(c.resources, c.compileResource(r))
	}
	for _, t := range c.resources {
		t.link()
	}
	for _, d := range p.DataSources {
		root := newRoot(d.Attributes, true)
		root.each(func(n *node) { n.computed = n.computed || n.defaultValue.known() })
		root.children = append(root.children, c.timeoutsNode(Timeouts{}, "read"))
		c.checkBlock("data source "+d.Name, root, d.Rules, d.Read)
		c.dataSources = append(c.dataSources, &dataSourceType{d, root})
	}
	for _, a := range p.Actions {
		action := &actionType{a, argumentsRoot(a.Attributes), c.resource(a.Resource)}
		if a.Resource != "" && action.resource == nil {
			c.fail("action "+a.Name, "there is no resource %s", a.Resource)
		}
		// Terraform lets no argument of an action be marked as sensitive.
		action.root.each(func(n *node) { n.Sensitive = false })
		c.checkBlock("action "+a.Name, action.root, a.Rules, a.Call)
		c.actions = append(c.actions, action)
	}
	return c, errors.Join(c.problems...)
}

func (c *compiled) fail(owner, format string, arguments ...any) {
	c.problems = append(c.problems, fmt.Errorf("%s: %s", owner, fmt.Sprintf(format, arguments...)))
}

func (c *compiled) resource(name string) *resourceType {
	for _, t := range c.resources {
		if t.decl.Name == name {
			return t
		}
	}
	return nil
}

// argumentsRoot is for a block that has no state, and so nothing computed or secret from Terraform.
func argumentsRoot(attributes []Attribute) *node {
	root := newRoot(attributes, false)
	root.each(func(n *node) {
		n.children = slices.DeleteFunc(n.children, func(child *node) bool { return child.Mode == Computed })
		n.Replace = false
	})
	return root
}

func localNode(a Attribute) *node {
	n := newNode(a, nil, true)
	n.each(func(below *node) { below.local = true })
	return n
}

func (c *compiled) compileArguments() {
	p := c.decl
	c.arguments = argumentsRoot(nil)
	add := func(path, description string, sensitive bool) {
		parent, name := c.arguments, path
		if group, member, nested := strings.Cut(path, "."); nested {
			if parent.child(group) == nil {
				parent.children = append(parent.children, localNode(Attribute{Name: group, Type: Object, Mode: Optional,
					Description: "Addresses of the services. Other keys are accepted and ignored."}))
			}
			parent, name = parent.child(group), member
		}
		if parent.child(name) == nil {
			description += fmt.Sprintf(" Falls back to `%s`.", c.variable(path))
			parent.children = append(parent.children, localNode(Attribute{Name: name, Mode: Optional, Sensitive: sensitive, Description: description}))
		}
	}
	endpoint := func(e Endpoint, description string) {
		if e.Default != "" {
			description += " Defaults to " + code(e.Default) + "."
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
	add(caArgument, "Further certificate authorities to trust, as PEM text or the path of a PEM file.", false)
	for _, n := range argumentsRoot(p.Arguments).children {
		if c.arguments.child(n.Name) == nil {
			c.arguments.children = append(c.arguments.children, n)
		}
	}
	c.arguments.each(func(n *node) { n.computed = false })
	c.checkBlock("provider", c.arguments, nil)
}

func credentialDocs(auth Auth, credential Credential) string {
	switch auth.Kind {
	case Bearer:
		return "The bearer token."
	case APIKey:
		return "The API key."
	}
	part := "secret"
	if credential.Public {
		part = "public"
	}
	return "The " + part + " part of the credentials for " +
		map[AuthKind]string{Basic: "basic authentication.", ClientCredentials: "OAuth2.", TokenExchange: "logging in."}[auth.Kind]
}

var validName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// checkBlock finds bad names, and paths that lead nowhere.
func (c *compiled) checkBlock(owner string, root *node, rules []Rule, operations ...*Operation) {
	root.each(func(n *node) {
		for _, child := range n.children {
			if !validName.MatchString(child.Name) {
				c.fail(owner, "%q is not a valid attribute name", child.Name)
			} else if n.child(child.Name) != child {
				c.fail(owner, "two attributes are named %s; rename one in the mapping or the overlay", child.Name)
			}
		}
	})
	for _, rule := range rules {
		c.checkPaths(owner, root, rule.Attributes...)
		for _, path := range rule.Cases {
			c.checkPaths(owner, root, path)
		}
	}
	for _, operation := range operations {
		if operation == nil {
			continue
		}
		for _, param := range operation.Params {
			c.checkPaths(owner, root, param.Attribute)
		}
	}
}

func (c *compiled) checkPaths(owner string, root *node, paths ...string) {
	for _, path := range paths {
		if path != "" && root.find(path) == nil {
			c.fail(owner, "there is no attribute %s; update the overlay or the mapping that names it", path)
		}
	}
}
