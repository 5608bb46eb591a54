package nubes_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

const (
	org     = "nubes_vc_org.test"
	vdc     = "nubes_vc_vdc.test"
	edge    = "nubes_vc_nsxt.test"
	vApp    = "nubes_vapp.test"
	machine = "nubes_vc_vm_v3.test"
	keep    = "keep_on_destroy = true"
	erase   = "delete_on_destroy = true"
)

// eachSide runs a test with every switch for an unknown off, and with every one on.
func eachSide(t *testing.T, test func(t *testing.T, c cloud, on bool)) {
	t.Parallel()
	for name, on := range map[string]bool{"off": false, "on": true} {
		t.Run(name, func(t *testing.T) {
			test(t, newCloud(t, emulator.Options{
				UpperCaseIDs: on, NumbersAsStrings: on, OtherIDs: on, DecoratedStatuses: on, BareSecrets: on, EchoesPorts: on, TrimsKeys: on,
				HidesCloudInit: on, Placeholders: on, DisksShrink: on, DeletesRunningParents: on, SuspendsMachines: on, DeleteTakesDefaults: on,
				KeepsVersionAndStorage: on, ManualOutputs: on, ClearsOmitted: on,
			}), on)
		})
	}
}

// named is the newest instance of that name.
func (c cloud) named(name string) emulator.Instance {
	for _, instance := range slices.Backward(c.Instances()) {
		if instance.Name == name {
			return instance
		}
	}
	return emulator.Instance{}
}

// holds gives, as JSON, the parameters that an instance has at dotted paths.
func (c cloud) holds(name string, paths ...string) string {
	var values []any
	for _, path := range paths {
		code, member, grouped := strings.Cut(path, ".")
		value := c.named(name).Params[code]
		if members, _ := value.(map[string]any); grouped {
			value = members[member]
		}
		values = append(values, value)
	}
	text, _ := json.Marshal(values)
	return string(text[1 : len(text)-1])
}

func (c cloud) statuses(names ...string) (statuses []string) {
	for _, name := range names {
		statuses = append(statuses, c.named(name).Status)
	}
	return statuses
}

func vdcConfig(changes ...string) string {
	return acctest.Resource(vdc, []string{`resource_name = "centre"`, `organization_uid = ` + org + `.resource_name`, `network_provider = "msk1"`,
		`provider_vdc = "Intel Cascade Lake 3.1"`, `storage_config = jsonencode([{ name = "SSD SDS", size = 500 }, { name = "SATA", size = 900 }])`}, changes)
}

func edgeConfig(changes ...string) string {
	return acctest.Resource(edge, []string{`resource_name = "gate"`, `vdc_uid = ` + vdc + `.resource_name`, `routed_net_configuration = {}`}, changes)
}

func vAppConfig(changes ...string) string {
	return acctest.Resource(vApp, []string{`resource_name = "shop"`, `vapp_name = "shop-prod"`, `vdc_uid = ` + vdc + `.id`, `nsxt_uid = ` + edge + `.resource_name`}, changes)
}

func machineConfig(changes ...string) string {
	return acctest.Resource(machine, []string{`resource_name = "vm"`, `vapp_uid = ` + vApp + `.resource_name`, `image_vm = "Ubuntu_22-20G"`,
		`ip_space_name = "no-needed"`, `user_public_key = "ssh-ed25519 AAAA me\n"`, `cloud_init = "password: made-up-word\n"`,
		`access_port_list = jsonencode([{ port = "22", type = "tcp" }, { port = "443", type = "tcp" }])`}, changes)
}

func orgConfig(changes ...string) string {
	return acctest.Resource(org, []string{`resource_name = "acme"`}, changes)
}

// plantChain adds a running organisation, vDC, Edge and vApp, which configurations can refer to by name.
func (c cloud) plantChain() {
	plant := func(service int, name string, params map[string]any) string {
		return c.Plant(emulator.Instance{ServiceID: service, Name: name, Status: emulator.Running, Params: params})
	}
	centre := plant(21, "centre", map[string]any{"organizationUid": plant(19, "acme", map[string]any{}), "cpuAllocated": 4})
	plant(26, "shop", map[string]any{"vdcUid": centre, "nsxtUid": plant(22, "old-gate", map[string]any{"vdcUid": centre})})
}

