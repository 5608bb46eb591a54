// Package contract routes an emulator's requests by an OpenAPI description.
package contract

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// Route is one operation of a description.
type Route struct {
	Method string
	// Pattern matches an escaped path, and has a named group for each path parameter.
	Pattern   *regexp.Regexp
	Operation *openapi3.Operation
	// Request and Response are the schemas of the JSON body and of the 200 answer, or nil.
	Request, Response *openapi3.Schema
}

// Routes are all operations of a description, in the order in which to try them.
type Routes []*Route

// Load reads an OpenAPI 3 description.
func Load(description []byte) (Routes, error) {
	document, err := openapi3.NewLoader().LoadFromData(description)
	if err != nil {
		return nil, fmt.Errorf("load the OpenAPI description: %w", err)
	}
	var routes Routes
	for _, path := range document.Paths.InMatchingOrder() {
		pattern, err := compileTemplate(path)
		if err != nil {
			return nil, fmt.Errorf("path %s: %w", path, err)
		}
		for method, operation := range document.Paths.Value(path).Operations() {
			route := &Route{Method: method, Pattern: pattern, Operation: operation}
			if operation.RequestBody != nil {
				route.Request = jsonSchema(operation.RequestBody.Value.Content)
			}
			if ok := operation.Responses.Status(http.StatusOK); ok != nil {
				route.Response = jsonSchema(ok.Value.Content)
			}
			routes = append(routes, route)
		}
	}
	return routes, nil
}

// Match returns the route of r and its path parameters, or nil if the path is not served.
func (routes Routes) Match(r *http.Request) (*Route, map[string]string) {
	path := r.URL.EscapedPath()
	for _, route := range routes {
		if route.Method != r.Method {
			continue
		}
		groups := route.Pattern.FindStringSubmatch(path)
		if groups == nil {
			continue
		}
		values := map[string]string{}
		for i, name := range route.Pattern.SubexpNames()[1:] {
			values[name], _ = url.PathUnescape(groups[i+1]) // EscapedPath is always well formed
		}
		return route, values
	}
	return nil, nil
}

var quotedPlaceholder = regexp.MustCompile(`\\\{(\w+)\\\}`)

// compileTemplate stands in for http.ServeMux, which cannot match a verb after a parameter, as in {id}:stop.
func compileTemplate(path string) (*regexp.Regexp, error) {
	return regexp.Compile("^" + quotedPlaceholder.ReplaceAllString(regexp.QuoteMeta(path), `(?P<$1>[^/:]+)`) + "$")
}

func jsonSchema(content openapi3.Content) *openapi3.Schema {
	if media := content.Get("application/json"); media != nil {
		return Unwrap(media.Schema)
	}
	return nil
}

// Unwrap looks through a one-member allOf, which some vendors put around references.
func Unwrap(ref *openapi3.SchemaRef) *openapi3.Schema {
	if ref == nil {
		return nil
	}
	if len(ref.Value.AllOf) == 1 {
		return Unwrap(ref.Value.AllOf[0])
	}
	return ref.Value
}

// CheckBody validates a decoded request body. Its error gives the path and the innermost reason,
// without kin-openapi's dump of the schema and the value.
func (route *Route) CheckBody(body map[string]any) error {
	err := route.Request.VisitJSON(body, openapi3.VisitAsRequest())
	if err == nil {
		return nil
	}
	var path []string
	reason := err.Error()
	for {
		violation, ok := errors.AsType[*openapi3.SchemaError](err)
		if !ok {
			return fmt.Errorf("%s: %s", strings.Join(path, "."), reason)
		}
		path = append(path, violation.JSONPointer()...)
		reason, err = violation.Reason, violation.Origin
	}
}
