package verify

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// lostObject is a create whose answer the provider did not understand.
type lostObject struct {
	resource string
	at       address
	created  tap.Exchange
}

func (s *session) noteLost(resource string) {
	m := s.Model.Resource(resource)
	if !s.Real || m == nil {
		return
	}
	lost := lostObject{resource: resource}
	if creates := s.observer.calls(m.Create, s.exchanges); len(creates) > 0 {
		lost.at, lost.created = s.addressOf(m, creates[0]), creates[0]
	}
	s.lost = append(s.lost, lost)
}

// wasNeverRead holds for a create that has succeeded, and whose reads have all found nothing. The delete may then miss it too.
func (s *session) wasNeverRead() bool {
	if c := s.here[s.resource.Name]; c == nil || c.whole || s.mapped.Read == nil || s.resource.Parent != "" { // a list would show it
		return false
	}
	i := slices.IndexFunc(s.exchanges, func(e tap.Exchange) bool { return s.observer.is(s.mapped.Create, e) && e.Succeeded() })
	reads := s.observer.calls(s.mapped.Read, s.exchanges[i+1:])
	return i >= 0 && reads != nil && !slices.ContainsFunc(reads, tap.Exchange.Succeeded)
}

// removeLost deletes those that it can find, before they get in the way of the next create.
func (r *Runner) removeLost(ctx context.Context) {
	for _, lost := range r.lost {
		m := r.Model.Resource(lost.resource)
		ids := r.idsIn(ctx, m, lost.at, lost.created)
		if len(ids) > 0 {
			r.made[m.Name+" "+ids[0].text] = true
		}
		if len(ids) == 0 && ownID(m).Attribute != nil && r.isLabelled(lost.at.values[ownID(m).Path()]) {
			r.purge(ctx, m, lost.at)
		}
		if len(ids) == 0 || !r.remove(ctx, m, lost.at, ids[0].text) {
			r.leave(m.Name, r.unnamed(m))
		}
	}
	r.lost = nil
}

// noteUnread lists those objects, unless the read has since been seen to work.
func (r *Runner) noteUnread() {
	for name, found := range r.found {
		if found.wasUnread && len(found.proved) == 0 {
			r.leave(name, r.unnamed(r.Model.Resource(name)))
		}
	}
}

// purge makes the calls of a delete for an object that no read shows, and so cannot tell whether they work.
func (r *Runner) purge(ctx context.Context, m *model.Resource, at address) {
	for _, op := range m.Delete.Calls() {
		if op.ContentType == "" {
			r.ask(ctx, op, at)
		}
	}
}

// purgeAll is for a delete of several calls. Its first may have been made alone, and no destroy calls for an object that an update has put aside.
func (s *session) purgeAll(ctx context.Context) {
	if len(s.mapped.Delete.Calls()) < 2 {
		return
	}
	for _, at := range s.places {
		s.purge(ctx, s.mapped, at)
	}
	s.places = nil
}

// foundID is a value of a create by which the read finds the new object. text is what the read takes of it.
type foundID struct {
	node
	text       string
	isAnswered bool
}

func (r *Runner) idsIn(ctx context.Context, m *model.Resource, at address, created tap.Exchange) (all []foundID) {
	const most = 16
	if ownID(m).Attribute == nil || m.Read == nil || m.Read.Listing != nil {
		return nil
	}
	answered := scalars(parse(created.Answer))
	answered = answered[:min(len(answered), most)]
	for i, n := range slices.Concat(answered, scalars(parse(created.Request))) {
		id := foundID{n, jsonv.PlainText(n.value), i < len(answered)}
		if strings.Contains(id.text, "://") {
			id.text = path.Base(id.text)
		}
		if r.wasThere(m, id.text) || !r.isLabelled(string(created.Request)) && !isUnique(id.text) && !r.isNew(m, n.value) {
			continue
		}
		read := r.ask(ctx, m.Read, at.with(ownID(m), id.text))
		if read.Succeeded() && r.isNewcomer(m, id, created) || r.isOwnRead(created)(read) {
			all = append(all, id)
		}
	}
	return all
}

// isOwnRead holds for an answer that has the name which a create sent, or else the unique text that it answered with.
func (r *Runner) isOwnRead(created tap.Exchange) func(tap.Exchange) bool {
	marks := slices.DeleteFunc(scalars(parse(created.Request)), func(n node) bool { return !r.isLabelled(n.value) })
	if len(marks) == 0 {
		marks = slices.DeleteFunc(scalars(parse(created.Answer)), func(n node) bool {
			return !isUnique(n.value) || strings.Contains(string(created.Request), jsonv.PlainText(n.value))
		})
	}
	return func(read tap.Exchange) bool {
		shown := parse(read.Answer)
		if items, _ := arrayIn(shown, ""); len(items) == 1 && len(scalars(shown)) <= 2 {
			shown = items[0]
		}
		return read.Succeeded() && slices.ContainsFunc(scalars(shown), func(n node) bool {
			return len(n.path) <= 2 && slices.ContainsFunc(marks, func(mark node) bool { return mark.value == n.value && shape.Last(mark.path) == shape.Last(n.path) })
		})
	}
}

var randomText = regexp.MustCompile(`[0-9A-Za-z]{16}|[0-9a-f]{8}-[0-9a-f]{4}`)

// isUnique holds for a text that no other object has by chance.
func isUnique(value any) bool {
	text, _ := value.(string)
	return randomText.MatchString(text) && strings.ContainsAny(text, "0123456789")
}

// isNewcomer holds for the id of an object without a name that a whole list lacked.
func (r *Runner) isNewcomer(m *model.Resource, id foundID, created tap.Exchange) bool {
	return id.isAnswered && shape.ID(shape.Last(id.path)) && len(id.path) <= 2 && r.isNew(m, id.value) && !r.isLabelled(string(created.Request))
}
