package emulator_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
)

type object = emulator.Object

// client is logged in to an emulator whose clock moves only when the test says so.
type client struct {
	*emulator.Server
	t      *testing.T
	now    time.Time
	header http.Header
}

func start(t *testing.T, options emulator.Options) *client {
	t.Helper()
	c := &client{t: t, now: time.Date(2026, 1, 15, 9, 0, 0, 0, time.UTC), header: http.Header{}}
	options.Now = func() time.Time { return c.now }
	server, err := emulator.New(options)
	if err != nil {
		t.Fatal(err)
	}
	c.Server = server
	c.header.Set("Content-Type", "application/json")
	c.login()
	return c
}

func (c *client) login() object {
	c.t.Helper()
	token := c.ok("POST /api/v1/auth/token", object{"keyId": emulator.KeyID, "secret": emulator.Secret})
	c.header.Set("Authorization", "Bearer "+token.Text("access_token"))
	return token
}

func (c *client) wait(d time.Duration) { c.now = c.now.Add(d) }

// send makes a request written as "METHOD /path". The answer is nil unless it is a JSON object.
func (c *client) send(request string, body object) (int, object) {
	c.t.Helper()
	var text []byte
	if body != nil {
		var err error
		if text, err = json.Marshal(body); err != nil {
			c.t.Fatal(err)
		}
	}
	method, target, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, target, bytes.NewReader(text))
	r.Header = c.header.Clone()
	w := httptest.NewRecorder()
	c.ServeHTTP(w, r)
	var answer object
	if json.Unmarshal(w.Body.Bytes(), &answer) != nil {
		return w.Code, nil
	}
	return w.Code, answer
}

func (c *client) expect(status int, request string, body object) object {
	c.t.Helper()
	got, answer := c.send(request, body)
	if got != status {
		c.t.Fatalf("%s: status %d, want %d: %v", request, got, status, answer)
	}
	return answer
}

func (c *client) ok(request string, body object) object {
	c.t.Helper()
	return c.expect(http.StatusOK, request, body)
}

func (c *client) get(path string) object {
	c.t.Helper()
	return c.ok("GET "+path, nil)
}

// create posts to a collection and returns the path of the new object.
func (c *client) create(collection string, body object) string {
	c.t.Helper()
	return collection + "/" + c.ok("POST "+collection, body).Text("resourceId")
}

func (c *client) plant(overrides object) string { return "/v1/sparks/" + c.PlantInstance(overrides) }

func (c *client) newestOperation(path string) object {
	c.t.Helper()
	return items(c.get(path+"/operations"), "operations")[0]
}

func items(page object, key string) []object {
	var objects []object
	list, _ := page[key].([]any)
	for _, item := range list {
		objects = append(objects, item.(map[string]any))
	}
	return objects
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// with sets the top-level properties of changes in base, and removes those that are nil.
func with(base, changes object) object {
	maps.Copy(base, changes)
	maps.DeleteFunc(base, func(_ string, value any) bool { return value == nil })
	return base
}

const listInstances = "/v1/sparks?projectId=" + emulator.ProjectID + "&clusterId=" + emulator.ClusterID

func instanceBody(changes object) object {
	return with(object{
		"name": "analytics", "enabledExternalHost": true,
		"projectId": emulator.ProjectID, "clusterId": emulator.ClusterID, "logGroupId": "logs",
		"computeConfiguration": object{"flavorId": emulator.FlavorID, "minNodes": 1, "maxNodes": 2},
		"networkConfiguration": object{"subnetId": "subnet", "zoneId": "zone"},
		"user":                 object{"username": "admin", "passwordSecretId": "secret"},
	}, changes)
}

func connectBody(changes object) object {
	return with(object{
		"baseImage": object{"baseImageId": emulator.BaseImageID},
		"server":    object{"cores": 1, "memory": "1g"},
		"executor":  object{"count": 1, "cores": 1, "memory": "1g"},
	}, changes)
}

func jobBody(changes object) object {
	return with(object{
		"name": "report", "jobType": "JOB_TYPE_PYTHON",
		"baseImage": object{"baseImageId": emulator.BaseImageID},
		"python":    object{"mainAppFile": "s3a://apps/main.py", "configSpark": object{"spark.driver.maxResultSize": "2g"}},
		"driver":    object{"cores": 1, "memory": "1g"},
		"executor":  object{"count": 1, "cores": 1, "memory": "1g"},
	}, changes)
}
