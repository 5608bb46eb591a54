package changelog

import (
	"strings"
	"testing"
	"time"
)

func TestUpdate(t *testing.T) {
	own := func(since, notes string) string {
		return "<!-- tfsmith: the changes since " + since + " -->\n" + notes + "\n<!-- tfsmith: end -->\n"
	}
	const earlier, day = "## 1.0.0 (May 1, 2026)\n\nFirst.\n", " (June 2, 2026)"
	open := "# Changelog\n\n## 1.1.0 (Unreleased)\n\nBy hand.\n\n" + own("v1.0.0", "* old") + "\n" + earlier
	for name, test := range map[string]struct{ text, tags, notes, want string }{
		"a new file":       {"", "v1.0.0", "* new\n", "## 2.0.0 (Unreleased)\n\n" + own("v1.0.0", "* new")},
		"nothing to say":   {earlier, "v1.0.0", "", earlier},
		"more changes":     {open, "v1.0.0", "* new\n", strings.NewReplacer("1.1.0", "2.0.0", "old", "new").Replace(open)},
		"changes undone":   {strings.Replace(open, "By hand.\n", "", 1), "v1.0.0", "", "# Changelog\n\n" + earlier},
		"only by hand":     {open, "v1.0.0", "", "# Changelog\n\n## 1.1.0 (Unreleased)\n\nBy hand.\n\n" + earlier},
		"released":         {open, "v1.1.0 v1.1.1", "", "# Changelog\n\n## 1.1.0" + day + "\n\nBy hand.\n\n* old\n\n" + earlier},
		"another version":  {open, "v1.5.0", "* new\n", "# Changelog\n\n## 2.0.0 (Unreleased)\n\n" + own("v1.5.0", "* new") + "\n## 1.5.0" + day + "\n\nBy hand.\n\n* old\n\n" + earlier},
		"lines below":      {strings.Replace(open, "end -->\n", "end -->\n\nBUG FIXES:\n", 1), "v1.0.0", "* old\n", strings.NewReplacer("1.1.0", "2.0.0", "end -->\n", "end -->\n\nBUG FIXES:\n").Replace(open)},
		"two releases":     {open, "v1.0.0 v1.5.0 v1.5.1", "", "# Changelog\n\n## 1.5.0" + day + "\n\nBy hand.\n\n* old\n\n" + earlier},
		"two sections":     {strings.Replace(open, earlier, "## Unreleased\n\nMore.\n\n"+earlier, 1), "v1.0.0", "* old\n", strings.NewReplacer("1.1.0", "2.0.0", "end -->\n", "end -->\n\nMore.\n").Replace(open)},
		"an empty one":     {"## [Unreleased]\n\n" + earlier, "v1.5.0", "", "## [Unreleased]\n\n" + earlier},
		"released by hand": {"## [Unreleased]\n\nOurs.\n", "v1.5.0", "", "## 1.5.0" + day + "\n\nOurs.\n"},
		"byte order mark":  {"\ufeff" + earlier, "v1.0.0", "* new\n", "\ufeff## 2.0.0 (Unreleased)\n\n" + own("v1.0.0", "* new") + "\n" + earlier},
		"Windows":          {"# Log\r\n", "v1.0.0", "* new\n", strings.ReplaceAll("# Log\n\n## 2.0.0 (Unreleased)\n\n"+own("v1.0.0", "* new"), "\n", "\r\n")},
	} {
		next := Next{Tag: "v2.0.0", Notes: test.notes, Releases: strings.Fields(test.tags),
			DateOf: func(string) time.Time { return time.Date(2026, 6, 2, 0, 0, 0, 0, time.UTC) },
			TextAt: func(tag string) string { return map[bool]string{true: test.text}[tag != "v1.0.0"] }}
		got, err := Update(test.text, next)
		if again, _ := Update(got, next); err != nil || got != test.want || again != got {
			t.Errorf("%s: %v; got\n%s\nand then\n%s\nwant\n%s", name, err, got, again, test.want)
		}
	}
}

func TestAMarkWithoutItsPartnerIsRefused(t *testing.T) {
	const start, end = startMark + "v1.0.0 -->\n", endMark + "\n"
	for _, marks := range []string{start, end, start + "* Ours.\n" + start + end} {
		if _, err := Update("# Log\n## 1.1.0 (Unreleased)\n"+marks, Next{}); err == nil || !strings.HasPrefix(err.Error(), "CHANGELOG.md:3: ") {
			t.Errorf("%q gives %v", marks, err)
		}
	}
}
