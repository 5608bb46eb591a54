//go:build bench

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const queuesOnAPage = 50

// queueAPI lists its queues in pages, and counts every request.
func queueAPI(requests *atomic.Int64) http.Handler {
	var turn sync.Mutex
	queues := []map[string]string{}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /queues", func(w http.ResponseWriter, r *http.Request) {
		queue := map[string]string{"id": strconv.Itoa(len(queues))}
		must(0, json.NewDecoder(r.Body).Decode(&queue))
		queues = append(queues, queue)
		must(0, json.NewEncoder(w).Encode(queue))
	})
	routes.HandleFunc("GET /queues/{id}", func(w http.ResponseWriter, r *http.Request) {
		must(0, json.NewEncoder(w).Encode(queues[must(strconv.Atoi(r.PathValue("id")))]))
	})
	routes.HandleFunc("GET /queues", func(w http.ResponseWriter, r *http.Request) {
		offset, _ := strconv.Atoi(r.FormValue("offset")) // the first page may have none
		page := queues[min(offset, len(queues)):min(offset+queuesOnAPage, len(queues))]
		must(0, json.NewEncoder(w).Encode(map[string]any{"items": page, "total": len(queues)}))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		turn.Lock()
		defer turn.Unlock()
		requests.Add(1)
		routes.ServeHTTP(w, r)
	})
}

func TestBenchSharedReads(t *testing.T) {
	const count = 500
	list := &engine.Operation{Method: "GET", Path: "/queues", Match: []decl.Match{{At: engine.Path{"id"}, Attribute: "id"}},
		Listing: &engine.Listing{Items: engine.Path{"items"}, Style: engine.Offset, Param: "offset", Total: engine.Path{"total"}}}
	listed := engine.Resource{
		Name: "queue", Identity: []string{"id"}, List: list, RefreshFromList: true,
		Attributes: []engine.Attribute{{Name: "id", Wire: "id"}, {Name: "name", Wire: "name", Mode: engine.Required, Send: engine.OnWrite}},
		Create:     &engine.Operation{Method: "POST", Path: "/queues", ContentType: "application/json"},
		Read:       &engine.Operation{Method: "GET", Path: "/queues/{id}", Params: []engine.Param{{Name: "id", Attribute: "id"}}},
	}
	picked := listed
	picked.Read, picked.List, picked.RefreshFromList = list, nil, false

	var requests atomic.Int64
	endpoint := decl.Endpoint{Default: serve(t, queueAPI(&requests))}
	provider := &engine.Provider{Name: "lab", Endpoint: endpoint, Resources: []*engine.Resource{&listed}}
	w := acctest.InProcess(t, "lab", func() (tfprotov6.ProviderServer, error) { return provider.Factory("test")() }, "")
	w.Configure(fmt.Sprintf("resource \"lab_queue\" \"many\" {\ncount = %d\nname = \"q${count.index}\"\n}", count)).Apply()
	measure := func(what string, declared *engine.Resource) {
		provider = &engine.Provider{Name: "lab", Endpoint: endpoint, Resources: []*engine.Resource{declared}}
		requests.Store(0)
		w.ExpectEmptyPlan()
		target(t, "requests for each object "+what, float64(requests.Load())/count, 0.05)
	}
	measure("with refresh_from_list", &listed)
	measure("that is picked from a list", &picked)
}
