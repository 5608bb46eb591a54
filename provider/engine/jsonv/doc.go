// Package jsonv reads, writes and compares JSON whose numbers stay exact.
//
// A "document" is any decoded JSON value, and a "member" is a property of an object
// or an item of an array. A "spelling" is a form of a text that servers commonly
// take for the same. A "mask" is what a server shows in place of a secret.
package jsonv
