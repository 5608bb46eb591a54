// Package provider embeds the engine's source, which go:embed cannot reach from the generator.
package provider

import (
	"embed"
	"io/fs"
)

// The whole folder, so that no package can be forgotten. The generator leaves the tests out of its copies.
//
//go:embed engine
var source embed.FS

// EngineSource is the folder of the engine.
func EngineSource() fs.FS {
	engine, _ := fs.Sub(source, "engine") // the name is valid
	return engine
}