func TestMachineIsImportedSuspendedAndAdoptedWithItsChain(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, _ bool) {
		parents := orgConfig(adopt) + vdcConfig(adopt) + edgeConfig(adopt, keep) + vAppConfig(adopt)
		acctest.Lacks(t, c.Configure(parents, machineConfig(adopt)).Converge(), "Warning", "made-up-word")
		acctest.Equal(t, "the operations", c.Ran(), slices.Repeat([]string{"create"}, 5))
		acctest.Equal(t, "the vApp's parents", c.holds("shop", "vdcUid", "nsxtUid"), fmt.Sprintf("%q,%q", c.named("centre").UID, c.named("gate").UID))
		acctest.Equal(t, "the machine", c.holds("vm", "vappUid", "accessIpList", "cloudInit"),
			fmt.Sprintf(`%q,["0.0.0.0/0"],"password: made-up-word\n"`, c.named("shop").UID))
		acctest.Lacks(t, c.Value(machine, "state_params"), "made-up-word")

		id := c.named("vm").UID
		c.Forget()
		c.Reimport(machine, id)
		c.Converge()
		acctest.Equal(t, "the writes after the import", c.Writes(), 0)

		c.Destroy()
		acctest.Equal(t, "the statuses", c.statuses("vm", "shop", "gate", "centre", "acme"), "[suspended suspended running suspended suspended]")
		c.Forget()
		c.Configure(parents, machineConfig(adopt, `access_port_list = "[]"`)).Fails("apply", "stays suspended, because it differs in access_port_list")
		c.Configure(parents, machineConfig(adopt)).Converge()
		c.Expect(machine, "id", id)
		acctest.Equal(t, "the operations", c.Ran(), slices.Repeat([]string{"resume"}, 4))
		acctest.Equal(t, "the statuses", c.statuses("vm", "shop", "centre", "acme"), slices.Repeat([]string{emulator.Running}, 4))
	})
}

func TestMachineChanges(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, on bool) {
		c.plantChain()
		config := func(changes ...string) *acctest.Workspace {
			return c.Configure(machineConfig(append(changes, `vapp_uid = "shop"`)...))
		}
		acctest.Lacks(t, config(`access_port_list = "[]"`).Apply(), "Warning")
		acctest.Lacks(t, config(`access_port_list = "[]"`, `vm_ram = 8`).Apply(), "Warning")
		changes := []string{`vm_ram = 8`, `access_ip_list = "[ \"10.0.0.0/8\" ]"`, `access_port_list = jsonencode([{ port = "53" }])`}
		acctest.Lacks(t, config(append(changes, `vm_disk = 50`)...).Converge(), "Warning")
		acctest.Equal(t, "the machine", c.holds("vm", "vmRam", "vmDisk", "accessIpList"), `8,50,["10.0.0.0/8"]`)
		acctest.Contains(t, c.holds("vm", "accessPortList"), `[{"port":"53","type":"all"}`)

		if config(append(changes, `vm_disk = 20`)...); on {
			c.Apply()
		} else {
			c.Fails("apply", "a disk cannot shrink")
		}
		disk := map[bool]int{true: 20, false: 50}[on]
		c.Expect(machine, "vm_disk", disk)

		c.Change(c.named("vm").UID, func(i *emulator.Instance) {
			i.Params["accessPortList"] = append(i.Params["accessPortList"].([]any), map[string]any{"port": "3389", "type": "tcp"})
		})
		config(changes...).Apply()
		acctest.Lacks(t, c.holds("vm", "accessPortList"), "3389")
		acctest.Equal(t, "the disk, now that its argument is removed", c.holds("vm", "vmDisk"), disk)
	})
}

