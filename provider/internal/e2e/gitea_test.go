//go:build real || bench

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const giteaSettings = `RUN_MODE = prod
WORK_PATH = %[1]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = %[1]s/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 10000
[security]
INSTALL_LOCK = true
[repository]
DISABLE_MIGRATIONS = true
[webhook]
ALLOWED_HOST_LIST = loopback
[openid]
ENABLE_OPENID_SIGNIN = false
[cron.update_checker]
ENABLED = false
[log]
MODE = console
LEVEL = Warn
`

// startGitea returns the API, and the spec that the server serves.
func startGitea(t *testing.T) (realServer, string) {
	home, port := must(os.MkdirTemp("", "gitea-")), freePort()
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	binary, settings := program(t, "GITEA"), filepath.Join(home, "app.ini")
	must(0, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, home, port), 0o600))
	account := must(user.Current())
	var credential *syscall.Credential
	if os.Getuid() == 0 {
		// Gitea refuses to run as root, and another user may not be able to reach the checkout.
		account = must(user.Lookup("nobody"))
		credential = &syscall.Credential{Uid: uint32(must(strconv.Atoi(account.Uid))), Gid: uint32(must(strconv.Atoi(account.Gid)))}
		must(0, os.WriteFile(filepath.Join(home, "gitea"), must(os.ReadFile(binary)), 0o755))
		binary = filepath.Join(home, "gitea")
		for _, name := range []string{home, settings} {
			must(0, os.Chown(name, int(credential.Uid), int(credential.Gid)))
		}
	}
	gitea := func(arguments string) *exec.Cmd {
		command := exec.Command(binary, append([]string{"-c", settings}, strings.Fields(arguments)...)...)
		command.Dir, command.SysProcAttr = home, &syscall.SysProcAttr{Credential: credential}
		command.Env = []string{"HOME=" + home, "TMPDIR=" + home, "USER=" + account.Username, "PATH=" + os.Getenv("PATH")}
		return command
	}
	var output []byte
	for _, arguments := range []string{"migrate", "admin user create --admin --username admin1 --password only-for-this-test --email admin@example.com --must-change-password=false",
		"admin user generate-access-token --username admin1 --token-name test --scopes all --raw"} {
		var err error
		if output, err = gitea(arguments).CombinedOutput(); err != nil {
			t.Fatalf("gitea %s: %v\n%s", arguments, err, output)
		}
	}
	root, words := realServer{t: t, url: fmt.Sprintf("http://127.0.0.1:%d", port)}, strings.Fields(string(output))
	root.start(gitea("web"), "/api/healthz")
	spec := filepath.Join(t.TempDir(), "swagger.json")
	must(0, os.WriteFile(spec, []byte(root.call(http.StatusOK, "GET /swagger.v1.json", "")), 0o600))
	return realServer{t, root.url + "/api/v1", "token " + words[len(words)-1]}, spec
}

const giteaKinds, giteaLogin = "org,repo,team,repo_label,repo_hook", `[{type: api_key, header: Authorization, prefix: "token "}]`
