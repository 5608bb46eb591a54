package verify_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/fake"
)

const (
	listedProperties = `on: {type: boolean}, tags: {type: array, items: {type: string}}, labels: {type: object, additionalProperties: {type: string}},
        ports: {type: array, maxItems: 8, items: {type: object, properties: {port: {type: integer}}}}, token: {type: string, format: password},
        ratio: {type: number}, level: {type: string, enum: [low, fair, high, higher, grave]}`
	theList     = "GET /things$"
	sharingLine = "thing.refresh_from_list: true"
)

// lists edits each item of the list.
func lists(edit func(item fake.Object)) habit {
	return on(theList, func(_ fake.Request, next next) fake.Answer {
		answer := next()
		for _, item := range answer.Body.([]fake.Object) {
			edit(item)
		}
		return answer
	})
}

func cuts(property string, most int) habit {
	return lists(func(item fake.Object) {
		switch value := item[property].(type) {
		case []any:
			item[property] = value[:min(len(value), most)]
		case string:
			item[property] = value[:min(len(value), most)]
		}
	})
}

// listLagsAfter shows such a write only in the second list that follows it.
func listLagsAfter(pattern string) habit {
	return func(api *fake.Server) {
		var stale []fake.Object
		api.On(pattern, func(_ fake.Request, next next) fake.Answer { stale = api.List("/things"); return next() })
		api.On("POST", func(_ fake.Request, next next) fake.Answer { stale = nil; return next() })
		api.On(theList, func(_ fake.Request, next next) fake.Answer {
			if shown := stale; shown != nil {
				stale = nil
				return fake.Success(shown)
			}
			return next()
		})
	}
}

// listKeepsRemovedValues is an index that only merges.
func listKeepsRemovedValues(api *fake.Server) {
	notes := map[any]any{}
	lists(func(item fake.Object) {
		if text(item["note"]) != "" {
			notes[item["id"]] = item["note"]
		} else if note := notes[item["id"]]; note != nil {
			item["note"] = note
		}
	})(api)
}

// listsLastDeleted lists the latest deleted object with some changes, until the next create.
func listsLastDeleted(changes string) habit {
	return func(api *fake.Server) {
		var deleted []fake.Object
		api.On("POST|DELETE", func(r fake.Request, next next) fake.Answer {
			if deleted = nil; api.Get(r.Path) != nil {
				deleted = []fake.Object{fake.Patched(api.Get(r.Path), fake.Decode(changes))}
			}
			return next()
		})
		api.On(theList, func(fake.Request, next) fake.Answer { return fake.Success(append(api.List("/things"), deleted...)) })
	}
}

// misleadingLists have, for each habit, what verify says of it.
var misleadingLists = map[string]struct {
	habit  habit
	reason string
}{
	"omits a value":      {lists(func(item fake.Object) { delete(item, "note") }), "after a create, the list does not have note"},
	"omits a switch":     {lists(func(item fake.Object) { item["on"] = false }), "the list does not have on"},
	"masks a secret":     {lists(func(item fake.Object) { item["token"] = "***" }), "the list does not have token"},
	"summarises members": {lists(func(item fake.Object) { item["ports"] = []any{fake.Object{}} }), "the list does not have ports.port"},
	"cuts a collection":  {cuts("tags", 100), "with 101 members in a collection, the list does not have tags"},
	"cuts a bounded one": {cuts("ports", 7), "with 8 members in a collection, the list does not have ports"},
	"cuts a text":        {cuts("note", 1024), "with long texts, the list does not have note"},
	"cuts a text that the server bounds": {func(api *fake.Server) {
		cuts("note", 100)(api)
		refuses("", "too long", func(o fake.Object) bool { return len(text(o["note"])) > 255 })(api)
	}, "with a long text, the list does not have note"},
	"escapes a text": {lists(func(item fake.Object) {
		if note, isText := item["note"].(string); isText {
			item["note"] = html.EscapeString(note)
		}
	}), "with unusual values, the list does not have note"},
	"rounds a number": {lists(func(item fake.Object) {
		if ratio := fmt.Sprint(item["ratio"]); len(ratio) > len("<nil>") {
			item["ratio"] = json.Number(ratio[:4])
		}
	}), "with unusual values, the list does not have ratio"},
	"folds an enum": {lists(func(item fake.Object) {
		if item["level"] == "grave" {
			item["level"] = "high"
		}
	}), "the list does not have level"},
	"lags after an update":  {listLagsAfter("PATCH"), "after an update, the list does not have"},
	"keeps a removed value": {listKeepsRemovedValues, "after a removal of values, the list does not have note"},
	"keeps deleted objects": {listsLastDeleted(`{"name": "deleted"}`), "after a delete, the list still has the object"},
}

