package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

const blockName, twinName = "verify", "twin"

// Provider is what a mapping comes to.
type Provider struct {
	Spec        *api.Spec
	Model       *model.Provider
	Description *description.Provider
	// Program is the provider with its overlay. Without it, the model runs in this process.
	Program string
}

// Subject is the provider to verify.
type Subject struct {
	Provider
	// Singletons lets verify write to objects that always exist.
	Singletons bool
	// Real is set for an API that is not the mock. No id is then invented, since it might be someone's.
	Real bool
	// Label starts the name of every object.
	Label string

	found findingsByResource
}

// Config is a configuration of one resource, with all that it needs.
type Config struct {
	text      string
	variation variation
	// set has the paths of the resource's arguments that it sets.
	set []string
	// problem says why it cannot be run.
	problem error
}

// MarshalText gives the HCL.
func (c Config) MarshalText() ([]byte, error) { return []byte(c.text), nil }

// IsZero is true for a configuration that is left out.
func (c Config) IsZero() bool { return c.text == "" }

// Lifecycle is the configurations that one resource goes through.
type Lifecycle struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// Skip says why the configurations cannot be run.
	Skip string `json:"skip,omitempty"`

	// Parents has the objects that the resource needs, and starts every other configuration.
	Parents string `json:"parents"`
	Minimal Config `json:"minimal"`
	// Updated sets every updatable value anew, Touched then changes one more, and
	// Reduced removes the optional ones. Each is empty if it would change nothing.
	Updated Config `json:"updated,omitzero"`
	Touched Config `json:"touched,omitzero"`
	Reduced Config `json:"reduced,omitzero"`
	// Rounds follow Touched, and make the calls of the update that only some changes make.
	Rounds []Config `json:"rounds,omitempty"`
	// Full is another object, with every argument.
	Full Config `json:"full"`
	// Identity has the attribute paths that make up the import id, and Unread the arguments that an import lacks.
	Identity []string `json:"identity"`
	Unread   []string `json:"unread,omitempty"`

	writer   writer
	resource *description.Resource
	// touched is the attribute that Touched changes.
	touched string
	// types names the resources that the configurations use, its own first.
	types []string
}

// Deletes reports whether the API can delete the objects.
func (l *Lifecycle) Deletes() bool { return l.resource.Deletes }

// Overwrites reports an object that always exists, outside any that verify makes.
func (l *Lifecycle) Overwrites() bool { return l.writer.overwrites(l.resource) }

// Resource is the name that the mapping has for it.
func (l *Lifecycle) Resource() string { return l.resource.Name }

// variation says which arguments to set, and which of them to vary.
type variation struct {
	include func(path string, a *description.Attribute) bool
	seed    func(path string, a *description.Attribute) int
	// fixed has the values that conditions call for, and given the JSON of those that are being tried, by path.
	fixed, given map[string]string
	// ignored goes into ignore_changes.
	ignored   []string
	blockName string
	// alone also sets the arguments that are tried only on their own.
	alone bool
	// members are those of sample.Options.
	members []int
}

func updatable(a *description.Attribute) bool { return a.SentOnUpdate && !a.Replaces }

var minimal = variation{
	include: func(string, *description.Attribute) bool { return false },
	seed:    func(string, *description.Attribute) int { return 0 },
}

// LifecycleOf has the configurations of each step.
func (s Subject) LifecycleOf(r *description.Resource) *Lifecycle {
	l := s.lifecycle(r)
	l.addSteps()
	return l
}

func (s Subject) address(r *description.Resource) string {
	return s.Description.TypeName(&r.Block) + "." + blockName
}

// lifecycle has only the objects that the resource needs, until addSteps.
func (s Subject) lifecycle(r *description.Resource) *Lifecycle {
	l := &Lifecycle{Name: s.Description.TypeName(&r.Block), Address: s.address(r), resource: r, types: []string{r.Name}}
	for _, part := range r.Identity {
		l.Identity = append(l.Identity, part.Attribute)
	}
	walk(r.Attributes, "", func(path string, a *description.Attribute) {
		if a.Unread || a.Local {
			l.Unread = append(l.Unread, path)
		}
	})
	m := s.Model.Resource(r.Name)
	learnt := s.found.of(r.Name)
	label := s.Label + strconv.Itoa(slices.Index(s.Description.Resources, r)+learnt.sessions*len(s.Description.Resources))
	l.writer = writer{Subject: s, lifecycle: l, label: label, conditions: conditionsOf(m), rich: learnt.about("").rich, references: map[string]map[string]string{}}
	if !s.Real && (m == nil || m.Create == nil) {
		l.Skip = "an overlay supplies its lifecycle, which the mock cannot play; use --endpoint"
	}
	l.skipFor(l.writer.supply(r, []string{r.Name}))
	return l
}

