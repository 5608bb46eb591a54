// Package mock is a stateful fake of any API.
//
// The mapping tells it which operations belong together, and what a spec cannot
// say: tasks, statuses, paging and parents. Shapes, envelopes and ids come from
// the spec alone, so that a wrong mapping or a wrong provider fails against it.
//
// A store holds the objects of one resource. An object's address is the values
// by which its read finds it. A call is a request that has been matched to an
// operation, a claim is one use that the mapping makes of that operation,
// and to render is to give a stored value an answer's shape.
package mock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// LoginPath is where the mock hands out tokens, for any credentials.
const LoginPath = "/_login"

// Server is an http.Handler, and safe for concurrent use.
type Server struct {
	// OnUnchecked, if it is set before the first request, hears of each new entry of Unchecked. It must not call the server.
	OnUnchecked func(Unchecked)

	provider  *model.Provider
	basePath  string
	routes    []route
	claims    map[*api.Operation][]claim
	fallbacks map[*api.Operation]handler
	// partsOnly has the calls that send nothing but their parts.
	partsOnly map[*model.Operation]bool

	mu        sync.Mutex
	stores    map[string]*store
	tasks     []*task
	sequence  int
	made      map[*model.Operation]bool
	unchecked map[messages]Unchecked
}

type handler func(*call) reply

type route struct {
	pattern   *regexp.Regexp
	operation *api.Operation
}

// call is one request that has passed the spec's checks.
type call struct {
	*http.Request
	server    *Server
	operation *api.Operation
	// path has the path's parameters, in order.
	path []string
	body any
}

type reply struct {
	status int
	body   any
	header http.Header
	// mediaType is empty for plain JSON.
	mediaType string
	// absent says that the object of the request does not exist, whatever the status.
	absent bool
}

func (r reply) succeeded() bool { return r.status < http.StatusBadRequest && !r.absent }

func refusal(status int, format string, arguments ...any) reply {
	return reply{status: status, body: object{"message": "mock: " + fmt.Sprintf(format, arguments...)}}
}

func success(op *api.Operation, body any) reply {
	if op.Response == nil {
		body = nil
	}
	return reply{status: cmp.Or(op.Status, http.StatusOK), body: body, header: http.Header{}}
}

var pathParam = regexp.MustCompile(`\{[^{}]+\}`)

// New makes a server without any objects.
func New(spec *api.Spec, file *mapping.File, provider *model.Provider) *Server {
	s := &Server{
		provider: provider, claims: map[*api.Operation][]claim{}, fallbacks: map[*api.Operation]handler{},
		partsOnly: map[*model.Operation]bool{}, stores: map[string]*store{}, made: map[*model.Operation]bool{},
		unchecked: map[messages]Unchecked{},
	}
	if server, err := url.Parse(spec.Server); err == nil {
		s.basePath = strings.TrimSuffix(server.Path, "/")
	}
	for _, e := range provider.Endpoints {
		s.addRoutes(Mount(provider.Endpoint.Argument, e.Argument)+e.Path, provider.OperationsAt[e.Name])
	}
	s.addRoutes("", spec.Operations)
	s.addBlocks(file)
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const largestRequest = 16 << 20
	data, _ := io.ReadAll(io.LimitReader(r.Body, largestRequest)) // a body that broke off fails the checks
	s.mu.Lock()
	answer := s.answer(r, data)
	body := answer.encoded()
	s.mu.Unlock()
	for name, values := range answer.header {
		w.Header()[name] = values
	}
	if body != nil {
		w.Header().Set("Content-Type", cmp.Or(answer.mediaType, plainJSON))
	}
	w.WriteHeader(answer.status)
	_, _ = w.Write(body)
}

func (s *Server) answer(r *http.Request, data []byte) reply {
	switch {
	case r.URL.IsAbs() || r.Method == http.MethodConnect:
		return refusal(http.StatusForbidden, "the provider tried to reach %s, and not the mock", r.Host)
	case strings.HasPrefix(r.URL.Path, LoginPath):
		return s.login()
	case strings.HasPrefix(r.URL.Path, taskPath):
		return s.pollAtURL(strings.TrimPrefix(r.URL.Path, taskPath))
	}
	for _, path := range []string{r.URL.EscapedPath(), strings.TrimPrefix(r.URL.EscapedPath(), s.basePath), strings.TrimPrefix(r.URL.EscapedPath(), s.provider.Endpoint.Path)} {
		for _, route := range s.routes {
			if route.operation.Method != r.Method {
				continue
			}
			if groups := route.pattern.FindStringSubmatch(path); groups != nil {
				return s.dispatch(&call{Request: r, server: s, operation: route.operation, path: groups[1:]}, data)
			}
		}
	}
	// Not 404, which would read as an object that is gone.
	return refusal(http.StatusMethodNotAllowed, "the spec has no %s %s", r.Method, r.URL.Path)
}

func (s *Server) dispatch(c *call, data []byte) reply {
	styled := make([]string, len(c.path))
	for i, p := range c.operation.PathParams()[:len(c.path)] {
		styled[i], _ = url.PathUnescape(c.path[i]) // it came from EscapedPath
		c.path[i] = strings.TrimPrefix(styled[i], stylePrefix(p))
		if strings.Contains(c.operation.Path, "'{"+p.Name+"}'") {
			c.path[i] = strings.ReplaceAll(c.path[i], "''", "'")
		}
	}
	problem := c.readBody(data)
	if problem == "" {
		problem = c.checkRequest(styled, data)
	}
	if problem != "" {
		// A provider looks for property names in a refusal, and "spec" is a common one.
		return c.finish(refusal(http.StatusBadRequest, "invalid request: %s", problem))
	}
	return c.finish(s.serve(c))
}

func (c *call) readBody(data []byte) (problem string) {
	body, sentAs := c.operation.Body, api.BaseType(c.Header.Get("Content-Type"))
	switch {
	case body == nil || len(data) == 0 && !body.Required:
	case sentAs == api.Form:
		form, _ := url.ParseQuery(string(data)) // what cannot be read is missing
		c.body = formBody(body, form)
	case sentAs == api.Multipart:
		c.body = formBody(body, multipartValues(c.Header.Get("Content-Type"), data))
	case model.Uploads(c.operation) && sentAs == api.BaseType(body.MediaType):
		c.body = object{body.Fields[0].Name: string(data)}
	case !json.Valid(data):
		return "the body is not JSON"
	default:
		c.body = jsonv.Of(data)
	}
	return ""
}

func (s *Server) login() reply {
	var body any = object{"access_token": "mock-token", "token_type": "Bearer", "expires_in": 3600}
	header := http.Header{}
	for _, auth := range s.provider.Auth {
		if auth.Token != nil {
			body = jsonv.Put(body, auth.Token, "mock-token")
		}
		if auth.TokenHeader != "" {
			header.Set(auth.TokenHeader, "mock-token")
		}
	}
	return reply{status: http.StatusOK, body: body, header: header}
}

// invented answers an operation that belongs to no resource with values made up from its schema.
func (s *Server) invented(op *model.Operation) handler {
	return func(c *call) reply {
		body := shape.BodySchema(op.API.Response)
		if list := shape.At(body, itemsPath(op)); op.Listing != nil && list != nil {
			return page(c, op, itemsPath(op), []any{invent(list.Items, "", 0, 1)})
		}
		return success(op.API, invent(body, "", 0, 0))
	}
}
