package verify_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"path"

	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// ruleCase is a thing with the one habit that a rule is for.
type ruleCase struct {
	thing kind
	// rack is a further resource, if it has a noun.
	rack   kind
	habits []habit
	// lines are all that --fix has to write. A rule that only chooses verify's own values has none.
	lines []string
	// unverified are the arguments that the pass says nothing about, or not all.
	unverified []string
	// says is a part of the report.
	says string
}

var (
	needsNote  = func(o fake.Object) bool { return o["note"] == nil }
	withRack   = kind{required: "name, rack_id", properties: "rack_id: {type: string}"}
	withAccess = kind{properties: "access: {type: string, enum: [read, write]}"}
	withCode   = kind{properties: "code: {type: string}"}
	withForms  = kind{properties: "code: {type: string}, form: {type: string, enum: [flat, tall, wide, round, square]}"}
)

var ruleCases = map[string]ruleCase{
	"listed object": {
		thing: kind{required: "name, project_id", properties: "project_id: {type: string}",
			paths: `/projects: {get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {type: object, properties: {id: {type: string}}}}}}}}}}`},
		habits:     []habit{holds("/projects/p7", `{"id": "p7"}`), refuses("/things", "no such project", func(o fake.Object) bool { return o["project_id"] != "p7" })},
		unverified: []string{"project_id"},
	},
	"free address": {
		thing: kind{keys: keys{"create": `{path: "/things/{id}", method: PUT}`, "list": "", "schema": "{attributes: {aliases: {id: name}}}"}},
		habits: []habit{missingIs(fake.Failure(http.StatusBadRequest, "there is no such thing")), func(api *fake.Server) {
			api.On("PUT", func(r fake.Request, _ next) fake.Answer { return api.Save(r.Path, r.Body) })
		}},
		lines: []string{`thing.absence.gone: [{"message":"there is no such thing","status":400}]`},
	},
	"lost answer": {
		thing: kind{required: "note", properties: "title: {type: string}", keys: keys{"schema": "{ignores: [name]}"}},
		habits: []habit{on("POST", func(_ fake.Request, next next) fake.Answer {
			next()
			return fake.Failure(http.StatusInternalServerError, "the mail could not be sent")
		})},
		lines: []string{`thing.lookup.attribute: "title"`},
	},
	"id": {
		thing:  kind{properties: "handle: {type: string, readOnly: true}", keys: keys{"list": ""}},
		habits: []habit{shows(func(o fake.Object) { o["handle"], o["id"] = o["id"], "row"+text(o["id"]) })},
		lines:  []string{`thing.schema.attributes.aliases.id: "handle"`},
	},
	"envelope": {
		habits: []habit{wraps("GET", func(o fake.Object) any { return fake.Object{"result": o} })},
		lines:  []string{`.spec.envelopes.GET /things/{id}: "result"`, `thing.read.response_envelope: "result"`},
	},
	"read from the list": {
		habits: []habit{answers("GET /things/", fake.Failure(http.StatusNotFound, "not found"))},
		lines:  []string{`thing.delete.params.id: "id"`, `thing.read.items: "."`, `thing.read.match.id: "id"`, `thing.read.path: "/things"`, `thing.update.params.id: "id"`},
	},
	"type in answers": {
		thing:  kind{properties: "tags: {type: array, items: {type: string}}"},
		habits: []habit{showsAs("tags", func(tags string) string { return strings.Trim(tags, "[]") })},
		lines:  []string{`thing.tags.type: "string"`},
	},
	"slow server": {habits: []habit{showsNewObjectsLate}},
	"absence": {
		habits: []habit{missingIs(fake.Failure(http.StatusBadRequest, "there is no such thing"))},
		lines:  []string{`thing.absence.gone: [{"message":"there is no such thing","status":400}]`},
	},
	"address of a call": {
		thing:  kind{properties: "handle: {type: string, readOnly: true}"},
		habits: []habit{writesByHandle},
		lines:  []string{`thing.delete.params.id: "handle"`, `thing.update.params.id: "handle"`},
	},
	"further delete": {
		thing:  kind{paths: `"/things/{id}/disable": {parameters: *id, post: *done}`},
		habits: []habit{deletesOnlyDisabled},
		lines: []string{`thing.delete: [{"method":"POST","params":{"id":"id"},"path":"/things/{id}/disable"},` +
			`{"method":"DELETE","params":{"id":"id"},"path":"/things/{id}"}]`},
	},
	"parameter of a delete": {
		thing: kind{properties: "revision: {type: string, readOnly: true}", keys: keys{"delete": `{path: "/things/{id}/end", method: DELETE}`},
			paths: `"/things/{id}/end": {parameters: *id, delete: {parameters: [{name: revision, in: query, schema: {type: string}}], responses: {"204": {description: done}}}}`},
		habits: []habit{stores(func(o, _ fake.Object) { o["revision"] = "r7" }), func(api *fake.Server) {
			api.On("DELETE", func(r fake.Request, _ next) fake.Answer {
				if !strings.HasSuffix(r.Target, "?revision=r7") {
					return fake.Failure(http.StatusBadRequest, "the revision is not the latest")
				}
				api.Put(path.Dir(r.Path), nil)
				return fake.Answer{Status: http.StatusNoContent}
			})
		}},
		lines: []string{`thing.delete.params.revision: "revision"`},
	},
	"named length": {
		habits: []habit{refuses("", "it is too long (maximum 15 characters)", func(o fake.Object) bool { return len(text(o["name"])) > 15 })},
		lines:  []string{`thing.name.max_length: 15`},
	},
	"new id": {
		thing: withCode,
		habits: []habit{stores(func(o, old fake.Object) {
			if old != nil && o["code"] != old["code"] {
				o["id"] = text(o["id"]) + "m"
			}
		})},
		lines: []string{"thing.code.replace: true"},
	},
	"place in answers": {
		thing: withCode,
		habits: []habit{shows(func(o fake.Object) {
			o["details"] = fake.Object{"code": o["code"]}
			delete(o, "code")
		})},
		lines: []string{`thing.code.read_at: "details.code"`},
	},
	"update call": {
		habits: []habit{func(api *fake.Server) {
			api.On("PATCH", func(r fake.Request, _ next) fake.Answer { return fake.Success(api.Get(r.Path)) })
		}},
		lines: []string{`thing.update.method: "PUT"`},
	},
	"named addition": {
		// Only a refusal can lead to a property that the spec has in answers alone.
		thing:  kind{properties: "code: {type: string, readOnly: true}"},
		habits: []habit{refuses("POST", `"code" is required`, func(o fake.Object) bool { return o["code"] == nil })},
		lines:  []string{`thing.code.mode: "required"`, `thing.code.send: "both"`},
	},
	"named value": {
		thing:      kind{required: "name, speed", properties: "speed: {type: string}"},
		habits:     []habit{refuses("", "speed must be one of slow, fast", func(o fake.Object) bool { return o["speed"] != "slow" && o["speed"] != "fast" })},
		lines:      []string{`thing.speed.example: "slow"`},
		unverified: []string{"speed"},
	},
	"named type": {
		thing:  kind{required: "name, size", properties: "size: {type: integer}"},
		habits: []habit{refuses("", "size must be a string", func(o fake.Object) bool { _, isText := o["size"].(string); return !isText })},
		lines:  []string{`thing.size.type: "string"`},
	},
	"without a neighbour": {
		thing: withRack, rack: kind{noun: "rack"},
		habits:     []habit{holds("/racks/s7", `{"id": "s7", "name": "approved"}`), refuses("/things", "not approved", func(o fake.Object) bool { return o["rack_id"] != "s7" })},
		unverified: []string{"rack_id"},
	},
	"existing object": {
		// No change of one value alters the refusal, so only the two together get through.
		thing: kind{required: "name, motor, gear", properties: "motor: {type: string}, gear: {type: string}"},
		habits: []habit{holds("/things/old", `{"id": "old", "name": "theirs", "motor": "x9", "gear": "g4"}`),
			holds("/things/older", `{"id": "older", "name": "others", "motor": "x9", "gear": "g4"}`),
			refuses("", "no", func(o fake.Object) bool { return o["motor"] != "x9" || o["gear"] != "g4" })},
		unverified: []string{"gear", "motor"},
	},
	"deactivation": {
		thing:  kind{properties: "active: {type: boolean}"},
		habits: []habit{deletesOnlyInactive},
		lines: []string{"thing.active.clear.active: true", `thing.delete: [{"body":{"active":{"value":false},"name":"name"},"method":"PATCH","params":{"id":"id"},` +
			`"path":"/things/{id}"},{"method":"DELETE","params":{"id":"id"},"path":"/things/{id}"}]`},
	},
	"position": {
		thing:  kind{properties: "rank: {type: integer, minimum: 0}"},
		habits: []habit{ranks("/things", "rank")},
		lines:  []string{"thing.rank.position: true"},
	},
	"parameter of the read": {
		thing: kind{properties: "code: {type: string}", keys: keys{"read": `{path: "/wide/{id}", method: GET}`}, paths: `/wide/{id}: {get: {responses: *one, parameters: [
    {name: id, in: path, required: true, schema: {type: string}}, {name: include, in: query, schema: {type: string, enum: [owner, code]}}]}}`},
		habits: []habit{showsCodeOnRequest},
		lines:  []string{`thing.read.params.include.value: "code"`},
	},
	"options of a type": {
		thing:  kind{required: "name, type", properties: "type: {type: string, enum: [mail, chat]}, address: {type: string}, room: {type: string}"},
		habits: []habit{takesOnlyOwnOptions(map[string]string{"mail": "address", "chat": "room"})},
		lines: []string{`thing.rules: [{"needs":{"type":["mail"]},"when":"address"},{"needs":"address","when":{"type":["mail"]}},` +
			`{"needs":{"type":["chat"]},"when":"room"},{"needs":"room","when":{"type":["chat"]}}]`},
	},
	"addition": {
		habits: []habit{refuses("", "no", needsNote)},
		lines:  []string{`thing.note.mode: "required"`},
	},
	"value": {
		thing:      kind{required: "name, digest", properties: "digest: {type: string}"},
		habits:     []habit{refuses("", "no", func(o fake.Object) bool { return o["digest"] != "sha256" })},
		lines:      []string{`thing.digest.example: "sha256"`},
		unverified: []string{"digest"},
	},
	"rich parent": {
		thing: withRack, rack: kind{noun: "rack", properties: "prepared: {type: boolean}", keys: keys{"schema": "{attributes: {overrides: {prepared: {send: create}}}}"}},
		habits: []habit{func(api *fake.Server) {
			refuses("/things", "no", func(o fake.Object) bool { return api.Get("/racks/" + text(o["rack_id"]))["prepared"] != true })(api)
		}},
	},
	"clear": {
		thing:  kind{properties: "size: {type: integer}"},
		habits: []habit{ignoresNull},
		lines:  []string{"thing.size.clear.size: 0"},
	},
	"nothing clears": {
		thing: withCode,
		habits: []habit{stores(func(o, old fake.Object) {
			if text(o["code"]) == "" || o["code"] == "0" {
				o["code"] = old["code"]
			}
		})},
		lines:      []string{`thing.code.clear: "never"`},
		unverified: []string{"code"},
	},
	"empty objects": {
		habits: []habit{holds("/things/theirs", `{"id": "theirs", "name": "theirs", "layout": {"rows": 2}}`),
			on("POST", func(r fake.Request, next next) fake.Answer {
				if r.Body["layout"] == nil {
					return fake.Failure(http.StatusForbidden, "no")
				}
				return next()
			})},
		lines: []string{`thing.create.body.layout.value: {}`},
	},
	"made-up value": {
		thing: withCode,
		habits: []habit{stores(func(o, old fake.Object) {
			if text(o["code"]) == "" {
				o["code"] = fake.Patched(fake.Object{"code": "c" + text(o["id"])}, old)["code"]
			}
		})},
		unverified: []string{"code"},
	},
	"beside a choice": {
		thing:      withForms,
		habits:     []habit{dropsCode(func(o fake.Object) bool { return o["form"] != "square" })},
		unverified: []string{"code"},
		says:       `it works only beside form = "square"`,
	},
	"one request": {
		thing: withCode,
		habits: []habit{on("PATCH", func(r fake.Request, next next) fake.Answer {
			if _, isSent := r.Body["code"]; isSent {
				return fake.Failure(http.StatusBadRequest, "code cannot be changed")
			}
			return next()
		})},
		lines: []string{`thing.code.send: "create"`},
	},
	"exclusive": {
		thing:  kind{properties: "left: {type: string}, right: {type: string}"},
		habits: []habit{refuses("", "no", func(o fake.Object) bool { return o["left"] != nil && o["right"] != nil })},
		lines:  []string{`thing.rules: [{"at_most_one_of":["left","right"]}]`},
	},
	"equivalent": {
		thing:  withAccess,
		habits: []habit{showsAs("access", func(string) string { return "granular" })},
		lines:  []string{`thing.access.equivalent: [["read","granular"],["write","granular"]]`},
	},
	"normalized": {
		thing:  withCode,
		habits: []habit{showsAs("code", func(code string) string { return fmt.Sprintf("%x", code) })},
		lines:  []string{"thing.code.normalized: true"},
	},
	"never shown": {
		thing:      withForms,
		habits:     []habit{shows(func(o fake.Object) { delete(o, "code") })},
		lines:      []string{"thing.code.returned: false"},
		unverified: []string{"code"},
	},
	"leave out": {
		thing:      withCode,
		habits:     []habit{refuses("", "not in this edition", func(o fake.Object) bool { return o["code"] != nil })},
		unverified: []string{"code"},
	},
}

