package faults

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestConventions has APIs that follow a published convention. Their mappings are inferred.
func TestConventions(t *testing.T) {
	runTheme(t, "conventions", map[string]func(*lab){
		"aip-name-patterns": inVariants(aipNamePatterns, "expressions"),
		"aip-operation-name": parts(map[string]func(*lab){
			"inferred":       aipOperationName("lab_feed", "projects/p/operations"),
			"another-parent": aipOperationName("lab_feed", "projects/4711/operations"),
			"written":        using("written", aipOperationName("lab_awaited_feed", "projects/p/operations")),
		}),
		"aip-resource-name-as-id":      aipResourceName,
		"etag-of-compressed-answer":    etagOfCompressedAnswer,
		"insecure-certificate":         insecureCertificate,
		"json-patch-beside-plain-json": jsonPatchBesidePlainJSON,
		"login-by-get":                 inVariants(loginByGet, "header"),
		"next-page-not-followed":       nextPageNotFollowed,
		"odata-keys":                   odataKeys,
		"rate-limit-403":               rateLimit403,
		"retry-after-not-obeyed":       inVariants(retryAfterNotObeyed, "written"),
		"scim-empty-list":              inVariants(scimEmptyList, "written"),
		"scim-patch":                   scimPatch,
		"scim-start-index":             inVariants(scimStartIndex, "written"),
		"weak-etag-and-428":            weakETagAnd428,
		"write-only-in-set-block":      writeOnlyInSetBlock,
		"yaml-1-2-refused": inVariants(func(l *lab) {
			l.expectValue("tostring(length(data.lab_things.a.items))", "0", dataSource("lab_things"))
		}, "line-separator"),
	})
}

func using(variant string, test func(*lab)) func(*lab) {
	return func(l *lab) { l.use(variant); test(l) }
}

func inVariants(test func(*lab), variant string) func(*lab) {
	return parts(map[string]func(*lab){"inferred": test, variant: using(variant, test)})
}

func queryOf(r request) url.Values {
	target, _ := url.ParseRequestURI(r.Target) // the server has read it
	return target.Query()
}

func nextPageNotFollowed(l *lab) {
	l.api.On("GET", func(r request, _ func() answer) answer {
		items, links, jsonAPI, odata := []object{{"id": "3"}, {"id": "4"}}, object{}, object{"next": nil}, object{}
		query := queryOf(r)
		more := query.Get("at") != "2" && query.Get("starting_after") != "2"
		if link := r.Path + "?at=2"; more {
			items, links["next"], jsonAPI["next"], odata["__next"] = []object{{"id": "1"}, {"id": "2"}}, object{"href": link}, link, link
		}
		odata["results"] = items
		return success(map[string]object{
			"/hal/books": {"_embedded": object{"books": items}, "_links": links}, "/jsonapi/articles": {"data": items, "links": jsonAPI},
			"/odata/Orders": {"d": odata}, "/cursor/coupons": {"data": items, "has_more": more},
		}[r.Path])
	})
	l.expectValue(`join(" ", [for items in [data.lab_hal_books.a._embedded.books, data.lab_jsonapi_articles.a.data, data.lab_odata_orders.a.d.results, data.lab_cursor_coupons.a.data] : join("", items[*].id)])`,
		"1234 1234 1234 1234", dataSource("lab_hal_books"), dataSource("lab_jsonapi_articles"), dataSource("lab_odata_orders"), dataSource("lab_cursor_coupons"))
}

// demandsVersion gives reads a tag that each write changes, and demands it of those.
func demandsVersion(l *lab, form string, ofRead func(r request, tag string) string) {
	version := 1
	l.api.On("GET|PUT|PATCH|DELETE", func(r request, next func() answer) answer {
		tag := fmt.Sprintf(form, version)
		switch sent := r.Header.Get("If-Match"); {
		case r.Method == http.MethodGet:
			a := next()
			a.Header = http.Header{"Etag": {ofRead(r, tag)}}
			return a
		case sent == "":
			return failure(http.StatusPreconditionRequired, "If-Match is required")
		case sent != tag:
			return failure(http.StatusPreconditionFailed, "the entity tag does not match")
		}
		version++
		return next()
	})
}

func renamesAndDestroys(l *lab, address, path string) {
	l.configure(resource(address, `name = "one"`)).Apply()
	l.configure(resource(address, `name = "two"`)).Converge()
	l.expectHeld(path, `{"id": "1", "name": "two"}`)
	l.Destroy()
	l.expectObjects()
}

func weakETagAnd428(l *lab) {
	demandsVersion(l, `W/"%d"`, func(_ request, tag string) string { return tag })
	renamesAndDestroys(l, "lab_product.a", "/products/1")
}

func etagOfCompressedAnswer(l *lab) {
	demandsVersion(l, `"%d"`, func(r request, tag string) string {
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			return strings.TrimSuffix(tag, `"`) + `-gzip"`
		}
		return tag
	})
	renamesAndDestroys(l, "lab_page.a", "/pages/1")
	l.expectRequests("PUT|DELETE", 2)
}

