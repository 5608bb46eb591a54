// Package model settles what a provider is, from an API description and a
// mapping: every name, type, mode and parameter binding. It fills the engine's
// own declarations. Where one refers to an attribute, an operation or the spec, a
// type of this package embeds it and holds the link, until [Provider.Declared].
//
// Its terms:
//
//   - A block is the provider block, a resource, a data source or an action, and
//     a scope is the attributes of one block while they are built.
//   - The views of a value are the schemas that it has in each message: the
//     create's request, the update's, the read's answer and so on. The first
//     that exists is the primary one, and gives the attribute its shape.
//   - To unfold is to turn views into a tree of attributes.
//   - An attribute's source is what the spec calls it. A property path is made
//     of sources, and a body path of the names in a JSON body.
//   - To bind a parameter is to choose the attribute or the constant that fills it.
//   - An envelope is the body path of the object in a message, and a receipt is
//     an answer to a write that is not the object.
//   - A holder is an object or a block that is named like a secret.
//   - A key of the mapping is idle where it can have no effect.
package model
