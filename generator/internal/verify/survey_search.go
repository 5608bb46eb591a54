package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// mostTries bounds the search for one request that the server takes.
const mostTries = 40

// search looks for a draft that the server takes. A new explanation counts as progress, and leads on.
type search struct {
	*survey
	// scope has the arguments that may be changed, and addable the attributes at the root that may be set.
	scope   []*argument
	addable []*description.Attribute
	// seen has the gist of each refusal, and tried each configuration.
	seen, tried map[string]bool
}

// move is a change to a draft. named says that the refusal points to it.
type move struct {
	draft
	path  string
	named bool
}

func (s *survey) negotiate(ctx context.Context, refused outcome, scope []*argument, addable []*description.Attribute) (outcome, bool) {
	search := &search{survey: s, scope: scope, addable: addable, seen: map[string]bool{refused.gist(): true}, tried: map[string]bool{refused.config.text: true}}
	found, accepted := search.from(ctx, refused, "")
	if accepted {
		found = s.trim(ctx, refused.draft, found)
	}
	return found, accepted
}

// from follows only what the refusals name, except at the start, where last is empty.
func (s *search) from(ctx context.Context, o outcome, last string) (outcome, bool) {
	moves := s.moves(ctx, o, last)
	for _, named := range []bool{true, false} {
		for _, m := range moves {
			text := s.config(m.draft).text
			if m.named != named || !named && last != "" || len(s.tried) >= mostTries || s.ended || s.tried[text] {
				continue
			}
			s.tried[text] = true
			next := s.try(ctx, m.draft)
			if !next.refused() {
				return next, true
			}
			if !s.seen[next.gist()] && len(next.writes) > 0 {
				s.seen[next.gist()] = true
				if found, accepted := s.from(ctx, next, m.path); accepted {
					return found, true
				}
			}
		}
	}
	return o, false
}

func (s *search) moves(ctx context.Context, o outcome, last string) []move {
	var additions, values, removals []move
	for _, top := range s.addable {
		next := o.draft
		next.added = append(slices.Clip(next.added), top.Name)
		if s.config(next).text != o.config.text {
			additions = append(additions, move{next, top.Name, o.names(top)})
		}
	}
	for _, a := range s.scope {
		if !slices.Contains(o.config.set, a.path) {
			continue
		}
		named := o.names(a.Attribute) || last != "" && isWithin(a.path, last)
		for _, literal := range s.guesses(ctx, a, o) {
			values = append(values, move{o.with(a.path, literal), a.path, named})
		}
		if a.Mode == description.Optional && a.Attribute != a.top {
			next := o.draft
			next.dropped = append(slices.Clip(next.dropped), a.path)
			removals = append(removals, move{next, a.path, named})
		}
	}
	return slices.Concat(additions, values, removals)
}

// names reports whether the server's explanation speaks of an attribute.
func (o outcome) names(a *description.Attribute) bool {
	spaced := func(text string) string {
		words := shape.Words(text)
		for i, word := range words {
			words[i] = shape.Singular(word)
		}
		return " " + strings.Join(words, " ") + " "
	}
	return strings.Contains(spaced(o.prose()), spaced(cmp.Or(a.Wire, a.Name)))
}

// prose is the explanation without JSON's escapes, and without the names that every error has.
func (o outcome) prose() string {
	document := parse(o.explanation)
	if !jsonv.IsContainer(document) {
		return o.explanation
	}
	var parts []string
	eachScalar(document, "", func(name string, scalar any) {
		if text := fmt.Sprint(scalar); !strings.HasPrefix(text, "http") {
			if !slices.Contains(strings.Fields("type code title status name description path message error errors detail region"), name) {
				parts = append(parts, name)
			}
			parts = append(parts, text)
		}
	})
	return strings.Join(parts, " ")
}

// gist is an explanation without the values that it quotes, and without numbers, which may be those of a request.
func (o outcome) gist() string {
	text := o.prose()
	for _, e := range o.writes {
		eachScalar(parse(e.Request), "", func(_ string, sent any) {
			if value, _ := sent.(string); len(value) > 1 {
				text = strings.ReplaceAll(text, value, "")
			}
		})
	}
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	return strings.Join(words, " ")
}

