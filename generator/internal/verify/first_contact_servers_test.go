package verify_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// The servers of the first contacts.

func query(r fake.Request, name string) string {
	target, _ := url.Parse(r.Target) // the server has parsed it
	return target.Query().Get(name)
}

// keepsNulls has a patch store null, where the store would remove the property.
func keepsNulls(api *fake.Server) {
	api.On("PATCH", func(r fake.Request, next next) fake.Answer {
		held := api.Get(r.Path)
		if held == nil {
			return next()
		}
		maps.Copy(held, r.Body)
		return api.Save(r.Path, held)
	})
}

// A step keeps only the options of its type, and needs them. Type 3 has none.
func steps(api *fake.Server) {
	needs := map[string][2]string{"1": {"web_config", "url"}, "2": {"mail_config", "subject"}, "3": {}}
	own := func(step fake.Object) fake.Object {
		options, _ := step["options"].(fake.Object)
		part, _ := options[needs[text(step["type"])][0]].(fake.Object)
		return part
	}
	byName(api)
	silent(api)
	api.On("POST|PUT", func(r fake.Request, next next) fake.Answer {
		if need, isKnown := needs[text(r.Body["type"])]; !isKnown {
			return fake.Failure(http.StatusBadRequest, fmt.Sprint("invalid step type: ", cmp.Or[any](r.Body["type"], 0)))
		} else if need[1] != "" && text(own(r.Body)[need[1]]) == "" {
			return fake.Failure(http.StatusBadRequest, need[1]+" is required")
		}
		return next()
	})
	api.Stores = func(step, old fake.Object) {
		options := fake.Object{"web_config": fake.Object{}, "mail_config": fake.Object{}}
		if part := own(step); part != nil {
			options[needs[text(step["type"])][0]] = part
		}
		step["name"], step["note"], step["options"] = cmp.Or(old["name"], step["name"]), text(step["note"]), options
	}
}

// A robot without a secret is given one. Only the answer to the write that sets a secret shows it.
func robots(api *fake.Server) {
	api.IDPrefix = "r"
	api.Stores = func(robot, old fake.Object) {
		robot["secret"] = cmp.Or(text(robot["secret"]), text(old["secret"]), "made-up-"+text(robot["id"]))
	}
	api.On("GET|PUT", func(r fake.Request, next next) fake.Answer {
		answer := next()
		if robot, _ := answer.Body.(fake.Object); text(r.Body["secret"]) == "" {
			delete(robot, "secret")
		}
		return answer
	})
}

// One path serves all tunnels. GET and DELETE take the id in the query, and PATCH in its body.
func tunnels(api *fake.Server) {
	api.IDPrefix = "k"
	api.On("GET|PATCH|DELETE", func(r fake.Request, _ next) fake.Answer {
		if r.Path = "/tunnel/" + query(r, "id"); r.Method == http.MethodPatch {
			r.Path = "/tunnel/" + text(r.Body["id"])
		}
		return api.Act(r)
	})
	wraps("", func(tunnel fake.Object) any { return fake.Object{"code": 200, "data": tunnel} })(api)
}

// A feed shows no id, only its own URL.
func feeds(api *fake.Server) {
	api.IDPrefix = "k"
	api.On("", func(r fake.Request, next next) fake.Answer {
		answer := next()
		if feed, _ := answer.Body.(fake.Object); feed["id"] != nil {
			feed["uri"] = "http://" + r.Host + "/feeds/" + text(feed["id"])
			delete(feed, "id")
		}
		return answer
	})
}

