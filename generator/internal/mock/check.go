package mock

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mock/contract"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Unchecked is an operation whose requests or answers kin-openapi could not hold to the spec.
type Unchecked struct {
	// Route is the method and the path.
	Route  string `json:"route"`
	Reason string `json:"reason"`
}

// Unchecked lists, of the operations that the server was asked for, those that were not checked
// in full. Each has at most one entry for its requests, and one for its answers.
func (s *Server) Unchecked() []Unchecked {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.unchecked), func(a, b Unchecked) int {
		return cmp.Or(cmp.Compare(a.Route, b.Route), cmp.Compare(a.Reason, b.Reason))
	})
}

// messages are the requests or the answers of an operation.
type messages struct {
	operation *api.Operation
	kind      string
}

func (c *call) doubt(kind, reason string) {
	s, key := c.server, messages{c.operation, kind}
	if _, known := s.unchecked[key]; known || reason == "" {
		return
	}
	s.unchecked[key] = Unchecked{Route: c.operation.Method + " " + c.operation.Path, Reason: kind + ": " + reason}
	if s.OnUnchecked != nil {
		s.OnUnchecked(s.unchecked[key])
	}
}

// checkRequest returns where a request breaks the spec, or "". styled has the path's parameters as they were sent.
func (c *call) checkRequest(styled []string, data []byte) string {
	path := map[string]string{}
	for i, p := range c.operation.PathParams()[:len(styled)] {
		path[p.Name] = styled[i]
	}
	if c.isMergePatch() && c.body != nil {
		// A null removes a property, so the spec has to allow only its absence.
		data, _ = json.Marshal(merged(nil, c.body))
	}
	verdict := contract.Verdict{Doubt: "the spec declares no JSON Patch"}
	if !c.sends("json-patch") || contract.Of(c.operation).Takes(c.Header.Get("Content-Type")) && !shape.Structured(shape.BodySchema(c.operation.Body)) {
		verdict = contract.Of(c.operation).Request(c.Request, asWritten(c.operation, path), data)
	}
	if verdict.Fault != "" || verdict.Doubt == "" {
		return verdict.Fault
	}
	c.doubt("requests", verdict.Doubt)
	return c.standIn(styled)
}

func (c *call) sends(kind string) bool { return strings.Contains(c.Header.Get("Content-Type"), kind) }

func (c *call) isMergePatch() bool { return c.sends("merge-patch") }

// checkAnswer never holds an answer back: one that breaks the spec is no fault of the client.
func (c *call) checkAnswer(answer reply) {
	if described := c.operation.Response; described != nil && answer.succeeded() {
		answer.body = jsonv.At(answer.body, described.Envelope)
	}
	verdict := contract.Of(c.operation).Answer(c.Request, answer.status, answer.header, answer.encoded())
	if verdict.Fault != "" {
		verdict.Doubt = "the mock's answer breaks the spec: " + verdict.Fault
	}
	c.doubt("answers", verdict.Doubt)
}
