// Package secrets guesses which values are secrets. Nothing else in the generator does, and the mapping overrules it.
// A holder is an object or a block that is named like a secret.
package secrets