// trim takes back each change that turns out not to be needed.
func (s *survey) trim(ctx context.Context, start draft, found outcome) outcome {
	best, isCurrent := found, true
	tryWithout := func(d draft) {
		if s.config(d).text == best.config.text {
			best.draft = d
		} else if o := s.try(ctx, d); o.refused() {
			isCurrent = false
		} else {
			best, isCurrent = o, true
		}
	}
	if changes := len(found.added) - len(start.added) + len(found.given) + len(found.dropped); changes == 1 {
		return found
	}
	without := func(paths []string, path string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(other string) bool { return other == path })
	}
	for _, path := range found.added[len(start.added):] {
		d := best.draft
		d.added = without(d.added, path)
		tryWithout(d)
	}
	for _, path := range found.dropped {
		d := best.draft
		d.dropped = without(d.dropped, path)
		tryWithout(d)
	}
	for _, path := range slices.Sorted(maps.Keys(found.given)) {
		d := best.with(path, "")
		delete(d.given, path)
		tryWithout(d)
	}
	if !isCurrent {
		return s.try(ctx, best.draft)
	}
	return best
}

// learnFrom keeps what made the server take a request that it had refused.
func (s *survey) learnFrom(accepted, refused outcome) {
	for path, literal := range accepted.given {
		s.pin(path, literal, fmt.Sprintf("The server refuses an invented %s, and takes this one.", path))
	}
	for _, path := range accepted.dropped {
		s.leaveOut(path, "the server refused every value that was tried: "+refused.refusal)
	}
}

// studyCreate looks for the arguments and values without which the server creates nothing.
func (s *survey) studyCreate(ctx context.Context) {
	refused := s.try(ctx, draft{anew: true})
	if !refused.refused() || len(refused.writes) == 0 {
		return
	}
	// No value mends a route that is not there, or that is closed to this login. A create that was taken is no matter of values either.
	last := refused.writes[len(refused.writes)-1]
	if slices.Contains([]int{http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, last.Status) ||
		last.Succeeded() && s.mapped.Create.Task == nil {
		return
	}
	addable := slices.DeleteFunc(slices.Clone(s.resource.Attributes), func(a *description.Attribute) bool { return a.Mode != description.Optional })
	found, accepted := s.negotiate(ctx, refused, s.judge.arguments, addable)
	if !accepted || found.refused() {
		return
	}
	s.learnFrom(found, refused)
	s.needed = found.added
	for _, name := range found.added {
		evidence, lacking := "The server creates nothing without "+name, found.draft
		lacking.added = slices.DeleteFunc(slices.Clone(found.added), func(other string) bool { return other == name })
		if s.config(lacking).text != refused.config.text {
			refused = s.try(ctx, lacking) // the first refusal was for something else too
		}
		if other := s.substitute(ctx, found.draft, name, refused); other != "" {
			s.addRule(evidence+" or "+other+", and refuses both together: "+refused.refusal, "exactly_one_of", name, other)
		} else {
			s.override(evidence+": "+refused.refusal, name, "mode", "required")
		}
	}
}

// substitute finds an argument that the refusal also names, and that the server takes in place of the needed one but not beside it.
func (s *survey) substitute(ctx context.Context, accepted draft, needed string, refused outcome) string {
	for _, a := range s.resource.Attributes {
		if a.Mode != description.Optional || slices.Contains(accepted.added, a.Name) || !refused.names(a) {
			continue
		}
		instead, beside := accepted, accepted
		beside.added = append(slices.Clip(accepted.added), a.Name)
		instead.added = slices.DeleteFunc(slices.Clone(beside.added), func(name string) bool { return name == needed })
		if !s.try(ctx, instead).refused() && s.try(ctx, beside).refused() {
			return a.Name
		}
	}
	return ""
}

func (s *survey) addRule(evidence, kind, first, second string) {
	edit := s.line(fmt.Sprintf("{%s: [%s, %s]}", kind, amend.Quote(s.property(first)), amend.Quote(s.property(second))), "rules")
	edit.Append = true
	if !s.ended {
		s.advise(evidence, "", edit)
	}
}
