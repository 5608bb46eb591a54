package simulation

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const defaultCases = 400

var survey = flag.Bool("survey", false, "go on after a failure, and print the shortest history for each broken rule")

func TestMain(m *testing.M) {
	http.DefaultTransport = &http.Transport{DialContext: dialPipe}
	// The command line is parsed later, and wins.
	for name, value := range map[string]string{"seed": "1", "checks": strconv.Itoa(defaultCases), "nofailfile": "true", "shrinktime": "10s"} {
		if os.Getenv("RAPID_"+strings.ToUpper(name)) == "" {
			must(0, flag.Set("rapid."+name, value))
		}
	}
	os.Exit(m.Run())
}

func TestGuarantees(t *testing.T) {
	shortest := map[string]*record{}
	defer func() { t.Log("exercised:\n" + showTally()) }()
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			count("case")
			r := rapid.Custom(simulate).Draw(t, "case")
			if r.broken == "" {
				return
			}
			if !*survey {
				t.Log("\n" + r.history())
				t.Fatal(r.broken)
			}
			failure := r.broken + " (" + r.subject + ")"
			count("BROKEN " + failure)
			if best := shortest[failure]; best == nil || len(r.history()) < len(best.history()) {
				shortest[failure] = r
			}
		})
	})
	for _, rule := range keys(shortest) {
		t.Errorf("%s\n%s", rule, shortest[rule].history())
	}
	if tally.counts["case"] < defaultCases {
		return // too few to reach everything
	}
	for _, event := range expectedEvents() {
		if tally.counts[event] == 0 {
			t.Errorf("no case exercised %q", event)
		}
	}
}

func expectedEvents() []string {
	events := []string{
		"plan: create", "plan: update", "plan: replace", "plan: destroy", "plan: no-op", "-refresh=false", "-replace", "unknown value",
		"replace: create first", "replace: destroy first", "tainted", "deposed entry in a later run", "import", "update under ignore_changes",
		"somebody else's object", "outside: change", "outside: delete", "outside: between plan and apply", "stale read",
		"reported with the import hint", "judged: an unchanged value", "judged: a new element", "judged: an empty plan",
		"judged: convergence", "judged: a removed argument", "judged: a write-only secret", "judged: a log", "judged: a failed update",
		"call: " + string(ownCall), "call: " + string(ownURL), "call: " + string(memberCalls), "call: " + string(switchCalls),
	}
	for _, m := range writeMishaps {
		events = append(events, "fault: "+string(m))
	}
	return events
}

func showTally() string {
	var lines []string
	for _, event := range keys(tally.counts) {
		lines = append(lines, fmt.Sprintf("%7d %s", tally.counts[event], event))
	}
	return strings.Join(lines, "\n")
}
