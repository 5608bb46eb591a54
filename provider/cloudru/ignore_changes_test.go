package cloudru_test

import (
	"fmt"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// The vendor's example ignores changes to timeouts, so the plan and the configuration disagree about them.
func TestUpdateWithIgnoredTimeouts(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	config := func(timeout string, maxNodes int) string {
		return sparkConfig(
			fmt.Sprintf(`compute_configuration = { flavor_id = "small", min_nodes = 1, max_nodes = %d }`, maxNodes),
			fmt.Sprintf("timeouts {\ncreate = \"60m\"\nupdate = %q\ndelete = \"20m\"\n}", timeout),
			`lifecycle { ignore_changes = [timeouts] }`)
	}
	c.Configure(config("30m", 2)).Apply()
	c.Configure(config("45m", 5)).Converge()
	acctest.Equal(t, "maxNodes", c.Instances()[0].Text("computeConfiguration", "maxNodes"), 5)
	c.Expect(spark, "timeouts.update", "30m")
}
