package cloudru_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	generated "github.com/tfsmith/tfsmith/generated/cloudru"
	"github.com/tfsmith/tfsmith/generated/cloudru/client"
	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestClientCallsEveryAPI(t *testing.T) {
	t.Parallel()
	ctx, check := t.Context(), func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	cloud, err := emulator.New(emulator.Options{})
	check(err)
	server := httptest.NewServer(cloud)
	defer server.Close()
	key := strings.NewReader(`{"keyId":"` + emulator.KeyID + `","secret":"` + emulator.Secret + `"}`)
	token, err := engine.Decode[oauth2.Token](http.Post(server.URL+"/api/v1/auth/token", "application/json", key))
	check(err)
	api := generated.NewClient(server.URL, oauth2.NewClient(ctx, oauth2.StaticTokenSource(&token)))
	inProject := client.WithQuery(url.Values{"projectId": {emulator.ProjectID}})

	flavors, err := engine.Decode[client.CloudruDataplatformSparkV1ListFlavorsResponse](api.FlavorServiceList(ctx, inProject))
	check(err)
	acctest.Equal(t, "the first flavor", *(*flavors.Flavors)[0].Id, emulator.FlavorID)

	_, err = engine.Decode[any](api.ClusterServiceCreate(ctx, client.CreateClusterRequest{Name: "one", ProjectId: emulator.ProjectID, ServiceAccountId: "account",
		NetworkConfiguration: &client.ClusterNetwork{SubnetId: "subnet", VpcId: "vpc", ZoneIds: []string{emulator.ZoneID}}}))
	check(err)
	clusters, err := engine.Decode[client.ClusterList](api.ClusterServiceList(ctx, inProject))
	check(err)
	acctest.Equal(t, "the cluster's name", *(*clusters.Clusters)[0].Name, "one")

	made, err := engine.Decode[client.Disk](api.CreateDisk(ctx, client.DiskCreation{
		Name: "data", Size: 10, ProjectId: emulator.ProjectID, AvailabilityZoneName: new("ru.AZ-1"), DiskTypeName: new("SSD")}))
	check(err)
	acctest.Equal(t, "the number of disks", len(cloud.Disks()), 1)
	read, err := engine.Decode[client.Disk](api.GetDisk(ctx, made.Id))
	check(err)
	acctest.Equal(t, "the disk's name", read.Name, "data")
}
