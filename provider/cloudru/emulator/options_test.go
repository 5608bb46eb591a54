package emulator_test

import (
	"fmt"
	"path"
	"regexp"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
)

// TestSwitches makes one observation with each switch off, and again with it on.
func TestSwitches(t *testing.T) {
	type options = emulator.Options
	status := func(c *client, request string, body object) string {
		code, _ := c.send(request, body)
		return fmt.Sprint(code)
	}
	createStatus := func(changes object) func(*client) string {
		return func(c *client) string {
			c.plant(object{"name": "taken"})
			return status(c, "POST /v1/sparks", instanceBody(changes))
		}
	}
	deleted := func(c *client) string {
		spark := c.plant(nil)
		c.ok("DELETE "+spark, nil)
		return spark
	}
	readDeleted := func(c *client) string { return status(c, "GET "+deleted(c), nil) }
	rename := object{"name": "renamed", "enabledExternalHost": false}
	flavors := func(c *client) []object { return items(c.get("/v1/sparkFlavors?projectId=p"), "flavors") }

	for name, test := range map[string]struct {
		options options
		off, on string
		observe func(*client) string
	}{
		"SnakeCase": {options{SnakeCase: true}, "", "2g", func(c *client) string {
			spark := c.plant(nil)
			c.ok("POST "+spark+"/jobs", jobBody(nil))
			return c.get(spark+"/jobs/"+c.Jobs()[0].ID()).Text("python", "config_spark", "spark.driver.maxResultSize")
		}},
		"Int64AsNumber": {options{Int64AsNumber: true}, "string", "float64", func(c *client) string {
			return fmt.Sprintf("%T", flavors(c)[0]["cpu"])
		}},
		"SendZeroValues": {options{SendZeroValues: true}, "<nil> <nil>", `false ""`, func(c *client) string {
			spark := c.get(c.plant(nil))
			return fmt.Sprintf("%#v %#v", spark["enabledExternalHost"], spark["description"])
		}},
		"Normalise": {options{Normalise: true}, "Big", "big", func(c *client) string {
			return c.get(c.create("/v1/sparks", instanceBody(object{"name": "Big"}))).Text("name")
		}},
		"LateResourceID": {options{LateResourceID: true}, "true", "false", func(c *client) string {
			return fmt.Sprint(c.ok("POST /v1/sparks", instanceBody(nil))["resourceId"] != nil)
		}},
		"OldestOperationFirst": {options{OldestOperationFirst: true}, "Stop instance", "Create instance", func(c *client) string {
			spark := c.create("/v1/sparks", instanceBody(nil))
			c.ok("POST "+spark+":stop", nil)
			return items(c.get(spark+"/operations"), "operations")[0].Text("description")
		}},
		"OperationByID": {options{OperationByID: true}, "404", "200", func(c *client) string {
			return status(c, "GET /v1/operations/"+c.ok("POST /v1/sparks", instanceBody(nil)).ID(), nil)
		}},
		"HonourIdempotencyKey": {options{HonourIdempotencyKey: true}, "2", "1", func(c *client) string {
			c.header.Set("Idempotency-Key", "same")
			c.ok("POST /v1/sparks", instanceBody(nil))
			c.ok("POST /v1/sparks", instanceBody(nil))
			return fmt.Sprint(len(c.Instances()))
		}},
		"MissingInstanceNotFound": {options{MissingInstanceNotFound: true}, "403", "404", readDeleted},
		"Tombstones":              {options{Tombstones: true}, "403", "200", readDeleted},
		"MissingChildForbidden": {options{MissingChildForbidden: true}, "404", "403", func(c *client) string {
			return status(c, "GET "+c.plant(nil)+"/jobs/missing", nil)
		}},
		"ListTombstones": {options{ListTombstones: true}, "0", "1", func(c *client) string {
			deleted(c)
			return fmt.Sprint(len(items(c.get(listInstances), "sparks")))
		}},
		"CancelAfterEnd": {options{CancelAfterEnd: true}, "400", "200", func(c *client) string {
			return status(c, "POST "+c.create(c.plant(nil)+"/jobs", jobBody(nil))+":cancel", nil)
		}},
		"DeleteWhileBusy": {options{DeleteWhileBusy: true}, "400 1", "200 0", func(c *client) string {
			c.HoldOperations()
			code := status(c, "DELETE "+c.create("/v1/sparks", instanceBody(nil)), nil)
			c.Release()
			return fmt.Sprint(code, " ", len(c.Instances()))
		}},
		"RefuseDeleteWhenFailed": {options{RefuseDeleteWhenFailed: true}, "200", "400", func(c *client) string {
			return status(c, "DELETE "+c.plant(object{"status": "SPARK_STATUS_FAILED"}), nil)
		}},
		"RefuseDeleteWithChildren": {options{RefuseDeleteWithChildren: true}, "200", "400", func(c *client) string {
			spark := c.plant(nil)
			c.create(spark+"/spark-connects", connectBody(nil))
			return status(c, "DELETE "+spark, nil)
		}},
		"UpdateWhenNotRunning": {options{UpdateWhenNotRunning: true}, "400", "200", func(c *client) string {
			return status(c, "PUT "+c.plant(object{"status": "SPARK_STATUS_STOPPED"}), rename)
		}},
		"PutKeepsOmitted": {options{PutKeepsOmitted: true}, "", "old", func(c *client) string {
			spark := c.plant(object{"description": "old"})
			c.ok("PUT "+spark, rename)
			return c.Lookup(path.Base(spark)).Text("description")
		}},
		"FlavorFixed": {options{FlavorFixed: true}, "200", "400", func(c *client) string {
			compute := object{"flavorId": "other", "minNodes": 1, "maxNodes": 1}
			return status(c, "PUT "+c.plant(nil), with(object{"computeConfiguration": compute}, rename))
		}},
		"UniqueNames":    {options{UniqueNames: true}, "200", "409", createStatus(object{"name": "taken"})},
		"NamePattern":    {options{NamePattern: regexp.MustCompile(`^[a-z]+$`)}, "200", "400", createStatus(object{"name": "a b"})},
		"CheckCatalogue": {options{CheckCatalogue: true}, "200", "400", createStatus(object{"versionId": "unlisted"})},
		"DefaultVersionID": {options{DefaultVersionID: "next"}, emulator.VersionID, "next", func(c *client) string {
			return c.get(c.create("/v1/sparks", instanceBody(nil))).Text("version", "versionId")
		}},
		"MaxPageSize": {options{MaxPageSize: 2}, "3", "2", func(c *client) string { return fmt.Sprint(len(flavors(c))) }},
		"TokenLifetime": {options{TokenLifetime: time.Minute}, "200", "401", func(c *client) string {
			c.wait(time.Minute)
			return status(c, "GET "+listInstances, nil)
		}},
		"ExpiredTokenForbidden": {options{ExpiredTokenForbidden: true}, "401", "403", func(c *client) string {
			c.ExpireTokens()
			return status(c, "GET "+listInstances, nil)
		}},
		"WrongKeyStatus": {options{WrongKeyStatus: 500}, "401", "500", func(c *client) string {
			return status(c, "POST /api/v1/auth/token", object{"keyId": "wrong", "secret": "wrong"})
		}},
		"RateLimit": {options{RateLimit: 1}, "200 200", "429 200", func(c *client) string {
			c.get(listInstances)
			second := status(c, "GET "+listInstances, nil)
			c.wait(time.Second)
			return second + " " + status(c, "GET "+listInstances, nil)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, "off", test.observe(start(t, options{})), test.off)
			equal(t, "on", test.observe(start(t, test.options)), test.on)
		})
	}
}
