package jsonv

import "testing"

func TestMaskInsideText(t *testing.T) {
	for text, want := range map[string]bool{
		"https://u:*****@host/x": true, "postgres://u:xxxxx@host": true, "host=h password=*** user=u": true, "Bearer ****abcd": true,
		"sk-****1234": true, "https://hooks.example/T1/••••": true, "key=[REDACTED]&a=b": true, "Server=s;Pwd=*****;": true,
		"*/5 * * * *": false, "Note: ***read this***": false, "**bold**": false, "https://u@host/*": false, "src/**/*.go": false,
		"#!/bin/sh\n# **********\necho": false, "x@example.test": false,
	} {
		if got := HoldsMask(text, false); got != want {
			t.Errorf("%q holds a mask: %v, want %v", text, got, want)
		}
	}
}
