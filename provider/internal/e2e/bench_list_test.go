//go:build bench

package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var listSizes = flag.String("list-sizes", "1500", "the numbers of elements for TestBenchLongList, with commas between")

// timedServer adds up the time that the provider spends in the calls of a plan.
type timedServer struct {
	tfprotov6.ProviderServer
	spent *atomic.Int64
}

func (s timedServer) since(start time.Time) { s.spent.Add(int64(time.Since(start))) }

func (s timedServer) ValidateResourceConfig(ctx context.Context, r *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	defer s.since(time.Now())
	return s.ProviderServer.ValidateResourceConfig(ctx, r)
}

func (s timedServer) UpgradeResourceState(ctx context.Context, r *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	defer s.since(time.Now())
	return s.ProviderServer.UpgradeResourceState(ctx, r)
}

func (s timedServer) ReadResource(ctx context.Context, r *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	defer s.since(time.Now())
	return s.ProviderServer.ReadResource(ctx, r)
}

func (s timedServer) PlanResourceChange(ctx context.Context, r *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	defer s.since(time.Now())
	return s.ProviderServer.PlanResourceChange(ctx, r)
}

func routerProvider(endpoint string) *engine.Provider {
	input := func(name string, t engine.Type, mode engine.Mode) engine.Attribute {
		return engine.Attribute{Name: name, Wire: name, Type: t, Mode: mode, Send: engine.OnWrite}
	}
	routes := input("routes", engine.List, engine.Optional)
	routes.Element = &engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{
		input("port", engine.Integer, engine.Required), input("proto", engine.String, engine.Optional), input("source", engine.String, engine.Optional),
	}}
	return &engine.Provider{Name: "lab", Endpoint: engine.Endpoint{Default: endpoint}, Resources: []*engine.Resource{{
		Name: "router", Identity: []string{"id"}, Attributes: []engine.Attribute{{Name: "id", Wire: "id"}, routes},
		Create: &engine.Operation{Method: "POST", Path: "/routers", ContentType: "application/json"},
		Read:   &engine.Operation{Method: "GET", Path: "/routers/{id}", Params: []engine.Param{{Name: "id", Attribute: "id"}}},
	}}}
}

// longList applies a list, and returns a function that times an empty plan of it.
func longList(t *testing.T, size int, reversed bool) func() (whole, inProvider float64) {
	routes := make([]map[string]any, size)
	for i := range routes {
		routes[i] = map[string]any{"port": i, "source": fmt.Sprint("s", i)}
	}
	configured := must(json.Marshal(routes))
	if reversed {
		slices.Reverse(routes)
	}
	answer := must(json.Marshal(map[string]any{"id": "1", "routes": routes}))
	provider := routerProvider(serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(answer) })))
	var spent atomic.Int64
	w := acctest.InProcess(t, "lab", func() (tfprotov6.ProviderServer, error) {
		server, err := provider.Factory("test")()
		return timedServer{server, &spent}, err
	}, "")
	w.WriteFile("routes.json", string(configured))
	w.Configure(`resource "lab_router" "a" { routes = jsondecode(file("routes.json")) }`).Apply()
	return func() (whole, inProvider float64) {
		spent.Store(0)
		started := time.Now()
		w.ExpectEmptyPlan()
		return time.Since(started).Seconds(), time.Duration(spent.Load()).Seconds()
	}
}

func TestBenchLongList(t *testing.T) {
	for text := range strings.SplitSeq(*listSizes, ",") {
		size := must(strconv.Atoi(text))
		planInOrder, planReversed := longList(t, size, false), longList(t, size, true)
		var inOrder, reversed, providers []float64
		for range rounds {
			whole, _ := planInOrder()
			inOrder = append(inOrder, whole)
			whole, inProvider := planReversed()
			reversed, providers = append(reversed, whole), append(providers, inProvider)
		}
		fmt.Printf("    plan of %d elements: in order %.2fs, reversed %.2fs, of which %.2fs in the provider\n", size, median(inOrder), median(reversed), median(providers))
		target(t, "a plan of a list that the API reorders, against in order", median(reversed)/median(inOrder), 1.3)
	}
}
