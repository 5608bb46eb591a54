// Package guess answers the questions that a spec leaves open: which value is the id, where a body has the
// object, and how a list pages. Inference, the model and the mock all ask here, so they agree.
// A function with a plural name gives candidates, the likeliest first. The mapping overrules every guess.
//
// An envelope is the part of a body around the object, and a receipt is an answer to a write that is not the object.
package guess

import "slices"

// Paths are candidates for a place in a body, the likeliest first.
type Paths [][]string

// Best is nil if there is no candidate.
func (p Paths) Best() []string {
	if len(p) == 0 {
		return nil
	}
	return p[0]
}

// ranked joins lists of candidates, and keeps each where it first stands.
func ranked(lists ...Paths) (all Paths) {
	for _, path := range slices.Concat(lists...) {
		if !slices.ContainsFunc(all, func(known []string) bool { return slices.Equal(known, path) }) {
			all = append(all, path)
		}
	}
	return all
}
