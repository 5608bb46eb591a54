package rest

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file reads resource names, such as shelves/1/books/2: the end of an object's path, by which some APIs refer to it.

// ParamsInName is ParamsIn for a resource name. It has only the parameters that the name reaches back to.
func ParamsInName(name, template string) url.Values {
	segments := strings.Split(template, "/")
	start := len(segments) - strings.Count(name, "/") - 1
	if start < 1 || start == len(segments)-1 || strings.Contains(segments[start], "{") {
		return nil
	}
	params, _ := ParamsIn(&url.URL{Path: "/" + name}, "/"+strings.Join(segments[start:], "/"))
	return params
}

// withoutName gives the id for a parameter whose value is a whole name. before is the request's path up to the parameter.
func (r *Request) withoutName(param decl.Param, value any, before string) (any, error) {
	name, _ := value.(string)
	id := jsonv.IDInName(name, param.Collection)
	if id == name {
		return value, nil
	}
	// The API may spell a parent otherwise than it was given, as by its number. Users must not.
	isGiven := param.Attribute == "" || r.Root.Find(param.Attribute).Mode != decl.Computed
	if parents, _ := url.PathUnescape(before); isGiven && !strings.HasSuffix("/"+parents+id, "/"+name) {
		return nil, fmt.Errorf("%s: %s names an object under other parents than the arguments do; give only the id at its end",
			RouteOf(r.Operation), cmp.Or(param.Attribute, param.Name))
	}
	return id, nil
}

var versionSegment = regexp.MustCompile(`^v\d`)

// addressOfName puts a name below the version in the path of the call that gave it, or else below that call's server.
func addressOfName(name string, called *url.URL, template string) *url.URL {
	declared, segments := strings.Split(template, "/"), strings.Split(called.Path, "/")
	version := slices.IndexFunc(declared, versionSegment.MatchString)
	root := segments[:min(len(segments), max(1, len(segments)-len(declared)+1+max(version, 0)))]
	return &url.URL{Scheme: called.Scheme, Host: called.Host, Path: strings.Join(root, "/") + "/" + name}
}
