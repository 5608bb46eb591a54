package drive

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

func TestFailedCreateIsReplaced(t *testing.T) {
	s := newStub(t, nestings[0])
	s.fails = true
	made, _ := s.change("null", `{in = "a"}`)
	s.fails = false
	made, ds := s.resource.Refresh(t.Context(), made)
	s.passes(ds)
	c, ds := s.resource.Plan(t.Context(), made, s.loose(`{in = "a"}`), Options{})
	s.passes(ds)
	next, ds := s.resource.Apply(t.Context(), c, s.loose(`{in = "a"}`))
	s.passes(ds)
	if !made.Tainted || c.Action != Replace || next.Tainted || len(s.applies) != 3 {
		t.Fatalf("got %v, %s, %v in %d applies", made, c.Action, next, len(s.applies))
	}
	s.sent(s.applies[1].PlannedState, "null")
	s.sent(s.applies[2].PriorState, "null")
}

func TestDeleteKeepsTheObjectUnlessItSucceeds(t *testing.T) {
	s := newStub(t, nestings[0], "null", `{in = "a"}`)
	_, ds := s.change(`{in = "a"}`, "null")
	s.breaks(ds, SameResult, "")

	s.fails = true
	left, _ := s.change(`{in = "a"}`, "null")
	s.is(left.Value, `{in = "a"}`)
}

func TestUpdateMayNotBecomeAReplacement(t *testing.T) {
	s := newStub(t, nestings[0])
	c, ds := s.plan(`{in = "a"}`, `{in = unknown}`, Options{})
	s.passes(ds)
	_, ds = s.resource.Apply(t.Context(), c, s.loose(`{in = "a"}`))
	s.passes(ds)

	s.replaces = []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("in")}
	_, ds = s.resource.Apply(t.Context(), c, s.loose(`{in = "b"}`))
	s.breaks(ds, SameFinalPlan, "")
	if len(s.applies) > 0 {
		t.Error("the provider was asked to apply")
	}
}

func TestApplyGetsTheConfigurationAsWritten(t *testing.T) {
	const config, planned = `{in = "b", labels = {}, secret = "s"}`, `{in = "a", labels = {}}`
	s := newStub(t, nestings[0], planned, planned)
	c, ds := s.plan(`{in = "a"}`, config, Options{IgnoreChanges: []cty.Path{cty.GetAttrPath("in")}})
	s.passes(ds)
	_, ds = s.resource.Apply(t.Context(), c, s.loose(config))
	s.passes(ds)
	s.sent(s.plans[1].Config, `{in = "a", labels = {}, secret = "s"}`)
	s.sent(s.applies[0].Config, config)
}

func TestPrivateStateAndIdentityArePassedOn(t *testing.T) {
	s := newStub(t, nestings[0], `{in = "a"}`)
	identity := s.loose(`{id = "7"}`)
	o, ds := s.resource.ImportByIdentity(t.Context(), identity)
	s.passes(ds)
	c, ds := s.resource.Plan(t.Context(), o, s.loose(`{}`), Options{})
	s.passes(ds)
	o, ds = s.resource.Apply(t.Context(), c, s.loose(`{}`))
	s.passes(ds)
	if string(o.Private) != "irpa" || !o.Identity.RawEquals(identity) {
		t.Errorf("got %s and %#v", o.Private, o.Identity)
	}
}

func TestRefreshAndImport(t *testing.T) {
	s := newStub(t, nestings[0], `{out = unknown}`, `{secret = "s"}`, "null", `{}`, "null")
	prior := Object{Value: s.value(`{in = "a"}`)}
	for _, rule := range []Rule{KnownResult, NoWriteOnly} {
		kept, ds := s.resource.Refresh(t.Context(), prior)
		s.breaks(ds, rule, "")
		s.is(kept.Value, `{in = "a"}`)
	}
	if gone, ds := s.resource.Refresh(t.Context(), prior); gone.Exists() || ds.Failed() {
		t.Errorf("a vanished object gave %v, %v", gone, ds)
	}
	if none, ds := s.resource.Import(t.Context(), "7"); none.Exists() || !ds.Failed() {
		t.Errorf("the import of no object gave %v, %v", none, ds)
	}
}

func TestUpgrade(t *testing.T) {
	s := newStub(t, nestings[0])
	v, ds := s.resource.Upgrade(t.Context(), 0, []byte(`{"in": "a"}`))
	s.passes(ds)
	s.is(v, `{in = "a"}`)
	_, ds = s.resource.Upgrade(t.Context(), 0, []byte(`{"in": []}`))
	s.breaks(ds, ValidObject, "in")
	if _, ds = s.resource.Upgrade(t.Context(), 2, []byte(`{}`)); !ds.Failed() {
		t.Error("a later version was accepted")
	}
}

func TestDataSource(t *testing.T) {
	s := newStub(t, nestings[0], `{in = "a", out = "1"}`, `{out = unknown}`, "null")
	d, _ := s.provider.DataSource("thing")
	v, ds := d.Read(t.Context(), s.loose(`{in = "a"}`))
	s.passes(ds)
	s.is(v, `{in = "a", out = "1"}`)
	for _, rule := range []Rule{KnownResult, ValidObject} {
		_, ds = d.Read(t.Context(), s.loose(`{}`))
		s.breaks(ds, rule, "")
	}
}

func TestEphemeral(t *testing.T) {
	s := newStub(t, nestings[0], `{in = "b"}`, `{in = "a", out = "1"}`)
	e, _ := s.provider.Ephemeral("thing")
	_, ds := e.Open(t.Context(), s.loose(`{in = "a"}`))
	s.breaks(ds, ValidObject, "in")

	lease, ds := e.Open(t.Context(), s.loose(`{in = "a"}`))
	s.passes(ds)
	lease, ds = e.Renew(t.Context(), lease)
	s.passes(ds)
	s.is(lease.Value, `{in = "a", out = "1"}`)
	if s.passes(e.Close(t.Context(), lease)); s.closed != "on" {
		t.Errorf("the close got the private state %q", s.closed)
	}
}
