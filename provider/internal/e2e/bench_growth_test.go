//go:build bench

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file calls the provider with no CLI, which takes minutes for a set of these sizes.

func input(name string, t decl.Type, mode decl.Mode) engine.Attribute {
	return engine.Attribute{Name: name, Wire: name, Type: t, Mode: mode, Send: engine.OnWrite}
}

func routerWith(endpoint string, argument engine.Attribute) *engine.Provider {
	byID := func(method string) *engine.Operation {
		return &engine.Operation{Method: method, Path: "/routers/{id}", Params: []engine.Param{{Name: "id", Attribute: "id"}}}
	}
	update := byID("PUT")
	update.ContentType = "application/json"
	return &engine.Provider{Name: "lab", Endpoint: decl.Endpoint{Default: endpoint}, Resources: []*engine.Resource{{
		Name: "router", Identity: []string{"id"}, Attributes: []engine.Attribute{{Name: "id", Wire: "id", Stable: true}, argument},
		Create: &engine.Operation{Method: "POST", Path: "/routers", ContentType: "application/json"}, Read: byID("GET"), Update: update, Delete: byID("DELETE"),
	}}}
}

// oneRouter plays Terraform for one object, and counts the processor time of the calls.
type oneRouter struct {
	t       *testing.T
	server  tfprotov6.ProviderServer
	kind    tftypes.Type
	state   *tfprotov6.DynamicValue
	private []byte
	seconds float64
}

func newOneRouter(t *testing.T, p *engine.Provider) *oneRouter {
	server := must(p.Factory("test")())
	schemas := must(server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	r := &oneRouter{t: t, server: server, kind: schemas.ResourceSchemas["lab_router"].ValueType()}
	r.check(must(server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: encodedAs(schemas.Provider.ValueType(), "{}")})).Diagnostics)
	return r
}

func encodedAs(kind tftypes.Type, text string) *tfprotov6.DynamicValue {
	return new(must(tfprotov6.NewDynamicValue(kind, must(tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(kind)))))
}

func (r *oneRouter) check(diagnostics []*tfprotov6.Diagnostic) {
	for _, d := range diagnostics {
		r.t.Fatalf("%s: %.500s", d.Summary, d.Detail)
	}
}

func (r *oneRouter) apply(text string) {
	ctx, config, started := r.t.Context(), encodedAs(r.kind, text), processorTime(syscall.RUSAGE_SELF)
	r.check(must(r.server.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: "lab_router", Config: config})).Diagnostics)
	if r.state != nil {
		read := must(r.server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: "lab_router", CurrentState: r.state, Private: r.private}))
		r.check(read.Diagnostics)
		r.state, r.private = read.NewState, read.Private
	}
	plan := must(r.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{TypeName: "lab_router", PriorState: r.state, PriorPrivate: r.private, Config: config}))
	r.check(plan.Diagnostics)
	applied := must(r.server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "lab_router", PriorState: r.state, PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate, Config: config}))
	r.check(applied.Diagnostics)
	r.state, r.private, r.seconds = applied.NewState, applied.Private, r.seconds+processorTime(syscall.RUSAGE_SELF)-started
}

// TestBenchGrowth creates a collection, adds one member, replaces them all, and repairs it after someone else has done so.
func TestBenchGrowth(t *testing.T) {
	size := 2500 * *scale
	text := engine.Attribute{}
	route := engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{
		input("port", engine.Integer, engine.Required), input("proto", engine.String, engine.Optional), input("source", engine.String, engine.Optional)}}
	named := engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{
		{Name: "id", Wire: "id"}, input("name", engine.String, engine.Optional), input("proto", engine.String, engine.Optional)}}
	ranges := input("ranges", engine.List, engine.Optional)
	ranges.Element = &text
	nested := engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{input("port", engine.Integer, engine.Required), ranges}}
	const routes = `{"port": %[1]d, "proto": "tcp", "source": "s%[1]d"}`
	for _, c := range []struct {
		what    string
		kind    decl.Type
		element *engine.Attribute
		member  string
	}{
		{"set of objects", engine.Set, &route, routes}, {"list of objects", engine.List, &route, routes},
		{"list of named objects", engine.List, &named, `{"name": "n%d", "proto": "tcp"}`},
		{"list of objects that differ only inside", engine.List, &nested, `{"port": 1, "ranges": ["r%d"]}`},
		{"set of strings", engine.Set, &text, `"s%d"`}, {"list of strings", engine.List, &text, `"s%d"`},
		{"map", engine.Map, &text, `"K%[1]d": "v%[1]d"`}, {"JSON array", engine.JSON, nil, routes},
	} {
		collection := func(from, count int) string {
			members := make([]string, count)
			for i := range members {
				members[i] = fmt.Sprintf(c.member, from+i)
			}
			return fmt.Sprintf(map[bool]string{true: "{%s}", false: "[%s]"}[c.kind == engine.Map], strings.Join(members, ","))
		}
		config := func(from, count int) string {
			if c.kind == engine.JSON {
				return fmt.Sprintf(`{"routes": %q}`, collection(from, count))
			}
			return `{"routes": ` + collection(from, count) + "}"
		}
		seconds := func(count int) float64 {
			api, argument := startLab(t), input("routes", c.kind, engine.Optional)
			api.rewrites, argument.Element = true, c.element
			r := newOneRouter(t, routerWith(api.url, argument))
			r.apply(config(0, count))
			r.apply(config(0, count+1))
			r.apply(config(2*count, count))
			api.routers[0]["routes"] = json.RawMessage(collection(4*count, count))
			r.apply(config(2*count, count))
			if held := string(must(json.Marshal(api.routers[0]["routes"]))); !strings.Contains(held, fmt.Sprint(2*count)) || strings.Contains(held, fmt.Sprint(5*count-1)) {
				t.Fatalf("the server does not hold the %s of the configuration", c.what)
			}
			return r.seconds
		}
		t.Run(c.what, func(t *testing.T) {
			small, large := seconds(size), seconds(4*size)
			target(t, fmt.Sprintf("a %s of %d (%.2fs), to one of %d", c.what, 4*size, large, size), large/small, 6)
		})
	}
}
