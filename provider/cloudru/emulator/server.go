// Package emulator is a stateful stand-in for Cloud.ru IAM, Managed Spark with its clusters, and Compute's disks.
//
// It follows the vendor's published contract and knows nothing of the provider, so that tests
// against it can find the provider's mistakes. It starts no goroutine: operations advance from
// the clock whenever the server is called.
package emulator

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/contract"
	"github.com/tfsmith/tfsmith/provider/internal/requestlog"
)

const maxBodyBytes = 4 << 20

// Server serves IAM, Spark and Compute. It is an http.Handler, and safe for concurrent use.
type Server struct {
	routes, computeRoutes contract.Routes
	log                   requestlog.Log

	mu       sync.Mutex
	options  Options
	now      time.Time // the moment at which the current request or event happens
	sequence int64

	records    map[string]*record // clusters, instances, Connects and jobs, including deleted ones
	clusters   []*record
	instances  []*record
	operations map[string]*operation
	byKey      map[string]*operation // creates, by path and Idempotency-Key

	disks       []*disk
	closedZones map[string]bool

	agenda            []event
	held              map[activity]bool
	operationFailures []string
	jobFailures       []string

	tokens      map[string]time.Time // expiry of each token issued
	revoked     map[string]bool      // operation ids
	windowStart time.Time
	windowCalls int
}

// call is a request that has passed validation.
type call struct {
	path  map[string]string
	query url.Values
	body  Object
	route *contract.Route
}

var handlers = map[string]func(*Server, call) (Object, error){
	"BaseImageService_List":              (*Server).listBaseImages,
	"FlavorService_List":                 (*Server).listFlavors,
	"SparkVersionService_List":           (*Server).listVersions,
	"SparkService_List":                  (*Server).listInstances,
	"SparkService_Create":                (*Server).createInstance,
	"SparkService_Get":                   (*Server).getObject,
	"SparkService_Update":                (*Server).updateInstance,
	"SparkService_Delete":                (*Server).deleteInstance,
	"SparkService_Stop":                  (*Server).stopInstance,
	"SparkService_Resume":                (*Server).resumeInstance,
	"SparkService_ListOperations":        (*Server).listOperations,
	"SparkJobService_List":               (*Server).listJobs,
	"SparkJobService_Create":             (*Server).createJob,
	"SparkJobService_Get":                (*Server).getObject,
	"SparkJobService_Cancel":             (*Server).cancelJob,
	"SparkJobService_BatchCancel":        (*Server).cancelJobs,
	"SparkJobService_ListOperations":     (*Server).listOperations,
	"SparkConnectService_Create":         (*Server).createConnect,
	"SparkConnectService_Get":            (*Server).getObject,
	"SparkConnectService_Delete":         (*Server).deleteConnect,
	"SparkConnectService_ListOperations": (*Server).listOperations,
	"ClusterService_List":                (*Server).listClusters,
	"ClusterService_Create":              (*Server).createCluster,
	"ClusterService_Get":                 (*Server).getObject,
	"ClusterService_Delete":              (*Server).deleteCluster,
	"ClusterService_Stop":                (*Server).stopCluster,
	"ClusterService_ListOperations":      (*Server).listOperations,
	operationByID:                        (*Server).getOperation,
}

// New returns a server with no instances. It fails only if options.Spec is unusable.
func New(options Options) (*Server, error) {
	routes, err := builtInRoutes()
	if options.Spec != nil {
		routes, err = loadRoutes(options.Spec)
	}
	if err != nil {
		return nil, err
	}
	compute, err := computeRoutes()
	if err != nil {
		return nil, err
	}
	return &Server{
		routes:        routes,
		computeRoutes: compute,
		closedZones:   map[string]bool{},
		options:       options,
		records:       map[string]*record{},
		operations:    map[string]*operation{},
		byKey:         map[string]*operation{},
		held:          map[activity]bool{},
		tokens:        map[string]time.Time{},
		revoked:       map[string]bool{},
	}, nil
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var (
		operationID string
		answer      Object
	)
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if route, pathValues := s.computeRoutes.Match(r); route != nil && err == nil {
		s.serveCompute(w, r, route, pathValues, body)
		return
	}
	route, pathValues := s.routes.Match(r)
	switch {
	case err != nil:
		err = invalidArgument("cannot read the request: %v", err)
	case r.Method == http.MethodPost && r.URL.Path == loginPath:
		operationID = loginOperation
		answer, err = s.login(body)
	case route == nil:
		err = errNotFound
	default:
		operationID = route.Operation.OperationID
		answer, err = s.serveSpark(r, route, pathValues, body)
	}

	if err == nil {
		s.log.Add(r, body, operationID, http.StatusOK)
		writeJSON(w, http.StatusOK, answer)
		return
	}
	failure, ok := errors.AsType[*apiError](err)
	if !ok {
		failure = &apiError{status: http.StatusInternalServerError, code: codeInternal, message: err.Error()}
	}
	s.log.Add(r, body, operationID, failure.status)
	failure.write(w)
}

func (s *Server) serveSpark(r *http.Request, route *contract.Route, pathValues map[string]string, body []byte) (Object, error) {
	// Validation needs no state, so it runs outside the lock; its verdict waits for authorisation.
	c, invalid := validate(route, r, pathValues, body)
	operationID := route.Operation.OperationID

	defer s.lock()()
	if err := s.authorise(r, operationID); err != nil {
		return nil, err
	}
	if invalid != nil {
		return nil, invalid
	}
	handle, ok := handlers[operationID]
	if !ok {
		return nil, &apiError{status: http.StatusNotImplemented, code: codeUnimplemented, message: operationID + " is not emulated"}
	}
	var (
		answer Object
		err    error
	)
	if strings.HasSuffix(operationID, "_Create") {
		answer, err = s.createOnce(r, func() (Object, error) { return handle(s, c) })
	} else {
		answer, err = handle(s, c)
	}
	if err != nil {
		return nil, err
	}
	return s.renderObject(answer, route.Response), nil
}

// createOnce applies the switches that all creates share.
func (s *Server) createOnce(r *http.Request, create func() (Object, error)) (Object, error) {
	key := r.Header.Get("Idempotency-Key")
	remember := key != "" && s.options.HonourIdempotencyKey
	key = r.URL.Path + " " + key
	if first := s.byKey[key]; remember && first != nil {
		return first.document(), nil
	}
	answer, err := create()
	if err != nil {
		return nil, err
	}
	if remember {
		s.byKey[key] = s.operations[answer.ID()]
	}
	if s.options.LateResourceID {
		delete(answer, "resourceId")
	}
	return answer, nil
}

// lock takes the server's lock and brings its state up to the present. Use it as
//
//	defer s.lock()()
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	s.now = time.Now()
	if s.options.Now != nil {
		s.now = s.options.Now()
	}
	s.advance()
	return s.mu.Unlock
}

func writeJSON(w http.ResponseWriter, status int, body Object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}
