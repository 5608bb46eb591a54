package cloudru_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestConnectAndJobLifecycle(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		c.HoldJobs()
		c.Configure(sparkConfig(), connectConfig(), jobConfig()).Converge()
		c.Expect(connect, "status", "SPARK_CONNECT_STATUS_READY")
		acctest.Equal(t, "the job's variables", c.Jobs()[0].Text("python", "env", "Mixed_Case"), "x")

		first := c.Value(job, "id")
		c.Configure(sparkConfig(), connectConfig(`server = { cores = 2, memory = "1g" }`), jobConfig(`name = "again"`))
		acctest.Contains(t, c.Converge(), "2 added, 0 changed, 2 destroyed")
		acctest.Equal(t, "the first job's status", c.Lookup(first).Status(), "JOB_STATUS_CANCELLED")
		c.Destroy()
		acctest.Equal(t, "the instances", len(c.Instances()), 0)
	})
}

func TestChildrenImportAndRememberTheirParent(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	python := `python = { main_app_file = "s3a://jobs/a.py", args = ["b", "a"] }`
	c.Configure(sparkConfig(), connectConfig(), jobConfig(python, `driver = { cores = 1, memory = "1g" }`)).Apply()
	id := c.Value(spark, "id")
	c.Reimport(connect, id+"/"+c.Value(connect, "id"))
	c.Reimport(job, id+"/"+c.Value(job, "id"))
	c.Reimport(spark, id)
	c.ExpectEmptyPlan()
	acctest.Contains(t, string(c.State()[job][0].Private), "tfsmith")

	c.Run("state", "rm", connect)
	c.Fails("import "+connect+" "+id, "SPARK_ID/ID")
	must(t, c.Remove(id))
	c.Apply("-refresh-only")
	acctest.Equal(t, "the objects in state", len(c.State()), 0)
}

func TestChangesThatStayInTerraform(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkConfig(), connectConfig(), jobConfig()).Apply()
	c.Configure(
		sparkConfig(`timeouts { update = "5m" }`, `adopt_existing_on_create = true`, `suspend_on_destroy = true`, `keep_on_destroy = true`),
		connectConfig(`timeouts { delete = "5m" }`),
		jobConfig(`timeouts { create = "5m" }`, `wait_for_completion = true`, `type = "JOB_TYPE_R"`, `spark_job_id = "old"`,
			`spark_application_id = "app"`, `base_image = {}`))
	c.expectNoWrite(t)
	c.Configure(sparkConfig(), connectConfig(), jobConfig())
	c.expectNoWrite(t)
}

func TestEndedJobIsNeverResubmitted(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		c.Configure(sparkConfig(), jobConfig(`wait_for_completion = true`)).Converge()
		c.Expect(job, "status", "JOB_STATUS_COMPLETED")
		acctest.Equal(t, "the jobs purged", c.PurgeFinishedJobs(), 1)
		c.ExpectEmptyPlan()
		c.ResetRequests()
		c.Configure(sparkConfig()).Converge()
		acctest.Equal(t, "the number of writes", c.Writes(), 0)
	})
}

func TestFailedJob(t *testing.T) {
	c := newCloud(t, emulator.Options{JobDuration: 200 * time.Millisecond})
	c.FailNextJob("out of memory")
	c.Configure(sparkConfig(), jobConfig(`wait_for_completion = true`)).Fails("apply", "JOB_STATUS_FAILED")
	c.Expect(job, "id", c.Jobs()[0].ID())
	c.FailNextJob("out of memory")
	c.Configure(sparkConfig(), jobConfig()).Converge()
	acctest.Equal(t, "the cancellations", len(c.Requests("SparkJobService_Cancel")), 0)
}

func TestDataSources(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		id := c.PlantInstance(emulator.Object{"name": "one two"})
		c.PlantInstance(emulator.Object{"name": "other"})
		const prefix = "data.cloudru_evolution_spark_"
		project, cluster := fmt.Sprintf("project_id = %q\n", emulator.ProjectID), fmt.Sprintf("cluster_id = %q\n", emulator.ClusterID)
		data := func(kind, name, body string) string {
			return fmt.Sprintf("data \"cloudru_evolution_spark_%s\" %q {\n%s\n}", kind, name, body)
		}
		c.Configure(data("flavor_collection", "all", project+`timeouts { read = "1m" }`), data("version_collection", "all", project),
			data("base_image_collection", "all", project+"page_size = 1"), data("spark_collection", "all", project+cluster),
			data("spark_collection", "some", project+cluster+`filter = "name=one two"`), data("spark_job_collection", "none", fmt.Sprintf("spark_id = %q", id)),
			data("spark", "by_id", fmt.Sprintf("id = %q", id)), data("spark", "by_name", project+cluster+`name = "one two"`)).Apply()
		c.Expect(prefix+"flavor_collection.all", "flavors.0.id", emulator.FlavorID)
		c.Expect(prefix+"flavor_collection.all", "flavors.0.memory", 16)
		c.Expect(prefix+"version_collection.all", "spark_versions.0.version_id", emulator.VersionID)
		c.Expect(prefix+"base_image_collection.all", "base_images.0.id", emulator.BaseImageID)
		c.Expect(prefix+"spark_collection.all", "sparks.#", 2)
		c.Expect(prefix+"spark_collection.some", "sparks.#", 1)
		c.Expect(prefix+"spark_job_collection.none", "spark_jobs.#", 0)
		c.Expect(prefix+"spark.by_id", "name", "one two")
		c.Expect(prefix+"spark.by_name", "id", id)
		c.Configure(data("spark", "missing", project+cluster+`name = "none"`)).Fails("plan", `no object has the name "none"`)
	})
}

func TestLongListComesBackWhole(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	id := c.PlantInstance(nil)
	must(t, c.PlantJobs(id, 2500))
	c.Configure(fmt.Sprintf("data \"cloudru_evolution_spark_spark_job_collection\" \"all\" {\nspark_id = %q\norder_by = \"created_at desc\"\n}", id),
		`output "names" { value = length(distinct(data.cloudru_evolution_spark_spark_job_collection.all.spark_jobs[*].name)) }`)
	c.ExpectPlan("names = 2500")
	acctest.Equal(t, "the order asked for", c.Requests("SparkJobService_List")[0].Query.Get("orderBy"), "created_at desc")
}
