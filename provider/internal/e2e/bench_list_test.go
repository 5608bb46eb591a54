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
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

var listSizes = flag.String("list-sizes", "1500", "the numbers of elements for TestBenchListSizes, with commas between")

// processorTime is that of this process, or of the children that have ended.
func processorTime(who int) float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(who, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// commandCost has a command's wall seconds, and the processor seconds of each side.
type commandCost struct{ wall, provider, terraform float64 }

func costOf(command func()) commandCost {
	started, own, children := time.Now(), processorTime(syscall.RUSAGE_SELF), processorTime(syscall.RUSAGE_CHILDREN)
	command()
	return commandCost{time.Since(started).Seconds(), processorTime(syscall.RUSAGE_SELF) - own, processorTime(syscall.RUSAGE_CHILDREN) - children}
}

func (c commandCost) String() string {
	return fmt.Sprintf("processor time of the provider %.2fs, of Terraform %.2fs", c.provider, c.terraform)
}

func routerProvider(endpoint string) *engine.Provider {
	input := func(name string, t decl.Type, mode decl.Mode) engine.Attribute {
		return engine.Attribute{Name: name, Wire: name, Type: t, Mode: mode, Send: engine.OnWrite}
	}
	routes := input("routes", engine.List, engine.Optional)
	routes.Element = &engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{
		input("port", engine.Integer, engine.Required), input("proto", engine.String, engine.Optional), input("source", engine.String, engine.Optional),
	}}
	return &engine.Provider{Name: "lab", Endpoint: decl.Endpoint{Default: endpoint}, Resources: []*engine.Resource{{
		Name: "router", Identity: []string{"id"}, Attributes: []engine.Attribute{{Name: "id", Wire: "id"}, routes},
		Create: &engine.Operation{Method: "POST", Path: "/routers", ContentType: "application/json"},
		Read:   &engine.Operation{Method: "GET", Path: "/routers/{id}", Params: []engine.Param{{Name: "id", Attribute: "id"}}},
	}}}
}

// longList configures a list, which the API holds in order or reversed.
func longList(t *testing.T, size int, reversed bool) *acctest.Workspace {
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
	return w.Configure(`resource "lab_router" "a" { routes = jsondecode(file("routes.json")) }`)
}

func TestBenchLongList(t *testing.T) {
	const size = 1500
	inOrder, reversed := longList(t, size, false), longList(t, size, true)
	inOrder.Apply()
	reversed.Apply()
	var base, ours []float64
	for range rounds {
		base, ours = append(base, costOf(inOrder.ExpectEmptyPlan).wall), append(ours, costOf(reversed.ExpectEmptyPlan).wall)
	}
	fmt.Printf("    plan of %d elements: in order %.2fs, reversed %.2fs\n", size, median(base), median(ours))
	target(t, "a plan of a list that the API reorders, against in order", median(ours)/median(base), 1.3)
}

// TestBenchListSizes shows whose work grows with the length of a list.
func TestBenchListSizes(t *testing.T) {
	for text := range strings.SplitSeq(*listSizes, ",") {
		w := longList(t, must(strconv.Atoi(text)), true)
		fmt.Printf("    apply of %s elements: %s\n", text, costOf(func() { w.Apply() }))
		fmt.Printf("    empty plan of the same: %s\n", costOf(w.ExpectEmptyPlan))
	}
}
