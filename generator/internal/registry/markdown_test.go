package registry

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestDescriptionsStayText(t *testing.T) {
	for text, want := range map[string]string{
		"**Bold**, `<kept>` and <https://a.test>": "**Bold**, `<kept>` and <https://a.test>",
		"<script>x</script> <!-- y":               "&lt;script>x&lt;/script> &lt;!-- y",
		"[x](javascript:y)":                       `[x]\(javascript:y)`,
		"a\n## Import\n---":                       "a\n  \\## Import\n  \\---",
		"a<br />b `<br>`<ul><li>c</li></ul>":      "a\n\n  b `<br>`\n  - c",
		"open ``` fence":                          "open \\`\\`\\` fence",
		"As in\n```\n# code\n```":                 "As in\n  ```\n  # code\n  ```",
	} {
		if got := listItem(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

var hostileDescriptions = []string{
	"One `tick\n\n<b>raw</b>\n\nand` \\`<b>raw</b>\\` ```a\n\n# Heading\n\n```",
	"\\`<b>raw</b>\\`", "`a\n\n<b>raw</b>\n\n`", "`` a ``` `<b>` ``", "```\n# Heading\n```", "````\nnever closed\n```",
	"> # Heading", "1. # Heading", "Heading\n=", "Heading\n-", "#", "> ~~~\n> a\n\n- ~~~",
	"a | b\n--|--\n`c | <b>`", "[a](`b) <b> `", "<https://a.test/`> <b> `",
	"[x][y]\n\n[y]: javascript:z", "[x](<javascript:y>)", "![x](java&#115;cript:y)", "<javascript:y>",
}

var harm = regexp.MustCompile(`(?i)<h\d|<b>|<!--|(href|src)="javascript:`)

// expectOnlyText renders a description in both its places on a page.
func expectOnlyText(t *testing.T, description string) {
	for _, page := range []string{markdown(description), "- `a` (String) " + listItem(description) + "\n- `b` (String) Another."} {
		for _, extensions := range [][]goldmark.Extender{nil, {extension.GFM}} {
			var out strings.Builder
			renderer := goldmark.New(goldmark.WithExtensions(extensions...), goldmark.WithRendererOptions(html.WithUnsafe()))
			if err := renderer.Convert([]byte(page+"\n\n## Schema\n"), &out); err != nil {
				t.Fatal(err)
			}
			if before, intact := strings.CutSuffix(out.String(), "<h2>Schema</h2>\n"); !intact || harm.MatchString(before) {
				t.Fatalf("%q becomes %q, which renders as\n%s", description, page, out.String())
			}
		}
	}
}

func TestHostileDescriptions(t *testing.T) {
	t.Run("markdown-html", func(t *testing.T) {
		for _, description := range hostileDescriptions {
			expectOnlyText(t, description)
		}
	})
}

func FuzzMarkdown(f *testing.F) {
	for _, description := range hostileDescriptions {
		f.Add(description)
	}
	f.Fuzz(expectOnlyText)
}
