package emulator_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/spec"
)

func diskBody(changes object) object {
	return with(object{"project_id": emulator.ProjectID, "name": "data", "size": 10}, changes)
}

// text gives an answer that need not be an object.
func (c *client) text(target string) string {
	r, w := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	r.Header = c.header.Clone()
	c.ServeHTTP(w, r)
	return strings.TrimSpace(w.Body.String())
}

func TestDiskStatesAndRefusals(t *testing.T) {
	c := start(t, emulator.Options{Delay: time.Second})
	for _, refused := range []object{
		{"bootable": true}, {"image_id": emulator.ImageID}, {"name": "1st"}, {"size": 0}, {"project_id": "p"},
		{"availability_zone_name": "nowhere"}, {"disk_type_name": "tape"}, {"tag_names": []string{"unknown"}},
	} {
		c.expect(422, "POST /api/v1/disks", diskBody(refused))
	}
	disk, vm := "/api/v1/disks/"+c.expect(201, "POST /api/v1/disks", diskBody(nil)).ID(), object{"vm_id": "web"}
	for _, step := range []struct {
		request string
		body    object
		status  int
		state   string // a second later
	}{
		{"POST " + disk + "/attach", vm, 422, "available"},
		{"POST /api/v1/disks", diskBody(nil), 409, "available"},
		{"PUT " + disk, object{"size": 9}, 422, "available"},
		{"POST " + disk + "/attach", vm, 200, "in_use"},
		{"POST " + disk + "/attach", vm, 422, "in_use"},
		{"DELETE " + disk, nil, 405, "in_use"},
		{"POST " + disk + "/detach", vm, 200, "available"},
	} {
		c.expect(step.status, step.request, step.body)
		c.wait(time.Second)
		equal(t, "the state after "+step.request, c.get(disk).Text("state"), step.state)
	}
	c.expect(204, "DELETE "+disk, nil)
	equal(t, "the state", c.get(disk).Text("state"), "deleting")
	c.wait(time.Second)
	equal(t, "the error", c.text(disk), `[{"code":"disk_not_found","message":"There is no such disk"}]`)
}

func TestDiskSwitches(t *testing.T) {
	for _, on := range []bool{false, true} {
		c := start(t, emulator.Options{DiskPutClearsOmitted: on, ReimageKeepsBootable: on, RefuseIDWithName: on, BareComputeErrors: on})
		disk := "/api/v1/disks/" + c.expect(201, "POST /api/v1/disks", diskBody(object{"tag_names": []string{"backup"}})).ID()
		c.ok("PUT "+disk, object{"size": 11})
		equal(t, "whether the tags are gone", len(items(c.get(disk), "tags")) == 0, on)
		c.ok("POST "+disk+"/reimage", object{"image_id": emulator.ImageID})
		equal(t, "whether bootable is kept", c.get(disk)["bootable"] == false, on)
		status, _ := c.send("POST /api/v1/disks", diskBody(object{"name": "both", "disk_type_id": emulator.DiskTypeID, "disk_type_name": "SSD"}))
		equal(t, "whether both are refused", status == 422, on)
		equal(t, "whether the error is bare", c.text("/api/v1/disks/none")[0] == '"', on)
	}
}

func TestComputeListsAndLogin(t *testing.T) {
	c := start(t, emulator.Options{})
	equal(t, "disk types with a limit", c.text("/api/v1/disk-types?limit=1"), "OK")
	equal(t, "images without a project", c.get("/api/v1/images")["total"], 4.0)
	equal(t, "images of a project", c.get("/api/v1/images?project_id=" + emulator.ProjectID)["total"], 3.0)
	c.expect(422, "GET /api/v1/images?limit=101", nil)
	c.expect(422, "GET /api/v1/disks", nil)
	c.RevokeRights()
	c.expect(403, "GET /api/v1/images", nil)
	c.ExpireTokens()
	c.expect(401, "GET /api/v1/images", nil)
}

func TestComputeAnswersFitTheSpec(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(spec.CloudRuCompute)
	must(t, err)
	must(t, document.Validate(t.Context()))
	c := start(t, emulator.Options{})
	c.expect(201, "POST /api/v1/disks", diskBody(nil))
	for schema, target := range map[string]string{
		"DiskPage": "/api/v1/disks?project_id=" + emulator.ProjectID, "ImagePage": "/api/v1/images", "Zone": "/api/v1/availability-zones/" + emulator.ZoneID,
	} {
		must(t, document.Components.Schemas[schema].Value.VisitJSON(map[string]any(c.get(target))))
	}
}
