package cloudru_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func collection(kind, name string, lines ...string) string {
	block := acctest.Resource("cloudru_evolution_compute_"+kind+"_collection."+name, []string{fmt.Sprintf(`project_id = %q`, emulator.ProjectID)}, lines)
	return "data" + block[len("resource"):]
}

func TestComputeCollections(t *testing.T) {
	eachDiskReading(t, func(t *testing.T, c cloud) {
		tests := []struct{ kind, argument, at, want string }{
			{"zone", "", "zones.1.short_name", "AZ-2"},
			{"zone", `filter = "name=ru.AZ-2"`, "zones.0.name", "ru.AZ-2"},
			{"zone", `filter = "name=ru.AZ"`, "zones.#", "0"},
			{"disk_type", `page_size = 1`, "disk_types.#", "2"},
			{"disk_type", `filter = "name = 'HDD'"`, "disk_types.0.free_tier", "false"},
			{"disk_type", "", "disk_types.0.zones.0.id", emulator.ZoneID},
			{"image", `page_size = 1000`, "images.#", "3"},
			{"image", `page_size = 2`, "images.2.name", "debian-12"},
			{"image", `filter = "ubuntu"`, "images.#", "2"},
			{"image", `order_by = "created_at desc"`, "images.0.created_at", "2025-03-10T08:00:00Z"},
			{"image", "", "images.0.image_metadata.1.field_type", "ssh_key_picker"},
		}
		var config []string
		for i, test := range tests {
			config = append(config, collection(test.kind, fmt.Sprint("n", i), test.argument))
		}
		c.Configure(config...).Apply()
		for i, test := range tests {
			c.Expect(fmt.Sprintf("data.cloudru_evolution_compute_%s_collection.n%d", test.kind, i), test.at, test.want)
		}
		limits := map[string]bool{}
		for _, request := range c.Requests("ListImages") {
			limits[request.Query.Get("limit")] = true
		}
		acctest.Equal(t, "the limits sent", limits, "map[100:true 2:true]")
	})
}

func TestExamplesApply(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	files, err := filepath.Glob("examples/*/*/*.tf")
	must(t, err)
	var examples []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		examples = append(examples, string(text))
	}
	output := c.Configure(examples...).Converge()
	acctest.Contains(t, output, `newest_ubuntu = "ubuntu-24.04"`, "largest_ssd = 16384")
	acctest.Lacks(t, output, "Warning")
	acctest.Equal(t, "the cluster's zones", c.Clusters()[0].Get("networkConfiguration", "zoneIds"), []string{emulator.ZoneID})
	acctest.Equal(t, "the second disk's image", c.Disks()[1].Text("written_image"), emulator.ImageID)
}
