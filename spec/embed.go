// Package spec embeds the OpenAPI descriptions that the emulators check requests against.
package spec

import _ "embed" // for go:embed

// CloudRu is the OpenAPI description of Cloud.ru Managed Spark.
//
//go:embed cloudru/openapi.yaml
var CloudRu []byte

// CloudRuCluster is the OpenAPI description of Cloud.ru Data Platform clusters.
//
//go:embed cloudru/cluster.yaml
var CloudRuCluster []byte

// CloudRuCompute is the OpenAPI description of Cloud.ru Compute.
//
//go:embed cloudru/compute.yaml
var CloudRuCompute []byte

// Nubes is the OpenAPI description of the Nubes service API.
//
//go:embed nubes/openapi.yaml
var Nubes []byte
