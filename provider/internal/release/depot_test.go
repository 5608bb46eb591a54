package release

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// newDepot is the API of the stand-alone provider. It has one habit for each kind of entry in private state.
func newDepot(t *testing.T) *fake.Server {
	d := fake.Start(t)
	d.Shows = hideSecrets
	d.On("POST", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		id := "c1"
		for d.Get(r.Path+"/"+id) != nil {
			id += "x"
		}
		made := d.Save(r.Path+"/"+id, storedCrate(r.Body, object{"id": id, "state": "STATE_ready", "zone": fmt.Sprint(r.Body["zone"], "-1a")}))
		return fake.Answer{Status: http.StatusCreated, Body: made.Body}
	})
	d.On("PUT", func(r fake.Request, next func() fake.Answer) fake.Answer {
		switch old := d.Get(r.Path); {
		case strings.HasPrefix(r.Path, "/tickets/"):
			return d.Save(r.Path, r.Body)
		case old != nil:
			return d.Save(r.Path, storedCrate(r.Body, old))
		}
		return next()
	})
	d.On("", func(r fake.Request, next func() fake.Answer) fake.Answer {
		if r.Header.Get("Authorization") != "Bearer depot-token" || r.Header.Get("X-Tenant") != "acme" {
			return fake.Failure(http.StatusUnauthorized, "log in")
		}
		return next()
	})
	return d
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

func hideSecrets(answer object) {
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
}
