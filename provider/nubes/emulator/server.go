// Package emulator is a stateful stand-in for the Nubes service API. It knows
// nothing of the provider. Operations advance from the clock whenever it is called.
package emulator

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/contract"
	"github.com/tfsmith/tfsmith/provider/internal/requestlog"
	"github.com/tfsmith/tfsmith/spec"
)

// Token is the only one that the emulator accepts.
const Token = "emulator-token"

// Options has a switch for each point on which the service's behaviour is not known.
type Options struct {
	// Delay is how long an operation takes.
	Delay time.Duration
	// Flat serves the earlier catalogue, in which Node.js has nine parameters and no groups.
	Flat bool
	// NamesStayTaken refuses the name of a deleted instance.
	NamesStayTaken bool
	// UpperCaseIDs and NumbersAsStrings change how answers spell values.
	UpperCaseIDs, NumbersAsStrings bool
	// PageSize, if positive, shortens pages whatever is asked for.
	PageSize int
	// OtherIDs gives every parameter another id, as another environment may.
	OtherIDs bool
	// DecoratedStatuses puts further words around each status.
	DecoratedStatuses bool
	// BareSecrets answers with a secret that is a JSON object as it is, and not under "value".
	BareSecrets bool
	// EchoesPorts, TrimsKeys and HidesCloudInit change what a machine's parameters show: the two ports that the
	// platform opens, the key without its newline, and no cloudInit. Placeholders shows [{}] for no ports, and 0 for no disk.
	EchoesPorts, TrimsKeys, HidesCloudInit, Placeholders bool
	// ClearsOmitted has a modify remove a parameter that is left out and has no default, such as a machine's disk.
	ClearsOmitted bool
	// DisksShrink lets a modify make a machine's disk smaller.
	DisksShrink bool
	// DeletesRunningParents offers delete on a running organisation, vDC or vApp, and not only 14 days after a suspend.
	DeletesRunningParents bool
	// SuspendsMachines has a suspend of one of those show its machines as suspended.
	SuspendsMachines bool
	// DeleteTakesDefaults runs a delete that lacks its parameter, in place of refusing it.
	DeleteTakesDefaults bool
	// KeepsVersionAndStorage has PostgreSQL accept a new version or s3Uid, and keep the old one.
	KeepsVersionAndStorage bool
	// ManualOutputs gives PostgreSQL's addresses as its manual has them, and not as the vendor's provider does.
	ManualOutputs bool
	// Services are added to the catalogue, or replace those with their ids.
	Services []Service
}

// Server is an http.Handler, and safe for concurrent use.
type Server struct {
	log     requestlog.Log
	routes  contract.Routes
	options Options

	mu         sync.Mutex
	services   map[int]Service
	instances  []*Instance
	operations map[string]*operation
	ran        []string
	failures   []failure
}

// New returns a server with no instances.
func New(options Options) (*Server, error) {
	routes, err := contract.Load(spec.Nubes)
	s := &Server{routes: routes, options: options, services: map[int]Service{}, operations: map[string]*operation{}}
	catalogue := []Service{nodeJS(options.Flat), storage(), bucket(), organisation(), dataCentre(), edge(), vApp(), machine(), postgres(options.ManualOutputs), gitea()}
	for _, service := range append(catalogue, options.Services...) {
		if options.OtherIDs {
			service = service.renumbered()
		}
		s.services[service.ID] = service
	}
	return s, err
}

// call is one request, as the handlers see it.
type call struct {
	*http.Request
	path map[string]string
	body struct {
		ServiceID      int    `json:"serviceId"`
		DisplayName    string `json:"displayName"`
		InstanceUID    string `json:"instanceUid"`
		Operation      string `json:"operation"`
		SvcOperationID int    `json:"svcOperationId"`
		OperationUID   string `json:"instanceOperationUid"`
		ParameterID    int    `json:"svcOperationCfsParamId"`
		Value          string `json:"paramValue"`
	}
}

