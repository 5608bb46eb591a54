package model

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

var fixedPath = regexp.MustCompile(`^(/[\w~:@-][\w.~:@-]*)+$`)

func (b *builder) endpoint(given mapping.Endpoint, argument string, spec *api.Spec) Endpoint {
	e := Endpoint{Argument: b.argument(given.Argument, argument), Default: given.Default.Value, Path: strings.TrimSuffix(given.Path.Value, "/")}
	if given.Path.Given() && !fixedPath.MatchString(e.Path) {
		b.found.Errorf(given.Path.Pos, "%q is not a plain path; write one such as /v1", given.Path.Value)
	}
	if server, err := url.Parse(spec.Server); !given.Default.Given() && err == nil && server.Host != "" {
		e.Default = strings.TrimSuffix(spec.Server, e.Path)
	}
	return e
}