// A rider's stable is written as an id, or as an object that is then created or updated. Reads give the id.
func riders(api *fake.Server) {
	api.Put("/stables/s1", fake.Decode(`{"id": "s1", "label": "Main", "colour": "red", "annex_of": null}`))
	var write func(given, annexOf any) (id string)
	write = func(given, annexOf any) (id string) {
		stable, isObject := given.(fake.Object)
		if !isObject {
			stable = fake.Object{"id": given}
		}
		if id = text(stable["id"]); id == "" {
			id = api.NextID("/stables")
		} else if api.Get("/stables/"+id) == nil {
			return ""
		}
		held := fake.Patched(api.Get("/stables/"+id), fake.Patched(stable, fake.Object{"id": id, "annexes": nil}))
		held["annex_of"] = annexOf
		api.Put("/stables/"+id, held)
		annexes, _ := stable["annexes"].([]any)
		for _, annex := range annexes {
			write(annex, id)
		}
		return id
	}
	api.Shows = func(rider fake.Object) { rider["stable"] = cmp.Or(rider["stable"], nil) }
	api.On("POST|PATCH", func(r fake.Request, next next) fake.Answer {
		if r.Body["stable"] != nil {
			if r.Body["stable"] = write(r.Body["stable"], nil); r.Body["stable"] == "" {
				return fake.Failure(http.StatusBadRequest, "Invalid foreign key")
			}
		}
		return next()
	})
	answers("GET /stables", fake.Failure(http.StatusNotFound, "Not found"))(api)
}

// A label has a key of two parts. The first alone gives a list, even an empty one.
func labels(api *fake.Server) {
	api.Put("/labels/colour/blue", fake.Decode(`{"kind": "colour", "text": "blue"}`))
	api.On("POST", func(r fake.Request, _ next) fake.Answer {
		return api.Save(path.Join(r.Path, text(r.Body["kind"]), text(r.Body["text"])), r.Body)
	})
	api.On("GET /labels/[^/]+$", func(r fake.Request, _ next) fake.Answer {
		return fake.Success(fake.Object{"version": 1, "labels": api.List(r.Path)})
	})
}

// Every answer shows the password of a link as three stars.
func links(api *fake.Server) {
	byName(api)
	keepsNulls(api)
	api.Shows = func(link fake.Object) {
		if link["login"], link["password"] = cmp.Or(link["login"], nil), cmp.Or(link["password"], nil); text(link["password"]) != "" {
			link["password"] = "***"
		}
	}
}

// A ring exists only while it has a tag: a PUT without one answers 200, and makes nothing.
func desksAndRings(api *fake.Server) {
	api.IDPrefix = "d"
	api.On("PUT /rings/", func(r fake.Request, _ next) fake.Answer {
		api.Put(r.Path, nil)
		if tags, _ := r.Body["tags"].([]any); len(tags) > 0 {
			api.Put(r.Path, r.Body)
		}
		return fake.Success(fake.Object{"tags": r.Body["tags"]})
	})
	api.On("DELETE", func(_ fake.Request, next next) fake.Answer {
		next()
		return fake.Answer{Status: http.StatusNoContent}
	})
	answers("GET /(desks|rings)$", fake.Failure(http.StatusNotFound, "Not found"))(api)
}

// The list of members also has the grades, one of which has the id that the next member gets.
func members(api *fake.Server) {
	api.Put("/members/1", fake.Decode(`{"id": 1, "name": "root"}`))
	api.Stores = func(member, _ fake.Object) { member["id"] = json.Number(text(member["id"])) }
	api.On("GET /members$", func(r fake.Request, _ next) fake.Answer {
		grades := []fake.Object{{"id": 1, "name": "owner"}, {"id": 2, "name": "editor"}, {"id": 3, "name": "viewer"}}
		return fake.Success(fake.Object{"members": api.List(r.Path), "grades": grades})
	})
}

// The update of a lane needs the whole object, with the name under another key.
func lanes(api *fake.Server) {
	byName(api)
	keepsNulls(api)
	api.Stores = func(lane, old fake.Object) {
		lane["name"], lane["note"] = cmp.Or(old["name"], lane["name"]), cmp.Or(lane["note"], nil)
		delete(lane, "lane")
	}
	api.On("PATCH", func(r fake.Request, next next) fake.Answer {
		var lacking []fake.Object
		for _, key := range []string{"lane", "width"} {
			if _, isSent := r.Body[key]; !isSent {
				lacking = append(lacking, fake.Object{"loc": []string{key}, "msg": "This is required"})
			}
		}
		if lane, isSent := r.Body["lane"]; isSent && lane != path.Base(r.Path) {
			return fake.Answer{Status: http.StatusBadRequest, Body: fake.Object{"detail": "the lane in the body is not the one in the path"}}
		} else if lacking != nil {
			return fake.Answer{Status: http.StatusUnprocessableEntity, Body: fake.Object{"detail": lacking}}
		}
		return next()
	})
}

