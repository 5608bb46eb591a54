package emulator

import (
	"slices"
)

// Ids for tests and demos to use. The flavor, version, base image and zone come first in their
// catalogues. Any project and cluster will do; these are where PlantInstance puts an instance.
const (
	ProjectID   = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
	ClusterID   = "0d94e6b2-31c7-4a85-bf20-7e5a9c41d368"
	FlavorID    = "5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c01"
	VersionID   = "9e47b2d8-0c15-4f3a-a6b9-83d1c5e7f035"
	BaseImageID = "2b6a9d43-e781-45fc-9032-c84f1a6d7b01"
	ZoneID      = "71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01"
)

// The catalogues are shared by all servers and never modified.
var (
	zones = []any{
		Object{"id": ZoneID, "name": "ru.AZ-1"},
		Object{"id": "71c3e5a9-4d08-4b62-95f7-a20e6b8d3c02", "name": "ru.AZ-2"},
	}
	flavors = []Object{
		{
			"id": FlavorID, "name": "standard-4-16", "cpu": 4, "memory": 16,
			"minNodeCount": 1, "maxNodeCount": 10, "availabilityZones": zones,
		},
		{
			"id": "5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c02", "name": "standard-8-32", "cpu": 8, "memory": 32,
			"minNodeCount": 1, "maxNodeCount": 20, "availabilityZones": zones,
		},
		{
			"id": "5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c03", "name": "gpu-16-128", "cpu": 16, "memory": 128,
			"minNodeCount": 1, "maxNodeCount": 4, "availabilityZones": zones[:1],
			"gpuConfiguration": Object{"gpu": 1, "type": "GPU_A100"},
		},
	}
	versions = []Object{
		{"versionId": VersionID, "name": "3.5", "description": "Apache Spark 3.5", "managedSparkVersion": "1.2.0"},
		{"versionId": "9e47b2d8-0c15-4f3a-a6b9-83d1c5e7f040", "name": "4.0", "description": "Apache Spark 4.0", "managedSparkVersion": "1.3.0"},
	}
	baseImages = []Object{
		{"id": BaseImageID, "name": "spark-3.5", "description": "Spark 3.5 with Java, Python, Scala and R"},
		{"id": "2b6a9d43-e781-45fc-9032-c84f1a6d7b02", "name": "spark-4.0", "description": "Spark 4.0 with Java, Python, Scala and R"},
		{"id": "2b6a9d43-e781-45fc-9032-c84f1a6d7b03", "name": "spark-3.5-gpu", "description": "Spark 3.5 with CUDA"},
	}
)

func (s *Server) listFlavors(c call) (Object, error) {
	return s.page(c, "flavors", inOrder(flavors))
}

func (s *Server) listBaseImages(c call) (Object, error) {
	return s.page(c, "baseImages", inOrder(baseImages))
}

func (s *Server) listVersions(call) (Object, error) {
	all := make([]any, len(versions))
	for i, version := range versions {
		all[i] = version
	}
	return Object{"sparkVersions": all}, nil
}

func inOrder(catalogue []Object) []listItem {
	items := make([]listItem, len(catalogue))
	for i, document := range catalogue {
		items[i] = listItem{position{sequence: int64(i)}, document}
	}
	return items
}

// entry returns a copy of the catalogue entry whose property key is id. For an id that the
// catalogue lacks it invents one, unless Options.CheckCatalogue is set.
func (s *Server) entry(catalogue []Object, key, id, what string) (Object, error) {
	if i := slices.IndexFunc(catalogue, func(o Object) bool { return o[key] == id }); i >= 0 {
		return catalogue[i].clone(), nil
	}
	if s.options.CheckCatalogue {
		return nil, invalidArgument("there is no %s %q", what, id)
	}
	invented := catalogue[0].clone()
	invented[key] = id
	return invented, nil
}
