package infer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// fillers spells a call with what fills its parameters and the parts of its body.
func fillers(op *model.Operation) string {
	text := op.Method + " " + op.Path
	source := func(ref model.Ref, constant string) string {
		if ref.Attribute == nil {
			return constant
		}
		return ref.Path()
	}
	for _, p := range op.Params {
		text += " " + p.Name + "=" + source(p.Attribute, p.Value)
	}
	for _, part := range op.Body {
		text += " " + strings.Join(part.At, ".") + ":" + source(part.Attribute, part.Value)
	}
	for _, match := range op.Match {
		text += " picks " + match.Attribute.Path()
	}
	for _, condition := range op.When {
		text += " when " + strings.Join(append([]string{condition.Attribute.Path()}, condition.Values...), " ")
	}
	return text
}

// facts lists what a built provider does. Each resource goes by its create's path, so that no fact depends on a name.
func facts(provider *model.Provider) (all []string) {
	for _, r := range provider.Resources {
		add := func(fact string) { all = append(all, r.Create.Path+": "+fact) }
		for step, first := range map[string]*model.Operation{"read": r.Read, "update": r.Update, "delete": r.Delete, "list": r.List} {
			for _, op := range first.Calls() {
				add(step + " " + fillers(op))
			}
		}
		var identity []string
		for _, part := range r.Identity {
			identity = append(identity, part.Path())
		}
		add("identity " + strings.Join(identity, "/"))
		add(fmt.Sprint("singleton ", r.Singleton))
		for _, a := range r.Attributes {
			add(fmt.Sprint(a.Name, " is ", a.Mode, map[bool]string{true: " and replaces"}[a.Replace]))
			add(a.Name + " is read at " + strings.Join(a.ReadAt, "."))
		}
		if r.Parent != nil {
			add("parent " + provider.Resource(r.Parent.Resource).Create.Path + " by " + r.Parent.Attributes[0].Path())
		}
		if r.Lookup != nil && r.Lookup.Read != nil && r.Lookup.Unique {
			add("unique by " + fillers(r.Lookup.Read))
		}
	}
	for _, a := range provider.Actions {
		all = append(all, "action "+a.Call.Path)
	}
	for _, d := range provider.DataSources {
		all = append(all, "data source "+fillers(d.Read))
	}
	return all
}

// structures has the facts that hold for each spec. One that starts with "no " is the start of none.
var structures = map[string][]string{
	"create-name-fills-read-id": {
		"/relays/{name}: read GET /relays/{relay-id} relay-id=id", "/relays/{name}: update PUT /relays/{relay-id} relay-id=id",
		"/relays/{name}: delete DELETE /relays/{relay-id} relay-id=id", "/relays/{name}: id is Computed", "/relays/{name}: name is Required and replaces",
	},
	"doubled-parameter-name": {"data source GET /kinds/slug/{slug}/notes/{title} slug=kind_slug title=title"},
	"id-under-other-name":    {"/addresses: read GET /addresses/{address} address=ip", "/addresses: identity ip", "no /addresses: id is"},
	"narrow-patch-beats-put": {"/bots: update PUT /bots/{id} id=id", "/bots: note is Optional", "/bots: update PATCH /bots/{id} id=id secret:secret"},
	"rpc-not-inferred": {
		"/CreateLamp: read GET /GetLamp id=id", "/CreateLamp: update POST /UpdateLamp id=id", "/CreateLamp: delete POST /DeleteLamp id=id",
		"/CreateLamp: identity id", "/CreateLamp: text is Optional",
	},
	"secret-named-id":         {"/passes: identity access_key", "/passes: read GET /passes/{access_key} access_key=access_key"},
	"update-taken-for-create": {"/disks/{id}:copy: read GET /copies/{id} id=id", "/disks/{id}:copy: id is Computed", "/disks/{id}:copy: disk_id is Required and replaces", "no /copies/{id}:"},
	"verbs-and-links": {
		"/CreateTeam: read GET /GetTeamInfo id=id", "/CreateUser: delete POST /DeleteUser id=login_user_id",
		"/AddTeamNickname: read GET /GetTeamInfo id=team_id picks nickname", "/AddTeamNickname: parent /CreateTeam by team_id",
		"/AddTeamNickname: delete POST /RemoveTeamNickname teamId:team_id nickname:nickname",
		"/AllowTeamUser: update POST /DenyTeamUser teamId:team_id loginUserId:login_user_id rights.write:true when rights.write false",
		"/AllowTeamUser: delete POST /DenyTeamUser teamId:team_id loginUserId:login_user_id rights.read:true rights.write:true",
		"/rooms.create: read POST /rooms.info room_id:id", "/rooms.create: update POST /rooms.update room_id:id", "/rooms.create: list POST /rooms.list",
	},
	"elements-and-pairs": {
		"/hosts: read GET /hosts/{id}/policy id=id", "/hosts: policy is Optional", "/hosts: update PUT /hosts/{id}/password id=id new_password:password",
		"/hosts: update DELETE /hosts/{id}/lock id=id when locked false", "/hosts: update POST /hosts/{id}:remove-source id=id cidr:sources",
		"/hosts: delete POST /hosts/{id}:detach id=id when rack", "/hosts: image is Optional and replaces", "action /hosts/{id}:rebuild",
		"/hosts/{id}/rules: read GET /hosts/{id} id=host_id picks id", "/hosts/{id}/rules: delete DELETE /hosts/{id}/rules/{ruleId} id=host_id ruleId=id",
		"/hosts/{id}/admins/{login}: read GET /hosts/{id}/admins id=host_id picks login",
		"action /runs", "no /runs:", "action /images", "no /images:", "no /hosts/{id}/policy:",
	},
	"addresses-and-versions": {
		"/person: update POST /person/id/{id} id=id", "/person: id is Computed", "/person: unique by GET /person/name/{name} name=name", "no /person/name/{name}:",
		"/rules/{name}: update POST /rules/{name} name=name", "/engines/{name}: update POST /engines/{name}/tune name=name", "no /engines/{name}: update POST /engines/{name} ",
		"/quotas/{name}: singleton true", "/clubs: update PUT /clubs/{name} name=name currentVersion:version", "/clubs: version is Computed", "no /clubs: current_version",
		"/clubs/{club}/squads: read GET /squads/{id} id=id", "/clubs/{club}/squads: parent /clubs by club", "/clubs/{club}/squads: club is read at owner.name",
		"no /grants/{name}:", "/pets: tags is Optional and replaces", "/pages: update PUT /pages/{id} id=id If-Match=etag",
	},
}

// TestStructure judges the provider that an inferred mapping builds.
func TestStructure(t *testing.T) {
	for name, wanted := range structures {
		t.Run(name, func(t *testing.T) {
			spec, err := load.Spec("testdata/"+name+"/openapi.yaml", load.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var found diag.List
			built := build.Provider(model.Inputs{Spec: spec}, mapping.Parse("mapping", infer.Mapping(spec, infer.Options{Name: "demo"}).Text, &found), &found)
			if found.Err() != nil {
				t.Fatal(found.Err())
			}
			got := facts(built)
			for _, fact := range wanted {
				holds := slices.Contains(got, fact)
				if start, negated := strings.CutPrefix(fact, "no "); negated {
					holds = !slices.ContainsFunc(got, func(other string) bool { return strings.HasPrefix(other, start) })
				}
				if !holds {
					t.Errorf("this does not hold: %s", fact)
				}
			}
			if t.Failed() {
				t.Log(strings.Join(got, "\n"))
			}
		})
	}
}
