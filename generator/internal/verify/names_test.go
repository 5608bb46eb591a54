package verify

import (
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

func TestLabelTakesTheFormOfAnExample(t *testing.T) {
	for form, want := range map[string]string{
		"shop": "a-b", "Ann Smith": "a-b", "": "a-b", "www.example.org.": "a-b.example.org.", "/top/low": "/a-b/low", "ann@example.com": "a-b@example.com", "big_shop": "a_b",
	} {
		if got := inForm(form, "a-b"); got != want {
			t.Errorf("%q gives %q, want %q", form, got, want)
		}
	}
}

func TestOnlyTheMappingsNameIsTriedAsItStands(t *testing.T) {
	for _, chosen := range []bool{false, true} {
		guesses := nameGuesses(&description.Attribute{Example: []byte(`"db.local"`), Chosen: chosen})
		if guesses[0] != `"my-name.local"` || slices.Contains(guesses, `"db.local"`) != chosen {
			t.Errorf("chosen is %t, and the guesses are %v", chosen, guesses)
		}
	}
}