// The read of a trunk answers with an array that holds it.
func trunks(api *fake.Server) {
	api.IDPrefix = "k"
	wraps("GET", func(trunk fake.Object) any { return fake.Object{"trunks": []any{trunk}, "resultCount": 1} })(api)
}

// The update of a watcher has to repeat its version.
func watchers(api *fake.Server) {
	api.IDPrefix = "k"
	api.Stores = func(watcher, old fake.Object) {
		version, _ := strconv.Atoi(text(old["version"])) // a new one has none
		watcher["version"] = version + 1
	}
	api.On("PUT", func(r fake.Request, next next) fake.Answer {
		if held := api.Get(r.Path); held != nil && r.Body["version"] != held["version"] {
			return fake.Failure(http.StatusConflict, "version is missing or stale")
		}
		return next()
	})
}

// The update of a shelf has to repeat its id under another name.
func shelves(api *fake.Server) {
	api.On("PUT", func(r fake.Request, next next) fake.Answer {
		if r.Body["shelfId"] != path.Base(r.Path) {
			return fake.Failure(http.StatusBadRequest, "no")
		}
		delete(r.Body, "shelfId")
		return next()
	})
}

// The create of a column stores its rank. Every update sets that to 0.
func columns(api *fake.Server) {
	byName(api)
	api.Stores = func(column, old fake.Object) {
		if column["note"] = text(column["note"]); old != nil || column["rank"] == nil {
			column["name"], column["rank"] = cmp.Or(old["name"], column["name"]), 0
		}
	}
}

// Quotas are upserted by port, and 8080 is on the second page. The create of a setting sets the only one.
func quotasAndSetting(api *fake.Server) {
	const pageSize = 3
	for i, port := range []int{9001, 9002, 9003, 8080} {
		api.Put(fmt.Sprint("/quotas/", i+1), fake.Object{"id": strconv.Itoa(i + 1), "port": port, "text": "theirs"})
	}
	api.On("GET /quotas$", func(r fake.Request, _ next) fake.Answer {
		all := api.List(r.Path)
		offset, _ := strconv.Atoi(query(r, "offset")) // the first page has none
		return fake.Success(fake.Object{"items": all[min(offset, len(all)):min(offset+pageSize, len(all))], "total": len(all)})
	})
	api.On("POST /quotas$", func(r fake.Request, next next) fake.Answer {
		for _, old := range api.List(r.Path) {
			if old["port"] == r.Body["port"] {
				return api.Save("/quotas/"+text(old["id"]), fake.Patched(old, r.Body))
			}
		}
		return next()
	})
	api.Put("/settings/global", fake.Decode(`{"id": "global", "name": "company"}`))
	answers("GET /settings$", fake.Failure(http.StatusMethodNotAllowed, "not allowed"))(api)
	api.On("POST /settings$", func(r fake.Request, _ next) fake.Answer {
		return api.Save("/settings/global", fake.Patched(r.Body, fake.Object{"id": "global"}))
	})
}

// A mount needs an absolute path, and each test of a filter a value.
func entriesMountsAndFilters(api *fake.Server) {
	byName(api)
	silent(api)
	answers("GET /(mounts|filters)$", fake.Failure(http.StatusNotFound, "not found"))(api)
	api.On("POST /mounts", func(r fake.Request, next next) fake.Answer {
		if local := text(r.Body["local_path"]); !strings.HasPrefix(local, "/") {
			return fake.Failure(http.StatusBadRequest, fmt.Sprintf("local_path must be an absolute path, and is %q", local))
		}
		return next()
	})
	api.On("POST /filters", func(r fake.Request, next next) fake.Answer {
		tests, _ := r.Body["tests"].([]any)
		if slices.ContainsFunc(tests, func(test any) bool { values, _ := test.(fake.Object)["values"].([]any); return len(values) == 0 }) {
			return fake.Answer{Status: http.StatusBadRequest, Body: fake.Decode(`{"message": "Validation failed. See the details.", "details": [{"message": "\"values\" must have at least 1 item"}]}`)}
		}
		return next()
	})
}
