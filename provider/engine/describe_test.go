package engine

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
)

func TestSharedEndpointIsDescribedOnce(t *testing.T) {
	own := Endpoint{Argument: "endpoint", Default: "https://api.invalid"}
	second := own
	second.Name = "second"
	c, err := lifecycle.Compile((&Provider{Name: "fake", Endpoint: own, Endpoints: []Endpoint{second}}).declared())
	if err != nil {
		t.Fatal(err)
	}
	if endpoints := c.Describe().Endpoints; len(endpoints) != 1 {
		t.Fatalf("got %+v, want one endpoint", endpoints)
	}
}
