package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestMembers(t *testing.T) {
	rule(t, "a member that no read shows is not removed by the create that adds it", func(w *world) {
		tags := w.Attribute("tags")
		tags.Wire, tags.Send = "", decl.OnCall
		add, remove := call("POST", "/things/{id}/add"), call("POST", "/things/{id}/remove")
		add.EachAdded, remove.EachRemoved = "tags", "tags"
		for _, operation := range []*engine.Operation{add, remove} {
			operation.Changed, operation.Receipt = []string{"tags"}, true
			operation.Body = []decl.BodyPart{{At: engine.Path{"tag"}, Attribute: "tags"}}
		}
		add.Then = []engine.Operation{*remove}
		w.Update = add
		w.script(script{to: "POST /things/t1/add", status: 204})
		w.script(script{to: "POST /things/t1/remove", status: 204})

		w.apply(`{"tags":["a"]}`)
		w.called("POST /things/t1/add", 1)
		w.called("POST /things/t1/remove", 0)
		w.plansNothing(`{"tags":["a"]}`)
		w.apply(`{"tags":["b"]}`)
		w.called("POST /things/t1/remove", 1)
	})
}
