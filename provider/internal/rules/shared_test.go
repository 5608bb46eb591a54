package rules

import (
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// TestSharedFetch refreshes after a write in one process, which the CLI seldom does.
func TestSharedFetch(t *testing.T) {
	rule(t, "a write ends the sharing", func(w *world) {
		w.useList()
		w.List.Match, w.RefreshFromList = []decl.Match{{At: engine.Path{"id"}, Attribute: "id"}}, true
		w.apply(`{"name": "old"}`)
		p := w.command()
		refresh := func(e entry) entry {
			for range 5 {
				e = w.ok(p.read(e))
			}
			return e
		}
		read := refresh(w.state)
		w.expect(len(w.Requests("")) == 3 && len(w.calls("GET /things")) == 1, "two reads and one list for five refreshes")

		config := parse(`{"name": "new"}`)
		w.state = refresh(w.ok(p.change(read, config, config)))
		w.expect(strings.Contains(show(w.state.value), `"new"`), "the written name")
		w.expect(len(w.calls("GET /things")) == 2, "a second fetch of the list")
	})
}
