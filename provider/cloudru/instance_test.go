package cloudru_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/tfsmith/tfsmith/provider/cloudru"
	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

// readings has each open point of the API's contract one way in the first, and the other way in the second.
var readings = map[string]emulator.Options{
	"likely": {Delay: 100 * time.Millisecond},
	"otherwise": {
		Delay: 100 * time.Millisecond, SnakeCase: true, Int64AsNumber: true, SendZeroValues: true, Normalise: true, LateResourceID: true,
		OldestOperationFirst: true, OperationByID: true, JobOperationAwaitsEnd: true, HonourIdempotencyKey: true, MissingInstanceNotFound: true,
		MissingChildForbidden: true, CancelAfterEnd: true, DeleteWhileBusy: true, RefuseDeleteWithChildren: true, UpdateWhenNotRunning: true,
		PutKeepsOmitted: true, UniqueNames: true, MaxPageSize: 1, ExpiredTokenForbidden: true, NamePattern: regexp.MustCompile(`^[a-z-]+$`),
	},
	"tombstones": {Tombstones: true, ListTombstones: true, FlavorFixed: true, RateLimit: 25},
}

func eachReading(t *testing.T, test func(*testing.T, cloud)) {
	t.Parallel()
	for name, options := range readings {
		t.Run(name, func(t *testing.T) { test(t, newCloud(t, options)) })
	}
}

func TestInstanceLifecycle(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		expect := func(action plancheck.ResourceActionType, more ...plancheck.PlanCheck) resource.ConfigPlanChecks {
			return resource.ConfigPlanChecks{PreApply: append(more, plancheck.ExpectResourceAction(spark, action))}
		}
		known := func(name string) plancheck.PlanCheck {
			return plancheck.ExpectKnownValue(spark, tfjsonpath.New(name), knownvalue.NotNull())
		}
		onServer := func(property, want string) resource.TestCheckFunc {
			return func(*terraform.State) error {
				if got := c.Instances()[0].Text(strings.Split(property, ".")...); got != want {
					return fmt.Errorf("the API has %q at %s, want %q", got, property, want)
				}
				return nil
			}
		}
		updated := []string{`name = "renamed"`, `enabled_external_host = true`, `description = "nightly"`,
			`compute_configuration = { flavor_id = "small", min_nodes = 2, max_nodes = 5 }`, `internal_s3_config = { tenant_id = "t", bucket = "b" }`,
			`external_s3_config = { bucket = "e", endpoint = "https://s3.example.test", region = "r", access_key_secret_id = "a", secret_key_secret_id = "s" }`}
		resource.Test(t, resource.TestCase{
			ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"cloudru": cloudru.New().Factory("test")},
			Steps: []resource.TestStep{
				{Config: c.Header + sparkConfig(), Check: resource.ComposeTestCheckFunc(
					resource.TestCheckResourceAttr(spark, "status", "SPARK_STATUS_RUNNING"),
					resource.TestCheckResourceAttr(spark, "version_id", emulator.VersionID),
					resource.TestCheckResourceAttrPair(spark, "history_server_url", spark, "hs_internal_host"))},
				{Config: c.Header + sparkConfig(updated...), ConfigPlanChecks: expect(plancheck.ResourceActionUpdate), Check: resource.ComposeTestCheckFunc(
					onServer("name", "renamed"), onServer("computeConfiguration.maxNodes", "5"), onServer("externalS3Config.bucket", "e"),
					resource.TestCheckResourceAttrPair(spark, "history_server_url", spark, "hs_external_host"))},
				{ResourceName: spark, ImportState: true, ImportStateVerify: true},
				{Config: c.Header + sparkConfig(append(updated[:2:2], updated[3:]...)...),
					ConfigPlanChecks: expect(plancheck.ResourceActionUpdate, known("hs_internal_host"), known("hs_external_host"), known("s3_eventlog_url")),
					Check:            onServer("description", "")},
				{Config: c.Header + sparkConfig(`log_group_id = "other"`), ConfigPlanChecks: expect(plancheck.ResourceActionDestroyBeforeCreate)},
			},
			CheckDestroy: func(*terraform.State) error {
				if left := c.Instances(); len(left) > 0 {
					return fmt.Errorf("instances are left: %v", left)
				}
				return nil
			},
		})
	})
}

