// The depot provider for Terraform and OpenTofu.
package main

import (
	"example.test/depot/generated/engine"
	"example.test/depot/provider"
)

// version is set by a release build.
var version = "dev"

func main() { engine.Serve(provider.New(), version) }
