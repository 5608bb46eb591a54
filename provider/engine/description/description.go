// Package description is what a compiled provider says about itself when run
// with -describe: its final schema, overlays included. The engine writes it as
// JSON, and the generator reads it for docs, snapshots and tests. It imports
// nothing of the plugin framework.
package description

import (
	"encoding/json"
	"slices"
	"strings"
)

// Provider describes a whole provider. Its Block is the provider block.
type Provider struct {
	Block
	Address string `json:"address"`
	// Endpoints lists every base URL that the provider may call, the API's first.
	Endpoints []Endpoint `json:"endpoints,omitempty"`
	// Env has the environment variables of the arguments that do not have the usual one.
	Env map[string][]string `json:"env,omitempty"`
	// Logins lists the ways to log in, in the order in which they are tried.
	Logins      []Login     `json:"logins,omitempty"`
	Resources   []*Resource `json:"resources,omitempty"`
	DataSources []*Block    `json:"data_sources,omitempty"`
	Actions     []*Block    `json:"actions,omitempty"`

	EphemeralResources []*Block `json:"ephemeral_resources,omitempty"`
	// Handwritten names the code that an overlay includes, as in "resource acme_shelf" and "function provider::acme::slug".
	Handwritten []string `json:"handwritten,omitempty"`
}

// TypeName is a resource's, data source's or action's name as users write it.
func (p *Provider) TypeName(b *Block) string { return p.Name + "_" + b.Name }

// Resource finds a resource by its name without the provider's prefix.
func (p *Provider) Resource(name string) *Resource {
	for _, r := range p.Resources {
		if r.Name == name {
			return r
		}
	}
	return nil
}

// IsFallback reports whether some block takes a plain value from the provider's argument.
func (p *Provider) IsFallback(argument string) bool {
	var blocks []*Block
	for _, kind := range Kinds() {
		blocks = append(blocks, p.Blocks(kind)...)
	}
	return slices.ContainsFunc(blocks, func(b *Block) bool {
		return slices.ContainsFunc(b.Attributes, func(a *Attribute) bool { return a.Fallback == argument && a.Element == nil })
	})
}

// Endpoint is an argument of the provider block that holds a base URL.
type Endpoint struct {
	// Argument is an attribute path, and Env the variable that it falls back to.
	Argument string `json:"argument"`
	Env      string `json:"env"`
	Default  string `json:"default,omitempty"`
	// Path is appended to the URL.
	Path string `json:"path,omitempty"`
	// Follows marks one whose calls go to another endpoint, if only that is set.
	Follows bool `json:"follows,omitempty"`
	// Login marks where tokens come from, as opposed to the API itself.
	Login bool `json:"login,omitempty"`
}

// Login is one way to log in.
type Login struct {
	// Kind is the mapping's name for it, such as "bearer".
	Kind        string       `json:"kind"`
	Credentials []Credential `json:"credentials"`
}

// Credential is an argument of the provider block that a Login needs.
type Credential struct {
	Argument string `json:"argument"`
	Env      string `json:"env"`
	// Public marks a value that is no secret, such as a user name.
	Public bool `json:"public,omitempty"`
	// File marks the path of a file that holds the value.
	File bool `json:"file,omitempty"`
}

// Block is anything that users configure.
type Block struct {
	// Name lacks the provider's prefix.
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Deprecated  string `json:"deprecated,omitempty"`
	// Subcategory, and the Example of a request body, come from the generator,
	// not from the provider.
	Subcategory string          `json:"subcategory,omitempty"`
	Example     json.RawMessage `json:"-"`
	Rules       []Rule          `json:"rules,omitempty"`
	Attributes  Attributes      `json:"attributes,omitempty"`
}

