package nubes_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
	"github.com/tfsmith/tfsmith/provider/nubes"
	"github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

func TestMain(m *testing.M) { acctest.Main(m) }

const (
	app     = "nubes_nodejs.test"
	storage = "nubes_s3.test"
	bucket  = "nubes_s3bucket.test"
	adopt   = "adopt_existing_on_create = true"
)

type cloud struct {
	*emulator.Server
	*acctest.Workspace
	faults *fault.Injector
	flat   bool
}

func newCloud(t *testing.T, options emulator.Options) cloud {
	t.Parallel()
	api, err := emulator.New(options)
	if err != nil {
		t.Fatal(err)
	}
	faults := fault.New(api)
	server := httptest.NewServer(faults)
	t.Cleanup(server.Close)
	header := fmt.Sprintf("provider \"nubes\" {\napi_endpoint = %q\napi_token = %q\n}\n", server.URL, emulator.Token)
	return cloud{api, acctest.InProcess(t, "nubes", nubes.New().Factory("test"), header), faults, options.Flat}
}

func eachForm(t *testing.T, test func(*testing.T, cloud)) {
	t.Parallel()
	for name, options := range map[string]emulator.Options{
		"grouped": {Delay: 20 * time.Millisecond},
		"flat":    {Flat: true, UpperCaseIDs: true, NumbersAsStrings: true, PageSize: 1},
	} {
		t.Run(name, func(t *testing.T) { test(t, newCloud(t, options)) })
	}
}

func appConfig(changes ...string) string {
	return acctest.Resource(app, []string{`resource_name = "web"`, fmt.Sprintf("resource_realm = %q", emulator.AppRealm), `health_path = ""`,
		`json_env = jsonencode({ MODE = "hidden-value" })`}, changes)
}

func storageConfig(changes ...string) string {
	return acctest.Resource(storage, []string{`resource_name = "files"`, fmt.Sprintf("resource_realm = %q", emulator.StorageRealm), `display_name = "team_files"`}, changes)
}

func bucketConfig(changes ...string) string {
	return acctest.Resource(bucket, []string{`resource_name = "logs"`, `s3_user_uid = ` + storage + `.id`, `bucket_name = "logs"`}, changes)
}

// param prints a parameter of the first instance, from either form of the catalogue.
func (c cloud) param(flat, grouped string) string {
	params := c.Instances()[0].Params
	if group, member, _ := strings.Cut(grouped, "."); !c.flat {
		return fmt.Sprint(params[group].(map[string]any)[member])
	}
	return fmt.Sprint(params[flat])
}

func TestApplicationLifecycle(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		acctest.Lacks(t, c.Configure(appConfig(`resource_memory = 2048`, `git_revision = "a"`, `json_env = jsonencode({ PORT = 8080 })`)).Converge(), "Warning")
		c.Expect(app, "state_out.connectionUrl", "https://app.example.test")
		acctest.Equal(t, "the operations", c.Ran(), []string{"create"})

		changes := []string{`resource_memory = 2048`, `git_revision = "a"`}
		for _, change := range []struct{ line, flat, grouped, want string }{
			{`resource_cpu = 700`, "resourceCPU", "clusterConfiguration.cpu", "700"},
			{`resource_instances = 3`, "resourceInstances", "clusterConfiguration.replicas", "3"},
			{`app_version = "20"`, "appVersion", "appConfiguration.version", "20"},
			{`health_path = "/up"`, "healthPath", "appConfiguration.healthPath", "/up"},
			{`git_path = "https://git.example.test/b.git"`, "gitPath", "appConfiguration.gitPath", "https://git.example.test/b.git"},
			{`json_env = "{ }"`, "resourceMemory", "clusterConfiguration.memory", "2048"},
		} {
			changes = append(changes, change.line)
			c.Configure(appConfig(changes...)).Apply()
			acctest.Equal(t, change.flat, c.param(change.flat, change.grouped), change.want)
		}
		c.ExpectEmptyPlan()
		acctest.Equal(t, "the environment", c.Instances()[0].Params["jsonEnv"], map[string]any{})

		c.Forget()
		c.Configure(appConfig(append(changes[2:], `resource_memory = 512`, `git_revision = "b"`)...)).Converge()
		acctest.Equal(t, "the operations", c.Ran(), []string{"modify", "redeploy"})

		c.Reimport(app, c.Value(app, "id"))
		c.Expect(app, "suspend_on_destroy", true)
		c.Configure(appConfig(append(changes[2:], `resource_memory = 512`)...)).ExpectEmptyPlan()

		c.Configure(appConfig(`domain = "other"`, `resource_name = "api"`)).Fails("plan", "domain, resource_name cannot be changed", "collide")
	})
}

