//go:build real

package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// The provisioner logs in with the secret id, so the apply fails unless that is valid while the run lasts.
const loginWithSecretID = `
ephemeral "vault_approle_auth_backend_role_secret_id" "it" {
  backend   = "approle"
  role_name = "deploy"
}
resource "terraform_data" "login" {
  provisioner "local-exec" {
    command     = "'%s' write -field=token auth/approle/login role_id=deployer secret_id=$SECRET_ID > token"
    environment = {
      SECRET_ID = ephemeral.vault_approle_auth_backend_role_secret_id.it.secret_id
      ACCESSOR  = ephemeral.vault_approle_auth_backend_role_secret_id.it.accessor
    }
  }
}`

func useSecretID(t *testing.T, api realServer, binary string) {
	const rolePath = "/auth/approle/role/deploy"
	api.call(http.StatusNoContent, "POST "+rolePath, `{"role_id": "deployer"}`)
	address, issued := watchSecretIDs(t, strings.TrimSuffix(api.url, "/v1"))
	w := acctest.WithBinary(t, binary, `provider "vault" {}`).Configure(fmt.Sprintf(loginWithSecretID, program(t, "VAULT")))
	w.Env = append(w.Env, "VAULT_ADDR="+address, "VAULT_TOKEN="+masterKey, "HOME="+t.TempDir(), "TF_LOG=DEBUG", "VAULT_LOG_VALUES=1")
	log := w.Run("plan", "-out=plan.zip") + w.Run("apply", "plan.zip")
	realServer{t, api.url, "Bearer " + w.ReadFile("token")}.holds("/auth/token/lookup-self", `{"data.meta.role_name": "deploy"}`)

	acctest.Contains(t, log, rolePath+"/secret-id")
	kept := log + w.ReadFile("terraform.tfstate") + unzipped(w.ReadFile("plan.zip"))
	acctest.Equal(t, "the secret ids, of the plan and of the apply", len(issued()), 2)
	for _, secretID := range issued() {
		acctest.Lacks(t, kept, secretID)
		api.call(http.StatusBadRequest, "POST /auth/approle/login", fmt.Sprintf(`{"role_id": "deployer", "secret_id": %q}`, secretID))
	}
	acctest.Lacks(t, kept, masterKey)
	api.call(http.StatusNotFound, "GET "+rolePath+"/secret-id?list=true", "")
}

// watchSecretIDs passes requests on to the server, and notes each secret id that it gives out.
func watchSecretIDs(t *testing.T, server string) (address string, issued func() []string) {
	var lock sync.Mutex
	var secretIDs []string
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(server)))
	proxy.ModifyResponse = func(response *http.Response) error {
		body, err := io.ReadAll(response.Body)
		response.Body = io.NopCloser(bytes.NewReader(body))
		var answer struct {
			Data struct {
				SecretID string `json:"secret_id"`
			}
		}
		if json.Unmarshal(body, &answer) == nil && answer.Data.SecretID != "" {
			lock.Lock()
			defer lock.Unlock()
			secretIDs = append(secretIDs, answer.Data.SecretID)
		}
		return err
	}
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)
	return front.URL, func() []string {
		lock.Lock()
		defer lock.Unlock()
		return secretIDs
	}
}

func unzipped(content string) (all string) {
	archive := must(zip.NewReader(strings.NewReader(content), int64(len(content))))
	for _, file := range archive.File {
		all += string(must(fs.ReadFile(archive, file.Name)))
	}
	return all
}
