// Package nubes is the overlay of the Nubes provider. Every service is created
// and changed by the same sequence of calls; the mapping has what differs.
package nubes

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	generated "github.com/tfsmith/tfsmith/generated/nubes"
	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// New returns the provider.
func New() *engine.Provider {
	p := generated.Provider()
	p.RetryReads(http.StatusUnauthorized) // the gateway may briefly refuse a good token
	for _, r := range p.Resources {
		s := newService(p, r)
		r.Steps = engine.Steps{
			Check: s.step(visit.check), Create: s.step(visit.create), Delete: s.step(visit.delete),
			Read: func(ctx context.Context, step *engine.Step) (engine.Document, error) { return s.visit(step).read(ctx) },
			Find: func(ctx context.Context, step *engine.Step, name string) ([]engine.Document, error) {
				return s.visit(step).find(ctx, name)
			},
		}
		if s.modifiable {
			r.Steps.Update = s.step(visit.update)
		}
		if r.Lifecycle.SuspendByDefault {
			r.Steps.Suspend, r.Steps.Resume = s.step(visit.suspend), s.step(visit.resume)
		}
	}
	return p
}

// service is what the mapping says of one resource.
type service struct {
	serviceID, createOperation string
	parameters                 []parameter
	triggers                   []engine.Attribute
	modifiable, secretsByName  bool
	name                       engine.Field[string]
}

// parameter is an argument that the API takes.
type parameter struct {
	engine.Attribute
	// path is the attribute path, and object the wire name of the nested object that holds it, if any.
	path, object string
	// group and member say where a catalogue with groups has it.
	group, member string
	// flag reads one that only one operation takes, and targetService is what a reference names.
	flag          engine.Field[bool]
	targetService string
	form          *regexp.Regexp
	// list reads a JSON list whose items the API completes.
	list engine.Field[string]
}

// in finds the value in one of the engine's documents.
func (p parameter) in(document engine.Document) any {
	if p.object != "" {
		document, _ = document[p.object].(engine.Document)
	}
	return document[p.Wire]
}

func newService(p *engine.Provider, r *engine.Resource) *service {
	s := &service{serviceID: r.Setting("service"), createOperation: r.Setting("create_operation"), name: r.Text("resource_name"),
		secretsByName: r.Settings["secrets"] == "by_name"}
	add := func(a parameter) {
		a.form = regexp.MustCompile(a.Settings["form"])
		if a.Reference != nil {
			a.targetService = p.Resource(a.Reference.Resource).Setting("service")
		}
		if a.Settings["only_in"] != "" {
			a.flag = r.Bool(a.path)
		}
		if a.Settings["item_default"] != "" {
			a.list = r.Text(a.path)
		}
		s.parameters = append(s.parameters, a)
	}
	for _, a := range r.Attributes {
		switch {
		case a.Trigger:
			s.triggers = append(s.triggers, a)
		case a.Type == engine.Object:
			for _, member := range a.Attributes {
				add(parameter{Attribute: member, path: a.Name + "." + member.Name, object: a.Wire, group: a.Wire, member: member.Wire})
			}
		case a.Mode != engine.Computed && a.Wire != "" && a.Wire != nameProperty:
			group, member, _ := strings.Cut(a.Settings["group"], ".")
			add(parameter{Attribute: a, path: a.Name, group: group, member: member})
		}
		s.modifiable = s.modifiable || a.Trigger || a.Send&engine.OnUpdate != 0
	}
	return s
}

// visit is one step of the engine on one instance.
type visit struct {
	*service
	*engine.Step
	api *client.Client
}

func (s *service) visit(step *engine.Step) visit {
	return visit{s, step, generated.NewClient(step.Server, step.HTTP)}
}

func (s *service) step(work func(visit, context.Context) error) func(context.Context, *engine.Step) error {
	return func(ctx context.Context, step *engine.Step) error { return work(s.visit(step), ctx) }
}
