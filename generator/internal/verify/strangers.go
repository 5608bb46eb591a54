package verify

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The provider looks before it creates an object whose id the user chooses. This file is for the other
// creates, which may answer with an object that was there already, and that verify would go on to delete.

// collection is what was at the address of a resource's create before verify made anything there.
type collection struct {
	resource  string
	strangers []any
}

// assignsID holds for a resource whose objects can get their id from the server, and may lie among those of others.
func assignsID(m *model.Resource) bool {
	return m != nil && m.Create != nil && m.Parent == nil && len(m.Identity) > 0 && m.Identity[len(m.Identity)-1].Mode != decl.Required
}

// guard sees each request of the provider's first, and holds back a create that describes someone else's object.
func (s *session) guard(ctx context.Context, e tap.Exchange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range s.types {
		m := s.Model.Resource(name)
		if !assignsID(m) || !s.observer.is(m.Create, e) || s.Spec.Operation(http.MethodGet, m.Create.Path) == nil {
			continue
		}
		address := e.URL.RequestURI()
		if _, listed := s.collections[address]; !listed {
			answer, _ := s.w.tap.Send(ctx, tap.Exchange{Method: http.MethodGet, URL: e.URL, Header: e.Header}) // without one, nothing is known
			s.collections[address] = collection{name, elements(parse(answer.Answer))}
		}
		s.visited = append(s.visited, address)
		isLabelled := strings.Contains(shape.Fold(string(e.Request)), shape.Fold(s.Label))
		sent, strangers := jsonv.Find(parse(e.Request), m.Create.RequestEnvelope), s.collections[address].strangers
		shared := takenExample(m, sent, strangers)
		if shared == "" && !isLabelled {
			shared = sharedKey(m, sent, strangers)
		}
		if shared != "" {
			s.metStranger = fmt.Errorf("a %s with the same %s exists, and a create might overwrite it; give that an `example` which no object has", name, shared)
			return s.metStranger
		}
	}
	return nil
}

// elements is the shallowest array of objects in an answer.
func elements(answer any) []any {
	for _, n := range append([]node{{nil, answer}}, nodes(answer)...) {
		if items, _ := n.value.([]any); slices.ContainsFunc(items, jsonv.IsContainer) {
			return items
		}
	}
	return nil
}

// takenExample finds a name that is sent as the mapping has it, and that a stranger has. A label elsewhere in the request does not make that safe.
func takenExample(m *model.Resource, sent any, strangers []any) string {
	for _, a := range m.Attributes {
		example, _ := parse(a.Example).(string)
		if isName(a.Name, "") && example != "" && jsonv.Member(sent, a.Wire) == example &&
			slices.ContainsFunc(strangers, func(stranger any) bool { return has(jsonv.Find(stranger, a.ReadPath()), example) }) {
			return a.Name
		}
	}
	return ""
}

// sharedKey names the required arguments that could tell objects apart, if a stranger has all their values.
func sharedKey(m *model.Resource, sent any, strangers []any) string {
	var names []string
	for _, a := range m.Attributes {
		value := jsonv.Member(sent, a.Wire)
		if a.Mode != decl.Required || a.Unread || a.Type == decl.Bool || a.Limits.OneOf != nil || value == nil {
			continue
		}
		names = append(names, a.Name)
		strangers = slices.DeleteFunc(slices.Clone(strangers), func(stranger any) bool { return !same(jsonv.Find(stranger, a.ReadPath()), value) })
	}
	if len(strangers) == 0 {
		return ""
	}
	return strings.Join(names, " and ")
}

// releaseStrangers takes the objects that were there before out of the state, so that nothing more is done to them.
func (s *session) releaseStrangers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for address := range s.w.stored {
		m := s.Model.Resource(s.resourceAt(address).Name)
		if !assignsID(m) {
			continue
		}
		id := m.Identity[len(m.Identity)-1]
		value := valueAt(s.w.attributes(address), id.Path())
		isListed := func(visited string) bool {
			c := s.collections[visited]
			return c.resource == m.Name && slices.ContainsFunc(c.strangers, func(stranger any) bool {
				return fmt.Sprint(jsonv.Find(stranger, id.ReadPath())) == fmt.Sprint(value)
			})
		}
		if value != nil && slices.ContainsFunc(s.visited, isListed) {
			delete(s.w.stored, address)
			s.metStranger = fmt.Errorf("the create answered with the %s %v, which was there before. verify has not deleted it; "+
				"check its values, since the create may have changed them", m.Name, value)
		}
	}
}
