package nubes_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

const (
	database = "nubes_postgres.test"
	gitea    = "nubes_gitea.test"
)

func databaseConfig(changes ...string) string {
	return acctest.Resource(database, []string{`resource_name = "db"`, `startup_configuration = {}`, `cluster_configuration = {}`,
		`access_configuration = { master_ip_space = "no-needed", slave_ip_space = "no-needed", master_access_list = jsonencode(["10.0.0.0/8"]) }`,
		`postgres_configuration = {}`, `backup_configuration = { s3_uid = "files" }`, `autoscale_configuration = {}`}, changes)
}

func giteaConfig(changes ...string) string {
	return acctest.Resource(gitea, []string{`resource_name = "git"`, `psql_uid = ` + database + `.resource_name`}, changes)
}

func (c cloud) plantStorage(name string) string {
	return c.Plant(emulator.Instance{ServiceID: 12, Name: name, Status: emulator.Running})
}

func TestPostgresWithGitea(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, _ bool) {
		files := c.plantStorage("files")
		acctest.Lacks(t, c.Configure(databaseConfig(adopt), giteaConfig(adopt, `ini_server_params = jsonencode({ LANDING_PAGE = "login" })`)).Converge(), "Warning")
		id := c.named("db").UID
		acctest.Equal(t, "the operations", c.Ran(), []string{"create", "create"})
		acctest.Equal(t, "Gitea", c.holds("git", "psqlUid", "iniServerParams"), fmt.Sprintf(`%q,{"LANDING_PAGE":"login"}`, id))
		acctest.Equal(t, "the cluster", c.holds("db", "backupConfiguration.s3Uid", "accessConfiguration.masterAccessList", "mtlsConfiguration.type"),
			fmt.Sprintf(`%q,["10.0.0.0/8"],"off"`, files))
		c.Expect(gitea, "psql_uid", "db")
		c.Expect(database, "backup_configuration.s3_uid", "files")
		c.Expect(database, "vault_secrets.users", `{"app":{"password":"emulated-pg-secret"}}`)
		acctest.Contains(t, c.Value(database, "state_out"), "master.db.example.test")

		c.Destroy()
		c.Forget()
		c.Apply()
		acctest.Equal(t, "the operations", c.Ran(), []string{"resume", "resume"})

		c.Forget()
		c.Reimport(database, id)
		c.Configure(databaseConfig(fmt.Sprintf(`backup_configuration = { s3_uid = %q }`, files)), giteaConfig(adopt, `ini_server_params = jsonencode({ LANDING_PAGE = "login" })`)).ExpectEmptyPlan()
		c.Configure(databaseConfig(erase), giteaConfig(erase)).Converge()
		acctest.Equal(t, "Gitea's settings", c.holds("git", "iniServerParams"), "{}")
		c.Destroy()
		acctest.Equal(t, "the operations", c.Ran(), []string{"modify", "delete", "delete"})
		acctest.Equal(t, "whether the backups exist", c.named("db").Backups, true)

		c.Configure(databaseConfig(erase, `delete_s3_bucket = true`)).Apply()
		c.Destroy()
		acctest.Equal(t, "the status, and whether the backups exist", fmt.Sprint(c.named("db").Status, " ", c.named("db").Backups), "deleted false")
	})
}

func TestPostgresChanges(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, keepsVersionAndStorage bool) {
		files, other := c.plantStorage("files"), c.plantStorage("other")
		apply := func(changes ...string) string { return c.Configure(databaseConfig(changes...)).Apply() }
		apply()
		c.Change(c.named("db").UID, func(i *emulator.Instance) { i.Params["clusterConfiguration"].(map[string]any)["disk"] = 11 }) // autoscaling

		manual := `mtls_configuration = { type = "manual", cert_ca = "Q0E=", cert_server = "bWFkZS11cA==", refresh_cert = true }`
		output := apply(`postgres_conf = { max_connections = 200 }`, manual)
		output += apply(`cluster_configuration = { cpu = 900 }`, `postgres_conf = { max_connections = 200 }`, manual)
		c.ExpectEmptyPlan()
		acctest.Lacks(t, output+c.Value(database, "state_params"), "Warning", "bWFkZS11cA==")
		acctest.Equal(t, "the cluster", c.holds("db", "clusterConfiguration", "postgresConf.max_connections", "mtlsConfiguration.certServer", "postgresConfiguration.sslRequired"),
			`{"cpu":900,"disk":11,"memory":512,"replicas":1},200,"bWFkZS11cA==",true`)

		acctest.Lacks(t, apply(`cluster_configuration = { cpu = 900 }`), "did not clear")
		acctest.Equal(t, "the removed groups", c.holds("db", "postgresConf.max_connections", "mtlsConfiguration.type"), `100,"off"`)
		acctest.Equal(t, "the renewals", c.named("db").Renewals, 1)

		output = apply(`postgres_configuration = { version = "18" }`, `backup_configuration = { s3_uid = "other" }`)
		held := c.holds("db", "postgresConfiguration.version", "backupConfiguration.s3Uid")
		if keepsVersionAndStorage {
			acctest.Equal(t, "the version and the storage", held, fmt.Sprintf(`"17",%q`, files))
			acctest.Contains(t, output, "did not take")
			c.ExpectPlan(`"17" -> "18"`, `-> "other"`)
			return
		}
		acctest.Equal(t, "the version and the storage", held, fmt.Sprintf(`"18",%q`, other))
		c.ExpectEmptyPlan()
	})
}

func TestValuesThatOnlyACreateTakes(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.plantStorage("files")
	c.plantChain()
	old, small := `postgres_configuration = { version = "15" }`, `resource_cpu = 300`
	large := []string{`resource_name = "large"`, `organization_uid = "acme"`, `mem_allocated = 2048`}
	c.Configure(databaseConfig(old), giteaConfig(small), vdcConfig(large...)).Converge()
	c.Configure(databaseConfig(old), giteaConfig(small, `resource_disk = 2`), vdcConfig(append(large, `cpu_allocated = 1000`)...)).
		Fails("plan", "resource_cpu must be at least 500", "mem_allocated must be at most 1024", "cpu_allocated must be at most 999")
	c.Configure(databaseConfig(`postgres_configuration = { version = "15", ssl_required = false }`, `mtls_configuration = { type = "auto", duration_ca = 24 }`)).
		Fails("plan", "version must be at least 16", "needs postgres_configuration.ssl_required", "must not be above mtls_configuration.duration_ca")
	c.Configure(databaseConfig(`startup_configuration = { resource_realm = "mars" }`)).Fails("plan", "startup_configuration cannot be changed")
}

func TestDeleteThatCannotSpareTheBackupsIsRefused(t *testing.T) {
	renamed := emulator.Service{ID: 90, Forms: map[string]emulator.Form{
		"delete": {ID: 20, Parameters: []emulator.Parameter{{ID: 457, Code: "dropBackups", DataType: "boolean", Default: "true"}}}}}
	c := newCloud(t, emulator.Options{Services: []emulator.Service{renamed}})
	c.plantStorage("files")
	c.Configure(databaseConfig()).Run("import", database, c.Plant(emulator.Instance{ServiceID: 90, Name: "db", Status: emulator.Running}))
	c.WriteFile("terraform.tfstate", regexp.MustCompile(`("delete_on_destroy": ?)false`).ReplaceAllString(c.ReadFile("terraform.tfstate"), "${1}true"))
	c.Configure().Fails("apply", "delete_s3_bucket has no parameter")
	acctest.Equal(t, "the status", c.named("db").Status, emulator.Running)
}
