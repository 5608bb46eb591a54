//go:build real

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func startAirflow(t *testing.T) (realServer, string) {
	airflow, port, home := program(t, "AIRFLOW"), freePort(), repo{t: t, dir: t.TempDir()}
	home.write("passwords.json", fmt.Sprintf(`{"admin": %q}`, masterKey))
	home.env = []string{
		"HOME=" + home.dir, "AIRFLOW_HOME=" + home.dir, "SCARF_ANALYTICS=false", "DO_NOT_TRACK=1", "AIRFLOW__CORE__LOAD_EXAMPLES=False",
		"AIRFLOW__API_AUTH__JWT_SECRET=" + strings.Repeat("5a", 32), "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE=" + home.path("passwords.json"),
		"AIRFLOW__API__HOST=127.0.0.1", fmt.Sprint("AIRFLOW__API__PORT=", port), "AIRFLOW__API__WORKERS=1",
	}
	home.exits(0, airflow, "db", "migrate")
	api := realServer{t: t, url: fmt.Sprint("http://127.0.0.1:", port)}
	api.start(home.command(airflow, "api-server", "--apps", "core"), "/api/v2/version")
	var login struct {
		Token string `json:"access_token"`
	}
	must(0, json.Unmarshal([]byte(api.call(http.StatusCreated, "POST /auth/token", fmt.Sprintf(`{"username": "admin", "password": %q}`, masterKey))), &login))
	api.authorization = "Bearer " + login.Token
	specs := must(filepath.Glob(filepath.Dir(airflow) + "/../lib/python3*/site-packages/airflow/api_fastapi/core_api/openapi/v2-rest-api-generated.yaml"))
	if len(specs) == 0 {
		t.Fatal("Airflow's package lacks its spec")
	}
	return api, specs[0]
}
