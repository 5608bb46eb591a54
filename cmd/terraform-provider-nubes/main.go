// The provider for the Nubes cloud.
package main

import (
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/nubes"
)

// version is set by a release build.
var version = "dev"

func main() { engine.Serve(nubes.New(), version) }
