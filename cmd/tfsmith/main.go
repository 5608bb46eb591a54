// tfsmith turns an OpenAPI description and a mapping into a Terraform provider.
package main

import (
	"os"
	"runtime/debug"

	"github.com/tfsmith/tfsmith/generator"
	"github.com/tfsmith/tfsmith/provider"
)

// version is set by a release build.
var version = "dev"

func main() {
	if info, ok := debug.ReadBuildInfo(); ok && version == "dev" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		version = info.Main.Version
	}
	os.Exit(generator.Main(version, provider.EngineSource()))
}
