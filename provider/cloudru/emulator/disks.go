package emulator

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/google/uuid"
)

const (
	diskAvailable = "available"
	diskInUse     = "in_use"
)

// disk is a Compute disk.
type disk struct {
	Object // as a GET returns it
	// imageID is what was written to the disk. No answer has it.
	imageID string
}

func (d *disk) vms() []any {
	vms, _ := d.Object["vms"].([]any)
	return vms
}

// Disks returns copies of the disks, oldest first. Each also has written_image, the id of the image that it holds.
func (s *Server) Disks() []Object {
	defer s.lock()()
	var objects []Object
	for _, d := range s.disks {
		object := d.clone()
		object["written_image"] = d.imageID
		objects = append(objects, object)
	}
	return objects
}

// ChangeDisk applies a merge patch to a disk, without a request. A nil patch removes the disk.
func (s *Server) ChangeDisk(id string, patch Object) error {
	defer s.lock()()
	d, err := s.findDisk(id)
	switch {
	case err != nil:
		return fmt.Errorf("the emulator has no disk %q", id)
	case patch == nil:
		s.removeDisk(d)
	default:
		d.merge(patch.clone())
	}
	return nil
}

func (s *Server) findDisk(id string) (*disk, error) {
	if i := slices.IndexFunc(s.disks, func(d *disk) bool { return d.ID() == id }); i >= 0 {
		return s.disks[i], nil
	}
	return nil, missing("disk")
}

// findDiskIn is findDisk for a write, which needs an open zone and one of some states.
func (s *Server) findDiskIn(c call, states ...string) (*disk, error) {
	d, err := s.findDisk(c.path["disk_id"])
	switch {
	case err != nil:
		return nil, err
	case s.closedZones[d.Text("availability_zone", "id")]:
		return nil, unprocessable("wrong_az", "Wrong availability zone")
	case !slices.Contains(states, d.Text("state")):
		return nil, unprocessable("wrong_disk_state", "Not possible while the disk is %s", d.Text("state"))
	}
	return d, nil
}

func (s *Server) removeDisk(d *disk) {
	s.disks = slices.DeleteFunc(s.disks, func(other *disk) bool { return other == d })
}

// transition takes a disk through a passing state, and returns the disk as the client first sees it.
func (s *Server) transition(d *disk, during, onFailure string, succeed func()) Object {
	d.Object["state"] = during
	_, fails := pop(&s.operationFailures)
	s.schedule(s.options.Delay, operationEnd, func() {
		if fails {
			d.Object["state"] = onFailure
			return
		}
		succeed()
		d.Object["state"] = diskAvailable
		if len(d.vms()) > 0 {
			d.Object["state"] = diskInUse
		}
		if during != "creating" {
			d.Object["modified_time"] = timestamp(s.now)
		}
	})
	return d.Object
}

func (s *Server) getDisk(c call) (any, error) {
	d, err := s.findDisk(c.path["disk_id"])
	if err != nil {
		return nil, err
	}
	return d.Object, nil
}

func (s *Server) listDisks(c call) (any, error) {
	var listed []Object
	zone := c.query.Get("availability_zone_id")
	for _, d := range s.disks {
		inScope := d.Text("project", "id") == c.query.Get("project_id") && (zone == "" || d.Text("availability_zone", "id") == zone)
		if inScope && nameHas(d.Object, c.query.Get("name")) {
			listed = append(listed, d.Object)
		}
	}
	return s.offsetPage(c, listed), nil
}

func (s *Server) createDisk(c call) (any, error) {
	project := c.body.Text("project_id")
	if uuid.Validate(project) != nil {
		return nil, unprocessable("bad_project_id", "Bad project id")
	}
	open := slices.DeleteFunc(s.computeZones(), func(zone Object) bool { return zone["enabled"] == false })
	zone, zoneErr := s.chosen(c.body, "availability_zone", open, unprocessable("wrong_az", "Wrong availability zone"))
	diskType, typeErr := s.chosen(c.body, "disk_type", diskTypes, unprocessable("wrong_disk_type", "Wrong disk type"))
	settings, settingsErr := diskSettings(c.body, true)
	if err := cmp.Or(zoneErr, typeErr, settingsErr, s.checkDiskName(project, c.body.Text("name"), nil)); err != nil {
		return nil, err
	}
	d := &disk{Object: Object{
		"id": uuid.NewString(), "project": Object{"id": project}, "bootable": false, "vms": []any{}, "created_time": timestamp(s.now),
		"availability_zone": Object{"id": zone["id"], "name": zone["name"]},
		"disk_type":         Object{"id": diskType["id"], "name": diskType["name"], "free_tier": diskType["free_tier"]},
	}}
	maps.Copy(d.Object, settings)
	s.disks = append(s.disks, d)
	return s.transition(d, "creating", "error_creating", func() { d.Object["serial_id"] = d.ID()[:20] }), nil
}

// chosen finds what a request names by PREFIX_id or PREFIX_name. Without either, it is the catalogue's first.
func (s *Server) chosen(body Object, prefix string, catalogue []Object, unknown error) (Object, error) {
	id, name := body[prefix+"_id"], body[prefix+"_name"]
	var found Object
	switch {
	case id != nil && name != nil && s.options.RefuseIDWithName:
		return nil, unprocessable("validation_error", "Give only one of %[1]s_id and %[1]s_name", prefix)
	case id != nil:
		found = withProperty(catalogue, "id", id)
	case name != nil:
		found = withProperty(catalogue, "name", name)
	case len(catalogue) > 0:
		found = catalogue[0]
	}
	if found == nil {
		return nil, unknown
	}
	return found, nil
}