func TestAListOfWholeObjectsServesRefreshes(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: listedProperties + ", made: {type: string, readOnly: true}, busy: {type: boolean, readOnly: true}"})
	w.learns(fills(`{"made": "today", "busy": true}`), lists(func(item fake.Object) { item["unmodelled"] = 1 }))
	w.want("the line", slices.Contains(w.lines(), sharingLine), true)
	w.wantText("the steps", fmt.Sprint(w.result("thing").Steps), "list passed")

	var config string
	for i := range 20 {
		config += fmt.Sprintf("resource \"acme_thing\" \"n%d\" {\nname = \"n%[1]d\"\n}\n", i)
	}
	w.must(w.run(drive.Apply, config).Diagnostics.Err())
	w.api.ForgetRequests()
	w.wantPlan(config, "")
	w.want("few requests for a refresh", len(w.api.Requests("GET")) < 5, true)
}

func TestNoRefreshFromAListWithoutProof(t *testing.T) {
	type unproved struct {
		kind
		habit  habit
		reason string
	}
	plain := func(*fake.Server) {}
	cases := map[string]unproved{
		"lags after a create": {kind{}, on(theList, func(fake.Request, next) fake.Answer { return fake.Success([]fake.Object{}) }), "the list lacks the object"},
		"has another order": {kind{properties: listedProperties}, lists(func(item fake.Object) { tags, _ := item["tags"].([]any); slices.Reverse(tags) }),
			"tags in another form"},
		"marks deleted objects": {kind{properties: "gone: {type: boolean, readOnly: true}", keys: keys{"absence": "{marker: gone}"}},
			listsLastDeleted(`{"gone": true}`), "not seen to lack the object"},
		"the server refuses many members": {kind{properties: listedProperties},
			refuses("", "too many", func(o fake.Object) bool { tags, _ := o["tags"].([]any); return len(tags) > 50 }), "enough of labels, tags"},
		"a value never appears": {kind{properties: "error: {type: string, readOnly: true}"}, plain, "enough of error"},
		"a value is only ever zero": {kind{properties: "used: {type: integer, readOnly: true}, address: {type: string, readOnly: true}"},
			fills(`{"used": 0, "address": null}`), "enough of address, used"},
		"verify cannot fill a collection": {kind{properties: "users: {type: array, readOnly: true, items: {type: string}}"},
			fills(`{"users": ["a"]}`), "enough of users"},
		"an argument is left out": {kind{properties: "owner_id: {type: string}"}, fills(`{"owner_id": ""}`), "enough of owner_id"},
		"the read answers 202": {kind{}, on("GET /things/", func(_ fake.Request, next next) fake.Answer {
			answer := next()
			if answer.Status == http.StatusOK {
				answer.Status = http.StatusAccepted
			}
			return answer
		}), "did not answer 200"},
		"the spec's items lack a value": {kind{keys: keys{"list": "{path: /brief, method: GET}"},
			paths: `/brief: {get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {type: object, properties: {id: {type: string}}}}}}}}}}`},
			func(api *fake.Server) {
				api.On("GET /brief", func(fake.Request, next) fake.Answer { return fake.Success(api.List("/things")) })
			}, "would lose it"},
		"collections lie in one another": {kind{properties: "rules: {type: array, items: {type: object, properties: {to: {type: array, items: {type: string}}}}}"},
			plain, "enough of rules, rules.to"},
		"the order matters": {kind{properties: listedProperties, keys: keys{"schema": "{attributes: {overrides: {tags: {ordered: true}}}}"}},
			lists(func(item fake.Object) { tags, _ := item["tags"].([]any); slices.Reverse(tags) }), "the list does not have tags"},
		"the read has further calls": {kind{keys: keys{"read": `[{path: "/things/{id}", method: GET}, {path: "/wide/{id}", method: GET}]`}, paths: wideRead("query")}, servesWide, ""},
		"the API has no delete":      {kind{keys: keys{"delete": ""}}, plain, ""},
		"the mapping says no":        {kind{keys: keys{"refresh_from_list": "false"}}, plain, ""},
		"the read takes an argument": {kind{keys: keys{"read": `{path: "/wide/{id}", method: GET, params: {view: note}}`}, paths: wideRead("query")}, servesWide, ""},
		"the read has a header":      {kind{keys: keys{"read": `{path: "/wide/{id}", method: GET, params: {view: {value: all}}}`}, paths: wideRead("header")}, servesWide, ""},
	}
	for name, c := range misleadingLists {
		cases[name] = unproved{kind{properties: listedProperties}, c.habit, c.reason}
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, c.kind)
			w.runner.Refines = true
			w.has(c.habit).fix()
			w.want("the verdict", w.result("thing").OK, true)
			w.want("advice of the line", strings.Contains(fmt.Sprint(w.result("thing").Advice), "refresh_from_list"), false)
			w.wantText("the trace", strings.Join(w.trace, "\n"), c.reason)
		})
	}
}

