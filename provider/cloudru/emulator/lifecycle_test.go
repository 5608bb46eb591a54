package emulator_test

import (
	"path"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
)

func TestInstanceLifecycleTakesTime(t *testing.T) {
	c := start(t, emulator.Options{Delay: time.Minute})
	spark := c.create("/v1/sparks", instanceBody(object{"versionId": "custom", "description": "old"}))
	passes := func(during, after string) {
		t.Helper()
		c.wait(59 * time.Second)
		equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_"+during)
		equal(t, "done", c.newestOperation(spark)["done"], nil)
		c.expect(400, "DELETE "+spark, nil)
		c.wait(time.Second)
		equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_"+after)
		equal(t, "done", c.newestOperation(spark)["done"], true)
	}

	passes("CREATING", "RUNNING")
	equal(t, "version.versionId", c.get(spark).Text("version", "versionId"), "custom")
	equal(t, "versionId", c.get(spark)["versionId"], nil)
	equal(t, "has an external host", c.get(spark)["hsExternalHost"] != nil, true)

	c.ok("PUT "+spark, object{"name": "renamed", "enabledExternalHost": false})
	equal(t, "name during the update", c.get(spark).Text("name"), "analytics")
	passes("UPDATING", "RUNNING")
	updated := c.get(spark)
	equal(t, "name", updated.Text("name"), "renamed")
	equal(t, "omitted description", updated["description"], nil)
	equal(t, "omitted maxNodes", updated.Text("computeConfiguration", "maxNodes"), "2")
	equal(t, "hsExternalHost", updated["hsExternalHost"], nil)

	c.expect(400, "POST "+spark+":resume", nil)
	c.ok("POST "+spark+":stop", nil)
	passes("STOPPING", "STOPPED")
	c.expect(400, "POST "+spark+"/jobs", jobBody(nil))
	c.ok("POST "+spark+":resume", nil)
	passes("RESUMING", "RUNNING")

	c.ok("DELETE "+spark, nil)
	equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_DELETING")
	c.wait(time.Minute)
	equal(t, "code", c.expect(403, "GET "+spark, nil).Text("code"), "7")
	c.expect(403, "GET "+spark+"/operations", nil)
	equal(t, "listed instances", len(items(c.get(listInstances), "sparks")), 0)
}

func TestFailedOperations(t *testing.T) {
	c := start(t, emulator.Options{})
	c.FailNextOperation("quota exceeded")
	failed := c.create("/v1/sparks", instanceBody(nil))
	equal(t, "reason", c.newestOperation(failed).Text("error", "message"), "quota exceeded")
	equal(t, "status", c.get(failed).Status(), "SPARK_STATUS_FAILED")

	spark := c.create("/v1/sparks", instanceBody(nil))
	c.FailNextOperation("no")
	c.FailNextOperation("nor this")
	c.ok("PUT "+spark, object{"name": "renamed", "enabledExternalHost": true})
	equal(t, "reason", c.ok("DELETE "+spark, nil).Text("error", "message"), "nor this")
	equal(t, "name", c.get(spark).Text("name"), "analytics")
	equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_RUNNING")
}

func TestHoldKeepsOperationsOpen(t *testing.T) {
	c := start(t, emulator.Options{})
	c.HoldOperations()
	spark := c.create("/v1/sparks", instanceBody(nil))
	c.wait(30 * time.Minute)
	equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_CREATING")
	c.Release()
	equal(t, "status", c.get(spark).Status(), "SPARK_STATUS_RUNNING")
}

func TestConnectLifecycle(t *testing.T) {
	c := start(t, emulator.Options{})
	spark := c.plant(nil)
	connect := c.create(spark+"/spark-connects", connectBody(nil))
	equal(t, "status", c.get(connect).Status(), "SPARK_CONNECT_STATUS_READY")
	equal(t, "baseImage.id", c.get(connect).Text("baseImage", "id"), emulator.BaseImageID)
	equal(t, "sparkConnectId", c.get(spark).Text("sparkConnectId"), path.Base(connect))
	equal(t, "done", c.newestOperation(connect)["done"], true)
	c.expect(409, "POST "+spark+"/spark-connects", connectBody(nil))
	c.expect(404, "GET "+c.plant(nil)+"/spark-connects/"+path.Base(connect), nil)

	c.ok("DELETE "+connect, nil)
	c.expect(404, "GET "+connect, nil)
	equal(t, "sparkConnectId", c.get(spark)["sparkConnectId"], nil)
}

