package release

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// depot is the API of the stand-alone provider. It has one habit for each kind of entry in private state.
type depot struct {
	mu      sync.Mutex
	objects contents // by path, with secrets as they were sent
}

func (d *depot) contents() contents {
	d.mu.Lock()
	defer d.mu.Unlock()
	return recode[contents](d.objects)
}

func (d *depot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	status, answer := d.answer(r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if answer != nil {
		_ = json.NewEncoder(w).Encode(answer)
	}
}

func (d *depot) answer(r *http.Request) (int, object) {
	var body object
	_ = json.NewDecoder(r.Body).Decode(&body) // reads and deletes have none
	path := r.URL.Path
	old := d.objects[path]
	switch {
	case r.Header.Get("Authorization") != "Bearer depot-token" || r.Header.Get("X-Tenant") != "acme":
		return http.StatusUnauthorized, object{"message": "log in"}
	case r.Method == http.MethodPost:
		id := "c1"
		for d.objects[path+"/"+id] != nil {
			id += "x"
		}
		path += "/" + id
		d.objects[path] = storedCrate(body, object{"id": id, "state": "STATE_ready", "zone": fmt.Sprint(body["zone"], "-1a")})
		return http.StatusCreated, shown(d.objects[path])
	case r.Method == http.MethodPut && strings.HasPrefix(path, "/tickets/"):
		d.objects[path] = body
	case old == nil:
		return http.StatusNotFound, object{"message": "no such object"}
	case r.Method == http.MethodPut:
		d.objects[path] = storedCrate(body, old)
	case r.Method == http.MethodDelete:
		delete(d.objects, path)
		return http.StatusNoContent, nil
	}
	return http.StatusOK, shown(d.objects[path])
}

// storedCrate clears what a write leaves out, except for values that a client cannot read back.
func storedCrate(crate, old object) object {
	for _, fixed := range []string{"id", "state", "zone"} {
		crate[fixed] = old[fixed]
	}
	for _, hidden := range []string{"seed", "password", "pin", "licence", "signingKey"} {
		if _, sent := crate[hidden]; !sent {
			crate[hidden] = old[hidden]
		}
	}
	maps.DeleteFunc(crate, func(_ string, value any) bool { return value == nil })
	respell(crate)
	extend(crate)
	return crate
}

func respell(crate object) {
	change := func(in object, name string, to func(string) string) {
		if text, ok := in[name].(string); ok {
			in[name] = to(text)
		}
	}
	change(crate, "name", strings.ToLower)
	change(crate, "topic", strings.TrimSpace)
	change(crate, "expires", func(text string) string {
		moment, _ := time.Parse(time.RFC3339, text)
		return moment.UTC().Format(time.RFC3339)
	})
	for list, child := range map[string]string{"rules": "action", "mounts": "access"} {
		items, _ := crate[list].([]any)
		for _, item := range items {
			change(item.(object), child, strings.ToLower)
		}
	}
	for _, list := range []string{"tags", "mounts"} {
		items, _ := crate[list].([]any)
		slices.SortFunc(items, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
}

func extend(crate object) {
	for list, extra := range (object{"hosts": "gateway", "rules": object{"port": 22, "action": "admin"}}) {
		items, _ := crate[list].([]any)
		isExtra := func(item any) bool { return fmt.Sprint(item) == fmt.Sprint(extra) }
		if items != nil {
			crate[list] = append(slices.DeleteFunc(items, isExtra), extra)
		}
	}
	for _, name := range []string{"labels", "settings"} {
		if members, ok := crate[name].(object); ok {
			members["system"] = "depot"
		}
	}
}

func shown(stored object) object {
	answer := recode[object](stored)
	for _, unread := range []string{"seed", "licence", "signingKey", "lastWrite"} {
		delete(answer, unread)
	}
	if answer["password"] != nil {
		answer["password"] = "********"
	}
	if pin, ok := answer["pin"].(string); ok {
		answer["pin"] = fmt.Sprintf("%x", sha256.Sum256([]byte(pin)))
	}
	if credentials, ok := answer["credentials"].(object); ok {
		credentials["token"] = "********"
	}
	return answer
}