type object = map[string]any

type reply struct {
	status   int
	body     object
	location string
}

func ok(body object) reply { return reply{status: http.StatusOK, body: body} }

func (s *Server) created(id string) reply {
	return reply{status: http.StatusCreated, location: "./" + s.spelt(id)}
}

func refusal(status int, detail string) reply {
	return reply{status: status, body: object{"TITLE": http.StatusText(status), "DETAIL": detail, "TYPE": "about:blank"}}
}

var handlers = map[string]func(*Server, call) reply{
	"listInstances": (*Server).listInstances, "createInstance": (*Server).createInstance, "getInstance": (*Server).getInstance,
	"getSecret": (*Server).getSecret, "openOperation": (*Server).openOperation, "getOperation": (*Server).getOperation,
	"setParameter": (*Server).setParameter, "validateOperation": (*Server).validateOperation, "runOperation": (*Server).runOperation,
	"getForm": (*Server).getForm, "listRealms": (*Server).listRealms,
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	text, _ := io.ReadAll(io.LimitReader(r.Body, 1<<20))
	route, path := s.routes.Match(r)
	name := ""
	if route != nil {
		name = route.Operation.OperationID
	}
	s.mu.Lock()
	answer := s.answer(route, call{Request: r, path: path}, text)
	encoded, _ := json.Marshal(answer.body)
	s.mu.Unlock()
	s.log.Add(r, text, name, answer.status)
	if answer.location != "" {
		w.Header().Set("Location", answer.location)
	}
	if answer.body == nil {
		w.WriteHeader(answer.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(answer.status)
	_, _ = w.Write(encoded)
}

func (s *Server) answer(route *contract.Route, c call, text []byte) reply {
	switch {
	case !strings.HasPrefix(c.UserAgent(), "Mozilla/"):
		return reply{status: http.StatusForbidden}
	case c.Header.Get("Authorization") != "Bearer "+Token:
		return reply{status: http.StatusUnauthorized, body: object{"error": object{"code": "AUTHENTICATION_REQUIRED", "message": "log in"}, "requestId": "req-401"}}
	case route == nil || handlers[route.Operation.OperationID] == nil:
		return refusal(http.StatusNotFound, "no such route")
	}
	if route.Request != nil {
		var body object
		err := json.Unmarshal(text, &body)
		if err == nil && route.Operation.OperationID == "openOperation" && body["operation"] == nil {
			return reply{status: http.StatusInternalServerError, body: object{"ERROR": "key OPERATION does not exist"}}
		}
		if err = cmp.Or(err, route.CheckBody(body), json.Unmarshal(text, &c.body)); err != nil {
			return refusal(http.StatusBadRequest, err.Error())
		}
	}
	s.advance()
	return handlers[route.Operation.OperationID](s, c)
}

func (s *Server) spelt(id string) string {
	if s.options.UpperCaseIDs {
		return strings.ToUpper(id)
	}
	return id
}

// selected applies the query parameter fields.
func (c call) selected(all object) object {
	if c.FormValue("fields") == "" {
		return all
	}
	some := object{}
	for name := range strings.SplitSeq(c.FormValue("fields"), ",") {
		some[name] = all[name]
	}
	return some
}

func (s *Server) getForm(c call) reply {
	// An added service comes first, since it may reuse an operation's id.
	for _, service := range slices.AppendSeq(slices.Clone(s.options.Services), maps.Values(s.services)) {
		for name, form := range s.services[service.ID].Forms {
			if strconv.Itoa(form.ID) == c.path["svcOperationId"] {
				return ok(object{"svcOperation": c.selected(object{"svcOperationId": form.ID, "operation": name, "cfsParams": form.render()})})
			}
		}
	}
	return refusal(http.StatusNotFound, "no such operation")
}

func (s *Server) listRealms(c call) reply {
	id, _ := strconv.Atoi(c.FormValue("svcId"))
	return ok(object{"results": strings.Join(s.services[id].Realms, ",")})
}
