package cloudru_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestValuesKnownOnlyAfterApply(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	config := func(nodes int) {
		c.Configure(fmt.Sprintf(`resource "terraform_data" "size" { input = { flavor_id = "small", min_nodes = 1, max_nodes = %d } }`, nodes),
			sparkConfig(`compute_configuration = terraform_data.size.output`, `description = terraform_data.size.id`), connectConfig(), jobConfig())
	}
	config(2)
	c.Converge()
	config(4)
	acctest.Contains(t, c.Converge(), "0 added, 2 changed, 0 destroyed")
	acctest.Equal(t, "max_nodes", c.Instances()[0].Text("computeConfiguration", "maxNodes"), 4)
}

func TestCountForEachModuleAndWorkspaces(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.WriteFile("team/main.tf", c.Requirement()+sparkConfig(`for_each = toset(["a", "b"])`, `name = "${terraform.workspace}-${each.key}"`))
	c.Configure(`module "team" { source = "./team" }`, sparkConfig(`count = 2`))
	c.Run("init")
	c.Converge()
	c.Run("workspace", "new", "staging")
	c.Converge()
	acctest.Equal(t, "the instances", len(c.Instances()), 8)
	c.Destroy()
	c.Run("workspace", "select", "default")
	c.ExpectEmptyPlan()
	acctest.Equal(t, "the instances", len(c.Instances()), 4)
}

func TestMovedAndLifecycleSettings(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Configure(sparkAt(spark+"_old", `timeouts { delete = "1m" }`)).Apply()
	c.Configure(sparkConfig(`timeouts { delete = "1m" }`), "moved {\nfrom = "+spark+"_old\nto = "+spark+"\n}")
	c.expectNoWrite(t)

	c.Configure(sparkConfig(`timeouts { delete = "9m" }`, "lifecycle { ignore_changes = [timeouts] }")).ExpectEmptyPlan()
	c.Configure(sparkConfig(`log_group_id = "other"`, "lifecycle { prevent_destroy = true }")).Fails("plan", "prevent_destroy")

	c.ResetRequests()
	c.Configure(sparkConfig(`log_group_id = "other"`, "lifecycle { create_before_destroy = true }")).Converge()
	acctest.Equal(t, "the first write", c.Requests("SparkService_Create", "SparkService_Delete")[0].OperationID, "SparkService_Create")
	acctest.Equal(t, "the instances", len(c.Instances()), 1)
}

func TestGeneratedConfigurationHasAnEmptyPlan(t *testing.T) {
	eachReading(t, func(t *testing.T, c cloud) {
		id := c.PlantInstance(nil)
		connectID, err := c.PlantConnect(id, nil)
		must(t, err)
		jobID, err := c.PlantJob(id, nil)
		must(t, err)
		imports := ""
		for address, id := range map[string]string{spark: id, connect: id + "/" + connectID, job: id + "/" + jobID} {
			imports += fmt.Sprintf("import {\nprovider = cloudru\nto = %s\nid = %q\n}\n", address, id)
		}
		c.Configure(imports).Run("plan", "-generate-config-out=generated.tf")
		c.Configure(regexp.MustCompile(`provider = cloudru\n`).ReplaceAllString(imports, ""))
		acctest.Contains(t, c.Converge(), "3 imported, 0 added, 0 changed, 0 destroyed")
	})
}

func TestStateFromAnotherProviderAddress(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	ours := c.Address
	c.Address = "vendor.example.test/cloud/cloudru"
	c.Configure(sparkConfig(), connectConfig(), jobConfig(`type = "JOB_TYPE_PYTHON"`, `spark_job_id = "required-there"`)).Apply()
	// Another provider's state has none of our private data, our flags or our computed attribute.
	foreign := regexp.MustCompile(`"private": "[^"]*"`).ReplaceAllString(c.ReadFile("terraform.tfstate"), `"private": ""`)
	c.WriteFile("terraform.tfstate", regexp.MustCompile(`"(\w+_on_(create|destroy)|history_server_url)": [^,]*,`).ReplaceAllString(foreign, ""))

	c.Run("state", "replace-provider", "-auto-approve", c.Address, ours)
	c.Address = ours
	c.Configure(sparkConfig(), connectConfig(), jobConfig()).ExpectEmptyPlan()
}
