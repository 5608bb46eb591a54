package diff

import (
	"regexp"
	"testing"
)

func TestMatchesAllOf(t *testing.T) {
	for _, test := range []struct {
		wide, narrow string
		want         bool
	}{
		{"", "a", true}, {"a", "", false}, {".*", "", true}, {"^[a-z0-9]+$", "^[a-z]+$", true}, {"^[a-z]+$", "^[a-z]*$", false},
		{"^.{1,64}$", "^[a-z]{2,32}$", true}, {"^.{1,31}$", "^[a-z]{2,32}$", false}, {"^[a-z]+$", "[a-z]+", false}, {"[a-z]", "^[a-z]+$", true},
		{"(?i)^abc$", "^aBc$", true}, {"^abc$", "(?i)^abc$", false}, {`^\d+(ms|s)$`, `^[0-9]+s$`, true}, {"^.+$", `^\s$`, false},
		{`\bx`, "^x", false}, {"(?=a)", "a", false}, {"^[ab]*a[ab]{20}$", "^[ab]*a[ab]{20}$|^c$", false},
	} {
		if got := matchesAllOf(test.wide, test.narrow); got != test.want {
			t.Errorf("whether %s matches all of %s: %v", test.wide, test.narrow, got)
		}
	}
}

// The patterns are so small that a text of four characters tells any two apart.
func TestMatchesAllOfAgreesWithTryingEveryText(t *testing.T) {
	patterns := []string{"a", "^a", "a$", "^$", "^a*$", "^[ab]+$", "^a|b$", "^(ab)*$", "^a?b?$", "[^a]", "^.{2}$", "ab|ba", "^(a|$)"}
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		texts = append(texts, texts[i]+"a", texts[i]+"b", texts[i]+"c", texts[i]+"\n")
	}
	for _, wide := range patterns {
		for _, narrow := range patterns {
			w, n, want := regexp.MustCompile(wide), regexp.MustCompile(narrow), true
			for _, text := range texts {
				want = want && (w.MatchString(text) || !n.MatchString(text))
			}
			if got := matchesAllOf(wide, narrow); got != want {
				t.Errorf("whether %s matches all of %s: %v", wide, narrow, got)
			}
		}
	}
}
