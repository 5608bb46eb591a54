package emulator

import (
	"slices"

	"github.com/google/uuid"
)

// Service is one entry of the catalogue.
type Service struct {
	ID     int
	Realms []string
	// Forms has the service's operations by name.
	Forms map[string]Form
	// Initial are the parameters that a new instance has without being given them, and Out what it reports.
	Initial, Out map[string]any
	Secrets      map[string]string

	// container marks a service whose suspend and delete reach all that is inside an instance.
	container bool
	// obstacle says why an operation fails once it runs, if it does.
	obstacle func(*Server, *operation) string
	// settle is what the service does beyond storing an operation's values.
	settle func(*Server, *operation)
}

// Form is one operation of a service.
type Form struct {
	ID         int
	Parameters []Parameter
}

// Parameter is one value of a form, or one member of a group.
type Parameter struct {
	ID             int
	Code, DataType string
	Required       bool
	// Default is nil for none.
	Default any
	// Pattern, Min with Max, and OneOf limit the value.
	Pattern  string
	Min, Max int
	OneOf    []string
	// Realm marks a value that must be among the service's realms, and Refers is the service whose instance it names.
	Realm   bool
	Refers  int
	Members []Parameter

	// unique is among a service's instances, fixed cannot change though modify carries it, and random has a new default in each form.
	unique, fixed, random bool
}

const (
	positive = "integer &gt; 0"
	natural  = "integer &gt;= 0"
	group    = "map-fixed"
	groups   = "array-map-fixed"

	// The realms of the Node.js and the S3 service.
	AppRealm     = "k8s-4-ext-nubes-ru"
	StorageRealm = "s3.msk-1.ngcloud.ru"
)

func nodeJS(flat bool) Service {
	const sample = "https://git.example.test/sample.git"
	versions := []string{"18", "20", "22", "23"}
	renumbered := func(first int, parameters ...Parameter) []Parameter {
		for i := range parameters {
			parameters[i].ID = first + i
		}
		return parameters
	}
	startup := Parameter{Code: "startupConfiguration", DataType: group, Required: true, Members: []Parameter{{Code: "resourceRealm", Realm: true, Default: AppRealm}}}
	cluster := Parameter{Code: "clusterConfiguration", DataType: group, Required: true, Members: []Parameter{
		{Code: "cpu", DataType: positive, Default: 200}, {Code: "memory", DataType: positive, Default: 256},
		{Code: "replicas", DataType: positive, OneOf: []string{"1", "3", "5", "7"}, Default: 1}}}
	access := Parameter{Code: "accessConfiguration", DataType: group, Required: true, Members: []Parameter{{Code: "domain", Default: "node-1a2b3c4d"}}}
	app := Parameter{Code: "appConfiguration", DataType: group, Required: true, Members: []Parameter{
		{Code: "version", OneOf: versions, Default: "23"}, {Code: "gitPath", Pattern: "^https://", Default: sample}, {Code: "healthPath", Default: ""}}}
	env := Parameter{Code: "jsonEnv", DataType: "map", Default: "{}"}
	create, modify, redeploy := renumbered(1028, startup, cluster, access, app, env), renumbered(1033, cluster, app, env), renumbered(1036, startup)
	if flat {
		env.Required = true
		create = renumbered(149,
			Parameter{Code: "domain", Required: true, Default: "web01"}, Parameter{Code: "gitPath", Required: true, Default: sample},
			Parameter{Code: "healthPath", Required: true}, env,
			Parameter{Code: "resourceCPU", DataType: positive, Required: true, Min: 100, Max: 4000, Default: 500},
			Parameter{Code: "resourceMemory", DataType: positive, Required: true, Min: 128, Max: 8192, Default: 1024},
			Parameter{Code: "resourceInstances", DataType: positive, Required: true, Min: 1, Max: 7, Default: 1},
			Parameter{Code: "resourceRealm", Required: true, Realm: true})
		create = append(create, Parameter{ID: 270, Code: "appVersion", Required: true, OneOf: versions, Default: "23"})
		// No source gives the flat form's modify ids.
		modify, redeploy = renumbered(901, append(slices.Clone(create[1:7]), create[8])...), nil
	}
	return Service{
		ID: 95, Realms: []string{AppRealm, "k8s-5-ext-nubes-ru"},
		Out: map[string]any{"connectionUrl": "https://app.example.test", "monitoring": map[string]any{"logs": "https://logs.example.test"}},
		Forms: map[string]Form{"create": {58, create}, "modify": {59, modify}, "redeploy": {60, redeploy}, "delete": {ID: 61},
			"suspend": {ID: 120}, "resume": {ID: 121}, "reconcile": {ID: 374}},
	}
}

