package verify

import (
	"context"
	"errors"
	"fmt"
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

// assignsID holds for a resource whose objects can get their id from the server.
func assignsID(m *model.Resource) bool {
	return m != nil && m.Create != nil && len(m.Identity) > 0 && ownID(m).Mode != decl.Required
}

// heldBack is a create that verify has kept from being sent.
type heldBack struct{ error }

// guard sees each request of the provider's first. It lists a collection before the first create there, and holds back one that describes someone else's object.
func (s *session) guard(ctx context.Context, e tap.Exchange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range s.types {
		m := s.Model.Resource(name)
		if m == nil || !slices.ContainsFunc(m.Operations(), func(op *model.Operation) bool { return s.observer.is(op, e) }) {
			continue
		}
		s.latest = e
		if !s.observer.is(m.Create, e) {
			if err := s.guardWrite(ctx, m, e); err != nil {
				return err
			}
			continue
		}
		s.noteNames(m, e)
		if at := s.addressOf(m, e); ownID(m).Attribute != nil && s.isLabelled(at.values[ownID(m).Path()]) {
			s.found.of(name).places = append(s.found.of(name).places, at)
		}
		if s.rehearsing && name == s.resource.Name {
			return errors.New("it is only a rehearsal")
		}
		if s.heldBack = s.save(ctx, m, e); s.heldBack != nil {
			return s.heldBack
		}
		sent, strangers := jsonv.Find(parse(e.Request), m.Create.RequestEnvelope), s.visit(ctx, m, e).before
		shared := takenExample(m, sent, strangers)
		if shared == "" && !s.isLabelled(string(e.Request)+e.URL.Path) {
			shared = sharedKey(m, sent, strangers)
		}
		if shared != "" && assignsID(m) {
			s.heldBack = heldBack{fmt.Errorf("a %s with the same %s exists, and a create might overwrite it; give that an `example` which no object has", name, shared)}
			return s.heldBack
		}
	}
	return nil
}

func (s *session) visit(ctx context.Context, m *model.Resource, create tap.Exchange) *collection {
	c, key := &collection{resource: m.Name, at: s.addressOf(m, create)}, m.Name
	if op := s.listOf(m); op != nil {
		request := s.request(op, c.at)
		key += " " + request.URL.RequestURI()
	}
	if s.collections[key] == nil {
		c.before, c.whole = s.listAt(ctx, m, c.at)
		s.collections[key], s.visited = c, append(s.visited, key)
	}
	s.here[m.Name] = s.collections[key]
	return s.collections[key]
}

// takenExample finds a name that is sent as the mapping has it, and that a stranger has. A label elsewhere in the request does not make that safe.
func takenExample(m *model.Resource, sent any, strangers []any) string {
	for _, a := range m.Attributes {
		example, _ := parse(a.Example).(string)
		if shape.Among(a.Name, shape.NameWords) && example != "" && jsonv.Member(sent, a.Wire) == example &&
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
		if m == nil || s.here[m.Name] == nil || len(m.Identity) == 0 {
			continue
		}
		id := jsonv.PlainText(valueAt(s.w.attributes(address), ownID(m).Path()))
		if assignsID(m) && slices.ContainsFunc(s.here[m.Name].before, func(old any) bool { return idOf(m, old) == id && id != "" && !s.isLabelled(old) }) {
			delete(s.w.stored, address)
			s.metStranger = fmt.Errorf("the create answered with the %s %s, which was there before. verify has not deleted it; "+
				"check its values, since the create may have changed them", m.Name, id)
		} else if !s.made[m.Name+" "+id] {
			s.made[m.Name+" "+id] = true
			if found := s.found.of(m.Name); assignsID(m) && isUnique(id) {
				found.places = append(found.places, s.here[m.Name].at.with(ownID(m), id))
			}
		}
	}
}

// answeredWithOwn holds if each of the latest creates has answered with an object of this run, as siblings that share a key do.
func (s *session) answeredWithOwn() bool {
	if s.mapped == nil {
		return false
	}
	creates := s.observer.calls(s.mapped.Create, s.exchanges)
	return creates != nil && !slices.ContainsFunc(creates, func(e tap.Exchange) bool {
		return e.Succeeded() && !s.made[s.mapped.Name+" "+idOf(s.mapped, s.observer.objectIn(s.mapped.Create, e))]
	})
}

// checkDistinct sees that a create makes a new object, before any is deleted: a whole list shows one more, or a second create gives another.
func (s *session) checkDistinct(ctx context.Context, config Config) error {
	c := s.here[s.resource.Name]
	if s.distinct || c == nil || !assignsID(s.mapped) || s.mapped.Singleton || s.state() == nil || slices.Contains(s.types, s.resource.Parent) {
		return nil
	}
	s.distinct = true
	id, exchanges, complaints := s.importID(s.state(), s.Identity), s.exchanges, s.complaints
	if items, whole := s.newcomers(ctx, c); whole && len(items) > 0 || !s.resource.Deletes || s.w.stored[s.Address].Status != "" {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	_ = s.apply(ctx, s.w.direct, config.text+s.writer.twin()) // a refusal shows that it does not overwrite
	twin := s.Name + "." + twinName
	if second := s.w.attributes(twin); second != nil && s.importID(second, s.Identity) == id {
		delete(s.w.stored, twin)
		delete(s.w.stored, s.Address)
		delete(s.made, s.resource.Name+" "+id)
		s.metStranger = fmt.Errorf("two creates gave the same %s %s, which may be one that always exists. verify has not deleted it; "+
			"check its values, since the creates have changed them, and say `singleton: true` if it is such", s.resource.Name, id)
		return s.metStranger
	}
	_ = s.apply(ctx, s.w.direct, config.text) // what stays is listed in the end
	s.exchanges, s.complaints = exchanges, complaints
	return nil
}
