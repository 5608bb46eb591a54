package lifecycle

import (
	"errors"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Provider is a provider that is ready to run. Each type is compiled when it is first needed, since most runs use few.
type Provider struct {
	Decl *overlay.Provider
	// ProviderBlock is the provider block, and arguments its root.
	ProviderBlock *Block
	Arguments     *tree.Node
	Resources     Types[ResourceType]
	DataSources   Types[DataSourceType]
	Actions       Types[ActionType]
	Ephemerals    Types[EphemeralType]

	Process Process

	// common has the names of the optional arguments that the engine has added, by their usual ones.
	common map[string]string
}

// Process is what a provider takes from the process that it runs in.
type Process struct {
	// Getenv reads a variable. Without it, they are the process's own.
	Getenv func(name string) string
	// Transport gives the dialer and the proxy. Without it, they are the usual ones.
	Transport *http.Transport
	// Quiet says that nobody reads the log.
	Quiet bool
	// Verified is for tfsmith verify, and names the blocks that it tries. The provider then
	// serves only those, and puts a [description.Failure] into the diagnostics that have one.
	Verified []string
	// Hurried is for verify too, on a server whose reads do not lag. It shortens the waits of the whole process.
	Hurried bool
}

// Prepare compiles only the provider block.
func Prepare(p *overlay.Provider) *Provider {
	c := &Provider{Decl: p}
	c.compileArguments()
	c.Resources = typesOf(p, p.Resources, func(r *overlay.Resource) string { return r.Name }, c.compileResource)
	c.DataSources = typesOf(p, p.DataSources, func(d *overlay.DataSource) string { return d.Name }, c.compileDataSource)
	c.Actions = typesOf(p, p.Actions, func(a *overlay.Action) string { return a.Name }, c.compileAction)
	c.Ephemerals = typesOf(p, p.EphemeralResources, func(e *overlay.EphemeralResource) string { return e.Name }, c.compileEphemeral)
	return c
}

// Survey compiles every type, shows its blocks to see, and reports every fault in the declarations and the overlays.
// t is the resource whose own block it is, or nil. Both are given up afterwards, so see must keep no node.
func (c *Provider) Survey(see func(b *Block, t *ResourceType)) error {
	problems := slices.Concat(overlay.HooksOfProvider(c.Decl).Problems, c.ProviderBlock.problems)
	handwritten, seen := c.handwritten(), map[string]bool{}
	show := func(b *Block, t *ResourceType) {
		key := string(b.Kind) + " " + b.TypeName()
		if slices.Contains(handwritten, key) {
			b.fail("hand-written code has the name %s too; remove it from Include or from the mapping", b.TypeName())
		} else if seen[key] {
			b.fail("it is declared twice; rename one in the overlay")
		}
		if problems, seen[key] = append(problems, b.problems...), true; problems == nil {
			see(b, t)
		}
		b.Root.Release()
	}
	for _, compile := range c.Resources.fresh {
		t := compile()
		t.checkLinks()
		if show(t.Block, t); t.ListBlock != nil {
			show(t.ListBlock, nil)
		}
	}
	for _, compile := range c.DataSources.fresh {
		show(compile().Block, nil)
	}
	for _, compile := range c.Actions.fresh {
		show(compile().Block, nil)
	}
	for _, compile := range c.Ephemerals.fresh {
		show(compile().Block, nil)
	}
	return errors.Join(problems...)
}

func compileEach[D, T any](declared []D, compile func(D) T) (all []T) {
	all = slices.Grow(all, len(declared))
	for _, d := range declared {
		all = append(all, compile(d))
	}
	return all
}

func (c *Provider) resource(name string) *ResourceType {
	return c.Resources.Find(c.Decl.Name + "_" + name)
}

// pickersOf lists the resources whose objects are picked from the answer of a read.
func (c *Provider) pickersOf(read *decl.Operation) (pickers []*ResourceType) {
	for _, r := range c.Decl.Resources {
		if read != nil && r.Read != nil && r.Read.Match != nil && r.Read.Path == read.Path {
			pickers = append(pickers, c.resource(r.Name))
		}
	}
	return pickers
}
