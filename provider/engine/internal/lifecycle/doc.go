// Package lifecycle creates, reads, updates and destroys objects, reads data sources
// and runs actions. It knows nothing of the plugin framework.
//
// [Compile] checks the declarations, and gives a [Block] for each thing that users can
// configure. A [Session] is a configured provider, and an [Instance] one operation of
// Terraform on one object. An "entry" is what state has for an object; two entries may
// stand for the same one, which the session's ledger notices. An object's "address" is
// its identity, and a "namesake" another object that a lookup finds under its name. Its
// "phase" is what its status means.
package lifecycle
