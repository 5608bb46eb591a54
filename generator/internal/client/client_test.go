package client

import (
	"go/format"
	"testing"
)

func TestFormattingInPartsChangesNothing(t *testing.T) {
	const declarations = "// A is one.\ntype A struct {\nB int\nLonger string\n}\n\n\n\n// F does.\nfunc F() {\n}\n\nvar x=1\n"
	for _, code := range []string{declarations, declarations + "func G() {\nif true {\n}\n\nreturn\n}\n\n", declarations + "func H() {\n}\n\n \n"} {
		code = "// Package a is.\npackage a\n" + code
		want, err := format.Source([]byte(code))
		if err != nil {
			t.Fatal(err)
		}
		for size := range len(code) + 2 {
			if got, err := formatInParts(code, size); err != nil || string(got) != string(want) {
				t.Fatalf("parts of %d give %v\n%q\nwant\n%q", size, err, got, want)
			}
		}
	}
}
