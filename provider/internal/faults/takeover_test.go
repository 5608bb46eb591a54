package faults

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestTakeover opens the state of hand-written providers.
func TestTakeover(t *testing.T) {
	runTheme(t, "takeover", map[string]func(*lab){"adoption": parts(map[string]func(*lab){
		"id-is-a-path":        idIsAPath,
		"id-with-commas":      idWithCommas,
		"id-is-misread":       idIsMisread,
		"id-is-escaped":       idIsEscaped,
		"moved-secret":        movedSecret,
		"own-state":           ownState,
		"blocks":              inheritedBlocks,
		"dynamic-blocks":      dynamicBlocks,
		"new-blocks":          newBlocks,
		"attribute-as-blocks": attributeAsBlocks,
		"zeros":               inheritedZeros,
		"moved":               movedState,
	})})
}

const (
	crate   = "lab_crate.x"
	crateAt = "/crates/c1"
	// sdkPrivate is what HashiCorp's older SDK keeps: time limits in nanoseconds, and the version as text.
	sdkPrivate = `{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0":{"create":600000000000,"read":60000000000},"schema_version":"1"}`
)

func labCrate(lines ...string) string { return resource(crate, append(lines, `name = "a"`)...) }

// inherit writes state as a provider of that SDK leaves it, with an attribute that ours lacks.
func (l *lab) inherit(typeName string, version int, attributes string) {
	l.WriteFile("terraform.tfstate", fmt.Sprintf(`{"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "l", "resources": [
		{"mode": "managed", "type": %q, "name": "x", "provider": %q, "instances": [{"schema_version": %d, "private": %q,
		"attributes": %s}]}]}`, typeName, `provider["`+l.Address+`"]`, version, base64.StdEncoding.EncodeToString([]byte(sdkPrivate)),
		encode(patched(decode(`{"name": "a", "self_link": "x"}`), decode(attributes)))))
}

func (l *lab) dropPrivateState() {
	l.WriteFile("terraform.tfstate", regexp.MustCompile(`"private": *"[^"]*"`).ReplaceAllString(l.ReadFile("terraform.tfstate"), `"private": ""`))
}

func (l *lab) expectUntouched() {
	l.t.Helper()
	l.ExpectEmptyPlan()
	l.expectRequests(writes, 0)
}

func idIsAPath(l *lab) {
	l.use("path")
	l.api.Change(crateAt, `{"id": "c1", "name": "a"}`)
	const timeouts = "timeouts {\ncreate = \"10m\"\n}"
	l.inherit("lab_crate", 0, `{"id": "/crates/c1"}`)
	l.configure(labCrate(timeouts)).Fails("plan", "only the earlier provider can bring it to version 1")
	l.inherit("lab_crate", 1, `{"id": "/crates/c1", "timeouts": {"create": "10m", "read": null}}`)
	l.WriteFile("terraform.tfstate", strings.Replace(l.ReadFile("terraform.tfstate"), `"private"`, `"identity_schema_version": 0, "identity": {"key": "c1"}, "private"`, 1))
	l.expectUntouched()

	acctest.Lacks(l.t, l.configure(labCrate(`grade = "b"`)).Converge(), `"/crates/c1" -> (known`)
	l.expectHeld(crateAt, `{"id": "c1", "name": "a", "grade": "b"}`)
	l.Reimport(crate, crateAt)
	l.Expect(crate, "api_id", "c1")
	l.Converge("-replace=" + crate)
	l.Expect(crate, "id", "/crates/1")
	l.expectObjects("/crates/1")
}

