package emulator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"

	"github.com/tfsmith/tfsmith/provider/internal/contract"
	"github.com/tfsmith/tfsmith/spec"
)

// operationByID names the one route that the OpenAPI file does not have.
const operationByID = "OperationService_Get"

// builtInRoutes are shared by all servers, since tests start hundreds.
var builtInRoutes = sync.OnceValues(func() (contract.Routes, error) { return loadRoutes(spec.CloudRu) })

func loadRoutes(description []byte) (contract.Routes, error) {
	routes, err := contract.Load(description)
	if err != nil {
		return nil, err
	}
	create := slices.IndexFunc(routes, func(r *contract.Route) bool { return r.Operation.OperationID == "SparkService_Create" })
	if create < 0 {
		return nil, errors.New("the OpenAPI description is not of Managed Spark: it lacks SparkService_Create")
	}
	clusters, err := contract.Load(spec.CloudRuCluster)
	if err != nil {
		return nil, err
	}
	return append(slices.Concat(routes, clusters), &contract.Route{
		Method:    http.MethodGet,
		Pattern:   regexp.MustCompile(`^/v1/operations/(?P<id>[^/:]+)$`),
		Operation: &openapi3.Operation{OperationID: operationByID},
		Response:  routes[create].Response,
	}), nil
}

func validate(rt *contract.Route, r *http.Request, pathValues map[string]string, body []byte) (call, error) {
	query, err := validateQuery(rt, r)
	if err != nil {
		return call{}, err
	}
	object, err := validateBody(rt, r.Header.Get("Content-Type"), body)
	return call{path: pathValues, query: query, body: object, route: rt}, err
}

func validateQuery(rt *contract.Route, r *http.Request) (url.Values, error) {
	sent, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, invalidArgument("malformed query: %v", err)
	}
	query := url.Values{}
	for _, ref := range rt.Operation.Parameters {
		parameter := ref.Value
		if parameter.In != openapi3.ParameterInQuery {
			continue
		}
		for _, spelling := range []string{parameter.Name, snakeCase(parameter.Name)} {
			if sent.Get(spelling) != "" {
				query[parameter.Name] = sent[spelling]
			}
			delete(sent, spelling)
		}
		switch {
		case query.Has(parameter.Name):
			input := &openapi3filter.RequestValidationInput{Request: r, QueryParams: query}
			if err := openapi3filter.ValidateParameter(r.Context(), input, parameter); err != nil {
				return nil, invalidArgument("%v", err)
			}
		case parameter.Name == "projectId":
			return nil, errAccessDenied // without a project there is nothing to check rights against
		case parameter.Required && parameter.Name != "clusterId": // the live service does not insist on it
			return nil, invalidArgument("query parameter %s is required", parameter.Name)
		}
	}
	if len(sent) > 0 {
		return nil, invalidArgument("unknown query parameters %v", slices.Sorted(maps.Keys(sent)))
	}
	return query, nil
}

func validateBody(rt *contract.Route, contentType string, body []byte) (Object, error) {
	if rt.Request == nil {
		if text := string(bytes.TrimSpace(body)); text != "" && text != "{}" {
			return nil, invalidArgument("this call takes no body")
		}
		return nil, nil
	}
	if media, _, err := mime.ParseMediaType(contentType); err != nil || media != "application/json" {
		return nil, invalidArgument("Content-Type must be application/json")
	}
	object, err := decodeObject(body)
	if err != nil {
		return nil, invalidArgument("the body is not a JSON object: %v", err)
	}
	if err := checkStrictly(map[string]any(object), rt.Request, ""); err != nil {
		return nil, err
	}
	if err := rt.CheckBody(object); err != nil {
		return nil, invalidArgument("%v", err)
	}
	return object, nil
}

// checkStrictly refuses what JSON Schema tolerates and a protobuf service does not.
func checkStrictly(value any, schema *openapi3.Schema, path string) error {
	if schema == nil {
		return nil
	}
	switch value := value.(type) {
	case json.Number:
		if _, err := strconv.ParseUint(value.String(), 10, 32); err != nil && schema.Format == "uint32" {
			return invalidArgument("%s: must be an unsigned 32-bit integer", path)
		}
	case []any:
		for i, item := range value {
			if err := checkStrictly(item, contract.Unwrap(schema.Items), fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	case map[string]any:
		if !isMap(schema) {
			return checkProperties(value, schema, path)
		}
	}
	return nil
}

func checkProperties(value map[string]any, schema *openapi3.Schema, path string) error {
	for _, name := range slices.Sorted(maps.Keys(value)) {
		childPath := strings.TrimPrefix(path+"."+name, ".")
		property := schema.Properties[name]
		switch {
		case property == nil:
			return invalidArgument("%s: unknown property", childPath)
		case property.Value.ReadOnly:
			return invalidArgument("%s: read-only property", childPath)
		case value[name] == "" && slices.Contains(schema.Required, name):
			return invalidArgument("%s: must not be empty", childPath)
		}
		if err := checkStrictly(value[name], contract.Unwrap(property), childPath); err != nil {
			return err
		}
	}
	return nil
}

// isMap reports whether the keys of an object are the user's data, not property names.
func isMap(schema *openapi3.Schema) bool {
	return len(schema.Properties) == 0
}
