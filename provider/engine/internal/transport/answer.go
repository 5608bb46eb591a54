package transport

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Answer is a successful response.
type Answer struct {
	Method string
	Status int
	Header http.Header
	// Body is nil for an answer that is empty or not JSON.
	Body  any
	Empty bool
	// Text is the body, if it is plain text.
	Text string
	URL  *url.URL
	// SeeOther is the address in a 303 to the request. The body, if any, is from there.
	SeeOther *url.URL
	// Malformed says why the body is not JSON.
	Malformed     error
	wasCompressed bool
}

func ReadAnswer(response *http.Response, err error) (Answer, error) {
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Method: response.Request.Method, Status: response.StatusCode, Header: response.Header, URL: response.Request.URL, wasCompressed: response.Uncompressed}
	data := bodyOf(response)
	if a.Body, err = jsonv.Parse(data); err != nil {
		what := "a body that is not JSON"
		if isPage(response, data) {
			what = "an HTML page, perhaps from a proxy"
		} else if len(data) == 0 {
			what = "an empty body"
		}
		a.Malformed = fmt.Errorf("%s %s answered %d with %s", response.Request.Method, a.URL.EscapedPath(), a.Status, what)
	}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") || a.Malformed != nil && !isPage(response, data) {
		a.Text = strings.TrimSpace(string(data))
	}
	a.Empty = len(bytes.TrimSpace(data)) == 0
	return a, nil
}

// Location is where an answer points, or nil.
func (a Answer) Location() *url.URL {
	if a.SeeOther != nil {
		return a.SeeOther
	}
	location, err := a.URL.Parse(a.Header.Get("Location"))
	if err != nil || a.Header.Get("Location") == "" {
		return nil
	}
	return location
}

func LastSegment(location *url.URL) string {
	path := strings.TrimRight(location.EscapedPath(), "/")
	segment, _ := url.PathUnescape(path[strings.LastIndex(path, "/")+1:])
	return segment
}

// ValueAt is the text in a header or, without one, at a place of the body. Plain text counts as the whole body.
func (a Answer) ValueAt(header string, path []string) string {
	if header != "" {
		return strings.TrimSpace(a.Header.Get(header))
	}
	if _, quoted := a.Body.(string); len(path) == 0 && a.Text != "" && !quoted && !jsonv.IsContainer(a.Body) {
		return a.Text
	}
	return jsonv.PlainText(jsonv.Find(a.Body, path))
}
