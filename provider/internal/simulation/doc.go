// Package simulation holds a seeded test of the engine's five guarantees. It plays Terraform, through the package drive, on one
// side of a provider and an API on the other, and judges by what that API holds and was sent.
// It shares no values and no comparison with the engine.
//
// There are two worlds. TestOneObject has one instance with a random schema. The files named many_ have several instances with small
// schemas, which are applied at the same time: TestCollections has tasks, paged lists, namesakes and references, TestArrays has the
// elements of a parent's array, and a third test has positions, default labels and known unset values.
// Under a fault, an error is fine and harm is not. Without one, applies have to succeed and converge.
//
// The default run has a fixed seed. To search further:
//
//	go test ./provider/internal/simulation -v -rapid.seed=0 -rapid.checks=4000 -timeout=0
//
// A failure prints a history that ends with BROKEN, the number of the guarantee, and the finding. A request that a fault struck has that
// fault in brackets. With -survey the run goes on after a failure, and prints the shortest history of each kind.
package simulation
