package mock

import (
	"reflect"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// claim is one use that the mapping makes of a route. Several calls, of several blocks, may share one.
type claim struct {
	op *model.Operation
	// store is nil for a claim that is no resource's.
	store  *store
	handle handler
	// tellsMore marks a claim that wins over its equals, as a stop that is known to stop does over one before a resize.
	tellsMore bool
}

func (s *Server) claim(cl claim) {
	if cl.op == nil {
		return
	}
	s.claims[cl.op.API] = append(s.claims[cl.op.API], cl)
	if task := cl.op.Task; task != nil && task.Poll != nil {
		s.fallBack(task.Poll, s.poll(task.Poll))
	}
}

// fallBack keeps the first handler for the requests that no claim fits.
func (s *Server) fallBack(op *model.Operation, h handler) {
	if op != nil && s.fallbacks[op.API] == nil {
		s.fallbacks[op.API] = h
	}
}

// serve gives a request to the claim that fits it best, or to another resource's if that one has no such object.
func (s *Server) serve(c *call) reply {
	fitting := slices.Clone(s.claims[c.operation])
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(cl claim) bool { return !c.fits(cl.op) })
	}
	if len(fitting) == 0 {
		if h := s.fallbacks[c.operation]; h != nil {
			return h(c)
		}
		return s.invented(&model.Operation{API: c.operation})(c)
	}
	slices.SortStableFunc(fitting, func(a, b claim) int { return b.rank(c) - a.rank(c) })
	answer := fitting[0].handle(c)
	for _, other := range fitting[1:] {
		if answer.absent && other.store != fitting[0].store {
			if second := other.handle(c); !second.absent {
				answer = second
			}
		}
	}
	for _, cl := range fitting {
		s.made[cl.op] = s.made[cl.op] || answer.succeeded()
	}
	return answer
}

// fits reports whether a request has the constants of op, and no more than op would send.
func (c *call) fits(op *model.Operation) bool {
	for i, p := range op.Params {
		if p.Value != "" && c.param(p, i) != p.Value {
			return false
		}
	}
	members, _ := c.body.(object)
	for name := range members {
		spelt := slices.ContainsFunc(op.Body, func(part model.BodyPart) bool { return len(part.At) == 0 || part.At[0] == name })
		if !spelt && c.server.partsOnly[op] {
			return false
		}
	}
	return !slices.ContainsFunc(op.Body, func(part model.BodyPart) bool {
		return part.Attribute.Attribute == nil && !reflect.DeepEqual(jsonv.At(c.body, part.At), jsonv.Of([]byte(part.Value)))
	})
}

// rank counts what a request has of the call's own.
func (cl claim) rank(c *call) (rank int) {
	for _, p := range cl.op.Params {
		if p.Value != "" {
			rank += 2
		}
	}
	for _, part := range cl.op.Body {
		if jsonv.At(c.body, part.At) != nil {
			rank += 2
		}
	}
	if cl.tellsMore {
		rank++
	}
	return rank
}

// param is the request's value for the parameter that a call has at an index.
func (c *call) param(p model.Param, index int) string {
	switch p.In {
	case decl.InPath:
		return c.path[min(index, len(c.path)-1)]
	case decl.InQuery:
		return c.URL.Query().Get(p.Name)
	}
	return c.Header.Get(p.Name)
}

// sent is what a request says of one attribute, in a parameter or in a part of its body.
type sent struct {
	*model.Attribute
	value any
}

func (c *call) sentBy(op *model.Operation) (all []sent) {
	for i, p := range op.Params {
		if given := c.param(p, i); p.Attribute.Attribute != nil && given != "" && !isPrecondition(p) {
			schema := p.Attribute.Schema
			if p.Attribute.Element != nil {
				schema = p.Attribute.Element.Schema
			}
			all = append(all, sent{p.Attribute.Attribute, fromText(schema, given)})
		}
	}
	for _, part := range op.Body {
		if value := jsonv.At(c.body, part.At); part.Attribute.Attribute != nil && value != nil {
			all = append(all, sent{part.Attribute.Attribute, value})
		}
	}
	return all
}

// Writes lists the routes of a resource's writes: those that the server has carried out, and the rest.
func (s *Server) Writes(r *model.Resource) (made, unmade []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, op := range slices.Concat(r.Create.Calls(), r.Update.Calls(), r.Delete.Calls()) {
		if route := op.Method + " " + op.Path; s.made[op] {
			made = append(made, route)
		} else {
			unmade = append(unmade, route)
		}
	}
	return made, unmade
}
