// Package casetest runs tests that are folders. A case is a folder of inputs
// with a file want.txt, which the flag -update rewrites.
package casetest

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

var update = flag.Bool("update", false, "rewrite the expected output of the cases")

// Updating reports whether expected output is to be rewritten.
func Updating() bool { return *update }

// Run makes a subtest of each folder in root, and compares what output returns
// with its want.txt. output runs inside the folder, so that messages name files alike everywhere.
func Run(t *testing.T, root string, output func(*testing.T) string) {
	folders, err := os.ReadDir(root)
	if err != nil || len(folders) == 0 {
		t.Fatalf("%s has no cases: %v", root, err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Chdir(filepath.Join(root, folder.Name()))
			Compare(t, "want.txt", output(t))
		})
	}
}

// Compare expects a file to hold got.
func Compare(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatalf("%v; run this test with -update, and review the result", err)
	}
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(string(want)+"\n(the end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s:%d differs; run this test with -update, and review the result\n got: %s\nwant: %s", name, i+1, gotLines[i], wantLines[i])
		}
	}
}

// Findings prints the errors and then the warnings. Each has to point at some text in a file, and to offer a remedy.
func Findings(t *testing.T, found *diag.List) string {
	t.Helper()
	errs, _ := errors.AsType[diag.Errors](found.Err())
	var text strings.Builder
	for _, finding := range append(errs, found.Warnings()...) {
		if !pointsAtText(finding.Pos) {
			t.Errorf("this has no position in a file: %s", finding)
		}
		if !strings.Contains(finding.Message, "; ") {
			t.Errorf("this has no remedy: %s", finding)
		}
		text.WriteString(filepath.ToSlash(finding.String()) + "\n")
	}
	return text.String()
}

func pointsAtText(pos diag.Pos) bool {
	content, err := os.ReadFile(pos.File)
	lines := strings.Split(string(content), "\n")
	if err != nil || pos.Line < 1 || pos.Line > len(lines) {
		return false
	}
	line := []rune(lines[pos.Line-1])
	return pos.Column >= 1 && pos.Column <= len(line) && line[pos.Column-1] != ' '
}
