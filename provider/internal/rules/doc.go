// Package rules has one quick test for each rule in docs/engine.md, and for those of docs/lists.md and docs/provider-block.md.
//
// The tests use only the engine's exported API. They play Terraform through the package
// drive, run on a fake clock with pipes for a network, and judge by what the fake API holds
// and was sent. To add one, call rule, change the declaration of the one resource, give the
// API a habit or a scripted answer, and apply.
package rules
