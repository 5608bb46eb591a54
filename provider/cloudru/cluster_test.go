package cloudru_test

import (
	"fmt"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func clusterConfig(changes ...string) string {
	return acctest.Resource(cluster, []string{
		`name = "platform"`,
		fmt.Sprintf(`project_id = %q`, emulator.ProjectID),
		`service_account_id = "account"`,
		`network_configuration = { zone_ids = ["b", "a"], vpc_id = "vpc", subnet_id = "subnet" }`,
	}, changes)
}

func TestClusterWithAnInstance(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		apply := func(changes ...string) string {
			c.Configure(clusterConfig(changes...), sparkConfig(`cluster_id = `+cluster+`.id`)).Apply()
			acctest.Equal(t, "the clusters and instances", []int{len(c.Clusters()), len(c.Instances())}, []int{1, 1})
			acctest.Equal(t, "the instance's cluster", c.Instances()[0].Text("clusterId"), c.Clusters()[0].ID())
			return c.Clusters()[0].ID()
		}
		first := apply()
		acctest.Equal(t, "the network", c.Lookup(first).Get("networkConfiguration"), "map[subnetId:subnet vpcId:vpc zoneIds:[b a]]")
		second := apply(`description = "new"`)
		acctest.Equal(t, "whether the first cluster is gone", c.Lookup(first) == nil, true)
		acctest.Equal(t, "the description", c.Lookup(second).Text("description"), "new")

		must(t, c.Change(second, emulator.Object{"status": "CLUSTER_STATUS_STOPPED"}))
		c.Reimport(cluster, second)
		c.ExpectEmptyPlan()
		c.Destroy()
		acctest.Equal(t, "the objects left", len(c.Clusters())+len(c.Instances()), 0)
	})
}

func TestClusterFailuresLoseNothing(t *testing.T) {
	c := newCloud(t, emulator.Options{RefuseDeleteWithChildren: true})
	c.FailNextOperation("the subnet has no DNS server")
	c.Configure(clusterConfig()).Fails("apply", "the subnet has no DNS server")
	c.Expect(cluster, "id", c.Clusters()[0].ID())
	c.Apply()
	acctest.Equal(t, "the clusters", len(c.Clusters()), 1)
	id := c.Clusters()[0].ID()

	c.PlantInstance(emulator.Object{"clusterId": id})
	c.Fails("destroy", "the cluster has instances")
	c.RevokeRights("ClusterService_Get")
	c.Fails("apply -refresh-only", "403")
	c.Expect(cluster, "id", id)

	c.RestoreRights()
	must(t, c.Remove(id))
	c.ExpectPlan("1 to add, 0 to change, 0 to destroy")
}

func TestClusterStopAction(t *testing.T) {
	acctest.NeedTerraform(t, "1.14")
	c := newCloud(t, readings["likely"])
	c.Configure(clusterConfig(), "action \"cloudru_evolution_cluster_cluster_stop\" \"it\" {\nconfig { id = "+cluster+".id }\n}").Apply()
	c.Apply("-invoke=action.cloudru_evolution_cluster_cluster_stop.it")
	acctest.Equal(t, "the status", c.Clusters()[0].Status(), "CLUSTER_STATUS_STOPPED")
}
