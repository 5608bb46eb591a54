// Package nubes is the overlay of the Nubes provider. Every service is created
// and changed by the same sequence of calls; the mapping has what differs.
package nubes

import (
	"context"
	"net/http"

	generated "github.com/tfsmith/tfsmith/generated/nubes"
	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// New returns the provider.
func New() *engine.Provider {
	p := generated.Provider()
	p.RetryReads(http.StatusUnauthorized) // the gateway may briefly refuse a good token
	for _, r := range p.Resources {
		s := newService(r)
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
	parameters, triggers       []engine.Attribute
	modifiable                 bool
	name                       engine.Field[string]
}

func newService(r *engine.Resource) *service {
	s := &service{serviceID: r.Setting("service"), createOperation: r.Setting("create_operation"), name: r.Text("resource_name")}
	for _, a := range r.Attributes {
		if a.Trigger {
			s.triggers = append(s.triggers, a)
		} else if a.Send != 0 && a.Wire != nameProperty {
			s.parameters = append(s.parameters, a)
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