func TestOnlyWhatPutAcceptsUpdatesInPlace(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig()).Apply()
	for _, change := range []string{`project_id = "p"`, `cluster_id = "c"`, `log_group_id = "l"`, `version_id = "v"`,
		`network_configuration = { subnet_id = "other", zone_id = "zone" }`, `user = { username = "other", password_secret_id = "secret-id" }`} {
		c.Configure(sparkConfig(change)).ExpectPlan("must be replaced")
	}
	c.Configure(sparkConfig(fmt.Sprintf(`version_id = %q`, emulator.VersionID))).ExpectEmptyPlan()
}

func TestNormalisedValuesAndDrift(t *testing.T) {
	c := newCloud(t, emulator.Options{Normalise: true})
	c.Configure(sparkConfig(`name = "Analytics"`, `description = " padded "`)).Converge()
	id := c.Value(spark, "id")
	must(t, c.Change(id, emulator.Object{"name": "other", "description": nil}))
	c.ExpectPlan(`"other" -> "Analytics"`, `+ description`)
	c.Converge()
	acctest.Equal(t, "the name", c.Lookup(id).Text("name"), "analytics")
}

func TestAbsenceNeedsProof(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		c.Configure(sparkConfig(), connectConfig(), jobConfig()).Converge()
		for _, revoked := range [][]string{nil, {"SparkService_Get", "SparkJobService_Get", "SparkConnectService_Get"}} {
			c.RevokeRights(revoked...)
			c.Fails("apply -refresh-only", "Cannot read")
			acctest.Equal(t, "the objects in state", len(c.State()), 3)
			c.RestoreRights()
		}
		must(t, c.Remove(c.Value(connect, "id")))
		c.ExpectPlan("1 to add, 0 to change, 0 to destroy")
		must(t, c.Remove(c.Value(spark, "id")))
		c.Apply("-refresh-only")
		acctest.Equal(t, "the objects in state", len(c.State()), 0)
	})
}

func TestProxyPagesAndServerErrorsRemoveNothing(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig()).Apply()
	for _, failure := range []fault.Fault{fault.Page(http.StatusNotFound), fault.Page(http.StatusOK), fault.Status(http.StatusInternalServerError)} {
		c.faults.Always("GET /v1/sparks", failure)
		c.Fails("apply -refresh-only", "GET /v1/sparks/")
		acctest.Equal(t, "the objects in state", len(c.State()), 1)
		c.faults.Clear()
	}
}

func TestFailuresKeepTheInstanceInState(t *testing.T) {
	c := newCloud(t, emulator.Options{Delay: 50 * time.Millisecond})
	c.FailNextOperation("no capacity in the zone")
	c.Configure(sparkConfig()).Fails("apply", "no capacity in the zone")
	c.Expect(spark, "id", c.Instances()[0].ID())
	acctest.Equal(t, "the status", c.State()[spark][0].Status, "tainted")
	c.Converge()
	acctest.Equal(t, "the instances", len(c.Instances()), 1)

	c.FailNextOperation("quota exceeded")
	c.Configure(sparkConfig(`name = "bigger"`)).Fails("apply", "quota exceeded")
	c.Expect(spark, "name", "analytics")

	c.FailNextOperation("still in use")
	c.Fails("destroy", "still in use")
	c.Expect(spark, "id", c.Instances()[0].ID())
}

