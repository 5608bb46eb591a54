package mock

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// Mount is the path below which the mock serves the endpoint that an argument sets. own is that of the provider's own endpoint.
func Mount(own, argument string) string {
	if argument == own {
		return ""
	}
	return "/_api/" + argument
}

// addRoutes serves operations below a prefix, after all earlier routes.
func (s *Server) addRoutes(prefix string, operations []*api.Operation) {
	var routes []route
	mapped := mappedOperations(s.provider)
	for _, op := range operations {
		path, _, _ := strings.Cut(op.Path, "?")
		path, _, _ = strings.Cut(path, "#")
		pattern, err := pathPattern(prefix+path, op, mapped)
		yields := op.Joined != nil && slices.Contains(s.provider.Operations, op.Joined) && !slices.Contains(s.provider.Operations, op)
		if err == nil && !yields {
			routes = append(routes, route{pattern, op})
		}
	}
	// The route with the most fixed text wins, and of two alike the mapped one.
	rank := func(r route) int {
		fixed := len(strings.ReplaceAll(shape.Template(r.operation.Path), "{}", ""))
		if slices.Contains(s.provider.Operations, r.operation) {
			return 2*fixed + 1
		}
		return 2 * fixed
	}
	slices.SortStableFunc(routes, func(a, b route) int { return rank(b) - rank(a) })
	s.routes = append(s.routes, routes...)
}
