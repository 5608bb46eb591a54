package e2e

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// newLibrary serves testdata/library.yaml. It stores whatever it is sent.
func newLibrary() *fake.Server {
	l := fake.New()
	l.IDPrefix = "o"
	l.On("POST /shelves/.*/books$", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		id := l.NextID("/shelves") // ids are unique across kinds
		return l.Save(r.Path+"/"+id, fake.Patched(r.Body, properties{"id": id}))
	})
	l.On(" /shelves(/[^/]+)?$", func(r fake.Request, next func() fake.Answer) fake.Answer {
		a := next()
		switch {
		case r.Line() == "GET /shelves" && !strings.Contains(r.Target+"&", "page=1&"):
			a.Body = []properties{}
		case r.Line() != "GET /shelves" && a.Status == http.StatusOK:
			a.Body = properties{"data": a.Body}
		}
		return a
	})
	return l
}
