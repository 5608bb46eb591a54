// Package decl holds the data that generated code and overlays declare: attributes,
// operations, tasks, listings and logins.
//
// An "attribute path" is Terraform names joined by dots, such as "metadata.name". A
// [Path] is a place in a JSON document. The "wire" is the API's JSON. Numbers and
// other scalar literals are always text, so that nothing is rounded on the way.
package decl
