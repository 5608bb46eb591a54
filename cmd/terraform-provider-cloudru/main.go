// The provider for Cloud.ru Evolution Managed Spark.
package main

import (
	"github.com/tfsmith/tfsmith/provider/cloudru"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// version is set by a release build.
var version = "dev"

func main() { engine.Serve(cloudru.New(), version) }
