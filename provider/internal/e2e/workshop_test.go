package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
)

// workshop serves testdata/workshop, with a few of the habits of real servers for each kind of object.
type workshop struct {
	sync.Mutex
	objects map[string]properties
	made    int
	// moody adds habits that no mapping can mend in full.
	moody bool
}

func (s *workshop) held() string {
	s.Lock()
	defer s.Unlock()
	return string(must(json.Marshal(s.objects)))
}

func (s *workshop) change(edit func()) {
	s.Lock()
	defer s.Unlock()
	edit()
}

func (s *workshop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	var sent properties
	_ = json.NewDecoder(r.Body).Decode(&sent) // reads have no body
	status, answer := s.answer(r.Method, r.URL.Path, sent)
	if s.moody && r.Method == http.MethodPost && r.URL.Path == "/lamps" {
		status, answer = refusal(http.StatusInternalServerError, "sorry")
	}
	if s.moody && r.Method == http.MethodPost && r.URL.Path == "/kilns" {
		status, answer = refusal(http.StatusUnprocessableEntity, "too hot")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer)
}

func refusal(status int, message string) (int, any) { return status, properties{"message": message} }

func (s *workshop) answer(method, path string, sent properties) (status int, answer any) {
	kind, id, _ := strings.Cut(path[1:], "/")
	object := s.objects[path]
	switch {
	case method == http.MethodGet && id == "":
		return http.StatusOK, s.list(kind)
	case method == http.MethodPost && object == nil:
		return s.create(kind, id, sent)
	case object == nil && kind == "flows":
		return refusal(http.StatusBadRequest, "there is no flow called "+id)
	case object == nil && kind == "vats":
		return refusal(http.StatusBadRequest, "there is no vat called "+id)
	case object == nil:
		return refusal(http.StatusNotFound, "not found")
	case method == http.MethodDelete:
		delete(s.objects, path)
		return http.StatusNoContent, nil
	case method == http.MethodGet, method == http.MethodPatch && kind == "lamps": // the latter is ignored
		return http.StatusOK, shown(kind, object)
	}
	delete(sent, "region") // only a create sets it
	return s.store(kind, path, object, sent, method != http.MethodPost)
}

func (s *workshop) list(kind string) []properties {
	all := []properties{}
	for path, object := range s.objects {
		if strings.HasPrefix(path, "/"+kind+"/") {
			all = append(all, object)
		}
	}
	return all
}

func (s *workshop) create(kind, id string, sent properties) (status int, answer any) {
	if id != "" {
		return s.store(kind, "/"+kind+"/"+id, properties{}, sent, false)
	}
	s.made++
	id = fmt.Sprint("o", s.made)
	for _, namesake := range s.list(kind) {
		if kind == "plugs" {
			return http.StatusOK, namesake // there is room for one
		}
		if kind == "kilns" && namesake["name"] == sent["name"] {
			return refusal(http.StatusConflict, "taken")
		}
		if kind == "lamps" && namesake["name"] == sent["name"] {
			id = namesake["id"].(string)
		}
	}
	return s.store(kind, "/"+kind+"/"+id, properties{"id": id}, sent, false)
}

// store keeps what a write does not name.
func (s *workshop) store(kind, path string, old, sent properties, nullClears bool) (status int, answer any) {
	object := maps.Clone(old)
	if s.moody && kind == "desks" && sent["text"] == "" {
		delete(sent, "text")
	}
	for name, value := range sent {
		if value != nil {
			object[name] = value
		} else if nullClears {
			delete(object, name)
		}
	}
	if status, answer = s.objection(kind, old, sent, object); status != 0 {
		return status, answer
	}
	if kind == "vats" {
		object["lid"], object["tap"] = object["lid"] != false, object["tap"] == true
	}
	if kind == "kilns" {
		s.made++
		delete(s.objects, path)
		object["ticket"] = fmt.Sprint("t", s.made)
		object["id"] = fmt.Sprint("k-", object["name"])
		path = fmt.Sprint("/kilns/", object["id"])
	}
	s.objects[path] = object
	return http.StatusOK, shown(kind, object)
}

// objection has status 0 for a write that the server takes.
func (s *workshop) objection(kind string, old, sent, object properties) (status int, answer any) {
	switch {
	case kind == "flows" && !strings.HasSuffix(fmt.Sprint(object["name"]), "."):
		return refusal(http.StatusBadRequest, "the name is not fully qualified")
	case kind == "flows" && object["engine"] == nil:
		return refusal(http.StatusBadRequest, "engine is missing")
	case kind == "flows" && object["engine"] != "steam":
		return refusal(http.StatusBadRequest, `engine must be one of "steam"`)
	case kind == "triggers" && s.objects[fmt.Sprint("/flows/", object["flowId"])] == nil:
		return refusal(http.StatusBadRequest, "no such flow")
	case kind == "kilns" && old["name"] != nil && sent["program"] != nil && object["glaze"] != true:
		return refusal(http.StatusConflict, "the program is sealed")
	case object["every"] != nil && object["once"] != nil:
		return refusal(http.StatusUnprocessableEntity, "two schedules")
	}
	return 0, nil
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
		racks, _ := object["racks"].([]any)
		for _, rack := range racks {
			rack.(properties)["depth"] = 9
		}
	}
	return object
}
