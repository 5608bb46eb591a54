package mock

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// addBlocks gives the blocks' operations their handlers. An operation without one gets an invented answer.
func (s *Server) addBlocks(file *mapping.File) {
	for _, r := range s.provider.Resources {
		if mapped, _ := file.Resources.Get(r.Name); r.Create != nil {
			s.addStore(r, mapped)
		}
	}
	for _, d := range s.provider.DataSources {
		s.fallBack(d.Read, s.invented(d.Read))
	}
	for _, a := range s.provider.Actions {
		s.claim(claim{op: a.Call, handle: s.action(a)})
	}
	for _, e := range s.provider.EphemeralResources {
		s.fallBack(e.Open, s.opening(e.Open))
	}
}

// readsDirectly reports whether a data source reads tasks, whose ids nobody can know beforehand.
func (s *Server) readsDirectly(poll *model.Operation) bool {
	return slices.ContainsFunc(s.provider.DataSources, func(d *model.DataSource) bool { return d.Read.API == poll.API })
}

func (s *Server) action(a *model.Action) handler {
	if st := s.stores[a.Resource]; st != nil {
		return st.transition(a.Call, a.Until)
	}
	return func(c *call) reply {
		if a.Call.Task != nil {
			return s.receipt(a.Call, c, nil, "")
		}
		return s.invented(a.Call)(c)
	}
}

// opening gives other values each time. A renew or a close only has to follow the spec.
func (s *Server) opening(open *model.Operation) handler {
	return func(*call) reply {
		s.sequence++
		return success(open.API, invent(shape.BodySchema(open.API.Response), "", s.sequence, 0))
	}
}