func idWithCommas(l *lab) {
	l.use("commas")
	l.api.Change(crateAt, `{"id": "c1", "name": "a", "project": "p1", "region": "eu"}`)
	l.configure(labCrate(`project = "p1"`, `region = "eu"`))
	l.inherit("lab_crate", 0, `{"id": "p1,eu,west,c1"}`)
	l.Fails("plan", "in more than one way")
	l.inherit("lab_crate", 0, `{"id": "p2,eu,c1", "project": "p1"}`)
	l.Fails("plan", `its id "p2,eu,c1" does not have the form p1,REGION,API_ID`)
	l.inherit("lab_crate", 0, `{"id": "p1,eu,c1", "project": "p1"}`)
	l.expectUntouched()

	l.configure(labCrate(`project = "p1"`, `region = "us"`)).Converge()
	l.Expect(crate, "id", "p1,us,c1")
	l.Reimport(crate, "crate:c1")
	l.Expect(crate, "id", "p1,us,c1")

	// A refresh takes its limit from state.
	l.configure(labCrate(`project = "p1"`, `region = "us"`, "timeouts {\nread = \"1ns\"\n}")).Apply()
	l.Fails("plan", "timed out after 1ns")
	l.configure(labCrate(`project = "p1"`, `region = "us"`)).Converge("-refresh=false")
}

func idIsMisread(l *lab) {
	l.api.Change(crateAt, `{"id": "c1", "name": "a"}`)
	l.inherit("lab_crate", 0, `{"id": "p1,eu,c1"}`)
	l.configure(labCrate()).Fails("apply", "another provider wrote this state")
	l.Fails("destroy -refresh=false", "another provider wrote this state")
	l.expectState(crate)
	l.inherit("lab_crate", 0, `{"id": "12345"}`)
	l.Fails("apply", "another provider wrote this state")
	for _, id := range []string{"crates/c1", "%631", "a", "a_c1"} {
		l.inherit("lab_crate", 0, fmt.Sprintf(`{"id": %q}`, id))
		l.dropPrivateState()
		l.Fails("apply", "another provider wrote this state")
	}
	l.inherit("lab_crate", 0, `{}`)
	l.Fails("apply", "it has no id")
	l.expectRequests(writes, 0)

	// Once a read has found the object, the id is known to be right.
	l.inherit("lab_crate", 0, `{"id": "c1"}`)
	l.Apply()
	l.api.Put(crateAt, nil)
	l.expectPlanned(crate)
}

// idIsEscaped has an address that is an argument, and that state has only inside its id.
func idIsEscaped(l *lab) {
	l.use("keyed")
	l.api.Change("/crates/c 1", `{"id": "c 1", "name": "a"}`)
	l.inherit("lab_crate", 0, `{"id": "crates:c%201"}`)
	l.configure(labCrate(`key = "c 1"`)).Fails("apply", "another provider wrote this state")
	l.inherit("lab_crate", 0, `{"id": "crates:c 1"}`)
	l.expectUntouched()
}

// ownState is about tainted objects, which the CLI replaces without their private state.
func ownState(l *lab) {
	l.use("path") // with which state that lacks our key is always doubted
	l.configure(labCrate()).Apply()
	l.Run("taint", crate)
	l.api.Put("/crates/1", nil)
	l.attemptApply("-refresh=false")
	l.expectObjects("/crates/2")

	l.Run("taint", crate)
	off := l.api.On("DELETE", func(request, func() answer) answer { return failure(http.StatusForbidden, "locked") })
	l.Fails("apply", "locked")
	off()
	l.api.Put("/crates/2", nil)
	l.expectPlanned(crate)

	// There, earlier releases left no private state at all.
	l.mapping = l.folder + "/mapping.yaml"
	l.inherit("lab_crate", 0, `{"id": "2"}`)
	l.dropPrivateState()
	l.configure(labCrate()).expectPlanned(crate)
}

