// Package provider embeds the engine's source, which go:embed cannot reach from the generator.
package provider

import (
	"embed"
	"io/fs"
)

//go:embed engine/*.go engine/description/*.go
var source embed.FS

// EngineSource is the folder of the engine.
func EngineSource() fs.FS {
	engine, _ := fs.Sub(source, "engine") // the name is valid
	return engine
}
