package verify_test

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// listsInItems puts each list under the property items.
func listsInItems(api *fake.Server) {
	api.On("GET", func(_ fake.Request, next next) fake.Answer {
		answer := next()
		if items, isList := answer.Body.([]fake.Object); isList {
			answer.Body = fake.Object{"items": items}
		}
		return answer
	})
}

// fills gives each object the values that a write leaves out.
func fills(defaults string) habit {
	return stores(func(o, _ fake.Object) { maps.Copy(o, fake.Patched(fake.Decode(defaults), o)) })
}

// ranks keeps a collection in one order. A write puts its object at the position given, or last.
func ranks(collection, property string) habit {
	return func(api *fake.Server) {
		var order []string
		api.On("(POST|PUT|PATCH|DELETE) "+collection, func(r fake.Request, next next) fake.Answer {
			answer, at := next(), r.Path
			if written, isObject := answer.Body.(fake.Object); isObject && r.Method == http.MethodPost {
				at += "/" + text(written["id"])
			}
			position, err := strconv.Atoi(text(r.Body[property]))
			if err != nil {
				position = slices.Index(append(order, at), at)
			}
			if order = slices.DeleteFunc(order, func(other string) bool { return other == at }); api.Get(at) != nil {
				order = slices.Insert(order, min(max(position, 0), len(order)), at)
			}
			for i, other := range order {
				api.Change(other, fake.Encode(fake.Object{property: i}))
			}
			if api.Get(at) != nil {
				answer.Body = api.Get(at)
			}
			return answer
		})
	}
}

func deletesOnlyInactive(api *fake.Server) {
	fills(`{"active": true}`)(api)
	api.On("DELETE", func(r fake.Request, next next) fake.Answer {
		if api.Get(r.Path)["active"] == true {
			return fake.Failure(http.StatusBadRequest, "it is in use")
		}
		return next()
	})
}

func showsCodeOnRequest(api *fake.Server) {
	api.On("GET /wide/", func(r fake.Request, _ next) fake.Answer {
		held := api.Get("/things/" + path.Base(r.Path))
		if held == nil {
			return fake.Failure(http.StatusNotFound, "not found")
		}
		if !strings.HasSuffix(r.Target, "include=code") {
			delete(held, "code")
		}
		return fake.Success(held)
	})
}

// freesNamesLate refuses a name that an object has, or has had within a moment.
func freesNamesLate(api *fake.Server) {
	freeAt := map[string]time.Time{}
	api.On("POST|DELETE", func(r fake.Request, next next) fake.Answer {
		if r.Method == http.MethodDelete {
			freeAt[text(api.Get(r.Path)["name"])] = r.At.Add(700 * time.Millisecond)
		} else if r.At.Before(freeAt[text(r.Body["name"])]) || slices.ContainsFunc(api.List(r.Path), func(o fake.Object) bool { return o["name"] == r.Body["name"] }) {
			return fake.Failure(http.StatusConflict, "the name is taken")
		}
		return next()
	})
}

// refusesOverlaps stands in front of the server, which takes one request at a time.
func refusesOverlaps(api http.Handler, status int) http.Handler {
	var writing atomic.Int32
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			defer writing.Add(-1)
			if writing.Add(1) > 1 {
				fake.Failure(status, "the ruleset has changed").Send(w)
				return
			}
			time.Sleep(60 * time.Millisecond)
		}
		api.ServeHTTP(w, r)
	})
}

// takesOnlyOwnOptions takes the one option that each type requires.
func takesOnlyOwnOptions(options map[string]string) habit {
	return func(api *fake.Server) {
		for kind, option := range options {
			refuses("", option+" is required for type "+kind, func(o fake.Object) bool { return o["type"] == kind && o[option] == nil })(api)
			refuses("", option+" is only allowed for type "+kind, func(o fake.Object) bool { return o["type"] != kind && o[option] != nil })(api)
		}
	}
}
