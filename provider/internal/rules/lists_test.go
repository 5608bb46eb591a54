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

func TestListWithManySecrets(t *testing.T) {
	accounts := func(w *world, count int) *engine.DataSource {
		d := w.useListDataSource(nil)
		password := output("password")
		password.Sensitive = true
		d.Attributes[0].Element.Attributes = append(d.Attributes[0].Element.Attributes, password)
		w.script(script{to: "GET /things", status: 200, body: `[{"name":"a"}` + strings.Repeat(`,{"name":"b","password":"hunter2"}`, count-1) + "]"})
		return d
	}
	rule(t, "up to the limit", func(w *world) {
		accounts(w, 5000)
		w.expect(strings.Count(w.readData(`{}`), `"name"`) == 5000, "every item")
	})
	rule(t, "past it", func(w *world) {
		accounts(w, 5001)
		w.reads(`{}`, `null`)
		w.said("more than 5000 sensitive values")
		w.conceals("hunter2")
	})
	rule(t, "a filter narrows it", func(w *world) {
		accounts(w, 5001)
		w.reads(`{"filter":{"name":"a"}}`, `{"filter":{"name":"a"},"items":[{"name":"a"}]}`)
	})
	rule(t, "a sensitive list has one mark", func(w *world) {
		accounts(w, 5001).Attributes[0].Sensitive = true
		w.expect(strings.Count(w.readData(`{}`), `"name"`) == 5001, "every item")
	})
}
