package load

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file brings the ways in which specs write resource names, such as shelves/1/books/2, to one: a path with a parameter for each id.

// namePattern matches collections that alternate with ids. A singleton's name ends in a fixed word.
var namePattern = regexp.MustCompile(`^(?:[A-Za-z][\w-]*/)+\*(?:/[A-Za-z][\w-]*(?:/\*)?)*$`)

// segmentsOf gives the pattern of a parameter whose schema has a regular expression for a name.
func segmentsOf(p api.Param) string {
	segments := strings.NewReplacer("[^/]+", "*", `\/`, "/").Replace(strings.Trim(p.Schema.Pattern, "^$"))
	if p.Segments == "" && namePattern.MatchString(segments) {
		return segments
	}
	return p.Segments
}

// settleNames runs once the schemas are complete.
func (l *loader) settleNames() {
	l.spec.SetOperations(l.spec.Operations)
	var all []*api.Operation
	byPlace := map[string]*api.Operation{}
	for _, op := range l.spec.Operations {
		all = append(all, op)
		if twin := speltOut(op); twin != nil && l.spec.Operation(twin.Method, twin.Path) == nil {
			all = append(all, twin)
		}
	}
	for _, op := range all {
		byPlace[op.Method+" "+shape.Template(op.Path)] = op
	}
	for _, op := range all {
		for i, p := range op.PathParams() {
			if p.Collection == "" {
				op.Params[i].Collection, op.Params[i].EndsName = nameEnd(op.Path, p, byPlace)
			}
		}
	}
	l.spec.SetOperations(all)
}

// speltOut gives /shelves/{shelf}/books for /{parent=shelves/*}/books. It is nil for an operation without such a parameter.
func speltOut(op *api.Operation) *api.Operation {
	twin := *op
	twin.Params, twin.Joined = nil, op
	for i, p := range op.PathParams() {
		op.Params[i].Segments = segmentsOf(p)
		segments := strings.Split(op.Params[i].Segments, "/")
		if !namePattern.MatchString(op.Params[i].Segments) {
			twin.Params = append(twin.Params, op.Params[i])
			continue
		}
		for j, segment := range segments {
			if segment == "*" {
				name := freeName(shape.Singular(segments[j-1]), slices.Concat(twin.Params, op.Params[:i], op.Params[i+1:]))
				schema := &api.Schema{Pos: p.Pos, Kind: api.String}
				schema.Origin, segments[j] = schema, "{"+name+"}"
				twin.Params = append(twin.Params, api.Param{Pos: p.Pos, Name: name, In: "path", Required: true, Schema: schema, Collection: segments[j-1], EndsName: true})
			}
		}
		twin.Path = strings.Replace(twin.Path, "{"+p.Name+"}", strings.Join(segments, "/"), 1)
	}
	if twin.Path == op.Path {
		return nil
	}
	twin.WrittenPath, twin.Params = twin.Path, append(twin.Params, op.Params[len(op.PathParams()):]...)
	return &twin
}

func freeName(name string, taken []api.Param) string {
	for slices.ContainsFunc(taken, func(p api.Param) bool { return p.Name == name }) {
		name += "Id"
	}
	return name
}

// nameEnd gives the collection before a parameter that picks an object which has a name and no id.
// Unless the spec shows that name to be a resource name, it only may be one, and only if the server assigns it.
func nameEnd(path string, p api.Param, byPlace map[string]*api.Operation) (collection string, certain bool) {
	before, _, isSegment := strings.Cut(path, "/{"+p.Name+"}")
	read := byPlace[http.MethodGet+" "+shape.Template(before)+"/{}"]
	if !isSegment || read == nil || p.Segments != "" || strings.HasSuffix(before, "}") {
		return "", false
	}
	collection, object := before[strings.LastIndex(before, "/")+1:], shape.BodySchema(read.Response)
	name, own := shape.At(object, []string{"name"}), read.OwnParam()
	if name == nil || name.Kind != api.String || shape.Find(object, shape.Scalar, "id") != nil {
		return "", false
	}
	certain = shape.Find(object, shape.Scalar, own.Name) == nil && showsName(collection, name, read, byPlace[http.MethodPost+" "+shape.Template(before)])
	if !certain && !name.ReadOnly {
		return "", false
	}
	return collection, certain
}

// showsName looks for the form of the name, and for the marks of a spec that is made from protobuf. create may be nil.
func showsName(collection string, name *api.Schema, read, create *api.Operation) bool {
	noun, own := shape.Singular(collection), read.OwnParam()
	form := regexp.MustCompile(`\b` + regexp.QuoteMeta(collection) + `\\?/[{*\[<(]`)
	example := api.LiteralText(name.Example)
	choosesID := create != nil && slices.ContainsFunc(create.Params, func(p api.Param) bool { return p.In == "query" && shape.Fold(p.Name) == shape.Fold(noun)+"id" })
	isGenerated := strings.Contains(read.ID, "_Get") && own.Description == "The "+own.Name+" id."
	return form.MatchString(name.Description+" "+name.Pattern) || strings.Contains("/"+example, "/"+collection+"/") || isGenerated || (choosesID || startsOperation(create)) && !requiresName(create)
}

func startsOperation(create *api.Operation) bool {
	if create == nil {
		return false
	}
	answer := shape.BodySchema(create.Response)
	return !slices.ContainsFunc([]string{"name", "done", "response"}, func(name string) bool { return shape.Property(answer, name) == nil })
}

func requiresName(create *api.Operation) bool {
	return slices.ContainsFunc(shape.Properties(shape.BodySchema(create.Body)), func(p api.Property) bool { return p.Name == "name" && p.Required && !p.Schema.ReadOnly })
}
