package e2e

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/fake"
)

// newLibrary serves testdata/library.yaml. It stores whatever it is sent.
func newLibrary() *fake.Server {
	l := fake.New()
	l.IDPrefix = "o"
	l.On("POST /shelves/.*/books$", func(r fake.Request, _ func() fake.Answer) fake.Answer { return l.Create(r) })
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
