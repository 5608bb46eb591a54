package lifecycle

import (
	"errors"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Provider is a provider whose declarations have been checked and completed.
type Provider struct {
	Decl *overlay.Provider
	// ProviderBlock is the provider block, and arguments its root.
	ProviderBlock *Block
	Arguments     *tree.Node
	Resources     []*ResourceType
	DataSources   []*DataSourceType
	Actions       []*ActionType
	Ephemerals    []*EphemeralType

	Process Process

	// common has the names of the optional arguments that the engine has added, by their usual ones.
	common   map[string]string
	blocks   []*Block
	problems []error
	// handwritten is as in the description.
	handwritten []string
}

// Process is what a provider takes from the process that it runs in.
type Process struct {
	// Getenv reads a variable. Without it, they are the process's own.
	Getenv func(name string) string
	// Transport gives the dialer and the proxy. Without it, they are the usual ones.
	Transport *http.Transport
	// Verified is for tfsmith verify, and names the blocks that it tries. The provider then
	// serves only those, and puts a [description.Failure] into the diagnostics that have one.
	Verified []string
	// Hurried is for verify too, on a server whose reads do not lag. It shortens the waits of the whole process.
	Hurried bool
}

// Compile reports every fault in the declarations and the overlays.
func Compile(p *overlay.Provider) (*Provider, error) {
	c := &Provider{Decl: p, problems: slices.Clone(overlay.HooksOfProvider(p).Problems)}
	c.compileArguments()
	c.Resources = compileEach(p.Resources, c.compileResource)
	for _, t := range c.Resources {
		t.link()
	}
	c.DataSources = compileEach(p.DataSources, c.compileDataSource)
	c.Actions = compileEach(p.Actions, c.compileAction)
	c.Ephemerals = compileEach(p.EphemeralResources, c.compileEphemeral)
	c.compileHandwritten()
	return c, errors.Join(c.problems...)
}

func compileEach[D, T any](declared []D, compile func(D) T) (all []T) {
	all = slices.Grow(all, len(declared))
	for _, d := range declared {
		all = append(all, compile(d))
	}
	return all
}

func (c *Provider) resource(name string) *ResourceType {
	for _, t := range c.Resources {
		if t.Decl.Name == name {
			return t
		}
	}
	return nil
}
