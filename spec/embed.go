// Package spec embeds the OpenAPI descriptions that the emulators check requests against.
package spec

import _ "embed" // for go:embed

// CloudRu is the OpenAPI description of Cloud.ru Managed Spark.
//
//go:embed cloudru/openapi.yaml
var CloudRu []byte
