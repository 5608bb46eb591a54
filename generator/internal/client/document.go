package client

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// document is what oapi-codegen is given.
type document struct {
	*openapi3.T
	methods map[*api.Operation]string
	// members are the names in Client, and globals those in the package.
	members, globals scope
	models           map[*api.Schema]*openapi3.SchemaRef
	// unfilled are the models whose fields are still to be written.
	unfilled []*api.Schema
}

var classicMethods = strings.Fields("GET PUT POST DELETE PATCH HEAD OPTIONS TRACE")

// newDocument names the operations, and returns them in the order in which to add them.
func newDocument(ops []*api.Operation) (*document, []*api.Operation) {
	d := &document{
		T: &openapi3.T{
			OpenAPI: "3.0.3", Info: &openapi3.Info{}, Paths: openapi3.NewPaths(),
			Components: &openapi3.Components{Schemas: openapi3.Schemas{}},
		},
		methods: map[*api.Operation]string{},
		models:  map[*api.Schema]*openapi3.SchemaRef{},
		members: newScope("Server", "Client", "RequestEditors"),
		globals: newScope("Client", "ClientInterface", "ClientOption", "HttpRequestDoer", "RequestEditorFn",
			"NewClient", "WithHTTPClient", "WithRequestEditorFn", "WithQuery", "WithHeader"),
	}
	// Names must not depend on the order of the mapping.
	ops = slices.SortedStableFunc(slices.Values(ops), func(a, b *api.Operation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method), cmp.Compare(a.WrittenPath, b.WrittenPath))
	})
	// The document has no place for other methods. The engine makes such requests itself.
	ops = slices.DeleteFunc(slices.Compact(ops), func(op *api.Operation) bool { return !slices.Contains(classicMethods, op.Method) })
	sharers := map[string]int{}
	for _, op := range ops {
		sharers[exported(op.ID)]++
	}
	for _, op := range ops {
		id := op.ID
		// If one of them kept a shared id, mapping another call could point an overlay's code at that.
		if id == "" || sharers[exported(id)] > 1 {
			id = op.Method + " " + op.Path
		}
		name := d.members.claim(notBody(exported(id), "Call"))
		d.globals.claim("New" + name + "Request")
		d.methods[op] = name
	}
	return d, ops
}

func rebuild(ops []*api.Operation) *document {
	d, ops := newDocument(ops)
	for _, op := range ops {
		d.add(op, d.methods[op])
	}
	for ; len(d.unfilled) > 0; d.unfilled = d.unfilled[1:] {
		d.fill(d.unfilled[0])
	}
	return d
}

// add leaves out query and header parameters, which request editors set. A list
// can have hundreds, and each would cost twenty lines.
func (d *document) add(op *api.Operation, name string) {
	out := &openapi3.Operation{OperationID: name, Responses: openapi3.NewResponses(openapi3.WithStatus(http.StatusOK,
		&openapi3.ResponseRef{Value: openapi3.NewResponse()}))}
	if op.Body != nil {
		content := openapi3.Content{"application/octet-stream": openapi3.NewMediaType()}
		if mediaType := jsonType.FindStringSubmatch(op.Body.MediaType); mediaType != nil {
			content = openapi3.NewContentWithSchemaRef(d.named(op.Body.Schema, name+"Input"), mediaType[1:2])
		}
		out.RequestBody = &openapi3.RequestBodyRef{Value: &openapi3.RequestBody{Required: true, Content: content}}
	}
	if op.Response != nil && jsonType.MatchString(op.Response.MediaType) {
		out.Summary = "makes a request whose answer decodes into " + modelName(d.named(op.Response.Schema, name+"Output")) + "."
	}
	path := template(op.Path, out)
	// A document holds one operation for each method and path. The fragment
	// tells twins apart, and is never sent.
	if item := d.Paths.Value(path); item != nil && item.GetOperation(op.Method) != nil {
		path += "#" + name
	}
	item := cmp.Or(d.Paths.Value(path), &openapi3.PathItem{})
	item.SetOperation(op.Method, out)
	d.Paths.Set(path, item)
}

var (
	jsonType = regexp.MustCompile(`^(application/(?:[\w.-]+\+)?json)\s*(;|$)`)
	// pathPart matches a placeholder, an escape, or a character that needs one.
	pathPart = regexp.MustCompile(`\{[^{}]+\}|%[0-9A-Fa-f]{2}|[^\w/.~:@!$&'()*+,;=?#-]`)
)

// template returns the path as a URL can hold it, and gives out its parameters.
func template(path string, out *openapi3.Operation) string {
	arguments := newScope()
	return pathPart.ReplaceAllStringFunc(path, func(part string) string {
		switch {
		case len(part) > 1 && part[0] == '{':
			// The suffix keeps clear of keywords, packages and local variables.
			name := arguments.claim(exported(part) + "Arg")
			name = strings.ToLower(name[:1]) + name[1:]
			out.AddParameter(openapi3.NewPathParameter(name).WithSchema(openapi3.NewStringSchema()))
			return "{" + name + "}"
		case len(part) > 1 && part[0] == '%':
			return part
		}
		var escaped []byte
		for _, b := range []byte(part) {
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		}
		return string(escaped)
	})
}
