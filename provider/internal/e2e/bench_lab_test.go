//go:build bench

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const (
	labSpec        = "testdata/sizes/openapi.yaml"
	routersOnAPage = 50
)

// labAPI serves labSpec, and counts its requests.
type labAPI struct {
	sync.Mutex
	url      string
	routers  []map[string]any
	made     int
	requests int
	// items is the number of hosts and of accounts.
	items int
	// rewrites has the routes and the rules stored from last to first, and a map of routes under keys in lower case.
	rewrites bool
}

func startLab(t *testing.T) *labAPI {
	api, routes := &labAPI{}, http.NewServeMux()
	handle := func(pattern string, answer func(r *http.Request, at int) any) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			api.Lock()
			defer api.Unlock()
			api.requests++
			w.Header().Set("Content-Type", "application/json")
			at := slices.IndexFunc(api.routers, func(router map[string]any) bool { return router["id"] == r.PathValue("id") })
			if at < 0 && r.PathValue("id") != "" {
				w.WriteHeader(http.StatusNotFound)
				must(fmt.Fprint(w, `{"message": "router not found"}`))
				return
			}
			must(0, json.NewEncoder(w).Encode(answer(r, at)))
		})
	}
	handle("POST /routers", func(r *http.Request, _ int) any {
		api.made++
		api.routers = append(api.routers, api.routerIn(r, strconv.Itoa(api.made)))
		return api.routers[len(api.routers)-1]
	})
	handle("GET /routers/{id}", func(_ *http.Request, at int) any { return api.routers[at] })
	handle("PUT /routers/{id}", func(r *http.Request, at int) any {
		api.routers[at] = api.routerIn(r, r.PathValue("id"))
		return api.routers[at]
	})
	handle("DELETE /routers/{id}", func(_ *http.Request, at int) any {
		api.routers = slices.Delete(api.routers, at, at+1)
		return struct{}{}
	})
	handle("GET /routers", func(r *http.Request, _ int) any {
		offset, _ := strconv.Atoi(r.FormValue("offset")) // the first page may have none
		page := api.routers[min(offset, len(api.routers)):min(offset+routersOnAPage, len(api.routers))]
		return map[string]any{"items": append([]map[string]any{}, page...), "total": len(api.routers)}
	})
	handle("GET /hosts", func(*http.Request, int) any {
		return numbered(api.items, `{"id": "h%[1]d", "name": "host-%[1]d", "port": %[1]d, "up": true}`)
	})
	handle("GET /accounts", func(*http.Request, int) any {
		return numbered(api.items, `{"id": "a%[1]d", "name": "account-%[1]d", "password": "s3cret-of-%[1]d"}`)
	})
	api.url = serve(t, routes)
	return api
}

func (api *labAPI) routerIn(r *http.Request, id string) (router map[string]any) {
	must(0, json.NewDecoder(r.Body).Decode(&router))
	router["id"] = id
	if entries, _ := router["routes"].(map[string]any); api.rewrites {
		for _, key := range slices.Collect(maps.Keys(entries)) {
			value := entries[key]
			delete(entries, key)
			entries[strings.ToLower(key)] = value
		}
	}
	for _, name := range []string{"routes", "rules"} {
		if members, _ := router[name].([]any); api.rewrites {
			slices.Reverse(members)
		}
	}
	return router
}

// numbered has a JSON value for each number below count.
func numbered(count int, format string) []json.RawMessage {
	all := make([]json.RawMessage, count)
	for i := range all {
		all[i] = fmt.Appendf(nil, format, i)
	}
	return all
}

func labRepo(t *testing.T) repo { return newRepo(t, labSpec, "--name", "lab", "--skip-docs") }

// meteredAt is for any provider whose argument endpoint names the server.
func meteredAt(t *testing.T, binary, endpoint string) metered {
	w := acctest.WithBinary(t, binary, "")
	w.Header = fmt.Sprintf("provider %q {\nendpoint = %q\n}", path.Base(w.Address), endpoint)
	return meter(t, w, binary)
}
