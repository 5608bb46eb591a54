package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// noteNames remembers the properties in which a resource's creates carry the label.
func (r *Runner) noteNames(m *model.Resource, create tap.Exchange) {
	const mostAtOnce = 8
	found := r.found.of(m.Name)
	found.isUnnamed = !r.isLabelled(string(create.Request))
	found.sent = append(found.sent[max(0, len(found.sent)-mostAtOnce):], jsonv.Find(parse(create.Request), m.Create.RequestEnvelope))
	eachScalar(parse(create.Request), "", func(name string, scalar any) {
		if r.isLabelled(scalar) && !slices.Contains(r.found.of(m.Name).names, name) {
			r.found.of(m.Name).names = append(r.found.of(m.Name).names, name)
		}
	})
}

// naming says whether an object has this run's name, or another, where the creates put it. A label elsewhere may only mention an object of verify's.
func (r *Runner) naming(m *model.Resource, object any) (isOwn, isOther bool) {
	for _, n := range scalars(object) {
		if len(n.path) <= 2 && slices.Contains(r.found.of(m.Name).names, shape.Last(n.path)) {
			isOwn, isOther = isOwn || r.isLabelled(n.value), isOther || len(n.path) == 1
		}
	}
	isOwn = isOwn || r.isLabelled(idOf(m, object))
	return isOwn, isOther && !isOwn
}

// guardWrite holds back an update or a delete of someone else's object: a create may answer with the id of its job, and ids may be used again.
func (s *session) guardWrite(ctx context.Context, m *model.Resource, e tap.Exchange) error {
	op := m.Delete
	if !s.observer.is(op, e) {
		op = m.Update
	}
	if !s.observer.is(op, e) || !assignsID(m) || m.Singleton || m.Read == nil || m.Read.Listing != nil {
		return nil
	}
	at := s.addressIn(m, op, e)
	id := at.values[ownID(m).Path()]
	key := m.Name + " " + id
	isConfirmed := s.confirmed[key] // its own updates may have changed the name since
	if s.confirmed[key] = op != m.Delete; op == m.Delete {
		delete(s.made, key)
	}
	if id == "" || isConfirmed || !s.isStranger(ctx, m, at) {
		return nil
	}
	s.confirmed[key] = false
	s.misnamed[m.Name] = true
	s.leave(m.Name, s.unnamed(m))
	s.metStranger = fmt.Errorf("the %s %s is not the one that verify has made, and is not verify's to change; check the `id` of the create", m.Name, id)
	return s.metStranger
}

// isStranger goes by an object's name. Without one of verify's, it has to be new in a whole list, or to have the values that a create sent.
func (s *session) isStranger(ctx context.Context, m *model.Resource, at address) bool {
	id, found, c := at.values[ownID(m).Path()], s.found.of(m.Name), s.here[m.Name]
	object := s.observer.objectIn(m.Read, s.ask(ctx, m.Read, at))
	isOwn, isOther := s.naming(m, object)
	found.keepsName = found.keepsName || isOwn
	switch {
	case isOwn:
		return false
	case c != nil && c.had(m, id), isOther && found.keepsName && !found.isUnnamed:
		return true
	case object == nil, !isOther && slices.ContainsFunc(found.sent, func(sent any) bool { return resembles(m, sent, object) }):
		return false
	case c == nil:
		return true
	}
	items, whole := s.newcomers(ctx, c)
	return !whole || !slices.ContainsFunc(items, func(item any) bool { return idOf(m, item) == id })
}

// resembles weighs the values that tell objects apart. Only where a read shows none of those do switches and choices count.
func resembles(m *model.Resource, sent, object any) bool {
	var telling, same, different, otherChoices int
	for _, a := range m.Attributes {
		value, held := jsonv.Member(sent, a.Wire), jsonv.Find(object, a.ReadPath())
		switch {
		case isZero(value) || a.ReadPath() == nil || a.Unread || a.Sensitive || a.Position || held == nil:
		case a.Type == decl.Bool || a.Limits.OneOf != nil:
			otherChoices += map[bool]int{false: 1}[has(held, value)]
		case has(held, value):
			telling, same = telling+1, same+1
		default:
			telling, different = telling+1, different+1
		}
	}
	return telling == 0 && otherChoices == 0 || same > different+otherChoices
}

// wasThere holds for the id of an object that a collection had at the start.
func (r *Runner) wasThere(m *model.Resource, id string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.collections)), func(c *collection) bool {
		return c.resource == m.Name && c.had(m, id)
	})
}

// withoutSecrets drops from another object's value what might be a credential, or lead to its owner.
func withoutSecrets(value any) any {
	switch typed := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for name, member := range typed {
			if !jsonv.NamesSecret(name) && !strings.EqualFold(name, "authorization") {
				kept[name] = withoutSecrets(member)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(typed))
		for i, item := range typed {
			kept[i] = withoutSecrets(item)
		}
		return kept
	case string:
		if strings.Contains(typed, "://") {
			return "https://example.com/tfsmith-verify"
		}
	}
	return value
}