func TestPortWithoutATypeIsImportedAndAdopted(t *testing.T) {
	c := newCloud(t, emulator.Options{EchoesPorts: true})
	c.plantChain()
	c.Configure(machineConfig(adopt, `vapp_uid = "shop"`, `access_port_list = jsonencode([{ port = "80" }])`)).Apply()
	c.Destroy()
	c.Forget()
	c.Apply()
	acctest.Equal(t, "the operations", c.Ran(), []string{"resume"})

	c.Reimport(machine, c.named("vm").UID)
	acctest.Lacks(t, c.Converge(), "Warning")

	c.Change(c.named("vm").UID, func(i *emulator.Instance) {
		i.Params["accessPortList"] = []any{map[string]any{"port": "80", "type": "udp"}}
	})
	c.Apply()
	acctest.Contains(t, c.holds("vm", "accessPortList"), `[{"port":"80","type":"all"}`)
}

func TestEmptyPortsMayReadBackAsAPlaceholder(t *testing.T) {
	c := newCloud(t, emulator.Options{Placeholders: true})
	c.plantChain()
	config := []string{`vapp_uid = "shop"`, `access_port_list = "[]"`}
	c.Configure(machineConfig(config...)).Apply()
	acctest.Lacks(t, c.Configure(machineConfig(append(config, `vm_ram = 2`)...)).Converge(), "Warning")
	acctest.Equal(t, "the machine", c.holds("vm", "vmRam", "accessPortList"), `2,[{}]`)
}

func TestEdgeAndDataCentreChanges(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, _ bool) {
		network := `routed_net_configuration = { ip_addr_pool = "10.1.1.0/24", main_dns = "10.1.1.2" }`
		output := c.Configure(orgConfig(), vdcConfig(), edgeConfig(`routed_net_configuration = { ip_addr_pool = "10.1.1.0/24" }`)).Apply()
		acctest.Contains(t, output[:strings.Index(output, "Apply complete")], "An Edge cannot be suspended")

		c.Change(c.named("acme").UID, func(i *emulator.Instance) {
			i.Params["vIPConfigure"] = []any{map[string]any{"name": "internet-ipv4-v1", "count": "2"}}
		})
		reordered := vdcConfig(`storage_config = jsonencode([{ name = "SATA", size = 900 }, { name = "SSD SDS", size = 500 }])`)
		acctest.Lacks(t, c.Configure(orgConfig(), reordered, edgeConfig(keep, network, `ip_space_name = "internet-ipv4-v1"`)).Converge(), "Warning")
		acctest.Contains(t, c.holds("centre", "storageConfig"), `[{"name":"SATA"`)
		acctest.Equal(t, "the Edge", c.holds("gate", "ipSpaceName", "routedNetConfiguration"),
			`"internet-ipv4-v1",{"ipAddrPool":"10.1.1.0/24","mainDns":"10.1.1.2","secondDns":"185.247.187.77"}`)

		c.Configure(orgConfig(), reordered, edgeConfig(network)).Apply()
		acctest.Equal(t, "the IP space", c.holds("gate", "ipSpaceName"), `"no-needed"`)
		acctest.Contains(t, c.Run("plan", "-destroy"), "An Edge cannot be suspended")
		c.Configure(orgConfig(), reordered, edgeConfig(`routed_net_configuration = { ip_addr_pool = "10.2.2.0/24" }`)).Fails("plan", "cannot be changed")
	})
}

func TestDeletingParents(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, deletesRunning bool) {
		c.plantChain()
		inCentre := `vdc_uid = "centre"`
		config := func(flags ...string) *acctest.Workspace {
			return c.Configure(edgeConfig(inCentre), vAppConfig(append(flags, inCentre, `resource_name = "app"`)...), machineConfig(keep))
		}
		acctest.Contains(t, config(erase).Apply(), "only 14 days after a suspend")
		if deletesRunning {
			c.Destroy()
			acctest.Equal(t, "the statuses", c.statuses("vm", "app", "gate"), "[deleted deleted deleted]")
			return
		}
		c.Fails("destroy", "does not offer delete", "delete_on_destroy = false")
		config().Apply("-target=" + vApp)
		c.Fails("destroy", "the Edge is used by a vApp")
		acctest.Equal(t, "the statuses", c.statuses("app", "gate"), "[suspended running]")
		c.Expect(edge, "id", c.named("gate").UID)

		c.Change(c.named("app").UID, func(i *emulator.Instance) { i.Expired = true })
		config(erase).Run("import", vApp, c.named("app").UID)
		c.Apply("-target=" + vApp)
		c.Destroy()
		acctest.Equal(t, "the statuses", c.statuses("vm", "app", "gate"), "[deleted deleted deleted]")
	})
}

