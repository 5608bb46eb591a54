// Package model is a provider with every name, type, mode and parameter settled. It fills the engine's own declarations.
// Where one refers to an attribute, an operation or the spec, a type of this package embeds it and holds the link, until
// [Provider.Declared]. The packages below this one make it, and [build.Provider] is their entry.
//
// Their terms:
//
//   - A block is the provider block, a resource, a data source, an action or an ephemeral resource.
//   - The views of a value are the schemas that it has in each message: the
//     create's request, the update's, the read's answer and so on. The first
//     that exists is the primary one, and gives the attribute its shape.
//   - An attribute's source is what the spec calls it. A property path is made
//     of sources, and a body path of the names in a JSON body.
//   - An envelope is the body path of the object in a message, and a receipt is
//     an answer to a write that is not the object.
package model
