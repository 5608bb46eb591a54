package emulator

import (
	"slices"
	"strings"
)

// The services of a virtual machine's chain.
const (
	orgService     = 19
	vdcService     = 21
	edgeService    = 22
	vAppService    = 26
	machineService = 28
)

const noIPSpace = "no-needed"

var ipSpaces = []string{noIPSpace, "internet-ipv4-v1", "internet-no-antiddos-v1"}

func organisation() Service {
	realm := Parameter{Code: "resourceRealm", DataType: "string", Realm: true, Default: "ngcloud.ru"}
	quota := Parameter{Code: "vIPConfigure", DataType: groups, Members: []Parameter{textField("name", nil, ipSpaces[1:]...), textField("count", nil)}}
	return Service{ID: orgService, Realms: []string{"ngcloud.ru"}, container: true, Initial: object{"vIPConfigure": []any{object{}}},
		Forms: map[string]Form{
			"create": {136, []Parameter{realm.required(418), textField("organizationType", "iaas", "iaas", "saas").required(556)}},
			"modify": {207, []Parameter{quota.required(662)}},
			"delete": {ID: 137}, "suspend": {ID: 143}, "resume": {ID: 144}, "reconcile": {ID: 249},
		}}
}

func dataCentre() Service {
	policies := Parameter{Code: "storageConfig", DataType: groups, Default: "[{}]", Members: []Parameter{
		textField("name", nil, "SSD SDS", "SATA"), {Code: "size", Pattern: "^[1-9][0-9]*$", Default: "2000"}}}
	return Service{ID: vdcService, container: true, Forms: map[string]Form{
		"create": {9, []Parameter{
			referenceField("organizationUid", orgService).required(30), textField("networkProvider", nil, "msk1").required(746),
			textField("providerVdc", nil, "Intel Cascade Lake 3.1").required(335), policies.required(361),
			numberField("cpuGuaranteed", "0", 0, 0, "0", "50", "80").required(397),
			numberField("cpuAllocated", "80", 1, 1000).required(557), numberField("memAllocated", "200", 1, 4096).required(558),
			{ID: 1130, Code: "suffixName", DataType: "string", Pattern: "^[a-zA-Z0-9-]{1,16}$", random: true}}},
		"modify": {112, []Parameter{
			policies.required(562), numberField("cpuAllocated", "80", 1, 999).required(560), numberField("memAllocated", "200", 1, 1024).required(561)}},
		"delete": {ID: 24}, "suspend": {ID: 171}, "resume": {ID: 172}, "reconcile": {ID: 250},
	}}
}

func edge() Service {
	balancer, count, qos := flagField("needEnableAVI", "false"), numberField("virtualServicesCount", "1", 1, 4), textField("qosProfile", nil)
	network := groupField("routedNetConfiguration",
		Parameter{Code: "ipAddrPool", DataType: "string", Pattern: `^(\d{1,3}\.){3}0/24$`, Default: "10.10.102.0/24", fixed: true},
		textField("mainDns", "81.22.46.22"), textField("secondDns", "185.247.187.77"))
	return Service{ID: edgeService, obstacle: (*Server).edgeObstacle, Forms: map[string]Form{
		"create": {10, []Parameter{
			textField("vdcType", "vdc", "vdc", "vdcGroup").required(621),
			{ID: 8, Code: "vdcUid", DataType: "string", Refers: vdcService}, {ID: 622, Code: "vdcGroupUid", DataType: "string", Refers: 29},
			balancer.required(340), count.optional(341), qos.optional(825), network.required(1110)}},
		"modify": {111, []Parameter{
			balancer.optional(368), count.optional(369), qos.optional(856), textField("ipSpaceName", nil, ipSpaces...).optional(372),
			network.forModify().required(1112)}},
		"delete": {ID: 25}, "reconcile": {ID: 252},
	}}
}

func (s *Server) edgeObstacle(o *operation) string {
	if o.name == "create" && o.values[textOf(o.values["vdcType"])+"Uid"] == nil {
		return "the Edge has no vDC or group of the given type"
	}
	if !s.hasQuota(o) {
		return noQuota
	}
	return usedBy(vAppService, "the Edge is used by a vApp")(s, o)
}

const noQuota = "the organisation has no addresses in this IP space"

func (s *Server) hasQuota(o *operation) bool {
	space, asked := o.values["ipSpaceName"]
	if !asked || space == noIPSpace {
		return true
	}
	return slices.ContainsFunc(s.above(o.subject()), func(parent *Instance) bool {
		quotas, _ := parent.Params["vIPConfigure"].([]any)
		return slices.ContainsFunc(quotas, func(item any) bool {
			quota, _ := item.(object)
			return quota["name"] == space && quota["count"] != "0"
		})
	})
}

