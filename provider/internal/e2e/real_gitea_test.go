//go:build real

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestRealGitea(t *testing.T) {
	t.Parallel()
	api, spec := startGitea(t)
	r := newRepo(t, spec, "--mapping", must(filepath.Abs(examples+"gitea/mapping.yaml")), "--skip-docs")
	r.env = []string{"GITEA_API_KEY=" + strings.TrimPrefix(api.authorization, "token ")}
	w := acctest.WithBinary(t, r.build("gitea", "."), "")
	w.Env = append(w.Env, r.env[0], "GITEA_ENDPOINT="+api.url)
	_, config, _ := strings.Cut(string(must(os.ReadFile(examples+"gitea/main.tf"))), "\n}\n")
	acctest.Lacks(t, w.Configure(config).Converge(), "did not take")
	acctest.Equal(t, "has_wiki, which a create ignores", api.get("/repos/acme/web", "has_wiki"), false)

	config = strings.NewReplacer("Acme Inc.", "Acme Ltd.", "The site", "Our site", "#FF00AA", "#00AAFF", "Developers", "Builders", `"main"`, `"release"`).Replace(config)
	acctest.Contains(t, w.Configure(config).Converge(), "0 added, 5 changed, 0 destroyed")
	label, hook, team := "/repos/acme/web/labels/"+w.Value("gitea_label.bug", "id"), "/repos/acme/web/hooks/"+w.Value("gitea_webhook.ci", "id"), "/teams/"+w.Value("gitea_team.devs", "id")
	acctest.Equal(t, "the website, which the update left alone", api.get("/orgs/acme", "website"), "https://example.com")
	acctest.Contains(t, api.get(hook, "events"), "issue_label")

	// Gitea reads every merge style as off while pull requests are, and heeds one only beside has_pull_requests.
	const repository = `resource "gitea_repository" "web" {`
	for _, arguments := range []string{"has_pull_requests = false", "has_pull_requests = true", "has_pull_requests = true\nallow_manual_merge = true"} {
		w.Configure(strings.Replace(config, repository, repository+"\n"+arguments, 1)).Converge()
	}
	acctest.Equal(t, "allow_rebase, which no update set", api.get("/repos/acme/web", "allow_rebase"), true)
	acctest.Equal(t, "allow_manual_merge", api.get("/repos/acme/web", "allow_manual_merge"), true)
	w.Configure(config).Converge()

	api.call(http.StatusOK, "PATCH /orgs/acme", `{"full_name": "Drifted"}`)
	api.call(http.StatusOK, "PATCH /repos/acme/web", `{"description": ""}`)
	api.call(http.StatusOK, "PATCH "+label, `{"color": "000000"}`)
	api.call(http.StatusOK, "PATCH "+team, `{"name": "others"}`)
	api.call(http.StatusOK, "PATCH "+hook, `{"events": ["push"]}`)
	acctest.Contains(t, w.Converge(), "0 added, 5 changed, 0 destroyed")
	acctest.Equal(t, "the colour", api.get(label, "color"), "00aaff")
	api.call(http.StatusNoContent, "DELETE "+label, "")
	acctest.Contains(t, w.Converge(), "1 added, 0 changed, 0 destroyed")

	for address, id := range map[string]string{"gitea_organization.acme": "acme", "gitea_repository.web": "acme/web", "gitea_team.devs": w.Value("gitea_team.devs", "id"),
		"gitea_label.bug": "acme/web/" + w.Value("gitea_label.bug", "id"), "gitea_webhook.ci": "acme/web/" + w.Value("gitea_webhook.ci", "id")} {
		w.Reimport(address, id)
	}
	// An import knows neither what Gitea never returns nor how the configuration spells a value.
	acctest.Lacks(t, w.Converge(), "must be replaced", "did not take")
	w.Destroy()
	api.call(http.StatusNotFound, "GET /orgs/acme", "")

	t.Run("verify advises the corrections", func(t *testing.T) {
		r := repo{t: t, dir: r.dir, env: r.env}
		r.write(mappingFile, regexp.MustCompile(`.*# correction:.*\n`).ReplaceAllString(r.read(mappingFile), ""))
		// A repository has so many arguments that it would take minutes.
		advice, faults := r.followAdvice("--endpoint", api.url, "--yes", "--only", "organization,team,label,webhook")
		t.Log(advice)
		acctest.Contains(t, advice, "organization: update_style: full", "label: update_style: full", "webhook: update_style: full", "permission: equivalent:")
		// Gitea ignores an empty e-mail address, so no mapping can clear one.
		acctest.Contains(t, advice, "email: clear: never")
		acctest.Equal(t, "the faults that remain", len(faults), 0)
		acctest.Equal(t, "the organisations left", api.call(http.StatusOK, "GET /orgs", ""), "[]\n")
	})
}