func TestKeptMachineRunsAfterItsVAppIsAdopted(t *testing.T) {
	eachSide(t, func(t *testing.T, c cloud, suspendsMachines bool) {
		c.plantChain()
		c.Configure(vAppConfig(adopt, `resource_name = "app"`, `vdc_uid = "centre"`, `nsxt_uid = "old-gate"`), machineConfig(adopt, keep)).Apply()
		c.Destroy()
		acctest.Equal(t, "whether it is suspended", c.named("vm").Status == emulator.Suspended, suspendsMachines)
		c.Apply()
		acctest.Equal(t, "the statuses", c.statuses("vm", "app"), "[running running]")
		acctest.Equal(t, "the instances", len(c.Instances()), 6)
	})
}

func TestChainIsCheckedBeforeANameIsTaken(t *testing.T) {
	c := newCloud(t, emulator.Options{DecoratedStatuses: true})
	c.plantChain()
	c.Configure(
		machineConfig(fmt.Sprintf("vapp_uid = %q", c.named("centre").UID), `access_port_list = jsonencode([{ port = 22 }])`, `access_ip_list = "[]"`),
		vdcConfig(`organization_uid = "acme"`, `storage_config = "[{}]"`),
		acctest.Resource(edge, []string{`resource_name = "gate"`, `routed_net_configuration = {}`, fmt.Sprintf("vdc_group_uid = %q", c.named("acme").UID)}, nil),
	).Fails("plan", "vapp_uid names an instance that is no nubes_vapp", "a port in quotes", "access_ip_list must be a list of one or more",
		"storage_config must be a list", "vdc_group_uid needs vdc_type to be vdcGroup")

	shop := c.named("shop").UID
	c.Change(shop, func(i *emulator.Instance) { i.Status = emulator.Suspended })
	c.Configure(machineConfig(`vapp_uid = "shop"`, `vm_cpu = 5`)).Fails("apply", "vapp_uid names an instance that is suspended")
	acctest.Equal(t, "the writes", c.Writes(), 0)

	c.Change(shop, func(i *emulator.Instance) { i.Status = emulator.Running })
	c.Fails("apply", "no spare vCPU", "not created", "web console")
	acctest.Equal(t, "the objects in state", len(c.State()), 0)
}

func TestExamplesApply(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	var examples []string
	for _, name := range []string{"vc_org", "vc_vdc", "vc_nsxt", "vapp", "vc_vm_v3", "postgres", "gitea"} {
		examples = append(examples, example(t, name))
	}
	c.WriteFile("key.auto.tfvars", `ssh_public_key = "ssh-ed25519 AAAA deploy\n"`)
	acctest.Lacks(t, c.Configure(examples...).Converge(), "Warning")
	acctest.Equal(t, "the statuses", c.statuses("shop-web", "git"), "[running running]")
}

// The plan checks the forms of JSON values, of which the generator that writes these examples knows nothing.
func TestFullExamplesPlan(t *testing.T) {
	c := newCloud(t, emulator.Options{})
	c.Env = append(c.Env, "TF_VAR_vc_vm_v3_cloud_init={}", "TF_VAR_postgres_mtls_configuration_cert_server=Q0E=")
	c.Configure(example(t, "vc_vm_v3/full"), example(t, "postgres/full")).ExpectPlan("7 to add")
}

func example(t *testing.T, folder string) string {
	text, err := os.ReadFile("../../generated/nubes/examples/resources/nubes_" + folder + "/resource.tf")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
