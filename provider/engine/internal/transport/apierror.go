package transport

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/ratelimit"
)

// ErrGone says that an object is proven not to exist. A Read step returns it
// to have the object removed from state.
var ErrGone = errors.New("the object does not exist")

// APIError is an answer whose status is not a success.
type APIError struct {
	Method, Path string
	Status       int
	// Message is the API's own explanation, and RequestID its id for the request.
	Message, RequestID string

	// page marks HTML, which comes from a proxy and says nothing about the object.
	page bool
	// structured marks a JSON body, and empty an answer without one.
	structured, empty bool
	// limited marks a refusal for the rate of requests, whatever its status.
	limited bool
	hint    string
	// detail is shown in place of Message. It is a pointer so that errors stay comparable.
	detail *fieldMessages
}

// fieldMessages say what is wrong with which field, and in general.
type fieldMessages struct {
	general string
	fields  []string
}

func (e *APIError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("%s %s answered %d %s", e.Method, e.Path, e.Status, http.StatusText(e.Status)))
	detail := cmp.Or(e.detail, &fieldMessages{general: e.Message})
	message := detail.general
	if message != "" {
		text += ": " + message
	}
	if e.RequestID != "" {
		text += " (request id " + e.RequestID + ")"
	}
	if e.hint != "" {
		text += ". " + e.hint
	}
	if e.detail != nil && message == "" {
		text += ":"
	}
	return strings.Join(append([]string{text}, detail.fields...), "\n  - ")
}

const mostFields = 30

// conceal masks the secrets in all that the API has said, and then bounds its length. Message keeps the
// short ones until the error is shown, since they may be words by which the engine knows a refusal.
func (e *APIError) conceal(secrets *Concealer) {
	e.Message = shortened(secrets.conceal(e.Message, shortestPart))
	d := e.detail
	if d == nil {
		return
	}
	d.general = shortened(secrets.Conceal(d.general))
	if more := len(d.fields) - mostFields; more > 0 {
		d.fields = append(d.fields[:mostFields], fmt.Sprintf("and %d more", more))
	}
	for i, line := range d.fields {
		d.fields[i] = shortened(secrets.Conceal(line))
	}
}

// FromProxy reports an HTML page, whose status says nothing about the object.
func (e *APIError) FromProxy() bool { return e.page }

// HasStatus reports whether err is the API's own answer with one of the statuses. Any rate limit counts as a 429.
func HasStatus(err error, statuses ...int) bool {
	answer, isAnswer := errors.AsType[*APIError](err)
	if isAnswer && answer.limited {
		return !answer.page && slices.Contains(statuses, http.StatusTooManyRequests)
	}
	return isAnswer && !answer.page && slices.Contains(statuses, answer.Status)
}

// IsRateLimit includes that of a proxy.
func IsRateLimit(e *APIError) bool { return e.limited }

var routerMessage = regexp.MustCompile(`(?i)\bno (\w+ )?route\b|^route\b.* not found|page not found|default backend|^cannot (get|delete) /`)

// FromAPI reports whether a refusal looks like the API's own, and not like that of a gateway which has no route to it.
func FromAPI(e *APIError) bool {
	return e.empty || e.structured && !routerMessage.MatchString(e.Message)
}

// HasNoBody reports a refusal that anyone may have sent.
func HasNoBody(e *APIError) bool { return e.empty }

const longestMessage = 2000

func newAPIError(request *http.Request, response *http.Response, body []byte) *APIError {
	e := &APIError{Method: request.Method, Path: request.URL.EscapedPath(), Status: response.StatusCode}
	e.limited = ratelimit.Hit(e.Status, response.Header, body)
	document, err := jsonv.Parse(body)
	e.structured, e.empty = err == nil, len(bytes.TrimSpace(body)) == 0
	switch {
	case e.structured:
		e.Message = cmp.Or(MessageIn(document), jsonv.Text(document))
		e.RequestID = requestIDIn(document)
		if e.Status == http.StatusBadRequest || e.Status == http.StatusUnprocessableEntity {
			if general, fields := byField(document); fields != nil {
				e.detail = &fieldMessages{general, fields}
			}
		}
	case isPage(response, body):
		e.page, e.Message = true, "an HTML page, perhaps from a proxy"
	default:
		e.Message = strings.TrimSpace(strings.ToValidUTF8(string(body), "?"))
	}
	if e.Message == "" || e.Message == "{}" {
		e.Message, _ = url.PathUnescape(response.Header.Get("Grpc-Message"))
	}
	e.Message = withChallenge(e.Message, response.Header)
	if location, err := response.Location(); err == nil && e.Status/100 == 3 {
		e.Message = "a redirect to " + location.Host + location.EscapedPath() + ", which is not followed"
	}
	for _, name := range []string{"X-Request-Id", "Request-Id", "X-Correlation-Id", "X-Amzn-Requestid", "X-Trace-Id", "Cf-Ray"} {
		e.RequestID = cmp.Or(e.RequestID, response.Header.Get(name))
	}
	return e
}

func isPage(response *http.Response, body []byte) bool {
	text := strings.TrimSpace(string(body[:min(len(body), 512)]))
	return text != "" && (strings.Contains(response.Header.Get("Content-Type"), "html") || strings.HasPrefix(text, "<"))
}

// MessageIn gathers the explanation from the usual places of an error body.
func MessageIn(document any) string {
	var parts []string
	add := func(text string) {
		if text != "" && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	switch typed := document.(type) {
	case string:
		return html.UnescapeString(typed)
	case []any:
		for _, member := range typed {
			add(MessageIn(member))
		}
	case jsonv.Document:
		for _, name := range []string{"title", "error", "message", "msg", "error_msg", "error_message", "error_description", "detail", "details", "errors", "reason"} {
			member := jsonv.Member(typed, name)
			if nested, ok := member.(jsonv.Document); ok && len(nested) > 0 && name != "details" { // those without a message are data
				add(cmp.Or(MessageIn(nested), jsonv.Text(nested)))
			} else {
				add(MessageIn(member))
			}
		}
		if code, ok := typed["code"].(string); ok && parts != nil {
			return strings.Join(parts, ": ") + " [" + code + "]"
		}
	}
	return strings.Join(parts, ": ")
}

func requestIDIn(document any) string {
	switch typed := document.(type) {
	case []any:
		for _, member := range typed {
			if id := requestIDIn(member); id != "" {
				return id
			}
		}
	case jsonv.Document:
		return cmp.Or(jsonv.PlainText(jsonv.Member(typed, "requestId")), requestIDIn(typed["details"]), requestIDIn(typed["error"]))
	}
	return ""
}

// shortened is called after secrets are concealed, so that it cannot cut one in half.
func shortened(text string) string {
	if len(text) <= longestMessage {
		return text
	}
	return strings.ToValidUTF8(text[:longestMessage], "") + "…"
}

// CannotConnect reports a failure that the next request would only repeat.
func CannotConnect(err error) bool {
	var login *loginError
	var unreachable *unreachableError
	return errors.As(err, &login) || errors.As(err, &unreachable)
}
