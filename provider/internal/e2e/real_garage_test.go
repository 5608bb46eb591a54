//go:build real

package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const garageSettings = `metadata_dir = "%[1]s/meta"
data_dir = "%[1]s/data"
db_engine = "sqlite"
replication_factor = 1
rpc_bind_addr = "127.0.0.1:%[2]d"
rpc_public_addr = "127.0.0.1:%[2]d"
rpc_secret = "%[3]s"
[s3_api]
s3_region = "garage"
api_bind_addr = "127.0.0.1:%[4]d"
[admin]
api_bind_addr = "%[5]s"
admin_token = "%[6]s"
`

// startGarage also returns the file with the server's spec.
func startGarage(t *testing.T) (realServer, string) {
	address, home := fmt.Sprint("127.0.0.1:", freePort()), repo{t: t, dir: t.TempDir()}
	home.write("garage.toml", fmt.Sprintf(garageSettings, home.dir, freePort(), strings.Repeat("5a", 32), freePort(), address, masterKey))
	home.env = []string{"GARAGE_CONFIG_FILE=" + home.path("garage.toml")}
	garage := program(t, "GARAGE")
	server := exec.Command(garage, "server")
	server.Dir, server.Env = home.dir, home.env
	api := realServer{t, "http://" + address, "Bearer " + masterKey}
	api.start(server, "/v2/GetClusterStatus")
	node, _, _ := strings.Cut(home.exits(0, garage, "node", "id", "-q").out, "@")
	home.exits(0, garage, "layout", "assign", "-z", "local", "-c", "1G", node)
	home.exits(0, garage, "layout", "apply", "--version", "1")
	home.write("openapi.json", home.exits(0, garage, "admin-api-schema").out)
	return api, home.path("openapi.json")
}

