package emulator

import "slices"

const postgresService = 90

func postgres(manualOutputs bool) Service {
	list := func(code string) Parameter { return Parameter{Code: code, DataType: "json", Default: "[]"} }
	server := func(versions ...string) Parameter {
		return groupField("postgresConfiguration", textField("version", "17", versions...),
			flagField("poolerMaster", "false"), flagField("poolerSlave", "false"), flagField("sslRequired", "true"))
	}
	var (
		startup = groupField("startupConfiguration", Parameter{Code: "resourceRealm", DataType: "string", Realm: true, Default: AppRealm})
		cluster = groupField("clusterConfiguration", numberField("cpu", "500", 1, 0), numberField("memory", "512", 1, 0),
			numberField("disk", "10", 1, 0), numberField("replicas", "1", 1, 0, "1", "3", "5", "7"))
		access = groupField("accessConfiguration", textField("masterIpSpace", nil, ipSpaces...), textField("slaveIpSpace", nil, ipSpaces...),
			list("masterAccessList"), list("slaveAccessList"))
		conf = groupField("postgresConf", textField("log_connections", "off", "off", "on"), textField("log_disconnections", "off", "off", "on"),
			numberField("max_connections", "100", 1, 0))
		backup = groupField("backupConfiguration",
			Parameter{Code: "s3Uid", DataType: "uuid", Refers: 12, Default: "00000000-0000-0000-0000-000000000000"},
			numberField("retain", "7", 1, 0), textField("schedule", "0 0 * * *"), numberField("incrementCount", "0", 0, 0))
		autoscale = groupField("autoscaleConfiguration", flagField("enabled", "false"), numberField("percent", "10", 1, 0, "10", "15", "20"),
			numberField("quota", "100", 1, 0), numberField("schedule", "0", 0, 0, "0", "5", "12", "23"))
		mtls = groupField("mtlsConfiguration", textField("type", "off", "off", "manual", "auto"), numberField("durationCA", "175200", 1, 0),
			numberField("durationServer", "43800", 1, 0), textField("certCA", ""), textField("certServer", ""))
	)
	laterServer, laterMTLS := server("16", "17", "18").forModify(), mtls.forModify()
	laterServer.Members[3].Default = "false,true" // as the real form has it
	laterMTLS.Members = append(laterMTLS.Members, flagField("refreshCert", "false"))
	out := object{"internalMaster": "master.db.example.test", "internalSlave": "slave.db.example.test", "externalMaster": ""}
	if manualOutputs {
		out = object{"internalConnect": object{"master": "master.db.example.test", "slave": "slave.db.example.test"}, "externalConnect": object{}}
	}
	return Service{ID: postgresService, Realms: []string{AppRealm}, Out: out, obstacle: postgresObstacle, settle: settlePostgres,
		Secrets: map[string]string{"users": `{"app":{"password":"emulated-pg-secret"}}`},
		Forms: map[string]Form{
			"create": {19, []Parameter{startup.required(789), cluster.required(788), access.required(790), server("15", "16", "17", "18").required(791),
				conf.optional(792), backup.required(793), autoscale.required(794), mtls.required(1094)}},
			"modify": {48, []Parameter{cluster.forModify().required(795), access.forModify().required(796), laterServer.required(797),
				conf.forModify().optional(798), backup.forModify().required(799), autoscale.forModify().required(800), laterMTLS.required(1095)}},
			"delete":  {20, []Parameter{flagField("deleteS3Bucket", "true").required(457)}},
			"suspend": {ID: 115}, "resume": {ID: 114}, "reconcile": {ID: 263}, "restart": {ID: 54},
		}}
}

func postgresObstacle(_ *Server, o *operation) string {
	mtls, _ := o.values["mtlsConfiguration"].(object)
	server, _ := o.values["postgresConfiguration"].(object)
	ca, _ := mtls["durationCA"].(int)
	switch own, _ := mtls["durationServer"].(int); {
	case mtls != nil && mtls["type"] != "off" && server["sslRequired"] == false:
		return "mTLS needs sslRequired"
	case mtls["type"] == "manual" && (mtls["certCA"] == "" || mtls["certServer"] == ""):
		return "manual mTLS needs both certificates"
	case own > ca:
		return "the server's certificate would outlive the CA's"
	}
	return ""
}

func settlePostgres(s *Server, o *operation) {
	instance := o.instance
	switch o.name {
	case "create":
		instance.Backups = true
	case "delete":
		instance.Backups = instance.Backups && instance.Params["deleteS3Bucket"] == false
	case "modify":
		if mtls, _ := o.values["mtlsConfiguration"].(object); mtls["refreshCert"] == true {
			instance.Renewals++
		}
		for code, member := range map[string]string{"postgresConfiguration": "version", "backupConfiguration": "s3Uid"} {
			was, _ := o.before[code].(object)
			if now, given := o.values[code].(object); given && s.options.KeepsVersionAndStorage {
				now[member] = was[member]
			}
		}
	}
}

func gitea() Service {
	const label = `[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?`
	size := func(first, leastCPU int) []Parameter {
		return []Parameter{
			numberField("resourceCPU", "500", leastCPU, 4000).required(first), numberField("resourceMemory", "512", 256, 8192).required(first + 1),
			numberField("resourceDisk", "1", 1, 999).required(first + 2), numberField("resourceInstances", "1", 1, 7).required(first + 3)}
	}
	annotations, ini := Parameter{Code: "ingressExtraAnnotations", DataType: "map"}, Parameter{Code: "iniServerParams", DataType: "map"}
	return Service{ID: 99, Out: object{"connectionUrl": "https://gitea.example.test"}, Forms: map[string]Form{
		"create": {82, slices.Concat(size(232, 300), []Parameter{
			referenceField("psqlUid", postgresService).required(238),
			{ID: 237, Code: "domain", DataType: "string", Required: true, Pattern: "^" + label + `(\.` + label + ")*$", Default: "gitea-1", unique: true},
			annotations.optional(818), ini.optional(821)})},
		"modify": {91, append(size(259, 500), annotations.optional(819), ini.optional(820))},
		"delete": {ID: 83}, "suspend": {ID: 126}, "resume": {ID: 127},
	}}
}