func TestRefusedDeleteOfAFailedInstanceKeepsIt(t *testing.T) {
	c := newCloud(t, emulator.Options{RefuseDeleteWhenFailed: true})
	c.FailNextOperation("broken")
	c.Configure(sparkConfig()).Fails("apply", "broken")
	c.Fails("destroy", "DELETE /v1/sparks/")
	c.Expect(spark, "id", c.Instances()[0].ID())
}

func TestTimedOutCreateLeavesTheID(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.HoldOperations()
	c.Configure(sparkConfig(`timeouts { create = "4s" }`)).Fails("apply", "timed out after 4s", "timeouts.create", "SPARK_STATUS_")
	c.Expect(spark, "id", c.Instances()[0].ID())
}

func TestTimeoutLevelsAndLogs(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.UseBinary(acctest.Build(t, "terraform-provider-cloudru"))
	base := append(c.Env, "TF_LOG_PROVIDER=DEBUG")
	for _, test := range []struct{ variable, block, want string }{
		{"", "", "Timeout value is: 3600s"},
		{"1m", "", "Timeout value is: 60s"},
		{"1m", `timeouts { create = "2m" }`, "Timeout value is: 120s"},
		{"0s", `timeouts { delete = "2m" }`, "timeout: Deadline wasn't set"},
		{"0s", `timeouts { create = "90s" }`, "Timeout value is: 90s"},
		{"", `timeouts { create = "0s" }`, "Timeout value is: 0s"},
	} {
		c.Env = append(base[:len(base):len(base)], "CLOUDRU_TERRAFORM_TIMEOUT="+test.variable)
		log := c.Configure(sparkConfig(test.block)).Apply("-refresh=false", "-state="+t.TempDir()+"/state")
		acctest.Contains(t, log, test.want, "API request")
		acctest.Equal(t, "the limits logged", strings.Count(log, "Timeout value is"), 1)
		acctest.Lacks(t, log, append(c.Tokens(), emulator.Secret)...)
	}
	c.Env = append(base[:1:1], "CLOUDRU_TERRAFORM_TIMEOUT=soon")
	c.Fails("plan", "CLOUDRU_TERRAFORM_TIMEOUT", `"soon"`)
	c.Configure(sparkConfig(`timeouts { update = "-5m" }`)).Fails("validate", "timeouts.update", "not negative")
}

func TestLogin(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig(`count = 12`, `name = "spark-${count.index}"`))
	c.Run("plan", "-out=plan")
	c.Run("apply", "plan")
	acctest.Equal(t, "the logins", c.Logins(), 1)

	c.Header = strings.Replace(c.Header, emulator.Secret, "a-wrong-secret", 1)
	acctest.Lacks(t, c.Configure(sparkConfig()).Fails("plan", "log in", "401"), "a-wrong-secret")
	acctest.Equal(t, "the logins", c.Logins(), 2)
}

func TestTokenIsRenewedBeforeItExpires(t *testing.T) {
	c := newCloud(t, emulator.Options{TokenLifetime: 8 * time.Second, Delay: 9 * time.Second})
	c.Configure(sparkConfig()).Apply()
	for _, request := range c.Requests() {
		acctest.Equal(t, "the status of "+request.Path, request.Status, http.StatusOK)
	}
	if c.Logins() < 2 {
		t.Fatal("the token was never renewed")
	}
}

func TestPlanTimeChecks(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig(`compute_configuration = { flavor_id = "f", min_nodes = 3, max_nodes = 2 }`),
		connectConfig(`spark_id = "s"`, `custom_image = { custom_image_uri = "u" }`), jobConfig(`spark_id = "s"`, `job_type = "JOB_TYPE_JAVA"`))
	c.Fails("validate", "min_nodes must not be above", "exactly one of base_image, custom_image", "java must be set when job_type is JOB_TYPE_JAVA")
	c.Configure(sparkConfig(`enabled_external_host = "maybe"`)).Fails("validate", "a bool is required")
	c.Configure(sparkConfig(), jobConfig(`r = { main_app_file = "a.r" }`)).Fails("validate", "exactly one of java, python, scala, r")
}