func vApp() Service {
	return Service{ID: vAppService, container: true, Forms: map[string]Form{
		"create": {69, []Parameter{
			referenceField("vdcUid", vdcService).required(623), referenceField("nsxtUid", edgeService).required(190),
			{ID: 191, Code: "vappName", DataType: "string", Required: true, Pattern: "^[a-z0-9][a-z0-9.-]{3,61}[a-z0-9]$", random: true, unique: true}}},
		"delete": {ID: 70}, "suspend": {ID: 208}, "resume": {ID: 209},
	}}
}

func machine() Service {
	const address = `"\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?"`
	var (
		name           = Parameter{Code: "vmName", DataType: "string", Pattern: "^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$", Default: "web01", unique: true}
		cpu, ram, disk = numberField("vmCpu", "1", 1, 64), numberField("vmRam", "1", 1, 256), numberField("vmDisk", nil, 1, 2048)
		space, snat    = textField("ipSpaceName", nil, ipSpaces...), flagField("sameSnat", "false")
		addresses      = Parameter{Code: "accessIpList", DataType: "json", Pattern: `^\[` + address + `(, ?` + address + `)*\]$`, Default: `["0.0.0.0/0"]`}
		ports          = Parameter{Code: "accessPortList", DataType: groups, Members: []Parameter{textField("port", nil), textField("type", "all", "tcp", "udp", "all")}}
		image          = textField("imageVm", nil, "RockyLinux_9-16G-cloudinit", "Ubuntu_22-20G", "Debian_13-20G")
		login, key     = textField("userLogin", "myuser"), textField("userPublicKey", nil)
		script         = Parameter{Code: "cloudInit", DataType: "yaml"}
	)
	return Service{ID: machineService, obstacle: (*Server).machineObstacle, settle: (*Server).settleMachine,
		Out: object{"monitoring": object{"resourceMetrics": "https://metrics.example.test"}},
		Forms: map[string]Form{
			"create": {132, []Parameter{
				referenceField("vappUid", vAppService).required(407), name.required(408), cpu.required(409), ram.required(410), disk.optional(411),
				space.required(412), addresses.optional(413), ports.required(448), image.required(414), login.required(416), key.required(417),
				script.optional(415), snat.optional(1118)}},
			"modify": {159, []Parameter{
				cpu.optional(493), ram.optional(494), disk.optional(495), space.optional(496), addresses.optional(497), ports.optional(498), snat.required(1119)}},
			"redeploy": {164, []Parameter{
				textField("vmName", "web01").required(509), cpu.required(510), ram.required(511), disk.optional(512), space.optional(513), addresses.optional(514),
				ports.optional(520), image.required(515), login.required(516), key.required(517), script.optional(518), snat.required(1123)}},
			"delete": {ID: 133}, "suspend": {ID: 134}, "resume": {ID: 135}, "reconcile": {ID: 286},
		}}
}

func (s *Server) machineObstacle(o *operation) string {
	had, _ := o.instance.Params["vmDisk"].(int)
	switch disk, given := o.values["vmDisk"].(int); {
	case given && disk < had && !s.options.DisksShrink:
		return "a disk cannot shrink"
	case !s.hasQuota(o):
		return noQuota
	case s.exceedsCPU(o):
		return "power-on failed: the vDC has no spare vCPU"
	}
	return ""
}

func (s *Server) exceedsCPU(o *operation) bool {
	return slices.ContainsFunc(s.above(o.subject()), func(parent *Instance) bool {
		quota, limited := parent.Params["cpuAllocated"].(int)
		used, _ := o.values["vmCpu"].(int)
		for _, other := range s.inside(parent) {
			if cpu, _ := other.Params["vmCpu"].(int); other != o.instance && other.Status == Running {
				used += cpu
			}
		}
		return limited && o.values["vmCpu"] != nil && used > quota
	})
}

// settleMachine leaves in the parameters what the switches say that reads show.
func (s *Server) settleMachine(o *operation) {
	params := o.instance.Params
	if key, given := params["userPublicKey"].(string); given && s.options.TrimsKeys {
		params["userPublicKey"] = strings.TrimSpace(key)
	}
	if params["vmDisk"] == nil && s.options.Placeholders {
		params["vmDisk"] = 0
	}
	ports, _ := params["accessPortList"].([]any)
	for _, port := range []string{"22", "10050"} {
		own := object{"port": port, "type": "tcp"}
		if s.options.EchoesPorts && !slices.ContainsFunc(ports, func(other any) bool { return textOf(other) == textOf(own) }) {
			ports = append(ports, own)
		}
	}
	if len(ports) == 0 && s.options.Placeholders {
		ports = []any{object{}}
	}
	params["accessPortList"] = ports
}
