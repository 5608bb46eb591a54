//go:build corpus

package e2e

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// candidates reads, from a SOURCES.tsv if the corpus has one, how many resources each API has at least.
func candidates(corpus string) map[string]int {
	counts := map[string]int{}
	text, _ := os.ReadFile(filepath.Join(corpus, "SOURCES.tsv"))
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, _ := reader.ReadAll()
	for _, row := range rows {
		if column := slices.Index(rows[0], "candidates"); column >= 0 {
			counts[row[0]], _ = strconv.Atoi(row[column])
		}
	}
	return counts
}

type tally struct {
	name                                                    string
	candidates, covered, resources, verified, read, sources int
}

func (sum *tally) add(t tally) {
	sum.candidates, sum.covered, sum.resources = sum.candidates+t.candidates, sum.covered+t.covered, sum.resources+t.resources
	sum.verified, sum.read, sum.sources = sum.verified+t.verified, sum.read+t.read, sum.sources+t.sources
}

func TestCorpus(t *testing.T) {
	corpus, verifying := os.Getenv("CORPUS"), os.Getenv("VERIFY") != ""
	specs, wanted := must(filepath.Glob(filepath.Join(corpus, "*", "openapi.*"))), candidates(corpus)
	if len(specs) == 0 {
		t.Fatalf("%s has no */openapi.*", corpus)
	}
	var rows []tally
	for _, spec := range specs {
		name := filepath.Base(filepath.Dir(spec))
		t.Run(name, func(t *testing.T) {
			r := newRepo(t, spec, "--name", "demo")
			binary := r.build("demo", ".")
			r.checkDocs(binary, ".")
			row := tally{name: name, candidates: wanted[name], resources: len(schemaOf(t, binary).ResourceSchemas)}
			row.covered = min(row.resources, row.candidates)
			if verifying {
				report := r.verify()
				row.verified, row.read, row.sources = countOK(t, report.Resources), countOK(t, report.DataSources), len(report.DataSources)
			}
			rows = append(rows, row)
		})
		theirs := filepath.Join(filepath.Dir(spec), "generator_config.yml")
		if _, err := os.Stat(theirs); err == nil {
			t.Run(name+" with HashiCorp's mapping", func(t *testing.T) {
				r := newRepo(t, spec, "--mapping", theirs, "--name", "demo")
				r.checkDocs(r.build("demo", "."), ".")
			})
		}
	}
	summarise(t, rows, verifying)
}

func countOK(t *testing.T, verdicts []verdict) (count int) {
	for _, v := range verdicts {
		if v.OK {
			count++
		} else {
			t.Logf("%s: %s", v.Name, v.firstFault())
		}
	}
	return count
}

// summarise also gives the totals without the largest API, which would hide the others.
func summarise(t *testing.T, rows []tally, verifying bool) {
	if len(rows) == 0 {
		return
	}
	largest := slices.MaxFunc(rows, func(a, b tally) int { return a.resources - b.resources })
	all, rest := tally{name: "all"}, tally{name: "all but " + largest.name}
	for _, row := range rows {
		if all.add(row); row != largest {
			rest.add(row)
		}
	}
	fmt.Printf("\n%-24s %10s %8s %10s %9s %13s\n", "spec", "candidates", "covered", "resources", "verified", "data sources")
	for _, row := range append(rows, all, rest) {
		fmt.Printf("%-24s %10d %8d %10d %9d %9d/%d\n", row.name, row.candidates, row.covered, row.resources, row.verified, row.read, row.sources)
	}
	for _, sum := range []tally{all, rest} {
		if 10*sum.covered < 9*sum.candidates || verifying && 10*sum.verified < 9*sum.resources {
			t.Errorf("%s: below 90%%", sum.name)
		}
	}
}
