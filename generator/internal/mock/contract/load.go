package contract

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// message is the request or the answers of an operation, as kin-openapi has loaded them.
type message struct {
	*routers.Route
	gap string
}

func newExcerpt(op *api.Operation, unsent string) *excerpt {
	return &excerpt{Written: op.Written, unsent: unsent, schemas: object{}, names: map[*source.Node]string{}}
}

func loadRequest(op *api.Operation) (*message, error) {
	e := newExcerpt(op, "readOnly")
	operation := object{"parameters": e.parameters(), "responses": object{}}
	if body := e.Operation.Get("requestBody"); body != nil {
		operation["requestBody"] = e.part(body, 0)
	}
	route, err := e.load(operation)
	if err != nil {
		return nil, err
	}
	if op.Method == http.MethodGet || op.Method == http.MethodHead {
		route.Operation.RequestBody = nil // HTTP gives it no meaning
	}
	if body := route.Operation.RequestBody; op.Body != nil && (body == nil || len(body.Value.Content) == 0) {
		return nil, errors.New("its body is not written as this version of OpenAPI wants it")
	}
	for _, p := range route.Operation.Parameters {
		if p.Value.In == openapi3.ParameterInPath {
			p.Value.Name = op.NameOf(p.Value.Name)
		}
		if p.Value.In == openapi3.ParameterInPath && !strings.Contains(op.Path, "{"+p.Value.Name+"}") {
			return nil, fmt.Errorf("the path parameter %s is not in the path", p.Value.Name)
		}
		giveType(p.Value)
	}
	return route, nil
}

// giveType lets a parameter without a type be any scalar. kin-openapi would read it as empty.
func giveType(p *openapi3.Parameter) {
	if p.Schema == nil {
		return
	}
	s := *p.Schema.Value
	if s.Type != nil || len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		return
	}
	s.Type = &openapi3.Types{openapi3.TypeString}
	if slices.ContainsFunc(s.Enum, func(value any) bool { _, isText := value.(string); return !isText }) {
		s.Type = &openapi3.Types{openapi3.TypeNumber, openapi3.TypeBoolean, openapi3.TypeString}
	}
	p.Schema = s.NewRef()
}

// loadAnswers takes the successes, or else the failures. "default" is a success only where no other is declared.
func loadAnswers(op *api.Operation, successes bool) (*message, error) {
	e := newExcerpt(op, "writeOnly")
	isSuccess := func(m source.Member) bool { return strings.HasPrefix(m.Key.Text, "2") }
	declared, responses := e.follow(e.Operation.Get("responses")).Entries(), object{}
	defaultSucceeds := op.Response != nil && !slices.ContainsFunc(declared, isSuccess)
	for _, m := range declared {
		status := strings.ReplaceAll(m.Key.Text, "xx", "XX")
		if isAnnotation(status) || successes != (isSuccess(m) || status == "default" && defaultSucceeds) {
			continue
		}
		response, _ := e.part(m.Value, 0).(object)
		responses[status] = object{"description": "-"} // it is required
		maps.Copy(responses[status].(object), response)
	}
	return e.load(object{"responses": responses})
}

// parameters lists the operation's own, and those of the path item that they do not replace.
func (e *excerpt) parameters() []any {
	copied := []any{}
	seen := map[[2]string]bool{}
	for _, n := range slices.Concat(e.follow(e.Operation.Get("parameters")).Elements(), e.follow(e.Item.Get("parameters")).Elements()) {
		n = e.follow(n)
		if key := [2]string{n.Get("in").Scalar(), n.Get("name").Scalar()}; !seen[key] {
			seen[key], copied = true, append(copied, e.part(n, 0))
		}
	}
	return copied
}

// load hands kin-openapi a document with one operation. Its method and path play no part in the checks.
func (e *excerpt) load(operation object) (_ *message, err error) {
	if e.err != nil {
		return nil, e.err
	}
	defer recovered(&err)
	document := object{"info": object{"title": "-", "version": "-"}, "paths": object{"/": object{"post": operation}}}
	read := e.readOpenAPI
	if e.swagger() {
		for _, key := range []string{"consumes", "produces"} {
			if types := cmp.Or(e.Operation.Get(key), e.Root.Get(key)); types != nil {
				operation[key] = types.JSON()
			}
		}
		read = e.readSwagger
	}
	spec, err := read(document)
	if err != nil {
		return nil, err
	}
	item := spec.Paths.Value("/")
	if err := validate(item.Post); err != nil {
		return nil, err
	}
	// The version chooses the validator. That for 3.1 knows nothing of readOnly, so it is taken only where it is needed.
	if spec.OpenAPI = "3.0.3"; e.needs2020 {
		spec.OpenAPI = "3.1.0"
	}
	return &message{Route: &routers.Route{Spec: spec, PathItem: item, Operation: item.Post}, gap: e.gap}, nil
}

func (e *excerpt) readOpenAPI(document object) (*openapi3.T, error) {
	document["openapi"], document["components"] = "3.1.0", object{"schemas": e.schemas}
	data, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	spec := &openapi3.T{}
	if err := json.Unmarshal(data, spec); err != nil {
		return nil, err
	}
	return spec, openapi3.NewLoader().ResolveRefsIn(spec, nil)
}

func (e *excerpt) readSwagger(document object) (*openapi3.T, error) {
	document["swagger"], document["definitions"] = "2.0", e.schemas
	data, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	spec := &openapi2.T{}
	if err := json.Unmarshal(data, spec); err != nil {
		return nil, err
	}
	return openapi2conv.ToV3(spec)
}

var (
	places = []string{openapi3.ParameterInPath, openapi3.ParameterInQuery, openapi3.ParameterInHeader, openapi3.ParameterInCookie}
	types  = strings.Fields("string integer number boolean array object null")
)

// validate finds the defects that would make kin-openapi refuse every message, or skip a part of it.
// Its own validation also refuses much that does no harm, such as one version's keywords in another.
func validate(operation *openapi3.Operation) error {
	var schemas []*openapi3.SchemaRef
	var contents []openapi3.Content
	for _, p := range operation.Parameters {
		if !slices.Contains(places, p.Value.In) {
			return fmt.Errorf("the parameter %s cannot be in %q", p.Value.Name, p.Value.In)
		}
		schemas, contents = append(schemas, p.Value.Schema), append(contents, p.Value.Content)
	}
	if operation.RequestBody != nil {
		contents = append(contents, operation.RequestBody.Value.Content)
	}
	for _, response := range operation.Responses.Map() {
		contents = append(contents, response.Value.Content)
	}
	for _, content := range contents {
		for _, media := range content {
			schemas = append(schemas, cmp.Or(media, &openapi3.MediaType{}).Schema)
		}
	}
	return (&openapi3.SchemaRef{Value: &openapi3.Schema{AllOf: slices.DeleteFunc(schemas, func(s *openapi3.SchemaRef) bool { return s == nil })}}).WalkSubtree(knownType)
}

func knownType(_ string, s *openapi3.SchemaRef) error {
	for _, name := range s.Value.Type.Slice() {
		if !slices.Contains(types, name) {
			return fmt.Errorf("there is no type %q", name)
		}
	}
	return nil
}

// recovered keeps a spec on which kin-openapi panics from taking the mock with it.
func recovered(err *error) {
	if cause := recover(); cause != nil {
		*err = undecided{fmt.Errorf("kin-openapi fails on it: %v", cause)}
	}
}
