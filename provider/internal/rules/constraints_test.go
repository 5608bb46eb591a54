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

func TestValueThatNothingClears(t *testing.T) {
	begin := func(w *world) {
		w.Attribute("note").Unclearable, w.Attribute("password").Unclearable = true, true
		w.converges(`{"zone":"a","note":"n","password":"hunter22"}`)
	}
	rule(t, "its removal fails the plan, and another value does not", func(w *world) {
		begin(w)
		w.planFails(`{"zone":"a"}`, "the API cannot clear note")
		w.said("the API cannot clear password")
		w.converges(`{"zone":"a","note":"m","password":"hunter22"}`)
	})
	rule(t, "a replacement may do without it", func(w *world) {
		begin(w)
		w.plan(`{"zone":"b"}`)
		w.expect(w.planned.replaces, "a replacement")
	})
	rule(t, "it may be removed once the API has none", func(w *world) {
		begin(w)
		w.put("t1", `{"note":""}`)
		w.apply(`{"zone":"a","password":"hunter22"}`)
	})
}