func jsonPatchBesidePlainJSON(l *lab) {
	l.api.On("PATCH", func(r request, _ func() answer) answer {
		steps, isList := decode(`{"steps":` + r.Text + `}`)["steps"].([]any)
		if !isList {
			return failure(http.StatusBadRequest, "a JSON Patch is an array")
		}
		for _, step := range steps {
			l.api.Change(r.Path, encode(object{step.(object)["path"].(string)[1:]: step.(object)["value"]}))
		}
		return success(l.api.Get(r.Path))
	})
	renamesAndDestroys(l, "lab_note.a", "/notes/1")
	acctest.Equal(l.t, "the media type", l.lastHeader("PATCH", "Content-Type"), "application/json-patch+json")
}

func retryAfterNotObeyed(l *lab) {
	var asked, started time.Time
	l.api.On("GET /quota", func(r request, _ func() answer) answer {
		if asked.IsZero() {
			asked = r.At
		}
		if r.At.Sub(asked) < time.Second {
			return retryAfter(http.StatusForbidden, "1")
		}
		return success(object{"left": 5})
	})
	l.api.On("POST /builds", func(r request, next func() answer) answer {
		started = r.At
		next()
		return answer{Status: http.StatusAccepted, Header: http.Header{"Location": {"/tasks/1"}, "Retry-After": {"1"}}}
	})
	l.api.On("GET /tasks/1", func(r request, _ func() answer) answer {
		if r.At.Sub(started) < 2*time.Second {
			return retryAfter(http.StatusAccepted, "1")
		}
		return located(http.StatusSeeOther, "/builds/1")
	})
	l.configure(resource("lab_build.a", `name = "one"`), dataSource("lab_quota")).Apply()
	l.expectObjects("/builds/1")
	if polls := len(l.api.Requests("GET /tasks")); polls > 2 {
		l.t.Errorf("the task was polled %d times in two seconds", polls)
	}
}

func rateLimit403(l *lab) {
	var ends time.Time
	var used int
	l.api.On("GET /topics$", wraps("items"))
	l.api.On("", func(r request, next func() answer) answer {
		if r.At.After(ends) {
			ends, used = r.At.Add(time.Second), 0
		}
		if used++; used <= 20 {
			return next()
		}
		a := failure(http.StatusForbidden, "rate limit exceeded")
		a.Header = http.Header{"Retry-After": {"1"}, "X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {strconv.FormatInt(ends.Unix()+1, 10)}}
		return a
	})
	l.configure(resource("lab_topic.t", "count = 30", `name = "t${count.index}"`)).Converge()
	names := map[any]bool{}
	for _, held := range l.api.All() {
		names[held["name"]] = true
	}
	acctest.Equal(l.t, "the objects and their names", []int{len(l.api.Paths()), len(names)}, []int{30, 30})
	l.Destroy()
	l.expectObjects()
}

func writeOnlyInSetBlock(l *lab) {
	acctest.Contains(l.t, l.generated().stderr, "mapping.yaml:12:", "write_only", "set block")
	if l.generated().err == nil {
		l.t.Error("the mapping generates")
	}
}

func loginByGet(l *lab) {
	l.api.Put("/crate", object{"name": "n"})
	l.api.On("", func(r request, next func() answer) answer {
		switch {
		case r.Line() == "GET /auth/token" && r.Header.Get("Authorization") == "Basic YW5uOm1hZGUtdXA=" && strings.Contains(l.mapping, "header"):
			return answer{Status: http.StatusNoContent, Header: http.Header{"X-Session": {"the-session"}}}
		case r.Line() == "GET /auth/token" && r.Header.Get("Authorization") == "Basic YW5uOm1hZGUtdXA=":
			return success(object{"token": "the-session", "expiresIn": 600})
		case r.Header.Get("Authorization") == "Bearer the-session", r.Header.Get("X-Session") == "the-session":
			return next()
		}
		return failure(http.StatusUnauthorized, "refused "+r.Header.Get("Authorization"))
	})
	l.Header = l.providerBlock(`username = "ann"`, `password = "made-up"`)
	l.expectValue("data.lab_crate.a.name", "n", crateData)
	l.Header = l.providerBlock(`username = "ann"`, `password = "mistaken"`)
	l.expectError(l.configure(crateData).attempt("plan"), "cannot log in", "refused Basic ***")
}

func insecureCertificate(l *lab) {
	l.api.Put("/crate", object{"name": "n"})
	l.api.URL = l.serveTLS(l.api, &tls.Config{}).URL
	l.Header = l.providerBlock()
	l.expectError(l.configure(crateData).attempt("plan"), "certificate")
	l.Env = append(l.Env, "LAB_INSECURE=true")
	l.Run("plan")
	l.Header = l.providerBlock("insecure = false")
	l.expectError(l.configure(crateData).attempt("plan"), "certificate")

	l.Env = append(l.Env, "LAB_INSECURE=")
	l.Header = l.providerBlock("insecure = true")
	l.configure(crateData).Run("plan")
	elsewhere := l.serveTLS(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { success(object{"name": "n"}).Send(w) }), &tls.Config{})
	l.api.On("GET", always(located(http.StatusTemporaryRedirect, elsewhere.URL)))
	l.expectError(l.attempt("plan"), "certificate")
}
