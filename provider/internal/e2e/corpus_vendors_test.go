//go:build corpus

package e2e

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// peer is a resource of a hand-written provider, with the writes that it makes.
type peer struct {
	name   string
	writes []string
}

// peersIn reads a table whose first column is the name, and whose column operations has "METHOD PATH; ...".
func peersIn(table string) (peers []peer) {
	reader := csv.NewReader(strings.NewReader(string(must(os.ReadFile(table)))))
	reader.Comma, reader.LazyQuotes = '\t', true
	rows := must(reader.ReadAll())
	for _, row := range rows[1:] {
		calls := strings.Split(row[slices.Index(rows[0], "operations")], "; ")
		peers = append(peers, peer{row[0], slices.DeleteFunc(calls, func(call string) bool { return strings.HasPrefix(call, "GET ") })})
	}
	return peers
}

func (p peer) madeBy(calls []string) bool {
	return !slices.ContainsFunc(p.writes, func(write string) bool { return !slices.Contains(calls, write) })
}

var (
	entryLine = regexp.MustCompile(`^  (\w+):$`)
	callLine  = regexp.MustCompile(`^[^#]*\{path: "?([^",]+)"?, method: (\w+)`)
)

// worthVerifying names the resources of an inferred mapping that have all the writes of some peer.
func worthVerifying(mapping string, peers []peer) (names []string) {
	_, resources, _ := strings.Cut(mapping, "\nresources:\n")
	var name string
	var calls []string
	for line := range strings.SplitSeq(resources, "\n") {
		if line != "" && line[0] != ' ' {
			break
		}
		if entry := entryLine.FindStringSubmatch(line); entry != nil {
			name, calls = entry[1], nil
		}
		if call := callLine.FindStringSubmatch(line); call != nil {
			calls = append(calls, call[2]+" "+call[1])
		}
		if !slices.Contains(names, name) && slices.ContainsFunc(peers, func(p peer) bool { return p.madeBy(calls) }) {
			names = append(names, name)
		}
	}
	return names
}

// TestVendors counts the peers for which one inferred resource passes verify, and is seen to make all their writes.
// VENDORS is a folder of tables, and NAME.tsv goes with CORPUS/NAME/openapi.*.
func TestVendors(t *testing.T) {
	tables := must(filepath.Glob(filepath.Join(os.Getenv("VENDORS"), "*.tsv")))
	if os.Getenv("VENDORS") == "" || len(tables) == 0 {
		t.Skip("VENDORS names no folder of tables")
	}
	matched, total := 0, 0
	for _, table := range tables {
		name := strings.TrimSuffix(filepath.Base(table), ".tsv")
		t.Run(name, func(t *testing.T) {
			specs, peers := must(filepath.Glob(filepath.Join(os.Getenv("CORPUS"), name, "openapi.*"))), peersIn(table)
			total += len(peers)
			if len(specs) == 0 {
				t.Fatalf("CORPUS has no %s/openapi.*", name)
			}
			r := newRepo(t, specs[0], "--name", "demo", "--skip-docs")
			verdicts := r.verify("--only", strings.Join(worthVerifying(r.read(mappingFile), peers), ",")).Resources
			countOK(t, verdicts)
			for _, p := range peers {
				if slices.ContainsFunc(verdicts, func(v verdict) bool { return v.OK && p.madeBy(v.Writes) }) {
					matched++
				} else {
					t.Logf("no resource stands for %s", p.name)
				}
			}
		})
	}
	fmt.Printf("%d of %d hand-written resources have an inferred one\n", matched, total)
	if 10*matched < 8*total {
		t.Error("below 80%")
	}
}
