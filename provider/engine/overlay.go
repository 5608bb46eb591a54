package engine

// Steps replace parts of a resource's lifecycle.
type Steps struct{}

type additions struct{}

type providerAdditions struct{}