func TestRules(t *testing.T) {
	for name, c := range ruleCases {
		t.Run(name, func(t *testing.T) {
			if name != "slow server" { // it changes the pace of the whole process
				t.Parallel()
			}
			kinds := []kind{c.thing}
			if c.rack.noun != "" {
				kinds = append(kinds, c.rack)
			}
			w := worldOf(t, kinds...).has(c.habits...)
			w.fix("thing")
			w.wantPass()
			w.wantLines(c.lines...)
			w.want("the unverified arguments", w.unverified("thing"), c.unverified)
			w.wantText("the report", w.report.String(), c.says)
			w.want("the verdict before the search", w.result("thing").WasOK, false)
			w.wantText("the trace", strings.Join(w.trace, "\n"), "acme_thing: "+name+": ")
		})
	}
}

func TestEveryRuleHasATest(t *testing.T) {
	if rules, tested := slices.Sorted(slices.Values(verify.RuleNames())), slices.Sorted(maps.Keys(ruleCases)); !slices.Equal(rules, tested) {
		t.Errorf("the rules are\n%q\nand ruleCases has\n%q", rules, tested)
	}
}

// Each server looks at first like the one that a blinding rule is for.
func TestNoBlindingWithoutProof(t *testing.T) {
	ownedByServer := []string{`thing.code.mode: "computed"`} // the proof of another rule holds
	for name, c := range map[string]ruleCase{
		"equivalent/one value reads back as yet another": {thing: kind{properties: "access: {type: string, enum: [list, read, write, share, admin]}"},
			habits: []habit{showsAs("access", func(sent string) string { return cmp.Or(map[string]string{"admin": "owner"}[sent], "granular") })}},
		"equivalent/all read back as one that can be sent": {thing: withAccess, habits: []habit{shows(func(o fake.Object) { o["access"] = "read" })},
			lines: []string{`thing.access.mode: "computed"`}},
		"normalized/a counter takes the value's place":  {thing: withCode, habits: []habit{countsInCode}, lines: ownedByServer},
		"normalized/every value comes back as the same": {thing: withCode, habits: []habit{showsAs("code", func(string) string { return "fixed" })}, lines: ownedByServer},
		"never shown/a choice cannot be tried": {thing: withForms, habits: []habit{dropsCode(func(o fake.Object) bool { return o["form"] != "square" }),
			refuses("", "not in this edition", func(o fake.Object) bool { return o["form"] == "square" })}},
		"never shown/it shows beside a second object": {thing: withCode, habits: []habit{func(api *fake.Server) {
			api.Shows = func(o fake.Object) {
				if len(api.List("/things")) < 2 {
					delete(o, "code")
				}
			}
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, c.thing).has(c.habits...)
			w.fix()
			w.want("the blinding lines", w.blinding(), c.lines)
			w.wantNoTrace()
			if result := w.result("thing"); result.OK && len(w.unverified("thing"))+len(w.lines()) == 0 {
				t.Error("it passes, and says nothing of the value")
			}
		})
	}
}

