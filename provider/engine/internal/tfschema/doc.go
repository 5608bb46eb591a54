// Package tfschema converts the engine's nodes and values to and from the schemas and
// values of the plugin framework.
package tfschema
