package rules

import (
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
			w.expect(w.requests[0].URL.RawQuery == "limit="+want, "the limit "+want+", not "+w.requests[0].URL.RawQuery)
		})
	}
}
