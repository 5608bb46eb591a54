package cloudru_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru"
	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func TestMain(m *testing.M) { acctest.Main(m) }

const (
	spark   = "cloudru_evolution_spark_spark.test"
	connect = "cloudru_evolution_spark_spark_connect.test"
	job     = "cloudru_evolution_spark_spark_job.test"
	cluster = "cloudru_evolution_cluster_cluster.test"
	disk    = "cloudru_evolution_compute_disk.test"
)

// cloud is an emulator with a workspace that talks to it.
type cloud struct {
	*emulator.Server
	*acctest.Workspace
	faults *fault.Injector
}

var computePath = regexp.MustCompile(`^/api/v1/(disks|disk-types|images|availability-zones)\b`)

func newCloud(t *testing.T, options emulator.Options) cloud {
	t.Helper()
	t.Parallel()
	api, err := emulator.New(options)
	if err != nil {
		t.Fatal(err)
	}
	faults := fault.New(api)
	// Each host serves only its own API, so that a call to the wrong endpoint fails.
	listen := func(compute bool) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if computePath.MatchString(r.URL.Path) != compute {
				http.Error(w, "wrong host", http.StatusMisdirectedRequest)
				return
			}
			faults.ServeHTTP(w, r)
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	header := fmt.Sprintf(`provider "cloudru" {
  auth_key_id = %q
  auth_secret = %q
  region      = "ru-central-1"
  endpoints   = { iam_endpoint = %q, spark_endpoint = %[3]q, compute_endpoint = %q, vpc_endpoint = "ignored.invalid:443" }
}
`, emulator.KeyID, emulator.Secret, listen(false), listen(true))
	return cloud{api, acctest.InProcess(t, "cloudru", cloudru.New().Factory("test"), header), faults}
}

func sparkAt(address string, changes ...string) string {
	return acctest.Resource(address, []string{
		`name = "analytics"`,
		fmt.Sprintf(`project_id = %q`, emulator.ProjectID),
		fmt.Sprintf(`cluster_id = %q`, emulator.ClusterID),
		`log_group_id = "logs"`,
		`enabled_external_host = false`,
		`compute_configuration = { flavor_id = "small", min_nodes = 1, max_nodes = 2 }`,
		`network_configuration = { subnet_id = "subnet", zone_id = "zone" }`,
		`user = { username = "admin", password_secret_id = "secret-id" }`,
	}, changes)
}

func sparkConfig(changes ...string) string { return sparkAt(spark, changes...) }

func connectConfig(changes ...string) string {
	return acctest.Resource(connect, []string{
		`spark_id = ` + spark + `.id`,
		fmt.Sprintf(`base_image = { id = %q }`, emulator.BaseImageID),
		`server = { cores = 1, memory = "1G" }`,
		`executor = { count = 1, cores = 1, memory = "1G" }`,
	}, changes)
}

func jobConfig(changes ...string) string {
	return acctest.Resource(job, []string{
		`spark_id = ` + spark + `.id`,
		`name = "report"`,
		`job_type = "JOB_TYPE_PYTHON"`,
		fmt.Sprintf(`base_image_request = { base_image_id = %q }`, emulator.BaseImageID),
		`python = { main_app_file = "s3a://jobs/a.py", args = ["b", "a"], files = [], env = { Mixed_Case = "x" } }`,
		`driver = { cores = 1, memory = "1G", gpus = 0 }`,
		`executor = { count = 1, cores = 1, memory = "1G" }`,
	}, changes)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectNoWrite applies a change that must stay within Terraform.
func (c cloud) expectNoWrite(t *testing.T) {
	t.Helper()
	c.ResetRequests()
	acctest.Contains(t, c.Converge(), "0 added", "0 destroyed")
	acctest.Equal(t, "the number of writes", c.Writes(), 0)
}

// Configure is the workspace's; the emulator has one too.
func (c cloud) Configure(config ...string) *acctest.Workspace {
	return c.Workspace.Configure(config...)
}
