package cloudru_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const adopt = `adopt_existing_on_create = true`

func TestSuspendThenAdoptKeepsTheID(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		c.Configure(sparkConfig(`suspend_on_destroy = true`)).Apply()
		id := c.Value(spark, "id")
		acctest.Contains(t, c.Destroy(), "The object still exists", "suspended")
		acctest.Equal(t, "the status", c.Lookup(id).Status(), "SPARK_STATUS_STOPPED")

		c.Configure(sparkConfig(adopt, `description = "back"`)).Converge()
		c.Expect(spark, "id", id)
		c.Expect(spark, "status", "SPARK_STATUS_RUNNING")
		acctest.Equal(t, "the description", c.Lookup(id).Text("description"), "back")
	})
}

func TestKeepWinsAndWarnsOfACollision(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	flags := []string{`keep_on_destroy = true`, `suspend_on_destroy = true`}
	c.Configure(sparkConfig(flags...)).Apply()
	c.Configure(sparkConfig(append(flags, `log_group_id = "other"`)...)).ExpectPlan("will meet the object that it leaves behind", "keep_on_destroy")
	c.ResetRequests()
	acctest.Contains(t, c.Destroy(), "The object still exists", "keep_on_destroy")
	acctest.Equal(t, "the number of writes", c.Writes(), 0)
}

func TestAdoptionSavesNothingUnlessItSucceeds(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig(`suspend_on_destroy = true`)).Apply()
	id := c.Value(spark, "id")
	c.Destroy()

	c.Configure(sparkConfig(adopt, `log_group_id = "other"`, `user = { username = "x", password_secret_id = "secret-id" }`))
	c.Fails("apply", id, "log_group_id", "user.username")
	acctest.Equal(t, "the status", c.Lookup(id).Status(), "SPARK_STATUS_STOPPED")

	c.FailNextOperation("cannot resume")
	c.Configure(sparkConfig(adopt)).Fails("apply", "cannot resume")

	twin := c.PlantInstance(emulator.Object{"name": "analytics"})
	c.Fails("apply", "several objects", id, twin)
	acctest.Equal(t, "the objects in state", len(c.State()), 0)
}

func TestAdoptedObjectSurvivesItsOldEntry(t *testing.T) {
	t.Parallel()
	const first = "lifecycle { create_before_destroy = true }"
	for name, replace := range map[string]func(cloud) string{
		"-replace": func(c cloud) string {
			c.Converge("-replace=" + spark)
			return spark
		},
		"taint": func(c cloud) string {
			c.Run("taint", spark)
			c.Converge()
			return spark
		},
		"rename without moved": func(c cloud) string {
			c.Configure(sparkAt(spark+"_renamed", adopt, first)).Converge()
			return spark + "_renamed"
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCloud(t, emulator.Options{Delay: 100 * time.Millisecond})
			c.Configure(sparkConfig(adopt, first)).Apply()
			id := c.Value(spark, "id")
			c.Expect(replace(c), "id", id)
			acctest.Equal(t, "the instances", len(c.Instances()), 1)
			acctest.Equal(t, "the status", c.Instances()[0].Status(), "SPARK_STATUS_RUNNING")
		})
	}
}

func TestImportByIdentityAndQuery(t *testing.T) {
	acctest.NeedTerraform(t, "1.14")
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig(), connectConfig()).Apply()
	id, child := c.Value(spark, "id"), c.Value(connect, "id")
	c.Run("state", "rm", spark, connect)
	c.Configure(sparkConfig(), connectConfig(), fmt.Sprintf("import {\nto = %s\nidentity = { id = %q }\n}", spark, id),
		fmt.Sprintf("import {\nto = %s\nidentity = { spark_id = %q, id = %q }\n}", connect, id, child))
	acctest.Contains(t, c.Converge(), "2 imported, 0 added, 0 changed")

	must(t, c.PlantJobs(id, 2))
	c.WriteFile("all.tfquery.hcl", fmt.Sprintf(`
list "cloudru_evolution_spark_spark" "all" {
  provider = cloudru
  config {
    project_id = %q
    cluster_id = %q
  }
}
list "cloudru_evolution_spark_spark_job" "all" {
  provider = cloudru
  config { spark_id = %q }
}`, emulator.ProjectID, emulator.ClusterID, id))
	acctest.Contains(t, c.Run("query", "-generate-config-out=found.tf"), "id="+id, "analytics", "job-0001")
	acctest.Contains(t, c.ReadFile("found.tf"), `name = "job-0001"`)
}

func TestActions(t *testing.T) {
	acctest.NeedTerraform(t, "1.14")
	c := newCloud(t, emulator.Options{Delay: 100 * time.Millisecond})
	c.HoldJobs()
	action := func(name, config string) string {
		return fmt.Sprintf("action \"cloudru_evolution_spark_spark_%s\" \"it\" {\nconfig {\n%s\n}\n}", name, config)
	}
	c.Configure(sparkConfig(), jobConfig(), action("stop", "id = "+spark+".id"), action("resume", "id = "+spark+".id"),
		action("job_cancel", "spark_id = "+spark+".id\nid = "+job+".id")).Apply()
	for _, step := range []struct{ action, address, want string }{
		{"job_cancel", job, "JOB_STATUS_CANCELLED"}, {"stop", spark, "SPARK_STATUS_STOPPED"},
		{"stop", spark, "SPARK_STATUS_STOPPED"}, {"resume", spark, "SPARK_STATUS_RUNNING"},
	} {
		c.Apply("-invoke=action.cloudru_evolution_spark_spark_" + step.action + ".it")
		acctest.Equal(t, "the status after "+step.action, c.Lookup(c.Value(step.address, "id")).Status(), step.want)
	}
}
