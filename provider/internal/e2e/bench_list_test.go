//go:build bench

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var listSizes = flag.String("list-sizes", "1500", "the numbers of elements for TestBenchLongList, with commas between")

// processorTime is that of this process, or of the children that have ended.
func processorTime(who int) float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(who, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// planCost has a plan's wall seconds, and the processor seconds of each side.
type planCost struct{ wall, provider, terraform float64 }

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
func longList(t *testing.T, size int, reversed bool) func() planCost {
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
	w := acctest.InProcess(t, "lab", provider.Factory("test"), "")
	w.WriteFile("routes.json", string(configured))
	w.Configure(`resource "lab_router" "a" { routes = jsondecode(file("routes.json")) }`).Apply()
	return func() planCost {
		started, own, children := time.Now(), processorTime(syscall.RUSAGE_SELF), processorTime(syscall.RUSAGE_CHILDREN)
		w.ExpectEmptyPlan()
		return planCost{time.Since(started).Seconds(), processorTime(syscall.RUSAGE_SELF) - own, processorTime(syscall.RUSAGE_CHILDREN) - children}
	}
}

func TestBenchLongList(t *testing.T) {
	for text := range strings.SplitSeq(*listSizes, ",") {
		size := must(strconv.Atoi(text))
		planInOrder, planReversed := longList(t, size, false), longList(t, size, true)
		var inOrder, reversed, providers, terraforms []float64
		for range rounds {
			inOrder = append(inOrder, planInOrder().wall)
			c := planReversed()
			reversed, providers, terraforms = append(reversed, c.wall), append(providers, c.provider), append(terraforms, c.terraform)
		}
		fmt.Printf("    plan of %d elements: in order %.2fs, reversed %.2fs; processor time of the provider %.2fs, of Terraform %.2fs\n",
			size, median(inOrder), median(reversed), median(providers), median(terraforms))
		target(t, "a plan of a list that the API reorders, against in order", median(reversed)/median(inOrder), 1.3)
	}
}
