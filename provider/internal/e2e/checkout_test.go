package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	spark "github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	nubes "github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

func serve(t *testing.T, api http.Handler) string {
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	return server.URL
}

func sparkProvider(endpoint string) string {
	return fmt.Sprintf("provider \"cloudru\" {\nauth_key_id = %q\nauth_secret = %q\nendpoints = { iam_endpoint = %q, spark_endpoint = %[3]q, compute_endpoint = %[3]q }\n}\n",
		spark.KeyID, spark.Secret, endpoint)
}

func nubesProvider(endpoint string) string {
	return fmt.Sprintf("provider \"nubes\" {\napi_endpoint = %q\napi_token = %q\n}\n", endpoint, nubes.Token)
}

// TestCheckout changes a copy of this repository as a maintainer would.
func TestCheckout(t *testing.T) {
	t.Parallel()
	dir := copyOfCheckout(t).dir
	const sparkMapping, sparkSpec = "spec/cloudru/mapping.yaml", "spec/cloudru/openapi.yaml"

	t.Run("docs and examples are valid", func(t *testing.T) {
		for _, name := range []string{"cloudru", "nubes"} {
			repo{t: t, dir: dir}.checkDocs(acctest.Build(t, "terraform-provider-"+name), "generated/"+name)
		}
	})

	t.Run("documented import ids work", func(t *testing.T) {
		r, api := repo{t: t, dir: dir}, must(spark.New(spark.Options{}))
		w := acctest.WithBinary(t, acctest.Build(t, "terraform-provider-cloudru"), sparkProvider(serve(t, api)))
		for _, suffix := range []string{"", "_connect", "_job"} {
			folder := "generated/cloudru/examples/resources/cloudru_evolution_spark_spark" + suffix
			command := strings.Fields(strings.ReplaceAll(r.read(folder+"/import.sh"), "'", ""))
			parent, id, _ := strings.Cut(command[3], "/")
			if api.Lookup(parent) == nil {
				api.PlantInstance(spark.Object{"id": parent})
			}
			if plant := map[string]func(string, spark.Object) (string, error){"_connect": api.PlantConnect, "_job": api.PlantJob}[suffix]; plant != nil {
				must(plant(parent, spark.Object{"id": id}))
			}
			acctest.Contains(t, w.Configure(r.read(folder+"/resource.tf")).Run(command[1:]...), "Import successful")
		}
	})

	t.Run("bad input is located and changes nothing", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		for _, test := range []struct{ file, from, to, want string }{
			{sparkMapping, "    lifecycle:", "    lifecycel:", "mapping.yaml:86:5: error: did you mean lifecycle?"},
			{sparkMapping, "{path: /v1/sparks, method: POST}", "{path: /v1/sparkz, method: POST}", "mapping.yaml:66:20: error: did you mean /v1/sparks?"},
			{sparkMapping, "version: 1\n", "version: 1\nspec: {file: lost.yaml}\n", "mapping.yaml:4:14: error: spec.file"},
			{sparkSpec, " hsInternalHost:", " historyHost:", "mapping.yaml:99:11: error: renamed it to historyHost"},
			{sparkMapping, "hsInternalHost: {", "hsInternalHost: {name: history_host, ", "an overlay names the attribute hs_internal_host, which does not exist; update the overlay"},
		} {
			original := r.read(test.file)
			r.edit(test.file, test.from, test.to)
			before := r.files()
			acctest.Contains(t, r.exits(1, "tfsmith", "generate").log, strings.Split(test.want, ": error: ")...)
			acctest.Equal(t, "whether nothing changed", reflect.DeepEqual(before, r.files()), true)
			r.write(test.file, original)
		}
	})

	t.Run("a new property reaches schema, request and docs", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		r.edit(sparkSpec, "        enabledExternalHost:\n", "        costCentre: {type: string, description: Who pays.}\n        enabledExternalHost:\n")
		acctest.Contains(t, r.tfsmith("diff").out, "Provider cloudru Safe changes:", "Provider nubes No changes.")
		acctest.Contains(t, r.tfsmith("generate", "--mapping", sparkMapping).log, "cost_centre is new")
		acctest.Contains(t, r.read("generated/cloudru/docs/resources/evolution_spark_spark.md"), "`cost_centre` (String) Who pays.")

		api := must(spark.New(spark.Options{Spec: []byte(r.read(sparkSpec))}))
		example := r.read("generated/cloudru/examples/resources/cloudru_evolution_spark_spark/resource.tf")
		acctest.WithBinary(t, r.build("cloudru", "./cmd/terraform-provider-cloudru"), sparkProvider(serve(t, api))).
			Configure(strings.Replace(example, "{\n", "{\ncost_centre = \"research\"\n", 1)).Converge()
		acctest.Contains(t, api.Requests("SparkService_Create")[0].Body, `"costCentre":"research"`)
	})

	t.Run("a fourth Nubes service needs no Go", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		r.write("spec/nubes/mapping.yaml", r.read("spec/nubes/mapping.yaml")+`
  queue:
    <<: *service
    settings: {service: 7, create_operation: 70}
    schema:
      attributes:
        add:
          <<: *instance
          depth: {type: integer, wire: maxDepth, default: 10, min: 1}
`)
		r.tfsmith("generate", "--mapping", "spec/nubes/mapping.yaml")
		depth := func(id int) []nubes.Parameter { return []nubes.Parameter{{ID: id, Code: "maxDepth", Required: true}} }
		api := must(nubes.New(nubes.Options{Services: []nubes.Service{{ID: 7, Forms: map[string]nubes.Form{
			"create": {ID: 70, Parameters: depth(700)}, "modify": {ID: 71, Parameters: depth(710)}, "suspend": {ID: 72}}}}}))
		w := acctest.WithBinary(t, r.build("nubes", "./cmd/terraform-provider-nubes"), nubesProvider(serve(t, api)))
		w.Configure(acctest.Resource("nubes_queue.test", []string{`resource_name = "q"`}, nil)).Converge()
		w.Configure(acctest.Resource("nubes_queue.test", []string{`resource_name = "q"`, `depth = 5`}, nil)).Converge()
		w.Destroy()
		acctest.Equal(t, "the operations and the depth", fmt.Sprint(api.Ran(), api.Instances()[0].Params), "[create modify suspend] map[maxDepth:5]")

		command := strings.Fields(strings.ReplaceAll(r.read("generated/nubes/examples/resources/nubes_queue/import.sh"), "'", ""))
		api.Change(api.Instances()[0].UID, func(i *nubes.Instance) { i.UID = command[3] })
		w.Configure(r.read("generated/nubes/examples/resources/nubes_queue/resource.tf")).Run(command[1:]...)
	})
}
