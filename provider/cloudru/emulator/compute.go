package emulator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"

	"github.com/tfsmith/tfsmith/provider/internal/contract"
	"github.com/tfsmith/tfsmith/spec"
)

// This file is Compute's transport, which shares only the token with Spark's.

var computeRoutes = sync.OnceValues(func() (contract.Routes, error) { return contract.Load(spec.CloudRuCompute) })

// computeHandler answers with an object, an array, plainText or nil.
type computeHandler struct {
	status int
	handle func(*Server, call) (any, error)
}

// plainText is an answer that is not JSON.
type plainText string

var computeHandlers = map[string]computeHandler{
	"ListDisks":     {http.StatusOK, (*Server).listDisks},
	"CreateDisk":    {http.StatusCreated, (*Server).createDisk},
	"GetDisk":       {http.StatusOK, (*Server).getDisk},
	"UpdateDisk":    {http.StatusOK, (*Server).updateDisk},
	"DeleteDisk":    {http.StatusNoContent, (*Server).deleteDisk},
	"AttachDisk":    {http.StatusOK, (*Server).attachDisk},
	"DetachDisk":    {http.StatusOK, (*Server).detachDisk},
	"ReimageDisk":   {http.StatusOK, (*Server).reimageDisk},
	"ListZones":     {http.StatusOK, (*Server).listZones},
	"GetZone":       {http.StatusOK, (*Server).getZone},
	"ListDiskTypes": {http.StatusOK, (*Server).listDiskTypes},
	"ListImages":    {http.StatusOK, (*Server).listImages},
	"GetImage":      {http.StatusOK, (*Server).getImage},
}

// computeError is a refusal by Compute.
type computeError struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *computeError) Error() string { return e.Message }

func unprocessable(code, format string, args ...any) error {
	return &computeError{http.StatusUnprocessableEntity, code, fmt.Sprintf(format, args...)}
}

func missing(what string) error {
	return &computeError{http.StatusNotFound, what + "_not_found", "There is no such " + what}
}

func (s *Server) serveCompute(w http.ResponseWriter, r *http.Request, route *contract.Route, pathValues map[string]string, body []byte) {
	c, invalid := validateCompute(route, r, pathValues, body)
	handler := computeHandlers[route.Operation.OperationID]

	defer s.lock()()
	var answer any
	err := cmp.Or(s.authoriseCompute(r, route.Operation.OperationID), invalid)
	if err == nil {
		answer, err = handler.handle(s, c)
	}
	status := handler.status
	if refusal, refused := errors.AsType[*computeError](err); refused {
		status, answer = refusal.status, []*computeError{refusal}
		if s.options.BareComputeErrors {
			answer = refusal.Message
		}
	}
	s.log.Add(r, body, route.Operation.OperationID, status)
	switch answer := answer.(type) {
	case nil:
		w.WriteHeader(status)
	case plainText:
		http.Error(w, string(answer), status)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer) // fails only when the client has gone
	}
}

func (s *Server) authoriseCompute(r *http.Request, operationID string) error {
	refusal, refused := errors.AsType[*apiError](s.authorise(r, operationID))
	switch {
	case !refused:
		return nil
	case refusal.code == codePermissionDenied:
		return &computeError{http.StatusForbidden, "forbidden", "Forbidden"}
	case refusal.code == codeResourceExhausted:
		return &computeError{http.StatusTooManyRequests, "too_many_requests", "Too many requests"}
	}
	return &computeError{http.StatusUnauthorized, "unauthorized", "Unauthorized"}
}

func validateCompute(route *contract.Route, r *http.Request, pathValues map[string]string, body []byte) (call, error) {
	c := call{path: pathValues, query: r.URL.Query(), route: route}
	var err error
	for _, ref := range route.Operation.Parameters {
		if ref.Value.In == openapi3.ParameterInQuery {
			input := &openapi3filter.RequestValidationInput{Request: r, Options: &openapi3filter.Options{SkipSettingDefaults: true}}
			err = cmp.Or(err, openapi3filter.ValidateParameter(r.Context(), input, ref.Value))
		}
	}
	if err == nil && route.Request != nil {
		c.body, err = decodeObject(body)
		if err == nil {
			err = route.CheckBody(c.body)
		}
	}
	if err != nil {
		return c, unprocessable("validation_error", "%v", err)
	}
	return c, nil
}

// offsetPage answers with the part of a list that the call asks for. items come oldest first.
func (s *Server) offsetPage(c call, items []Object) Object {
	if c.query.Get("order_desc") != "false" {
		slices.Reverse(items)
	}
	offset, _ := strconv.Atoi(cmp.Or(c.query.Get("offset"), "0")) // both are validated
	limit, _ := strconv.Atoi(cmp.Or(c.query.Get("limit"), "50"))
	limit = min(limit, cmp.Or(s.options.MaxPageSize, limit))
	page := append([]Object{}, items[min(offset, len(items)):min(offset+limit, len(items))]...)
	return Object{"items": page, "offset": offset, "limit": limit, "total": len(items)}
}
