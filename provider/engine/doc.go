// Package engine runs a Terraform provider from declarations.
//
// Generated code fills in a [Provider], which says what each resource is.
// The engine plans, applies, waits and refreshes for all of them. A
// hand-written overlay changes the same declarations before [Serve] is called.
//
// An "attribute path" in a declaration is Terraform names joined by dots, such
// as "metadata.name". A [Path] is a place in a JSON document. Numbers and other
// scalar literals are always text, so that nothing is rounded on the way.
package engine
