package faults

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestSecrets has the secrets that reach neither plan nor state.
func TestSecrets(t *testing.T) {
	runTheme(t, "secrets", map[string]func(*lab){
		"action-secret": actionSecret,
		"ephemeral": parts(map[string]func(*lab){
			"closed-by-path":        func(l *lab) { usedAndClosed(l, "lab_pass") },
			"closed-by-body":        func(l *lab) { usedAndClosed(l, "lab_ticket") },
			"closed-by-mapped-body": func(l *lab) { usedAndClosed(l, "lab_voucher") },
			"renewed":               renewedInLongRun,
			"refused-close":         refusedClose,
		}),
	})
}

// logToFile asks for the values too, so that only masking keeps a secret out.
func (l *lab) logToFile() {
	l.Env = append(l.Env, "TF_LOG=DEBUG", "LAB_LOG_VALUES=1", "TF_LOG_PATH="+filepath.Join(l.Dir, "debug.log"))
}

// savedPlan is the content of every file in a plan.
func (l *lab) savedPlan(name string) (all string) {
	l.t.Helper()
	archive, err := zip.OpenReader(filepath.Join(l.Dir, name))
	acctest.Equal(l.t, "the error", err, nil)
	defer func() { _ = archive.Close() }()
	for _, file := range archive.File {
		reader, err := file.Open()
		acctest.Equal(l.t, "the error", err, nil)
		content, err := io.ReadAll(reader)
		acctest.Equal(l.t, "the error", err, nil)
		all += string(content)
	}
	return all
}

func actionSecret(l *lab) {
	acctest.NeedTerraform(l.t, "1.14")
	const invoke = "-invoke=action.lab_reset.a"
	action := func(password string) string {
		return fmt.Sprintf("action \"lab_reset\" \"a\" {\nconfig {\nreason = \"audit\"\npassword = %[1]s\n"+
			"hints = { pet = %[1]s }\nusers = [for repeat in [1, 2] : { name = \"ann\", password = %[1]s }]\n}\n}", password)
	}
	l.configure(action(`"tiny"`)).Fails("validate", "Invalid configuration", "at least 5")
	plan := l.configure(action(`"made-up-literal"`)).Run("plan", invoke)
	acctest.Contains(l.t, plan, "audit", "ann")
	acctest.Lacks(l.t, plan, "made-up-literal")

	l.logToFile()
	l.Env = append(l.Env, "TF_VAR_given=made-up-variable")
	output := l.configure("variable \"given\" {\ntype = string\nephemeral = true\n}", action("var.given")).Run("plan", invoke, "-out=plan")
	output += l.Apply("plan")
	l.expectHeld("/reset/1", `{"id":"1","reason":"audit","password":"made-up-variable","hints":{"pet":"made-up-variable"},
		"users":[{"name":"ann","password":"made-up-variable"}]}`)
	acctest.Contains(l.t, l.ReadFile("debug.log"), "API request")
	acctest.Lacks(l.t, output+l.savedPlan("plan")+l.ReadFile("debug.log"), "made-up-variable")
}

// issuer hands out codes under the role r1, and knows which are still good.
type issuer struct {
	// live has the codes by their id, and usedLive says that a role was made with one of them.
	live     map[string]string
	issued   int
	usedLive bool
}

func newIssuer(l *lab, life int) *issuer {
	i := &issuer{live: map[string]string{}}
	l.api.On("POST /roles/r1/(passes|tickets)$", func(request, func() answer) answer {
		i.issued++
		id := fmt.Sprint("made-up-id-", i.issued)
		i.live[id] = fmt.Sprint("made-up-code-", i.issued)
		return success(object{"data": object{"id": id, "code": i.live[id], "life": life}})
	})
	l.api.On("DELETE /passes/|POST /roles/r1/tickets/destroy|POST /revoke", func(r request, _ func() answer) answer {
		maps.DeleteFunc(i.live, func(id, code string) bool {
			return id == path.Base(r.Path) || code == r.Body["code"] || code == r.Body["secret"] && r.Body["hard"] == true
		})
		return answer{Status: http.StatusNoContent}
	})
	l.api.On("POST /roles$", func(r request, next func() answer) answer {
		i.usedLive = slices.Contains(slices.Collect(maps.Values(i.live)), fmt.Sprint(r.Body["password"]))
		delete(r.Body, "password")
		return next()
	})
	return i
}

func (i *issuer) expectUsedAndClosed(l *lab) {
	l.t.Helper()
	l.api.Turn.Lock()
	defer l.api.Turn.Unlock()
	if !i.usedLive || len(i.live) > 0 {
		l.t.Errorf("a good code was used: %v; still good: %v", i.usedLive, i.live)
	}
}

func roleWithCode(typeName string) []string {
	return []string{
		fmt.Sprintf("ephemeral %q \"a\" {\nrole_id = \"r1\"\n}", typeName),
		resource("lab_role.a", "password_wo = ephemeral."+typeName+".a.code", "password_wo_version = 1"),
	}
}

func usedAndClosed(l *lab, typeName string) {
	codes := newIssuer(l, 3600)
	l.logToFile()
	output := l.configure(roleWithCode(typeName)...).Run("plan", "-out=plan") + l.Apply("plan")
	codes.expectUsedAndClosed(l)
	l.expectRequests("renew", 0)
	acctest.Contains(l.t, l.ReadFile("debug.log"), "API request")
	acctest.Lacks(l.t, output+l.savedPlan("plan")+l.ReadFile("terraform.tfstate")+l.ReadFile("debug.log"), "made-up-")
}

func renewedInLongRun(l *lab) {
	codes := newIssuer(l, 1)
	l.api.On("renew", func(request, func() answer) answer { return success(object{"data": object{"life": 3600}}) })
	// The create lasts until a renewal has come.
	l.api.On("POST /roles$", func(_ request, next func() answer) answer {
		renewal := fmt.Sprintf("POST /passes/made-up-id-%d/renew", codes.issued)
		l.api.Turn.Unlock()
		for deadline := time.Now().Add(15 * time.Second); len(l.api.Requests(renewal)) == 0 && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
		l.api.Turn.Lock()
		return next()
	})
	l.configure(roleWithCode("lab_pass")...).Apply()
	codes.expectUsedAndClosed(l)
	l.expectRequests("POST /passes/made-up-id-2/renew", 1)
}

func refusedClose(l *lab) {
	newIssuer(l, 3600)
	l.api.On("DELETE", func(r request, _ func() answer) answer {
		return failure(http.StatusForbidden, "cannot revoke "+path.Base(r.Path))
	})
	output := l.configure(roleWithCode("lab_pass")...).attempt("plan")
	acctest.Contains(l.t, output, "Cannot close lab_pass", "cannot revoke ***")
	acctest.Lacks(l.t, output, "made-up-")
}
