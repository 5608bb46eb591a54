package emulator_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/spec"
)

func TestInvalidBodiesAreRefused(t *testing.T) {
	c := start(t, emulator.Options{})
	spark := c.plant(nil)
	nodes := func(fewest, most any) object {
		return instanceBody(object{"computeConfiguration": object{"flavorId": "f", "minNodes": fewest, "maxNodes": most}})
	}
	for _, test := range []struct {
		request string
		body    object
		message string
	}{
		{"POST /v1/sparks", instanceBody(object{"name": nil}), `"name" is missing`},
		{"POST /v1/sparks", instanceBody(object{"name": ""}), "name: must not be empty"},
		{"POST /v1/sparks", instanceBody(object{"colour": "red"}), "colour: unknown property"},
		{"POST /v1/sparks", nodes("1", 2), "computeConfiguration.minNodes: value must be an integer"},
		{"POST /v1/sparks", nodes(-1, 2), "minNodes: must be an unsigned"},
		{"POST /v1/sparks", nodes(3, 2), "minNodes must not exceed maxNodes"},
		{"PUT " + spark, instanceBody(nil), "clusterId: unknown property"},
		{"POST " + spark + ":stop", object{"force": true}, "takes no body"},
		{"POST " + spark + "/jobs", jobBody(object{"jobType": "JOB_TYPE_COBOL"}), "jobType: value is not one of"},
		{"POST " + spark + "/jobs", jobBody(object{"jobType": "JOB_TYPE_R"}), "JOB_TYPE_R needs r"},
		{"POST " + spark + "/jobs", jobBody(object{"baseImage": object{"id": "x"}}), "baseImage.id: unknown property"},
		{"POST " + spark + "/jobs", jobBody(object{"driver": object{"cores": 1, "memory": "lots"}}), "driver.memory"},
		{"POST " + spark + "/spark-connects", connectBody(object{"baseImage": nil}), "exactly one of"},
		{
			"POST " + spark + "/spark-connects", connectBody(object{"configuration": object{"configSparkFinal": object{}}}),
			"configuration.configSparkFinal: read-only property",
		},
		{"GET " + spark + "/jobs?pageSize=many", nil, "pageSize"},
		{"GET " + spark + "/jobs?pageToken=bogus", nil, "pageToken"},
		{"GET " + spark + "/jobs?orderBy=name", nil, "orderBy"},
		{"GET " + spark + "/jobs?filter=report", nil, "filter"},
		{"GET " + spark + "/jobs?limit=1", nil, "unknown query parameters [limit]"},
	} {
		if got := c.expect(400, test.request, test.body).Text("message"); !strings.Contains(got, test.message) {
			t.Errorf("%s: message %q lacks %q", test.request, got, test.message)
		}
	}
	equal(t, "objects", len(c.Instances())+len(c.Connects())+len(c.Jobs()), 1)
}

func TestAChangedSpecAddsProperties(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(spec.CloudRu)
	must(t, err)
	for _, name := range []string{"Spark", "CreateSparkRequest", "UpdateSparkRequest"} {
		document.Components.Schemas["cloudru.dataplatform.spark.v1."+name].Value.WithProperty("colour", openapi3.NewStringSchema())
	}
	changed, err := document.MarshalJSON()
	must(t, err)

	c := start(t, emulator.Options{Spec: changed})
	spark := c.create("/v1/sparks", instanceBody(object{"colour": "red"}))
	equal(t, "colour", c.get(spark).Text("colour"), "red")
	c.ok("PUT "+spark, object{"name": "analytics", "enabledExternalHost": true, "colour": "blue"})
	equal(t, "colour", c.get(spark).Text("colour"), "blue")
}

