package rules

import (
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
)

func TestChosenPageSize(t *testing.T) {
	for config, want := range map[string]string{`{}`: "20", `{"size":7}`: "7", `{"size":50}`: "50", `{"size":51}`: "50", `{"size":0}`: "50"} {
		rule(t, config, func(w *world) {
			d := w.useListDataSource(nil)
			d.Attributes = append(d.Attributes, engine.Attribute{Name: "size", Type: engine.Integer, Mode: engine.Optional})
			d.Read.Params = []engine.Param{{Name: "limit", In: engine.InQuery, Attribute: "size"}}
			d.Read.Listing = &engine.Listing{SizeParam: "limit", Size: 20, MaxSize: 50}
			w.readData(config)
			w.called("GET /things", 1)
			w.expect(w.Requests("")[0].Target == "/things?limit="+want, "the limit "+want+", not "+w.Requests("")[0].Target)
		})
	}
}

func TestFilteredList(t *testing.T) {
	const items = `[{"name":"a"},{"name":"b"}]`
	for body, at := range map[string]engine.Path{items: nil, `{"items":` + items + `}`: {"items"}} {
		rule(t, body, func(w *world) {
			d := w.useListDataSource(at)
			d.Attributes = append(d.Attributes, argument("only"))
			only := d.Text("only")
			d.Filter(func(config engine.Values, item engine.Document) bool { return item["name"] == only.Of(config) })
			w.script(script{to: "GET /things", status: 200, body: body})
			w.reads(`{"only":"b"}`, `{"only":"b","items":[{"name":"b"}]}`)
			w.reads(`{"only":"c"}`, `{"only":"c","items":[]}`)
		})
	}
	rule(t, "one object cannot be filtered", func(w *world) {
		w.useDataSource().Filter(func(engine.Values, engine.Document) bool { return true })
		err := w.provider.Check()
		w.expect(err != nil && strings.Contains(err.Error(), "reads no list"), "an error that says why")
	})
}
