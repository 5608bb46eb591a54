package transport

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
)

// Answer is a successful response.
type Answer struct {
	Status int
	Header http.Header
	// Body is nil for an answer that is empty or not JSON.
	Body any
	URL  *url.URL
	// SeeOther is the address in a 303 to the request. The body, if any, is from there.
	SeeOther *url.URL
	// Malformed says why the body is not JSON.
	Malformed error
}

func ReadAnswer(response *http.Response, err error) (Answer, error) {
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Status: response.StatusCode, Header: response.Header, URL: response.Request.URL}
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
