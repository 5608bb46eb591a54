package mock

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// addBlock gives a block's operations their handlers. An operation without one gets an invented answer.
func (s *Server) addBlock(b model.Block, file *mapping.File) {
	switch declared := b.Declaration.(type) {
	case *model.Resource:
		if mapped, _ := file.Resources.Get(b.Name); declared.Create != nil {
			s.addStore(declared, mapped)
		}
	case *model.DataSource:
		s.fallBack(declared.Read, s.invented(declared.Read))
	case *model.EphemeralResource:
		s.fallBack(declared.Open, s.opening(declared.Open))
	case *model.Action:
		s.claim(claim{op: declared.Call, handle: s.action(declared)})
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