func TestRealGarage(t *testing.T) {
	t.Parallel()
	api, spec := startGarage(t)
	r := newRepo(t, spec, "--mapping", must(filepath.Abs(examples+"garage/mapping.yaml")), "--skip-docs")
	w := acctest.WithBinary(t, r.build("garage", "."), fmt.Sprintf("provider \"garage\" {\nendpoint = %q\ntoken = %q\n}", api.url, masterKey))
	const bucket, key, token, alias, grant = "garage_bucket.it", "garage_key.it", "garage_admin_token.it", "garage_bucket_alias.it", "garage_bucket_key.it"
	const bucketID, soon, later = "bucket_id = " + bucket + ".id", "2040-01-02T03:04:05Z", "2041-01-02T03:04:05Z"
	always := settings{
		bucket: {`global_alias = "photos"`},
		key:    {`name = "app"`},
		token:  {`name = "robot"`, `scope = ["ListBuckets"]`},
		alias:  {bucketID, `alias = "albums"`}, // it sorts before the bucket's own
		grant:  {bucketID, "access_key_id = " + key + ".access_key_id"},
	}

	apply(t, w, "5 added, 0 changed, 0 destroyed", always.with(settings{
		bucket: {`quotas = {max_objects = 10, max_size = 1000}`, `website = {enabled = true, index_document = "index.html", error_document = "oops.html"}`},
		key:    {`expiration = "2040-01-02T05:04:05+02:00"`, `create_bucket = true`},
		token:  {`expiration = "` + soon + `"`},
		grant:  {`read = true`, `write = true`},
	}))
	ids := map[string]string{bucket: w.Value(bucket, "id"), key: w.Value(key, "access_key_id"), token: w.Value(token, "id")}
	bucketInfo, keyInfo, tokenInfo := "/v2/GetBucketInfo?id="+ids[bucket], "/v2/GetKeyInfo?id="+ids[key], "/v2/GetAdminTokenInfo?id="+ids[token]
	api.holds(bucketInfo, `{"globalAliases": ["albums", "photos"], "quotas": {"maxObjects": 10, "maxSize": 1000}, "websiteAccess": true,
		"websiteConfig": {"indexDocument": "index.html", "errorDocument": "oops.html"}, "keys.0.permissions": {"read": true, "write": true, "owner": false}}`)
	api.holds(keyInfo, `{"name": "app", "expiration": "`+soon+`", "permissions.createBucket": true}`)
	api.holds(tokenInfo, `{"name": "robot", "expiration": "`+soon+`", "scope": ["ListBuckets"]}`)

	t.Log("update")
	updated := always.with(settings{
		bucket: {`quotas = {max_objects = 20}`, `website = {enabled = true, index_document = "home.html"}`},
		key:    {`name = "web"`, `expiration = "` + later + `"`, `create_bucket = false`},
		token:  {`name = "droid"`, `scope = ["ListKeys", "ListBuckets"]`, `expiration = "` + later + `"`},
		alias:  {`alias = "pictures"`},
		grant:  {`read = false`, `write = false`, `owner = true`},
	})
	isUpdated := func() {
		t.Helper()
		api.holds(bucketInfo, `{"globalAliases": ["photos", "pictures"], "quotas": {"maxObjects": 20, "maxSize": null},
			"websiteConfig": {"indexDocument": "home.html", "errorDocument": null}, "keys.0.permissions": {"read": false, "write": false, "owner": true}}`)
		api.holds(keyInfo, `{"name": "web", "expiration": "`+later+`", "permissions.createBucket": false}`)
		api.holds(tokenInfo, `{"name": "droid", "expiration": "`+later+`", "scope": ["ListKeys", "ListBuckets"]}`)
	}
	apply(t, w, "1 added, 4 changed, 1 destroyed", updated)
	isUpdated()
	// The secrets came with the creates only, and must outlast refreshes and updates.
	w.Expect(key, "secret_access_key", api.get(keyInfo+"&showSecretKey=true", "secretAccessKey"))
	realServer{t, api.url, "Bearer " + w.Value(token, "secret_token")}.call(http.StatusOK, "GET /v2/ListKeys", "")

	t.Log("drift")
	permissions := fmt.Sprintf(`{"bucketId": %q, "accessKeyId": %q, "permissions": {"read": true, "write": true, "owner": true}}`, ids[bucket], ids[key])
	api.call(http.StatusOK, "POST /v2/UpdateBucket?id="+ids[bucket], `{"quotas": {"maxObjects": 1}, "websiteAccess": {"enabled": false}}`)
	api.call(http.StatusOK, "POST /v2/UpdateKey?id="+ids[key], `{"neverExpires": true, "allow": {"createBucket": true}}`)
	api.call(http.StatusOK, "POST /v2/UpdateAdminToken?id="+ids[token], `{"scope": ["*"]}`)
	api.call(http.StatusOK, "POST /v2/RemoveBucketAlias", fmt.Sprintf(`{"bucketId": %q, "globalAlias": "pictures"}`, ids[bucket]))
	api.call(http.StatusOK, "POST /v2/AllowBucketKey", permissions)
	apply(t, w, "1 added, 4 changed, 0 destroyed", updated)
	isUpdated()
	api.call(http.StatusOK, "POST /v2/DenyBucketKey", permissions)
	apply(t, w, "1 added, 0 changed, 0 destroyed", updated)
	isUpdated()

	t.Log("clearing")
	cleared := always.with(settings{grant: {`read = true`}})
	isCleared := func() {
		t.Helper()
		api.holds(bucketInfo, `{"globalAliases": ["albums", "photos"], "quotas": {"maxObjects": null, "maxSize": null}, "websiteAccess": false,
			"keys.0.permissions": {"read": true, "write": false, "owner": false}}`)
		api.holds(keyInfo, `{"name": "app", "expiration": null}`)
		api.holds(tokenInfo, `{"name": "robot", "expiration": null}`)
	}
	apply(t, w, "1 added, 4 changed, 1 destroyed", cleared)
	isCleared()

	t.Log("import")
	ids[alias], ids[grant] = ids[bucket]+"/albums", ids[bucket]+"/"+ids[key]
	for address, id := range ids {
		w.Reimport(address, id)
	}
	// The import cannot tell which of the bucket's two aliases is global_alias, so the apply adopts it.
	acctest.Contains(t, w.Converge(), "0 added, 1 changed, 0 destroyed", `+ global_alias = "photos"`)
	isCleared()

	t.Log("destroy")
	w.Run("destroy", "-auto-approve", "-target="+alias, "-target="+grant)
	api.holds(bucketInfo, `{"globalAliases": ["photos"], "keys": []}`)
	w.Destroy()
	for _, info := range []string{bucketInfo, keyInfo, tokenInfo} {
		api.call(http.StatusNotFound, "GET "+info, "")
	}
}
