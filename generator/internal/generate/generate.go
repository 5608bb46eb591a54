package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/registry"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Generator makes the files of one provider. It writes none.
type Generator struct {
	*Inputs
	Layout project.Layout
	// Snapshot is nil for a provider that has never been generated in full.
	Snapshot *snapshot.Snapshot
	// Engine is the engine's source.
	Engine   fs.FS
	Cache    cache.Cache
	Progress func(step string)
	// described is what Prepare gave.
	described *description.Provider
}

// Open finds the place and the snapshot of the provider whose mapping is at mappingPath.
// That needs no Inputs, so they can be loaded meanwhile.
func Open(mappingPath string) (*Generator, error) {
	layout, err := project.Find(mappingPath)
	if err != nil {
		return nil, err
	}
	g := &Generator{Layout: layout}
	g.Snapshot, err = snapshot.Read(layout.Path(layout.Spec))
	return g, err
}

// CurrentCode is the code with the upgrades that the snapshot has so far.
func (g *Generator) CurrentCode(ctx context.Context) (project.Files, error) {
	g.declareUpgrades(g.Snapshot)
	return Interruptibly(ctx, g.buildableCode)
}

func (g *Generator) buildableCode() (project.Files, error) {
	code, err := g.code()
	if err != nil || !g.Layout.CopiesEngine {
		return code, err
	}
	missing, err := g.missingRequirements(code)
	if missing != nil {
		err = fmt.Errorf("%s lacks modules that the generated code needs; use tfsmith upgrade, or run: go get %s", g.Layout.Path("go.mod"), strings.Join(missing, " "))
	}
	return code, err
}

// Comparison is the provider that the inputs would give, beside its snapshot.
type Comparison struct {
	*diff.Report
	// code gives the code with the upgrades that the snapshot has so far.
	code func() (project.Files, error)
	// next is the snapshot to come, as yet without upgrades.
	next *snapshot.Snapshot
}

// Compare describes the provider, and compares it with the snapshot.
func (g *Generator) Compare(ctx context.Context) (*Comparison, error) {
	g.declareUpgrades(g.Snapshot)
	code := sync.OnceValues(func() (project.Files, error) { return Interruptibly(ctx, g.buildableCode) })
	wiring := Start(ctx, func() (map[string]string, error) { return g.wiring(), nil })
	var described *description.Provider
	if err := inScratch(func(scratch string) (err error) { described, err = g.describe(ctx, code, scratch); return err }); err != nil {
		return nil, errors.Join(err, g.takenOut())
	}
	if err := g.checkVersions(described); err != nil {
		return nil, err
	}
	digests, err := wiring()
	if err != nil {
		return nil, err
	}
	next := &snapshot.Snapshot{Provider: described, Upgrades: map[string][]snapshot.Upgrade{}, Uses: g.uses(g.Mapping.Calls()), TaskStates: diff.StatesOf(g.tasks()),
		Logins: g.logins(), SpecFiles: g.files.digests(), Unedited: g.uneditedDigests(), Mapping: recordOf(g.MappingPath, g.Text),
		Wiring: digests, Warned: g.warnedIDs(), Schemas: g.schemaPlaces()}
	for name := range g.Operations() {
		next.Operations = append(next.Operations, name)
	}
	slices.Sort(next.Operations)
	failing, _ := g.failing()
	report := g.changesSince(g.Snapshot, next, slices.Concat(g.misfits, failing)...)
	report.Group()
	if g.Snapshot != nil && !g.Snapshot.Inherited {
		report.Unmapped = g.newOperations()
		report.FindUnclassified(g.Snapshot.Provider, described, g.statuses())
		report.FindUnclassifiedStates(g.Snapshot.TaskStates, g.tasks())
	}
	return &Comparison{report, code, next}, nil
}

// newOperations lists those that neither the snapshot nor the mapping has.
func (g *Generator) newOperations() (names []string) {
	known := map[string]bool{}
	for _, name := range g.Snapshot.Operations {
		known[api.Route(name)] = true
	}
	for name, op := range g.Operations() {
		if !known[api.Route(name)] && !slices.Contains(g.Model.Operations, op) {
			names = append(names, name)
		}
	}
	return names
}

// checkVersions refuses an overlay that lowers a schema version, since that would undo an upgrade.
func (g *Generator) checkVersions(described *description.Provider) error {
	for _, r := range g.Model.Resources {
		if d := described.Resource(r.Name); d != nil && d.Version < r.Version {
			return fmt.Errorf("an overlay sets the Version of resource %s to %d, and its state has reached version %d; remove that line", r.Name, d.Version, r.Version)
		}
	}
	return nil
}

