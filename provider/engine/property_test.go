package engine

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"
)

// core plays Terraform over the plugin protocol, and enforces its rules on plans and results.
type core struct {
	t       *rapid.T
	server  tfprotov6.ProviderServer
	root    *node
	schema  tftypes.Type
	state   value
	private []byte
}

func (c *core) wire(v value) *tfprotov6.DynamicValue {
	encoded, err := tfprotov6.NewDynamicValue(c.schema, toTerraform(c.root, v, c.schema))
	if err != nil {
		c.t.Fatal(err)
	}
	return &encoded
}

func (c *core) result(encoded *tfprotov6.DynamicValue, diagnostics []*tfprotov6.Diagnostic) value {
	for _, d := range diagnostics {
		if d.Severity == tfprotov6.DiagnosticSeverityError || d.Summary == "The API did not take some values" {
			c.t.Fatalf("%s: %s", d.Summary, d.Detail)
		}
	}
	decoded, err := encoded.Unmarshal(c.schema)
	if err != nil {
		c.t.Fatal(err)
	}
	return fromTerraform(c.root, decoded)
}

// printed keeps the order of lists, and tells null from unknown.
func printed(n *node, v value) string {
	if !v.known() {
		return map[bool]string{true: "null", false: "?"}[v.null()]
	}
	var parts []string
	for _, child := range n.children {
		parts = append(parts, child.Name+"="+printed(child, v.fields[child.Name]))
	}
	for _, item := range v.items {
		parts = append(parts, printed(n.element, item))
	}
	for _, key := range v.sortedKeys() {
		if n.Type == Map {
			parts = append(parts, key+":"+printed(n.element, v.fields[key]))
		}
	}
	if n.Type == Set {
		slices.Sort(parts)
	}
	if n.isScalar() {
		return fmt.Sprintf("%q", v.text)
	}
	return fmt.Sprint(parts)
}

// pairwise calls check for the members that two values have in the same place. Those of sets have none.
func pairwise(n *node, a, b, c value, check func(n *node, a, b, c value) bool) bool {
	ok := len(a.items) == len(b.items) && (n.Type != Map || slices.Equal(a.sortedKeys(), b.sortedKeys()))
	for _, child := range n.children {
		ok = ok && check(child, a.fields[child.Name], b.fields[child.Name], c.fields[child.Name])
	}
	for key := range a.fields {
		ok = ok && (n.Type != Map || check(n.element, a.fields[key], b.fields[key], c.fields[key]))
	}
	for i := range a.items {
		ok = ok && (n.Type == Set || check(n.element, a.items[i], b.items[i], c.item(i)))
	}
	return ok
}

// validPlan is rule 1: a configured value is planned as it is or as it was, and an unset one is null unless computed.
func validPlan(n *node, config, planned, prior value) bool {
	switch {
	case config.null():
		return planned.null() || n.computed
	case n.isScalar():
		return planned.known() && (planned.text == config.text || prior.known() && planned.text == prior.text)
	}
	return planned.known() && pairwise(n, config, planned, prior, validPlan)
}

// keptPromise is rules 2 and 3: what was known stays as it was.
func keptPromise(n *node, planned, result, _ value) bool {
	if !planned.hasUnknown() {
		return printed(n, planned) == printed(n, result)
	}
	return planned.unknown() || result.known() && pairwise(n, planned, result, value{}, keptPromise)
}

func (c *core) refresh() {
	if c.state.known() {
		response, _ := c.server.ReadResource(context.Background(), &tfprotov6.ReadResourceRequest{TypeName: "fake_thing", CurrentState: c.wire(c.state), Private: c.private})
		c.state, c.private = c.result(response.NewState, response.Diagnostics), response.Private
	}
}

func (c *core) plan(config value) (value, *tfprotov6.PlanResourceChangeResponse) {
	response, _ := c.server.PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "fake_thing", Config: c.wire(config), PriorState: c.wire(c.state), ProposedNewState: c.wire(config), PriorPrivate: c.private})
	planned := c.result(response.PlannedState, response.Diagnostics)
	if !validPlan(c.root, config, planned, c.state) {
		c.t.Fatalf("invalid plan\nconfig %s\nplan   %s", printed(c.root, config), printed(c.root, planned))
	}
	return planned, response
}

func (c *core) pending(config value) (bool, value) {
	c.refresh()
	planned, _ := c.plan(config)
	return printed(c.root, planned) != printed(c.root, c.state), planned
}

func (c *core) change(config, planned value, private []byte) {
	response, _ := c.server.ApplyResourceChange(context.Background(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "fake_thing", Config: c.wire(config), PriorState: c.wire(c.state), PlannedState: c.wire(planned), PlannedPrivate: private})
	c.state, c.private = c.result(response.NewState, response.Diagnostics), response.Private
	if c.state.hasUnknown() || !keptPromise(c.root, planned, c.state, value{}) {
		c.t.Fatalf("inconsistent result\nplan  %s\nstate %s", printed(c.root, planned), printed(c.root, c.state))
	}
}

func (c *core) converge(config value) {
	if pending, first := c.pending(config); pending {
		planned, response := c.plan(config)
		if !keptPromise(c.root, first, planned, value{}) {
			c.t.Fatal("the plan changed between plan and apply")
		}
		if len(response.RequiresReplace) > 0 {
			c.change(value{}, value{}, c.private)
			c.private = nil
			planned, response = c.plan(config)
		}
		c.change(config, planned, response.PlannedPrivate)
	}
	if pending, planned := c.pending(config); pending {
		c.t.Fatalf("the second plan is not empty\nstate %s\nplan  %s\nprivate %s", printed(c.root, c.state), printed(c.root, planned), c.private)
	}
}

// TestRandomLifecycles is seeded; -rapid.seed and -rapid.checks search further.
func TestRandomLifecycles(t *testing.T) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if given := flag.Lookup(name); given.Value.String() == given.DefValue {
			_ = flag.Set(name, setting)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		resource, q := thingResource(drawAttributes(t, 0, OnWrite)...), rapid.Make[quirks]().Draw(t, "quirks")
		if q.Put {
			resource.Update, resource.UpdateStyle = call("PUT", "/things/{id}"), FullUpdate
		}
		p := &Provider{Name: "fake", Resources: []*Resource{resource}}
		compiled, _ := compile(p)
		c := &core{t: t, root: compiled.resources[0].root}
		c.schema = c.root.frameworkType().TerraformType(context.Background())
		api := q.api(c.root)
		server := httptest.NewServer(api)
		defer server.Close()
		p.Endpoint.Default = server.URL
		c.server, _ = p.Factory("test")()
		arguments := compiled.arguments.frameworkType().TerraformType(context.Background())
		empty, _ := tfprotov6.NewDynamicValue(arguments, toTerraform(compiled.arguments, object(nil), arguments))
		_, _ = c.server.ConfigureProvider(context.Background(), &tfprotov6.ConfigureProviderRequest{Config: &empty})

		for range 3 {
			config := drawConfig(t, c.root)
			t.Logf("config %s", printed(c.root, config))
			c.converge(config)
			object := api.objects[c.state.fields["id"].text]
			t.Logf("object %s", jsonText(object))
			if places := differences(c.root, config, decode(c.root, copyOf(object)), "", func(*node) bool { return true }); places != nil {
				t.Fatalf("the API lacks %v", places)
			}
			if drift(t, c.root, config, object) {
				if pending, _ := c.pending(config); !pending {
					t.Fatalf("drift to %s is not seen; private %s", jsonText(object), c.private)
				}
				c.converge(config)
			}
		}
	})
}
