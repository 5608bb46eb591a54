package nubes_test

import (
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

func TestSafety(t *testing.T) {
	t.Parallel()
	t.Run("nubes-env-leak", func(t *testing.T) { eachForm(t, environmentStaysHidden) })
	t.Run("nubes-replace-suspends", func(t *testing.T) {
		t.Parallel()
		t.Run("replace", replacedApplicationRuns)
		t.Run("taint", taintedApplicationRuns)
	})
}

func environmentStaysHidden(t *testing.T, c cloud) {
	const (
		environment = `json_env = jsonencode({ DB_PASSWORD = sensitive("made-up-word") })`
		// Terraform refuses this output if the whole map is sensitive.
		output = `output "params" { value = ` + app + `.state_params }`
	)
	printed := c.Configure(appConfig(environment, `resource_cpu = 500`), output).Apply()
	printed += c.Configure(appConfig(environment, `resource_cpu = 600`), output).Apply()
	acctest.Equal(t, "the environment", c.Instances()[0].Params["jsonEnv"], map[string]any{"DB_PASSWORD": "made-up-word"})

	params := c.Run("output", "params")
	acctest.Contains(t, params, "600")
	acctest.Lacks(t, printed+params+c.Destroy(), "made-up-word")
}

func replacedApplicationRuns(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(appConfig()).Apply()
	c.Converge("-replace=" + app)
	c.expectRunningApplication(t)
}

func taintedApplicationRuns(t *testing.T) {
	c := newCloud(t, emulator.Options{Delay: 3 * time.Second})
	c.Configure(appConfig(`timeouts { create = "2s" }`)).Fails("apply", "timed out")
	acctest.Equal(t, "the status in state", c.State()[app][0].Status, "tainted")
	for c.Instances()[0].Status != emulator.Running {
		time.Sleep(50 * time.Millisecond)
	}
	c.Configure(appConfig()).Converge()
	c.expectRunningApplication(t)
}

// expectRunningApplication fails unless the application in state runs, and is the only one that is not deleted.
func (c cloud) expectRunningApplication(t *testing.T) {
	t.Helper()
	var left []string
	for _, instance := range c.Instances() {
		if instance.Status != emulator.Deleted {
			left = append(left, instance.UID+" "+instance.Status)
		}
	}
	acctest.Equal(t, "the instances", left, []string{c.Value(app, "id") + " " + emulator.Running})
}
