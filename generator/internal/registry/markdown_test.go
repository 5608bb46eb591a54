package registry

import "testing"

func TestDescriptionsStayText(t *testing.T) {
	for text, want := range map[string]string{
		"**Bold**, `<kept>` and <https://a.test>": "**Bold**, `<kept>` and <https://a.test>",
		"<script>x</script> <!-- y":               "&lt;script>x&lt;/script> &lt;!-- y",
		"[x](javascript:y)":                       `[x]\(javascript:y)`,
		"a\n## Import\n---":                       "a\n  \\## Import\n  \\---",
		"open ``` fence":                          "open \\`\\`\\` fence",
		"```\n# code\n```":                        "```\n  # code\n  ```",
	} {
		if got := listItem(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
