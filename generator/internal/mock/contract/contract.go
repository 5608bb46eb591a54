// Package contract has kin-openapi judge requests and answers by the spec as it
// is written, so that a mistake of tfsmith's own reader does not pass unseen.
package contract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Contract is what the spec says of one operation. It is safe for concurrent use.
type Contract struct {
	request, answers, refusals func() (*message, error)
}

// loaded has a *Contract for each *api.Operation, so that many mocks of one spec load it once.
var loaded sync.Map

// Of loads nothing until the first check.
func Of(op *api.Operation) *Contract {
	op = cmp.Or(op.Joined, op) // a twin is not in the spec
	known, _ := loaded.LoadOrStore(op, &Contract{
		request:  sync.OnceValues(func() (*message, error) { return loadRequest(op) }),
		answers:  sync.OnceValues(func() (*message, error) { return loadAnswers(op, true) }),
		refusals: sync.OnceValues(func() (*message, error) { return loadAnswers(op, false) }),
	})
	return known.(*Contract)
}

// Verdict is empty for a message that obeys the spec.
type Verdict struct {
	// Fault says where the message breaks the spec.
	Fault string
	// Doubt says why some or all of it could not be judged.
	Doubt string
}

// undecided is an error that says nothing against the message.
type undecided struct{ error }

// Request judges a request. path has the unescaped values of the path's parameters. Credentials are not checked.
func (c *Contract) Request(r *http.Request, path map[string]string, body []byte) Verdict {
	return judge(c.request, func(route *routers.Route, options *openapi3filter.Options) error {
		sent := r.Clone(r.Context())
		sent.Body = io.NopCloser(bytes.NewReader(body))
		input := &openapi3filter.RequestValidationInput{Request: sent, PathParams: path, Route: route, Options: options}
		for _, p := range route.Operation.Parameters {
			err := openapi3filter.ValidateParameter(r.Context(), input, p.Value)
			// A login may set a cookie, and the mock plays none.
			fromLogin := p.Value.In == openapi3.ParameterInCookie && errors.Is(err, openapi3filter.ErrInvalidRequired)
			if err != nil && !fromLogin {
				return err
			}
		}
		declared := route.Operation.RequestBody
		if declared == nil || len(body) == 0 && !declared.Value.Required {
			return nil
		}
		return openapi3filter.ValidateRequestBody(r.Context(), input, declared.Value)
	})
}

func (c *Contract) answersWith(status int) func() (*message, error) {
	if status >= http.StatusBadRequest {
		return c.refusals
	}
	return c.answers
}

func responseFor(route *routers.Route, status int) *openapi3.ResponseRef {
	return cmp.Or(route.Operation.Responses.Status(status), route.Operation.Responses.Default())
}

// Answer judges a success, or a failure that Refusal has shaped.
func (c *Contract) Answer(r *http.Request, status int, header http.Header, body []byte) Verdict {
	return judge(c.answersWith(status), func(route *routers.Route, options *openapi3filter.Options) error {
		switch declared := responseFor(route, status); {
		case route.Operation.Responses.Len() == 0:
			return undecided{errors.New("the spec declares no success")}
		case declared == nil:
			return fmt.Errorf("the status %d is not declared", status)
		case len(declared.Value.Content) == 0 && len(body) > 0:
			return fmt.Errorf("the status %d is declared without a body", status)
		}
		options.ExcludeResponseBody = status == http.StatusNoContent
		return openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, Route: route},
			Status:                 status, Header: header, Body: io.NopCloser(bytes.NewReader(body)), Options: options,
		})
	})
}

// StatusWithBody is the first success that is declared with a body, or 0.
func (c *Contract) StatusWithBody() int {
	route, err := c.answers()
	if err != nil {
		return 0
	}
	for _, key := range slices.Sorted(maps.Keys(route.Operation.Responses.Map())) {
		if status, err := strconv.Atoi(key); err == nil && status != http.StatusNoContent && len(route.Operation.Responses.Value(key).Value.Content) > 0 {
			return status
		}
	}
	return 0
}

// Declares reports whether the spec lists a success by its number.
func (c *Contract) Declares(status int) bool {
	route, err := c.answers()
	return err == nil && route.Operation.Responses.Value(strconv.Itoa(status)) != nil
}

// Bodiless reports whether the spec lists a success without a body.
func (c *Contract) Bodiless(status int) bool {
	route, _ := c.answers()
	return c.Declares(status) && len(route.Operation.Responses.Status(status).Value.Content) == 0
}

// Takes reports whether the spec declares a media type for the request. It is true where that is not known.
func (c *Contract) Takes(mediaType string) bool {
	route, err := c.request()
	return err != nil || route.Operation.RequestBody == nil || route.Operation.RequestBody.Value.Content.Get(mediaType) != nil
}

// RequiredHeaders gives a value for each header that an answer must have.
func (c *Contract) RequiredHeaders(status int) map[string]string {
	route, err := c.answersWith(status)()
	if err != nil || responseFor(route.Route, status) == nil {
		return nil
	}
	values := map[string]string{}
	for name, header := range responseFor(route.Route, status).Value.Headers {
		if header == nil || header.Value == nil || !header.Value.Required {
			continue
		}
		values[name] = "1" // a text, a number and a truth alike
		if schema := header.Value.Schema; schema != nil && len(schema.Value.Enum) > 0 {
			values[name] = fmt.Sprint(schema.Value.Enum[0])
		}
	}
	return values
}

var compiled openapi3.JSONSchema2020Cache

func judge(load func() (*message, error), check func(*routers.Route, *openapi3filter.Options) error) (verdict Verdict) {
	route, err := load()
	if err != nil {
		return Verdict{Doubt: "kin-openapi cannot load it: " + oneLine(err.Error())}
	}
	verdict.Doubt = route.gap
	options := &openapi3filter.Options{
		SkipSettingDefaults:     true,
		SchemaValidationOptions: []openapi3.SchemaValidationOption{openapi3.WithJSONSchema2020Cache(&compiled)},
		RegexCompiler: func(pattern string) (openapi3.RegexMatcher, error) {
			matcher, err := regexp.Compile(codePoint.ReplaceAllString(pattern, `\x{$1}`))
			if err != nil {
				verdict.Doubt = fmt.Sprintf("Go cannot compile the pattern %s", pattern)
				return regexp.Compile("")
			}
			return matcher, nil
		},
	}
	err = func() (err error) {
		defer recovered(&err)
		return check(route.Route, options)
	}()
	switch {
	case err == nil:
	case isUndecided(err):
		verdict.Doubt = explain(err)
	default:
		verdict.Fault = explain(err)
	}
	return verdict
}

// codePoint is an escape of ECMA-262 that Go spells otherwise.
var codePoint = regexp.MustCompile(`\\u([0-9A-Fa-f]{4})`)

// isUndecided is true of alternatives that overlap, and of an encoding that kin-openapi cannot read.
func isUndecided(err error) bool {
	_, said := errors.AsType[undecided](err)
	parse, unread := errors.AsType[*openapi3filter.ParseError](err)
	request, refused := errors.AsType[*openapi3filter.RequestError](err)
	undecoded := refused && strings.HasPrefix(request.Reason, "failed to decode")
	return said || undecoded || errors.Is(err, openapi3.ErrOneOfConflict) || unread && parse.Kind == openapi3filter.KindUnsupportedFormat
}