func TestStorageAndBucket(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		acctest.Lacks(t, c.Configure(storageConfig(erase, `max_buckets_per_user = 5`), bucketConfig()).Converge(), "Warning")
		acctest.Equal(t, "the operations", c.Ran(), []string{"create", "modify", "create"})
		acctest.Contains(t, c.Value(storage, "vault_secrets.users"), "emulated-s3-secret")

		id := c.Value(storage, "id")
		c.Change(id, func(i *emulator.Instance) { i.Params["maxSizeGbPerUser"] = 77 })
		c.Configure(storageConfig(erase, `max_objects_per_bucket = 9`), bucketConfig()).Converge()
		params := c.Instances()[0].Params
		acctest.Equal(t, "the quotas", []any{params["maxSizeGbPerUser"], params["maxObjectsPerBucket"], params["maxBucketsPerUser"]}, []int{77, 9, 25})

		c.Forget()
		for _, reference := range []string{`"FILES"`, fmt.Sprintf("%q", strings.ToUpper(id)), storage + ".resource_name"} {
			c.Configure(storageConfig(erase, `max_objects_per_bucket = 9`), bucketConfig("s3_user_uid = "+reference)).Converge()
		}
		c.Expect(bucket, "s3_user_uid", "files")
		c.Reimport(bucket, c.Value(bucket, "id"))
		c.Reimport(storage, id)
		c.Converge()
		acctest.Equal(t, "the writes", c.Writes(), 0)

		c.faults.Always("/vault/", fault.Status(http.StatusInternalServerError))
		c.Fails("plan", `secret "users"`)
		c.faults.Clear()
		c.Destroy()
		acctest.Equal(t, "the operations", c.Ran(), []string{"delete", "delete"})
	})
}

func TestReferencesThatCannotBeResolved(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	twin := emulator.Instance{ServiceID: 12, Name: "twin", Status: emulator.Running}
	first, second := c.Plant(twin), c.Plant(twin)
	gone := c.Plant(emulator.Instance{ServiceID: 12, Name: "gone", Status: emulator.Deleted})
	c.Configure(bucketConfig(`s3_user_uid = "twin"`)).Fails("apply", "several", first, second)
	c.Configure(bucketConfig(`s3_user_uid = "gone"`)).Fails("apply", "no nubes_s3 has that name", "twin ("+first+")")
	c.Configure(bucketConfig(fmt.Sprintf("s3_user_uid = %q", gone))).Fails("apply", "s3_user_uid names an instance that is deleted")
	acctest.Equal(t, "the writes", c.Writes(), 0)
}

func TestValuesAreCheckedBeforeTheFirstWrite(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		for _, lines := range [][]string{
			{`resource_cpu = 99`, `resource_memory = 127`, `resource_instances = 0`, `app_version = "19"`, `domain = "-web"`, `json_env = "{"`},
			{`resource_cpu = 4001`, `resource_memory = 8193`, `resource_instances = 8`, `domain = "a.` + strings.Repeat("b", 64) + `"`, `operation_timeout = "soon"`},
		} {
			output := c.Configure(appConfig(lines...)).Fails("validate")
			for _, line := range lines {
				acctest.Contains(t, output, strings.Fields(line)[0]+" must")
			}
		}
		c.Configure(appConfig(`resource_realm = "mars"`, `json_env = "[]"`)).Fails("plan", "realms that the API lists: "+emulator.AppRealm, "JSON object")
		c.Configure(appConfig(`resource_instances = 2`))
		if c.flat {
			c.Converge()
			return
		}
		c.Fails("apply", "resource_instances must be one of 1, 3, 5, 7")
		acctest.Equal(t, "the writes", c.Writes(), 0)
	})
}