// Resource describes a managed resource.
type Resource struct {
	Block
	// Version is the schema version.
	Version  int64      `json:"version"`
	Identity []Identity `json:"identity,omitempty"`
	// ImportID is the form of the import id, such as "SHELF_ID/ID": the values
	// of Identity joined by slashes. Without Identity, it is the id itself.
	ImportID string `json:"import_id,omitempty"`
	// IDTemplate builds the attribute id, and ImportTemplate the import id, if that is not the usual one. Both have attribute paths in braces.
	IDTemplate     string `json:"id_template,omitempty"`
	ImportTemplate string `json:"import_template,omitempty"`
	// MovedFrom lists the types whose state a moved block can bring here.
	MovedFrom []string `json:"moved_from,omitempty"`
	// FirstVersion is the earliest schema version whose state opens without an overlay.
	FirstVersion int64 `json:"first_version,omitempty"`
	// ImportByName is the form of an import id that names the object, such as "name=NAME", if there is one.
	ImportByName string `json:"import_by_name,omitempty"`
	// Calls lists those of the steps that have several, or that depend on a condition.
	Calls []Call `json:"calls,omitempty"`
	// List holds the arguments of the list resource, if there is one.
	List *Block `json:"list,omitempty"`
	// Parent names the resource that objects live in, and ParentAttributes are
	// the attribute paths that hold its Identity.
	Parent           string   `json:"parent,omitempty"`
	ParentAttributes []string `json:"parent_attributes,omitempty"`
	Singleton        bool     `json:"singleton,omitempty"`
	// Updates and Deletes say whether the API has the operation.
	Updates bool `json:"updates,omitempty"`
	Deletes bool `json:"deletes,omitempty"`
	// Run marks an object that runs once, and stays in state after its end.
	Run      bool     `json:"run,omitempty"`
	Timeouts Timeouts `json:"timeouts"`
	// OverlayUpgrades lists the versions that an overlay has a function to leave.
	OverlayUpgrades []int64 `json:"overlay_upgrades,omitempty"`
}

// Call is one of the calls of a step.
type Call struct {
	// Step is "create", "read", "update" or "delete", and Route a method and a path.
	Step  string `json:"step"`
	Route string `json:"route"`
	// When says in Markdown when the call is made. It is empty for one that always is.
	When string `json:"when,omitempty"`
}

// Identity is one of the values that address an object.
type Identity struct {
	// Name is its name in an import block, and Attribute its attribute path.
	Name      string `json:"name"`
	Attribute string `json:"attribute"`
}

// Timeouts are default time limits, as Go durations.
type Timeouts struct {
	Create string `json:"create"`
	Update string `json:"update"`
	Delete string `json:"delete"`
}

// Rule is a constraint between attributes.
type Rule struct {
	Kind RuleKind `json:"kind"`
	// Attributes are attribute paths, through objects only.
	Attributes []string `json:"attributes"`
	// Cases maps each value of a Selects rule's attribute to the path it requires.
	Cases map[string]string `json:"cases,omitempty"`
	// Where all of When hold, all of Needs must.
	When  []Condition `json:"when,omitempty"`
	Needs []Condition `json:"needs,omitempty"`
}

// Condition holds for an attribute that is set: to one of Values, if there are any.
type Condition struct {
	Attribute string   `json:"attribute"`
	Values    []string `json:"values,omitempty"`
}

// RuleKind is a kind of Rule.
type RuleKind string

// The kinds of Rule.
const (
	ExactlyOneOf RuleKind = "exactly_one_of"
	AtMostOneOf  RuleKind = "at_most_one_of"
	AtLeastOneOf RuleKind = "at_least_one_of"
	Ascending    RuleKind = "ascending"
	Selects      RuleKind = "selects"
	Needs        RuleKind = "needs"
)

// Attributes are the members of a block or of an object.
type Attributes []*Attribute

// Find follows an attribute path, through objects and through collections of
// them. It returns nil if there is no such attribute.
func (attributes Attributes) Find(path string) *Attribute {
	name, rest, deeper := strings.Cut(path, ".")
	for _, a := range attributes {
		if a.Name != name {
			continue
		}
		if deeper {
			return a.Innermost().Attributes.Find(rest)
		}
		return a
	}
	return nil
}
