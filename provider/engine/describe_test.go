package engine

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestSharedEndpointIsDescribedOnce(t *testing.T) {
	own := decl.Endpoint{Argument: "endpoint", Default: "https://api.invalid"}
	second := own
	second.Name = "second"
	c, err := (&Provider{Name: "fake", Endpoint: own, Endpoints: []decl.Endpoint{second}}).Describe()
	if err != nil {
		t.Fatal(err)
	}
	if endpoints := c.Endpoints; len(endpoints) != 1 {
		t.Fatalf("got %+v, want one endpoint", endpoints)
	}
}

func TestImportByNameHasWhatTheListNeeds(t *testing.T) {
	for fallback, want := range map[string]string{"": "project=PROJECT,name=NAME", "project": "name=NAME"} {
		c, err := (&Provider{Name: "fake", Arguments: []Attribute{{Name: "project", Mode: Optional}}, Resources: []*Resource{{
			Name: "thing", Identity: []string{"id"}, Lookup: &Lookup{Attribute: "name"},
			Attributes: []Attribute{{Name: "id", Wire: "id"}, {Name: "name", Wire: "name", Mode: Required, Send: OnCreate, Replace: true},
				{Name: "project", Wire: "project", Mode: Required, Send: OnCreate, Replace: true, Fallback: fallback}},
			Create: &Operation{Method: "POST", Path: "/things"},
			Read:   &Operation{Method: "GET", Path: "/things/{id}", Params: []Param{{Name: "id", Attribute: "id"}}},
			List:   &Operation{Method: "GET", Path: "/things", Params: []Param{{Name: "project", In: InQuery, Attribute: "project"}}, Listing: &Listing{}},
		}}}).Describe()
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Resources[0].ImportByName; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
