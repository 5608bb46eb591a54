package api

import "github.com/tfsmith/tfsmith/generator/internal/source"

// Written is an operation as the files have it after the spec patches, with nothing interpreted.
type Written struct {
	// Root is the main file, and Item the path item.
	Root, Item, Operation *source.Node
	// Target gives what the text of a $ref points at, or nil. It is safe for concurrent use.
	Target func(ref *source.Node) *source.Node
}
