package verify

// findings are what surveys have found out about the values that a server takes for one resource.
// The maps go by attribute path.
type findings struct {
	examples map[string]example
	// leftOut says why no value is given to an optional argument.
	leftOut map[string]string
	// needed has the optional arguments without which the server creates nothing.
	needed []string
	// assigned has those for which the server makes up a value, so that a removal has nothing to go back to.
	assigned map[string]bool
	// unclearable has those that no request was found to clear.
	unclearable []string
	// losesObjects says that the provider does not learn the id of what it creates.
	losesObjects bool
	// trials counts those so far. Each has names of its own, in case an earlier one has left something.
	trials int
	// richNeeds says that the objects which the resource needs get the arguments that only a create takes, too.
	richNeeds bool
	// updated is set once any update has had its effect. Without that, a fault may be the call's and no argument's.
	updated bool
	// worked has the JSON of a value that the server took on its own, and sound the attributes at the root that need no further look.
	worked map[string]string
	sound  map[string]bool
}

// example is a value that stands in for the invented ones, as JSON.
type example struct{ literal, evidence string }

// size grows with every finding that changes a trial.
func (f *findings) size() int { return len(f.examples) + len(f.leftOut) + len(f.assigned) }

// findingsByResource is nil against the mock.
type findingsByResource map[string]*findings

func (all findingsByResource) of(resource string) *findings {
	if found := all[resource]; found != nil {
		return found
	}
	found := &findings{examples: map[string]example{}, leftOut: map[string]string{}, assigned: map[string]bool{}, worked: map[string]string{}, sound: map[string]bool{}}
	if all != nil {
		all[resource] = found
	}
	return found
}
