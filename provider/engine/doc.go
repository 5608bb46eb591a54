// Package engine runs a Terraform provider from declarations.
//
// Generated code fills in a [Provider], which says what each resource is.
// The engine plans, applies, waits and refreshes for all of them. A
// hand-written overlay changes the same declarations before [Serve] is called.
//
// Package decl has the declared data, and the packages under internal do the work.
package engine