func TestJobRunsEndsAndIsPurged(t *testing.T) {
	c := start(t, emulator.Options{Delay: time.Second, JobDuration: time.Minute, JobRetention: 10 * time.Minute})
	job := c.create(c.plant(nil)+"/jobs", jobBody(nil))
	equal(t, "status", c.get(job).Status(), "JOB_STATUS_SCHEDULING")
	c.wait(time.Minute)
	running := c.get(job)
	equal(t, "status", running.Status(), "JOB_STATUS_RUNNING")
	equal(t, "type", running.Text("type"), "JOB_TYPE_PYTHON")
	equal(t, "jobType", running["jobType"], nil)
	equal(t, "own property", running.Text("python", "configSparkFinal", "spark.driver.maxResultSize"), "2g")
	equal(t, "default property", running.Text("python", "configSparkFinal", "spark.eventLog.enabled"), "true")
	equal(t, "done", c.newestOperation(job)["done"], true)
	c.wait(time.Second)
	equal(t, "status", c.get(job).Status(), "JOB_STATUS_COMPLETED")
	c.wait(10 * time.Minute)
	c.expect(404, "GET "+job, nil)
}

func TestJobOperationCanAwaitTheEnd(t *testing.T) {
	c := start(t, emulator.Options{JobOperationAwaitsEnd: true, JobDuration: time.Minute})
	c.FailNextJob("out of memory")
	job := c.create(c.plant(nil)+"/jobs", jobBody(nil))
	equal(t, "done", c.newestOperation(job)["done"], nil)
	c.wait(time.Minute)
	equal(t, "status", c.get(job).Status(), "JOB_STATUS_FAILED")
	equal(t, "reason", c.newestOperation(job).Text("error", "message"), "out of memory")
}

func TestCancel(t *testing.T) {
	c := start(t, emulator.Options{})
	c.HoldJobs()
	spark := c.plant(nil)
	first, second := c.create(spark+"/jobs", jobBody(nil)), c.create(spark+"/jobs", jobBody(nil))
	c.ok("POST "+first+":cancel", nil)
	c.expect(400, "POST "+spark+"/jobs:batch-cancel", object{"sparkJobIds": []string{path.Base(second), path.Base(first)}})
	equal(t, "status after a refused batch", c.get(second).Status(), "JOB_STATUS_RUNNING")
	batch := c.ok("POST "+spark+"/jobs:batch-cancel", object{"sparkJobIds": []string{path.Base(second)}})
	equal(t, "operations", len(items(batch, "operations")), 1)
	c.Release()
	equal(t, "first", c.get(first).Status(), "JOB_STATUS_CANCELLED")
	equal(t, "second", c.get(second).Status(), "JOB_STATUS_CANCELLED")
}

func TestChangesBehindTheClientsBack(t *testing.T) {
	c := start(t, emulator.Options{})
	id := c.PlantInstance(object{"description": "old"})
	_, err := c.PlantConnect(id, nil)
	must(t, err)
	running, err := c.PlantJob(id, object{"status": "JOB_STATUS_RUNNING"})
	must(t, err)
	must(t, c.PlantJobs(id, 3))
	equal(t, "purged", c.PurgeFinishedJobs(), 3)
	equal(t, "job left", c.Jobs()[0].ID(), running)

	must(t, c.Change(id, object{"description": nil, "computeConfiguration": object{"maxNodes": 9}}))
	changed := c.get("/v1/sparks/" + id)
	equal(t, "description", changed["description"], nil)
	equal(t, "maxNodes", changed.Text("computeConfiguration", "maxNodes"), "9")
	equal(t, "minNodes", changed.Text("computeConfiguration", "minNodes"), "1")

	must(t, c.Remove(id))
	equal(t, "objects left", len(c.Instances())+len(c.Connects())+len(c.Jobs()), 0)
	equal(t, "second Remove fails", c.Remove(id) != nil, true)
	equal(t, "writes", c.Writes(), 0)
}