func (w *world) unverified(resource string) (arguments []string) {
	for _, u := range w.result(resource).Untested {
		arguments = append(arguments, u.Argument)
	}
	slices.Sort(arguments)
	return arguments
}

func missingIs(answer fake.Answer) habit {
	return on("GET /things/", func(_ fake.Request, next next) fake.Answer {
		if found := next(); found.Status != http.StatusNotFound {
			return found
		}
		return answer
	})
}

func showsAs(property string, respell func(string) string) habit {
	return shows(func(o fake.Object) {
		if o[property] != nil {
			o[property] = respell(text(o[property]))
		}
	})
}

func dropsCode(when func(fake.Object) bool) habit {
	return stores(func(o, _ fake.Object) {
		if when(o) {
			delete(o, "code")
		}
	})
}

func countsInCode(api *fake.Server) {
	count := 0
	api.Stores = func(o, old fake.Object) {
		if count++; o["code"] != nil && o["code"] != old["code"] {
			o["code"] = fmt.Sprint("n", count)
		}
	}
}

func ignoresNull(api *fake.Server) {
	api.On("PATCH", func(r fake.Request, next next) fake.Answer {
		maps.DeleteFunc(r.Body, func(_ string, value any) bool { return value == nil })
		return next()
	})
}

func showsNewObjectsLate(api *fake.Server) {
	const lag = 850 * time.Millisecond // longer than verify waits at first, and shorter than its second look
	made := map[string]time.Time{}
	api.Stores = func(o, old fake.Object) {
		if old == nil {
			made[text(o["id"])] = time.Now()
		}
	}
	isLate := func(o fake.Object) bool { return time.Since(made[text(o["id"])]) < lag }
	api.On("GET", func(r fake.Request, next next) fake.Answer {
		switch {
		case r.Path == "/things":
			return fake.Success(slices.DeleteFunc(api.List(r.Path), isLate))
		case isLate(api.Get(r.Path)):
			return fake.Failure(http.StatusNotFound, "not found")
		}
		return next()
	})
}

