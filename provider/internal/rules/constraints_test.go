package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
)

func TestOnlyGrows(t *testing.T) {
	begin := func(w *world) {
		w.Attribute("size").Limits.OnlyGrows = true
		w.Attribute("limits.disk").Limits.OnlyGrows = true
		w.converges(`{"zone":"a","size":9,"limits":{"disk":5}}`)
	}
	rule(t, "a greater number is an update", func(w *world) {
		begin(w)
		w.converges(`{"zone":"a","size":10,"limits":{"disk":5}}`)
		w.holds(`{"zone":"a","size":10,"limits":{"disk":5}}`)
	})
	rule(t, "each smaller number fails the plan", func(w *world) {
		begin(w)
		w.planFails(`{"zone":"a","size":8,"limits":{"disk":4}}`, "size can only grow, and cannot shrink from 9 to 8")
		w.said("limits.disk can only grow")
	})
	rule(t, "growth from outside counts", func(w *world) {
		begin(w)
		w.put("t1", `{"size":20}`)
		w.planFails(`{"zone":"a","size":10,"limits":{"disk":5}}`, "Set it to 20 or more")
	})
	rule(t, "a replacement may be smaller", func(w *world) {
		begin(w)
		w.plan(`{"zone":"b","size":1,"limits":{"disk":5}}`)
		w.expect(w.planned.replaces, "a replacement")
	})
}

func TestAtLeastOneOf(t *testing.T) {
	rule(t, "none is refused, and one or both will do", func(w *world) {
		w.Rules = []engine.Rule{{Kind: engine.AtLeastOneOf, Attributes: []string{"name", "note"}}}
		w.planFails(`{"size":1}`, "Set at least one of name, note.")
		w.plan(`{"note":"n"}`)
		w.plan(`{"name":"a","note":"n"}`)
	})
}
