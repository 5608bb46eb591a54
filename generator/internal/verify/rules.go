package verify

import (
	"cmp"
	"context"
	"strings"
)

// rule gives remedies for the symptoms of some stages, the likeliest first.
type rule struct {
	name     string
	stages   stage
	barredBy reach
	remedies func(*search, context.Context, *symptom) []remedy
}

const (
	ofValues   = callsOnly
	atRandom   = callsOnly | following
	lastResort = callsOnly | following | further
)

// rules has the mildest first. Those that make the provider see less, or verify try less, come last.
var rules = []rule{
	{"listed object", lacking | refused, 0, (*search).listedObjects},
	{"free address", barred, 0, (*search).freeAddress},
	{"lost answer", refused, 0, (*search).lostAnswer},
	{"id", lost, 0, (*search).otherIDs},
	{"envelope", refused | lost | notKept, 0, (*search).otherEnvelopes},
	{"type in answers", refused | lost | notKept, 0, (*search).answeredTypes},
	{"slow server", lost | undeleted | notKept | stays, 0, (*search).slowServer},
	{"read from the list", lost, 0, (*search).readFromList},
	{"absence", undeleted, 0, (*search).absence},
	{"address of a call", undeleted | refused, 0, (*search).otherAddresses},
	{"parameter of a delete", undeleted, 0, (*search).deleteParameters},
	{"further delete", undeleted | taken, 0, (*search).furtherDeletes},
	{"deactivation", undeleted, 0, (*search).deactivations},
	{"new id", refused, 0, (*search).newID},
	{"position", notKept, 0, (*search).shiftingPosition},
	{"parameter of the read", notKept, 0, (*search).readParameters},
	{"place in answers", notKept, 0, (*search).otherPlaces},
	{"update call", refused | notKept | reset, 0, (*search).otherUpdates},
	{"options of a type", refused, ofValues, (*search).namedType},
	{"named length", refused, ofValues, (*search).namedLengths},
	{"named addition", refused, ofValues, (*search).namedAdditions},
	{"named value", refused, ofValues, (*search).namedValues},
	{"named type", refused, ofValues, (*search).namedTypes},
	{"without a neighbour", refused | notKept, atRandom, (*search).withoutNeighbour},
	{"existing object", refused | lost, atRandom, (*search).likeExisting},
	{"empty objects", refused | lost, atRandom, (*search).emptyObjects},
	{"addition", refused | lost, atRandom, (*search).additions},
	{"equivalent", notKept, atRandom, (*search).equivalent}, // one value that works would hide the others
	{"value", refused | notKept, atRandom, (*search).otherValues},
	{"rich parent", refused | undeleted, atRandom, (*search).richParent},
	{"clear", stays, 0, (*search).clearings},
	{"made-up value", stays, 0, (*search).madeUpValue},
	{"nothing clears", stays, lastResort, (*search).unclearable},
	{"beside a choice", refused | notKept, atRandom, (*search).besideChoices},
	{"one request", refused | notKept, atRandom, (*search).oneRequest},
	{"exclusive", refused, lastResort, (*search).exclusive},
	{"normalized", notKept, atRandom, (*search).normalized},
	{"never shown", notKept, atRandom, (*search).neverShown},
	{"leave out", refused | notKept | reset | stays, lastResort, (*search).leaveOut},
}

// summary says in one line what a remedy does. It has no value, which may be a secret.
func (r remedy) summary() string {
	var parts []string
	for _, edit := range r.Edits {
		parts = append(parts, strings.TrimPrefix(strings.Join(edit.Path[2:], "."), "schema.attributes.overrides.")+": "+edit.Value)
	}
	switch {
	case parts != nil:
		return strings.Join(parts, ", ")
	case r.leftOut != "":
		return "does without " + r.Argument
	case r.without != "":
		return "does without a " + r.without
	case r.rich:
		return "fills the objects that it needs"
	case r.beside != nil:
		return "tries " + r.Argument + " on its own"
	case r.needed:
		return "sets " + r.Argument
	}
	return cmp.Or(r.Evidence, r.Argument+" is not removed")
}
