package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// workshop serves testdata/workshop, with a few of the habits of real servers for each kind of object.
type workshop struct {
	*fake.Server
	// moody adds habits that no mapping can mend in full.
	moody atomic.Bool
}

func newWorkshop(t *testing.T, objects map[string]properties) *workshop {
	s := &workshop{Server: fake.Start(t)}
	s.IDPrefix = "o"
	for at, object := range objects {
		s.Put(at, object)
	}
	s.On("", func(r fake.Request, next func() fake.Answer) fake.Answer {
		a := s.answer(r, next)
		switch {
		case s.moody.Load() && r.Line() == "POST /lamps":
			return fake.Failure(http.StatusInternalServerError, "sorry")
		case s.moody.Load() && r.Line() == "POST /kilns":
			return fake.Failure(http.StatusUnprocessableEntity, "too hot")
		}
		return a
	})
	return s
}

func (s *workshop) held() string { return fake.Encode(s.All()) }

func (s *workshop) answer(r fake.Request, next func() fake.Answer) fake.Answer {
	kind, id, _ := strings.Cut(r.Path[1:], "/")
	object := s.Get(r.Path)
	switch {
	case r.Method == http.MethodGet && id == "":
		return fake.Success(s.list(kind))
	case r.Method == http.MethodPost && object == nil:
		return s.create(kind, id, r.Body)
	case object == nil && id != "" && (kind == "flows" || kind == "vats"):
		return fake.Failure(http.StatusBadRequest, "there is no "+strings.TrimSuffix(kind, "s")+" called "+id)
	case object == nil, r.Method == http.MethodDelete:
		return next()
	case r.Method == http.MethodGet, r.Method == http.MethodPatch && kind == "lamps": // the latter is ignored
		return fake.Success(shown(kind, object))
	}
	delete(r.Body, "region") // only a create sets it
	return s.store(kind, r.Path, object, r.Body, r.Method != http.MethodPost)
}

// list also has the objects with a slash in their id.
func (s *workshop) list(kind string) []properties {
	all := []properties{}
	for _, at := range s.Paths() {
		if strings.HasPrefix(at, "/"+kind+"/") {
			all = append(all, s.Get(at))
		}
	}
	return all
}

func (s *workshop) create(kind, id string, sent properties) fake.Answer {
	if id != "" {
		return s.store(kind, "/"+kind+"/"+id, properties{}, sent, false)
	}
	id = s.NextID("/" + kind)
	for _, namesake := range s.list(kind) {
		if kind == "plugs" {
			return fake.Success(namesake) // there is room for one
		}
		if kind == "kilns" && namesake["name"] == sent["name"] {
			return fake.Failure(http.StatusConflict, "taken")
		}
		if kind == "lamps" && namesake["name"] == sent["name"] {
			id = namesake["id"].(string)
		}
	}
	return s.store(kind, "/"+kind+"/"+id, properties{"id": id}, sent, false)
}

// store keeps what a write does not name.
func (s *workshop) store(kind, path string, old, sent properties, nullClears bool) fake.Answer {
	object := maps.Clone(old)
	if s.moody.Load() && kind == "desks" && sent["text"] == "" {
		delete(sent, "text")
	}
	for name, value := range sent {
		if value != nil {
			object[name] = value
		} else if nullClears {
			delete(object, name)
		}
	}
	if refusal := s.objection(kind, old, sent, object); refusal.Status != 0 {
		return refusal
	}
	if kind == "vats" {
		object["lid"], object["tap"] = object["lid"] != false, object["tap"] == true
	}
	if kind == "kilns" {
		racks, _ := object["racks"].([]any)
		for _, rack := range racks {
			rack.(properties)["depth"] = 9
		}
		s.Put(path, nil)
		object["ticket"] = s.NextID("/tickets")
		object["id"] = fmt.Sprint("k-", object["name"])
		path = fmt.Sprint("/kilns/", object["id"])
	}
	s.Put(path, object)
	return fake.Success(shown(kind, object))
}

// objection has status 0 for a write that the server takes.
func (s *workshop) objection(kind string, old, sent, object properties) fake.Answer {
	switch {
	case kind == "flows" && !strings.HasSuffix(fmt.Sprint(object["name"]), "."):
		return fake.Failure(http.StatusBadRequest, "the name is not fully qualified")
	case kind == "flows" && object["engine"] == nil:
		return fake.Failure(http.StatusBadRequest, "engine is missing")
	case kind == "flows" && object["engine"] != "steam":
		return fake.Failure(http.StatusBadRequest, `engine must be one of "steam"`)
	case kind == "triggers" && s.Get(fmt.Sprint("/flows/", object["flowId"])) == nil:
		return fake.Failure(http.StatusBadRequest, "no such flow")
	case kind == "kilns" && old["name"] != nil && sent["program"] != nil && object["glaze"] != true:
		return fake.Failure(http.StatusConflict, "the program is sealed")
	case object["every"] != nil && object["once"] != nil:
		return fake.Failure(http.StatusUnprocessableEntity, "two schedules")
	}
	return fake.Answer{}
}

func shown(kind string, object properties) properties {
	if kind == "flows" {
		return properties{"request": "r1", "data": object}
	}
	object = maps.Clone(object)
	if kind == "triggers" {
		object["style"] = properties{"paint": object["colour"]}
		delete(object, "colour")
	}
	if kind == "kilns" {
		object["burner"], object["heat"] = properties{"level": object["heat"]}, nil
	}
	return object
}
