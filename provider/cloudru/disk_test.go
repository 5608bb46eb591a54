package cloudru_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

// diskReadings has the open points under which every configuration has to work alike.
var diskReadings = map[string]emulator.Options{
	"likely":    {Delay: 60 * time.Millisecond},
	"otherwise": {RefuseIDWithName: true, ReimageKeepsBootable: true, DiskPutClearsOmitted: true, BareComputeErrors: true, MaxPageSize: 1},
}

func eachDiskReading(t *testing.T, test func(*testing.T, cloud)) {
	t.Parallel()
	for name, options := range diskReadings {
		t.Run(name, func(t *testing.T) { test(t, newCloud(t, options)) })
	}
}

var (
	fromImage = fmt.Sprintf(`image = { id = %q }`, emulator.ImageID)
	attached  = emulator.Object{"state": "in_use", "vms": []emulator.Object{{"id": "vm-1", "name": "web", "primary": false, "state": "running"}}}
)

func diskConfig(changes ...string) string {
	return acctest.Resource(disk, []string{
		fmt.Sprintf(`project_id = %q`, emulator.ProjectID), `name = "data"`, `size = 10`, `zone = { name = "ru.AZ-1" }`, `disk_type = { name = "SSD" }`,
	}, changes)
}

// expectDisk compares the emulator's only disk with "PATH=VALUE" pairs.
func (c cloud) expectDisk(t *testing.T, pairs ...string) {
	t.Helper()
	acctest.Equal(t, "the number of disks", len(c.Disks()), 1)
	for _, pair := range pairs {
		path, want, _ := strings.Cut(pair, "=")
		acctest.Equal(t, "the disk's "+path, c.Disks()[0].Text(strings.Split(path, ".")...), want)
	}
}

// vendorExample has the shape of the example in the vendor's timeouts guide.
func vendorExample(size int, updateLimit string) string {
	return fmt.Sprintf(`
resource "cloudru_evolution_compute_disk" "test" {
  project_id  = %[1]q
  name        = "example"
  description = "An example"
  size        = %[5]d
  readonly    = false
  shared      = false
  encrypted   = false
  bootable    = false
  zone        = { id = %[2]q }
  disk_type   = { id = %[3]q }
  image       = { id = %[4]q }

  timeouts {
    create = "60m"
    update = %[6]q
    delete = "20m"
  }
  lifecycle {
    ignore_changes = [timeouts]
  }
}

data "cloudru_evolution_compute_zone_collection" "test" {
  project_id = %[1]q
  page_size  = 100
  filter     = "test"

  timeouts {
    read = "10s"
  }
}`, emulator.ProjectID, emulator.ZoneID, emulator.DiskTypeID, emulator.ImageID, size, updateLimit)
}

func TestVendorsDiskExample(t *testing.T) {
	eachDiskReading(t, func(t *testing.T, c cloud) {
		acctest.Lacks(t, c.Configure(vendorExample(10, "30m")).Converge(), "Warning")
		c.expectDisk(t, "size=10", "state=available", "written_image="+emulator.ImageID, "availability_zone.name=ru.AZ-1")
		id := c.Disks()[0].ID()

		must(t, c.ChangeDisk(id, emulator.Object{"tags": []emulator.Object{{"id": emulator.TagID}}}))
		acctest.Lacks(t, c.Configure(vendorExample(20, "45m")).Converge(), "Warning")
		c.expectDisk(t, "id="+id, "size=20", "state=available", "description=An example")
		acctest.Contains(t, c.Disks()[0].Text("tags"), emulator.TagID)
		acctest.Equal(t, "the images written", len(c.Requests("ReimageDisk")), 1)
		for at, want := range map[string]any{
			"timeouts.update": "30m", "bootable": false, "image.name": "ubuntu-24.04", "zone.name": "ru.AZ-1", "zone.enabled": true, "disk_type.free_tier": true,
		} {
			c.Expect(disk, at, want)
		}

		c.Configure(vendorExample(15, "45m")).Fails("plan", "size can only grow", "from 20 to 15", "-refresh=false")
		c.Run("destroy", "-auto-approve", "-refresh=false")
		acctest.Equal(t, "the disks left", len(c.Disks()), 0)
	})
}

func TestDiskByNameImportedAndReplaced(t *testing.T) {
	eachDiskReading(t, func(t *testing.T, c cloud) {
		both := fmt.Sprintf(`zone = { id = %q, name = "ru.AZ-1" }`, emulator.ZoneID)
		c.Configure(diskConfig(both, `description = "logs"`, `shared = true`, `bootable = true`)).Converge()
		c.expectDisk(t, "disk_type.id="+emulator.DiskTypeID, "shared=true", "written_image=")
		id := c.Disks()[0].ID()

		c.Configure(diskConfig(both, `name = "renamed"`)).Apply()
		c.expectDisk(t, "id="+id, "name=renamed", "description=", "shared=false")

		c.Reimport(disk, "project_id="+emulator.ProjectID+",name=renamed")
		c.ExpectEmptyPlan()

		c.Configure(diskConfig(`zone = { name = "ru.AZ-2" }`, `size = 5`)).Apply()
		c.expectDisk(t, "availability_zone.name=ru.AZ-2", "size=5")

		must(t, c.ChangeDisk(c.Disks()[0].ID(), nil))
		c.ExpectPlan("1 to add, 0 to change, 0 to destroy")
	})
}

