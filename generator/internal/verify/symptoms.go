package verify

import (
	"errors"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// stage is how far a check has come when it meets a symptom. A rule takes a set of them.
type stage int

const (
	// lacking is a value that verify may not invent.
	lacking stage = 1 << iota
	// barred is a create that the provider does not send.
	barred
	refused
	// lost is a create that the server took, and whose object the provider could not read.
	lost
	undeleted
	// taken is a name that stays in use after its object's delete.
	taken
	notKept
	// reset is a value that a write of others has changed.
	reset
	// stays is a value that outlives its removal.
	stays
)

// symptom is the first thing that is wrong in a check.
type symptom struct {
	stage
	outcome
	// paths are the arguments that the check has set, and argument the one that shows the symptom, if any.
	paths    []string
	argument *argument
	text     string
}

// culprit is the path of the one argument to blame, or empty.
func (y *symptom) culprit() string {
	switch {
	case len(y.paths) > 1:
		return ""
	case len(y.paths) == 1 && (y.argument == nil || isWithin(y.paths[0], y.argument.path)):
		return y.paths[0]
	case y.argument != nil && (len(y.paths) == 0 || y.stage == notKept):
		return y.argument.path
	}
	return ""
}

// gist tells symptoms apart. It lacks the values that an explanation quotes, and numbers, which may be those of a request.
func (y *symptom) gist() string {
	if y.argument != nil {
		return y.argument.path
	}
	text := y.prose() + y.refusal[:min(len(y.refusal), len("DELETE"))]
	if y.stage == lacking {
		text = y.refusal
	}
	for _, e := range y.writes {
		eachScalar(parse(e.Request), "", func(_ string, sent any) {
			if value, _ := sent.(string); len(value) > 1 {
				text = strings.ReplaceAll(text, value, "")
			}
		})
	}
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	for _, path := range y.config.set {
		if y.names(shape.Last(strings.Split(path, "."))) {
			words = append(words, path)
		}
	}
	return strings.Join(words, " ")
}

// prose is the explanation without JSON's escapes, the request that it may repeat, and the names that every error has.
func (o outcome) prose() string {
	document := parse(o.explanation)
	if !jsonv.IsContainer(document) {
		return o.explanation
	}
	var parts []string
	var visit func(name string, value any)
	visit = func(name string, value any) {
		items, _ := value.([]any)
		for _, item := range items {
			visit(name, item)
		}
		for _, n := range nodes(value) {
			if len(n.path) == 1 && !shape.Among(n.path[0], []string{"input", "body", "requestbody", "data"}) || len(n.path) == 1 && !repeats(n.value, o) {
				visit(n.path[0], n.value)
			}
		}
		if text := jsonv.PlainText(value); !isZero(value) && !jsonv.IsContainer(value) && !strings.HasPrefix(text, "http") {
			if !slices.Contains(strings.Fields("type code title status name description path message error errors detail region"), name) {
				parts = append(parts, name)
			}
			parts = append(parts, text)
		}
	}
	visit("", document)
	return strings.Join(parts, " ")
}

func repeats(value any, o outcome) bool { return has(parse(o.lastWrite().Request), value) }

// names reports whether the server's explanation speaks of a property.
func (o outcome) names(property string) bool {
	spaced := func(text string) string {
		words := shape.Words(text)
		for i, word := range words {
			words[i] = shape.Singular(word)
		}
		return " " + strings.Join(words, " ") + " "
	}
	const enough = 2 // of a long name's last words
	words := shape.Words(property)
	return property != "" && strings.Contains(spaced(o.prose()), spaced(strings.Join(words[max(0, len(words)-enough):], " ")))
}

// symptomsOf judges one write by what the server then holds.
func (s *search) symptomsOf(o outcome) (all []*symptom) {
	y := symptom{stage: s.stageOf(o), outcome: o, paths: o.added, text: o.refusal}
	if o.refused() {
		return []*symptom{&y}
	}
	isApart := slices.ContainsFunc(o.added, func(path string) bool { return s.about(path).beside != nil })
	for _, a := range s.judge.arguments {
		if isApart && !among(o.added...)(a.path, nil) {
			continue
		}
		if found := y; s.judgeValue(&found, a) {
			all = append(all, &found)
		}
	}
	return all
}

func (s *search) stageOf(o outcome) stage {
	_, isForeign := errors.AsType[foreignValue](o.failure)
	switch isBare := o.anew && o.added == nil; {
	case isForeign:
		return lacking
	case isBare && len(o.writes) == 0 && len(s.observer.calls(s.mapped.Read, o.exchanges)) > 0 && s.heldBack == nil && s.stuckOn == "":
		return barred
	case isBare && len(o.writes) == 1 && o.writes[0].Succeeded():
		return lost
	}
	return refused
}

// judgeValue reports whether something is wrong with one argument, and then describes it.
func (s *search) judgeValue(y *symptom, a *argument) bool {
	o := y.outcome
	y.stage, y.argument, y.text = notKept, a, o.fault(a).String()
	changed := !same(o.before.held(a), o.after.held(a))
	switch i := slices.IndexFunc(o.pending, func(d difference) bool { return hasPath([]difference{d}, a.path) }); {
	case !o.after.known || !o.after.sets(a):
		return false
	case !a.returned:
		place := s.judge.sighting(a, o.before, o.after)
		y.text = fault{argument: a, kind: unseen, sighted: place}.String()
		return place != nil
	case !o.anew && o.before.sets(a) && same(o.before.wanted(a), o.after.wanted(a)):
		y.stage, y.text = reset, fault{argument: a, kind: undone, wanted: o.after.wanted(a), held: o.after.held(a)}.String()
		return changed && o.before.holds(a) && !o.after.holds(a)
	case i >= 0 && o.after.holds(a):
		y.text = o.pending[i].String()
		return true
	case i >= 0:
		return true
	}
	return !o.after.holds(a) && !a.loose && o.disregards(a)
}

func (o outcome) disregards(a *argument) bool {
	return isDisregarded(a, o.before, o.after) && (!o.anew || isZero(o.after.held(a)) || a.Type != description.String)
}

// kept holds if a write has brought the server to a value, in any spelling that the provider accepts.
func (o outcome) kept(a *argument) bool {
	return !o.refused() && a.returned && o.after.sets(a) && !same(o.before.held(a), o.after.held(a)) && (o.after.holds(a) || !hasPath(o.pending, a.path) && !isZero(o.after.held(a)))
}

// survivorsOf judges a removal. The provider's own failure counts too, since it cannot tell a default from a value that stays.
func (s *search) survivorsOf(o outcome, paths []string) (all []*symptom) {
	found := s.survivors(s.fresh, o.before, o.after)
	for _, a := range s.judge.arguments {
		isNamed := slices.ContainsFunc(failureOf(o.failure).Places, func(place string) bool { return isWithin(a.path, place) || isWithin(place, a.path) })
		text := a.path + " was removed, and the server has a default that the spec lacks"
		if i := slices.IndexFunc(found, func(f fault) bool { return f.path == a.path }); i >= 0 {
			text, isNamed = found[i].String(), true
		} else if o.after.held(a) == "0" && s.fresh.held(a) != "0" {
			text, isNamed = a.path+` was removed, and the server holds the text "0"`, true
		}
		if isNamed && o.before.sets(a) && !a.lasting && !s.about(a.path).madeUp {
			all = append(all, &symptom{stays, o, paths, a, text})
		}
	}
	return all
}

// onlyGrows holds for a collection to which an update has only added. No choice of values mends that, and doing without would hide it.
func (s *search) onlyGrows(path string) bool {
	a := s.argument(path)
	return a != nil && a.Element != nil && slices.ContainsFunc(s.log[s.logged:], func(o outcome) bool {
		hasMore := len(jsonv.MembersOf(o.after.held(a))) > len(jsonv.MembersOf(o.after.wanted(a))) && has(o.after.held(a), o.before.wanted(a))
		return !o.anew && o.before.sets(a) && o.before.holds(a) && slices.Contains(o.config.set, path) && o.lastWrite().Succeeded() && (o.refused() || hasMore)
	})
}