func storage() Service {
	return Service{
		ID: 12, Realms: []string{StorageRealm}, Secrets: map[string]string{"users": `[{"access_key":"AK1","secret_key":"emulated-s3-secret"}]`},
		obstacle: usedBy(13, "the storage still has buckets"),
		Initial:  map[string]any{"maxSizeGbPerUser": 1024, "maxObjectsPerBucket": 10000000, "maxBucketsPerUser": 25, "userName": "s3-user"},
		Out:      map[string]any{"urlConnect": "https://s3.example.test", "isTrial": false, "dtEndTrial": nil},
		Forms: map[string]Form{
			"create": {1, []Parameter{
				{ID: 163, Code: "resourceRealm", Required: true, Realm: true, Default: StorageRealm},
				{ID: 320, Code: "displayName", Required: true, Pattern: "^[a-zA-Z0-9_]{1,61}[a-zA-Z0-9]$"}}},
			"modify": {4, []Parameter{
				{ID: 50, Code: "maxSizeGbPerUser", DataType: positive, Min: 1, Max: 50000, Default: 1024},
				{ID: 51, Code: "maxObjectsPerBucket", DataType: positive, Min: 1, Max: 10000000, Default: 10000000},
				{ID: 52, Code: "maxBucketsPerUser", DataType: positive, Min: 1, Max: 1000, Default: 25}}},
			"suspend": {ID: 2}, "resume": {ID: 3}, "delete": {ID: 5}, "reconcile": {ID: 407},
		},
	}
}

func bucket() Service {
	flag := func(id int, code string) Parameter {
		return Parameter{ID: id, Code: code, DataType: "boolean", Required: true, Default: "false"}
	}
	return Service{ID: 13, Forms: map[string]Form{"delete": {ID: 52}, "create": {51, []Parameter{
		{ID: 124, Code: "s3UserUid", DataType: "uuid", Required: true, Refers: 12},
		{ID: 125, Code: "bucketName", Required: true, Pattern: "^[a-z0-9-]+$"},
		{ID: 126, Code: "maxSize", Required: true, Default: "-1"},
		flag(127, "readAll"), flag(128, "listAll"), flag(129, "corsAll"),
		{ID: 130, Code: "placement", Required: true, OneOf: []string{"HOT", "COLD"}, Default: "HOT"},
	}}}}
}

// byDefault is nil for none.
func (p Parameter) byDefault() any {
	if p.random {
		return "r" + uuid.NewString()[:7]
	}
	return p.Default
}

func (p Parameter) render() map[string]any {
	p.Default = p.byDefault()
	rendered := map[string]any{"svcOperationCfsParamId": p.ID, "svcOperationCfsParam": p.Code, "label": "Параметр", "isRequired": p.Required,
		"defaultValue": p.Default, "paramValue": p.Default, "refSvcId": p.Refers, "dataDescriptor": nil}
	if p.DataType != "" {
		rendered["dataType"] = p.DataType
	}
	if p.Members != nil {
		members := map[string]any{}
		for _, m := range p.Members {
			members[m.Code] = map[string]any{"svcOperationCfsSubparam": m.Code, "dataType": m.DataType, "isRequired": true, "defaultValue": m.Default}
		}
		rendered["dataDescriptor"] = members
	}
	return rendered
}

func (f Form) render() []any {
	rendered := []any{}
	for _, p := range f.Parameters {
		rendered = append(rendered, p.render())
	}
	return rendered
}

// renumbered gives the parameters the ids of another environment.
func (s Service) renumbered() Service {
	forms := map[string]Form{}
	for name, form := range s.Forms {
		form.Parameters = slices.Clone(form.Parameters)
		for i := range form.Parameters {
			form.Parameters[i].ID += 5000
		}
		forms[name] = form
	}
	s.Forms = forms
	return s
}
