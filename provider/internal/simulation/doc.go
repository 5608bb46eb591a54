// Package simulation holds a seeded test of the engine's five guarantees. It plays Terraform on one side of a provider and an API on
// the other, and judges by what that API holds and was sent. It shares no values and no comparison with the engine.
//
// The default run has a fixed seed. To search further:
//
//	go test ./provider/internal/simulation -v -rapid.seed=0 -rapid.checks=20000 -timeout=0
//
// With -survey it goes on after a failure, and prints the shortest history for each rule that was broken.
package simulation
