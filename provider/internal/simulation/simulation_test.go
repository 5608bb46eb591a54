package simulation

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var survey = flag.Bool("survey", false, "go on after a failure, and print the shortest history for each kind")

// checksGiven says that the user has chosen the number of cases. Otherwise each test has its own.
var checksGiven bool

func TestMain(m *testing.M) {
	// The command line is parsed later, and wins.
	for name, value := range map[string]string{"seed": "1", "nofailfile": "true", "shrinktime": "10s"} {
		if os.Getenv("RAPID_"+strings.ToUpper(name)) == "" {
			must(0, flag.Set("rapid."+name, value))
		}
	}
	flag.Parse()
	checksGiven = os.Getenv("RAPID_CHECKS") != ""
	flag.Visit(func(f *flag.Flag) { checksGiven = checksGiven || f.Name == "rapid.checks" })
	debug.SetGCPercent(400) // the heap is small, and nearly all of it is garbage
	// Every run has the same server address, so two at once must not share the files by which providers queue.
	folder := must(os.MkdirTemp("", "simulation"))
	defer func() { _ = os.RemoveAll(folder) }()
	must(0, os.Setenv("TMPDIR", folder))
	m.Run()
}

func TestOneObject(t *testing.T) {
	explore(t, 400, simulateOneObject, faultEvents(writeMishaps...), []string{
		"plan: create", "plan: update", "plan: replace", "plan: delete", "plan: no-op", "-refresh=false", "-replace", "unknown value",
		"replace: create first", "replace: destroy first", "tainted", "deposed entry in a later run", "import", "update under ignore_changes",
		"somebody else's object", "outside: change", "outside: delete", "outside: between plan and apply", "stale read",
		"outside: another alternative", "outside: an unknown alternative", "judged: a switch of alternatives",
		"reported with the import hint", "judged: an unchanged value", "judged: a new element", "judged: an empty plan", "judged: a destroy",
		"judged: convergence", "judged: a removal", "judged: a write-only secret", "judged: a log", "judged: a failed update",
		"call: " + string(ownCall), "call: " + string(ownURL), "call: " + string(memberCalls), "call: " + string(switchCalls),
	})
}

func TestCollections(t *testing.T) {
	explore(t, 150, simulateMany(drawCollections), manyEvents, faultEvents(taskMishaps...), []string{
		"plan: update network", "plan: replace network", "plan: delete network", "plan: update host", "plan: replace host", "apply: skipped",
		"an update that gives a new id", "outside: a name stands for another object",
		string(noTasks), string(taskByID), string(taskWithID), string(taskByURL), string(taskByStatus), string(onlyAccepts),
	})
}

func TestArrays(t *testing.T) {
	explore(t, 250, simulateMany(drawArray), manyEvents, faultEvents(doesNothing, lagging), []string{
		"plan: update hook", "plan: replace hook", "plan: delete hook", "plan: create project", "plan: update project",
		"stale read", "a neighbour with a secret", "a neighbour with a mask inside a text", "a parent written beside its elements",
	})
}

func TestPositionsLabelsAndUnsetValues(t *testing.T) {
	explore(t, 200, simulateMany(drawRanked), faultEvents(doesNothing, lagging, overtaken), []string{
		"plan: update entry", "plan: delete entry", "a move back into place", "a position that is refused", "somebody else's object", "outside: change",
		"judged: an order", "judged: a change", "judged: a destroy", "judged: an empty plan", "judged: convergence",
	})
}

var manyEvents = append(faultEvents(slices.Concat(doubtfulReads, pageMishaps, []mishap{overtaken})...),
	"replace: create first", "replace: destroy first", "tainted", "a shift that the pages show", "somebody else's object",
	"outside: change", "outside: delete", "outside: between plan and apply",
	"judged: a change", "judged: a destroy", "judged: a removal", "judged: an empty plan", "judged: convergence", "judged: a log",
)

// explore runs random cases, and fails too if none of them reaches an expected event.
func explore(t *testing.T, defaultCases int, simulate func(*rapid.T) *record, expected ...[]string) {
	if !checksGiven {
		must(0, flag.Set("rapid.checks", strconv.Itoa(defaultCases)))
	}
	clear(tally.counts)
	shortest := map[string]string{}
	defer func() { t.Log("exercised:\n" + showTally()) }()
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			defer drain()
			count("case")
			r := rapid.Custom(simulate).Draw(t, "case")
			if r.broken == "" {
				return
			}
			if !*survey {
				t.Log("\n" + r.history())
				t.Fatal(r.broken)
			}
			count("BROKEN " + r.finding())
			if best, history := shortest[r.finding()], r.history(); best == "" || len(history) < len(best) {
				shortest[r.finding()] = history
			}
		})
	})
	for _, finding := range keys(shortest) {
		t.Errorf("%s\n%s", finding, shortest[finding])
	}
	if tally.counts["case"] < defaultCases {
		return // too few to reach everything
	}
	for _, event := range slices.Concat(expected...) {
		if tally.counts[event] == 0 {
			t.Errorf("no case exercised %q", event)
		}
	}
}

// drain lets the connections that were never used time out, since a bubble cannot end before.
func drain() { time.Sleep(time.Hour) }

func faultEvents(mishaps ...mishap) (events []string) {
	for _, m := range mishaps {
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
