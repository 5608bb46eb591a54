package lifecycle

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
)

var (
	ruleNames = [...]description.RuleKind{decl.ExactlyOneOf: description.ExactlyOneOf, decl.AtMostOneOf: description.AtMostOneOf,
		decl.AtLeastOneOf: description.AtLeastOneOf, decl.Ascending: description.Ascending, decl.Selects: description.Selects, decl.Needs: description.Needs}
	authNames = [...]string{decl.Bearer: "bearer", decl.APIKey: "api_key", decl.Basic: "basic", decl.ClientCredentials: "client_credentials", decl.TokenExchange: "token_exchange"}
)

// Describe is a Survey, which also shows each block to see.
func (c *Provider) Describe(see func(*Block, *ResourceType)) (*description.Provider, error) {
	p := c.Decl
	d := &description.Provider{Block: c.ProviderBlock.describe(), Address: p.Address, Handwritten: c.handwritten()}
	d.Endpoints = []description.Endpoint{{Argument: p.Endpoint.Argument, Env: c.variable(p.Endpoint.Argument), Default: p.Endpoint.Default, Path: p.Endpoint.Path}}
	for _, other := range p.Endpoints {
		e := description.Endpoint{Argument: other.Argument, Env: c.variable(other.Argument), Default: other.Default, Path: other.Path, Follows: other.Follows != ""}
		if !slices.Contains(d.Endpoints, e) { // several APIs may share one
			d.Endpoints = append(d.Endpoints, e)
		}
	}
	for _, env := range p.Env {
		if d.Env == nil {
			d.Env = map[string][]string{}
		}
		d.Env[env.Argument] = env.Variables
	}
	for _, auth := range p.Auth {
		login := description.Login{Kind: authNames[auth.Kind]}
		for _, credential := range auth.Credentials {
			login.Credentials = append(login.Credentials,
				description.Credential{Argument: credential.Argument, Env: c.variable(credential.Argument), Public: credential.Public, File: credential.File})
		}
		d.Logins = append(d.Logins, login)
		if at := auth.Login; at.Argument != "" {
			d.Endpoints = append(d.Endpoints, description.Endpoint{Argument: at.Argument, Env: c.variable(at.Argument), Default: at.Default, Login: true})
		}
	}
	return d, c.Survey(func(b *Block, t *ResourceType) {
		if see(b, t); t != nil {
			d.Resources = append(d.Resources, t.describe())
		} else if b.Kind != description.ListKind { // described with its resource
			d.Add(b.Kind, new(b.describe()))
		}
	})
}

func (t *ResourceType) describe() *description.Resource {
	r := t.Decl
	d := &description.Resource{
		Block:   t.Block.describe(),
		Version: r.Version, ImportID: t.importForm(), Singleton: r.Singleton, Updates: t.updates(), Deletes: t.deletes(), Run: r.Run != nil,
		Timeouts: description.Timeouts{
			Create: shortDuration(timeoutOf(r.Timeouts, "create")), Update: shortDuration(timeoutOf(r.Timeouts, "update")), Delete: shortDuration(timeoutOf(r.Timeouts, "delete")),
		},
	}
	d.IDTemplate, d.ImportTemplate, d.MovedFrom, d.FirstVersion = r.ID, r.ImportID, r.MovedFrom, r.FirstVersion
	d.ImportByName, d.Calls = t.namedForm(), describeCalls(r)
	for _, path := range r.Identity {
		d.Identity = append(d.Identity, description.Identity{Name: IdentityName(path), Attribute: path})
	}
	if t.ListBlock != nil {
		d.List = new(t.ListBlock.describe())
	}
	if r.Parent != nil {
		d.Parent, d.ParentAttributes = r.Parent.Resource, r.Parent.Attributes
	}
	for _, step := range r.Upgrades {
		if upgrade.IsByOverlay(step) {
			d.OverlayUpgrades = append(d.OverlayUpgrades, step.From)
		}
	}
	return d
}

func (b *Block) describe() description.Block {
	block := description.Block{Name: b.name, Description: b.Description, Deprecated: b.Deprecated, Attributes: describeNode(b.Root).Attributes}
	for _, rule := range b.rules {
		block.Rules = append(block.Rules, description.Rule{Kind: ruleNames[rule.Kind], Attributes: rule.Attributes, Cases: rule.Cases,
			When: compileEach(rule.When, describeCondition), Needs: compileEach(rule.Needs, describeCondition)})
	}
	return block
}

func describeCondition(c decl.Condition) description.Condition { return description.Condition(c) }

func describeNode(n *tree.Node) *description.Attribute {
	a := &description.Attribute{
		Name: n.Name, Type: description.Type(strings.ToLower(n.Type.String())), Mode: description.Mode(strings.ToLower(n.ShownMode().String())),
		Filled:      n.ShownComputed() && n.ShownMode() == decl.Optional,
		Description: n.Docs(), Deprecated: n.Deprecated, Sensitive: n.Hidden(), WriteOnly: n.IsWriteOnly(), Needed: n.Needed,
		Replaces: n.Replaces && n.Mode != decl.Computed, Wire: n.Wire, SentOnCreate: n.Send&decl.OnCreate != 0, SentOnUpdate: n.Updatable(),
		Unread: !n.Returned() && !n.Local || n.WriteOnly && n.Mode != decl.Computed, Local: n.Local, Default: n.Default, APIDefault: n.APIDefault, Format: n.Format,
		Limits: description.Limits(n.Limits), Variant: n.Variant != nil, Fallback: n.Fallback, Unset: n.Unset, Position: n.Position,
	}
	describeForm(n, a)
	if n.Reference != nil {
		a.Reference = n.Reference.Resource
	}
	for _, child := range n.Children {
		a.Attributes = append(a.Attributes, describeNode(child))
	}
	if n.Elem != nil {
		a.Element = describeNode(n.Elem)
		a.Element.Mode, a.Element.Description = "", ""
	}
	slices.SortStableFunc(a.Attributes, description.ByName)
	return a
}

func describeForm(n *tree.Node, a *description.Attribute) {
	a.Plain, a.ZeroIsUnset = n.Plain && n.Block != decl.NoBlock, n.ZeroIsUnset
	a.Block = n.Block != decl.NoBlock && n.Mode != decl.Computed
	if n.Wrapped() {
		a.Wrapper = description.List
	}
	if n.Wrapped() && n.Block == decl.SetBlock {
		a.Wrapper = description.Set
	}
}
