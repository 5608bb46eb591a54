package infer

import "testing"

func TestPromiseToKeepSecrets(t *testing.T) {
	for text, promises := range map[string]bool{
		"If omitted, the stored password is kept.":                      true,
		"Properties that are left out are not changed.":                 true,
		"Properties that are omitted are not preserved.":                false,
		"If omitted, the stored password is deleted rather than kept.":  false,
		"If it is omitted, it won't be retained.":                       false,
		"Omitted values are reset to defaults, and only the id is kept": false,
	} {
		if promisesToKeep(text) != promises {
			t.Errorf("%q: want %t", text, promises)
		}
	}
}
