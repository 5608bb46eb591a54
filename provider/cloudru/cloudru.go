// Package cloudru is the overlay of the Cloud.ru Evolution provider.
package cloudru

import (
	"time"

	generated "github.com/tfsmith/tfsmith/generated/cloudru"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// New returns the provider.
func New() *engine.Provider {
	p := generated.Provider()
	instance(p.Resource(generated.EvolutionSparkSpark))
	disk(p.Resource(generated.EvolutionComputeDisk))
	for _, kind := range []string{"zone", "disk_type", "image"} {
		filterByName(p.DataSource("evolution_compute_" + kind + "_collection"))
	}
	return p
}

func instance(r *engine.Resource) {
	r.Timeouts = engine.Timeouts{Create: time.Hour, Update: time.Hour, Delete: time.Hour}
	r.Status = &engine.Status{
		Attribute: "status",
		Ready:     []string{"SPARK_STATUS_RUNNING"},
		Suspended: []string{"SPARK_STATUS_STOPPED", "SPARK_STATUS_SUSPENDED"},
		Failed:    []string{"SPARK_STATUS_FAILED", "SPARK_STATUS_ERROR"},
		Gone:      []string{"SPARK_STATUS_DELETED"},
	}

	public, external, internal := r.Bool("enabled_external_host"), r.Text("hs_external_host"), r.Text("hs_internal_host")
	r.AddComputed(engine.Attribute{
		Name:        "history_server_url",
		Description: "The address of Spark History: `hs_external_host` if `enabled_external_host` is true, and otherwise `hs_internal_host`.",
	}, func(spark engine.Values) string {
		if public.Of(spark) {
			return external.Of(spark)
		}
		return internal.Of(spark)
	})
}