func dynamicBlocks(l *lab) {
	l.use("blocks")
	const at = "/crates/1"
	dynamic := func(colours, lengths string) *lab {
		return l.configure(`resource "terraform_data" "colours" { input = `+colours+` }`, `resource "terraform_data" "lengths" { input = `+lengths+` }`, labCrate(
			"dynamic \"lid\" {\nfor_each = terraform_data.colours.output\ncontent { colour = lid.value }\n}",
			"dynamic \"straps\" {\nfor_each = terraform_data.lengths.output\ncontent { length = straps.value }\n}",
			`weight = length(terraform_data.lengths.output)`))
	}
	dynamic("[]", "[]").Converge()
	l.expectHeld(at, `{"id": "1", "name": "a"}`)
	dynamic(`["red"]`, "[1]").Converge()
	const held = `{"id": "1", "name": "a", "weight": 1, "lid": {"colour": "red"}, "straps": [{"length": 1}]}`
	l.expectHeld(at, held)
	for _, drift := range []string{`{"lid": {"colour": "blue"}}`, `{"straps": [{"length": 1}, {"length": 2}]}`, `{"weight": 0}`, `{"weight": null}`} {
		l.api.Change(at, drift)
		l.Apply()
		l.expectHeld(at, held)
	}
	l.expectError(dynamic(`["red", "blue"]`, "[1]").attemptApply(), "lid may be given only once")
	l.expectHeld(at, held)
	dynamic("[]", "[]").Converge()
	l.expectHeld(at, `{"id": "1", "name": "a"}`)

	l.configure(labCrate(lid(""), `weight = 0`, strap("length = 1\nnote = \"\""))).Converge()
	l.expectHeld(at, `{"id": "1", "name": "a", "lid": {}, "straps": [{"length": 1}]}`)
	for _, drift := range []string{`{"weight": 7}`, `{"grade": "b"}`, `{"straps": [{"length": 1, "note": "theirs"}]}`} {
		l.api.Change(at, drift)
		l.Converge()
		l.expectHeld(at, `{"id": "1", "name": "a", "lid": {}, "straps": [{"length": 1}]}`)
	}
}

func lid(lines string) string   { return "lid {\n" + lines + "\n}" }
func strap(lines string) string { return "straps {\n" + lines + "\n}" }

func inheritedBlocks(l *lab) {
	l.use("blocks")
	l.api.Change(crateAt, `{"id": "c1", "name": "a", "lid": {"colour": "red", "serial": "s"}, "straps": [{"length": 2}, {"length": 1, "note": "n"}]}`)
	straps := strap("length = 1\nnote = \"n\"") + "\n" + strap("length = 2")
	l.configure(labCrate(lid(`colour = "red"`), straps))
	l.inherit("lab_crate", 0, `{"id": "c1", "lid": [{"colour": "red"}, {"colour": "blue"}]}`)
	l.Fails("plan", "it has several of lid")
	l.inherit("lab_crate", 0, `{"id": "c1", "lid": [{"colour": "red"}], "straps": [{"length": 1, "note": "n"}, {"length": 2, "note": ""}]}`)
	l.expectUntouched()

	// The plan has to show that a block goes, so the apply removes it.
	l.configure(labCrate(strap("length = 2"))).Converge()
	l.expectHeld(crateAt, `{"id": "c1", "name": "a", "straps": [{"length": 2}]}`)
}

func newBlocks(l *lab) {
	l.use("blocks")
	const at = "/crates/1"
	l.configure(labCrate(lid(""), lid(""))).Fails("validate", "lid may be given only once")
	l.configure(labCrate()).Converge()
	l.api.Change(at, `{"lid": {"colour": "theirs"}}`)
	l.ExpectEmptyPlan()

	read := `data "lab_crate" "x" { id = lab_crate.x.id }` + "\n" + `output "colours" { value = "${lab_crate.x.lid[0].colour} ${data.lab_crate.x.lid[0].colour}" }`
	full := labCrate(lid("colour = \"red\"\nhinge {\nside = \"left\"\n}"), strap("length = 1"))
	acctest.Contains(l.t, l.configure(full, read).Converge(), `colours = "red red"`)
	const held = `{"id": "1", "name": "a", "lid": {"colour": "red", "hinge": {"side": "left"}}, "straps": [{"length": 1}]}`
	l.expectHeld(at, held)
	l.api.Change(at, `{"lid": null, "straps": []}`)
	l.configure(full).Converge()
	l.expectHeld(at, held)
	l.Reimport(crate, "1")
	l.ExpectEmptyPlan()
	l.configure(labCrate()).Converge()
	l.expectHeld(at, `{"id": "1", "name": "a"}`)
}