// diskSettings are the changeable properties that a request gives a disk.
func diskSettings(body Object, withDefaults bool) (Object, error) {
	settings := Object{}
	if withDefaults {
		settings = Object{"description": "", "readonly": false, "shared": false, "encrypted": false, "tags": []Object{}}
	}
	for _, name := range []string{"name", "description", "size", "readonly", "shared", "encrypted"} {
		if value, given := body[name]; given {
			settings[name] = value
		}
	}
	chosen := []Object{}
	for _, key := range []string{"id", "name"} {
		values, given := body["tag_"+key+"s"].([]any)
		for _, value := range values {
			tag := withProperty(tags, key, value)
			if tag == nil {
				return nil, unprocessable("wrong_tag", "There is no tag %v", value)
			}
			chosen = append(chosen, tag)
		}
		if given {
			settings["tags"] = chosen
		}
	}
	return settings, nil
}

func (s *Server) checkDiskName(project, name string, self *disk) error {
	if slices.ContainsFunc(s.disks, func(d *disk) bool { return d != self && d.Text("project", "id") == project && d.Text("name") == name }) {
		return &computeError{http.StatusConflict, "disk_with_this_data_already_exists", "A disk with this name already exists"}
	}
	return nil
}

func (s *Server) updateDisk(c call) (any, error) {
	d, err := s.findDiskIn(c, diskAvailable, diskInUse)
	if err != nil {
		return nil, err
	}
	settings, err := diskSettings(c.body, s.options.DiskPutClearsOmitted)
	if err = cmp.Or(err, s.checkDiskChange(d, c.body), s.checkDiskName(d.Text("project", "id"), c.body.Text("name"), d)); err != nil {
		return nil, err
	}
	if s.options.DiskFlagsFixed {
		delete(settings, "encrypted")
		delete(settings, "shared")
	}
	return s.transition(d, "updating", "error", func() { maps.Copy(d.Object, settings) }), nil
}

func (s *Server) checkDiskChange(d *disk, body Object) error {
	size := cmp.Or(body.integer("size"), d.integer("size"))
	unlocks := body["readonly"] == false && !s.options.ReadOnlyIsFinal
	switch {
	case d.Object["readonly"] == true && !unlocks:
		return unprocessable("disk_is_readonly", "The disk is read-only")
	case size < d.integer("size"):
		return unprocessable("wrong_disk_size", "The size cannot be reduced")
	case size > d.integer("size") && len(d.vms()) > 0 && s.options.AttachedDiskCannotGrow:
		return unprocessable("wrong_disk_state", "An attached disk cannot grow")
	}
	return nil
}

func (s *Server) deleteDisk(c call) (any, error) {
	d, err := s.findDiskIn(c, diskAvailable, diskInUse, "error", "error_creating", "error_deleting")
	switch {
	case err != nil:
		return nil, err
	case len(d.vms()) > 1:
		return nil, unprocessable("disk_can_not_be_deleted_with_multi_mounts", "The disk has several mounts")
	case slices.ContainsFunc(d.vms(), bootsFromIt):
		return nil, unprocessable("disk_is_primary", "A virtual machine boots from the disk")
	case len(d.vms()) == 1:
		return nil, &computeError{http.StatusMethodNotAllowed, "disk_in_use", "The disk is in use"}
	}
	s.transition(d, "deleting", "error_deleting", func() { s.removeDisk(d) })
	return nil, nil
}

func bootsFromIt(vm any) bool { return asObject(vm)["primary"] == true }

func (s *Server) reimageDisk(c call) (any, error) {
	d, err := s.findDiskIn(c, diskAvailable, diskInUse)
	switch {
	case err != nil:
		return nil, err
	case s.options.ReimageNeedsBootDisk && !slices.ContainsFunc(d.vms(), bootsFromIt):
		return nil, unprocessable("disk_is_not_primary", "Only a boot disk can be reimaged")
	case withProperty(images, "id", c.body["image_id"]) == nil:
		return nil, unprocessable("wrong_image", "Wrong image")
	}
	return s.transition(d, "updating", "error", func() {
		d.imageID = c.body.Text("image_id")
		if !s.options.ReimageKeepsBootable {
			d.Object["bootable"] = true
		}
	}), nil
}

// attachDisk takes any id for a running virtual machine.
func (s *Server) attachDisk(c call) (any, error) {
	d, err := s.findDiskIn(c, diskAvailable, diskInUse)
	if err != nil {
		return nil, err
	}
	id := c.body.Text("vm_id")
	if d.mount(id) >= 0 || len(d.vms()) > 0 && d.Object["shared"] == false {
		return nil, unprocessable("disk_already_attached", "The disk is attached already")
	}
	vm := Object{"id": id, "name": "vm-" + id, "primary": false, "state": "running"}
	return s.transition(d, "attaching", "error", func() { d.Object["vms"] = append(d.vms(), vm) }), nil
}

func (s *Server) detachDisk(c call) (any, error) {
	d, err := s.findDiskIn(c, diskInUse)
	if err != nil {
		return nil, err
	}
	i := d.mount(c.body.Text("vm_id"))
	if i < 0 || bootsFromIt(d.vms()[i]) {
		return nil, unprocessable("disk_can_not_be_detached", "The disk is not attached to that virtual machine, or is its boot disk")
	}
	rest := slices.Delete(slices.Clone(d.vms()), i, i+1)
	return s.transition(d, "detaching", "error", func() { d.Object["vms"] = rest }), nil
}

// mount is the place of a virtual machine in vms, or -1.
func (d *disk) mount(vmID string) int {
	return slices.IndexFunc(d.vms(), func(vm any) bool { return asObject(vm).ID() == vmID })
}
