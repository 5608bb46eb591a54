package changelog

import (
	"slices"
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
		"a new file":      {"", "v1.0.0", "* new\n", "## 2.0.0 (Unreleased)\n\n" + own("v1.0.0", "* new")},
		"nothing to say":  {earlier, "v1.0.0", "", earlier},
		"more changes":    {open, "v1.0.0", "* new\n", strings.NewReplacer("1.1.0", "2.0.0", "old", "new").Replace(open)},
		"changes undone":  {strings.Replace(open, "By hand.\n", "", 1), "v1.0.0", "", "# Changelog\n\n" + earlier},
		"only by hand":    {open, "v1.0.0", "", "# Changelog\n\n## 1.1.0 (Unreleased)\n\nBy hand.\n\n" + earlier},
		"released":        {open, "v1.1.0 v1.1.1", "", "# Changelog\n\n## 1.1.0" + day + "\n\nBy hand.\n\n* old\n\n" + earlier},
		"another version": {open, "v1.5.0", "* new\n", "# Changelog\n\n## 2.0.0 (Unreleased)\n\n" + own("v1.5.0", "* new") + "\n## 1.5.0" + day + "\n\nBy hand.\n\n* old\n\n" + earlier},
		"lines below":     {strings.Replace(open, "end -->\n", "end -->\n\nBUG FIXES:\n", 1), "v1.0.0", "* old\n", strings.NewReplacer("1.1.0", "2.0.0", "end -->\n", "end -->\n\nBUG FIXES:\n").Replace(open)},
		"byte order mark": {"\ufeff" + earlier, "v1.0.0", "* new\n", "\ufeff## 2.0.0 (Unreleased)\n\n" + own("v1.0.0", "* new") + "\n" + earlier},
		"Windows":         {"# Log\r\n", "v1.0.0", "* new\n", strings.ReplaceAll("# Log\n\n## 2.0.0 (Unreleased)\n\n"+own("v1.0.0", "* new"), "\n", "\r\n")},
	} {
		tags := strings.Fields(test.tags)
		next := Next{Tag: "v2.0.0", Notes: test.notes, Find: func(tag string) (Release, bool) {
			return Release{tag, time.Date(2026, 6, 2, 0, 0, 0, 0, time.UTC)}, slices.Contains(tags, tag)
		}}
		next.Last, _ = next.Find(tags[len(tags)-1])
		if got := Update(test.text, next); got != test.want || Update(got, next) != got {
			t.Errorf("%s: got\n%s\nand then\n%s\nwant\n%s", name, got, Update(got, next), test.want)
		}
	}
}
