package load

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// parameters returns those of the path item and the operation, whose own win.
func (l *loader) parameters(item, operation *source.Node, d *defects) []*source.Node {
	var params []*source.Node
	index := map[[2]string]int{}
	for _, holder := range []*source.Node{item, operation} {
		for _, entry := range oneOrMany(l.follow(holder.Get("parameters"), d)) {
			// A reference may bring in a whole list.
			for _, param := range oneOrMany(l.follow(entry, d)) {
				param = l.follow(param, d)
				if param == nil {
					continue
				}
				key := [2]string{location(param), param.Get("name").Scalar()}
				if i, known := index[key]; known {
					params[i] = param
				} else {
					index[key], params = len(params), append(params, param)
				}
			}
		}
	}
	return params
}

func location(param *source.Node) string { return strings.ToLower(param.Get("in").Scalar()) }

func (l *loader) outsideBody(nodes []*source.Node, d *defects) []api.Param {
	params := make([]api.Param, 0, len(nodes))
	for _, n := range nodes {
		name, in := n.Get("name").Scalar(), location(n)
		switch {
		case in == "body", in == "formdata":
		case in == "querystring" && name != "":
			params = append(params, l.wholeQuery(n, d)...)
		case in == "header" && slices.Contains([]string{"accept", "content-type", "authorization"}, strings.ToLower(name)):
			// The standard says to ignore these.
		case name == "" || !slices.Contains([]string{"path", "query", "header", "cookie"}, in):
			d.warnf(n, "this parameter is ignored; give it a name, and path, query, header or cookie as its \"in\"")
		default:
			params = append(params, l.param(n, in, d))
		}
	}
	return params
}

func (l *loader) paramSchema(param *source.Node) *api.Schema {
	if schema := param.Get("schema"); schema != nil {
		return l.schemas.of(schema)
	}
	if content := l.get(param, "content").Entries(); len(content) > 0 {
		if schema := bestContent(content).Value.Get("schema"); schema != nil {
			return l.schemas.of(schema)
		}
	}
	if param.Get("type") != nil {
		return l.schemas.of(param) // Swagger 2.0 puts the keywords on the parameter
	}
	return leaf(param, api.String)
}

// placeholder matches "/:name", and "{name}" with what routers add to it, as in
// "{+name}", "{name*}", "{name=shelves/*}" and "{name:[0-9]{4}}".
var placeholder = regexp.MustCompile(`/:([\pL_][\pL\pN_-]*)|\{[+*]*([^{}=:*+]+)(?:[^{}]|\{[^{}]*\})*\}`)

// bindPath spells every placeholder as {name}, and gives each one parameter.
func (l *loader) bindPath(written *source.Node, declared []api.Param, d *defects) (string, []api.Param) {
	var names, segments []string
	path := placeholder.ReplaceAllStringFunc("/"+strings.TrimPrefix(written.Text, "/"), func(match string) string {
		groups := placeholder.FindStringSubmatch(match)
		name := strings.TrimSpace(groups[1] + groups[2])
		for base, n := name, 2; slices.Contains(names, name); n++ {
			name = base + strconv.Itoa(n)
		}
		names, segments = append(names, name), append(segments, segmentsIn(match))
		if groups[1] != "" {
			return "/{" + name + "}"
		}
		return "{" + name + "}"
	})
	if strings.Count(path, "{") != len(names) || strings.Count(path, "}") != len(names) {
		d.errorf(written, "the braces in %s do not pair up around names; correct the path with a spec patch", written.Text)
	}

	var unused []api.Param
	bound := make([]api.Param, len(names), len(names)+len(declared))
	for _, param := range declared {
		if i := slices.Index(names, param.Name); param.In != "path" {
			bound = append(bound, param)
		} else if i >= 0 {
			bound[i] = param
		} else {
			unused = append(unused, param)
		}
	}
	for i, name := range names {
		switch {
		case bound[i].Name != "":
		case len(unused) > 0:
			d.warnf(written, "no parameter is named %s, so %s was taken to fill it; rename that with a spec patch", name, unused[0].Name)
			bound[i], unused = unused[0], unused[1:]
			bound[i].Name = name
		default:
			d.warnf(written, "the path parameter %s is not declared, and was taken to be a string; declare it with a spec patch", name)
			bound[i] = api.Param{Pos: written.Pos(), Name: name, In: "path", Required: true, Schema: leaf(written, api.String)}
		}
		bound[i].Segments = segments[i]
	}
	for _, param := range unused {
		d.warnf(written, "the path parameter %s is not in the path, and is ignored; remove it with a spec patch", param.Name)
	}
	return path, bound
}