func TestEveryOperationOfTheSpecIsServed(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(spec.CloudRu)
	must(t, err)
	must(t, document.Validate(t.Context()))

	served := 0
	for template, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			c := start(t, emulator.Options{Int64AsNumber: true})
			status := "SPARK_STATUS_RUNNING"
			if operation.OperationID == "SparkService_Resume" {
				status = "SPARK_STATUS_STOPPED"
			}
			spark := c.PlantInstance(object{"status": status, "enabledExternalHost": true})
			job, err := c.PlantJob(spark, object{"status": "JOB_STATUS_RUNNING"})
			must(t, err)
			var connect string
			if operation.OperationID != "SparkConnectService_Create" {
				connect, err = c.PlantConnect(spark, nil)
				must(t, err)
			}
			target := strings.NewReplacer("{sparkId}", spark, "{sparkJobId}", job, "{sparkConnectId}", connect).Replace(template)
			if operation.Parameters.GetByInAndName("query", "projectId") != nil {
				target += "?projectId=" + emulator.ProjectID
			}
			answer := c.ok(method+" "+target, map[string]object{
				"SparkService_Create":         instanceBody(nil),
				"SparkService_Update":         {"name": "renamed", "enabledExternalHost": true},
				"SparkJobService_Create":      jobBody(nil),
				"SparkJobService_BatchCancel": {"sparkJobIds": []string{job}},
				"SparkConnectService_Create":  connectBody(nil),
			}[operation.OperationID])

			schema := operation.Responses.Status(200).Value.Content.Get("application/json").Schema.Value
			if err := schema.VisitJSON(map[string]any(answer), openapi3.VisitAsResponse()); err != nil {
				t.Errorf("%s: the answer breaks the spec: %v", operation.OperationID, err)
			}
			served += len(c.Requests(operation.OperationID))
		}
	}
	equal(t, "operations served", served, 21)
}

func TestListsArePagedFilteredAndOrdered(t *testing.T) {
	c := start(t, emulator.Options{})
	id := c.PlantInstance(nil)
	must(t, c.PlantJobs(id, 2500))
	jobs := "/v1/sparks/" + id + "/jobs"

	seen, pages := 0, 0
	for token := ""; pages == 0 || token != ""; pages++ {
		page := c.get(jobs + "?pageToken=" + url.QueryEscape(token))
		for _, job := range items(page, "sparkJobs") {
			if want := fmt.Sprintf("job-%04d", seen); job.Text("name") != want {
				t.Fatalf("got %s, want %s", job.Text("name"), want)
			}
			seen++
		}
		must(t, c.Remove(items(page, "sparkJobs")[0].ID())) // must not shift the next page
		token = page.Text("nextPageToken")
	}
	equal(t, "jobs", seen, 2500)
	equal(t, "pages", pages, 3)
	equal(t, "newest", items(c.get(jobs+"?pageSize=1&orderBy=created_at%20desc"), "sparkJobs")[0].Text("name"), "job-2499")
	equal(t, "filtered", len(items(c.get(jobs+"?filter=name%3Djob-0007"), "sparkJobs")), 1)

	equal(t, "without a cluster", len(items(c.get("/v1/sparks?project_id="+emulator.ProjectID), "sparks")), 1)
	equal(t, "in an unknown cluster", len(items(c.get("/v1/sparks?clusterId=x&projectId="+emulator.ProjectID), "sparks")), 0)
	c.expect(403, "GET /v1/sparks?clusterId="+emulator.ClusterID, nil)
}

func TestAuthentication(t *testing.T) {
	c := start(t, emulator.Options{})
	spark := "GET " + c.plant(nil)
	c.expect(401, "POST /api/v1/auth/token", object{"keyId": emulator.KeyID, "secret": "wrong"})
	equal(t, "expires_in", c.login()["expires_in"], 3600.0)
	equal(t, "logins", c.Logins(), 3)

	c.wait(time.Hour)
	c.expect(401, spark, nil)
	c.login()
	c.ok(spark, nil)
	c.ExpireTokens()
	c.expect(401, spark, nil)

	c.login()
	c.RevokeRights()
	equal(t, "message", c.expect(403, spark, nil).Text("message"), "Access denied")
	c.expect(403, "GET "+listInstances, nil)
	c.RestoreRights()
	c.ok(spark, nil)

	c.header.Del("Authorization")
	equal(t, "the body is JSON", c.expect(403, spark, nil) != nil, false)
}