func attributeAsBlocks(l *lab) {
	l.use("attribute")
	l.api.Change(crateAt, `{"id": "c1", "name": "a", "lid": {"colour": "red", "serial": "s"}}`)
	l.inherit("lab_crate", 0, `{"id": "c1", "lid": [{"colour": "red", "serial": "s", "hinge": []}]}`)
	l.configure(labCrate()).expectUntouched()
	l.configure(labCrate(lid(`colour = "red"`))).expectUntouched()
	l.configure(labCrate(lid("hinge {}"))).Fails("validate", "lid.hinge needs side")

	l.configure(labCrate(lid("hinge {\nside = \"left\"\n}"))).Converge()
	acctest.Contains(l.t, encode(l.api.Get(crateAt)), `"colour":"red"`, `"hinge":{"side":"left"}`)
	l.configure(labCrate(lid(`colour = "blue"`), strap("length = 1"))).Converge("-replace=" + crate)
	l.expectHeld("/crates/1", `{"id": "1", "name": "a", "lid": {"colour": "blue"}, "straps": [{"length": 1}]}`)
}

func inheritedZeros(l *lab) {
	l.use("blocks")
	l.api.Change(crateAt, `{"id": "c1", "name": "a", "weight": 5}`)
	l.inherit("lab_crate", 0, `{"id": "c1", "grade": "", "weight": 5, "hint": "", "force": false, "lid": [], "straps": []}`)
	l.configure(labCrate(`weight = 5`)).expectUntouched()
	l.configure(labCrate(`weight = 5`, `grade = ""`, `hint = ""`, `force = false`)).expectUntouched()

	// The other provider would have removed the weight, though nothing says that it was configured.
	l.configure(labCrate(`grade = "a"`, `hint = "h"`)).Converge()
	l.expectHeld(crateAt, `{"id": "c1", "name": "a", "grade": "a", "hint": "h"}`)
	l.configure(labCrate(`grade = ""`, `weight = 0`)).Converge()
	l.expectHeld(crateAt, `{"id": "c1", "name": "a"}`)
	l.Converge("-replace=" + crate)
	l.expectHeld("/crates/1", `{"id": "1", "name": "a"}`)
}

func moved(from string) string { return "moved {\nfrom = " + from + ".x\nto = " + crate + "\n}" }

func movedSecret(l *lab) {
	l.use("box")
	l.configure(resource("lab_box.x", `name = "a"`, `hint = "hush-hush"`)).Apply()
	l.use("moved")
	output := l.configure(labCrate(`hint = "hush-hush"`), moved("lab_box")).Converge()
	acctest.Lacks(l.t, output, "hush-hush")
	l.expectNoWarning(output)
	l.expectRequests(writes, 1)
	l.configure(labCrate(`hint = "another-one"`)).Converge()
	l.expectHeld("/crates/1", `{"id": "1", "name": "a", "hint": "another-one"}`)
}

func movedState(l *lab) {
	l.use("box")
	l.configure(resource("lab_box.x", `name = "a"`, `grade = "a"`)).Apply()
	l.mapping = l.folder + "/mapping.yaml"
	l.configure(labCrate(), moved("lab_box")).Fails("plan", "moved_from: [lab_box]")

	// Private state moves too, so the argument is known to have been removed.
	l.use("moved")
	acctest.Contains(l.t, l.configure(labCrate(), moved("lab_box")).Converge(), "0 added, 1 changed, 0 destroyed")
	l.expectHeld("/crates/1", `{"id": "1", "name": "a"}`)
	l.Expect(crate, "id", "/crates/1")

	// The CLI starts each provider that state names, so the same program stands in for the earlier one.
	const earlier = "example.test/earlier/lab"
	l.WriteFile("cli.tfrc", fmt.Sprintf("provider_installation {\ndev_overrides {\n%q = %q\n%q = %[2]q\n}\n}\n", l.Address, filepath.Dir(l.program.binary), earlier))
	l.inherit("lab_chest", 0, `{"id": "/crates/1"}`)
	l.WriteFile("terraform.tfstate", strings.ReplaceAll(l.ReadFile("terraform.tfstate"), l.Address, earlier))
	acctest.Contains(l.t, l.configure(labCrate(), moved("lab_chest")).Converge(), "0 added, 0 changed, 0 destroyed")
	l.expectState(crate)
	acctest.Lacks(l.t, l.ReadFile("terraform.tfstate"), earlier)
}
