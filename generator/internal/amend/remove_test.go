package amend

import (
	"strings"
	"testing"
)

func TestRemove(t *testing.T) {
	for _, test := range []struct{ text, path, want string }{
		{"a:\n  # Of b.\n  b:\n    c: 1 # one\n\n  d: 2\n", "a.b", "a:\n\n  d: 2\n"},
		{"a: 1\r\n\r\nb: 2\r\n\r\nc: 3\r\n", "b", "a: 1\r\n\r\nc: 3\r\n"},
		{"a:\n  - {b: 1}\n  - c: 2\n    d: 3\ne: 4", "a.1", "a:\n  - {b: 1}\ne: 4"},
		{"a:\n  b: [1]\nc: 2\n", "a.b.0", "c: 2\n"},
		{"a: {b: 1, c: 2} # both\n", "a.b", "a: {c: 2} # both\n"},
		{"a: &x {b: 1}\nc: *x\n", "a", "without changing other values"},
		{"a: &x\n  b: 1\nc: {<<: *x}\n", "c.b", "comes from an anchor"},
	} {
		got, err := Remove([]byte(test.text), strings.Split(test.path, ".")...)
		if string(got) != test.want && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("without %s, %q is %q (%v), want %q", test.path, test.text, got, err, test.want)
		}
	}
}
