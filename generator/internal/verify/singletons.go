package verify

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// original is what a singleton held before verify's first write, which was the create.
type original struct {
	read, create tap.Exchange
}

// save reads a singleton that is not in a parent of verify's own.
func (s *session) save(ctx context.Context, m *model.Resource, create tap.Exchange) error {
	if m.Name != s.resource.Name || !s.overwrites(s.resource) || s.original != nil {
		return nil
	}
	read := s.ask(ctx, m.Read, s.addressOf(m, create))
	if _, isObject := s.observer.objectIn(m.Read, read).(map[string]any); !isObject || !strings.Contains(m.Create.ContentType, "json") || m.Update != nil && m.Update.Then != nil || mayDropSecret(m) {
		return heldBack{fmt.Errorf("verify could not put %s back as it is, so it has not written to it", m.Name)}
	}
	s.original = &original{read, create}
	return nil
}

// restore writes the saved values back with the singleton's own create, and lists those that a read then lacks.
func (s *session) restore(ctx context.Context) {
	if s.original == nil {
		return
	}
	m, write := s.mapped, s.original.create
	saved, object := s.observer.objectIn(m.Read, s.original.read), map[string]any{}
	current, _ := s.wire.Send(ctx, s.original.read) // without an answer everything is written
	for _, a := range m.Attributes {
		value := jsonv.Find(saved, a.ReadPath())
		hasChanged := !same(value, jsonv.Find(s.observer.objectIn(m.Read, current), a.ReadPath()))
		if a.Wire != "" && a.Send&decl.OnWrite != 0 && !a.Unread && !a.Sensitive && (value != nil || hasChanged) {
			object[a.Wire] = value
		}
	}
	if whole, _ := jsonv.Copy(saved).(map[string]any); write.Method == http.MethodPut {
		maps.Copy(object, undeclaredIn(m, whole))
	}
	write.Request = []byte(jsonv.Text(jsonv.Put(nil, m.Create.RequestEnvelope, object)))
	_, _ = s.wire.Send(ctx, write) // the read below judges it
	current, _ = s.wire.Send(ctx, s.original.read)
	s.unremoved[m.Name] = nil
	for _, a := range s.judge.arguments {
		if was := jsonv.Find(saved, a.place); a.returned && !a.Sensitive && !same(was, jsonv.Find(s.observer.objectIn(m.Read, current), a.place)) {
			s.leave(m.Name, fmt.Sprintf("%s has another %s than before, which was %s", s.Name, a.path, jsonv.Text(was)))
		}
	}
}

// mayDropSecret holds for a whole write that lacks what no read shows.
func mayDropSecret(m *model.Resource) bool {
	return m.Create.Method == http.MethodPut && slices.ContainsFunc(m.Attributes, func(a *model.Attribute) bool { return a.Input() && a.Wire != "" && (a.Unread || a.Sensitive) })
}

func undeclaredIn(m *model.Resource, object map[string]any) map[string]any {
	for _, a := range m.Attributes {
		delete(object, a.Wire)
	}
	return object
}
