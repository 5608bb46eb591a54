package emulator

import (
	"slices"
	"strings"
)

// Ids for tests and demos to use, beside ZoneID. The disk type is SSD, and the image ubuntu-24.04.
const (
	DiskTypeID = "a859e3dc-6b14-42a8-9bcc-890fde0ba6d0"
	ImageID    = "0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b01" // of version 7, as some of this cloud's ids are
	TagID      = "f40b7c29-83e5-4d16-a2c7-5b9e0d6f1a01"
)

var (
	offers = []Object{
		{"availability_zone_id": ZoneID, "availability_zone_name": "ru.AZ-1", "default": true, "enabled": true},
	}
	diskTypes = []Object{
		diskType(DiskTypeID, "SSD", true),
		diskType("a859e3dc-6b14-42a8-9bcc-890fde0ba6d1", "HDD", false),
	}
	tags = []Object{{"id": TagID, "name": "backup", "color": "green"}}

	// images come oldest first.
	images = []Object{
		image("0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b02", "debian-12", "2025-01-10T08:00:00Z"),
		image("0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b03", "Ubuntu-22.04", "2025-02-10T08:00:00Z"),
		image(ImageID, "ubuntu-24.04", "2025-03-10T08:00:00Z"),
	}
	// unusableImage is listed only when the request names no project.
	unusableImage = image("0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b04", "unusable", "2025-04-10T08:00:00Z")
)

func diskType(id, name string, free bool) Object {
	return Object{
		"id": id, "name": name, "display_name": name + " disk", "free_tier": free, "min_size": 1, "max_size": 16384,
		"speed_limits": []Object{{"size": 100, "limit_bw": 250, "limit_rate": 5000}}, "availability_zones": offers,
	}
}

func image(id, name, created string) Object {
	field := func(position int, name, fieldType string, group any) Object {
		return Object{
			"id": id + "-" + name, "image_id": id, "name": name, "display_name": name, "display_position": position,
			"field_type": fieldType, "mandatory_group": group,
		}
	}
	offer := offers[0].clone()
	offer["state"] = "loaded"
	return Object{
		"id": id, "name": name, "display_name": name, "description": "", "icon": "<svg/>", "min_cpu": 1, "min_ram": 1, "min_disk": 10,
		"public": true, "type": "public", "created_time": created, "availability_zones": []Object{offer},
		"image_metadata": []Object{field(1, "hostname", "string", nil), field(2, "public_key", "ssh_key_picker", " login ")},
	}
}

// CloseZone disables a zone, which then refuses every write.
func (s *Server) CloseZone(id string) {
	defer s.lock()()
	s.closedZones[id] = true
}

func (s *Server) computeZones() []Object {
	var all []Object
	for _, zone := range zones {
		id, name := asObject(zone).ID(), asObject(zone).Text("name")
		all = append(all, Object{
			"id": id, "name": name, "display_name": "Zone " + name, "short_name": strings.TrimPrefix(name, "ru."),
			"description": "", "enabled": !s.closedZones[id], "default": id == ZoneID,
		})
	}
	return all
}

func (s *Server) listZones(call) (any, error) { return s.computeZones(), nil }

func (s *Server) getZone(c call) (any, error) {
	return byID(s.computeZones(), c.path["availability_zone_id"], "availability_zone")
}

func (s *Server) listDiskTypes(c call) (any, error) {
	if c.query.Has("limit") {
		return plainText("OK"), nil
	}
	return diskTypes, nil
}

func (s *Server) listImages(c call) (any, error) {
	listed := slices.Clone(images)
	if !c.query.Has("project_id") {
		listed = append(listed, unusableImage)
	}
	return s.offsetPage(c, slices.DeleteFunc(listed, func(image Object) bool { return !nameHas(image, c.query.Get("name")) })), nil
}

func (s *Server) getImage(c call) (any, error) { return byID(images, c.path["image_id"], "image") }

func nameHas(object Object, text string) bool {
	return strings.Contains(strings.ToLower(object.Text("name")), strings.ToLower(text))
}

func byID(objects []Object, id, what string) (Object, error) {
	if found := withProperty(objects, "id", id); found != nil {
		return found, nil
	}
	return nil, missing(what)
}

func withProperty(objects []Object, name string, value any) Object {
	if i := slices.IndexFunc(objects, func(o Object) bool { return o[name] == value }); i >= 0 {
		return objects[i]
	}
	return nil
}
