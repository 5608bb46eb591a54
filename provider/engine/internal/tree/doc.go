// Package tree plans, compares and converts the values of one object. It does no I/O.
//
// A [Node] is an attribute of a schema, and a [Value] a configuration, a plan, a
// state or an answer in its shape. A [Place] locates one value, as in rules[0].port.
// "Ours" is a value from the user or from state, and "theirs" one from the API.
//
// [Marks] are what private state remembers of a value: whether it was configured,
// its "read-back", which is what the API made of it, and the members that the API
// "added". A "fingerprint" is the hash in which those are stored.
//
// The [Planner] makes a plan, and flags what changes. The [Drafter] makes the body of
// an update from it. The [Learner] compares what was written with what is read, and
// sets the marks. [Refreshed] merges a read into state by those marks. To "pair" two
// lists is to find the elements that are the same thing.
package tree