func (l *Lifecycle) addSteps() {
	w, r := l.writer, l.resource
	l.Minimal = w.config(variation{include: minimal.include, seed: minimal.seed, fixed: w.conditions.inRound(0)})
	if r.Updates {
		w.addUpdates()
	}
	l.Full = w.config(variation{include: w.conditions.isSent, seed: func(string, *description.Attribute) int { return 2 }, fixed: w.conditions.inFull()})
	for _, config := range []Config{l.Minimal, l.Updated, l.Full} {
		l.skipFor(config.problem)
	}
}

func (l *Lifecycle) skipFor(problem error) {
	if problem != nil && l.Skip == "" {
		l.Skip = problem.Error()
	}
}

// config is empty if it would be the same as one of the others.
func (w writer) config(v variation, others ...Config) Config {
	config := w.resource(w.lifecycle.resource, v)
	config.text = w.lifecycle.Parents + config.text
	if slices.ContainsFunc(others, func(other Config) bool { return other.text == config.text }) {
		return Config{}
	}
	return config
}

// twin is the block of a second minimal object, with other values.
func (w writer) twin() string {
	return w.resource(w.lifecycle.resource, variation{blockName: twinName, include: minimal.include, fixed: w.conditions.inRound(0), seed: func(path string, _ *description.Attribute) int {
		if isName(w.lifecycle.resource, path) {
			return 4
		}
		return 0
	}}).text
}

// varies is false for the identity, which stays so that the steps can follow one object.
func (l *Lifecycle) varies(path string, a *description.Attribute) bool {
	return updatable(a) && !slices.Contains(l.Identity, path)
}

// latest is the last of the configurations that is not left out.
func latest(configs ...Config) Config {
	configs = slices.DeleteFunc(slices.Clone(configs), Config.IsZero)
	return configs[len(configs)-1]
}

func (w writer) addUpdates() {
	l := w.lifecycle
	seeds := func(touched *description.Attribute) func(string, *description.Attribute) int {
		return func(path string, a *description.Attribute) int {
			switch {
			case a == touched:
				return 2
			case l.varies(path, a):
				return 1
			}
			return 0
		}
	}
	first := variation{include: func(_ string, a *description.Attribute) bool { return updatable(a) }, seed: seeds(nil), fixed: w.conditions.inRound(0)}
	l.Updated = w.config(first, l.Minimal)
	w.addRounds(first)
	kept := func(path string, a *description.Attribute) bool {
		return first.include(path, a) && w.conditions.keeps(path)
	}
	l.Reduced = w.config(variation{include: kept, seed: first.seed, fixed: first.fixed}, latest(l.Minimal, l.Updated))
	for _, a := range l.resource.Attributes {
		// A description is the value that is least likely to affect others, and a switch the most.
		isBetter := l.touched == "" || a.Name == "description" || l.resource.Attributes.Find(l.touched).Type == description.Bool
		if !l.varies(a.Name, a) || a.Innermost().Type == description.Object || !isBetter {
			continue
		}
		if config := w.config(variation{include: first.include, seed: seeds(a), fixed: first.fixed}, l.Minimal, l.Updated); !config.IsZero() {
			l.Touched, l.touched = config, a.Name
		}
	}
}

// shifted gives each updatable argument another value. One that has only its example is removed.
func (w writer) shifted(v variation) variation {
	b := w.newBlock(w.lifecycle.resource, v)
	next := v
	next.seed = func(path string, a *description.Attribute) int {
		if w.lifecycle.varies(path, a) {
			return v.seed(path, a) + 1
		}
		return v.seed(path, a)
	}
	next.include = func(path string, a *description.Attribute) bool {
		isFixed := (a.Chosen || b.about(path).value != "") && a.Type != description.Bool && !strings.Contains(path, ".")
		return v.include(path, a) && (!isFixed || w.conditions.keeps(path))
	}
	return next
}

func walk(attributes description.Attributes, at string, see func(path string, a *description.Attribute)) {
	for _, a := range attributes {
		see(at+a.Name, a)
		walk(a.Innermost().Attributes, at+a.Name+".", see)
	}
}
