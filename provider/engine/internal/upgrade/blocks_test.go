package upgrade

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Private state knows a wrapped object without its list, so only the stored value gains or loses that.
func TestARenameInsideABlock(t *testing.T) {
	upgrades := []Upgrade{{Steps: []description.StateChange{
		{At: "lid", Do: description.FromBlock}, {At: "lid.colour", Do: description.Rename, To: "tint"}, {At: "lid", Do: description.ToBlock},
	}}}
	for stored, want := range map[string]string{`{"lid":[{"colour":"red"}]}`: `{"lid":[{"tint":"red"}]}`, `{"lid":[]}`: `{"lid":null}`} {
		if got, err := State(upgrades, []byte(stored)); err != nil || string(got) != want {
			t.Errorf("%s becomes %s (%v), want %s", stored, got, err, want)
		}
	}
	if got := Path(upgrades, "lid.colour"); got != "lid.tint" {
		t.Errorf("the place becomes %s", got)
	}
}