func TestAnotherImageReplacesTheDisk(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(diskConfig()).Apply()
	c.Configure(diskConfig(fromImage)).Apply()
	c.expectDisk(t, "written_image="+emulator.ImageID)
	c.Expect(disk, "bootable", true)
	c.Configure(diskConfig(`image = { id = "other" }`)).ExpectPlan("must be replaced")

	// An import cannot see the image, which must not cost the disk its contents.
	id := c.Disks()[0].ID()
	c.Configure(diskConfig(fromImage))
	c.Reimport(disk, id)
	c.ResetRequests()
	acctest.Contains(t, c.Converge(), "taken on trust")
	acctest.Equal(t, "the number of writes", c.Writes(), 0)
}

// Where the API may refuse a change or ignore it, the provider has to say so, and keep it in the plan.
func TestDiskChangesThatMayNotWork(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		strict                 emulator.Options
		first, change, message string
		outside                emulator.Object
		done, undone           string
	}{
		"unlock":        {emulator.Options{ReadOnlyIsFinal: true}, `readonly = true`, `readonly = false`, "read-only", emulator.Object{}, "readonly=false", "readonly=true"},
		"grow attached": {emulator.Options{AttachedDiskCannotGrow: true}, "", `size = 11`, "cannot grow", attached, "size=11", "size=10"},
		"encrypt":       {emulator.Options{DiskFlagsFixed: true}, "", `encrypted = true`, "Warning", emulator.Object{}, "encrypted=true", "encrypted=false"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCloud(t, test.strict)
			c.Configure(diskConfig(test.first)).Apply()
			must(t, c.ChangeDisk(c.Disks()[0].ID(), test.outside))
			output, _ := c.Configure(diskConfig(test.change)).Try("apply", "-auto-approve")
			acctest.Contains(t, output, test.message)
			acctest.Lacks(t, output, "Provider produced")
			c.expectDisk(t, test.undone)

			c.Server.Configure(func(options *emulator.Options) { *options = emulator.Options{} })
			acctest.Contains(t, c.Apply(), "0 added, 1 changed, 0 destroyed")
			c.expectDisk(t, test.done)
		})
	}
}

func TestDiskFailuresLoseNothing(t *testing.T) {
	c := newCloud(t, emulator.Options{ReimageNeedsBootDisk: true, BareComputeErrors: true})
	expectTainted := func() {
		t.Helper()
		c.expectDisk(t, "id="+c.Value(disk, "id"))
		acctest.Equal(t, "the status", c.State()[disk][0].Status, "tainted")
	}
	c.Configure(diskConfig(fromImage)).Fails("apply", "reimage", "Only a boot disk")
	expectTainted()
	c.Run("state", "rm", disk)
	c.Configure(diskConfig()).Fails("apply", "409", "already exists")
	acctest.Equal(t, "the objects in state", len(c.State()), 0)
	must(t, c.ChangeDisk(c.Disks()[0].ID(), nil))

	c.FailNextOperation("")
	c.Fails("apply", "error_creating")
	expectTainted()

	c.faults.Once("POST /api/v1/disks", fault.AfterActing(fault.Reset))
	c.Apply()
	c.expectDisk(t, "id="+c.Value(disk, "id"), "state=available")

	c.Server.Configure(func(options *emulator.Options) { options.Delay = 500 * time.Millisecond })
	c.FailNextOperation("")
	c.Fails("destroy", "error_deleting")
	must(t, c.ChangeDisk(c.Disks()[0].ID(), attached))
	c.Fails("destroy", "405", "in use")
	c.CloseZone(emulator.ZoneID)
	c.Configure(diskConfig(`size = 11`)).Fails("apply", "Wrong availability zone")
	c.expectDisk(t, "id="+c.Value(disk, "id"), "size=10")
	c.Expect(disk, "zone.enabled", false)
	c.Expect(disk, "vms.0.status", "running")
}

func TestDiskPlanTimeChecks(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(diskConfig(`zone = {}`, `size = 16385`, `name = "1st"`), collection("zone", "bad", `filter = "enabled=true"`))
	c.Fails("validate", "at least one of zone.id, zone.name", "size must be at most 16384", "name must match", "filter must be name=TEXT")
}

func TestComputeTimeoutLevelsAndLogs(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.UseBinary(acctest.Build(t, "terraform-provider-cloudru"))
	base := append(c.Env, "TF_LOG_PROVIDER=DEBUG")
	for _, test := range []struct {
		variable, config string
		want             []string
	}{
		{"", diskConfig() + clusterConfig(`timeouts { create = "7m" }`), []string{"Timeout value is: 3600s", "Timeout value is: 420s"}},
		{"1m", diskConfig(`size = 11`, `timeouts { delete = "2m" }`), []string{"Timeout value is: 60s"}},
		{"0s", collection("zone", "open") + collection("image", "limited", `timeouts { read = "10s" }`),
			[]string{"Timeout value is: 120s", "Timeout value is: 10s", "Timeout value is: 0s", "timeout: Deadline wasn't set"}},
	} {
		c.Env = append(base[:len(base):len(base)], "CLOUDRU_TERRAFORM_TIMEOUT="+test.variable)
		log := c.Configure(test.config).Apply("-refresh=false")
		acctest.Contains(t, log, test.want...)
		acctest.Lacks(t, log, append(c.Tokens(), emulator.Secret)...)
	}
	c.Env = base[:1]
	c.HoldOperations()
	c.Configure(diskConfig(`timeouts { create = "2s" }`)).Fails("apply", "timed out after 2s", "creating")
	c.expectDisk(t, "id="+c.Value(disk, "id"))
}
