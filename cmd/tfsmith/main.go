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
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(70) // the emitters make garbage so fast that the default peaks at four times what is kept
	}
	os.Exit(generator.Main(version, provider.EngineSource()))
}
