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
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// noteNames remembers the properties in which a resource's creates carry the label.
func (r *Runner) noteNames(m *model.Resource, create tap.Exchange) {
	r.found.of(m.Name).isUnnamed = !r.isLabelled(string(create.Request))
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
	id, found := at.values[ownID(m).Path()], s.found.of(m.Name)
	key := m.Name + " " + id
	isConfirmed := s.confirmed[key] // its own updates may have changed the name since
	if s.confirmed[key] = op != m.Delete; op == m.Delete {
		delete(s.made, key)
	}
	if id == "" || found.isRenamed || isConfirmed || found.isUnnamed && s.isNew(m, id) {
		return nil
	}
	isOwn, isOther := s.naming(m, s.observer.objectIn(m.Read, s.ask(ctx, m.Read, at)))
	if found.keepsName = found.keepsName || isOwn; !isOther {
		return nil
	}
	if found.isRenamed = !found.keepsName && s.isNew(m, id); found.isRenamed {
		return nil // the server names new objects itself
	}
	s.confirmed[key] = false
	s.leave(m.Name, s.unnamed(m))
	s.metStranger = fmt.Errorf("the %s %s lacks the name that verify gave, and is not verify's to change; check the `id` of the create", m.Name, id)
	return s.metStranger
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
