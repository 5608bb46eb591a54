package engine

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

var (
	typeNames = [...]description.Type{String: description.String, Integer: description.Integer, Number: description.Number,
		Bool: description.Bool, JSON: description.JSON, Object: description.Object, List: description.List, Set: description.Set, Map: description.Map}
	modeNames = [...]description.Mode{Computed: description.Computed, Optional: description.Optional, Required: description.Required}
	ruleNames = [...]description.RuleKind{ExactlyOneOf: description.ExactlyOneOf, AtMostOneOf: description.AtMostOneOf,
		Ascending: description.Ascending, Selects: description.Selects}
	authNames = [...]string{Bearer: "bearer", APIKey: "api_key", Basic: "basic", ClientCredentials: "client_credentials", TokenExchange: "token_exchange"}
)

func (c *compiled) describe() *description.Provider {
	p := c.decl
	d := &description.Provider{Block: describeBlock(p.Name, p.Description, "", c.arguments, nil), Address: p.Address}
	d.Endpoints = []description.Endpoint{{Argument: p.Endpoint.Argument, Env: c.variable(p.Endpoint.Argument), Default: p.Endpoint.Default}}
	for _, auth := range p.Auth {
		login := description.Login{Kind: authNames[auth.Kind]}
		for _, credential := range auth.Credentials {
			login.Credentials = append(login.Credentials,
				description.Credential{Argument: credential.Argument, Env: c.variable(credential.Argument), Public: credential.Public})
		}
		d.Logins = append(d.Logins, login)
		if at := auth.Login; at.Argument != "" {
			d.Endpoints = append(d.Endpoints, description.Endpoint{Argument: at.Argument, Env: c.variable(at.Argument), Default: at.Default, Login: true})
		}
	}
	for _, t := range c.resources {
		d.Resources = append(d.Resources, t.describe())
	}
	for _, t := range c.dataSources {
		d.DataSources = append(d.DataSources, new(describeBlock(t.decl.Name, t.decl.Description, t.decl.Deprecated, t.root, t.decl.Rules)))
	}
	for _, t := range c.actions {
		d.Actions = append(d.Actions, new(describeBlock(t.decl.Name, t.decl.Description, "", t.root, t.decl.Rules)))
	}
	return d
}

func (t *resourceType) describe() *description.Resource {
	r := t.decl
	d := &description.Resource{
		Block:   describeBlock(r.Name, r.Description, r.Deprecated, t.root, r.Rules),
		Version: r.Version, ImportID: t.importForm(), Singleton: r.Singleton, Updates: t.updates(), Deletes: t.deletes(), Run: r.Run != nil,
		Timeouts: description.Timeouts{
			Create: shortDuration(r.Timeouts.of("create")), Update: shortDuration(r.Timeouts.of("update")), Delete: shortDuration(r.Timeouts.of("delete")),
		},
	}
	for _, path := range r.Identity {
		d.Identity = append(d.Identity, description.Identity{Name: identityName(path), Attribute: path})
	}
	if t.listRoot != nil {
		d.List = new(describeBlock(r.Name, t.listDescription(), "", t.listRoot, nil))
	}
	if r.Parent != nil {
		d.Parent, d.ParentAttributes = r.Parent.Resource, r.Parent.Attributes
	}
	for _, upgrade := range r.Upgrades {
		if upgrade.convert != nil {
			d.OverlayUpgrades = append(d.OverlayUpgrades, upgrade.From)
		}
	}
	return d
}

func describeBlock(name, text, deprecated string, root *node, rules []Rule) description.Block {
	block := description.Block{Name: name, Description: text, Deprecated: deprecated, Attributes: describeNode(root).Attributes}
	for _, rule := range rules {
		block.Rules = append(block.Rules, description.Rule{Kind: ruleNames[rule.Kind], Attributes: rule.Attributes, Cases: rule.Cases})
	}
	return block
}

func describeNode(n *node) *description.Attribute {
	a := &description.Attribute{
		Name: n.Name, Type: typeNames[n.Type], Mode: modeNames[n.Mode], Filled: n.computed && n.Mode == Optional,
		Description: n.docs(), Deprecated: n.Deprecated, Sensitive: n.hidden(), WriteOnly: n.writeOnly, Needed: n.needed, Block: n.block,
		Replaces: n.replaces && n.Mode != Computed, Wire: n.Wire, SentOnCreate: n.Send&OnCreate != 0, SentOnUpdate: n.updatable(),
		Unread: !n.returned() && !n.local || n.WriteOnly && n.Mode != Computed, Local: n.local, Default: n.Default, APIDefault: n.APIDefault, Format: n.Format,
		Limits: description.Limits(n.Limits), Variant: n.Variant != nil,
	}
	if n.Reference != nil {
		a.Reference = n.Reference.Resource
	}
	for _, child := range n.children {
		a.Attributes = append(a.Attributes, describeNode(child))
	}
	if n.element != nil {
		a.Element = describeNode(n.element)
		a.Element.Mode, a.Element.Description = "", ""
	}
	slices.SortStableFunc(a.Attributes, description.ByName)
	return a
}