func wideRead(in string) string {
	return `/wide/{id}: {parameters: *id, get: {parameters: [{name: view, in: ` + in + `, schema: {type: string}}], responses: *one}}`
}

func servesWide(api *fake.Server) {
	api.On("GET /wide/", func(r fake.Request, _ next) fake.Answer {
		r.Path = strings.Replace(r.Path, "wide", "things", 1)
		return api.Act(r)
	})
}

func TestAWrongRefreshFromListIsCaught(t *testing.T) {
	for name, c := range misleadingLists {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := worldOf(t, kind{properties: listedProperties, keys: keys{"refresh_from_list": "true"}})
			w.has(c.habit).fix()
			w.want("the verdict before", w.result("thing").WasOK, false)
			w.want("the new line", slices.Contains(w.lines(), "thing.refresh_from_list: false"), true)
			w.want("the verdict with it", w.result("thing").OK, true)
		})
	}
}

func TestAHarmlessListPassesWithTheAuthorsLine(t *testing.T) {
	reads := 0
	for name, c := range map[string]struct {
		keys  keys
		habit habit
	}{
		"has another order":     {keys{}, lists(func(item fake.Object) { tags, _ := item["tags"].([]any); slices.Reverse(tags) })},
		"marks deleted objects": {keys{"absence": "{marker: gone}"}, listsLastDeleted(`{"gone": true}`)},
		"counts reads":          {keys{}, shows(func(o fake.Object) { reads++; o["seen"] = reads })},
		"has no delete":         {keys{"delete": ""}, func(*fake.Server) {}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.keys["refresh_from_list"] = "true"
			w := worldOf(t, kind{properties: listedProperties + ", gone: {type: boolean, readOnly: true}, seen: {type: integer, readOnly: true}", keys: c.keys})
			w.has(c.habit).fix()
			w.want("the verdict", w.result("thing").WasOK, true)
			w.wantText("the steps", fmt.Sprint(w.result("thing").Steps), "list passed")
			w.wantText("what is not verified", fmt.Sprint(w.result("thing").Untested), "refresh_from_list")
		})
	}
}

func TestTheListStepLeavesNoObjectThatAnUpdateCanFree(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: listedProperties, keys: keys{"refresh_from_list": "true"}})
	w.has(func(api *fake.Server) {
		api.On("DELETE", func(r fake.Request, next next) fake.Answer {
			if tags, _ := api.Get(r.Path)["tags"].([]any); len(tags) > 100 {
				return fake.Failure(http.StatusBadRequest, "too many tags to delete at once")
			}
			return next()
		})
	}).fix()
	w.want("the objects left", len(w.api.List("/things")), 0)
}