// Use gives the generator its inputs. A resource that is new goes on from the schema version of the one that it has moved from.
func (g *Generator) Use(in *Inputs) {
	g.Inputs = in
	for _, r := range in.Model.Resources {
		g.Snapshot.Continue(r.Name, r.MovedFrom)
	}
}

// All is everything that a full run writes: code, docs and the next snapshot.
func (g *Generator) All(ctx context.Context, c *Comparison) (project.Files, error) {
	if len(c.Unconvertible) > 0 {
		return nil, errors.New(strings.Join(c.Unconvertible, "\n"))
	}
	if len(g.Model.Blocks()) == 0 {
		return nil, fmt.Errorf("the API has dropped all that %s maps, so nothing was written; write the new paths there", g.MappingPath)
	}
	next := c.next
	if g.Snapshot != nil {
		maps.Copy(next.Upgrades, g.Snapshot.Upgrades)
	}
	for name, upgrade := range c.Upgrades {
		next.Reach(name, upgrade.From)
		next.Upgrades[name] = append(slices.Clip(next.Upgrades[name]), upgrade)
	}
	for _, r := range next.Provider.Resources {
		next.Reach(r.Name, max(r.FirstVersion, r.Version)) // an overlay may have raised it
		r.Version, _ = next.History(r.Name)
	}
	emit := c.code
	if slices.ContainsFunc(g.Model.Resources, func(r *model.Resource) bool {
		version, _ := next.History(r.Name)
		return version != r.Version
	}) {
		g.declareUpgrades(next)
		emit = g.buildableCode
	}
	code, encoded, docs := Start(ctx, emit), Start(ctx, next.Encode), project.Files{}
	docsErr := g.addDocs(ctx, docs, next.Provider)
	files, err := code()
	if err = cmp.Or(err, docsErr); err != nil {
		return nil, err
	}
	maps.Copy(files, docs)
	files[path.Join(g.Layout.Spec, snapshot.FileName)], err = encoded()
	return files, err
}

func (g *Generator) statuses() (all []diff.Status) {
	for _, r := range g.Model.Resources {
		if r.Status == nil {
			continue
		}
		status := diff.Status{Resource: r.Name, Attribute: r.Status.Attribute.Path(), Run: r.Run != nil,
			Classified: slices.Concat(r.Status.Ready, r.Status.Failed, r.Status.Suspended, r.Status.Gone)}
		if status.Run {
			status.Classified = append(status.Classified, r.Run.Succeeded...)
		}
		all = append(all, status)
	}
	return all
}

// tasks leaves out those whose states the spec does not list.
func (g *Generator) tasks() (all []diff.Task) {
	var writes []*model.Operation
	for _, r := range g.Model.Resources {
		writes = slices.Concat(writes, r.Create.Calls(), r.Update.Calls(), r.Delete.Calls(), r.Lifecycle.Suspend.Calls(), r.Lifecycle.Resume.Calls())
	}
	for _, a := range g.Model.Actions {
		writes = append(writes, a.Call.Calls()...)
	}
	for _, write := range writes {
		if task := write.Task; task != nil && task.Poll != nil && task.States != nil {
			all = append(all, diff.Task{Poll: task.Poll.Method + " " + task.Poll.Path, State: strings.Join(task.State, "."),
				States: task.States, Classified: slices.Concat(task.Succeeded, task.Failed)})
		}
	}
	return all
}

// CodeIsBehind reports whether the code on disk differs from what the spec and the mapping give.
func (g *Generator) CodeIsBehind(ctx context.Context) (bool, error) {
	g.declareUpgrades(g.Snapshot)
	code, err := Interruptibly(ctx, g.code)
	if err != nil {
		return false, err
	}
	changes, err := g.Layout.Compare(code, project.Code)
	return changes.Count() > 0, err
}

// Docs is the docs and the examples of the code that is on disk. Only a compiler can describe code that is behind.
func (g *Generator) Docs(ctx context.Context, isBehind bool) (project.Files, error) {
	var described *description.Provider
	err := inScratch(func(scratch string) (err error) {
		if isBehind || g.Layout.HasOverlay() {
			described, err = g.compile(ctx, nil, scratch)
		} else {
			described, err = Interruptibly(ctx, g.Describe)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	files := project.Files{}
	return files, g.addDocs(ctx, files, described)
}

func (g *Generator) addDocs(ctx context.Context, files project.Files, described *description.Provider) error {
	g.Progress("rendering the docs")
	sources, err := Interruptibly(ctx, func() (*registry.Sources, error) { return registry.Gather(g.Layout, described, g.Model) })
	if err != nil {
		return err
	}
	return inScratch(func(scratch string) error {
		rendered, err := sources.Render(ctx, g.Cache, scratch)
		g.Layout.AddManifest(files, rendered)
		return err
	})
}