func TestAdoptTable(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		c.Configure(appConfig(`keep_on_destroy = true`)).Apply()
		id := c.Value(app, "id")
		c.Destroy()
		become := func(status string, held bool) {
			c.Change(id, func(i *emulator.Instance) { i.Status, i.Held = status, held })
			c.Forget()
		}
		for _, row := range []struct {
			status string
			held   bool
			config []string
			want   string
		}{
			{emulator.Running, true, []string{adopt}, "Retry later"},
			{emulator.NotCreated, false, []string{adopt}, "removed only in the web console"},
			{emulator.NotCreated, false, nil, "removed only in the web console"},
			{emulator.Running, false, nil, "already exists"},
			{emulator.Suspended, false, nil, "already exists"},
			{emulator.Running, false, []string{adopt, `domain = "other"`}, "differs in domain"},
			{emulator.Suspended, false, []string{adopt, `resource_cpu = 900`}, "stays suspended, because it differs in resource_cpu"},
			{"Not running (stuck)", false, []string{adopt}, "Not running (stuck)"},
			{"migration error", false, []string{adopt}, "migration error"},
		} {
			become(row.status, row.held)
			c.Configure(appConfig(row.config...)).Fails("apply", id, row.want)
			acctest.Equal(t, "the writes and the objects in state", c.Writes()+len(c.State()), 0)
		}

		become(emulator.Running, false)
		c.Configure(appConfig(adopt, `resource_name = "WEB"`, `resource_cpu = 900`, `git_revision = "a"`)).Converge()
		c.Expect(app, "id", id)
		acctest.Equal(t, "the operations", c.Ran(), []string{"modify"})
		c.Destroy()
		c.Converge()
		c.Expect(app, "id", id)
		acctest.Equal(t, "the operations", c.Ran(), []string{"modify", "suspend", "resume"})

		c.Run("state", "rm", app)
		twin := c.Plant(emulator.Instance{ServiceID: 95, Name: "web", Status: emulator.Running})
		c.Fails("apply", "several objects", id, twin)
		c.Change(twin, func(i *emulator.Instance) { i.Status = emulator.Deleted })
		become(emulator.Deleted, false)
		c.Converge()
		acctest.Equal(t, "the operations", c.Ran(), []string{"create"})
	})
}

func TestDestroyTable(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		for i, row := range []struct {
			flags []string
			want  string
		}{
			{[]string{`keep_on_destroy = true`, `delete_on_destroy = true`}, emulator.Running},
			{[]string{`delete_on_destroy = true`}, emulator.Deleted},
			{nil, emulator.Suspended},
			{[]string{`suspend_on_destroy = false`}, emulator.Running},
		} {
			c.Configure(appConfig(append(row.flags, fmt.Sprintf(`resource_name = "app%d"`, i))...)).Apply()
			warned := strings.Contains(c.Destroy(), "The object still exists")
			acctest.Equal(t, "the status", c.Instances()[i].Status, row.want)
			acctest.Equal(t, "whether it warns", warned, row.want != emulator.Deleted)
		}
	})
}

func TestFailedCreateIsKeptOutOfState(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		c.FailNext("clone failed with MODE=&#39;hidden-value&#39;", false)
		output := c.Configure(appConfig()).Fails("apply", "clone failed with MODE='***'", "not created", "web console")
		acctest.Lacks(t, output[strings.Index(output, "Error:"):], "hidden-value")
		acctest.Equal(t, "the objects in state", len(c.State()), 0)
	})
}

func TestFaults(t *testing.T) {
	eachForm(t, func(t *testing.T, c cloud) {
		broken := fault.Status(http.StatusInternalServerError)
		c.faults.Once("POST /instances$", fault.AfterActing(fault.Reset))
		c.faults.Once("POST /instanceOperationCfsParams", fault.Reset)
		c.faults.Once("POST .*/run", fault.AfterActing(broken))
		c.faults.Once("GET /instances/", fault.Status(http.StatusUnauthorized))
		c.faults.Once("GET /instanceOperations/.*dtFinish", fault.Status(http.StatusServiceUnavailable))
		c.faults.Always("fields=cfsParams|resourceRealms", broken)
		acctest.Contains(t, c.Configure(appConfig(erase)).Converge(), "The realm could not be checked")
		acctest.Equal(t, "the operations", c.Ran(), []string{"create"})
		c.faults.Clear()

		c.faults.Once("POST .*/run", broken)
		c.Configure(appConfig(erase, `resource_cpu = 900`)).Fails("apply", "modify failed", "500")
		c.FailNext("no capacity", false)
		c.Fails("apply", "no capacity")
		c.Expect(app, "resource_cpu", 500)

		id := c.Value(app, "id")
		c.Change(id, func(i *emulator.Instance) { i.Held = true })
		c.Configure(appConfig(erase, `resource_cpu = 900`, `operation_timeout = "1s"`)).Fails("apply", "timed out after 1s")
		c.Change(id, func(i *emulator.Instance) { i.Held = false })
		c.FailNext("the follow-up failed", true)
		c.Destroy()
	})
}

func TestNameOfADeletedInstanceMayStayTaken(t *testing.T) {
	c := newCloud(t, emulator.Options{NamesStayTaken: true})
	c.Plant(emulator.Instance{ServiceID: 95, Name: "web", Status: emulator.Deleted})
	c.Configure(appConfig()).Fails("apply", "not unique")
}

func TestSecretsStayOutOfTheLog(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.UseBinary(acctest.Build(t, "terraform-provider-nubes"))
	c.Env = append(c.Env, "TF_LOG=TRACE", "NUBES_LOG_VALUES=1")
	log := c.Configure(storageConfig()).Apply()
	acctest.Contains(t, log, "/vault/users")
	acctest.Lacks(t, log, "emulated-s3-secret", emulator.Token)
}
