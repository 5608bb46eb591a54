package cloudru_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

var faults = map[string]func(cloud) fault.Fault{
	"429":              func(cloud) fault.Fault { return fault.Status(http.StatusTooManyRequests) },
	"500":              func(cloud) fault.Fault { return fault.Status(http.StatusInternalServerError) },
	"500 after acting": func(cloud) fault.Fault { return fault.AfterActing(fault.Status(http.StatusInternalServerError)) },
	"503":              func(cloud) fault.Fault { return fault.Status(http.StatusServiceUnavailable) },
	"reset":            func(cloud) fault.Fault { return fault.Reset },
	"reset after":      func(cloud) fault.Fault { return fault.AfterActing(fault.Reset) },
	"truncated":        func(cloud) fault.Fault { return fault.Truncate },
	"hang":             func(cloud) fault.Fault { return fault.AfterActing(fault.Hang) },
	"expired token":    func(c cloud) fault.Fault { return fault.Before(c.ExpireTokens, fault.None) },
	"interrupt":        func(c cloud) fault.Fault { return fault.AfterActing(fault.Before(c.Interrupt, fault.Hang)) },
}

// short ends the runs in which a request hangs.
const short = `"5s"`

// An operation ends when it is first polled, so that every run makes the same requests.
func endOnFirstPoll(c cloud) {
	c.HoldOperations()
	c.faults.Always("/operations", fault.Before(c.Release, fault.None))
}

var importRequest = regexp.MustCompile(`terraform import \S+`)

// TestFaultSweep has each fault meet each request of a create, an update and a delete.
func TestFaultSweep(t *testing.T) {
	t.Parallel()
	var runs atomic.Int32
	t.Cleanup(func() { t.Logf("%d runs", runs.Load()) })
	limit := func(operation string) string { return "timeouts { " + operation + " = " + short + " }" }
	configs := map[string]string{"create": sparkConfig(limit("create")), "update": sparkConfig(limit("update"), `description = "changed"`), "delete": ""}
	prepare := func(c cloud, name string) {
		if name != "create" {
			c.Configure(sparkConfig(limit("delete"))).Apply()
		}
		c.Configure(configs[name])
	}
	for name, config := range configs {
		t.Run(name, func(t *testing.T) {
			probe := newCloud(t, emulator.Options{})
			probe.PlantInstance(emulator.Object{"name": "analytics"})
			prepare(probe, name)
			before := probe.faults.Requests()
			endOnFirstPoll(probe)
			probe.Apply("-refresh=false")
			for request := 1; request <= probe.faults.Requests()-before; request++ {
				for label, build := range faults {
					t.Run(fmt.Sprintf("%s at request %d", label, request), func(t *testing.T) {
						c := newCloud(t, emulator.Options{})
						namesake := c.PlantInstance(emulator.Object{"name": "analytics"})
						prepare(c, name)
						var met atomic.Bool
						c.faults.At(request, fault.Before(func() { met.Store(true) }, build(c)))
						endOnFirstPoll(c)
						output, _ := c.Try("apply", "-auto-approve", "-refresh=false")
						acctest.Lacks(t, output, "Provider produced", "Provider returned invalid", "panicked")
						if !met.Load() {
							t.Fatalf("the fault met no request:\n%s", output)
						}
						c.faults.Clear()
						c.Release()
						recoverAndCompare(t, c, output, strings.ReplaceAll(config, short, `"1m"`), namesake)
						runs.Add(1)
					})
				}
			}
		})
	}
}

// recoverAndCompare does what the error asked for, applies once more, and expects no orphan and no duplicate.
func recoverAndCompare(t *testing.T, c cloud, output, config, namesake string) {
	t.Helper()
	ours := func() (ids []string) {
		for _, instance := range c.Instances() {
			if instance.ID() != namesake {
				ids = append(ids, instance.ID())
			}
		}
		return ids
	}
	c.Configure(config)
	if importRequest.MatchString(output) && len(ours()) > 0 {
		c.Run("import", spark, ours()[0])
	}
	c.Apply()
	var stored []string
	for _, object := range c.State()[spark] {
		stored = append(stored, fmt.Sprint(object.Attributes["id"]))
		acctest.Equal(t, "the description", c.Lookup(stored[0]).Get("description"), object.Attributes["description"])
	}
	acctest.Equal(t, "after\n"+output+"\nthe instances at the API", ours(), stored)
	acctest.Equal(t, "the number of instances", len(stored), min(len(config), 1))
	if c.Lookup(namesake) == nil {
		t.Fatal("another instance of the same name was deleted")
	}
}
