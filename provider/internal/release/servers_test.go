package release

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	spark "github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	services "github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

type (
	object = map[string]any
	// contents is all that a server holds, by a name for each object.
	contents map[string]object
)

// server is a running API.
type server struct {
	// header is the provider block that leads to it.
	header   string
	contents func() contents
}

func listen(t *testing.T, api http.Handler) string {
	listener := httptest.NewServer(api)
	t.Cleanup(listener.Close)
	return listener.URL
}

func serveDepot(t *testing.T, held contents) server {
	api := newDepot(t)
	for at, stored := range held {
		api.Put(at, stored)
	}
	return server{fmt.Sprintf("provider \"depot\" {\nendpoint = %q\ntoken = \"depot-token\"\ntenant = \"acme\"\n}\n", api.URL), func() contents { return api.All() }}
}

func serveCloudRu(t *testing.T, held contents) server {
	api := must(spark.New(spark.Options{Normalise: true}))
	if len(held) > 0 {
		id := api.PlantInstance(held["instance"])
		must(api.PlantConnect(id, held["connect"]))
		must(api.PlantJob(id, held["job"]))
	}
	header := fmt.Sprintf("provider \"cloudru\" {\nauth_key_id = %q\nauth_secret = %q\nendpoints = { iam_endpoint = %q, spark_endpoint = %[3]q, compute_endpoint = %[3]q }\n}\n",
		spark.KeyID, spark.Secret, listen(t, api))
	return server{header, func() contents {
		all := contents{}
		for name, objects := range map[string][]spark.Object{"instance": api.Instances(), "connect": api.Connects(), "job": api.Jobs()} {
			for _, found := range objects {
				delete(found, "updatedAt")
				all.add(name, found)
			}
		}
		return all
	}}
}

func serveNubes(t *testing.T, held contents) server {
	api := must(services.New(services.Options{UpperCaseIDs: true}))
	for _, stored := range held {
		instance := recode[services.Instance](stored)
		api.Change(api.Plant(instance), func(planted *services.Instance) { planted.UID = instance.UID })
	}
	return server{fmt.Sprintf("provider \"nubes\" {\napi_endpoint = %q\napi_token = %q\n}\n", listen(t, api), services.Token), func() contents {
		all := contents{}
		for _, instance := range api.Instances() {
			all.add(instance.Name, object{"UID": instance.UID, "Name": instance.Name, "Status": instance.Status, "ServiceID": instance.ServiceID, "Params": instance.Params})
		}
		return all
	}}
}

// add keeps a namesake in sight.
func (c contents) add(name string, found object) {
	for c[name] != nil {
		name += " again"
	}
	c[name] = recode[object](found)
}
