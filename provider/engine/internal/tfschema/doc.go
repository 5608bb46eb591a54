// Package tfschema converts schemas and values to and from the forms of the plugin protocol.
package tfschema