func writesByHandle(api *fake.Server) {
	const prefix = "0f3a9c1e5b7d2468"
	api.Stores = func(o, _ fake.Object) { o["handle"] = prefix + text(o["id"]) }
	api.On("PATCH|DELETE", func(r fake.Request, _ next) fake.Answer {
		id, isHandle := strings.CutPrefix(path.Base(r.Path), prefix)
		if r.Path = "/things/" + id; !isHandle {
			return fake.Failure(http.StatusNotFound, "not found")
		}
		return api.Act(r)
	})
}

func deletesOnlyDisabled(api *fake.Server) {
	disabled := map[string]bool{}
	api.On("POST .*/disable", func(r fake.Request, _ next) fake.Answer {
		disabled[path.Dir(r.Path)] = true
		return fake.Answer{Status: http.StatusNoContent}
	})
	api.On("DELETE", func(r fake.Request, next next) fake.Answer {
		if !disabled[r.Path] {
			return fake.Failure(http.StatusBadRequest, "it is still in use")
		}
		return next()
	})
}

func TestAnObjectThatTheSpecsReadLacksIsReturnedWhole(t *testing.T) {
	t.Parallel()
	const read = `/plain/{id}: {parameters: *id, get: {responses: {"200": {description: ok, content: {application/json: {schema: {properties: {
    id: {type: string}, name: {type: string}, note: {type: string}}}}}}}}}`
	w := worldOf(t, kind{properties: "meta: {type: object, properties: {icon: {type: string}, hint: {type: string}}}", paths: read, keys: keys{"read": `{path: "/plain/{id}", method: GET}`}})
	w.has(on("GET /plain/", func(r fake.Request, _ next) fake.Answer {
		r.Path = "/things/" + path.Base(r.Path)
		return w.api.Act(r)
	})).fix()
	w.wantPass()
	w.wantLines("thing.meta.returned: true")
}

func TestAnUpdateThatCrashesOnTheIDBecomesAReplacement(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{})
	w.api.On("POST", func(r fake.Request, _ next) fake.Answer {
		return w.api.Save("/things/"+text(r.Body["name"]), fake.Patched(r.Body, fake.Object{"id": r.Body["name"]}))
	})
	w.has(on("PATCH", func(r fake.Request, next next) fake.Answer {
		if r.Body["name"] != nil && r.Body["name"] != path.Base(r.Path) {
			return fake.Failure(http.StatusInternalServerError, "cannot read properties of undefined")
		}
		return next()
	})).fix()
	w.wantPass()
	w.wantText("the new lines", strings.Join(w.lines(), " "), "thing.name.replace: true")
}
