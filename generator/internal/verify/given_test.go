package verify

import "testing"

func TestATypesOwnExampleOutranksOneThatRefersToIt(t *testing.T) {
	given := Given{}
	for _, file := range [][2]string{{"acme_disk", "invented"}, {"acme_zone", "edited"}, {"acme_zone_record", "invented"}} {
		if err := given.Read("examples/resources/"+file[0]+"/resource.tf", []byte(`resource "acme_zone" "example" { tier = "`+file[1]+`" }`)); err != nil {
			t.Fatal(err)
		}
	}
	if got := given["acme_zone"]["tier"]; got != "edited" {
		t.Errorf("the tier is %v", got)
	}
}
