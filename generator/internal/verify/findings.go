package verify

import (
	"cmp"
	"slices"
	"time"
)

// remedy is one thing that a search tries: lines of mapping, a choice about verify's own values, or both.
type remedy struct {
	Advice
	// value is the JSON that stands in for the invented ones of the argument, and second another for updates.
	value, second string
	// local marks a value that says nothing about another server or run, and so becomes no example.
	local bool
	// needed marks an optional argument that every object gets.
	needed bool
	// leftOut says why the argument is not set or, if it has to be, why it is not varied.
	leftOut string
	// beside has the values of other arguments without which this one does not work. It is then tried only on its own.
	beside map[string]string
	// madeUp says that the server makes up a value for each object, so that a removal has nothing to go back to.
	madeUp bool
	// rich gives the objects that the resource needs the arguments that only a create takes.
	rich bool
	// without is a resource of which no object is made beside this one.
	without string
	// more are tried together with this one.
	more []remedy
}

// findings are what is known of one resource on a real server.
type findings struct {
	remedies []remedy
	// proved has the paths of the arguments whose values the server was seen to hold.
	proved map[string]bool
	// stuck has what the search could not mend.
	stuck []*symptom
	// unmakeable says why no other resource can have an object of this one.
	unmakeable string
	// sessions counts those so far. Each has names of its own, in case an earlier one has left something.
	sessions int
	// slowest is the longest that an apply has taken which went well.
	slowest time.Duration
	// names are the properties that carry the label. keepsName is set once a read has shown it there.
	names     []string
	keepsName bool
	// sent has the objects of the latest creates, and places the addresses of all whose ids no other object could get.
	sent   []any
	places []address
	// hasWaited is set once a trial has given a status time to change, and staysTaken once a name has not come free.
	hasWaited, staysTaken bool
	// wasUnread is set once a create has succeeded whose object no read has found.
	wasUnread bool
	// typesTried is set once a refusal has led to the experiments with each type.
	typesTried bool
	// isUnnamed says that the latest create had no label.
	isUnnamed bool
	// distinct is set once a create is known to make a new object.
	distinct bool
	// original is saved once, since a later session may find values that an earlier one could not put back.
	original *original
}

// about sums up the remedies for one argument. The later one wins.
func (f *findings) about(path string) (all remedy) {
	for _, r := range f.remedies {
		if r.Argument != path {
			continue
		}
		all.value, all.second, all.leftOut = cmp.Or(r.value, all.value), cmp.Or(r.second, all.second), cmp.Or(r.leftOut, all.leftOut)
		all.needed, all.madeUp, all.rich = all.needed || r.needed, all.madeUp || r.madeUp, all.rich || r.rich
		if r.value != "" && r.second == "" {
			all.local = r.local
		}
		if r.beside != nil {
			all.beside, all.Evidence = r.beside, r.Evidence
		}
	}
	return all
}

// needs reports an argument that every object gets, or that holds one.
func (f *findings) needs(path string) bool {
	return slices.ContainsFunc(f.remedies, func(r remedy) bool { return r.needed && isWithin(r.Argument, path) })
}

func (f *findings) doesWithout(resource string) bool {
	return slices.ContainsFunc(f.remedies, func(r remedy) bool { return r.without == resource })
}

// lines is the advice that changes the mapping.
func lines(remedies []remedy) (all []Advice) {
	for _, r := range remedies {
		if r.Edits != nil {
			all = append(all, r.Advice)
		}
	}
	return all
}

// findingsByResource is nil against the mock.
type findingsByResource map[string]*findings

func (all findingsByResource) of(resource string) *findings {
	found := cmp.Or(all[resource], &findings{proved: map[string]bool{}})
	if all != nil {
		all[resource] = found
	}
	return found
}
